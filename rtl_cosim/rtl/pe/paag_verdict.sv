// Checks 4 and 5 of an attempt. The lanes' addresses and tags come last of all in the cycle, so
// this is the only logic between them and the commands.
module paag_verdict
  import paag_counter_pkg::*;
#(
    parameter int unsigned Lanes = 1
) (
    // The lanes that have passed check 3, and those that have faulted before it
    input logic [Lanes-1:0] going_i,
    input logic [Lanes-1:0] early_faults_i,
    input logic             calls_i,         // an atomic or host request is yet to be made
    input logic             filling_i,
    input counter_e         unit_i,
    input counter_e         stall_i,         // unless it issues, faults or has to write back

    input logic [Lanes-1:0] invalid_i,
    input logic [Lanes-1:0] needs_request_i,

    output logic             issue_o,
    output logic             advance_o,
    output logic             call_o,
    output logic             fault_o,
    output logic [Lanes-1:0] served_o,
    output logic [Lanes-1:0] issues_o,
    output logic [Lanes-1:0] requests_o,
    output logic [Lanes-1:0] calls_o,
    output logic [Lanes-1:0] faults_o,
    output counter_e         slots_o   [Lanes]
);

  logic valid, served;
  assign valid      = (going_i & invalid_i) == '0;
  assign served     = (going_i & needs_request_i) == '0;

  assign served_o   = valid ? going_i & ~needs_request_i : '0;
  assign issues_o   = valid && served && !calls_i ? going_i : '0;
  assign calls_o    = valid && served && calls_i ? going_i : '0;
  assign requests_o = valid ? going_i & needs_request_i : '0;
  assign faults_o   = early_faults_i | going_i & invalid_i;

  assign issue_o    = valid && served && !calls_i && going_i != '0;
  assign call_o     = valid && served && calls_i && going_i != '0;
  assign advance_o  = issue_o || filling_i;
  assign fault_o    = early_faults_i != '0 || !valid;

  for (genvar i = 0; i < Lanes; i++) begin : gen_slots
    counter_e if_issued, if_served;
    assign if_issued  = going_i[i] ? unit_i : CounterMaskedStall;
    assign if_served  = going_i == '0 || calls_i ? stall_i : if_issued;
    assign slots_o[i] = fault_o ? CounterIdleStall : served ? if_served : CounterMemoryStall;
  end

endmodule
