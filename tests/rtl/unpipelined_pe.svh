  // The body of another PE, for the tests of --rtl; they put our PE's ports before it. It keeps one
  // line of code, and reads an instruction's operands only when the one before has retired.

  import paag_isa_pkg::*;
  import paag_counter_pkg::*;

  typedef enum logic [2:0] {
    Ended,
    Reading,
    Attempting,
    Fetching,
    AtBarrier,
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
  assign feed = '{pc: pc_q, inst: inst, word: word};

  logic resume, alive, attempt, hit, illegal, channels_ready, faults, goes, calls;
  assign resume = control_i.resume && place_i.id == '0;
  assign alive = state_q inside {Reading, Attempting, Fetching} && !report_o.stopped;
  assign attempt = alive && state_q == Attempting && !control_i.halt && !report_o.waiting;
  assign hit = line_valid_q && line_pc_q >> OffsetBits - 2 == pc_q >> OffsetBits - 2;
  assign illegal = inst.op == OpIllegal || 4 * pc_q >= memory_map_i.code_end;
  assign channels_ready =
      (inst.receives & ~report_o.has_word | inst.sends & ~report_o.has_room) == '0;
  assign faults = attempt && hit &&
      (illegal || report_o.off_edge || channels_ready && report_o.invalid);
  assign goes = attempt && hit && channels_ready && !faults;
  assign calls = !called_q && (inst.unit == UnitAtomic || inst.op inside {OpHost, OpMark});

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
      unique case (inst.op)
        OpBarrier:       state_q <= AtBarrier;
        OpEnd, OpLaunch: state_q <= Ended;
        default:         state_q <= Reading;
      endcase
    end
    if (state_q == Fetching && answer_valid_i) begin
      {state_q, line_valid_q, line_pc_q, line_q} <= {Reading, 1'b1, pc_q, answer_i};
    end
    if (state_q == AtBarrier && control_i.leave_barrier) state_q <= Reading;
    if (resume || control_i.start && !control_i.simd) begin
      {state_q, pc_q} <= {Reading, control_i.start_pc};
    end
    if (!rst_ni) {state_q, line_valid_q, called_q} <= {Ended, 2'b00};
  end

  assign status_o = '{ended: state_q == Ended, at_barrier: state_q == AtBarrier};
  assign busy_o   = alive && !(attempt && hit && !faults && !channels_ready);

  paag_lane u_lane (
      .feed_i     (control_i.simd ? row_feed_i : feed),
      .command_i  (control_i.simd ? row_command_i : command),
      .start_i    (control_i.start),
      .resume_i   (resume),
      .in_launch_i(control_i.in_launch),
      .simd_i     (control_i.simd),
      .*
  );

endmodule
