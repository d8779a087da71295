// A PE's data path, under its own sequencer or its row's. In each cycle it works out what the
// instruction would do, and does it if the command says so. docs/rtl.md describes the ports.
module paag_lane
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  place_t           place_i,
    input  control_t         control_i,
    input  specials_t        specials_i,
    input  memory_map_t      memory_map_i,
    output arrival_t         arrival_o,
    output logic             settled_o,
    output launch_operands_t launch_o,
    input  logic             launch_refused_i,
    output logic             launches_o,

    input  feed_t    feed_i,
    input  command_t command_i,
    output report_t  report_o,

    input  inbound_t    inbound_i[Directions],
    output directions_t take_o,
    input  directions_t room_i,
    output directions_t claim_o,
    output flit_t       sent_o   [Directions],

    output logic        request_valid_o,
    output request_t    request_o,
    output write_back_t write_back_o,
    input  askers_t     answering_i,
    output asker_t      answer_choice_o,
    input  line_t       answer_i,

    output transfer_t          transfer_o,
    input  logic               transfer_finishing_i,
    input  scratchpad_access_t scratchpad_i,
    output scratchpad_data_t   scratchpad_o,

    output message_t message_o,
    input  logic     outbox_free_i,
    input  mail_t    mail_i,
    output logic     mail_take_o,

    output host_call_t   host_call_o,
    input  host_answer_t host_answer_i,

    output activity_t   activity_o,
    output retirement_t retirement_o,
    input  flit_t       peek_i,
    output peek_t       peek_o
);

  // ---- Operands

  localparam word_t ThreadsApart = Pes * (WorkerStackBytes + StackSkew);

  thread_t thread_q;
  pc_t pc_q;
  inst_t inst_q;
  word_t word_q, stack_top, stack_top_q;
  logic [3:0] address_scale_q;

  assign stack_top = place_i.stack_top - 32'(feed_i.thread) * ThreadsApart;

  always_ff @(posedge clk_i) begin
    if (command_i.advance) begin
      {thread_q, pc_q, inst_q, word_q} <= feed_i;
      stack_top_q <= stack_top;
      address_scale_q <=
          4'(!issues_with_answer(feed_i.inst.unit, feed_i.inst.op)) << feed_i.inst.scale;
    end
  end

  function automatic word_t immediate_of(format_e format, logic [25:0] word);
    unique case (format)
      FormatShift, FormatSpecial:   return 32'(word[13:8]);
      FormatImmediate, FormatStore: return 32'($signed(word[13:0]));
      FormatBranchImmediate:        return 32'($signed(word[25:20]));
      FormatConstant:               return 32'($signed(word[19:0]));
      FormatHighConstant:           return {word[19:0], 12'd0};
      default:                      return '0;
    endcase
  endfunction

  word_t a, unscaled_b, b, c, value;
  result_t late_results[LateResults];
  logic late;

  assign late = inst_q.unit inside {UnitLoad, UnitMultiply, UnitFloat, UnitDivide, UnitFloatDivide};

  paag_register_file u_registers (
      .clk_i,
      .rst_ni,
      .advance_i     (command_i.advance),
      .thread_i      (feed_i.thread),
      .sources_i     ({feed_i.inst.c, feed_i.inst.b, feed_i.inst.a}),
      .immediate_i   (immediate_of(feed_i.inst.format, feed_i.word[25:0])),
      .inbound_i,
      .a_o           (a),
      .b_o           (unscaled_b),
      .c_o           (c),
      .issue_i       (command_i.issue),
      .write_i       (command_i.selected && !late ? inst_q.d : '0),
      .value_i       (value),
      .takes_i       (command_i.selected ? inst_q.receives : '0),
      .late_results_i(late_results),
      .start_i       (control_i.start),
      .stack_top_i   (stack_top),
      .resume_i      (control_i.resume)
  );

  assign b = unscaled_b << inst_q.scale;

  paag_late_gate #(
      .Width(2 * Directions)
  ) u_effects (
      .late_i   (command_i.issue),
      .early_i  ({inst_q.receives, inst_q.sends}),
      .enables_o({take_o, claim_o})
  );

  logic unused_sources;
  assign unused_sources = ^{inst_q.a, inst_q.b, inst_q.c};

  // ---- Results

  word_t alu_result, system_result, ticket;
  logic holds, refused, bad_ticket, awaits_dma, transfer_finished;

  paag_alu u_alu (
      .op_i    (inst_q.op),
      .a_i     (a),
      .b_i     (b),
      .c_i     (c),
      .result_o(alu_result),
      .holds_o (holds)
  );

  pc_t following_pc, after_switch;
  assign following_pc = pc_q + 1'b1;

  paag_system_unit u_system_unit (
      .op_i          (inst_q.op),
      .kind_i        (meeting_kind_of(inst_q.op, word_q[5:0])),
      .thread_i      (thread_q),
      .stack_top_i   (stack_top_q),
      .following_pc_i(following_pc),
      .a_i           (a),
      .b_i           (unscaled_b),
      .c_i           (c),
      .issue_i       (command_i.issue),
      .invalid_o     (refused),
      .value_o       (system_result),
      .after_switch_o(after_switch),
      .*
  );

  paag_transfer_unit u_transfer_unit (
      .clk_i,
      .rst_ni,
      .op_i       (inst_q.op),
      .a_i        (a),
      .b_i        (unscaled_b),
      .c_i        (c),
      .issue_i    (command_i.issue),
      .invalid_o  (bad_ticket),
      .awaits_o   (awaits_dma),
      .ticket_o   (ticket),
      .transfer_o,
      .finishing_i(transfer_finishing_i),
      .finished_o (transfer_finished)
  );

  logic uses_answer;
  assign uses_answer = issues_with_answer(inst_q.unit, inst_q.op);

  always_comb begin
    if (inst_q.unit == UnitAlu) value = alu_result;
    else if (uses_answer) value = extracted(answer_i[word_in_line(a)], a[1:0], inst_q.size, 1'b0);
    else if (inst_q.op == OpCall) value = 32'({following_pc, 2'b00});
    else if (inst_q.op == OpHost) value = host_answer_i.value;
    else if (inst_q.op inside {OpDmaGet, OpDmaPut}) value = ticket;
    else value = system_result;
  end

  tag_t tag;
  flit_t loaded;
  logic all_retired;

  paag_long_units u_long_units (
      .clk_i,
      .rst_ni,
      .issue_i      (command_i.issue),
      .unit_i       (inst_q.unit),
      .op_i         (inst_q.op),
      .a_i          (a),
      .b_i          (b),
      .c_i          (c),
      .destination_i({thread_q, inst_q.d, tag}),
      .loaded_i     (loaded),
      .results_o    (late_results)
  );

  paag_completion_queue u_completion (
      .clk_i,
      .rst_ni,
      .selected_i    (command_i.selected),
      .issue_i       (command_i.issue),
      .thread_i      (thread_q),
      .pc_i          (pc_q),
      .word_i        (word_q),
      .sends_i       (inst_q.sends),
      .has_result_i  (inst_q.d != '0 || inst_q.sends != '0),
      .late_i        (late),
      .value_i       (value),
      .tag_o         (tag),
      .late_results_i(late_results),
      .sent_o,
      .retirement_o,
      .empty_o       (all_retired)
  );

  // ---- Addresses and memory

  word_t address;
  pc_t target;
  logic jumps, invalid;

  paag_address_unit u_address_unit (
      .op_i       (inst_q.op),
      .unit_i     (inst_q.unit),
      .format_i   (inst_q.format),
      .size_i     (inst_q.size),
      .writes_sp_i(inst_q.d == StackPointer),
      .word_i     (word_q[25:0]),
      .pc_i       (pc_q),
      .a_i        (a),
      .b_i        (unscaled_b),
      .scale_i    (address_scale_q),
      .holds_i    (holds),
      .in_launch_i(control_i.in_launch),
      .stack_top_i(stack_top_q),
      .memory_map_i,
      .address_o  (address),
      .jumps_o    (jumps),
      .target_o   (target),
      .invalid_o  (invalid)
  );

  logic needs_request, needs_write_back, store_misses, answered, waiting, scratchpad_load;
  threads_t awaited;
  logic [3:0] scratchpad_bytes;
  word_t stored, scratchpad_word;

  paag_data_cache u_data_cache (
      .clk_i,
      .rst_ni,
      .thread_i          (thread_q),
      .unit_i            (inst_q.unit),
      .op_i              (inst_q.op),
      .size_i            (inst_q.size),
      .address_i         (address),
      .b_i               (unscaled_b),
      .c_i               (c),
      .may_step_aside_i  (control_i.threads != 1 && {inst_q.receives, inst_q.sends} == '0),
      .needs_request_o   (needs_request),
      .needs_write_back_o(needs_write_back),
      .store_misses_o    (store_misses),
      .answered_o        (answered),
      .waiting_o         (waiting),
      .awaited_o         (awaited),
      .issue_i           (command_i.issue),
      .request_i         (command_i.request),
      .call_i            (command_i.call),
      .fetch_i           (command_i.fetch),
      .fetch_address_i   (32'({pc_q, 2'b00})),
      .start_i           (control_i.start || control_i.resume),
      .loaded_o          (loaded),
      .scratchpad_load_o (scratchpad_load),
      .scratchpad_bytes_o(scratchpad_bytes),
      .stored_o          (stored),
      .scratchpad_word_i (scratchpad_word),
      .*
  );

  paag_scratchpad u_scratchpad (
      .clk_i,
      .rst_ni,
      .load_i        (scratchpad_load),
      .stored_bytes_i(scratchpad_bytes),
      .address_i     (request_o.address),
      .stored_i      (stored),
      .loaded_o      (scratchpad_word),
      .access_i      (scratchpad_i),
      .data_o        (scratchpad_o)
  );

  // ---- What others are told

  localparam int unsigned MoreFollowBit = 6;

  directions_t has_word;
  for (genvar from = 0; from < Directions; from++) begin : gen_has_word
    assign has_word[from] = inbound_i[from].valid;
  end

  assign report_o = '{
          available: '{has_word, room_i, mail_i.valid, outbox_free_i},
          off_edge: (inst_q.sends & ~place_i.neighbours) != '0,
          invalid: invalid || refused || bad_ticket,
          awaits_dma: awaits_dma,
          needs_request: needs_request,
          answered: answered,
          waiting: waiting,
          awaited: awaited,
          transfer_finished: transfer_finished,
          stopped: host_answer_i.stop,
          ends: inst_q.op == OpEnd || inst_q.op == OpLaunch && !c[MoreFollowBit],
          jumps: jumps,
          target: target,
          after_switch: after_switch
      };

  assign host_call_o = '{
          valid: command_i.call && !uses_answer,
          mark: inst_q.op == OpMark,
          a: a,
          b: b,
          c: c
      };

  // A store's miss counts once, however many attempts the rest of its group takes.
  logic served_q;
  always_ff @(posedge clk_i) served_q <= (command_i.served || served_q) && !command_i.advance;

  assign activity_o = '{
          slot: command_i.slot,
          counts_issue: command_i.counts,
          icache_miss: command_i.fetch,
          load_miss: command_i.request && !needs_write_back,
          store_miss: command_i.served && store_misses && !served_q,
          write_back: command_i.request && needs_write_back,
          thread_switch: command_i.switches,
          message_sent: message_o.valid,
          message_received: mail_take_o,
          remote_access: command_i.call && is_remote(inst_q.op),
          fault: command_i.fault,
          thread: thread_q,
          pc: pc_q
      };

  assign settled_o = all_retired && !waiting && awaited == '0;

endmodule
