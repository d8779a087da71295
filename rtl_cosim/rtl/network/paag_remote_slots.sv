// The router's port: holds the requests from the network, and sends their replies in turn.
module paag_remote_slots
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
(
    input logic  clk_i,
    input logic  rst_ni,
    input port_t port_i,

    output logic            has_room_o,
    input  logic            arrives_i,
    input  request_packet_t packet_i,

    // In the cycle after its arrival, with a receipt for this port
    output logic    made_o,
    output parcel_t parcel_o,

    input delivery_t deliveries_i[BankDeliveries+1],
    input notice_t   notices_i   [   BankNotices+1],

    input  logic          reply_room_i,
    output logic          replies_o,
    output reply_packet_t reply_o
);

  typedef logic [BankRemoteSlots-1:0] slots_t;
  typedef logic [bits_for(BankRemoteSlots)-1:0] index_t;
  typedef struct packed {
    site_t    site;
    receipt_t receipt;
    logic     wants_line;
  } sender_t;

  slots_t taken_q, answered, ready_q, replying;
  index_t free, turn;
  sender_t senders_q[BankRemoteSlots];
  sender_t sender;
  logic wants_line;
  line_t line;

  paag_find_first #(
      .Width(BankRemoteSlots)
  ) u_free (
      .bits_i (~taken_q),
      .index_o(free)
  );

  paag_answers #(
      .Slots(BankRemoteSlots)
  ) u_answers (
      .answered_o(answered),
      .slot_i    (turn),
      .line_o    (line),
      .*
  );

  paag_round_robin #(
      .Width(BankRemoteSlots)
  ) u_turns (
      .clk_i,
      .rst_ni,
      .asking_i(ready_q),
      .index_o (turn),
      .serve_i (replies_o)
  );

  logic unused_header;
  assign unused_header = ^packet_i.header;

  assign wants_line = packet_i.parcel.request.access == AccessRead &&
      !packet_i.parcel.request.atomic && !packet_i.parcel.request.remote;

  assign sender     = senders_q[turn];
  assign has_room_o = taken_q != '1;
  assign replies_o  = ready_q != '0 && reply_room_i;
  assign replying   = slots_t'(replies_o) << turn;
  assign reply_o    = '{'{sender.site, sender.site, sender.wants_line}, sender.receipt, line};

  always_ff @(posedge clk_i) begin
    made_o  <= rst_ni && arrives_i;
    taken_q <= (taken_q | slots_t'(arrives_i) << free) & ~replying;
    ready_q <= (ready_q | answered) & ~replying;
    if (arrives_i) begin
      senders_q[free]  <= '{packet_i.from, packet_i.parcel.receipt, wants_line};
      parcel_o         <= packet_i.parcel;
      parcel_o.receipt <= '{port_i, slot_t'(free)};
    end
    if (!rst_ni) {taken_q, ready_q} <= '0;
  end

endmodule
