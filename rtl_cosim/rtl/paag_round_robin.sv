// Of those who ask, the first after the one that was served last, starting with number 0.
module paag_round_robin
  import paag_pkg::*;
#(
    parameter int unsigned Width = 2
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic [          Width-1:0] asking_i,
    output logic [bits_for(Width)-1:0] index_o,
    input  logic                       serve_i
);

  logic [Width-1:0] after_last_q, among;
  assign among = (asking_i & after_last_q) != '0 ? asking_i & after_last_q : asking_i;

  paag_find_first #(
      .Width(Width)
  ) u_first (
      .bits_i(among),
      .index_o
  );

  always_ff @(posedge clk_i) begin
    if (!rst_ni) after_last_q <= '1;
    else if (serve_i) after_last_q <= among ^ -among;
  end

endmodule
