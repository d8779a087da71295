  // The body of another PE, for the tests of --rtl; they put our PE's ports before it. It has one
  // thread, keeps one line of code, and reads an instruction's operands only when the one before
  // has retired.

  import paag_isa_pkg::*;
  import paag_counter_pkg::*;

  typedef enum logic [2:0] {
    Ended,
    Reading,
    Attempting,
    Fetching,
    AtMeeting,
    Faulted
  } state_e;

  state_e state_q;
  pc_t pc_q, line_pc_q;
  line_t line_q;
  logic line_valid_q, called_q;

  feed_t feed;
  inst_t inst;
  word_t word;
  assign word = line_q[word_index_t'(pc_q)];
  paag_decoder u_decoder (
      .encoding_i(encoding_of(word[31:26], word[7:0])),
      .word_i    (word[25:0]),
      .inst_o    (inst)
  );
  assign feed = '{thread: '0, pc: pc_q, inst: inst, word: word};

  needs_t needs;
  assign needs = '{inst.receives, inst.sends, inst.op == OpReceive, inst.op == OpSend};

  logic alive, attempt, hit, illegal, channels_ready, faults, goes, calls;
  assign alive = state_q inside {Reading, Attempting, Fetching} && !report_o.stopped;
  assign attempt = alive && state_q == Attempting && !control_i.halt && !report_o.waiting;
  assign hit = line_valid_q && line_pc_q >> OffsetBits - 2 == pc_q >> OffsetBits - 2;
  assign illegal = inst.op == OpIllegal || 4 * pc_q >= memory_map_i.code_end;
  assign channels_ready = (needs & ~report_o.available) == '0;
  assign faults = attempt && hit &&
      (illegal || report_o.off_edge || channels_ready && report_o.invalid);
  assign goes = attempt && hit && channels_ready && !faults && !report_o.awaits_dma;
  assign calls = !called_q &&
      (issues_with_answer(inst.unit, inst.op) || inst.op inside {OpHost, OpMark});

  command_t command;
  always_comb begin
    command          = '0;
    command.advance  = state_q == Reading && settled_o;
    command.fetch    = attempt && !hit;
    command.fault    = faults;
    command.request  = goes && report_o.needs_request;
    command.call     = goes && !report_o.needs_request && calls;
    command.issue    = goes && !report_o.needs_request && !calls;
    command.selected = state_q == Attempting;
    command.counts   = command.issue;
    command.slot     = alive ? CounterOperandStall : CounterIdleStall;
    if (command.issue) command.slot = counter_e'(inst.unit);
  end

  always_ff @(posedge clk_i) begin
    called_q <= command.call || called_q && !command.issue;
    if (command.advance) state_q <= Attempting;
    if (command.fetch) state_q <= Fetching;
    if (command.fault) state_q <= Faulted;
    if (command.issue) begin
      pc_q <= report_o.jumps ? report_o.target : pc_q + 1'b1;
      state_q <= report_o.ends ? Ended : meets(inst.op) ? AtMeeting : Reading;
    end
    if (state_q == Fetching && answering_i[Fetcher]) begin
      {state_q, line_valid_q, line_pc_q, line_q} <= {Reading, 1'b1, pc_q, answer_i};
    end
    if (state_q == AtMeeting && control_i.leave_meeting) state_q <= Reading;
    if (control_i.restart) begin
      {state_q, pc_q} <= {control_i.to_simd ? Ended : Reading, report_o.after_switch};
    end
    if (control_i.resume || control_i.start && !control_i.simd) begin
      {state_q, pc_q} <= {Reading, control_i.start_pc};
    end
    if (!rst_ni) {state_q, line_valid_q, called_q} <= {Ended, 2'b00};
  end

  assign status_o = '{ended: state_q == Ended, at_meeting: state_q == AtMeeting};
  assign busy_o   = alive && !(attempt && hit && !faults && !channels_ready) ||
      state_q == AtMeeting && control_i.meeting_complete;

  paag_lane u_lane (
      .feed_i   (control_i.simd ? row_feed_i : feed),
      .command_i(control_i.simd ? row_command_i : command),
      .*
  );

endmodule
