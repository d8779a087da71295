// mul, mulh, mulhu and mad, one a cycle. Operands given in cycle t show their result in cycle
// t + Latency - 1, to be registered. The result is 0 unless it is valid.
//
// Stage 1 multiplies a by each byte of b, without signs. Stage 2 adds the four rows and an addend:
// c for mad, and for mulh what the signs take away from the high word.
module paag_multiplier
  import paag_isa_pkg::*;
#(
    parameter int unsigned Latency = 3
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        valid_i,
    input  op_e         op_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic        valid_o,
    output logic [31:0] result_o
);

  localparam int unsigned Stages = 2;

  logic valid_q, high_q;
  logic [39:0] row0_q, row1_q, row2_q, row3_q;
  logic [63:0] addend_q;

  function automatic logic [39:0] times_a(logic [7:0] digit);
    return 40'(a_i) * 40'(digit);
  endfunction

  function automatic logic [31:0] sign_correction();
    return 32'd0 - (a_i[31] ? b_i : 32'd0) - (b_i[31] ? a_i : 32'd0);
  endfunction

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && valid_i;
    if (valid_i) begin
      high_q   <= op_i inside {OpMulHigh, OpMulHighUnsigned};
      row0_q   <= times_a(b_i[7:0]);
      row1_q   <= times_a(b_i[15:8]);
      row2_q   <= times_a(b_i[23:16]);
      row3_q   <= times_a(b_i[31:24]);
      addend_q <= {op_i == OpMulHigh ? sign_correction() : 32'd0, op_i == OpMulAdd ? c_i : 32'd0};
    end
  end

  function automatic logic [31:0] summed();
    logic [63:0] sum = addend_q + 64'(row0_q) + 64'({row1_q, 8'd0}) + 64'({row2_q, 16'd0}) +
        {row3_q, 24'd0};
    return high_q ? sum[63:32] : sum[31:0];
  endfunction

  logic [31:0] result;
  always_comb begin
    result = '0;
    if (valid_q) result = summed();
  end

  paag_result_delay #(
      .Cycles(Latency - Stages)
  ) u_delay (
      .valid_i (valid_q),
      .result_i(result),
      .*
  );

  if (Latency < Stages) begin : gen_too_fast
    $error("the multiplier needs a latency of at least 2");
  end

endmodule
