// Where each lane is, and which lanes go next. The choice is made at the start of the cycle after
// an issue, while every lane tries the instruction that follows, so it costs no time.
`include "paag_assert.svh"

module paag_group_chooser
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
#(
    parameter int unsigned Lanes = 1
) (
    input logic clk_i,
    input logic rst_ni,

    input logic start_i,
    input pc_t  start_pc_i,
    input logic leave_barrier_i,

    // The instruction that the sequencer holds.
    input pc_t         pc_i,
    input op_e         op_i,
    input logic        atomic_i,
    input logic        turning_point_i,
    input directions_t receives_i,
    input directions_t sends_i,

    input report_t reports_i[Lanes],
    input logic    check_channels_i,  // the attempt has come to check 3
    input logic    issue_i,

    output logic [Lanes-1:0] group_o,
    output pc_t              group_pc_o,
    output logic             elsewhere_o,   // the group is not at pc_i
    output logic [Lanes-1:0] going_o,       // its lanes whose channels are ready
    output logic [Lanes-1:0] blocked_o,
    output logic [Lanes-1:0] at_barrier_o,
    output logic [Lanes-1:0] ended_o
);

  typedef logic [Lanes-1:0] lanes_t;
  typedef logic [8:0] depth_t;
  typedef logic [2*Directions-1:0] needs_t;

  // The lowest position leads: the deepest call, then the lowest PC.
  typedef struct packed {
    depth_t inverted_depth;
    pc_t    pc;
  } position_t;

  position_t positions[Lanes];
  lanes_t blocked_q, at_barrier_q, ended_q, parked_q, group_q;
  lanes_t can_go, can_wake, away;
  logic choosing_q;

  for (genvar i = 0; i < Lanes; i++) begin : gen_lanes
    pc_t pc_q;
    depth_t depth_q;
    needs_t needs_q, missing;

    assign missing      = ~{reports_i[i].has_word, reports_i[i].has_room};
    assign can_go[i]    = ({receives_i, sends_i} & missing) == '0;
    assign can_wake[i]  = blocked_q[i] && (needs_q & missing) == '0;
    assign away[i]      = pc_q != pc_i;
    assign positions[i] = '{inverted_depth: ~depth_q, pc: pc_q};

    always_ff @(posedge clk_i) begin
      if (start_i) begin
        pc_q    <= start_pc_i;
        depth_q <= '0;
      end else if (issue_i && going_o[i]) begin
        pc_q <= reports_i[i].jumps ? reports_i[i].target : pc_i + 1'b1;
        if (op_i == OpCall) depth_q <= depth_q + 1'b1;
        if (op_i == OpReturn) depth_q <= depth_q - 1'b1;
      end
      if (!blocked_q[i]) needs_q <= {receives_i, sends_i};
    end
  end

  lanes_t awake, ready, contenders, chosen;
  logic all_parked;
  assign awake      = ~(blocked_q | at_barrier_q | ended_q);
  assign ready      = awake != '0 ? awake : can_wake;
  assign all_parked = (ready & ~parked_q) == '0;
  assign contenders = all_parked ? ready : ready & ~parked_q;

  // All pairs are compared at once, so the depth hardly grows with the width of the row.
  function automatic lanes_t choice();
    lanes_t leaders, group, ahead, level;
    for (int i = 0; i < Lanes; i++) begin
      for (int j = 0; j < Lanes; j++) ahead[j] = positions[j] < positions[i];
      leaders[i] = contenders[i] && (ahead & contenders) == '0;
    end
    for (int i = 0; i < Lanes; i++) begin
      for (int j = 0; j < Lanes; j++) level[j] = positions[j] == positions[i];
      group[i] = ready[i] && (level & leaders) != '0;
    end
    return group;
  endfunction

  always_comb begin
    chosen = '0;
    if (ready != '0) chosen = choice();
  end

  assign group_o     = choosing_q ? chosen : group_q;
  assign going_o     = group_o & can_go;
  assign elsewhere_o = (group_o & away) != '0;

  always_comb begin
    group_pc_o = '0;
    for (int i = 0; i < Lanes; i++) group_pc_o |= group_o[i] ? positions[i].pc : '0;
  end

  // Cycles until the deadline.
  typedef logic [$clog2(SimdSlice+2)-1:0] slice_t;
  slice_t slice_q;

  lanes_t leaving, others;
  logic turns, alone;
  assign leaving = check_channels_i ? group_o & ~can_go : '0;
  assign turns   = issue_i && turning_point_i;
  assign others  = ready & ~group_o | can_wake & ~ready;
  assign alone   = others == '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || start_i) begin
      blocked_q    <= '0;
      at_barrier_q <= '0;
      ended_q      <= rst_ni ? '0 : '1;
      parked_q     <= '0;
      choosing_q   <= 1'b1;
      slice_q      <= slice_t'(SimdSlice + 1);
    end else if (ended_q != '1) begin
      blocked_q  <= blocked_q & ~ready & ~(turns ? can_wake : '0) | leaving;
      group_q    <= group_o & ~leaving;
      choosing_q <= issue_i || (group_o & ~leaving) == '0;

      if (leave_barrier_i) at_barrier_q <= '0;
      if (issue_i && op_i == OpBarrier) at_barrier_q <= at_barrier_q | going_o;
      if (issue_i && op_i inside {OpEnd, OpLaunch}) ended_q <= ended_q | going_o;

      if (choosing_q && all_parked) parked_q <= '0;
      if (slice_q != '0) slice_q <= slice_q - 1'b1;
      if (issue_i && atomic_i) slice_q <= '0;
      if (turns && (alone || slice_q == '0)) begin
        parked_q <= alone ? '0 : (choosing_q && all_parked ? '0 : parked_q) | going_o;
        slice_q  <= slice_t'(SimdSlice - 1);
      end
    end
  end

  assign blocked_o    = blocked_q;
  assign at_barrier_o = at_barrier_q;
  assign ended_o      = ended_q;

  `PAAG_ASSERT(ALaneIsInOneState, (blocked_q & (at_barrier_q | ended_q)) == '0)
  `PAAG_ASSERT(AReadyLaneIsChosen, (ready != '0) == (group_o != '0))

endmodule
