// Float add, multiply, fused multiply-add, conversions and roundings, one a cycle. Operands given
// in cycle t show their result in cycle t + Latency - 1, to be registered. The result is 0 unless
// it is valid.
//
// Nearly everything is x * y + z, rounded once: a sum has y = 1, a product has z = -0, and a
// negative integer is its unsigned value with z = -2^32. The terms meet in a window of 77 bits:
//
//     76        53 52 51 50               3  2 1    0
//    | z, unshifted | gap |     product      | guard | sticky |
//
// z moves right to its place. If it belongs further left it stays, since the gap already makes the
// product too small to do more than break a tie. So bit 76 never has an exponent below 1, and
// normalising only ever shifts left.
module paag_float_unit
  import paag_isa_pkg::*;
  import paag_arith_pkg::*;
#(
    parameter int unsigned Latency = 4
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   valid_i,
    input  op_e    op_i,
    input  float_t a_i,
    input  float_t b_i,
    input  float_t c_i,
    output logic   valid_o,
    output float_t result_o
);

  localparam int unsigned Stages = 4;
  localparam float_t One = 32'h3f800000;
  localparam float_t MinusZero = 32'h80000000;
  localparam float_t MinusTwoTo32 = 32'hcf800000;
  // The exponent of bit 76 is the sum of the factors' exponents less this.
  localparam logic [9:0] WindowBias = 10'd100;
  // The exponent of bit 76 when the product's lowest bit is worth 1.
  localparam logic [9:0] IntegerWindow = 10'd200;

  typedef logic [76:0] window_t;

  logic [Stages-1:1] valid_q;  // by the stage that is done
  always_ff @(posedge clk_i) valid_q <= rst_ni ? {valid_q[Stages-2:1], valid_i} : '0;

  // Stage 1: choose the terms, multiply x by each byte of y, and compare the exponents.

  logic [31:0] row0_q, row1_q, row2_q;
  logic [23:0] addend_q;
  logic [8:0] product_window_q;
  logic signed [9:0] addend_shift_q;
  logic [7:0] addend_exponent_q;
  logic product_sign_q, addend_sign_q, product_zero_q;
  shortcut_t not_finite_q;

  function automatic float_t addend();
    unique case (op_i)
      OpFloatAdd:                      return b_i;
      OpFloatSub:                      return {!b_i.sign, b_i[30:0]};
      OpFloatMulAdd, OpFloatNegMulAdd: return c_i;
      OpFloatMulSub:                   return {!c_i.sign, c_i[30:0]};
      OpIntToFloat:                    return a_i.sign ? MinusTwoTo32 : MinusZero;
      default:                         return MinusZero;
    endcase
  endfunction

  function automatic shortcut_t not_finite(logic [30:0] x, logic [30:0] y, logic sign, float_t z);
    logic infinite = is_infinite(x) || is_infinite(y);
    logic cancels = is_infinite(z[30:0]) && z.sign != sign;
    logic undefined = infinite && (is_zero(x) || is_zero(y) || cancels);
    if (is_nan(x) || is_nan(y) || is_nan(z[30:0]) || undefined) return {1'b1, CanonicalNan};
    return {infinite || is_infinite(z[30:0]), infinite ? sign : z.sign, Infinity};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_i) begin
      automatic logic is_integer = op_i inside {OpIntToFloat, OpUnsignedToFloat};
      automatic logic is_sum = op_i inside {OpFloatAdd, OpFloatSub};
      automatic float_t y = is_sum ? One : b_i;
      automatic float_t z = addend();
      automatic logic sign = a_i.sign ^ y.sign ^ (op_i == OpFloatNegMulAdd);
      automatic logic [31:0] x_bits = 32'(significand_of(a_i[30:0]));
      automatic logic [23:0] b_bits = significand_of(b_i[30:0]);
      automatic logic [9:0] x_scale = is_integer ? IntegerWindow : 10'(scale_of(a_i.exponent));
      automatic logic [9:0] y_scale = is_integer ? WindowBias : 10'(scale_of(y.exponent));

      // The operation chooses after the multipliers, where it does not hold them up.
      row0_q <= is_integer ? a_i : is_sum ? '0 : x_bits * 32'(b_bits[7:0]);
      row1_q <= is_integer || is_sum ? '0 : x_bits * 32'(b_bits[15:8]);
      row2_q <= is_integer ? '0 : is_sum ? x_bits << 7 : x_bits * 32'(b_bits[23:16]);
      product_window_q <= 9'(x_scale + y_scale - WindowBias);
      product_sign_q <= !is_integer && sign;
      product_zero_q <= !is_integer && (is_zero(a_i[30:0]) || is_zero(y[30:0]));
      addend_q <= significand_of(z[30:0]);
      addend_exponent_q <= scale_of(z.exponent);
      addend_shift_q <= x_scale + y_scale - WindowBias - 10'(scale_of(z.exponent));
      addend_sign_q <= z.sign;
      not_finite_q <= is_integer ? '0 : not_finite(a_i[30:0], y[30:0], sign, z);
    end
  end

  shortcut_t whole;
  paag_float_to_whole u_to_whole (
      .result_o(whole),
      .*
  );

  // Stage 2: finish the product, align the addend, and take the magnitude of their sum.

  window_t sum_q;
  logic [8:0] window_exponent_q;
  logic sum_sign_q;
  shortcut_t summed_shortcut_q;

  function automatic window_t aligned_addend();
    logic [6:0] shift = addend_shift_q[6:0];
    logic [75:0] kept = {addend_q, 52'd0} >> shift;
    logic [75:0] dropped = {addend_q, 52'd0} & ~({76{1'b1}} << shift);
    if (addend_shift_q[8:7] != '0) return 77'(addend_q != '0);
    return {kept, dropped != '0};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[1]) begin
      automatic logic addend_stays = addend_shift_q < 0 || product_zero_q;
      automatic logic subtract = product_sign_q != addend_sign_q;
      automatic logic [47:0] rows = 48'(row0_q) + 48'({row1_q, 8'd0}) + {row2_q, 16'd0};
      automatic window_t product = 77'({rows, 3'd0});
      automatic window_t z = addend_stays ? {addend_q, 53'd0} : aligned_addend();
      // product + ~z is the inverse of z - product, and 1 less than product - z.
      automatic logic [77:0] plain = 78'(product) + {1'b0, subtract ? ~z : z};
      automatic logic [77:0] difference = 78'(product) - 78'(z);
      automatic logic product_greater = plain[77];
      automatic logic addend_greater = difference[77];

      sum_q <= !subtract ? plain[76:0] : addend_greater ? ~plain[76:0] : difference[76:0];
      sum_sign_q <= subtract && !product_greater ? addend_greater && addend_sign_q : product_sign_q;
      window_exponent_q <= addend_stays ? 9'(addend_exponent_q) : product_window_q;
      summed_shortcut_q <= whole.valid ? whole : not_finite_q;
    end
  end

  // Stage 3: normalise. A marker at the bit whose exponent is 1 stops the shift for subnormals.

  window_t normalised_q;
  logic [8:0] exponent_q;
  logic sign_q;
  shortcut_t shortcut_q;

  function automatic logic [6:0] normalising_shift();
    logic [95:0] marked = {sum_q, 19'd0} | 96'({1'b1, 96'd0} >> window_exponent_q);
    if (marked[95:64] != '0) return {2'd0, leading_zeros(marked[95:64])};
    if (marked[63:32] != '0) return {2'd1, leading_zeros(marked[63:32])};
    return {2'd2, leading_zeros(marked[31:0])};
  endfunction

  always_ff @(posedge clk_i) begin
    if (valid_q[2]) begin
      automatic logic [6:0] shift = normalising_shift();
      normalised_q <= sum_q << shift;
      exponent_q   <= window_exponent_q - 9'(shift);
      sign_q       <= sum_sign_q;
      shortcut_q   <= summed_shortcut_q;
    end
  end

  // Stage 4: round.

  float_t result;
  always_comb begin
    result = '0;
    if (valid_q[3]) begin
      result = shortcut_q.valid ? shortcut_q.value :
          round_to_nearest_even({sign_q, exponent_q, normalised_q[76:52], |normalised_q[51:0]});
    end
  end

  paag_result_delay #(
      .Cycles(Latency - Stages)
  ) u_delay (
      .valid_i (valid_q[3]),
      .result_i(result),
      .*
  );

  if (Latency < Stages) begin : gen_too_fast
    $error("the float unit needs a latency of at least 4");
  end

endmodule
