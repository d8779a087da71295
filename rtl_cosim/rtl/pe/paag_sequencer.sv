// Runs one instruction stream on some lanes: a PE's threads on one, or a row's groups of lanes.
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

    input  control_t controls_i[Lanes],
    input  word_t    code_end_i,
    output status_t  status_o  [Lanes],
    output logic     busy_o,             // it has something to do, whatever the others do

    output feed_t    feed_o,
    output command_t commands_o[Lanes],
    input  report_t  reports_i [Lanes],

    // The answer to a fetch, which the first lane makes.
    output logic [bits_for(Lanes)-1:0] first_lane_o,
    input  logic                       answer_valid_i,
    input  line_t                      answer_i
);

  typedef logic [Lanes-1:0] lanes_t;
  localparam int unsigned LongestDivide = larger(PeDivideLatency, PeFloatDivideLatency);
  localparam int unsigned LongestWait =
      larger(larger(BranchPenalty, ClusterHostLatency), LongestDivide);
  typedef logic [$clog2(LongestWait)-1:0] timer_t;

  // ---- Its lanes

  lanes_t starts, restarts, quits, leave_meeting, meeting_complete, members, first;

  for (genvar i = 0; i < Lanes; i++) begin : gen_controls
    assign starts[i] = controls_i[i].start && controls_i[i].simd == Simd ||
        controls_i[i].resume && !Simd;
    assign restarts[i]         = controls_i[i].restart && controls_i[i].to_simd == Simd;
    assign quits[i]            = controls_i[i].restart && controls_i[i].to_simd != Simd;
    assign leave_meeting[i]    = controls_i[i].leave_meeting;
    assign meeting_complete[i] = controls_i[i].meeting_complete;
  end

  logic start, halt, quit;
  assign start = starts != '0;
  assign halt  = controls_i[0].halt;
  assign quit  = (quits & members) != '0;
  assign first = members & -members;

  paag_find_first #(
      .Width(Lanes)
  ) u_first (
      .bits_i (members),
      .index_o(first_lane_o)
  );

  // ---- The instruction that is attempted

  pc_t pc_q;
  inst_t inst_q;
  needs_t needs_q;
  logic hit, hit_q, outside_q, turning_point_q;
  logic advance, refill, filling_q, fetching_q, refetch_q, restarted_q;
  pc_t fetch_pc, following;
  thread_t thread;

  paag_fetch u_fetch (
      .clk_i,
      .rst_ni,
      .fetch_i    (refill || advance),
      .fetch_pc_i (fetch_pc),
      .thread_i   (thread),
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

  function automatic needs_t needs_of(inst_t inst);
    logic unused_rest = ^inst;
    return '{inst.receives, inst.sends, inst.op == OpReceive, inst.op == OpSend};
  endfunction

  always_ff @(posedge clk_i) begin
    if (advance) begin
      pc_q            <= feed_o.pc;
      inst_q          <= feed_o.inst;
      needs_q         <= needs_of(feed_o.inst);
      hit_q           <= hit;
      outside_q       <= 32'({feed_o.pc, 2'b00}) >= code_end_i;
      turning_point_q <= is_turning_point(feed_o.inst.unit, feed_o.inst.format, feed_o.word[25:0]);
    end
  end

  logic unused_fields;
  assign unused_fields = ^{inst_q.format, inst_q.size, inst_q.scale, inst_q.receives, inst_q.sends};

  // ---- Whose turn it is, and the scoreboard

  lanes_t group, going, issues;
  lanes_t off_edge, invalid, awaits_dma, needs_request, answered, waiting, stopped;
  logic elsewhere, switches, expects, ended, conflict, none_pending;
  logic past_operands, stalls_for_dma, issue, scoreboard_counts, asks_memory;
  counter_e stall_without_group;

  assign asks_memory = issues_with_answer(inst_q.unit, inst_q.op);

  for (genvar i = 0; i < Lanes; i++) begin : gen_reports
    assign off_edge[i]      = reports_i[i].off_edge;
    assign invalid[i]       = reports_i[i].invalid;
    assign awaits_dma[i]    = reports_i[i].awaits_dma;
    assign needs_request[i] = reports_i[i].needs_request;
    assign answered[i]      = reports_i[i].answered && members[i];
    assign waiting[i]       = reports_i[i].waiting && members[i];
    assign stopped[i]       = reports_i[i].stopped && members[i];
  end

  if (Simd) begin : gen_lanes
    lanes_t members_q, at_meeting, lanes_ended;
    meeting_kind_t kind_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni || start || restarts != '0) members_q <= starts | restarts;
      if (advance) kind_q <= meeting_kind_of(feed_o.inst.op, feed_o.word[5:0]);
    end

    paag_group_chooser #(
        .Lanes(Lanes)
    ) u_chooser (
        .clk_i,
        .rst_ni,
        .starts_i                (starts),
        .start_pc_i              (controls_i[0].start_pc),
        .restarts_i              (restarts),
        .quit_i                  (quit),
        .leave_meeting_i         (leave_meeting),
        .pc_i                    (pc_q),
        .op_i                    (inst_q.op),
        .polls_i                 (asks_memory || inst_q.op == OpPoll),
        .of_column_i             (kind_q.scope == ScopeColumn),
        .turning_point_i         (turning_point_q),
        .needs_i                 (needs_q),
        .reports_i,
        .check_channels_i        (past_operands),
        .issue_i                 (issue),
        .issues_i                (issues),
        .fetch_own_i             (refetch_q || restarted_q),
        .fetch_own_if_elsewhere_i(!filling_q),
        .following_i             (following),
        .fetch_pc_o              (fetch_pc),
        .group_o                 (group),
        .elsewhere_o             (elsewhere),
        .going_o                 (going),
        .stall_o                 (stall_without_group),
        .at_meeting_o            (at_meeting),
        .ended_o                 (lanes_ended)
    );

    logic unused_signals;
    assign unused_signals = ^{kind_q.meeting, stalls_for_dma};
    assign members = members_q;
    assign ended = lanes_ended == '1;
    assign {thread, switches, expects} = '0;
    for (genvar i = 0; i < Lanes; i++) begin : gen_status
      assign status_o[i] = '{ended: lanes_ended[i], at_meeting: at_meeting[i]};
    end
  end else begin : gen_threads
    paag_thread_manager u_threads (
        .clk_i,
        .rst_ni,
        .start_i                 (start),
        .start_pc_i              (controls_i[0].start_pc),
        .restart_i               (restarts),
        .quit_i                  (quit),
        .threads_i               (controls_i[0].threads),
        .leave_meeting_i         (leave_meeting),
        .pc_i                    (pc_q),
        .op_i                    (inst_q.op),
        .turning_point_i         (turning_point_q),
        .needs_i                 (needs_q),
        .report_i                (reports_i[0]),
        .check_channels_i        (past_operands),
        .awaits_dma_i            (stalls_for_dma),
        .issue_i                 (issue),
        .fetch_own_i             (refetch_q || restarted_q),
        .fetch_own_if_elsewhere_i(!filling_q),
        .following_i             (following),
        .fetch_pc_o              (fetch_pc),
        .thread_o                (thread),
        .runs_o                  (group),
        .switches_o              (switches),
        .elsewhere_o             (elsewhere),
        .going_o                 (going),
        .expects_o               (expects),
        .stall_o                 (stall_without_group),
        .status_o                (status_o[0])
    );

    assign members = 1'b1;
    assign ended   = status_o[0].ended;
  end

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
  assign running  = rst_ni && !ended && !faulted_q && stopped == '0;
  assign draining = redirected_q && !none_pending;
  assign free     = running && !halt && !timed_q && waiting == '0 && !refetch_q && !restarted_q &&
      !draining;
  assign redirect = free && elsewhere;
  assign attempt  = free && !elsewhere && group != '0;
  assign refill   = start || redirect || refetch_q || restarted_q;

  logic fetch, undefined, awaits_operand, sends_off_edge, calls;
  assign fetch          = attempt && !hit_q;
  assign undefined      = hit_q && (outside_q || inst_q.op == OpIllegal);
  assign awaits_operand = inst_q.op inside {OpLaunch, OpSwitch, OpEnd} ? !none_pending : conflict;
  assign past_operands  = attempt && hit_q && !undefined && !awaits_operand;
  assign sends_off_edge = (group & off_edge) != '0;
  assign calls          =
      asks_memory ? answered == '0 : inst_q.op inside {OpHost, OpMark} && !called_q;

  counter_e stall;
  always_comb begin
    if (!running) stall = CounterIdleStall;
    else if (timed_q) stall = timed_stall_q;
    else if (restarted_q) stall = CounterBarrierStall;
    else if (fetching_q || refetch_q) stall = CounterFetchStall;
    else if (waiting != '0) stall = CounterMemoryStall;
    else if (draining || elsewhere) stall = CounterBranchStall;
    else if (group == '0) stall = stall_without_group;
    else if (!hit_q) stall = CounterFetchStall;
    else if (awaits_operand) stall = CounterOperandStall;
    else if (going == '0) stall = CounterChannelStall;
    else stall = asks_memory ? CounterMemoryStall : CounterHostStall;
  end

  assign scoreboard_counts =
      stall inside {CounterOperandStall, CounterDivideStall, CounterBranchStall};

  lanes_t advances, served, requests, lane_calls, faults;
  logic call, fault;
  counter_e slots[Lanes];

  paag_verdict #(
      .Lanes(Lanes)
  ) u_verdict (
      .going_i        (past_operands && !sends_off_edge ? going : '0),
      .early_faults_i (attempt && undefined ? group : past_operands ? group & off_edge : '0),
      .calls_i        (calls),
      .filling_i      (filling_q),
      .members_i      (members),
      .unit_i         (counter_e'(inst_q.unit)),
      .stall_i        (stall),
      .invalid_i      (invalid),
      .awaits_dma_i   (awaits_dma),
      .needs_request_i(needs_request),
      .issue_o        (issue),
      .advance_o      (advance),
      .awaits_dma_o   (stalls_for_dma),
      .call_o         (call),
      .fault_o        (fault),
      .advances_o     (advances),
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
    else if (start) prepare_wait(2, CounterIdleStall);
    else if (restarted_q) prepare_wait(2, CounterBarrierStall);
    else if (refetch_q) prepare_wait(BranchPenalty, CounterFetchStall);
    else if (elsewhere) prepare_wait(BranchPenalty, CounterBranchStall);
    else if (inst_q.unit == UnitDivide) prepare_wait(PeDivideLatency, CounterDivideStall);
    else if (divides) prepare_wait(PeFloatDivideLatency, CounterDivideStall);
    else prepare_wait(ClusterHostLatency, CounterHostStall);

    timed_q      <= rst_ni && (refill || timed_q && timer_q != 1) ||
        issue && divides || call && calls_host;
    filling_q    <= rst_ni && refill;
    fetching_q   <= fetch || rst_ni && fetching_q && !answer_valid_i;
    refetch_q    <= rst_ni && fetching_q && answer_valid_i;
    restarted_q  <= rst_ni && restarts != '0;
    faulted_q    <= fault || rst_ni && faulted_q;
    redirected_q <= redirect || rst_ni && draining;
    called_q     <= call && !asks_memory || rst_ni && called_q && !issue;
  end

  for (genvar i = 0; i < Lanes; i++) begin : gen_commands
    assign commands_o[i] = '{
            slot: slots[i],
            selected: going[i] && !filling_q,
            advance: advances[i],
            served: served[i],
            issue: issues[i],
            request: requests[i],
            call: lane_calls[i],
            fetch: fetch && first[i],
            fault: faults[i],
            counts: issue && first[i],
            switches: switches && free
        };
  end

  // A cycle is spent on finding a group or thread blocked, but a lone thread's wait begins with it.
  logic lone, works;
  assign lone   = !Simd && controls_i[0].threads == 1;
  assign works  = group != '0 && !(lone && past_operands && going == '0);
  assign busy_o = running && !fault && (works || expects || (meeting_complete & members) != '0);

  `PAAG_ASSERT(OnlyAnEndedSequencerStarts, !start || ended)
  `PAAG_ASSERT(NothingIsPendingAtAStart, !start && restarts == '0 || none_pending)
  `PAAG_ASSERT(NoAttemptWhileFilling, !(attempt && filling_q))

endmodule
