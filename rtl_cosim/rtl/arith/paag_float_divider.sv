// fdiv and fsqrt, one at a time. Operands given in cycle t show their result in cycle
// t + Latency - 1, to be registered. The result is 0 unless it is valid.
//
// One cycle normalises the operands, 13 find two bits each by the restoring method, one shifts the
// result into range and one rounds it.
module paag_float_divider
  import paag_isa_pkg::*;
  import paag_arith_pkg::*;
#(
    parameter int unsigned Latency = 16
) (
    input  logic   clk_i,
    input  logic   rst_ni,
    input  logic   valid_i,
    input  op_e    op_i,
    input  float_t a_i,
    input  float_t b_i,
    output logic   valid_o,
    output float_t result_o
);

  localparam int unsigned Iterations = 13;

  // Fixed-point numbers with 25 bits after the point.
  typedef struct packed {
    logic [27:0] remainder;
    logic [25:0] found;      // the quotient or root so far
    logic [25:0] next;       // the bit to try
  } progress_t;

  typedef struct packed {
    logic [9:0]  exponent;     // signed
    logic [23:0] significand;
  } normalised_t;

  progress_t progress_q;
  logic [23:0] divisor_q;
  logic signed [9:0] exponent_q;  // of the bit before the point
  logic is_root_q, sign_q;
  shortcut_t shortcut_q;
  unrounded_t unrounded_q;
  logic [7:0] step;

  paag_step_counter #(
      .Last(Latency - 1)
  ) u_steps (
      .start_i(valid_i),
      .step_o (step),
      .last_o (valid_o),
      .*
  );

  function automatic normalised_t normalised(logic [30:0] x);
    logic [4:0] zeros = leading_zeros({1'b0, x[22:0], 8'd0});
    if (x[30:23] != '0) return {10'(x[30:23]), significand_of(x)};
    return {10'd1 - 10'(zeros), 24'(x[22:0]) << zeros};
  endfunction

  function automatic shortcut_t root_shortcut();
    if (is_zero(a_i[30:0]) || a_i == {1'b0, Infinity}) return {1'b1, a_i};
    return {a_i.sign || is_nan(a_i[30:0]), CanonicalNan};
  endfunction

  function automatic shortcut_t quotient_shortcut();
    logic huge = is_infinite(a_i[30:0]) || is_zero(b_i[30:0]);
    logic tiny = is_zero(a_i[30:0]) || is_infinite(b_i[30:0]);
    if (is_nan(a_i[30:0]) || is_nan(b_i[30:0]) || huge && tiny) return {1'b1, CanonicalNan};
    return {huge || tiny, a_i.sign ^ b_i.sign, huge ? Infinity : 31'd0};
  endfunction

  // Adding `next` to a root adds (2 * found + next) * next to its square.
  function automatic progress_t next_bit(progress_t x);
    logic [26:0] trial = is_root_q ? {x.found, 1'b0} | 27'(x.next) : 27'({divisor_q, 2'd0});
    logic [27:0] difference = x.remainder - 28'(trial);
    if (difference[27]) return {x.remainder << 1, x.found, x.next >> 1};
    return {difference << 1, x.found | x.next, x.next >> 1};
  endfunction

  function automatic unrounded_t in_range();
    logic [9:0] deficit = 10'd1 - exponent_q;
    logic [4:0] shift = deficit[9:5] != '0 ? 5'd31 : deficit[4:0];
    logic [8:0] exponent = exponent_q[8:0];
    logic [25:0] bits = progress_q.found;
    logic lost = progress_q.remainder != '0;
    if (exponent_q <= 10'sd1) begin
      lost |= |(bits & ~('1 << shift));
      bits >>= shift;
      exponent = 9'd1;
    end else if (!bits[25]) begin
      bits <<= 1;
      exponent -= 9'd1;
    end
    return {sign_q, exponent, bits[25:1], bits[0] || lost};
  endfunction

  always_ff @(posedge clk_i) begin
    // valid_i comes late in its cycle, so it only enables and chooses nothing.
    if (step != '0) begin
      if (step <= 8'(Iterations)) progress_q <= next_bit(next_bit(progress_q));
    end else if (valid_i) begin
      automatic normalised_t a = normalised(a_i[30:0]);
      automatic normalised_t b = normalised(b_i[30:0]);
      automatic logic is_root = op_i == OpFloatSqrt;
      // A root halves the exponent, so an odd power of two goes into the significand.
      automatic logic doubled = is_root && !a.exponent[0];
      progress_q <= {28'({a.significand, 2'd0}) << doubled, 26'd0, 26'd1 << 25};
      divisor_q  <= b.significand;
      exponent_q <= is_root ? (a.exponent + 10'd127) >> 1 : a.exponent - b.exponent + 10'd127;
      is_root_q  <= is_root;
      sign_q     <= !is_root && a_i.sign != b_i.sign;
      shortcut_q <= is_root ? root_shortcut() : quotient_shortcut();
    end
    if (step == 8'(Iterations + 1)) unrounded_q <= in_range();
  end

  always_comb begin
    result_o = '0;
    if (valid_o) result_o = shortcut_q.valid ? shortcut_q.value : round_to_nearest_even(unrounded_q);
  end

  if (Latency < Iterations + 3) begin : gen_too_fast
    $error("the float divider needs a latency of at least 16");
  end

endmodule
