// Which lines the bank holds, and which of them are dirty or unsettled.
`include "paag_assert.svh"

module paag_bank_directory
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_bank_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  bank_set_t  set_i,
    input  bank_tag_t  tag_i,
    output logic       hit_o,
    output bank_slot_t slot_o,          // of the line, else of the victim
    output logic       unsettled_o,     // of that slot
    output logic       victim_dirty_o,
    output word_t      victim_o,

    input logic        accept_i,
    input logic        dirties_i,
    input logic        joins_queue_i,
    input miss_index_t queue_tail_i,

    input logic        leave_i,
    input bank_slot_t  leaving_slot_i,
    input miss_index_t queue_head_i
);

  typedef logic [BankWays-1:0] ways_t;

  logic [BankSets-1:0] used_q;  // spares the arrays a reset
  ways_t valid_q[BankSets], dirty_q[BankSets];
  bank_tag_t tags_q[BankSlots];
  logic unsettled_q[BankSlots];
  miss_index_t last_request_q[BankSlots];  // whose leaving settles the line

  bank_way_t way;
  ways_t valid, dirty, hits, unsettled, victim, chosen;
  bank_tag_t victim_tag;

  assign valid = used_q[set_i] ? valid_q[set_i] : '0;
  assign dirty = valid & dirty_q[set_i];

  for (genvar i = 0; i < BankWays; i++) begin : gen_ways
    assign hits[i]      = valid[i] && tags_q[bank_slot_of(set_i, i)] == tag_i;
    assign unsettled[i] = valid[i] && unsettled_q[bank_slot_of(set_i, i)];
  end

  paag_way_chooser #(
      .Sets(BankSets),
      .Ways(BankWays)
  ) u_way_chooser (
      .clk_i,
      .set_i     (set_i),
      .hits_i    (hits),
      .occupied_i(valid),
      .victim_o  (victim),
      .chosen_o  (chosen),
      .way_o     (way),
      .use_i     (accept_i)
  );

  always_comb begin
    victim_tag = '0;
    for (int i = 0; i < BankWays; i++) begin
      victim_tag |= victim[i] ? tags_q[bank_slot_of(set_i, bank_way_t'(i))] : '0;
    end
  end

  assign hit_o          = hits != '0;
  assign slot_o         = bank_slot_of(set_i, way);
  assign unsettled_o    = (chosen & unsettled) != '0;
  assign victim_dirty_o = (victim & dirty) != '0;
  assign victim_o       = {victim_tag, OffsetBits'(0)};

  always_ff @(posedge clk_i) begin
    if (leave_i && last_request_q[leaving_slot_i] == queue_head_i) begin
      unsettled_q[leaving_slot_i] <= 1'b0;
    end
    if (accept_i) begin
      used_q[set_i]    <= 1'b1;
      valid_q[set_i]   <= valid | chosen;
      dirty_q[set_i]   <= dirties_i ? dirty | chosen : hit_o ? dirty : dirty & ~chosen;
      tags_q[slot_o] <= tag_i;
      if (joins_queue_i) begin
        unsettled_q[slot_o]    <= 1'b1;
        last_request_q[slot_o] <= queue_tail_i;
      end
    end
    if (!rst_ni) used_q <= '0;
  end

  `PAAG_ASSERT(ALineIsInOneWay, $onehot0(hits))

endmodule
