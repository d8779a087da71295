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

    output flit_t head_o,
    input  logic  take_i,

    output logic empty_o,   // every claimed word has been taken
    output logic settled_o  // nothing is crossing
);

  typedef logic [$clog2(ChannelDepth+1)-1:0] count_t;
  typedef logic [bits_for(ChannelDepth)-1:0] slot_t;

  flit_t arriving;
  logic freed;

  paag_delay_line #(
      .Width ($bits(flit_t) + 1),
      .Cycles(ChannelLatency - 1)
  ) u_link (
      .clk_i,
      .rst_ni,
      .data_i({sent_i, take_i}),
      .data_o({arriving, freed})
  );

  function automatic slot_t after(slot_t slot);
    return slot == slot_t'(ChannelDepth - 1) ? '0 : slot + 1'b1;
  endfunction

  // The events come late in the cycle, so they only choose between sums.
  function automatic count_t stepped(count_t count, logic up, logic down);
    return up == down ? count : up ? count + 1'b1 : count - 1'b1;
  endfunction

  word_t slots_q[ChannelDepth];
  word_t head_q;  // a copy of the oldest slot, so that operands come straight from a register
  slot_t read_q, write_q;
  count_t used_q, unread_q, stored_q;  // as the sender knows, since the claim, since the arrival

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      {read_q, write_q, used_q, unread_q, stored_q} <= '0;
    end else if (claim_i || used_q != '0) begin
      used_q   <= stepped(used_q, claim_i, freed);
      unread_q <= stepped(unread_q, claim_i, take_i);
      stored_q <= stepped(stored_q, arriving.valid, take_i);
      if (take_i) begin
        read_q <= after(read_q);
        head_q <= slots_q[after(read_q)];
      end
      if (arriving.valid) begin
        slots_q[write_q] <= arriving.word;
        write_q <= after(write_q);
        if (stored_q == count_t'(take_i)) head_q <= arriving.word;
      end
    end
  end

  assign room_o    = used_q != count_t'(ChannelDepth);
  assign head_o    = '{valid: stored_q != '0, word: head_q};
  assign empty_o   = unread_q == '0;
  assign settled_o = used_q == stored_q;

  `PAAG_ASSERT(ClaimsNeedRoom, !claim_i || room_o)
  `PAAG_ASSERT(TakesNeedAWord, !take_i || head_o.valid)
  `PAAG_ASSERT(WordsNeedAClaim, !arriving.valid || stored_q < unread_q)

endmodule
