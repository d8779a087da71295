// Checks 4 to 6 of an attempt. The lanes' addresses and tags come last of all in the cycle, so
// this is the only logic between them and the commands.
module paag_verdict
  import paag_counter_pkg::*;
#(
    parameter int unsigned Lanes = 1
) (
    // The lanes that have passed check 3, and those that have faulted before it
    input logic [Lanes-1:0] going_i,
    input logic [Lanes-1:0] early_faults_i,
    input logic             calls_i,         // an atomic, remote or host request is yet to be made
    input logic             filling_i,
    input logic [Lanes-1:0] members_i,
    input counter_e         unit_i,
    input counter_e         stall_i,         // unless it issues, or fails one of these checks

    input logic [Lanes-1:0] invalid_i,
    input logic [Lanes-1:0] awaits_dma_i,
    input logic [Lanes-1:0] needs_request_i,

    output logic             issue_o,
    output logic             advance_o,
    output logic             awaits_dma_o,
    output logic             call_o,
    output logic             fault_o,
    output logic [Lanes-1:0] advances_o,
    output logic [Lanes-1:0] served_o,
    output logic [Lanes-1:0] issues_o,
    output logic [Lanes-1:0] requests_o,
    output logic [Lanes-1:0] calls_o,
    output logic [Lanes-1:0] faults_o,
    output counter_e         slots_o   [Lanes]
);

  logic valid, allowed, served;
  assign valid        = (going_i & invalid_i) == '0;
  assign allowed      = (going_i & (invalid_i | awaits_dma_i)) == '0;
  assign served       = (going_i & needs_request_i) == '0;

  assign served_o     = allowed ? going_i & ~needs_request_i : '0;
  assign issues_o     = allowed && served && !calls_i ? going_i : '0;
  assign calls_o      = allowed && served && calls_i ? going_i : '0;
  assign requests_o   = allowed ? going_i & needs_request_i : '0;
  assign faults_o     = early_faults_i | going_i & invalid_i;

  assign issue_o      = allowed && served && !calls_i && going_i != '0;
  assign call_o       = allowed && served && calls_i && going_i != '0;
  assign advance_o    = issue_o || filling_i;
  assign advances_o   = advance_o ? members_i : '0;
  assign awaits_dma_o = valid && !allowed;
  assign fault_o      = early_faults_i != '0 || !valid;

  for (genvar i = 0; i < Lanes; i++) begin : gen_slots
    counter_e if_issued, if_served, if_allowed;
    assign if_issued  = going_i[i] ? unit_i : CounterMaskedStall;
    assign if_served  = going_i == '0 || calls_i ? stall_i : if_issued;
    assign if_allowed = served ? if_served : CounterMemoryStall;
    assign slots_o[i] = fault_o ? CounterIdleStall : allowed ? if_allowed : CounterDmaStall;
  end

endmodule
