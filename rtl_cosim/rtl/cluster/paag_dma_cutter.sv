// The first half of a DMA engine: queues its column's transfers, and cuts them into pieces.
module paag_dma_cutter
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter int unsigned Rows = 2
) (
    input logic        clk_i,
    input logic        rst_ni,
    input memory_map_t memory_map_i,
    input transfer_t   transfers_i [Rows],

    output logic has_work_o,

    // The next piece, which is made if there is a slot for it
    input  logic                      has_slot_i,
    output logic                      made_o,
    output logic [bits_for(Rows)-1:0] row_o,
    output cut_t                      cut_o,
    output word_t                     address_o,
    output logic                      faults_o
);

  transfer_t oldest[Rows];
  logic [Rows-1:0] queued;
  logic [bits_for(Rows)-1:0] next_row;
  logic in_hand_q, takes_up;

  for (genvar row = 0; row < Rows; row++) begin : gen_queues
    logic [$clog2(DmaQueue+1)-1:0] count;
    assign queued[row] = count != '0;

    paag_queue #(
        .item_t(transfer_t),
        .Depth (DmaQueue)
    ) u_queue (
        .clk_i,
        .rst_ni,
        .push_i (transfers_i[row].valid),
        .item_i (transfers_i[row]),
        .pop_i  (takes_up && next_row == row),
        .first_o(oldest[row]),
        .count_o(count)
    );
  end

  paag_round_robin #(
      .Width(Rows)
  ) u_turns (
      .clk_i,
      .rst_ni,
      .asking_i(queued),
      .index_o (next_row),
      .serve_i (takes_up)
  );

  assign takes_up   = !in_hand_q && queued != '0;
  assign has_work_o = in_hand_q || queued != '0;
  assign made_o     = in_hand_q && has_slot_i;

  // The addresses and the rows of `transfer_q` advance row by row; these three piece by piece.
  transfer_t transfer_q;
  word_t scratchpad_q, left_q;

  logic unused_valid;
  assign unused_valid = transfer_q.valid;

  typedef logic [OffsetBits:0] bytes_t;
  bytes_t to_line_end, bytes;
  word_t in_scratchpad, next_memory_row, next_scratchpad_row;
  logic empty, ends_row, fits;

  assign empty         = transfer_q.bytes == '0 || transfer_q.rows == '0;
  assign to_line_end   = bytes_t'(MemoryLineBytes) - bytes_t'(address_o[OffsetBits-1:0]);
  assign ends_row      = left_q <= 32'(to_line_end);
  assign bytes         = ends_row ? bytes_t'(left_q) : to_line_end;
  assign in_scratchpad = scratchpad_q % ScratchpadBytes;
  assign fits          = is_in_scratchpad(scratchpad_q) &&
      (32'(to_line_end) <= ScratchpadBytes - in_scratchpad ||
       left_q <= ScratchpadBytes - in_scratchpad);
  assign faults_o      = !empty && !(fits && may_access(memory_map_i, address_o, transfer_q.put));

  assign cut_o = '{
          requests: !empty && !faults_o,
          last: empty || faults_o || ends_row && transfer_q.rows == 1,
          put: transfer_q.put,
          first_byte: address_o[OffsetBits-1:0],
          bytes: bytes,
          line_in_scratchpad:
              $clog2(ScratchpadBytes)'(scratchpad_q - address_o % MemoryLineBytes)
      };

  assign next_memory_row     = transfer_q.memory_address + transfer_q.memory_stride;
  assign next_scratchpad_row = transfer_q.scratchpad_address + transfer_q.scratchpad_stride;

  always_ff @(posedge clk_i) begin
    in_hand_q <= rst_ni && (takes_up || in_hand_q && !(made_o && cut_o.last));
    if (takes_up) begin
      row_o        <= next_row;
      transfer_q   <= oldest[next_row];
      address_o    <= oldest[next_row].memory_address;
      scratchpad_q <= oldest[next_row].scratchpad_address;
      left_q       <= oldest[next_row].bytes;
    end else if (made_o && ends_row) begin
      transfer_q.rows               <= transfer_q.rows - 1'b1;
      transfer_q.memory_address     <= next_memory_row;
      transfer_q.scratchpad_address <= next_scratchpad_row;
      address_o                     <= next_memory_row;
      scratchpad_q                  <= next_scratchpad_row;
      left_q                        <= transfer_q.bytes;
    end else if (made_o) begin
      address_o    <= line_of(address_o) + MemoryLineBytes;
      scratchpad_q <= scratchpad_q + 32'(to_line_end);
      left_q       <= left_q - 32'(to_line_end);
    end
  end

endmodule
