// A PE's data cache and its requests. Tags are looked up in the cycle of the attempt; data is read
// or written in the next. A request for which the whole PE waits changes nothing until its answer.
`include "paag_assert.svh"

module paag_data_cache
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The instruction that is attempted, and what it needs first
    input  thread_t  thread_i,
    input  unit_e    unit_i,
    input  op_e      op_i,
    input  size_t    size_i,
    input  word_t    address_i,
    input  word_t    b_i,
    input  word_t    c_i,
    input  logic     may_step_aside_i,
    output logic     needs_request_o,
    output logic     needs_write_back_o,
    output logic     store_misses_o,
    output logic     answered_o,
    output logic     waiting_o,
    output threads_t awaited_o,

    // What is done about it: at most one of these
    input logic  issue_i,
    input logic  request_i,
    input logic  call_i,
    input logic  fetch_i,
    input word_t fetch_address_i,
    input logic  start_i,

    // The cycle after a load's or a store's issue; the scratchpad's address is the request's.
    output flit_t      loaded_o,
    output logic       scratchpad_load_o,
    output logic [3:0] scratchpad_bytes_o,
    output word_t      stored_o,
    input  word_t      scratchpad_word_i,

    output logic        request_valid_o,
    output request_t    request_o,
    output write_back_t write_back_o,
    input  askers_t     answering_i,
    output asker_t      answer_choice_o,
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

  typedef struct packed {
    logic [Slots-1:0] filled;
    logic [Slots-1:0] dirty;
  } flags_t;

  flags_t flags_q;
  line_tag_t [Ways-1:0] tags_q[Sets];
  line_mask_t [Ways-1:0] masks_q[Sets];  // of the dirty bytes, if the line is dirty
  ways_t whole_q[Sets];  // those masks that are full
  line_t lines_q[Slots];

  function automatic set_t set_at(slot_t slot);
    return set_t'(32'(slot) / Ways);
  endfunction

  function automatic way_t way_at(slot_t slot);
    return way_t'(32'(slot) % Ways);
  endfunction

  function automatic line_mask_t dirty_bytes(slot_t slot);
    return flags_q.dirty[slot] ? masks_q[set_at(slot)][way_at(slot)] : '0;
  endfunction

  // ---- The look-up

  // Once a request has been answered, the instruction issues whatever has become of its line.
  logic loads, stores, atomic, remote, releases, acquires, in_scratchpad;
  assign loads         = unit_i == UnitLoad;
  assign stores        = unit_i == UnitStore;
  assign atomic        = unit_i == UnitAtomic && !answered_o;
  assign remote        = is_remote(op_i);
  assign releases      = op_i inside {OpRelease, OpBarrier, OpSwitch, OpEnd, OpLaunch, OpHost};
  assign acquires      = op_i inside {OpAcquire, OpBarrier, OpSwitch, OpHost};
  assign in_scratchpad = is_in_scratchpad(address_i);

  set_t set;
  ways_t filled, dirty, hits, whole, victim, chosen, stored_ways, tagged_ways;
  way_t way;
  slot_t first_dirty;
  logic stale, caches_store, fills, uses_line, loading, storing, filling, acquiring;

  assign set            = set_of(address_i);
  assign filled         = flags_q.filled[slot_of(set, '0)+:Ways];
  assign dirty          = flags_q.dirty[slot_of(set, '0)+:Ways];
  assign whole          = dirty & whole_q[set];
  assign caches_store   = stores && !in_scratchpad;
  assign store_misses_o = caches_store && hits == '0;
  assign fills          = loads && answered_o && !stale && hits == '0 && (victim & dirty) == '0;

  paag_cache_lookup #(
      .Ways    (Ways),
      .TagWidth($bits(line_tag_t))
  ) u_lookup (
      .loads_i         (loads),
      .stores_i        (stores),
      .atomic_i        (atomic),
      .releases_dirty_i(releases && flags_q.dirty != '0),
      .elsewhere_i     (in_scratchpad || answered_o),
      .tag_i           (address_i[31:TagShift]),
      .tags_i          (tags_q[set]),
      .filled_i        (filled),
      .dirty_i         (dirty),
      .whole_i         (whole),
      .victim_i        (victim),
      .hits_o          (hits),
      .needs_request_o,
      .needs_write_back_o
  );

  paag_way_chooser #(
      .Sets(Sets),
      .Ways(Ways)
  ) u_way_chooser (
      .clk_i,
      .set_i     (set),
      .hits_i    (hits),
      .occupied_i(filled | dirty),
      .victim_o  (victim),
      .chosen_o  (chosen),
      .way_o     (way),
      .use_i     (uses_line)
  );

  paag_find_first #(
      .Width(Slots)
  ) u_first_dirty (
      .bits_i (releases ? flags_q.dirty : '0),
      .index_o(first_dirty)
  );

  logic would_use;
  assign would_use = caches_store || loads && (hits != '0 || fills);

  paag_late_gate #(
      .Width(5 + 2 * Ways)
  ) u_effects (
      .late_i(issue_i),
      .early_i({
        {would_use, loads, stores, fills, acquires},
        caches_store ? chosen : ways_t'(0),
        (caches_store || fills) && hits == '0 ? victim : ways_t'(0)
      }),
      .enables_o({uses_line, loading, storing, filling, acquiring, stored_ways, tagged_ways})
  );

  // ---- The request, or the second cycle of a load or store

  slot_t slot_q;
  request_t request_q;
  logic hit_q, aside_q, in_scratchpad_q, answered_q, loading_q, storing_q, filling_q, acquired_q;

  function automatic word_t line_address(set_t of_set, line_tag_t tag);
    return {tag, TagShift'(32'(of_set) * MemoryLineBytes)};
  endfunction

  function automatic request_t request();
    request_t made = '{
        asker: asker_t'(thread_i),
        remote: 1'b0,
        remote_row: b_i[11:6],
        remote_col: b_i[5:0],
        access: AccessRead,
        atomic: 1'b0,
        op: op_i,
        size: size_i,
        b: b_i,
        c: c_i,
        address: address_i
    };
    set_t dirty_set = set_at(first_dirty);
    way_t dirty_way = way_at(first_dirty);
    line_tag_t tag = '0;
    for (int i = 0; i < Ways; i++) tag |= victim[i] ? tags_q[set][i] : '0;

    if (fetch_i) begin
      made.asker   = Fetcher;
      made.address = fetch_address_i;
    end else if (remote) begin
      made.access = op_i == OpRemoteLoad ? AccessRead : AccessModify;
      made.remote = 1'b1;
    end else if (releases) begin
      made.access  = whole_q[dirty_set][dirty_way] ? AccessWriteWhole : AccessWritePart;
      made.address = line_address(dirty_set, tags_q[dirty_set][dirty_way]);
    end else if (needs_write_back_o) begin
      made.access = (chosen & whole) != '0 ? AccessWriteWhole : AccessWritePart;
      if (!atomic) made.address = line_address(set, tag);
    end else if (atomic) begin
      made.access = op_i == OpLoad ? AccessRead : AccessModify;
      made.atomic = 1'b1;
    end
    return made;
  endfunction

  logic waiting_q, fetches, answer_valid;
  assign fetches         = request_q.asker == Fetcher;
  assign waiting_o       = waiting_q || request_valid_o && !aside_q;
  assign answer_valid    = waiting_q && answering_i[request_q.asker];
  assign answer_choice_o = waiting_q && fetches ? Fetcher : asker_t'(thread_i);
  assign request_o       = request_q;

  always_ff @(posedge clk_i) begin
    request_valid_o <= request_i || call_i && (atomic || remote) || fetch_i;
    waiting_q       <= rst_ni && waiting_o && !answer_valid;
    loading_q       <= loading;
    storing_q       <= storing;
    filling_q       <= filling;
    acquired_q      <= acquiring;
    if (!waiting_o && (loads || stores || atomic || remote || releases || fetch_i)) begin
      slot_q          <= releases ? first_dirty : slot_of(set, way);
      request_q       <= request();
      hit_q           <= hits != '0;
      in_scratchpad_q <= in_scratchpad;
      answered_q      <= answered_o;
      aside_q         <= may_step_aside_i && !fetch_i && !needs_write_back_o &&
          (atomic || remote || loads && hits == '0);
    end
  end

  logic writes_back, keeps_answer, reads;
  assign writes_back  = request_valid_o && is_write_back(request_q.access);
  assign keeps_answer = aside_q || request_q.atomic || request_q.remote;
  assign reads        = request_q.access == AccessRead && !keeps_answer && !fetches;

  paag_aside_requests u_aside (
      .clk_i,
      .rst_ni,
      .kept_i     (request_valid_o && keeps_answer),
      .aside_i    (request_valid_o && aside_q),
      .changes_i  (writes_back || request_valid_o && request_q.atomic),
      .address_i  (request_q.address),
      .answering_i(answering_i[PeThreads-1:0]),
      .acquired_i (acquired_q),
      .thread_i,
      .issue_i,
      .answered_o,
      .stale_o    (stale),
      .awaited_o
  );

  word_index_t index;
  logic [3:0] bytes, stored_bytes;
  assign index              = word_in_line(request_q.address);
  assign bytes              = storing_q ? bytes_of(request_q.size, request_q.address[1:0]) : '0;
  assign stored_bytes       = in_scratchpad_q ? '0 : bytes;
  assign scratchpad_bytes_o = in_scratchpad_q ? bytes : '0;
  assign scratchpad_load_o  = in_scratchpad_q && loading_q;
  assign stored_o           = repeated(request_q.c, request_q.size);

  function automatic word_t loaded();
    word_t word = in_scratchpad_q ? scratchpad_word_i :
        answered_q ? answer_i[index] : lines_q[slot_q][index];
    return extracted(word, request_q.address[1:0], request_q.size, request_q.op == OpLoadSigned);
  endfunction

  always_comb begin
    write_back_o = '0;
    if (writes_back) write_back_o = '{mask: dirty_bytes(slot_q), data: lines_q[slot_q]};
  end

  always_comb begin
    loaded_o = '0;
    if (loading_q) loaded_o = {1'b1, loaded()};
  end

  // ---- Changes of state

  function automatic line_mask_t mask_after_store(way_t in_way);
    line_mask_t mask = in_line(address_i, bytes_of(size_i, address_i[1:0]));
    return dirty[in_way] ? mask | masks_q[set][in_way] : mask;
  endfunction

  always_ff @(posedge clk_i) begin
    for (int i = 0; i < Ways; i++) begin
      if (tagged_ways[i]) tags_q[set][i] <= address_i[31:TagShift];
      if (stored_ways[i]) begin
        masks_q[set][i] <= mask_after_store(way_t'(i));
        whole_q[set][i] <= mask_after_store(way_t'(i)) == '1;
      end
    end
    for (int i = 0; i < 4; i++) begin
      if (stored_bytes[i]) lines_q[slot_q][index][8*i+:8] <= stored_o[8*i+:8];
    end
    if (answer_valid && reads) begin
      tags_q[set_at(slot_q)][way_at(slot_q)] <= request_q.address[31:TagShift];
    end
    if (answer_valid && reads || filling_q) begin
      lines_q[slot_q] <= overlaid(answer_i, lines_q[slot_q], dirty_bytes(slot_q));
    end
  end

  flags_t if_issued, otherwise;

  always_comb begin
    if_issued = flags_q;
    if (acquires) if_issued.filled = '0;
    if (fills) if_issued.filled[slot_of(set, '0)+:Ways] = filled | victim;
    if (caches_store) begin
      if_issued.dirty[slot_of(set, '0)+:Ways]  = dirty | chosen;
      if_issued.filled[slot_of(set, '0)+:Ways] = hits != '0 ? filled : filled & ~victim;
    end
  end

  always_comb begin
    otherwise = flags_q;
    if (request_valid_o && request_q.atomic && hit_q) otherwise.filled[slot_q] = 1'b0;
    if (answer_valid) begin
      if (reads || request_q.access == AccessWriteWhole) otherwise.filled[slot_q] = 1'b1;
      if (is_write_back(request_q.access)) otherwise.dirty[slot_q] = 1'b0;
    end
    if (start_i) otherwise.filled = '0;
    if (!rst_ni) otherwise = '0;
  end

  paag_late_register #(
      .Width($bits(flags_t))
  ) u_flags (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (if_issued),
      .if_clear_i(otherwise),
      .value_o   (flags_q)
  );

  // ---- The debugger's port

  function automatic peek_t peeked(word_t address);
    peek_t found = '0;
    word_index_t at = word_in_line(address);
    logic [1:0] offset = address[1:0];
    for (int i = 0; i < Ways; i++) begin
      slot_t slot = slot_of(set_of(address), way_t'(i));
      line_mask_t held = flags_q.filled[slot] ? '1 : dirty_bytes(slot);
      logic being_stored = slot == slot_q && at == index && stored_bytes[offset];
      word_t word = being_stored ? stored_o :
          slot == slot_q && filling_q ? answer_i[at] : lines_q[slot][at];
      if (tags_q[set_of(address)][i] == address[31:TagShift] && held[at][offset]) begin
        found |= {1'b1, word[8*offset+:8]};
      end
    end
    return found;
  endfunction

  always_comb begin
    peek_o = '0;
    if (peek_i.valid) peek_o = peeked(peek_i.word);
  end

  `PAAG_ASSERT(ALineIsInOneWay, $onehot0(hits))
  `PAAG_ASSERT(OnlyRequestsAreAnswered, answer_valid || (answering_i & ~askers_t'(awaited_o)) == '0)
  `PAAG_ASSERT(OneRequestAtATime, !waiting_o || !(issue_i || request_i || call_i || fetch_i))

endmodule
