// The host reads and writes memory at its homes in no time, so it needs a back door to each bank.
// A line's bytes are DRAM's, unless a slot holds them; over them lie the write-backs in the queue.
module paag_bank_backdoor
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
  import paag_bank_pkg::*;
;

  import "DPI-C" function void paag_flushed(int address, bit [8*MemoryLineBytes-1:0] line);

  typedef logic [MemoryLineBytes-1:0][7:0] bytes_t;

  function automatic miss_index_t queued(int position);
    return miss_index_t'((32'(u_queue.head_q) + position) % BankMissSlots);
  endfunction

  function automatic logic is_valid(bank_set_t set, bank_way_t way);
    return u_directory.used_q[set] && u_directory.valid_q[set][way];
  endfunction

  function automatic word_t line_at(bank_set_t set, bank_way_t way);
    return {u_directory.tags_q[bank_slot_of(set, way)], OffsetBits'(0)};
  endfunction

  // The slot with the line's bytes, else -1. A new line's come as its first request leaves the
  // queue, and a victim's stay until that request is ripe.
  function automatic int slot_holding(word_t line);
    bank_set_t set = bank_set_of(line);
    int in_directory = -1, as_victim = -1;
    for (int way = 0; way < BankWays; way++) begin
      if (is_valid(set, bank_way_t'(way)) && line_at(set, bank_way_t'(way)) == line) begin
        in_directory = 32'(bank_slot_of(set, bank_way_t'(way)));
      end
    end
    for (int i = 0; i < 32'(u_queue.count_q); i++) begin
      accepted_t entry = u_queue.entries_q[queued(i)];
      if (entry.allocates && line_of(entry.request.address) == line) in_directory = -1;
      if (i >= 32'(u_queue.ripe_count_q) && entry.writes_victim && entry.victim == line) begin
        as_victim = 32'(entry.slot);
      end
    end
    return as_victim >= 0 ? as_victim : in_directory;
  endfunction

  function automatic logic is_queued_for(int position, word_t address);
    return line_of(u_queue.entries_q[queued(position)].request.address) == line_of(address);
  endfunction

  export "DPI-C" function paag_peek_home;
  function automatic byte paag_peek_home(int address, byte in_dram);
    int slot = slot_holding(line_of(address));
    logic [OffsetBits-1:0] offset = OffsetBits'(address);
    bytes_t bytes = {MemoryLineBytes{in_dram}};
    if (slot >= 0) bytes = u_bank.lines_q[slot];
    if (u_bank.hit_writes && 32'(u_bank.hit_slot) == slot) bytes = u_bank.u_hit_port.line_q;
    if (u_bank.queue_writes && 32'(u_bank.queue_slot) == slot) bytes = u_bank.u_queue_port.line_q;
    for (int i = 0; i < 32'(u_queue.count_q); i++) begin
      write_back_t written = u_queue.data_q[queued(i)];
      if (is_queued_for(i, address)) bytes = overlaid(bytes, written.data, written.mask);
    end
    return bytes[offset];
  endfunction

  // The host has written DRAM; every other copy of the byte follows.
  export "DPI-C" function paag_poke_bank;
  function automatic void paag_poke_bank(int address, byte value);
    int slot = slot_holding(line_of(address));
    int low = 8 * (address & MemoryLineBytes - 1);
    if (slot >= 0) u_bank.lines_q[slot][low/32][low%32+:8] = value;
    if (32'(u_bank.hit_slot) == slot) u_bank.u_hit_port.line_q[low/32][low%32+:8] = value;
    if (32'(u_bank.queue_slot) == slot) u_bank.u_queue_port.line_q[low/32][low%32+:8] = value;
    for (int i = 0; i < 32'(u_queue.count_q); i++) begin
      if (is_queued_for(i, address)) u_queue.data_q[queued(i)].data[low/32][low%32+:8] = value;
    end
    if (u_bank.dram_done_i && u_queue.entries_q[first_dram_job()].reads_dram &&
        line_of(u_queue.entries_q[first_dram_job()].request.address) == line_of(address)) begin
      paag_testbench.lines_from_dram[home_of(address)][low/32][low%32+:8] = value;
    end
  endfunction

  // The request whose line DRAM is offering.
  function automatic miss_index_t first_dram_job();
    for (int i = 0; i < 32'(u_queue.count_q); i++) begin
      accepted_t entry = u_queue.entries_q[queued(i)];
      if (entry.reads_dram || entry.writes_victim) return queued(i);
    end
    return '0;
  endfunction

  // Gives every dirty line of a bank that has settled.
  export "DPI-C" function paag_flush_bank;
  function automatic void paag_flush_bank();
    for (int slot = 0; slot < BankSlots; slot++) begin
      bank_set_t set = bank_set_t'(slot / BankWays);
      bank_way_t way = bank_way_t'(slot % BankWays);
      if (is_valid(set, way) && u_directory.dirty_q[set][way]) begin
        paag_flushed(line_at(set, way), u_bank.lines_q[slot]);
      end
    end
  endfunction

endmodule
