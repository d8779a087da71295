// Does a request's work on its line in two stages: the first reads it and lays a write-back over
// it, the second applies an atomic and writes it.
module paag_bank_port
  import paag_isa_pkg::*;
  import paag_pkg::*;
  import paag_bank_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic        write_i,       // the line is to be written in the next cycle
    input  bank_slot_t  slot_i,
    input  request_t    request_i,
    input  write_back_t write_back_i,
    input  line_t       stored_i,
    output line_t       found_o,       // the line before the request

    output logic       write_o,
    output bank_slot_t slot_o,
    output line_t      line_o
);

  logic unused_fields;
  assign unused_fields = ^{request_i.atomic, request_i.asker, request_i.remote,
                           request_i.remote_row, request_i.remote_col};

  assign found_o = write_o && slot_o == slot_i ? line_o : stored_i;

  // An atomic works on its bytes where they lie in the word, with the others masked.
  line_t line_q;
  logic modifies_q;
  op_e op_q;
  word_index_t index_q;
  word_t bits, bits_q, b_q, c_q;

  assign bits = bits_of(bytes_of(request_i.size, request_i.address[1:0]));

  always_ff @(posedge clk_i) begin
    write_o <= rst_ni && write_i;
    if (write_i) begin
      slot_o     <= slot_i;
      line_q     <= overlaid(found_o, write_back_i.data, write_back_i.mask);
      modifies_q <= request_i.access == AccessModify;
      op_q       <= request_i.op;
      index_q    <= word_in_line(request_i.address);
      bits_q     <= bits;
      b_q        <= repeated(request_i.b, request_i.size) & bits;
      c_q        <= repeated(request_i.c, request_i.size) & bits;
    end
  end

  word_t result;
  logic unused_holds;

  paag_alu #(
      .Pixels(1'b0)
  ) u_alu (
      .op_i    (op_q),
      .a_i     (line_q[index_q] & bits_q),
      .b_i     (b_q),
      .c_i     (c_q),
      .result_o(result),
      .holds_o (unused_holds)
  );

  always_comb begin
    line_o = line_q;
    if (modifies_q) line_o[index_q] = line_q[index_q] & ~bits_q | result;
  end

endmodule
