// A cluster's outboxes and mailboxes, at the local side of its router for messages.
`include "paag_assert.svh"

module paag_post_office
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter  int unsigned Rows = 2,
    parameter  int unsigned Cols = 2,
    localparam int unsigned Size = Rows * Cols
) (
    input logic       clk_i,
    input logic       rst_ni,
    input logic [5:0] first_row_i,
    input logic [5:0] first_col_i,

    input  message_t            messages_i[Size],
    output logic     [Size-1:0] outbox_free_o,
    output mail_t               mail_o    [Size],
    input  logic     [Size-1:0] mail_take_i,

    input  logic            room_i,
    output logic            enters_o,
    output message_packet_t entering_o,
    input  message_packet_t firsts_i  [Sides],
    output sides_t          welcome_o,
    input  logic            leaves_i,
    input  message_packet_t leaving_i,

    output logic moving_o  // a message is not just waiting for room
);

  typedef logic [Size-1:0] pes_t;
  typedef logic [bits_for(Size)-1:0] index_t;

  // ---- Sending

  pes_t sending, sent_q, full_q, next;
  message_t outboxes_q[Size];
  message_t message;
  index_t next_index, sender_q;
  logic moves, offers;

  paag_arrival_order #(
      .Ports   (Size),
      .Capacity(Size)
  ) u_order (
      .clk_i,
      .rst_ni,
      .made_i  (sent_q),
      .next_o  (next),
      .moves_o (moves),
      .offers_o(offers),
      .take_i  (enters_o)
  );

  paag_find_first #(
      .Width(Size)
  ) u_next (
      .bits_i (next),
      .index_o(next_index)
  );

  // A free outbox takes the operands before it is known whether they are sent.
  for (genvar pe = 0; pe < Size; pe++) begin : gen_outboxes
    assign sending[pe] = messages_i[pe].valid;
    always_ff @(posedge clk_i) begin
      if (!full_q[pe]) outboxes_q[pe] <= '{1'b1, messages_i[pe].to, messages_i[pe].word};
    end
  end

  always_ff @(posedge clk_i) begin
    sent_q <= sending;
    full_q <= full_q & ~(pes_t'(enters_o) << sender_q) | sending;
    if (moves) sender_q <= next_index;
    if (!rst_ni) {sent_q, full_q} <= '0;
  end

  assign outbox_free_o = ~full_q;
  assign enters_o = offers && room_i;
  assign message = outboxes_q[sender_q];
  assign entering_o = '{
          header: '{
              first: site_of_pe(message.to.row, message.to.col),
              last: site_of_pe(message.to.last_row, message.to.last_col),
              has_line: 1'b0
          },
          to: message.to,
          sender_row: first_row_i + 6'(32'(sender_q) / Cols),
          sender_col: first_col_i + 6'(32'(sender_q) % Cols),
          word: message.word
      };

  // ---- Receiving

  function automatic pes_t pes_in(rectangle_t place);
    logic [Cols-1:0] cols;
    pes_t pes;
    for (int i = 0; i < Cols; i++) begin
      cols[i] = place.col <= first_col_i + 6'(i) && first_col_i + 6'(i) <= place.last_col;
    end
    for (int i = 0; i < Rows; i++) begin
      pes[i*Cols+:Cols] =
          place.row <= first_row_i + 6'(i) && first_row_i + 6'(i) <= place.last_row ? cols : '0;
    end
    return pes;
  endfunction

  pes_t has_room, crossing, receivers;

  always_comb begin
    welcome_o = '1;
    if (has_room != '1) begin
      for (int i = 0; i < Sides; i++) welcome_o[i] = (pes_in(firsts_i[i].to) & ~has_room) == '0;
    end
  end

  always_comb begin
    receivers = '0;
    if (leaves_i) receivers = pes_in(leaving_i.to);
  end

  for (genvar pe = 0; pe < Size; pe++) begin : gen_mailboxes
    mail_t mail;
    assign mail = '{
            valid: receivers[pe],
            word: leaving_i.word,
            sender_row: leaving_i.sender_row,
            sender_col: leaving_i.sender_col
        };

    paag_mailbox u_mailbox (
        .clk_i,
        .rst_ni,
        .has_room_o(has_room[pe]),
        .mail_i    (mail),
        .crossing_o(crossing[pe]),
        .mail_o    (mail_o[pe]),
        .take_i    (mail_take_i[pe])
    );
  end

  logic unused_fields;
  assign unused_fields = ^{message.valid, leaving_i.header};

  assign moving_o = crossing != '0 || full_q != '0 && room_i;

  `PAAG_ASSERT(SendsNeedTheOutbox, (sending & full_q) == '0)

endmodule
