// Numbers the cycles of an iterative unit: 1 follows the start, Last is the last, and 0 is idle.
module paag_step_counter #(
    parameter int unsigned Last = 17
) (
    input  logic       clk_i,
    input  logic       rst_ni,
    input  logic       start_i,
    output logic [7:0] step_o,
    output logic       last_o
);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || last_o) begin
      step_o <= '0;
      last_o <= 1'b0;
    end else if (start_i || step_o != '0) begin
      step_o <= step_o + 8'd1;
      last_o <= step_o == 8'(Last - 1);
    end
  end

endmodule
