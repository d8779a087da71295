// The position of the lowest bit that is set, in logarithmic depth; 0 if none is.
module paag_find_first
  import paag_pkg::*;
#(
    parameter  int unsigned Width     = 4,
    localparam int unsigned IndexBits = bits_for(Width)
) (
    input  logic [    Width-1:0] bits_i,
    output logic [IndexBits-1:0] index_o
);

  typedef logic [Width-1:0] bits_t;

  // For each bit of an index, the positions that have it.
  function automatic logic [IndexBits-1:0][Width-1:0] positions();
    logic [IndexBits-1:0][Width-1:0] all;
    for (int place = 0; place < IndexBits; place++) begin
      for (int i = 0; i < Width; i++) all[place][i] = i[place];
    end
    return all;
  endfunction
  localparam logic [IndexBits-1:0][Width-1:0] Positions = positions();

  bits_t lowest;
  assign lowest = bits_i & -bits_i;

  always_comb begin
    for (int place = 0; place < IndexBits; place++) index_o[place] = |(lowest & Positions[place]);
  end

endmodule
