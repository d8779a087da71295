// A named property that holds at every clock edge out of reset.
`ifndef PAAG_ASSERT
`ifdef SYNTHESIS
`define PAAG_ASSERT(name, condition)
`else
`define PAAG_ASSERT(name, condition) \
  name : assert property (@(posedge clk_i) disable iff (!rst_ni) (condition));
`endif
`endif
