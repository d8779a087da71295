// The way of a set that an access uses: the one that holds its line, else the lowest empty one,
// else the one used longest ago. It needs no reset, since every way of a full set has been used.
module paag_way_chooser
  import paag_pkg::*;
#(
    parameter int unsigned Sets = 2,
    parameter int unsigned Ways = 2
) (
    input logic clk_i,

    input  logic [bits_for(Sets)-1:0] set_i,
    input  logic [          Ways-1:0] hits_i,
    input  logic [          Ways-1:0] occupied_i,
    output logic [          Ways-1:0] victim_o,    // one-hot, as if there were no hit
    output logic [          Ways-1:0] chosen_o,
    output logic [bits_for(Ways)-1:0] way_o,
    input  logic                      use_i
);

  typedef logic [Ways-1:0] ways_t;

  // For each way, the ways that were last used before it.
  typedef ways_t [Ways-1:0] order_t;
  order_t orders_q[Sets];
  order_t order;
  assign order = orders_q[set_i];

  ways_t oldest;
  always_comb begin
    for (int way = 0; way < Ways; way++) oldest[way] = order[way] == '0;
  end

  assign victim_o = occupied_i == '1 ? oldest : ~occupied_i & occupied_i + 1'b1;
  assign chosen_o = hits_i != '0 ? hits_i : victim_o;

  always_comb begin
    way_o = '0;
    for (int way = 0; way < Ways; way++) way_o |= chosen_o[way] ? $bits(way_o)'(way) : '0;
  end

  function automatic order_t after_use();
    order_t updated;
    for (int way = 0; way < Ways; way++) begin
      updated[way] = (chosen_o[way] ? '1 : order[way]) & ~chosen_o;
    end
    return updated;
  endfunction

  always_ff @(posedge clk_i) begin
    if (use_i) orders_q[set_i] <= after_use();
  end

endmodule
