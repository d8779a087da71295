// A lane's special registers, meetings, messages and launches, and check 4 on them.
module paag_system_unit
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input place_t    place_i,
    input control_t  control_i,
    input specials_t specials_i,

    input  op_e           op_i,
    input  meeting_kind_t kind_i,
    input  thread_t       thread_i,
    input  word_t         stack_top_i,     // of that thread
    input  pc_t           following_pc_i,
    input  word_t         a_i,
    input  word_t         b_i,
    input  word_t         c_i,
    input  logic          issue_i,
    output logic          invalid_o,
    output word_t         value_o,         // 0 for any other instruction

    output arrival_t arrival_o,
    output pc_t      after_switch_o,

    output launch_operands_t launch_o,
    input  logic             launch_refused_i,
    output logic             launches_o,

    output message_t message_o,
    input  logic     outbox_free_i,
    input  mail_t    mail_i,
    output logic     mail_take_o
);

  logic unused_fields;
  assign unused_fields = ^{place_i, control_i};

  logic sends, arrives, first_thread_switches;

  paag_late_gate #(
      .Width(5)
  ) u_effects (
      .late_i(issue_i),
      .early_i({
        op_i == OpLaunch,
        op_i == OpSend,
        op_i == OpReceive,
        meets(op_i),
        op_i == OpSwitch && thread_i == '0
      }),
      .enables_o({launches_o, sends, mail_take_o, arrives, first_thread_switches})
  );

  assign launch_o  = '{op_i == OpLaunch, following_pc_i, a_i, b_i, c_i};
  assign message_o = '{valid: sends, to: rectangle_of(a_i[23:0]), word: b_i};

  logic [11:0] sender_q;
  logic first_q;  // no thread has arrived since the last meeting

  function automatic arrival_t after_arrival();
    if (first_q) return '{mixed: 1'b0, kind: kind_i, value: a_i};
    return '{
            mixed: arrival_o.mixed || kind_i != arrival_o.kind,
            kind: kind_i,
            value: combined(kind_i.meeting, arrival_o.value, a_i)
        };
  endfunction

  always_ff @(posedge clk_i) begin
    first_q <= !arrives && (first_q || !rst_ni || control_i.leave_meeting || control_i.restart);
    if (arrives) arrival_o <= after_arrival();
    if (first_thread_switches) after_switch_o <= following_pc_i;
    if (mail_take_o) sender_q <= {mail_i.sender_row, mail_i.sender_col};
    if (!rst_ni) sender_q <= '0;
  end

  function automatic word_t special(special_e number);
    unique case (number)
      SpecialId:        return 32'(specials_i.first_id) + 32'(thread_i);
      SpecialCount:     return 32'(specials_i.count);
      SpecialRow:       return 32'(specials_i.row);
      SpecialCol:       return 32'(specials_i.col);
      SpecialRows:      return 32'(specials_i.rows);
      SpecialCols:      return 32'(specials_i.cols);
      SpecialMode:      return control_i.simd ? 32'(LaunchSimd) : 32'(LaunchMimd);
      SpecialEntry:     return specials_i.entry;
      SpecialArgument:  return specials_i.argument;
      SpecialStack:     return control_i.in_launch ? stack_top_i : StacksTop;
      SpecialCycle:     return specials_i.cycle[31:0];
      SpecialCycleHigh: return specials_i.cycle[63:32];
      SpecialClockMhz:  return ArrayClockMhz;
      SpecialThread:    return 32'(thread_i);
      SpecialThreads:   return 32'(specials_i.threads);
      SpecialWorker:    return 32'(thread_i) * Pes + 32'(place_i.id);
      SpecialPlace:     return 32'({place_i.row, place_i.col});
      SpecialArray:     return ArrayPlace;
      SpecialSender:    return 32'(sender_q);
      SpecialResult:    return specials_i.result;
      default:          return ScratchpadBytes;
    endcase
  endfunction

  always_comb begin
    unique case (op_i)
      OpReadSpecial: value_o = special(special_e'(b_i));
      OpReceive:     value_o = mail_i.word;
      OpPoll:        value_o = 32'({outbox_free_i, mail_i.valid});
      default:       value_o = '0;
    endcase
  end

  function automatic logic may_switch();
    return control_i.in_launch && (kind_i.meeting != MeetingToSimd || control_i.may_enter_simd);
  endfunction

  function automatic logic may_reach();
    return b_i[31:12] == '0 && is_on_array(32'(b_i[11:0])) && is_in_scratchpad(a_i) &&
        a_i[1:0] == '0;
  endfunction

  logic refused;
  always_comb begin
    unique case (op_i)
      OpTrap:                      refused = 1'b1;
      OpLaunch:                    refused = control_i.in_launch;
      OpSend:                      refused = !is_on_array(a_i);
      OpSwitch:                    refused = !may_switch();
      OpRemoteLoad, OpRemoteStore: refused = !may_reach();
      default:                     refused = 1'b0;
    endcase
  end

  assign invalid_o = refused || op_i == OpLaunch && launch_refused_i;

endmodule
