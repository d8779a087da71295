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
  localparam int unsigned LongestDivide = larger(PeDivideLatency, PeFloatDivideLatency);
  localparam int unsigned LongestWait =
      larger(larger(BranchPenalty, ClusterHostLatency), LongestDivide);
  typedef logic [$clog2(LongestWait)-1:0] timer_t;

  // ---- The instruction that is attempted

  pc_t pc_q;
  inst_t inst_q;
  logic hit, hit_q, outside_q, turning_point_q;
  logic advance, restart, filling_q, fetching_q, refetch_q;
  pc_t fetch_pc, following;

  paag_fetch u_fetch (
      .clk_i,
      .rst_ni,
      .fetch_i    (restart || advance),
      .fetch_pc_i (fetch_pc),
      .following_o(following),
      .feed_o,
      .hit_o      (hit),
      .fill_i     (fetching_q && answer_valid_i),
      .fill_pc_i  (pc_q),
      .fill_line_i(answer_i)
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

  lanes_t group, going, issues, blocked, at_barrier, ended;
  lanes_t off_edge, invalid, needs_request, waiting, stopped;
  logic elsewhere, conflict, none_pending, past_operands, issue, scoreboard_counts;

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
      .pc_i                    (pc_q),
      .op_i                    (inst_q.op),
      .atomic_i                (inst_q.unit == UnitAtomic),
      .turning_point_i         (turning_point_q),
      .receives_i              (inst_q.receives),
      .sends_i                 (inst_q.sends),
      .reports_i,
      .check_channels_i        (past_operands),
      .issue_i                 (issue),
      .issues_i                (issues),
      .fetch_own_i             (refetch_q),
      .fetch_own_if_elsewhere_i(!filling_q),
      .following_i             (following),
      .fetch_pc_o              (fetch_pc),
      .group_o                 (group),
      .elsewhere_o             (elsewhere),
      .going_o                 (going),
      .blocked_o               (blocked),
      .at_barrier_o            (at_barrier),
      .ended_o                 (ended)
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
      .count_i   (scoreboard_counts),
      .conflict_o(conflict),
      .empty_o   (none_pending)
  );

  // ---- The attempt

  // A wait of fixed length, the cycles left of it, and what they are charged to.
  logic timed_q;
  timer_t timer_q;
  counter_e timed_stall_q;
  logic faulted_q, redirected_q, called_q;

  logic running, draining, free, redirect, attempt;
  assign running  = rst_ni && ended != '1 && !faulted_q && stopped == '0;
  assign draining = redirected_q && !none_pending;
  assign free     = running && !halt_i && !timed_q && waiting == '0 && !refetch_q && !draining;
  assign redirect = free && elsewhere;
  assign attempt  = free && !elsewhere && group != '0;
  assign restart  = start_i || redirect || refetch_q;

  logic fetch, undefined, awaits_operand, sends_off_edge, calls;
  assign fetch          = attempt && !hit_q;
  assign undefined      = hit_q && (outside_q || inst_q.op == OpIllegal);
  assign awaits_operand = inst_q.op inside {OpLaunch, OpEnd} ? !none_pending : conflict;
  assign past_operands  = attempt && hit_q && !undefined && !awaits_operand;
  assign sends_off_edge = (group & off_edge) != '0;
  assign calls          = !called_q &&
      (inst_q.unit == UnitAtomic || inst_q.op inside {OpHost, OpMark});

  counter_e stall;
  always_comb begin
    if (!running) stall = CounterIdleStall;
    else if (timed_q) stall = timed_stall_q;
    else if (fetching_q || refetch_q) stall = CounterFetchStall;
    else if (waiting != '0) stall = CounterMemoryStall;
    else if (draining || elsewhere) stall = CounterBranchStall;
    else if (group == '0) stall = blocked != '0 ? CounterChannelStall : CounterBarrierStall;
    else if (!hit_q) stall = CounterFetchStall;
    else if (awaits_operand) stall = CounterOperandStall;
    else if (going == '0) stall = CounterChannelStall;
    else stall = inst_q.unit == UnitAtomic ? CounterMemoryStall : CounterHostStall;
  end

  assign scoreboard_counts =
      stall inside {CounterOperandStall, CounterDivideStall, CounterBranchStall};

  lanes_t served, requests, lane_calls, faults;
  logic call, fault;
  counter_e slots[Lanes];

  paag_verdict #(
      .Lanes(Lanes)
  ) u_verdict (
      .going_i        (past_operands && !sends_off_edge ? going : '0),
      .early_faults_i (attempt && undefined ? group : past_operands ? group & off_edge : '0),
      .calls_i        (calls),
      .filling_i      (filling_q),
      .unit_i         (counter_e'(inst_q.unit)),
      .stall_i        (stall),
      .invalid_i      (invalid),
      .needs_request_i(needs_request),
      .issue_o        (issue),
      .advance_o      (advance),
      .call_o         (call),
      .fault_o        (fault),
      .served_o       (served),
      .issues_o       (issues),
      .requests_o     (requests),
      .calls_o        (lane_calls),
      .faults_o       (faults),
      .slots_o        (slots)
  );

  // The timer is set for the wait that this cycle may start.
  task automatic prepare_wait(int unsigned cycles, counter_e charged_to);
    timer_q       <= timer_t'(cycles - 1);
    timed_stall_q <= charged_to;
  endtask

  logic divides, calls_host;
  assign divides    = inst_q.unit inside {UnitDivide, UnitFloatDivide};
  assign calls_host = inst_q.op == OpHost && ClusterHostLatency > 1;

  always_ff @(posedge clk_i) begin
    if (timed_q) timer_q <= timer_q - 1'b1;
    else if (start_i) prepare_wait(2, CounterIdleStall);
    else if (refetch_q) prepare_wait(BranchPenalty, CounterFetchStall);
    else if (elsewhere) prepare_wait(BranchPenalty, CounterBranchStall);
    else if (inst_q.unit == UnitDivide) prepare_wait(PeDivideLatency, CounterDivideStall);
    else if (divides) prepare_wait(PeFloatDivideLatency, CounterDivideStall);
    else prepare_wait(ClusterHostLatency, CounterHostStall);

    timed_q      <= rst_ni && (restart || timed_q && timer_q != 1) ||
        issue && divides || call && calls_host;
    filling_q    <= rst_ni && restart;
    fetching_q   <= fetch || rst_ni && fetching_q && !answer_valid_i;
    refetch_q    <= rst_ni && fetching_q && answer_valid_i;
    faulted_q    <= fault || rst_ni && faulted_q;
    redirected_q <= redirect || rst_ni && draining;
    called_q     <= call || rst_ni && called_q && !issue;
  end

  for (genvar i = 0; i < Lanes; i++) begin : gen_commands
    assign commands_o[i] = '{
            slot: slots[i],
            selected: going[i] && !filling_q,
            advance: advance,
            served: served[i],
            issue: issues[i],
            request: requests[i],
            call: lane_calls[i],
            fetch: fetch && i == 0,
            fault: faults[i],
            counts: issue && i == 0
        };
  end

  assign status_o = '{ended: ended == '1, at_barrier: at_barrier == '1};

  // A row spends a cycle on finding that its lanes are blocked; a PE's wait begins with that cycle.
  assign busy_o = running && group != '0 && !fault && (Simd || !past_operands || going != '0);

  `PAAG_ASSERT(OnlyAnEndedSequencerStarts, !start_i || ended == '1)
  `PAAG_ASSERT(NothingIsPendingAtAStart, !start_i || none_pending)
  `PAAG_ASSERT(NoAttemptWhileFilling, !(attempt && filling_q))

endmodule
