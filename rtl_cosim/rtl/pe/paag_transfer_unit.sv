// A PE's side of DMA: its tickets, the shape of its next transfer, and checks 4 and 5 on those.
`include "paag_assert.svh"

module paag_transfer_unit
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  op_e   op_i,
    input  word_t a_i,
    input  word_t b_i,
    input  word_t c_i,
    input  logic  issue_i,
    output logic  invalid_o,
    output logic  awaits_o,
    output word_t ticket_o,

    output transfer_t transfer_o,
    input  logic      finishing_i,
    output logic      finished_o
);

  typedef logic [$clog2(DmaQueue+1)-1:0] count_t;

  word_t given_q, finished_q, rows_q, scratchpad_stride_q, memory_stride_q;
  count_t unfinished;
  logic transfers, starts, shapes;

  assign unfinished = count_t'(given_q) - count_t'(finished_q);
  assign transfers  = op_i inside {OpDmaGet, OpDmaPut};
  assign ticket_o   = given_q + 1'b1;
  assign invalid_o  = op_i == OpDmaWait && $signed(given_q - a_i) < 0;

  always_comb begin
    unique case (op_i)
      OpDmaGet, OpDmaPut, OpDmaShape: awaits_o = unfinished == count_t'(DmaQueue);
      OpLaunch, OpEnd:                awaits_o = unfinished != '0;
      OpDmaWait:                      awaits_o = $signed(finished_q - a_i) < 0;
      default:                        awaits_o = 1'b0;
    endcase
  end

  paag_late_gate #(
      .Width(2)
  ) u_effects (
      .late_i   (issue_i),
      .early_i  ({transfers, transfers || op_i == OpDmaShape}),
      .enables_o({starts, shapes})
  );

  paag_late_register #(
      .Width($bits(word_t))
  ) u_given (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (transfers ? ticket_o : given_q),
      .if_clear_i(rst_ni ? given_q : '0),
      .value_o   (given_q)
  );

  always_ff @(posedge clk_i) begin
    finished_o <= finishing_i;
    if (finishing_i) finished_q <= finished_q + 1'b1;
    if (shapes) {rows_q, scratchpad_stride_q, memory_stride_q} <= {transfers ? 1 : a_i, b_i, c_i};
    if (!rst_ni) {finished_q, rows_q} <= {32'd0, 32'd1};
  end

  assign transfer_o = '{
          valid: starts,
          put: op_i == OpDmaPut,
          scratchpad_address: a_i,
          memory_address: b_i,
          bytes: c_i,
          rows: rows_q,
          scratchpad_stride: scratchpad_stride_q,
          memory_stride: memory_stride_q
      };

  `PAAG_ASSERT(OnlyTransfersFinish, !finishing_i || unfinished != '0)

endmodule
