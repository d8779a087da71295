// Where each lane is, and which lanes go next. The choice is made at the start of the cycle after
// an issue, while every lane tries the instruction that follows, so it costs no time.
`include "paag_assert.svh"

module paag_group_chooser
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
#(
    parameter int unsigned Lanes = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic [Lanes-1:0] starts_i,
    input pc_t              start_pc_i,
    input logic [Lanes-1:0] restarts_i,       // after a switch to SIMD
    input logic             quit_i,           // after one to MIMD
    input logic [Lanes-1:0] leave_meeting_i,

    // The instruction that the sequencer holds.
    input pc_t    pc_i,
    input op_e    op_i,
    input logic   polls_i,
    input logic   of_column_i,      // if it is a meeting
    input logic   turning_point_i,
    input needs_t needs_i,

    input report_t          reports_i       [Lanes],
    input logic             check_channels_i,         // the attempt has come to check 3
    input logic             issue_i,
    input logic [Lanes-1:0] issues_i,

    // What to fetch: the group's own instruction if that is asked for, else the one that follows.
    input  logic fetch_own_i,
    input  logic fetch_own_if_elsewhere_i,
    input  pc_t  following_i,
    output pc_t  fetch_pc_o,

    output logic [Lanes-1:0] group_o,
    output logic             elsewhere_o,   // the group is not at pc_i
    output logic [Lanes-1:0] going_o,       // its lanes whose channels are ready
    output counter_e         stall_o,       // if there is no group
    output logic [Lanes-1:0] at_meeting_o,
    output logic [Lanes-1:0] ended_o
);

  typedef logic [Lanes-1:0] lanes_t;
  typedef logic [8:0] depth_t;

  // The lowest position leads: the deepest call, then the lowest PC.
  typedef struct packed {
    depth_t inverted_depth;
    pc_t    pc;
  } position_t;

  typedef logic [$clog2(SimdSlice+3)-1:0] slice_t;

  typedef struct packed {
    lanes_t blocked;
    lanes_t at_meeting;
    lanes_t in_column;  // at a column's meeting, or not yet woken since it opened
    lanes_t ended;      // or not in the launch
    lanes_t parked;
    lanes_t group;      // none while there is a choice to make
    slice_t slice;      // cycles until the deadline
  } state_t;

  state_t state_q;
  position_t positions[Lanes];
  pc_t fetch_pcs[Lanes];
  lanes_t can_go, can_wake, away;

  logic start, restart;
  assign start   = starts_i != '0;
  assign restart = restarts_i != '0;

  for (genvar i = 0; i < Lanes; i++) begin : gen_lanes
    pc_t pc_q;
    depth_t depth_q;
    needs_t needs_q, missing;

    assign missing      = ~reports_i[i].available;
    assign can_go[i]    = (needs_i & missing) == '0;
    assign can_wake[i]  = state_q.blocked[i] && (needs_q & missing) == '0 ||
        state_q.in_column[i] && !state_q.at_meeting[i];
    assign away[i]      = pc_q != pc_i;
    assign positions[i] = '{inverted_depth: ~depth_q, pc: pc_q};
    assign fetch_pcs[i] = fetch_own_i || fetch_own_if_elsewhere_i && away[i] ? pc_q : following_i;

    // After a switch, lanes may return from calls that the row has not seen them make.
    paag_late_register #(
        .Width($bits(depth_t) + $bits(pc_t))
    ) u_position (
        .clk_i,
        .late_i(issues_i[i]),
        .if_set_i({
          depth_q + (op_i == OpReturn ? '1 : depth_t'(op_i == OpCall)),
          reports_i[i].jumps ? reports_i[i].target : pc_i + 1'b1
        }),
        .if_clear_i(start ? {depth_t'(0), start_pc_i} :
                    restart ? {depth_t'(256), reports_i[i].after_switch} : {depth_q, pc_q}),
        .value_o({depth_q, pc_q})
    );

    always_ff @(posedge clk_i) begin
      if (!state_q.blocked[i]) needs_q <= needs_i;
    end
  end

  lanes_t awake, ready, contenders, leaders, chosen;
  logic choosing, all_parked;
  assign choosing   = state_q.group == '0;
  assign awake      = ~(state_q.blocked | state_q.at_meeting | state_q.in_column | state_q.ended);
  assign ready      = awake != '0 ? awake : can_wake;
  assign all_parked = ready != '0 && (ready & ~state_q.parked) == '0;
  assign contenders = (ready & ~state_q.parked) == '0 ? ready : ready & ~state_q.parked;

  // All pairs are compared at once, so the depth hardly grows with the width of the row.
  function automatic lanes_t unbeaten();
    lanes_t found, ahead;
    for (int i = 0; i < Lanes; i++) begin
      for (int j = 0; j < Lanes; j++) ahead[j] = positions[j] < positions[i];
      found[i] = contenders[i] && (ahead & contenders) == '0;
    end
    return found;
  endfunction

  function automatic lanes_t level_with(lanes_t lanes);
    lanes_t found, level;
    for (int i = 0; i < Lanes; i++) begin
      for (int j = 0; j < Lanes; j++) level[j] = positions[j] == positions[i];
      found[i] = (level & lanes) != '0;
    end
    return found;
  endfunction

  always_comb begin
    leaders = state_q.group;
    chosen  = state_q.group;
    if (choosing && state_q.ended != '1) begin
      leaders = unbeaten();
      chosen  = ready & level_with(leaders);
    end
  end

  assign group_o     = chosen;
  assign going_o     = chosen & can_go;
  assign elsewhere_o = (leaders & away) != '0;

  always_comb begin
    fetch_pc_o = start ? start_pc_i : '0;
    for (int i = 0; i < Lanes; i++) fetch_pc_o |= leaders[i] ? fetch_pcs[i] : '0;
  end

  function automatic state_t after_wait();
    state_t state = state_q;
    lanes_t leaving = check_channels_i ? chosen & ~can_go : '0;
    state.blocked    = state_q.blocked & ~ready | leaving;
    state.in_column  = state_q.in_column & ~ready;
    state.at_meeting = state_q.at_meeting & ~leave_meeting_i;
    state.group      = chosen & ~leaving;
    if (choosing && all_parked) state.parked = '0;
    if (state_q.slice != '0) state.slice = state_q.slice - 1'b1;
    return state;
  endfunction

  function automatic state_t after_issue(state_t otherwise);
    state_t state = otherwise;
    logic alone = ((ready | can_wake) & ~chosen) == '0;
    state.group = '0;
    if (meets(op_i)) state.at_meeting |= going_o;
    if (meets(op_i) && of_column_i) state.in_column |= going_o;
    if (op_i == OpEnd) state.ended |= going_o;
    if (polls_i) state.slice = '0;
    if (turning_point_i) begin
      state.blocked &= ~can_wake;
      state.in_column &= ~can_wake;
      if (alone || state_q.slice == '0) begin
        state.parked = alone ? '0 : state.parked | going_o;
        state.slice  = slice_t'(SimdSlice - 1);
      end
    end
    return state;
  endfunction

  state_t waited, issued;
  always_comb begin
    waited = '{ended: '1, default: '0};
    issued = '0;
    if (rst_ni && state_q.ended != '1) begin
      waited = after_wait();
      issued = after_issue(waited);
    end
    if (rst_ni && (start || restart || quit_i)) begin
      waited       = '{ended: ~(starts_i | restarts_i), default: '0};
      waited.slice = slice_t'(start ? SimdSlice + 1 : SimdSlice + 2);
    end
  end

  paag_late_register #(
      .Width($bits(state_t))
  ) u_state (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (issued),
      .if_clear_i(waited),
      .value_o   (state_q)
  );

  assign stall_o      = state_q.blocked != '0 ? CounterChannelStall : CounterBarrierStall;
  assign at_meeting_o = state_q.at_meeting;
  assign ended_o      = state_q.ended;

  `PAAG_ASSERT(ALaneIsInOneState, (state_q.blocked & (state_q.at_meeting | state_q.ended)) == '0)
  `PAAG_ASSERT(AReadyLaneIsChosen, (ready != '0) == (group_o != '0))

endmodule
