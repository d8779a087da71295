// A PE's data path, under its own sequencer or its row's. In each cycle it works out what the
// instruction would do, and does it if the command says so. docs/rtl.md describes the ports.
module paag_lane
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  place_t      place_i,
    input  logic        start_i,
    input  logic        resume_i,
    input  logic        in_launch_i,
    input  logic        simd_i,
    input  specials_t   specials_i,
    input  memory_map_t memory_map_i,
    output launch_t     launch_o,
    output logic        settled_o,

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
    input  logic        answer_valid_i,
    input  line_t       answer_i,

    output host_call_t   host_call_o,
    input  host_answer_t host_answer_i,

    output activity_t   activity_o,
    output retirement_t retirement_o,
    input  flit_t       peek_i,
    output peek_t       peek_o
);

  // ---- Operands

  pc_t pc_q;
  inst_t inst_q;
  word_t word_q;
  logic [3:0] address_scale_q;

  always_ff @(posedge clk_i) begin
    if (command_i.advance) begin
      {pc_q, inst_q, word_q} <= feed_i;
      address_scale_q <= 4'(feed_i.inst.unit != UnitAtomic) << feed_i.inst.scale;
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
      .start_i,
      .stack_top_i   (place_i.stack_top),
      .resume_i
  );

  assign b = unscaled_b << inst_q.scale;

  logic launches;
  paag_late_gate #(
      .Width(2 * Directions + 1)
  ) u_effects (
      .late_i   (command_i.issue),
      .early_i  ({inst_q.receives, inst_q.sends, inst_q.op == OpLaunch}),
      .enables_o({take_o, claim_o, launches})
  );

  logic unused_sources;
  assign unused_sources = ^{inst_q.a, inst_q.b, inst_q.c};

  // ---- Results

  word_t alu_result, atomic_result;
  logic holds;

  paag_alu u_alu (
      .op_i    (inst_q.op),
      .a_i     (a),
      .b_i     (b),
      .c_i     (c),
      .result_o(alu_result),
      .holds_o (holds)
  );

  function automatic word_t special(special_e number);
    unique case (number)
      SpecialId:        return 32'(place_i.id);
      SpecialCount:     return Pes;
      SpecialRow:       return 32'(place_i.row);
      SpecialCol:       return 32'(place_i.col);
      SpecialRows:      return ArrayRows;
      SpecialCols:      return ArrayCols;
      SpecialMode:      return simd_i ? 32'(LaunchSimd) : 32'(LaunchMimd);
      SpecialEntry:     return specials_i.entry;
      SpecialArgument:  return specials_i.argument;
      SpecialStack:     return in_launch_i ? place_i.stack_top : StacksTop;
      SpecialCycle:     return specials_i.cycle[31:0];
      SpecialCycleHigh: return specials_i.cycle[63:32];
      default:          return ArrayClockMhz;
    endcase
  endfunction

  pc_t following_pc;
  assign following_pc = pc_q + 1'b1;

  always_comb begin
    if (inst_q.unit == UnitAlu) value = alu_result;
    else if (inst_q.unit == UnitAtomic) value = atomic_result;
    else if (inst_q.op == OpCall) value = 32'({following_pc, 2'b00});
    else if (inst_q.op == OpReadSpecial) value = special(special_e'(unscaled_b));
    else if (inst_q.op == OpHost) value = host_answer_i.value;
    else value = '0;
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
      .destination_i({inst_q.d, tag}),
      .loaded_i     (loaded),
      .results_o    (late_results)
  );

  paag_completion_queue u_completion (
      .clk_i,
      .rst_ni,
      .selected_i    (command_i.selected),
      .issue_i       (command_i.issue),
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
      .c_i        (c),
      .scale_i    (address_scale_q),
      .holds_i    (holds),
      .in_launch_i,
      .stack_top_i(place_i.stack_top),
      .memory_map_i,
      .address_o  (address),
      .jumps_o    (jumps),
      .target_o   (target),
      .invalid_o  (invalid)
  );

  logic needs_request, needs_write_back, store_misses, waiting;

  paag_data_cache u_data_cache (
      .clk_i,
      .rst_ni,
      .unit_i            (inst_q.unit),
      .op_i              (inst_q.op),
      .size_i            (inst_q.size),
      .address_i         (address),
      .b_i               (unscaled_b),
      .c_i               (c),
      .needs_request_o   (needs_request),
      .needs_write_back_o(needs_write_back),
      .store_misses_o    (store_misses),
      .waiting_o         (waiting),
      .issue_i           (command_i.issue),
      .request_i         (command_i.request),
      .call_i            (command_i.call),
      .fetch_i           (command_i.fetch),
      .fetch_address_i   (32'({pc_q, 2'b00})),
      .start_i           (start_i || resume_i),
      .loaded_o          (loaded),
      .atomic_result_o   (atomic_result),
      .*
  );

  // ---- What others are told

  directions_t has_word;
  for (genvar from = 0; from < Directions; from++) begin : gen_has_word
    assign has_word[from] = inbound_i[from].valid;
  end

  assign report_o = '{
          has_word: has_word,
          has_room: room_i,
          off_edge: (inst_q.sends & ~place_i.neighbours) != '0,
          invalid: invalid,
          needs_request: needs_request,
          waiting: waiting,
          stopped: host_answer_i.stop,
          jumps: jumps,
          target: target
      };

  assign launch_o = '{
          valid: launches,
          mode: launch_mode_e'(c),
          resume_pc: following_pc,
          entry: a,
          argument: b
      };

  assign host_call_o = '{
          valid: command_i.call && inst_q.unit != UnitAtomic,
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
          fault: command_i.fault,
          pc: pc_q
      };

  assign settled_o = all_retired && !waiting;

endmodule
