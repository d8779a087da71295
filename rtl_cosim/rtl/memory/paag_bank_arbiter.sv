// Hands requests to the bank in the order of (cycle made, PE number). Those that arrive in one
// cycle form a batch, a mask of PEs, and the batches queue.
module paag_bank_arbiter
  import paag_pkg::*;
  import paag_bank_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic     [Pes-1:0] arriving_i,
    input request_t           requests_i[Pes],

    output logic      valid_o,
    output pe_t       pe_o,
    output request_t  request_o,
    output bank_set_t set_o,
    input  logic      accept_i
);

  typedef logic [Pes-1:0] batch_t;
  typedef logic [$bits(pe_t):0] pointer_t;  // one bit more than an index, to tell full from empty

  batch_t batches_q[2**$bits(pe_t)];
  pointer_t read_q, write_q;
  batch_t served_q, waiting;  // of the oldest batch
  pe_t next;

  assign waiting = read_q == write_q ? arriving_i : batches_q[pe_t'(read_q)] & ~served_q;

  paag_find_first #(
      .Width(Pes)
  ) u_next (
      .bits_i (waiting),
      .index_o(next)
  );

  // Every PE's address is hashed while the next PE is being found.
  function automatic bank_set_t next_set();
    bank_set_t [Pes-1:0] sets;
    for (int pe = 0; pe < Pes; pe++) sets[pe] = bank_set_of(requests_i[pe].address);
    return sets[next];
  endfunction

  always_ff @(posedge clk_i) begin
    if (arriving_i != '0) begin
      batches_q[pe_t'(write_q)] <= arriving_i;
      write_q <= write_q + 1'b1;
    end
    if (!valid_o || accept_i) begin
      valid_o <= waiting != '0;
      if (waiting != '0) begin
        pe_o      <= next;
        request_o <= requests_i[next];
        set_o     <= next_set();
        if ((waiting & waiting - 1'b1) == '0) {read_q, served_q} <= {read_q + 1'b1, batch_t'(0)};
        else served_q <= served_q | waiting & -waiting;
      end
    end
    if (!rst_ni) {valid_o, read_q, write_q, served_q} <= '0;
  end

endmodule
