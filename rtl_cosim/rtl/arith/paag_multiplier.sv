// Products of words, halves and bytes, one a cycle. Operands given in cycle t show their result in
// cycle t + Latency - 1, to be registered. The result is 0 unless it is valid.
//
// Stage 1 multiplies a by each byte of b, without signs. Stage 2 adds the four rows and an addend:
// c, less what the signs take away. Only mix.u8 has adders of its own.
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

  logic valid_q;
  op_e op_q;
  logic [39:0] row0_q, row1_q, row2_q, row3_q;
  logic [63:0] addend_q;

  // What byte `place` of b multiplies. A dot product's terms all land on the same bits of the sum;
  // the two products of halves land on a word each.
  function automatic logic [39:0] row(int place);
    logic [31:0] factor;
    unique case (op_i)
      OpDotU8, OpDotS8:          factor = 32'(a_i[8*place+:8]) << 24 - 8 * place;
      OpDotS16:                  factor = place < 2 ? {a_i[15:0], 16'd0} : {16'd0, a_i[31:16]};
      OpMulAddS16, OpMulHighU16: factor = place < 2 ? {16'd0, a_i[15:0]} : {a_i[31:16], 16'd0};
      default:                   factor = a_i;
    endcase
    return 40'(factor) * 40'(b_i[8*place+:8]);
  endfunction

  function automatic logic [31:0] sign_correction();
    return 32'd0 - (a_i[31] ? b_i : 32'd0) - (b_i[31] ? a_i : 32'd0);
  endfunction

  function automatic logic [31:0] c_less_byte_signs();
    logic [31:0] sum = c_i;
    for (int i = 0; i < 32; i += 8) sum -= b_i[i+7] ? 32'(a_i[i+:8]) << 8 : 32'd0;
    return sum;
  endfunction

  function automatic logic [31:0] c_less_half_signs();
    logic [15:0] high = c_i[31:16];
    for (int i = 0; i < 32; i += 16) begin
      high = high - (a_i[i+15] ? b_i[i+:16] : 16'd0) - (b_i[i+15] ? a_i[i+:16] : 16'd0);
    end
    return {high, c_i[15:0]};
  endfunction

  // a * (255 - c) + b * c + 128 for each byte: as 255 - c is ~c, each bit of c takes a or b.
  function automatic logic [63:0] mixtures();
    logic [3:0][15:0] sums = {4{16'd128}};
    for (int i = 0; i < 4; i++) begin
      for (int j = 0; j < 8; j++) sums[i] += {8'd0, c_i[8*i+j] ? b_i[8*i+:8] : a_i[8*i+:8]} << j;
    end
    return sums;
  endfunction

  function automatic logic [63:0] addend();
    unique case (op_i)
      OpMulHigh:   return {sign_correction(), 32'd0};
      OpMulAdd:    return 64'(c_i);
      OpMulAddS16: return {16'd0, c_i[31:16], 16'd0, c_i[15:0]};
      OpDotU8:     return 64'(c_i) << 24;
      OpDotS8:     return 64'(c_less_byte_signs()) << 24;
      OpDotS16:    return 64'(c_less_half_signs()) << 16;
      OpMixU8:     return mixtures();
      default:     return '0;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    valid_q <= rst_ni && valid_i;
    if (valid_i) begin
      op_q     <= op_i;
      row0_q   <= row(0);
      row1_q   <= row(1);
      row2_q   <= row(2);
      row3_q   <= row(3);
      addend_q <= addend();
    end
  end

  function automatic logic [7:0] over_255(logic [15:0] mixture);
    return 8'((mixture + (mixture >> 8)) >> 8);
  endfunction

  function automatic logic [31:0] summed();
    logic [63:0] sum = addend_q + 64'(row0_q) + 64'({row1_q, 8'd0}) + 64'({row2_q, 16'd0}) +
        {row3_q, 24'd0};
    logic [31:0] mixed;
    for (int i = 0; i < 4; i++) mixed[8*i+:8] = over_255(addend_q[16*i+:16]);
    unique case (op_q)
      OpMulHigh, OpMulHighUnsigned: return sum[63:32];
      OpMulAddS16:                  return {sum[47:32], sum[15:0]};
      OpMulHighU16:                 return {sum[63:48], sum[31:16]};
      OpDotU8, OpDotS8:             return sum[55:24];
      OpDotS16:                     return sum[47:16];
      OpMixU8:                      return mixed;
      default:                      return sum[31:0];
    endcase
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
