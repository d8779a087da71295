// A PE's scratchpad, in rows of one line. Each access comes in the cycle after the one that
// docs/timing.md gives it, and sees those that the contract puts before it in that cycle.
module paag_scratchpad
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The PE's own access
    input  logic       load_i,
    input  logic [3:0] stored_bytes_i,
    input  word_t      address_i,
    input  word_t      stored_i,
    output word_t      loaded_o,

    input  scratchpad_access_t access_i,
    output scratchpad_data_t   data_o
);

  localparam int unsigned Rows = ScratchpadBytes / MemoryLineBytes;
  typedef logic [$clog2(Rows)-1:0] row_t;

  function automatic row_t row_of(word_t address);
    return row_t'(address / MemoryLineBytes);
  endfunction

  line_t rows_q[Rows];
  logic [Rows-1:0] written_q;  // the others read as zeros

  // In their order: the PE's, DMA's in its two rows, and another PE's.
  localparam int unsigned Writes = 4;

  typedef struct packed {
    row_t       row;
    line_mask_t mask;
    line_t      data;
  } write_t;

  function automatic write_t word_write(word_t address, logic [3:0] bytes, word_t word);
    return '{row_of(address), in_line(address, bytes), {LineWords{word}}};
  endfunction

  function automatic write_t dma_write(logic upper);
    logic [OffsetBits-1:0] offset = access_i.write_address[OffsetBits-1:0];
    line_mask_t [1:0] masks = {line_mask_t'(0), access_i.write_mask} << offset;
    line_t rotated = line_t'({2{access_i.write_data}} << 8 * offset >> $bits(line_t));
    return '{row_of(access_i.write_address) + row_t'(upper), masks[upper], rotated};
  endfunction

  logic [Writes-1:0] writing;
  write_t writes[Writes];

  assign writing = {access_i.remote_write, {2{access_i.write_mask != '0}}, stored_bytes_i != '0};

  always_comb begin
    for (int i = 0; i < Writes; i++) writes[i] = '0;
    if (writing[0]) writes[0] = word_write(address_i, stored_bytes_i, stored_i);
    if (writing[1]) writes[1] = dma_write(1'b0);
    if (writing[2]) writes[2] = dma_write(1'b1);
    if (writing[3]) writes[3] = word_write(access_i.remote_address, '1, access_i.remote_word);
  end

  // A row as the first `count` writes of this cycle leave it.
  function automatic line_t row_after(row_t row, int count);
    line_t line = written_q[row] ? rows_q[row] : '0;
    for (int i = 0; i < count; i++) begin
      if (writing[i] && writes[i].row == row) line = overlaid(line, writes[i].data, writes[i].mask);
    end
    return line;
  endfunction

  function automatic word_t word_after(word_t address, int count);
    line_t line = row_after(row_of(address), count);
    return line[word_in_line(address)];
  endfunction

  function automatic line_t dma_read(word_t address);
    logic [2*$bits(line_t)-1:0] both = {
      row_after(row_of(address) + 1'b1, 1), row_after(row_of(address), 1)
    };
    return both[{1'b0, address[OffsetBits-1:0], 3'b000}+:$bits(line_t)];
  endfunction

  always_comb begin
    loaded_o = '0;
    if (load_i) loaded_o = word_after(address_i, 0);
  end

  always_comb begin
    data_o = '0;
    if (access_i.read) data_o.line = dma_read(access_i.read_address);
    if (access_i.remote_read) data_o.remote_word = word_after(access_i.remote_address, 3);
  end

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Writes; i++) begin
      if (writing[i]) begin
        rows_q[writes[i].row]    <= row_after(writes[i].row, i + 1);
        written_q[writes[i].row] <= 1'b1;
      end
    end
    if (!rst_ni) written_q <= '0;
  end

endmodule
