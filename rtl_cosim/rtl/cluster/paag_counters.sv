// A PE's counters, those of sim/counters.def, with a port to read one.
module paag_counters
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic           running_i,    // the cycle is one of the run's
    input activity_t      activity_i,
    input directions_t    take_i,
    input directions_t    claim_i,
    input logic           coalesced_i,
    input bank_activity_t bank_i,

    input  counter_e    select_i,
    output logic [63:0] count_o
);

  logic unused_fault;
  assign unused_fault = ^{activity_i.fault, activity_i.pc};

  // Events come late in their cycle, so they are added in the next. The port adds them too.
  typedef logic [Counters-1:0] events_t;
  events_t events_d, events_q;
  logic [2:0] received_q;

  always_comb begin
    events_d = events_t'(running_i) << activity_i.slot;
    events_d[CounterIssues]          = activity_i.counts_issue;
    events_d[CounterIcacheMisses]    = activity_i.icache_miss;
    events_d[CounterLoadMisses]      = activity_i.load_miss;
    events_d[CounterStoreMisses]     = activity_i.store_miss;
    events_d[CounterWriteBacks]      = activity_i.write_back;
    events_d[CounterCoalesced]       = coalesced_i;
    events_d[CounterWordsSent]       = claim_i != '0;
    events_d[CounterWordsReceived]   = take_i != '0;
    events_d[CounterBankRequests]    = bank_i.accepted;
    events_d[CounterBankMisses]      = bank_i.missed;
    events_d[CounterBankQueueCycles] = bank_i.queued;
    events_d[CounterDramReadBytes]   = bank_i.dram_read;
    events_d[CounterDramWriteBytes]  = bank_i.dram_write;
  end

  function automatic logic [63:0] step_of(counter_e counter);
    if (counter inside {CounterDramReadBytes, CounterDramWriteBytes}) return 64'(MemoryLineBytes);
    return counter == CounterWordsReceived ? 64'(received_q) : 64'd1;
  endfunction

  always_ff @(posedge clk_i) begin
    events_q   <= rst_ni ? events_d : '0;
    received_q <= 3'($countones(take_i));
  end

  logic [63:0] counts[Counters];

  for (genvar i = 0; i < Counters; i++) begin : gen_counters
    logic [63:0] count_q;
    assign counts[i] = count_q;

    always_ff @(posedge clk_i) begin
      if (!rst_ni) count_q <= '0;
      else if (events_q[i]) count_q <= count_q + step_of(counter_e'(i));
    end
  end

  assign count_o = counts[select_i] + (events_q[select_i] ? step_of(select_i) : '0);

endmodule
