// Every operation that takes one cycle, and those that atomics apply. Any other gives 0.
module paag_alu
  import paag_isa_pkg::*;
  import paag_arith_pkg::*;
#(
    parameter bit Pixels = 1'b1  // atomics need no packed operations
) (
    input  op_e         op_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic [31:0] result_o,
    output logic        holds_o    // the condition of a branch
);

  // One comparison of the low 31 bits serves signed, unsigned and float operands.
  logic low_less, low_equal, same_sign, equal, less, below;
  assign low_less  = a_i[30:0] < b_i[30:0];
  assign low_equal = a_i[30:0] == b_i[30:0];
  assign same_sign = a_i[31] == b_i[31];
  assign equal     = same_sign && low_equal;
  assign less      = same_sign ? low_less : a_i[31];
  assign below     = same_sign ? low_less : b_i[31];

  always_comb begin
    unique case (op_i)
      OpEqual:    holds_o = equal;
      OpNotEqual: holds_o = !equal;
      OpLess:     holds_o = less;
      OpNotLess:  holds_o = !less;
      OpBelow:    holds_o = below;
      OpNotBelow: holds_o = !below;
      default:    holds_o = 1'b0;
    endcase
  end

  // For unequal bit patterns, the order of floats in which -0 is less than +0.
  logic float_before;
  assign float_before = same_sign ? low_less != a_i[31] : a_i[31];

  function automatic logic float_holds(logic if_less, logic if_equal);
    if (is_nan(a_i[30:0]) || is_nan(b_i[30:0])) return 1'b0;
    if (equal || is_zero(a_i[30:0] | b_i[30:0])) return if_equal;
    return if_less && float_before;
  endfunction

  function automatic logic [31:0] float_extreme(logic least);
    if (is_nan(b_i[30:0])) return is_nan(a_i[30:0]) ? CanonicalNan : a_i;
    return !is_nan(a_i[30:0]) && float_before == least ? a_i : b_i;
  endfunction

  // One rotator does every shift: a mask replaces the bits that came round.
  function automatic logic [31:0] shifted();
    logic right = op_i inside {OpShiftRight, OpShiftSigned};
    logic [31:0] rotated = right ? {a_i[30:0], a_i[31]} : a_i;
    logic [4:0] count = right ? ~b_i[4:0] : b_i[4:0];
    logic [31:0] kept = right ? '1 >> b_i[4:0] : op_i == OpRotateLeft ? '1 : '1 << b_i[4:0];
    rotated = 32'({rotated, rotated} << count >> 32);
    return rotated & kept | {32{op_i == OpShiftSigned && a_i[31]}} & ~kept;
  endfunction

  // One adder: to subtract, invert an operand and carry 1 in.
  function automatic logic [31:0] added();
    logic negate_a = op_i == OpReverseSub;
    logic negate_b = op_i == OpSub;
    logic carry = negate_a || negate_b;
    return 32'(({a_i ^ {32{negate_a}}, carry} + {b_i ^ {32{negate_b}}, carry}) >> 1);
  endfunction

  logic [31:0] pixel_result;
  if (Pixels) begin : gen_pixels
    paag_pixel_alu u_pixel_alu (
        .result_o(pixel_result),
        .*
    );
  end else begin : gen_no_pixels
    assign pixel_result = '0;
  end

  always_comb begin
    unique case (op_i)
      OpAdd, OpSub, OpReverseSub: result_o = added();
      OpShiftLeft, OpShiftRight, OpShiftSigned, OpRotateLeft: result_o = shifted();
      OpEqual, OpNotEqual, OpLess, OpNotLess, OpBelow, OpNotBelow: result_o = 32'(holds_o);

      OpAnd:            result_o = a_i & b_i;
      OpOr:             result_o = a_i | b_i;
      OpXor:            result_o = a_i ^ b_i;
      OpAndNot:         result_o = a_i & ~b_i;
      OpMin:            result_o = less ? a_i : b_i;
      OpMax:            result_o = less ? b_i : a_i;
      OpMinUnsigned:    result_o = below ? a_i : b_i;
      OpMaxUnsigned:    result_o = below ? b_i : a_i;
      OpAbs:            result_o = a_i[31] ? -a_i : a_i;
      OpLeadingZeros:   result_o = a_i == '0 ? 32'd32 : 32'(leading_zeros(a_i));
      OpTrailingZeros:  result_o = a_i == '0 ? 32'd32 : 32'(trailing_zeros(a_i));
      OpCountOnes:      result_o = 32'($countones(a_i));
      OpSwapBytes:      result_o = {a_i[7:0], a_i[15:8], a_i[23:16], a_i[31:24]};
      OpExtendByte:     result_o = {{24{a_i[7]}}, a_i[7:0]};
      OpExtendHalf:     result_o = {{16{a_i[15]}}, a_i[15:0]};
      OpLowHalf:        result_o = {16'd0, a_i[15:0]};
      OpSelect:         result_o = a_i != '0 ? b_i : c_i;
      OpReplace:        result_o = b_i;
      OpReplaceIfEqual: result_o = equal ? c_i : a_i;

      OpFloatMin:       result_o = float_extreme(.least(1'b1));
      OpFloatMax:       result_o = float_extreme(.least(1'b0));
      OpFloatEqual:     result_o = 32'(float_holds(.if_less(1'b0), .if_equal(1'b1)));
      OpFloatLess:      result_o = 32'(float_holds(.if_less(1'b1), .if_equal(1'b0)));
      OpFloatLessEqual: result_o = 32'(float_holds(.if_less(1'b1), .if_equal(1'b1)));
      OpCopySign:       result_o = {b_i[31], a_i[30:0]};
      OpFlipSign:       result_o = {!a_i[31], a_i[30:0]};
      OpClearSign:      result_o = {1'b0, a_i[30:0]};
      default:          result_o = pixel_result;
    endcase
  end

endmodule
