// Holds the requests of a cluster's ports, and offers them in the order of (cycle made, port).
module paag_arbiter
  import paag_config_pkg::*;
#(
    parameter type                          item_t = logic,
    parameter int unsigned                  Ports  = 2,
    parameter logic        [Ports-1:0][8:0] Slots  = {Ports{9'd1}}  // the most open requests
) (
    input logic clk_i,
    input logic rst_ni,

    input logic  [Ports-1:0] made_i,  // in the cycle before
    input item_t             items_i[Ports],

    output logic  offers_o,
    output item_t item_o,
    input  logic  take_i
);

  function automatic int unsigned all_slots();
    int unsigned sum = 0;
    for (int port = 0; port < Ports; port++) sum += 32'(Slots[port]);
    return sum;
  endfunction

  logic [Ports-1:0] next;
  logic moves;
  item_t firsts[Ports];

  paag_arrival_order #(
      .Ports   (Ports),
      .Capacity(all_slots())
  ) u_order (
      .next_o (next),
      .moves_o(moves),
      .*
  );

  for (genvar port = 0; port < Ports; port++) begin : gen_ports
    logic [$clog2(Slots[port]+1)-1:0] unused_count;

    paag_queue #(
        .item_t       (item_t),
        .Depth        (32'(Slots[port])),
        .PassesThrough(ColumnLatency == 2)
    ) u_queue (
        .clk_i,
        .rst_ni,
        .push_i (made_i[port]),
        .item_i (items_i[port]),
        .pop_i  (moves && next[port]),
        .first_o(firsts[port]),
        .count_o(unused_count)
    );
  end

  function automatic item_t next_item();
    item_t item = '0;
    for (int port = 0; port < Ports; port++) item |= next[port] ? firsts[port] : '0;
    return item;
  endfunction

  always_ff @(posedge clk_i) begin
    if (moves) item_o <= next_item();
  end

endmodule
