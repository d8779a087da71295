// Offers what ports have made, column.latency later and in the order of (cycle made, port). Those
// of one cycle form a batch, a mask of ports, and the batches queue.
module paag_arrival_order
  import paag_config_pkg::*;
#(
    parameter int unsigned Ports    = 2,
    parameter int unsigned Capacity = 2   // the most that can be open
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic [Ports-1:0] made_i,    // in the cycle before
    output logic [Ports-1:0] next_o,    // one-hot or 0: the port to be offered next
    output logic             moves_o,   // that is from the next cycle on
    output logic             offers_o,
    input  logic             take_i
);

  typedef logic [Ports-1:0] batch_t;
  batch_t arriving, oldest, offered_q, waiting;
  logic finishes;
  logic [$clog2(Capacity+1)-1:0] unused_count;

  paag_delay_line #(
      .Width (Ports),
      .Cycles(ColumnLatency - 2)
  ) u_column (
      .clk_i,
      .rst_ni,
      .data_i(made_i),
      .data_o(arriving)
  );

  paag_queue #(
      .item_t       (batch_t),
      .Depth        (Capacity),
      .PassesThrough(1'b1)
  ) u_batches (
      .clk_i,
      .rst_ni,
      .push_i (arriving != '0),
      .item_i (arriving),
      .pop_i  (moves_o && finishes),
      .first_o(oldest),
      .count_o(unused_count)
  );

  assign waiting  = oldest & ~offered_q;
  assign next_o   = waiting & -waiting;
  assign finishes = (waiting & waiting - 1'b1) == '0;
  assign moves_o  = waiting != '0 && (!offers_o || take_i);

  always_ff @(posedge clk_i) begin
    offers_o <= waiting != '0 || offers_o && !take_i;
    if (moves_o) offered_q <= finishes ? '0 : offered_q | next_o;
    if (!rst_ni) {offers_o, offered_q} <= '0;
  end

endmodule
