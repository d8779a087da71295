// The table of docs/timing.md for one set of the data cache: whether an instruction can be served,
// or needs a write-back or a read first.
module paag_cache_lookup #(
    parameter int unsigned Ways     = 2,
    parameter int unsigned TagWidth = 20
) (
    input logic                loads_i,
    input logic                stores_i,
    input logic                atomic_i,
    input logic                releases_dirty_i,
    input logic                elsewhere_i,       // the scratchpad serves it, or an answer
    input logic [TagWidth-1:0] tag_i,

    input logic [Ways-1:0][TagWidth-1:0] tags_i,
    input logic [Ways-1:0]               filled_i,
    input logic [Ways-1:0]               dirty_i,
    input logic [Ways-1:0]               whole_i,   // every byte is dirty
    input logic [Ways-1:0]               victim_i,

    output logic [Ways-1:0] hits_o,
    output logic            needs_request_o,
    output logic            needs_write_back_o
);

  // The tags' comparison is the slowest part, so all else is worked out beside it.
  logic [Ways-1:0] same, would_serve, would_flush;
  for (genvar way = 0; way < Ways; way++) begin : gen_ways
    assign same[way] = tags_i[way] == tag_i;
  end

  logic victim_dirty, asks_if_unserved, would_evict, flushes, served;
  assign would_serve        = filled_i | (loads_i ? whole_i : dirty_i);
  assign would_flush        = atomic_i ? dirty_i : '0;
  assign victim_dirty       = (victim_i & dirty_i) != '0;
  assign asks_if_unserved   = loads_i || stores_i && victim_dirty;
  assign would_evict        = (loads_i || stores_i) && !elsewhere_i && victim_dirty;
  assign flushes            = releases_dirty_i || (same & would_flush) != '0;
  assign served             = elsewhere_i || (same & would_serve) != '0;

  assign hits_o             = same & (filled_i | dirty_i);
  assign needs_request_o    = flushes || asks_if_unserved && !served;
  assign needs_write_back_o = flushes || would_evict && hits_o == '0;

endmodule
