// The units of more than one cycle. They never stall: a result comes in the last cycle of its
// latency, with the destination that was given at issue.
module paag_long_units
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic         issue_i,
    input unit_e        unit_i,
    input op_e          op_i,
    input word_t        a_i,
    input word_t        b_i,
    input word_t        c_i,
    input destination_t destination_i,

    input flit_t loaded_i,  // from the data cache, in the cycle after issue

    output result_t results_o[LateResults]
);

  logic multiplies, floats, divides, float_divides;
  paag_late_gate #(
      .Width(4)
  ) u_starts (
      .late_i   (issue_i),
      .early_i  ({unit_i == UnitMultiply, unit_i == UnitFloat,
                  unit_i == UnitDivide, unit_i == UnitFloatDivide}),
      .enables_o({multiplies, floats, divides, float_divides})
  );

  flit_t loaded;
  paag_delay_line #(
      .Width ($bits(flit_t)),
      .Cycles(PeLoadLatency - 2)
  ) u_load (
      .clk_i,
      .rst_ni,
      .data_i(loaded_i),
      .data_o(loaded)
  );

  logic product_valid, float_valid, quotient_valid, float_quotient_valid;
  word_t product, float, quotient, float_quotient;

  paag_multiplier #(
      .Latency(PeMultiplyLatency)
  ) u_multiplier (
      .valid_i (multiplies),
      .valid_o (product_valid),
      .result_o(product),
      .*
  );

  paag_float_unit #(
      .Latency(PeFloatLatency)
  ) u_float_unit (
      .valid_i (floats),
      .valid_o (float_valid),
      .result_o(float),
      .*
  );

  paag_divider #(
      .Latency(PeDivideLatency)
  ) u_divider (
      .valid_i (divides),
      .valid_o (quotient_valid),
      .result_o(quotient),
      .*
  );

  paag_float_divider #(
      .Latency(PeFloatDivideLatency)
  ) u_float_divider (
      .valid_i (float_divides),
      .valid_o (float_quotient_valid),
      .result_o(float_quotient),
      .*
  );

  // The destinations of the last cycles, the latest first; and of the last issue, since nothing
  // issues behind a divide.
  localparam int unsigned History =
      larger(larger(PeLoadLatency, PeMultiplyLatency), PeFloatLatency) - 1;
  destination_t [History-1:0] history_q;
  destination_t issued_q;

  always_ff @(posedge clk_i) begin
    history_q <= $bits(history_q)'({history_q, destination_i});
    if (issue_i) issued_q <= destination_i;
  end

  assign results_o[0] = {loaded.valid, history_q[PeLoadLatency-2], loaded.word};
  assign results_o[1] = {product_valid, history_q[PeMultiplyLatency-2], product};
  assign results_o[2] = {float_valid, history_q[PeFloatLatency-2], float};
  assign results_o[3] = {
    quotient_valid || float_quotient_valid, issued_q, quotient | float_quotient
  };

endmodule
