// A PE's mailbox. A message takes its slot on leaving the router, and can be read once it has
// passed the column controller.
module paag_mailbox
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    output logic  has_room_o,
    input  mail_t mail_i,
    output logic  crossing_o,  // a message is not readable yet

    output mail_t mail_o,
    input  logic  take_i
);

  logic [$clog2(PeMailboxSlots+1)-1:0] count, readable_q;
  logic arrives;
  mail_t oldest;

  paag_queue #(
      .item_t(mail_t),
      .Depth (PeMailboxSlots)
  ) u_slots (
      .clk_i,
      .rst_ni,
      .push_i (mail_i.valid),
      .item_i (mail_i),
      .pop_i  (take_i),
      .first_o(oldest),
      .count_o(count)
  );

  paag_delay_line #(
      .Cycles(ColumnLatency - 1)
  ) u_column (
      .clk_i,
      .rst_ni,
      .data_i(mail_i.valid),
      .data_o(arrives)
  );

  always_ff @(posedge clk_i) begin
    if (arrives != take_i) readable_q <= arrives ? readable_q + 1'b1 : readable_q - 1'b1;
    if (!rst_ni) readable_q <= '0;
  end

  always_comb begin
    mail_o       = oldest;
    mail_o.valid = readable_q != '0;
  end

  assign has_room_o = 32'(count) != PeMailboxSlots;
  assign crossing_o = readable_q != count;

endmodule
