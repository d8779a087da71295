// A PE's data cache, and its one request. Tags are looked up in the cycle of the attempt; data is
// read in the next. The PE waits for every answer, so a request's line stays as it is until then.
`include "paag_assert.svh"

module paag_data_cache
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The instruction that is attempted, and what it needs first
    input  unit_e unit_i,
    input  op_e   op_i,
    input  size_t size_i,
    input  word_t address_i,
    input  word_t b_i,
    input  word_t c_i,
    output logic  needs_request_o,
    output logic  needs_write_back_o,
    output logic  store_misses_o,
    output logic  waiting_o,

    // What is done about it: at most one of these
    input logic  issue_i,
    input logic  request_i,
    input logic  atomic_i,
    input logic  fetch_i,
    input word_t fetch_address_i,
    input logic  start_i,

    output flit_t loaded_o,         // in the cycle after issue
    output word_t atomic_result_o,  // from the answer on

    output logic        request_valid_o,
    output request_t    request_o,
    output write_back_t write_back_o,
    input  logic        answer_valid_i,
    input  line_t       answer_i,

    input  flit_t peek_i,
    output peek_t peek_o
);

  localparam int unsigned Ways = PeDcacheWays;
  localparam int unsigned Slots = PeDcacheKib * 1024 / MemoryLineBytes;
  localparam int unsigned Sets = Slots / Ways;
  localparam int unsigned TagShift = $clog2(Sets * MemoryLineBytes);

  typedef logic [Ways-1:0] ways_t;
  typedef logic [bits_for(Ways)-1:0] way_t;
  typedef logic [bits_for(Sets)-1:0] set_t;
  typedef logic [bits_for(Slots)-1:0] slot_t;
  typedef logic [31-TagShift:0] line_tag_t;

  function automatic set_t set_of(word_t address);
    return set_t'(address / MemoryLineBytes % Sets);
  endfunction

  function automatic slot_t slot_of(set_t set, way_t way);
    return slot_t'(32'(set) * Ways + 32'(way));
  endfunction

  logic [Slots-1:0] filled_q, dirty_q;
  line_tag_t tags_q[Slots];
  line_mask_t masks_q[Slots];  // of the dirty bytes, if the line is dirty
  line_t lines_q[Slots];

  function automatic line_mask_t dirty_bytes(slot_t slot);
    return dirty_q[slot] ? masks_q[slot] : '0;
  endfunction

  // ---- The look-up

  logic loads, stores, atomic, releases, acquires;
  assign loads    = unit_i == UnitLoad;
  assign stores   = unit_i == UnitStore;
  assign atomic   = unit_i == UnitAtomic;
  assign releases = op_i inside {OpRelease, OpBarrier, OpEnd, OpLaunch, OpHost};
  assign acquires = op_i inside {OpAcquire, OpBarrier, OpHost};

  set_t set;
  ways_t filled, dirty, hits, whole, victim;
  way_t way;
  slot_t slot, first_dirty;

  assign set  = set_of(address_i);
  assign slot = slot_of(set, way);

  always_comb begin
    {filled, dirty, hits, whole} = '0;
    if (loads || stores || atomic) begin
      filled = filled_q[slot_of(set, '0)+:Ways];
      dirty  = dirty_q[slot_of(set, '0)+:Ways];
      for (int i = 0; i < Ways; i++) begin
        hits[i]  = tags_q[slot_of(set, way_t'(i))] == address_i[31:TagShift];
        whole[i] = masks_q[slot_of(set, way_t'(i))] == '1;
      end
      hits &= filled | dirty;
    end
  end

  logic hit, reads;
  assign hit = hits != '0;
  assign reads = request_i && !needs_write_back_o;
  assign needs_write_back_o = releases ? dirty_q != '0 :
      atomic ? (hits & dirty) != '0 : !hit && (victim & dirty) != '0;
  assign needs_request_o = loads ? (hits & (filled | whole)) == '0 : needs_write_back_o;
  assign store_misses_o = stores && !hit;

  paag_way_chooser #(
      .Sets(Sets),
      .Ways(Ways)
  ) u_way_chooser (
      .clk_i,
      .set_i     (set),
      .hits_i    (hits),
      .occupied_i(filled | dirty),
      .victim_o  (victim),
      .way_o     (way),
      .use_i     (issue_i && (loads || stores))
  );

  paag_find_first #(
      .Width(Slots)
  ) u_first_dirty (
      .bits_i (dirty_q),
      .index_o(first_dirty)
  );

  // ---- The request

  typedef enum logic [2:0] {
    AwaitsNothing,
    AwaitsFetch,
    AwaitsRead,
    AwaitsWriteBack,
    AwaitsAtomic
  } awaited_e;

  awaited_e awaited_q;
  slot_t slot_q;  // of the request, or of the load
  word_t address_q, b_q, c_q;
  op_e op_q;
  size_t size_q;
  logic loading_q;

  always_ff @(posedge clk_i) begin
    request_valid_o <= request_i || atomic_i || fetch_i;
    loading_q       <= issue_i && loads;
    if (!waiting_o) begin
      slot_q    <= releases ? first_dirty : slot;
      address_q <= fetch_i ? fetch_address_i : address_i;
      {op_q, size_q, b_q, c_q} <= {op_i, size_i, b_i, c_i};
    end

    if (answer_valid_i) awaited_q <= AwaitsNothing;
    if (fetch_i) awaited_q <= AwaitsFetch;
    if (atomic_i) awaited_q <= AwaitsAtomic;
    if (request_i) awaited_q <= needs_write_back_o ? AwaitsWriteBack : AwaitsRead;
    if (!rst_ni) {awaited_q, request_valid_o, loading_q} <= {AwaitsNothing, 2'b00};
  end

  assign waiting_o = awaited_q != AwaitsNothing;

  always_comb begin
    request_o = '{
        access: awaited_q == AwaitsAtomic && op_q != OpLoad ? AccessModify : AccessRead,
        atomic: awaited_q == AwaitsAtomic,
        op: op_q,
        size: size_q,
        b: b_q,
        c: c_q,
        address: address_q
    };
    write_back_o = '0;
    if (awaited_q == AwaitsWriteBack) begin
      request_o.access  = masks_q[slot_q] == '1 ? AccessWriteWhole : AccessWritePart;
      request_o.address = {tags_q[slot_q], TagShift'(32'(slot_q) / Ways * MemoryLineBytes)};
      write_back_o      = '{mask: masks_q[slot_q], data: lines_q[slot_q]};
    end
  end

  function automatic word_t accessed(word_t word);
    return extracted(word, address_q[1:0], size_q, op_q == OpLoadSigned);
  endfunction

  always_comb begin
    loaded_o = '0;
    if (loading_q) loaded_o = {1'b1, accessed(lines_q[slot_q][word_in_line(address_q)])};
  end

  // ---- Changes of state

  logic [3:0] stored_bytes;
  word_t stored;
  assign stored_bytes = bytes_of(size_i, address_i[1:0]);
  assign stored       = repeated(c_i, size_i);

  // A store's mask is made for each way before the way is known.
  function automatic line_mask_t mask_after_store();
    line_mask_t mask = line_mask_t'(stored_bytes) << 4 * word_in_line(address_i);
    for (int i = 0; i < Ways; i++) mask |= hits[i] ? dirty_bytes(slot_of(set, way_t'(i))) : '0;
    return mask;
  endfunction

  always_ff @(posedge clk_i) begin
    if (issue_i && stores) begin
      for (int i = 0; i < 4; i++) begin
        if (stored_bytes[i]) lines_q[slot][word_in_line(address_i)][8*i+:8] <= stored[8*i+:8];
      end
      masks_q[slot] <= mask_after_store();
      dirty_q[slot] <= 1'b1;
    end
    if (reads || issue_i && store_misses_o) tags_q[slot] <= address_i[31:TagShift];
    if (reads || issue_i && store_misses_o || atomic_i && hit) filled_q[slot] <= 1'b0;

    if (answer_valid_i) begin
      unique case (awaited_q)
        AwaitsRead: begin
          lines_q[slot_q]  <= overlaid(answer_i, lines_q[slot_q], dirty_bytes(slot_q));
          filled_q[slot_q] <= 1'b1;
        end
        AwaitsWriteBack: begin
          dirty_q[slot_q] <= 1'b0;
          if (masks_q[slot_q] == '1) filled_q[slot_q] <= 1'b1;
        end
        AwaitsAtomic: atomic_result_o <= accessed(answer_i[word_in_line(address_q)]);
        default: ;
      endcase
    end

    if (!rst_ni || start_i || issue_i && acquires) filled_q <= '0;
    if (!rst_ni) dirty_q <= '0;
  end

  // ---- The debugger's port

  function automatic peek_t peeked(word_t address);
    peek_t found = '0;
    for (int i = 0; i < Ways; i++) begin
      slot_t place = slot_of(set_of(address), way_t'(i));
      logic [MemoryLineBytes-1:0] held = filled_q[place] ? '1 : dirty_bytes(place);
      logic [MemoryLineBytes-1:0][7:0] bytes = lines_q[place];
      if (tags_q[place] == address[31:TagShift] && held[address[OffsetBits-1:0]]) begin
        found |= {1'b1, bytes[address[OffsetBits-1:0]]};
      end
    end
    return found;
  endfunction

  always_comb begin
    peek_o = '0;
    if (peek_i.valid) peek_o = peeked(peek_i.word);
  end

  `PAAG_ASSERT(ALineIsInOneWay, $onehot0(hits))
  `PAAG_ASSERT(OnlyRequestsAreAnswered, !answer_valid_i || waiting_o)
  `PAAG_ASSERT(OneRequestAtATime, !waiting_o || !(issue_i || request_i || atomic_i || fetch_i))

endmodule
