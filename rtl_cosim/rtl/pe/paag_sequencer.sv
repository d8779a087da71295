// Runs one instruction stream on some lanes: a PE's own on one, a row controller's on the row.
// Its pipeline is fetch, decode (with the lanes' register read) and the attempt of docs/timing.md.
`include "paag_assert.svh"

module paag_sequencer
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
#(
    parameter bit          Simd          = 1'b0,
    parameter int unsigned Lanes         = 1,
    parameter int unsigned BranchPenalty = PeBranchPenalty
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic    start_i,          // the first attempt is two cycles later
    input  pc_t     start_pc_i,
    input  logic    leave_barrier_i,
    input  logic    halt_i,
    input  word_t   code_end_i,
    output status_t status_o,
    output logic    busy_o,           // it has something to do, whatever the others do

    output feed_t    feed_o,
    output command_t commands_o[Lanes],
    input  report_t  reports_i [Lanes],

    // The first lane's answers, of which some are to fetches.
    input logic  answer_valid_i,
    input line_t answer_i
);

  typedef logic [Lanes-1:0] lanes_t;
  localparam int unsigned LongestWait =
      larger(larger(BranchPenalty, ClusterHostLatency), larger(PeDivideLatency, PeFloatDivideLatency));
  typedef logic [$clog2(LongestWait)-1:0] timer_t;

  // ---- The instruction that is attempted

  pc_t pc_q;
  inst_t inst_q;
  logic hit, hit_q, outside_q, turning_point_q;
  logic advance, restart, filling_q, fetching_q, refetch_q;
  pc_t group_pc;

  paag_fetch u_fetch (
      .clk_i,
      .rst_ni,
      .restart_i   (restart),
      .restart_pc_i(start_i ? start_pc_i : group_pc),
      .advance_i   (advance),
      .feed_o,
      .hit_o       (hit),
      .fill_i      (fetching_q && answer_valid_i),
      .fill_pc_i   (pc_q),
      .fill_line_i (answer_i)
  );

  function automatic logic is_turning_point(unit_e unit, format_e format, logic [25:0] offset);
    if (unit != UnitBranch) return 1'b0;
    if (format == FormatJump) return $signed(offset) <= 0;
    return format inside {FormatSource, FormatBare} || $signed(offset[13:0]) <= 0;
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance) begin
      pc_q            <= feed_o.pc;
      inst_q          <= feed_o.inst;
      hit_q           <= hit;
      outside_q       <= 32'({feed_o.pc, 2'b00}) >= code_end_i;
      turning_point_q <= is_turning_point(feed_o.inst.unit, feed_o.inst.format, feed_o.word[25:0]);
    end
  end

  logic unused_fields;
  assign unused_fields = ^{inst_q.format, inst_q.size, inst_q.scale};

  // ---- The lanes and the scoreboard

  lanes_t group, going, blocked, at_barrier, ended;
  lanes_t off_edge, invalid, needs_request, waiting, stopped;
  logic elsewhere, conflict, none_pending, past_operands, issue;
  counter_e stall;

  for (genvar i = 0; i < Lanes; i++) begin : gen_reports
    assign off_edge[i]      = reports_i[i].off_edge;
    assign invalid[i]       = reports_i[i].invalid;
    assign needs_request[i] = reports_i[i].needs_request;
    assign waiting[i]       = reports_i[i].waiting;
    assign stopped[i]       = reports_i[i].stopped;
  end

  paag_group_chooser #(
      .Lanes(Lanes)
  ) u_chooser (
      .clk_i,
      .rst_ni,
      .start_i,
      .start_pc_i,
      .leave_barrier_i,
      .pc_i            (pc_q),
      .op_i            (inst_q.op),
      .atomic_i        (inst_q.unit == UnitAtomic),
      .turning_point_i (turning_point_q),
      .receives_i      (inst_q.receives),
      .sends_i         (inst_q.sends),
      .reports_i,
      .check_channels_i(past_operands),
      .issue_i         (issue),
      .group_o         (group),
      .group_pc_o      (group_pc),
      .elsewhere_o     (elsewhere),
      .going_o         (going),
      .blocked_o       (blocked),
      .at_barrier_o    (at_barrier),
      .ended_o         (ended)
  );

  paag_scoreboard u_scoreboard (
      .clk_i,
      .rst_ni,
      .d_i       (inst_q.d),
      .a_i       (inst_q.a),
      .b_i       (inst_q.b),
      .c_i       (inst_q.c),
      .unit_i    (inst_q.unit),
      .issue_i   (issue),
      .count_i   (issue || stall inside {CounterOperandStall, CounterDivideStall, CounterBranchStall}),
      .conflict_o(conflict),
      .empty_o   (none_pending)
  );

  // ---- The attempt

  timer_t timer_q;  // the cycles left of a wait of fixed length,
  counter_e timed_stall_q;  // and what they are charged to
  logic faulted_q, redirected_q, called_q;

  logic running, draining, free, redirect, attempt;
  assign running  = ended != '1 && !faulted_q && stopped == '0;
  assign draining = redirected_q && !none_pending;
  assign free     = running && !halt_i && timer_q == '0 && waiting == '0 && !refetch_q && !draining;
  assign redirect = free && elsewhere;
  assign attempt  = free && !elsewhere && group != '0;

  logic fetch, undefined, awaits_operand;
  assign fetch          = attempt && !hit_q;
  assign undefined      = hit_q && (outside_q || inst_q.op == OpIllegal);
  assign awaits_operand = inst_q.op inside {OpLaunch, OpEnd} ? !none_pending : conflict;
  assign past_operands  = attempt && hit_q && !undefined && !awaits_operand;

  lanes_t faulty, faults;
  assign faulty = (group & off_edge) != '0 ? group & off_edge : going & invalid;
  assign faults = attempt && undefined ? group : past_operands ? faulty : '0;

  logic valid, request, calls, call;
  assign valid   = past_operands && going != '0 && (group & off_edge | going & invalid) == '0;
  assign request = valid && (going & needs_request) != '0;
  assign calls   = !called_q && (inst_q.unit == UnitAtomic || inst_q.op inside {OpHost, OpMark});
  assign call    = valid && (going & needs_request) == '0 && calls;
  assign issue   = valid && (going & needs_request) == '0 && !calls;

  assign restart = start_i || redirect || refetch_q;
  assign advance = issue || filling_q;

  // What the cycle is charged to, unless it issues.
  always_comb begin
    if (!running) stall = CounterIdleStall;
    else if (timer_q != '0) stall = timed_stall_q;
    else if (fetching_q || refetch_q) stall = CounterFetchStall;
    else if (waiting != '0) stall = CounterMemoryStall;
    else if (draining || elsewhere) stall = CounterBranchStall;
    else if (group == '0) stall = blocked != '0 ? CounterChannelStall : CounterBarrierStall;
    else if (!hit_q) stall = CounterFetchStall;
    else if (awaits_operand) stall = CounterOperandStall;
    else if (going == '0) stall = CounterChannelStall;
    else if (calls && inst_q.unit != UnitAtomic && !request) stall = CounterHostStall;
    else stall = CounterMemoryStall;
  end

  task automatic wait_for(int unsigned cycles, counter_e charged_to);
    timer_q       <= timer_t'(cycles - 1);
    timed_stall_q <= charged_to;
  endtask

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {timer_q, filling_q, fetching_q, refetch_q, faulted_q, redirected_q, called_q} <= '0;
    end else if (running || start_i) begin
      filling_q    <= restart;
      fetching_q   <= fetch || fetching_q && !answer_valid_i;
      refetch_q    <= fetching_q && answer_valid_i;
      faulted_q    <= faults != '0;
      redirected_q <= redirect || draining;
      called_q     <= call || called_q && !issue;

      if (timer_q != '0) timer_q <= timer_q - 1'b1;
      if (start_i) wait_for(2, CounterIdleStall);
      if (refetch_q) wait_for(BranchPenalty, CounterFetchStall);
      if (redirect) wait_for(BranchPenalty, CounterBranchStall);
      if (call && inst_q.op == OpHost) wait_for(ClusterHostLatency, CounterHostStall);
      if (issue && inst_q.unit == UnitDivide) wait_for(PeDivideLatency, CounterDivideStall);
      if (issue && inst_q.unit == UnitFloatDivide) begin
        wait_for(PeFloatDivideLatency, CounterDivideStall);
      end
    end
  end

  counter_e slot;
  assign slot = issue ? CounterMaskedStall : faults != '0 ? CounterIdleStall : stall;

  for (genvar i = 0; i < Lanes; i++) begin : gen_commands
    assign commands_o[i] = '{
            advance: advance,
            issue: issue && going[i],
            request: request && going[i] && needs_request[i],
            call: call && going[i],
            fetch: fetch && i == 0,
            fault: faults[i],
            counts: issue && i == 0,
            slot: issue && going[i] ? counter_e'(inst_q.unit) : slot
        };
  end

  assign status_o = '{ended: ended == '1, at_barrier: at_barrier == '1};

  // A row spends a cycle on finding that its lanes are blocked; a PE's wait begins with that cycle.
  assign busy_o = running && group != '0 && faults == '0 && (Simd || !past_operands || going != '0);

  `PAAG_ASSERT(OnlyAnEndedSequencerStarts, !start_i || ended == '1)
  `PAAG_ASSERT(NothingIsPendingAtAStart, !start_i || none_pending)
  `PAAG_ASSERT(NoAttemptWhileFilling, !(attempt && filling_q))

endmodule
