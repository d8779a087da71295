// div, divu, rem and remu, one at a time. Operands given in cycle t show their result in cycle
// t + Latency - 1, to be registered. The result is 0 unless it is valid.
//
// One cycle takes the magnitudes, 16 find two bits each by restoring division, one gives the sign.
module paag_divider
  import paag_isa_pkg::*;
#(
    parameter int unsigned Latency = 18
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        valid_i,
    input  op_e         op_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    output logic        valid_o,
    output logic [31:0] result_o
);

  localparam int unsigned Iterations = 16;

  // The dividend's bits leave `quotient` at the top as the quotient's come in at the bottom.
  typedef struct packed {
    logic [31:0] remainder;
    logic [31:0] quotient;
  } progress_t;

  progress_t progress_q;
  logic [31:0] divisor_q;
  logic wants_remainder_q, negate_q;
  logic [7:0] step;

  paag_step_counter #(
      .Last(Latency - 1)
  ) u_steps (
      .start_i(valid_i),
      .step_o (step),
      .last_o (valid_o),
      .*
  );

  function automatic logic [31:0] negated_if(logic negate, logic [31:0] x);
    return negate ? -x : x;
  endfunction

  function automatic logic is_negative(logic top_bit);
    return top_bit && op_i inside {OpDiv, OpRem};
  endfunction

  // The remainder is less than the divisor, so the difference's sign is its bit 32.
  function automatic progress_t next_bit(progress_t x);
    logic [32:0] doubled = {x.remainder, x.quotient[31]};
    logic [32:0] difference = doubled - {1'b0, divisor_q};
    return {difference[32] ? doubled[31:0] : difference[31:0], x.quotient[30:0], !difference[32]};
  endfunction

  always_ff @(posedge clk_i) begin
    // valid_i comes late in its cycle, so it only enables and chooses nothing.
    if (step != '0) begin
      if (step <= 8'(Iterations)) progress_q <= next_bit(next_bit(progress_q));
    end else if (valid_i) begin
      progress_q <= {32'd0, negated_if(is_negative(a_i[31]), a_i)};
      divisor_q <= negated_if(is_negative(b_i[31]), b_i);
      wants_remainder_q <= op_i inside {OpRem, OpRemUnsigned};
      // Dividing by 0 leaves all ones, which must stay so.
      negate_q <= is_negative(op_i == OpRem ? a_i[31] : a_i[31] != b_i[31] && b_i != '0);
    end
  end

  always_comb begin
    result_o = '0;
    if (valid_o) begin
      result_o = negated_if(negate_q, wants_remainder_q ? progress_q.remainder : progress_q.quotient);
    end
  end

  if (Latency < Iterations + 2) begin : gen_too_fast
    $error("the divider needs a latency of at least 18");
  end

endmodule
