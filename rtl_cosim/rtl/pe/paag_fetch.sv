// The two stages ahead of the attempt. Fetch reads one set of the instruction cache; decode picks
// the way. They run on past branches, and a miss does nothing until it comes to be attempted.
module paag_fetch
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input logic restart_i,     // fetch from restart_pc_i in this cycle
    input pc_t  restart_pc_i,
    input logic advance_i,     // the feed is taken

    output feed_t feed_o,
    output logic  hit_o,

    input logic  fill_i,
    input pc_t   fill_pc_i,
    input line_t fill_line_i
);

  localparam int unsigned Ways = PeIcacheWays;
  localparam int unsigned Sets = PeIcacheKib * 1024 / MemoryLineBytes / Ways;
  localparam int unsigned TagShift = $clog2(Sets * LineWords);

  typedef logic [bits_for(Sets)-1:0] set_t;
  typedef logic [bits_for(Ways)-1:0] way_t;
  typedef logic [PcBits-TagShift-1:0] line_tag_t;

  function automatic set_t set_of(pc_t pc);
    return set_t'(32'(pc) / LineWords % Sets);
  endfunction

  pc_t fetch_pc, following_q, decode_pc_q;
  set_t fetch_set, fill_set;
  assign fetch_pc  = restart_i ? restart_pc_i : following_q;
  assign fetch_set = set_of(fetch_pc);
  assign fill_set  = set_of(fill_pc_i);

  always_ff @(posedge clk_i) begin
    if (restart_i || advance_i) begin
      decode_pc_q <= fetch_pc;
      following_q <= fetch_pc + 1'b1;
    end
  end

  // Each set replaces its ways in turn. `used_q` spares the turns a reset.
  logic [Sets-1:0] used_q;
  way_t turn_q[Sets];
  way_t fill_way;
  assign fill_way = used_q[fill_set] ? turn_q[fill_set] : '0;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      used_q <= '0;
    end else if (fill_i) begin
      used_q[fill_set] <= 1'b1;
      turn_q[fill_set] <= way_t'((32'(fill_way) + 1) % Ways);
    end
  end

  logic [Ways-1:0] hits;
  word_t words[Ways];

  for (genvar way = 0; way < Ways; way++) begin : gen_ways
    logic [Sets-1:0] valid_q;
    line_tag_t tags_q[Sets];
    line_t lines_q[Sets];

    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        valid_q <= '0;
      end else if (fill_i && fill_way == way) begin
        valid_q[fill_set] <= 1'b1;
        tags_q[fill_set]  <= fill_pc_i[PcBits-1:TagShift];
        lines_q[fill_set] <= fill_line_i;
      end
    end

    logic read_valid_q;
    line_tag_t read_tag_q;
    word_t read_word_q;

    always_ff @(posedge clk_i) begin
      if (restart_i || advance_i) begin
        read_valid_q <= valid_q[fetch_set];
        read_tag_q   <= tags_q[fetch_set];
        read_word_q  <= lines_q[fetch_set][word_index_t'(fetch_pc)];
      end
    end

    assign hits[way]  = read_valid_q && read_tag_q == decode_pc_q[PcBits-1:TagShift];
    assign words[way] = hits[way] ? read_word_q : '0;
  end

  word_t word;
  always_comb begin
    word = '0;
    for (int way = 0; way < Ways; way++) word |= words[way];
  end

  inst_t inst;
  paag_decoder u_decoder (
      .word_i(word),
      .inst_o(inst)
  );

  assign feed_o = '{pc: decode_pc_q, inst: inst, word: word};
  assign hit_o  = hits != '0;

endmodule
