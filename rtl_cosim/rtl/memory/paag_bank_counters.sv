// What a bank counts for each PE of the chip. A PE's counter is the sum over the banks.
module paag_bank_counters
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic  accept_i,
    input pe_t   pe_i,
    input word_t waited_i,
    input logic  misses_i,
    input logic  dram_read_i,
    input logic  dram_write_i,

    input  pe_t             debug_pe_i,
    input  counter_e        debug_counter_i,
    output logic     [63:0] debug_count_o
);

  typedef struct packed {
    logic [63:0] requests;
    logic [63:0] queue_cycles;
    logic [63:0] misses;
    logic [63:0] dram_read_bytes;
    logic [63:0] dram_write_bytes;
  } counts_t;

  // Acceptance comes late in its cycle, so it is added in the next. The port adds it too.
  logic accepted_q, missed_q, dram_read_q, dram_write_q;
  pe_t pe_q;
  word_t waited_q;

  logic [Pes-1:0] used_q;  // spares the array a reset
  counts_t counts_q[Pes];

  function automatic counts_t counts_of(pe_t pe, logic adds);
    counts_t counts = used_q[pe] ? counts_q[pe] : '0;
    if (adds) begin
      counts.requests += 1;
      counts.queue_cycles += 64'(waited_q);
      counts.misses += 64'(missed_q);
      counts.dram_read_bytes += 64'(dram_read_q) * MemoryLineBytes;
      counts.dram_write_bytes += 64'(dram_write_q) * MemoryLineBytes;
    end
    return counts;
  endfunction

  always_ff @(posedge clk_i) begin
    accepted_q <= rst_ni && accept_i;
    {pe_q, waited_q, missed_q, dram_read_q, dram_write_q} <=
        {pe_i, waited_i, misses_i, dram_read_i, dram_write_i};
    if (accepted_q) begin
      counts_q[pe_q] <= counts_of(pe_q, 1'b1);
      used_q[pe_q]   <= 1'b1;
    end
    if (!rst_ni) used_q <= '0;
  end

  function automatic logic [63:0] selected_count();
    counts_t counts = counts_of(debug_pe_i, accepted_q && pe_q == debug_pe_i);
    unique case (debug_counter_i)
      CounterBankRequests:    return counts.requests;
      CounterBankQueueCycles: return counts.queue_cycles;
      CounterBankMisses:      return counts.misses;
      CounterDramReadBytes:   return counts.dram_read_bytes;
      default:                return counts.dram_write_bytes;
    endcase
  endfunction

  always_comb begin
    debug_count_o = '0;
    if (debug_counter_i inside {CounterBankRequests, CounterBankQueueCycles, CounterBankMisses,
                                CounterDramReadBytes, CounterDramWriteBytes}) begin
      debug_count_o = selected_count();
    end
  end

endmodule
