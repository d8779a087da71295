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

  // Events come late in their cycle, so they are added in the next. The port adds them too.
  logic running_q, coalesced_q;
  activity_t activity_q;
  directions_t take_q, claim_q;
  bank_activity_t bank_q;

  always_ff @(posedge clk_i) begin
    running_q   <= rst_ni && running_i;
    activity_q  <= activity_i;
    take_q      <= take_i;
    claim_q     <= claim_i;
    coalesced_q <= coalesced_i;
    bank_q      <= bank_i;
  end

  logic unused_fault;
  assign unused_fault = ^{activity_q.fault, activity_q.pc};

  typedef logic [Counters-1:0] events_t;
  events_t events;

  always_comb begin
    events = events_t'(running_q) << activity_q.slot;
    events[CounterIssues]          = activity_q.counts_issue;
    events[CounterIcacheMisses]    = activity_q.icache_miss;
    events[CounterLoadMisses]      = activity_q.load_miss;
    events[CounterStoreMisses]     = activity_q.store_miss;
    events[CounterWriteBacks]      = activity_q.write_back;
    events[CounterCoalesced]       = coalesced_q;
    events[CounterWordsSent]       = claim_q != '0;
    events[CounterWordsReceived]   = take_q != '0;
    events[CounterBankRequests]    = bank_q.accepted;
    events[CounterBankMisses]      = bank_q.missed;
    events[CounterBankQueueCycles] = bank_q.queued;
    events[CounterDramReadBytes]   = bank_q.dram_read;
    events[CounterDramWriteBytes]  = bank_q.dram_write;
  end

  function automatic logic [63:0] step_of(counter_e counter);
    if (counter inside {CounterDramReadBytes, CounterDramWriteBytes}) return 64'(MemoryLineBytes);
    return counter == CounterWordsReceived ? 64'($countones(take_q)) : 64'd1;
  endfunction

  logic [Counters-1:0][63:0] counts_q;

  for (genvar i = 0; i < Counters; i++) begin : gen_counters
    always_ff @(posedge clk_i) begin
      if (!rst_ni) counts_q[i] <= '0;
      else if (events[i]) counts_q[i] <= counts_q[i] + step_of(counter_e'(i));
    end
  end

  assign count_o = counts_q[select_i] + (events[select_i] ? step_of(select_i) : '0);

endmodule
