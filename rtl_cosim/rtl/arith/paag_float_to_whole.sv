// ftoi, ftou and the roundings to a whole number. The result shows in the cycle after the operand.
//
// Each is a base plus an increment, which stage 1 finds and stage 2 adds.
module paag_float_to_whole
  import paag_isa_pkg::*;
  import paag_arith_pkg::*;
(
    input  logic      clk_i,
    input  logic      valid_i,  // the float unit takes an operation, perhaps not one of these
    input  op_e       op_i,
    input  float_t    a_i,
    output shortcut_t result_o
);

  typedef struct packed {
    logic [31:0] base;
    logic [23:0] increment;
  } terms_t;

  // From here to 2^32 the exponents are 127 to 158, which their low five bits tell apart.
  function automatic logic at_least_one();
    return a_i.exponent >= 8'd127;
  endfunction

  function automatic terms_t converted(logic is_signed);
    logic [4:0] shift = 5'd30 - a_i.exponent[4:0];
    logic [31:0] magnitude = {1'b1, a_i.fraction, 8'd0} >> shift;
    if (is_nan(a_i[30:0]) || !at_least_one() || a_i.sign && !is_signed) return '0;
    if (!is_signed) return {a_i.exponent > 8'd158 ? '1 : magnitude, 24'd0};
    if (a_i.exponent >= 8'd158) return {a_i.sign, {31{!a_i.sign}}, 24'd0};
    return {a_i.sign ? ~magnitude : magnitude, 24'(a_i.sign)};
  endfunction

  function automatic logic rounds_away(logic odd, logic half, logic sticky);
    unique case (op_i)
      OpRoundEven: return half && (odd || sticky);
      OpRoundDown: return a_i.sign && (half || sticky);
      OpRoundUp:   return !a_i.sign && (half || sticky);
      default:     return 1'b0;
    endcase
  endfunction

  function automatic terms_t rounded();
    logic [23:0] bits = {1'b1, a_i.fraction};
    logic [4:0] power = a_i.exponent[4:0] + 5'd1;
    logic [23:0] unit = 24'h800000 >> power;
    logic [23:0] below_unit = 24'h7fffff >> power;
    logic from_half = a_i.exponent == 8'd126;
    if (is_nan(a_i[30:0])) return {CanonicalNan, 24'd0};
    if (a_i.exponent >= 8'd150) return {a_i, 24'd0};
    if (!at_least_one()) begin
      logic away = rounds_away(1'b0, from_half, from_half ? |a_i.fraction : !is_zero(a_i[30:0]));
      return {a_i.sign, away ? 31'h3f800000 : 31'd0, 24'd0};
    end
    return {
      a_i & ~32'(below_unit),
      rounds_away(|(bits & unit), |(bits & unit >> 1), |(bits & below_unit >> 1)) ? unit : 24'd0
    };
  endfunction

  logic   valid_q;
  terms_t terms_q;

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      valid_q <= 1'b1;
      unique case (op_i)
        OpFloatToInt, OpFloatToUnsigned: terms_q <= converted(op_i == OpFloatToInt);
        OpRoundEven, OpRoundToZero, OpRoundDown, OpRoundUp: terms_q <= rounded();
        default: valid_q <= 1'b0;
      endcase
    end
  end

  assign result_o = {valid_q, terms_q.base + 32'(terms_q.increment)};

endmodule
