// A register whose next value is worked out both ways, for a signal that comes late in the cycle.
// As a module of its own, it keeps synthesis from burying that signal in the logic.
module paag_late_register #(
    parameter int unsigned Width = 1
) (
    input  logic             clk_i,
    input  logic             late_i,
    input  logic [Width-1:0] if_set_i,
    input  logic [Width-1:0] if_clear_i,
    output logic [Width-1:0] value_o
);

  always_ff @(posedge clk_i) value_o <= late_i ? if_set_i : if_clear_i;

endmodule
