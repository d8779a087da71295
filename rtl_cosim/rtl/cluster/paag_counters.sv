// A PE's counters, those of sim/counters.def but the banks', with a port to read one.
module paag_counters
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic        running_i,  // the cycle is one of the run's
    input activity_t   activity_i,
    input directions_t take_i,
    input directions_t claim_i,

    // These two show a cycle late already.
    input logic   coalesced_i,
    input piece_t piece_i,

    input  counter_e    select_i,
    output logic [63:0] count_o
);

  // Events come late in their cycle, so they are added in the next. The port adds them too.
  logic running_q;
  activity_t activity_q;
  directions_t take_q, claim_q;

  always_ff @(posedge clk_i) begin
    running_q  <= rst_ni && running_i;
    activity_q <= activity_i;
    take_q     <= take_i;
    claim_q    <= claim_i;
  end

  logic unused_fields;
  assign unused_fields = ^{activity_q.fault, activity_q.pc, activity_q.thread, piece_i.access,
                           piece_i.address};

  typedef logic [Counters-1:0] events_t;
  localparam events_t Slots = ~(~events_t'(1) << CounterIdleStall);  // the units and the stalls
  events_t events;

  always_comb begin
    events = events_t'(running_q) << activity_q.slot & Slots;
    events[CounterIssues]           = activity_q.counts_issue;
    events[CounterIcacheMisses]     = activity_q.icache_miss;
    events[CounterLoadMisses]       = activity_q.load_miss;
    events[CounterStoreMisses]      = activity_q.store_miss;
    events[CounterWriteBacks]       = activity_q.write_back;
    events[CounterCoalesced]        = coalesced_i;
    events[CounterWordsSent]        = claim_q != '0;
    events[CounterWordsReceived]    = take_q != '0;
    events[CounterThreadSwitches]   = activity_q.thread_switch;
    events[CounterMessagesSent]     = activity_q.message_sent;
    events[CounterMessagesReceived] = activity_q.message_received;
    events[CounterRemoteAccesses]   = activity_q.remote_access;
    events[CounterDmaBytes]         = piece_i.valid;
  end

  function automatic logic [63:0] step_of(counter_e counter);
    if (counter == CounterDmaBytes) return 64'(piece_i.bytes);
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
