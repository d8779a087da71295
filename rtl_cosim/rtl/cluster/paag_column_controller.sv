// Carries a column's requests to the bank and the answers back. A PE has one request at a time, so
// each has a timer for either way and a register for its line.
module paag_column_controller
  import paag_config_pkg::*;
  import paag_pkg::*;
#(
    parameter int unsigned Col = 0
) (
    input logic clk_i,
    input logic rst_ni,

    input  logic [ArrayRows-1:0] requesting_i,  // in the cycle after the attempt
    output logic [ArrayRows-1:0] arriving_o,    // in the cycle before the bank may accept

    input bank_news_t news_i,
    input line_t      hit_line_i,
    input line_t      queue_line_i,

    output logic           [ArrayRows-1:0] answering_o,  // in the cycle before the next attempt
    output line_t                          answers_o  [ArrayRows],
    output bank_activity_t                 activity_o [ArrayRows]
);

  typedef logic [$clog2(ColumnLatency+BankLatency)-1:0] timer_t;

  for (genvar row = 0; row < ArrayRows; row++) begin : gen_rows
    localparam pe_t Pe = pe_t'(row * ArrayCols + Col);

    timer_t up_q, down_q;
    logic queued_q, accepted, leaves;
    line_t answer_q;

    assign accepted         = news_i.accepts && news_i.accepted_pe == Pe;
    assign leaves           = news_i.queue_reads && news_i.queue_pe == Pe;
    assign arriving_o[row]  = ColumnLatency == 2 ? requesting_i[row] : up_q == 1;
    assign answering_o[row] = down_q == 1;
    assign answers_o[row]   = answer_q;

    always_ff @(posedge clk_i) begin
      if (up_q != '0) up_q <= up_q - 1'b1;
      if (requesting_i[row]) up_q <= timer_t'(ColumnLatency - 2);
      queued_q <= arriving_o[row] || queued_q && !accepted;

      if (down_q != '0) down_q <= down_q - 1'b1;
      if (leaves || accepted && news_i.write_back) down_q <= timer_t'(ColumnLatency - 1);
      else if (accepted && !news_i.joins_queue) down_q <= timer_t'(BankLatency + ColumnLatency - 1);

      if (leaves) answer_q <= queue_line_i;
      else if (news_i.hit_reads && news_i.hit_pe == Pe) answer_q <= hit_line_i;
      if (!rst_ni) {up_q, down_q, queued_q} <= '0;
    end

    assign activity_o[row] = '{
            queued: queued_q && !accepted,
            accepted: accepted,
            missed: accepted && news_i.misses,
            dram_read: accepted && news_i.dram_read,
            dram_write: accepted && news_i.dram_write
        };
  end

endmodule
