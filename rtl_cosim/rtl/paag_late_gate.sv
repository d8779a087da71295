// Enables that wait only for a signal that comes late in the cycle; see paag_late_register.
module paag_late_gate #(
    parameter int unsigned Width = 1
) (
    input  logic             late_i,
    input  logic [Width-1:0] early_i,
    output logic [Width-1:0] enables_o
);

  assign enables_o = late_i ? early_i : '0;

endmodule
