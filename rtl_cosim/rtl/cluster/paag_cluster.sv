// A cluster's part of the memory system: the column controllers with their DMA engines, the remote
// slots and the bank. Its PEs are numbered row by row, from 0.
module paag_cluster
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
  import paag_bank_pkg::*;
#(
    parameter  int unsigned Rows = 2,
    parameter  int unsigned Cols = 2,
    localparam int unsigned Size = Rows * Cols
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  site_t       site_i,
    input  word_t       now_i,
    input  memory_map_t memory_map_i,
    input  logic        halt_i,
    output logic        settled_o,

    // The PEs, as paag_array describes
    input  logic               [Size-1:0] requesting_i,
    input  request_t                      requests_i      [Size],
    input  write_back_t                   write_backs_i   [Size],
    output askers_t                       answering_o     [Size],
    input  asker_t                        answer_choices_i[Size],
    output line_t                         answers_o       [Size],
    input  transfer_t                     transfers_i     [Size],
    output logic               [Size-1:0] transfer_finishing_o,
    output logic               [Size-1:0] dma_faults_o,
    output scratchpad_access_t            scratchpads_o   [Size],
    input  scratchpad_data_t              scratchpads_i   [Size],

    // The local sides of the routers for requests and replies
    input  logic            request_room_i,
    output logic            request_enters_o,
    output request_packet_t request_o,
    output logic            request_welcome_o,
    input  logic            request_leaves_i,
    input  request_packet_t request_i,
    input  logic            reply_room_i,
    output logic            reply_enters_o,
    output reply_packet_t   reply_o,
    input  logic            reply_leaves_i,
    input  reply_packet_t   reply_i,

    output dram_job_t dram_job_o,
    output line_t     dram_line_o,
    input  logic      dram_done_i,
    input  line_t     dram_line_i,
    output logic      dram_take_o,

    // Counters, checkers and debuggers
    output piece_t              pieces_o[Size],
    output logic     [Size-1:0] pieces_retiring_o,
    output logic                accepts_o,
    output logic                accesses_o,  // a scratchpad, for the router's request
    output parcel_t             accepted_o,
    output parcel_t             accessing_o,
    input  pe_t                 debug_pe_i,
    input  counter_e            debug_counter_i,
    output logic     [    63:0] debug_count_o
);

  localparam int unsigned Router = Size + Cols;

  logic [Router:0] made;
  parcel_t parcels[Router+1];

  // ---- Answers. The last of each kind is from the network or, for the router, from a scratchpad.

  notice_t bank_notices[BankNotices], at_bank[BankNotices+2], passed[BankNotices+2];
  notice_t notices[BankNotices+1], router_notices[BankNotices+1];
  delivery_t bank_deliveries[BankDeliveries], replied, accessed;
  delivery_t deliveries[BankDeliveries+1], router_deliveries[BankDeliveries+1];

  logic unused_header;
  assign unused_header = ^reply_i.header;

  assign replied = '{'{reply_leaves_i, reply_i.receipt}, reply_i.line};
  assign deliveries = '{bank_deliveries[0], bank_deliveries[1], replied};
  assign router_deliveries = '{bank_deliveries[0], bank_deliveries[1], accessed};
  assign at_bank = '{
          bank_notices[0], bank_notices[1], bank_notices[2], replied.notice, accessed.notice
      };
  assign notices = '{passed[0], passed[1], passed[2], passed[3]};
  assign router_notices = '{passed[0], passed[1], passed[2], passed[4]};

  // A port hears of its answer in the cycle before. A remote access has the column both ways.
  for (genvar i = 0; i < BankNotices + 2; i++) begin : gen_notices
    paag_delay_line #(
        .Width ($bits(notice_t)),
        .Cycles((i > BankNotices ? 2 : 1) * (ColumnLatency - 1))
    ) u_column (
        .clk_i,
        .rst_ni,
        .data_i(at_bank[i]),
        .data_o(passed[i])
    );
  end

  // ---- Remote accesses

  request_t remote;
  logic [bits_for(Size)-1:0] remote_pe;

  logic unused_fields;
  assign unused_fields = ^{remote.asker, remote.atomic, remote.op, remote.size, remote.b};

  assign accessing_o = parcels[Router];
  assign remote = accessing_o.request;
  assign remote_pe = $bits(remote_pe)'(
      32'(remote.remote_row) % ClusterRows * Cols + 32'(remote.remote_col) % ClusterCols);
  assign accesses_o = made[Router] && remote.remote;
  assign accessed = '{
          '{accesses_o, accessing_o.receipt}, {LineWords{scratchpads_i[remote_pe].remote_word}}
      };

  // ---- The columns

  function automatic pe_t number_in_array(int unsigned row, int unsigned col);
    return pe_t'((site_i.row * ClusterRows + row) * ArrayCols + site_i.col * ClusterCols + col);
  endfunction

  logic [Cols-1:0] dma_settled;

  for (genvar col = 0; col < Cols; col++) begin : gen_columns
    localparam int unsigned Port = Size + col;

    transfer_t transfers[Rows];
    line_t read_lines[Rows];
    logic [Rows-1:0] finishing, faults, retiring;
    logic [bits_for(Rows)-1:0] piece_row, write_row;
    logic [bits_for(DmaSlots)-1:0] piece_slot, answer_slot;
    logic [DmaSlots-1:0] answered;
    piece_t piece;
    request_t piece_request;
    line_mask_t piece_mask, write_mask;
    word_t read_address, write_address;
    line_t answer;

    paag_dma_engine #(
        .Rows(Rows)
    ) u_dma (
        .clk_i,
        .rst_ni,
        .memory_map_i,
        .halt_i,
        .settled_o      (dma_settled[col]),
        .transfers_i    (transfers),
        .finishing_o    (finishing),
        .faults_o       (faults),
        .retiring_o     (retiring),
        .piece_o        (piece),
        .piece_row_o    (piece_row),
        .piece_slot_o   (piece_slot),
        .piece_mask_o   (piece_mask),
        .read_address_o (read_address),
        .answered_i     (answered),
        .answer_slot_o  (answer_slot),
        .write_row_o    (write_row),
        .write_mask_o   (write_mask),
        .write_address_o(write_address)
    );

    paag_answers #(
        .Slots(DmaSlots)
    ) u_dma_answers (
        .clk_i,
        .port_i      (port_t'(Port)),
        .deliveries_i(deliveries),
        .notices_i   (notices),
        .answered_o  (answered),
        .slot_i      (answer_slot),
        .line_o      (answer)
    );

    always_comb begin
      piece_request         = '0;
      piece_request.access  = piece.access;
      piece_request.address = piece.address;
    end

    assign made[Port] = piece.valid;
    assign parcels[Port] = '{
            receipt: '{port_t'(Port), slot_t'(piece_slot)},
            pe: number_in_array(32'(piece_row), col),
            by_dma: 1'b1,
            request: piece_request,
            write_back: '{piece_mask, read_lines[piece_row]}
        };

    for (genvar row = 0; row < Rows; row++) begin : gen_pes
      localparam int unsigned Pe = row * Cols + col;

      paag_answers #(
          .Slots(Askers)
      ) u_answers (
          .clk_i,
          .port_i      (port_t'(Pe)),
          .deliveries_i(deliveries),
          .notices_i   (notices),
          .answered_o  (answering_o[Pe]),
          .slot_i      (answer_choices_i[Pe]),
          .line_o      (answers_o[Pe])
      );

      assign made[Pe] = requesting_i[Pe];
      assign parcels[Pe] = '{
              receipt: '{port_t'(Pe), slot_t'(requests_i[Pe].asker)},
              pe: number_in_array(row, col),
              by_dma: 1'b0,
              request: requests_i[Pe],
              write_back: write_backs_i[Pe]
          };

      assign transfers[row]           = transfers_i[Pe];
      assign read_lines[row]          = scratchpads_i[Pe].line;
      assign transfer_finishing_o[Pe] = finishing[row];
      assign dma_faults_o[Pe]         = faults[row];
      assign pieces_retiring_o[Pe]    = retiring[row];
      assign pieces_o[Pe]             = piece_row == row ? piece : '0;

      assign scratchpads_o[Pe] = '{
              read: pieces_o[Pe].valid && is_write_back(piece.access),
              read_address: read_address,
              write_mask: write_row == row ? write_mask : '0,
              write_address: write_address,
              write_data: answer,
              remote_read: accesses_o && 32'(remote_pe) == Pe && remote.access == AccessRead,
              remote_write: accesses_o && 32'(remote_pe) == Pe && remote.access != AccessRead,
              remote_address: remote.address,
              remote_word: remote.c
          };
    end
  end

  // ---- The way home

  logic offered, bank_settled;
  offer_t offer;

  paag_remote_slots u_remote_slots (
      .clk_i,
      .rst_ni,
      .port_i      (port_t'(Router)),
      .has_room_o  (request_welcome_o),
      .arrives_i   (request_leaves_i),
      .packet_i    (request_i),
      .made_o      (made[Router]),
      .parcel_o    (parcels[Router]),
      .deliveries_i(router_deliveries),
      .notices_i   (router_notices),
      .reply_room_i,
      .replies_o   (reply_enters_o),
      .reply_o
  );

  paag_ways_home #(
      .Size(Size),
      .Cols(Cols)
  ) u_ways_home (
      .made_i   (made),
      .parcels_i(parcels),
      .offers_o (offered),
      .offer_o  (offer),
      .accept_i (accepts_o),
      .room_i   (request_room_i),
      .enters_o (request_enters_o),
      .packet_o (request_o),
      .*
  );

  paag_bank u_bank (
      .offered_i   (offered),
      .offer_i     (offer),
      .accept_o    (accepts_o),
      .notices_o   (bank_notices),
      .deliveries_o(bank_deliveries),
      .settled_o   (bank_settled),
      .*
  );

  assign accepted_o = offer.parcel;
  assign settled_o  = bank_settled && dma_settled == '1;

endmodule
