// The two stages ahead of the attempt. Fetch reads one set of the instruction cache; decode picks
// the way. They run on past branches, and a miss does nothing until it comes to be attempted.
// Words are looked up in the table of encodings as they are filled, which leaves decode the time to
// read registers.
module paag_fetch
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic    fetch_i,      // the stages move on
    input  pc_t     fetch_pc_i,
    input  thread_t thread_i,     // of the decode stage
    output pc_t     following_o,  // the word after the last that was fetched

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

  pc_t decode_pc_q;
  set_t fetch_set, fill_set;
  assign fetch_set   = set_of(fetch_pc_i);
  assign fill_set    = set_of(fill_pc_i);
  assign following_o = decode_pc_q + 1'b1;

  always_ff @(posedge clk_i) begin
    if (fetch_i) decode_pc_q <= fetch_pc_i;
  end

  typedef struct packed {
    encoding_t encoding;
    word_t     word;
  } entry_t;
  typedef entry_t [LineWords-1:0] entries_t;

  entries_t fill_entries;
  always_comb begin
    fill_entries = '0;
    if (fill_i) begin
      for (int i = 0; i < LineWords; i++) begin
        fill_entries[i] = {encoding_of(fill_line_i[i][31:26], fill_line_i[i][7:0]), fill_line_i[i]};
      end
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
  entry_t entries[Ways];

  for (genvar way = 0; way < Ways; way++) begin : gen_ways
    logic [Sets-1:0] valid_q;
    line_tag_t tags_q[Sets];
    entries_t lines_q[Sets];

    always_ff @(posedge clk_i) begin
      if (!rst_ni) begin
        valid_q <= '0;
      end else if (fill_i && fill_way == way) begin
        valid_q[fill_set] <= 1'b1;
        tags_q[fill_set]  <= fill_pc_i[PcBits-1:TagShift];
        lines_q[fill_set] <= fill_entries;
      end
    end

    logic read_valid_q;
    line_tag_t read_tag_q;
    entry_t read_entry_q;

    always_ff @(posedge clk_i) begin
      if (fetch_i) begin
        read_valid_q <= valid_q[fetch_set];
        read_tag_q   <= tags_q[fetch_set];
        read_entry_q <= lines_q[fetch_set][word_index_t'(fetch_pc_i)];
      end
    end

    assign hits[way]    = read_valid_q && read_tag_q == decode_pc_q[PcBits-1:TagShift];
    assign entries[way] = hits[way] ? read_entry_q : '0;
  end

  entry_t entry;
  always_comb begin
    entry = '0;
    for (int way = 0; way < Ways; way++) entry |= entries[way];
  end

  inst_t inst;
  paag_decoder u_decoder (
      .encoding_i(entry.encoding),
      .word_i    (entry.word[25:0]),
      .inst_o    (inst)
  );

  assign feed_o = '{thread: thread_i, pc: decode_pc_q, inst: inst, word: entry.word};
  assign hit_o  = hits != '0;

endmodule
