// Gives its input back some cycles later, or at once.
module paag_delay_line #(
    parameter int unsigned Width  = 1,
    parameter int unsigned Cycles = 1
) (
    input  logic             clk_i,
    input  logic             rst_ni,
    input  logic [Width-1:0] data_i,
    output logic [Width-1:0] data_o
);

  if (Cycles == 0) begin : gen_none
    logic unused_inputs;
    assign unused_inputs = clk_i & rst_ni;
    assign data_o = data_i;
  end else begin : gen_stages
    logic [Cycles-1:0][Width-1:0] stages_q;
    always_ff @(posedge clk_i) stages_q <= rst_ni ? (Cycles * Width)'({stages_q, data_i}) : '0;
    assign data_o = stages_q[Cycles-1];
  end

endmodule
