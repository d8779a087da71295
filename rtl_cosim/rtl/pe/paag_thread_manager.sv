// Where each thread of a PE is, and which one runs. The choice is made at the start of a cycle,
// while the instruction of the last one is tried, so choosing that one again costs no time.
`include "paag_assert.svh"

module paag_thread_manager
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic          start_i,
    input pc_t           start_pc_i,
    input logic          restart_i,        // after a switch to MIMD
    input logic          quit_i,           // after one to SIMD
    input thread_count_t threads_i,
    input logic          leave_meeting_i,

    // The instruction that the sequencer holds.
    input pc_t    pc_i,
    input op_e    op_i,
    input logic   turning_point_i,
    input needs_t needs_i,

    input report_t report_i,
    input logic    check_channels_i,  // the attempt has come to check 3
    input logic    awaits_dma_i,      // it fails check 5
    input logic    issue_i,

    // What to fetch: the thread's own instruction if that is asked for, else the one that follows.
    input  logic fetch_own_i,
    input  logic fetch_own_if_elsewhere_i,
    input  pc_t  following_i,
    output pc_t  fetch_pc_o,

    output thread_t  thread_o,     // from the cycle after the choice
    output logic     runs_o,
    output logic     switches_o,
    output logic     elsewhere_o,  // the thread is not the last one, or not at pc_i
    output logic     going_o,      // its channels are ready
    output logic     expects_o,    // a thread waits for an answer or for DMA
    output counter_e stall_o,      // if none runs
    output status_t  status_o
);

  typedef logic [$clog2(PeThreadSlice+3)-1:0] slice_t;

  typedef struct packed {
    threads_t at_meeting;
    threads_t ended;
    logic     aside;       // the last thread has stepped aside, and none has been chosen
    pc_t      pc;          // of the last thread
  } state_t;

  state_t state_q;
  thread_t current_q;
  threads_t present_q, blocked_q, awaiting_dma_q;
  logic stalled_q;
  slice_t slice_q;  // cycles until a turning point makes the thread step aside
  pc_t pcs_q[PeThreads];
  needs_t needs_q[PeThreads];

  threads_t current, launched;
  assign current  = threads_t'(1) << current_q;
  assign launched = ~(threads_t'('1) << threads_i);
  assign thread_o = current_q;

  // ---- The choice

  threads_t awaiting_dma, lacking, ready, chosen;
  logic choosing;

  assign awaiting_dma =
      report_i.transfer_finished ? '0 : awaiting_dma_q | (stalled_q ? current : '0);
  assign choosing = state_q.aside || stalled_q || (report_i.awaited & current) != '0;

  always_comb begin
    lacking = '0;
    if (blocked_q != '0) begin
      for (int i = 0; i < PeThreads; i++) begin
        lacking[i] = blocked_q[i] && (needs_q[i] & ~report_i.available) != '0;
      end
    end
  end

  assign ready = ~(lacking | awaiting_dma | report_i.awaited | state_q.at_meeting | state_q.ended);

  function automatic threads_t next_in_turn();
    threads_t later = ready & threads_t'('1) << current_q << 1;
    return later != '0 ? later & -later : ready & -ready;
  endfunction

  thread_t chosen_number;
  pc_t chosen_pc;

  always_comb begin
    {chosen, chosen_number, chosen_pc} = {current, current_q, state_q.pc};
    if (switches_o) begin
      {chosen, chosen_number, chosen_pc} = {next_in_turn(), thread_t'(0), pc_t'(0)};
      for (int i = 0; i < PeThreads; i++) begin
        chosen_number |= chosen[i] ? thread_t'(i) : '0;
        chosen_pc |= chosen[i] ? pcs_q[i] : '0;
      end
    end
  end

  logic away;
  assign away        = state_q.pc != pc_i;
  assign runs_o      = !choosing || ready != '0;
  assign switches_o  = choosing && (ready & ~current) != '0;
  assign elsewhere_o = switches_o || runs_o && away;
  assign going_o     = runs_o && (needs_i & ~report_i.available) == '0;
  assign expects_o   = (report_i.awaited | awaiting_dma) != '0;

  assign fetch_pc_o = start_i ? start_pc_i :
      switches_o || fetch_own_i || fetch_own_if_elsewhere_i && away ? chosen_pc : following_i;

  always_comb begin
    if (report_i.awaited != '0) stall_o = CounterMemoryStall;
    else if (awaiting_dma != '0) stall_o = CounterDmaStall;
    else stall_o = blocked_q != '0 ? CounterChannelStall : CounterBarrierStall;
  end

  // ---- Changes of state

  logic blocks, slice_over;
  assign blocks     = check_channels_i && !going_o;
  assign slice_over = slice_q == '0 && !choosing;

  always_ff @(posedge clk_i) begin
    stalled_q      <= awaits_dma_i;
    awaiting_dma_q <= awaiting_dma;
    if (slice_q != '0) slice_q <= slice_q - 1'b1;
    if (choosing && runs_o) begin
      current_q <= chosen_number;
      blocked_q <= blocked_q & ~chosen;
      slice_q   <= slice_t'(PeThreadSlice - 1);
    end
    if (blocks) blocked_q <= blocked_q | current;
    if (!blocked_q[current_q]) needs_q[current_q] <= needs_i;
    if (switches_o || restart_i) pcs_q[current_q] <= state_q.pc;

    if (start_i) begin
      for (int i = 0; i < PeThreads; i++) pcs_q[i] <= start_pc_i;
    end
    if (!rst_ni || start_i || restart_i) begin
      {current_q, blocked_q, awaiting_dma_q} <= '0;
      present_q <= launched;
      slice_q   <= slice_t'(start_i ? PeThreadSlice + 1 : PeThreadSlice + 2);
    end
  end

  state_t waited, issued;

  always_comb begin
    waited       = state_q;
    waited.aside = blocks || !runs_o;
    waited.pc    = chosen_pc;
    if (leave_meeting_i) waited.at_meeting = '0;
    if (start_i || restart_i) begin
      waited = '{ended: ~launched, pc: start_i ? start_pc_i : report_i.after_switch, default: '0};
    end
    if (!rst_ni || quit_i) waited = '{ended: '1, aside: 1'b1, default: '0};
  end

  always_comb begin
    issued       = state_q;
    issued.pc    = report_i.jumps ? report_i.target : pc_i + 1'b1;
    issued.aside = meets(op_i) || report_i.ends || op_i == OpPoll || turning_point_i && slice_over;
    if (meets(op_i)) issued.at_meeting |= current;
    if (report_i.ends) issued.ended |= current;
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

  assign status_o = '{ended: state_q.ended == '1, at_meeting: state_q.at_meeting == present_q};

  logic unused_report;
  assign unused_report = ^report_i;

  `PAAG_ASSERT(OnlyAReadyThreadIssues, !issue_i || (ready & current) != '0)

endmodule
