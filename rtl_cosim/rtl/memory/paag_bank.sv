// The shared cache, the home of every line. A request is judged in the cycle that accepts it. Its
// work on the line follows at once through one port, or on leaving the miss queue through another.
module paag_bank
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
  import paag_bank_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  word_t  now_i,
    input  logic   offered_i,
    input  offer_t offer_i,
    output logic   accept_o,

    output notice_t   notices_o   [   BankNotices],  // in the cycle of the answer
    output delivery_t deliveries_o[BankDeliveries],
    output logic      settled_o,

    // This bank's part of a PE's counter
    input  pe_t             debug_pe_i,
    input  counter_e        debug_counter_i,
    output logic     [63:0] debug_count_o,

    // DRAM completes its jobs in order, and holds each until it is taken.
    output dram_job_t dram_job_o,
    output line_t     dram_line_o,
    input  logic      dram_done_i,
    input  line_t     dram_line_i,
    output logic      dram_take_o
);

  // ---- Accepting

  typedef logic [bits_for(BankInterval)-1:0] interval_t;
  interval_t interval_q;

  logic hit, unsettled, victim_dirty, queue_full, queue_empty, joins, accept, leave;
  parcel_t parcel;
  request_t request;
  bank_slot_t slot, victim_slot;
  word_t victim;
  accepted_t accepted, leaving;
  write_back_t leaving_data;
  miss_index_t queue_head, queue_tail;

  assign parcel   = offer_i.parcel;
  assign request  = parcel.request;
  assign accept_o = accept;

  paag_bank_directory u_directory (
      .clk_i,
      .rst_ni,
      .set_i         (offer_i.in_set),
      .tag_i         (request.address[31:OffsetBits]),
      .hit_o         (hit),
      .slot_o        (slot),
      .unsettled_o   (unsettled),
      .victim_dirty_o(victim_dirty),
      .victim_o      (victim),
      .accept_i      (accept),
      .dirties_i     (request.access != AccessRead),
      .joins_queue_i (joins),
      .queue_tail_i  (queue_tail),
      .leave_i       (leave),
      .leaving_slot_i(leaving.slot),
      .queue_head_i  (queue_head)
  );

  assign joins = !hit || unsettled;
  assign accept = offered_i && interval_q == '0 && (hit || !unsettled) && !(joins && queue_full);
  assign accepted = '{
          receipt: parcel.receipt,
          slot: slot,
          allocates: !hit,
          reads_dram: !hit && request.access != AccessWriteWhole,
          writes_victim: !hit && victim_dirty,
          victim: victim,
          request: request
      };

  logic hit_valid_q;
  accepted_t hit_q;
  write_back_t hit_data_q;

  always_ff @(posedge clk_i) begin
    if (interval_q != '0) interval_q <= interval_q - 1'b1;
    hit_valid_q <= accept && !joins;
    if (accept) begin
      interval_q <= interval_t'(BankInterval - 1);
      hit_q      <= accepted;
      hit_data_q <= parcel.write_back;
    end
    if (!rst_ni) {interval_q, hit_valid_q} <= '0;
  end

  paag_miss_queue u_queue (
      .join_i        (accept && joins),
      .joining_i     (accepted),
      .joining_data_i(parcel.write_back),
      .tail_o        (queue_tail),
      .full_o        (queue_full),
      .empty_o       (queue_empty),
      .victim_slot_o (victim_slot),
      .leave_o       (leave),
      .leaving_o     (leaving),
      .leaving_data_o(leaving_data),
      .head_o        (queue_head),
      .*
  );

  paag_bank_counters u_counters (
      .accept_i    (accept),
      .pe_i        (parcel.pe),
      .waited_i    (now_i - offer_i.since - (ColumnLatency - 1)),
      .misses_i    (accepted.allocates),
      .dram_read_i (accepted.reads_dram),
      .dram_write_i(accepted.writes_victim),
      .*
  );

  // ---- The lines. No slot is at both ports at once, since a line with requests in the queue is
  // unsettled, and a victim's slot is not written before DRAM has had it.

  line_t lines_q[BankSlots];
  logic hit_writes, queue_writes;
  bank_slot_t hit_slot, queue_slot;
  line_t hit_line, queue_line, hit_written, queue_written;

  paag_bank_port u_hit_port (
      .clk_i,
      .rst_ni,
      .write_i     (hit_valid_q && hit_q.request.access != AccessRead),
      .slot_i      (hit_q.slot),
      .request_i   (hit_q.request),
      .write_back_i(hit_data_q),
      .stored_i    (lines_q[hit_q.slot]),
      .found_o     (hit_line),
      .write_o     (hit_writes),
      .slot_o      (hit_slot),
      .line_o      (hit_written)
  );

  paag_bank_port u_queue_port (
      .clk_i,
      .rst_ni,
      .write_i     (leave),
      .slot_i      (leaving.slot),
      .request_i   (leaving.request),
      .write_back_i(leaving_data),
      .stored_i    (leaving.allocates ? dram_line_i : lines_q[leaving.slot]),
      .found_o     (queue_line),
      .write_o     (queue_writes),
      .slot_o      (queue_slot),
      .line_o      (queue_written)
  );

  always_ff @(posedge clk_i) begin
    if (hit_writes) lines_q[hit_slot] <= hit_written;
    if (queue_writes) lines_q[queue_slot] <= queue_written;
  end

  logic unused_fields;
  assign unused_fields = ^{hit_q.allocates, hit_q.reads_dram, hit_q.writes_victim, hit_q.victim,
                           leaving.reads_dram, leaving.writes_victim, leaving.victim,
                           parcel.by_dma};

  assign dram_line_o = lines_q[victim_slot];
  assign settled_o = !offered_i && queue_empty && !hit_valid_q && !hit_writes && !queue_writes;

  // ---- Answers

  notice_t hit_notice, queue_notice;
  assign hit_notice   = '{hit_valid_q && !is_write_back(hit_q.request.access), hit_q.receipt};
  assign queue_notice = '{leave && !is_write_back(leaving.request.access), leaving.receipt};

  paag_delay_line #(
      .Width ($bits(notice_t)),
      .Cycles(BankLatency - 1)
  ) u_look_up (
      .clk_i,
      .rst_ni,
      .data_i(hit_notice),
      .data_o(notices_o[0])
  );

  assign notices_o[1]    = queue_notice;
  assign notices_o[2]    = '{accept && is_write_back(request.access), parcel.receipt};
  assign deliveries_o[0] = '{hit_notice, hit_line};
  assign deliveries_o[1] = '{queue_notice, queue_line};

endmodule
