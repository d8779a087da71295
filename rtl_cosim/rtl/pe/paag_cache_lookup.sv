// The table of docs/timing.md for one set of the data cache: whether an instruction can be served,
// or needs a write-back or a read first.
module paag_cache_lookup
  import paag_pkg::*;
#(
    parameter int unsigned Ways     = 2,
    parameter int unsigned TagWidth = 20
) (
    input logic                loads_i,
    input logic                stores_i,
    input logic                atomic_i,
    input logic                releases_dirty_i,
    input logic [TagWidth-1:0] tag_i,

    input logic       [Ways-1:0][TagWidth-1:0] tags_i,
    input line_mask_t [Ways-1:0]               masks_i,
    input logic       [Ways-1:0]               filled_i,
    input logic       [Ways-1:0]               dirty_i,
    input logic       [Ways-1:0]               victim_i,

    output logic [Ways-1:0] hits_o,
    output logic [Ways-1:0] whole_o,             // every byte is dirty
    output logic            needs_request_o,
    output logic            needs_write_back_o
);

  logic [Ways-1:0] same;
  always_comb begin
    {same, whole_o} = '0;
    if (loads_i || stores_i || atomic_i) begin
      for (int way = 0; way < Ways; way++) begin
        same[way]    = tags_i[way] == tag_i;
        whole_o[way] = dirty_i[way] && masks_i[way] == '1;
      end
    end
  end

  assign hits_o = same & (filled_i | dirty_i);

  logic evicts, flushes;
  assign evicts             = hits_o == '0 && (victim_i & dirty_i) != '0;
  assign flushes            = releases_dirty_i || atomic_i && (same & dirty_i) != '0;
  assign needs_write_back_o = flushes || (loads_i || stores_i) && evicts;
  assign needs_request_o    = flushes || stores_i && evicts || loads_i && (same & (filled_i | whole_o)) == '0;

endmodule
