// A column controller's DMA engine: makes the requests for its pieces, and retires them in order.
// Like a PE, it shows a request and uses a scratchpad in the cycle after the one of docs/timing.md.
module paag_dma_engine
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter  int unsigned Rows     = 2,
    localparam int unsigned RowBits  = bits_for(Rows),
    localparam int unsigned SlotBits = bits_for(DmaSlots)
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  memory_map_t memory_map_i,
    input  logic        halt_i,
    output logic        settled_o,

    // By PE
    input  transfer_t            transfers_i[Rows],
    output logic      [Rows-1:0] finishing_o,
    output logic      [Rows-1:0] faults_o,
    output logic      [Rows-1:0] retiring_o,

    // The request, and the line of its PE's scratchpad that begins at `read_address_o`
    output piece_t                    piece_o,
    output logic       [ RowBits-1:0] piece_row_o,
    output logic       [SlotBits-1:0] piece_slot_o,
    output line_mask_t                piece_mask_o,
    output word_t                     read_address_o,

    // Answers, and where in a scratchpad that of `answer_slot_o` goes
    input  logic       [DmaSlots-1:0] answered_i,
    output logic       [SlotBits-1:0] answer_slot_o,
    output logic       [ RowBits-1:0] write_row_o,
    output line_mask_t                write_mask_o,
    output word_t                     write_address_o
);

  typedef logic [SlotBits-1:0] index_t;
  typedef struct packed {
    logic [RowBits-1:0] row;
    cut_t               cut;
  } open_t;

  open_t made, made_q, oldest, retired_q;
  word_t address, address_q;
  logic has_work, makes, faults, retires, made_valid_q, retired_valid_q;
  logic [$clog2(DmaSlots+1)-1:0] open_count;
  logic [DmaSlots-1:0] done_q;
  index_t head_q, tail_q;

  paag_dma_cutter #(
      .Rows(Rows)
  ) u_cutter (
      .has_work_o(has_work),
      .has_slot_i(!halt_i && 32'(open_count) != DmaSlots),
      .made_o    (makes),
      .row_o     (made.row),
      .cut_o     (made.cut),
      .address_o (address),
      .faults_o  (faults),
      .*
  );

  paag_queue #(
      .item_t(open_t),
      .Depth (DmaSlots)
  ) u_slots (
      .clk_i,
      .rst_ni,
      .push_i (makes),
      .item_i (made),
      .pop_i  (retires),
      .first_o(oldest),
      .count_o(open_count)
  );

  function automatic index_t following(index_t index);
    return index == index_t'(DmaSlots - 1) ? '0 : index + 1'b1;
  endfunction

  assign retires = open_count != '0 && (done_q[head_q] || !oldest.cut.requests);

  always_ff @(posedge clk_i) begin
    made_valid_q    <= rst_ni && makes;
    retired_valid_q <= rst_ni && retires;
    done_q          <= done_q & ~(DmaSlots'(retires) << head_q) | answered_i;
    if (makes) begin
      made_q       <= made;
      address_q    <= address;
      piece_slot_o <= tail_q;
      tail_q       <= following(tail_q);
    end
    if (retires) begin
      retired_q     <= oldest;
      answer_slot_o <= head_q;
      head_q        <= following(head_q);
    end
    if (!rst_ni) {done_q, head_q, tail_q} <= '0;
  end

  assign faults_o    = Rows'(makes && faults) << made.row;
  assign retiring_o  = Rows'(retires) << oldest.row;
  assign finishing_o = oldest.cut.last ? retiring_o : '0;
  assign settled_o   = open_count == '0 && !retired_valid_q && (halt_i || !has_work);

  function automatic line_mask_t mask_of(logic [OffsetBits-1:0] first, logic [OffsetBits:0] bytes);
    return ~(~line_mask_t'(0) << bytes) << first;
  endfunction

  logic unused_fields;
  assign unused_fields = made_q.cut.last ^ retired_q.cut.last;

  assign piece_o = '{
          valid: made_valid_q && made_q.cut.requests,
          access: !made_q.cut.put ? AccessRead :
              32'(made_q.cut.bytes) == MemoryLineBytes ? AccessWriteWhole : AccessWritePart,
          address: line_of(address_q),
          bytes: made_q.cut.bytes
      };
  assign piece_row_o = made_q.row;
  assign piece_mask_o = made_q.cut.put ? mask_of(made_q.cut.first_byte, made_q.cut.bytes) : '0;
  assign read_address_o = 32'(made_q.cut.line_in_scratchpad);

  assign write_row_o = retired_q.row;
  assign write_mask_o = retired_valid_q && retired_q.cut.requests && !retired_q.cut.put ?
      mask_of(retired_q.cut.first_byte, retired_q.cut.bytes) : '0;
  assign write_address_o = 32'(retired_q.cut.line_in_scratchpad);

endmodule
