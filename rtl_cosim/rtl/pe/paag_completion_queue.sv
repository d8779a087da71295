// Puts results back in order. Instructions retire from it one a cycle, and words leave it for each
// channel in the order sent, from the cycle after their result.
`include "paag_assert.svh"

module paag_completion_queue
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        selected_i,    // the next entry is written, in case it issues
    input  logic        issue_i,
    input  thread_t     thread_i,
    input  pc_t         pc_i,
    input  word_t       word_i,
    input  directions_t sends_i,
    input  logic        has_result_i,  // for a register or a channel
    input  logic        late_i,        // it comes with tag_o, else it is value_i
    input  word_t       value_i,
    output tag_t        tag_o,

    input result_t late_results_i[LateResults],

    output flit_t       sent_o[Directions],
    output retirement_t retirement_o,
    output logic        empty_o
);

  localparam int unsigned Entries = 2 ** TagBits;
  typedef logic [Entries-1:0] entries_t;

  tag_t head_q, tail_q;
  entries_t done_q, has_result_q;
  thread_t threads_q[Entries];
  pc_t pcs_q[Entries];
  word_t words_q[Entries], values_q[Entries];

  assign tag_o = tail_q;
  assign empty_o = head_q == tail_q;
  assign retirement_o = '{
          valid: !empty_o && done_q[head_q],
          thread: threads_q[head_q],
          pc: pcs_q[head_q],
          word: words_q[head_q],
          result: has_result_q[head_q] ? values_q[head_q] : '0
      };

  always_ff @(posedge clk_i) begin
    if (selected_i) begin
      threads_q[tail_q]    <= thread_i;
      pcs_q[tail_q]        <= pc_i;
      words_q[tail_q]      <= word_i;
      values_q[tail_q]     <= value_i;
      has_result_q[tail_q] <= has_result_i;
      done_q[tail_q]       <= !late_i;
    end
    if (issue_i) tail_q <= tail_q + 1'b1;
    for (int i = 0; i < LateResults; i++) begin
      if (late_results_i[i].valid) begin
        values_q[late_results_i[i].destination.tag] <= late_results_i[i].value;
        done_q[late_results_i[i].destination.tag]   <= 1'b1;
      end
    end
    if (retirement_o.valid) head_q <= head_q + 1'b1;
    if (!rst_ni) {head_q, tail_q} <= '0;
  end

  for (genvar to = 0; to < Directions; to++) begin : gen_channels
    entries_t unsent_q, before_wrap;
    tag_t oldest;

    assign before_wrap = unsent_q & '1 << head_q;
    paag_find_first #(
        .Width(Entries)
    ) u_oldest (
        .bits_i (before_wrap != '0 ? before_wrap : unsent_q),
        .index_o(oldest)
    );

    always_comb begin
      sent_o[to] = '0;
      if (unsent_q != '0) sent_o[to] = '{valid: done_q[oldest], word: values_q[oldest]};
    end

    entries_t remaining;
    assign remaining = rst_ni ? unsent_q & ~(entries_t'(sent_o[to].valid) << oldest) : '0;

    paag_late_register #(
        .Width(Entries)
    ) u_unsent (
        .clk_i,
        .late_i    (issue_i),
        .if_set_i  (remaining | entries_t'(sends_i[to]) << tail_q),
        .if_clear_i(remaining),
        .value_o   (unsent_q)
    );
  end

  `PAAG_ASSERT(NeverFull, !issue_i || tail_q + 1'b1 != head_q)

endmodule
