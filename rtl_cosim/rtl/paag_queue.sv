// First in, first out. With PassesThrough, an item that finds it empty is first in the same cycle.
`include "paag_assert.svh"

module paag_queue
  import paag_pkg::*;
#(
    parameter type         item_t        = logic,
    parameter int unsigned Depth         = 2,
    parameter bit          PassesThrough = 1'b0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic  push_i,
    input  item_t item_i,
    input  logic  pop_i,
    output item_t first_o,

    output logic [$clog2(Depth+1)-1:0] count_o  // at the start of the cycle
);

  typedef logic [bits_for(Depth)-1:0] index_t;

  function automatic index_t after(index_t index);
    return index == index_t'(Depth - 1) ? '0 : index + 1'b1;
  endfunction

  item_t items_q[Depth];
  index_t head_q, tail_q;

  assign first_o = PassesThrough && count_o == '0 ? item_i : items_q[head_q];

  always_ff @(posedge clk_i) begin
    if (push_i) begin
      items_q[tail_q] <= item_i;
      tail_q          <= after(tail_q);
    end
    if (pop_i) head_q <= after(head_q);
    if (push_i != pop_i) count_o <= push_i ? count_o + 1'b1 : count_o - 1'b1;
    if (!rst_ni) {head_q, tail_q, count_o} <= '0;
  end

  `PAAG_ASSERT(PushesNeedRoom, !push_i || 32'(count_o) != Depth)
  `PAAG_ASSERT(PopsNeedAnItem, !pop_i || count_o != '0 || PassesThrough && push_i)

endmodule
