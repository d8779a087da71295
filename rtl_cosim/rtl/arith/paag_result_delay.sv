// Pads a unit to a longer latency. A result is 0 unless it is valid.
module paag_result_delay #(
    parameter int unsigned Cycles = 1
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        valid_i,
    input  logic [31:0] result_i,
    output logic        valid_o,
    output logic [31:0] result_o
);

  if (Cycles == 0) begin : gen_wire
    logic unused_clock;
    assign unused_clock = clk_i ^ rst_ni;
    assign valid_o      = valid_i;
    assign result_o     = result_i;
  end else begin : gen_registers
    logic [Cycles-1:0]       valid_q;
    logic [Cycles-1:0][31:0] result_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        valid_q  <= '0;
        result_q <= '0;
      end else begin
        valid_q  <= Cycles'({valid_q, valid_i});
        result_q <= (32 * Cycles)'({result_q, result_i});
      end
    end

    assign valid_o  = valid_q[Cycles-1];
    assign result_o = result_q[Cycles-1];
  end

endmodule
