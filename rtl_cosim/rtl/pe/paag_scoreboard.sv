// The registers whose results are on their way: for each pipelined unit, a shift register of
// destinations. It moves only when told to, so the results themselves may be there sooner.
module paag_scoreboard
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input register_t d_i,
    input register_t a_i,
    input register_t b_i,
    input register_t c_i,
    input unit_e     unit_i,
    input logic      issue_i,
    input logic      count_i,  // this cycle counts, even if it does not issue

    output logic conflict_o,  // one of the four is pending
    output logic empty_o
);

  localparam int unsigned FirstLoad = 0;
  localparam int unsigned FirstMultiply = FirstLoad + PeLoadLatency - 1;
  localparam int unsigned FirstFloat = FirstMultiply + PeMultiplyLatency - 1;
  localparam int unsigned Entries = FirstFloat + PeFloatLatency - 1;

  register_t [Entries-1:0] pending_q;

  function automatic register_t [Entries-1:0] moved(register_t d);
    register_t [Entries-1:0] pending = pending_q << $bits(register_t);
    pending[FirstLoad]     = unit_i == UnitLoad ? d : '0;
    pending[FirstMultiply] = unit_i == UnitMultiply ? d : '0;
    pending[FirstFloat]    = unit_i == UnitFloat ? d : '0;
    return pending;
  endfunction

  paag_late_register #(
      .Width($bits(pending_q))
  ) u_pending (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (moved(d_i)),
      .if_clear_i(!rst_ni ? '0 : count_i ? moved('0) : pending_q),
      .value_o   (pending_q)
  );

  function automatic logic is_named(register_t number);
    return number != '0 && (number == d_i || number == a_i || number == b_i || number == c_i);
  endfunction

  logic [Entries-1:0] conflicts;
  always_comb begin
    conflicts = '0;
    if (!empty_o) begin
      for (int i = 0; i < Entries; i++) conflicts[i] = is_named(pending_q[i]);
    end
  end

  assign conflict_o = conflicts != '0;
  assign empty_o    = pending_q == '0;

endmodule
