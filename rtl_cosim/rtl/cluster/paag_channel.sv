// The queue from one PE to a neighbour. The sender claims a slot when it issues and sends the word
// when it has it; words and news of free slots each take channel.latency to cross.
`include "paag_assert.svh"

module paag_channel
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    output logic  room_o,
    input  logic  claim_i,
    input  flit_t sent_i,

    output inbound_t inbound_o,
    input  logic     take_i,

    output logic empty_o,   // every claimed word has been taken
    output logic settled_o  // nothing is crossing
);

  flit_t arriving;
  logic freed;

  paag_delay_line #(
      .Width ($bits(flit_t)),
      .Cycles(ChannelLatency - 1)
  ) u_forward (
      .clk_i,
      .rst_ni,
      .data_i(sent_i),
      .data_o(arriving)
  );

  paag_delay_line #(
      .Cycles(ChannelLatency - 1)
  ) u_back (
      .clk_i,
      .rst_ni,
      .data_i(take_i),
      .data_o(freed)
  );

  // A place in the ring of slots. The lap tells full from empty.
  typedef struct packed {
    logic                              lap;
    logic [bits_for(ChannelDepth)-1:0] slot;
  } pointer_t;

  function automatic pointer_t after(pointer_t place);
    if (32'(place.slot) == ChannelDepth - 1) return '{!place.lap, '0};
    return '{place.lap, place.slot + 1'b1};
  endfunction

  word_t slots_q[ChannelDepth];
  pointer_t claimed_q, arrived_q, taken_q, freed_q, second;

  always_ff @(posedge clk_i) begin
    if (claim_i) claimed_q <= after(claimed_q);
    if (take_i) taken_q <= after(taken_q);
    if (freed) freed_q <= after(freed_q);
    if (arriving.valid) begin
      slots_q[arrived_q.slot] <= arriving.word;
      arrived_q <= after(arrived_q);
    end
    if (!rst_ni) {claimed_q, arrived_q, taken_q, freed_q} <= '0;
  end

  assign second = after(taken_q);

  always_comb begin
    inbound_o.valid    = arrived_q != taken_q;
    inbound_o.words[0] = arrived_q == taken_q ? arriving.word : slots_q[taken_q.slot];
    inbound_o.words[1] = arrived_q == second ? arriving.word : slots_q[second.slot];
  end

  assign room_o    = claimed_q != {!freed_q.lap, freed_q.slot};
  assign empty_o   = claimed_q == taken_q;
  assign settled_o = claimed_q == arrived_q && taken_q == freed_q;

  `PAAG_ASSERT(ClaimsNeedRoom, !claim_i || room_o)
  `PAAG_ASSERT(TakesNeedAWord, !take_i || inbound_o.valid)
  `PAAG_ASSERT(WordsNeedAClaim, !arriving.valid || arrived_q != claimed_q)

endmodule
