// The address of an access and the target of a jump, and check 4 on those or a new sp.
module paag_address_unit
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input op_e         op_i,
    input unit_e       unit_i,
    input format_e     format_i,
    input size_t       size_i,
    input logic        writes_sp_i,
    input logic [25:0] word_i,
    input pc_t         pc_i,
    input word_t       a_i,
    input word_t       b_i,
    input logic [3:0]  scale_i,      // one-hot; none if b is no part of the address
    input logic        holds_i,      // a branch's condition

    input logic        in_launch_i,
    input word_t       stack_top_i,  // of this worker
    input memory_map_t memory_map_i,

    output word_t address_o,
    output logic  jumps_o,
    output pc_t   target_o,
    output logic  invalid_o
);

  word_t offset, target;
  assign offset = (scale_i[0] ? b_i : '0) | (scale_i[1] ? b_i << 1 : '0) |
      ((scale_i[2] ? b_i << 2 : '0) | (scale_i[3] ? b_i << 3 : '0));
  assign address_o = a_i + offset;

  always_comb begin
    unique case (format_i)
      FormatSource, FormatBare: target = a_i;
      FormatJump:               target = 32'({pc_i, 2'b00}) + 32'($signed({word_i, 2'b00}));
      default:                  target = 32'({pc_i, 2'b00}) + 32'($signed({word_i[13:0], 2'b00}));
    endcase
  end

  assign target_o = target[PcBits+1:2];
  assign jumps_o  = unit_i == UnitBranch && (holds_i || op_i inside {OpJump, OpCall, OpReturn});

  function automatic logic access_is_valid(logic writes);
    logic aligned = (address_o[1:0] & {size_i[1], |size_i}) == '0;
    return aligned && (may_access(memory_map_i, address_o, writes) ||
        unit_i != UnitAtomic && is_in_scratchpad(address_o));
  endfunction

  function automatic logic is_in_stack(word_t sp);
    word_t top = in_launch_i ? stack_top_i : StacksTop;
    word_t floor = in_launch_i ? stack_top_i - WorkerStackBytes : StacksTop - SerialStackBytes;
    return sp >= floor && sp <= top;
  endfunction

  logic bad_access, bad_sp, bad_jump;

  always_comb begin
    {bad_access, bad_sp} = '0;
    if (unit_i inside {UnitLoad, UnitStore, UnitAtomic}) begin
      bad_access = !access_is_valid(unit_i != UnitLoad && op_i != OpLoad);
    end
    if (unit_i == UnitAlu && writes_sp_i) begin
      bad_sp = op_i == OpAdd && !is_in_stack(address_o) || op_i == OpSub && !is_in_stack(a_i - b_i);
    end
  end

  assign bad_jump = jumps_o &&
      (target[1:0] != '0 || target < TextBase || target >= memory_map_i.code_end);
  assign invalid_o = bad_access || bad_sp || bad_jump;

endmodule
