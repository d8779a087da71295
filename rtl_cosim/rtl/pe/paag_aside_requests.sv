// For each thread, a request whose answer its instruction will issue with: an atomic, a remote
// access, or a load that has stepped aside. The line itself waits in the column controller.
module paag_aside_requests
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // A request of the data cache, in the cycle after its attempt
    input logic  kept_i,     // it is such a one
    input logic  aside_i,    // and its thread has stepped aside
    input logic  changes_i,  // it is a write-back or an atomic
    input word_t address_i,

    input threads_t answering_i,
    input logic     acquired_i,   // in the last cycle

    input  thread_t  thread_i,
    input  logic     issue_i,
    output logic     answered_o,  // if the thread runs; else it has only asked
    output logic     stale_o,     // its line may no longer be cached
    output threads_t awaited_o
);

  threads_t thread, made_q, awaited_q, stale_q;
  logic [31:OffsetBits] lines_q[PeThreads];

  assign thread     = threads_t'(1) << thread_i;
  assign answered_o = made_q[thread_i];
  assign stale_o    = stale_q[thread_i];
  assign awaited_o  = aside_i ? awaited_q | thread : awaited_q;

  logic unused_offset;
  assign unused_offset = ^address_i[OffsetBits-1:0];

  always_ff @(posedge clk_i) begin
    awaited_q <= rst_ni ? awaited_o & ~answering_i : '0;
    if (acquired_i) stale_q <= '1;
    if (changes_i) begin
      for (int i = 0; i < PeThreads; i++) begin
        if (lines_q[i] == address_i[31:OffsetBits]) stale_q[i] <= 1'b1;
      end
    end
    if (aside_i) {stale_q[thread_i], lines_q[thread_i]} <= {1'b0, address_i[31:OffsetBits]};
  end

  paag_late_register #(
      .Width(PeThreads)
  ) u_made (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (made_q & ~thread),
      .if_clear_i(!rst_ni ? '0 : kept_i ? made_q | thread : made_q),
      .value_o   (made_q)
  );

endmodule
