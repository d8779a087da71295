// The requests that wait for DRAM, or behind one that does. Each is ripe bank.latency after it has
// joined, and asks DRAM then if it has to. They leave in order.
`include "paag_assert.svh"

module paag_miss_queue
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_bank_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        join_i,
    input  accepted_t   joining_i,
    input  write_back_t joining_data_i,
    output miss_index_t tail_o,
    output logic        full_o,
    output logic        empty_o,

    output dram_job_t  dram_job_o,
    output bank_slot_t victim_slot_o,  // where the line to write still is
    input  logic       dram_done_i,
    output logic       dram_take_o,

    output logic        leave_o,
    output accepted_t   leaving_o,
    output write_back_t leaving_data_o,
    output miss_index_t head_o
);

  typedef logic [$clog2(BankMissSlots+1)-1:0] count_t;

  accepted_t entries_q[BankMissSlots];
  write_back_t data_q[BankMissSlots];
  miss_index_t head_q, unripe_q, tail_q;  // the oldest, the oldest that is not ripe, the next free
  count_t count_q, ripe_count_q;

  logic ripens;
  paag_delay_line #(
      .Cycles(BankLatency)
  ) u_look_up (
      .clk_i,
      .rst_ni,
      .data_i(join_i),
      .data_o(ripens)
  );

  assign victim_slot_o = entries_q[unripe_q].slot;
  assign dram_job_o = '{
          write: ripens && entries_q[unripe_q].writes_victim,
          read: ripens && entries_q[unripe_q].reads_dram,
          write_address: entries_q[unripe_q].victim,
          read_address: line_of(entries_q[unripe_q].request.address)
      };

  logic uses_dram;
  assign leaving_o      = entries_q[head_q];
  assign leaving_data_o = data_q[head_q];
  assign uses_dram      = leaving_o.reads_dram || leaving_o.writes_victim;
  assign leave_o        = (ripens || ripe_count_q != '0) && (!uses_dram || dram_done_i);
  assign dram_take_o    = leave_o && uses_dram;

  always_ff @(posedge clk_i) begin
    if (join_i) begin
      entries_q[tail_q] <= joining_i;
      data_q[tail_q]    <= joining_data_i;
      tail_q            <= miss_after(tail_q);
    end
    if (ripens) unripe_q <= miss_after(unripe_q);
    if (leave_o) head_q <= miss_after(head_q);
    if (join_i != leave_o) count_q <= join_i ? count_q + 1'b1 : count_q - 1'b1;
    if (ripens != leave_o) ripe_count_q <= ripens ? ripe_count_q + 1'b1 : ripe_count_q - 1'b1;
    if (!rst_ni) {head_q, unripe_q, tail_q, count_q, ripe_count_q} <= '0;
  end

  assign head_o  = head_q;
  assign tail_o  = tail_q;
  assign full_o  = count_q == count_t'(BankMissSlots);
  assign empty_o = count_q == '0;

  `PAAG_ASSERT(JoinsNeedASlot, !join_i || !full_o)
  `PAAG_ASSERT(DramOnlyAnswersJobs, !dram_done_i || ripe_count_q != '0)

endmodule
