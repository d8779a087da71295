// Every arithmetic unit at its least latency and Padding cycles longer, on the same operands.
module arith_bench
  import paag_isa_pkg::*;
#(
    parameter int unsigned Padding = 3
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [3:0]  start_i,  // multiplier, divider, float unit, float divider
    input  op_e         op_i,
    input  logic [31:0] a_i,
    input  logic [31:0] b_i,
    input  logic [31:0] c_i,
    output logic [31:0] alu_result_o,
    output logic        holds_o,
    output logic        done_o[2][4],
    output logic [31:0] results_o[2][4]
);

  paag_alu u_alu (
      .result_o(alu_result_o),
      .*
  );

  for (genvar padded = 0; padded < 2; padded++) begin : gen_units
    paag_multiplier #(2 + padded * Padding) u_multiplier (
        .valid_i (start_i[0]),
        .valid_o (done_o[padded][0]),
        .result_o(results_o[padded][0]),
        .*
    );
    paag_divider #(18 + padded * Padding) u_divider (
        .valid_i (start_i[1]),
        .valid_o (done_o[padded][1]),
        .result_o(results_o[padded][1]),
        .*
    );
    paag_float_unit #(4 + padded * Padding) u_float_unit (
        .valid_i (start_i[2]),
        .valid_o (done_o[padded][2]),
        .result_o(results_o[padded][2]),
        .*
    );
    paag_float_divider #(16 + padded * Padding) u_float_divider (
        .valid_i (start_i[3]),
        .valid_o (done_o[padded][3]),
        .result_o(results_o[padded][3]),
        .*
    );
  end

endmodule
