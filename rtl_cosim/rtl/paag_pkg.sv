// The types on the cluster's wires, and what follows from the settings.
package paag_pkg;
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_counter_pkg::*;

  // The width of an index into `count` things.
  function automatic int unsigned bits_for(int unsigned count);
    return count > 1 ? $clog2(count) : 1;
  endfunction

  function automatic int unsigned larger(int unsigned a, int unsigned b);
    return a > b ? a : b;
  endfunction

  localparam int unsigned Pes = ArrayRows * ArrayCols;
  localparam int unsigned Directions = 4;
  localparam int unsigned LineWords = MemoryLineBytes / 4;
  localparam int unsigned OffsetBits = $clog2(MemoryLineBytes);
  localparam int unsigned PcBits = $clog2(TextLimit) - 2;

  typedef logic [31:0] word_t;
  typedef logic [PcBits-1:0] pc_t;  // counts words
  typedef logic [5:0] register_t;
  typedef logic [Directions-1:0] directions_t;  // from bit 0: north, east, south, west
  typedef logic [bits_for(Pes)-1:0] pe_t;
  typedef logic [1:0] size_t;  // an access has 2 ** size bytes

  // ---- Memory

  localparam word_t StacksTop = 32'hffff0000;
  localparam word_t SerialStackBytes = MemoryMainStackKib * 1024;
  localparam word_t WorkerStackBytes = MemoryStackKib * 1024;
  localparam word_t StackSkew = 256;

  function automatic word_t worker_stack_top(int unsigned worker);
    return StacksTop - SerialStackBytes - worker * (WorkerStackBytes + StackSkew) - StackSkew;
  endfunction

  // The host's part of the memory map.
  typedef struct packed {
    word_t code_end;
    word_t data_begin;
    word_t heap_end;
  } memory_map_t;

  typedef logic [LineWords-1:0][31:0] line_t;
  typedef logic [LineWords-1:0][3:0] line_mask_t;
  typedef logic [OffsetBits-3:0] word_index_t;

  typedef struct packed {
    access_e access;
    logic    atomic;
    op_e     op;       // these four are of an atomic
    size_t   size;
    word_t   b;
    word_t   c;
    word_t   address;
  } request_t;

  typedef struct packed {
    line_mask_t mask;
    line_t      data;
  } write_back_t;

  // A miss of the bank: first the write, then the read.
  typedef struct packed {
    logic  write;
    logic  read;
    word_t write_address;
    word_t read_address;
  } dram_job_t;

  function automatic logic is_write_back(access_e access);
    return access inside {AccessWritePart, AccessWriteWhole};
  endfunction

  function automatic word_t line_of(word_t address);
    return address & ~word_t'(MemoryLineBytes - 1);
  endfunction

  function automatic word_index_t word_in_line(word_t address);
    return word_index_t'(address / 4);
  endfunction

  function automatic logic [3:0] bytes_of(size_t size, logic [1:0] offset);
    return {size[1], size[1], |size, 1'b1} << offset;
  endfunction

  function automatic word_t bits_of(logic [3:0] bytes);
    return {{8{bytes[3]}}, {8{bytes[2]}}, {8{bytes[1]}}, {8{bytes[0]}}};
  endfunction

  // An access's value in every place of a word that it could have.
  function automatic word_t repeated(word_t value, size_t size);
    return size[1] ? value : size[0] ? {2{value[15:0]}} : {4{value[7:0]}};
  endfunction

  function automatic word_t extracted(word_t word, logic [1:0] offset, size_t size, logic signs);
    logic [15:0] half = offset[1] ? word[31:16] : word[15:0];
    logic [7:0] single = offset[0] ? half[15:8] : half[7:0];
    if (size[1]) return word;
    return size[0] ? {{16{signs && half[15]}}, half} : {{24{signs && single[7]}}, single};
  endfunction

  function automatic line_t overlaid(line_t under, line_t over, line_mask_t mask);
    line_t line;
    for (int i = 0; i < LineWords; i++) begin
      line[i] = under[i] & ~bits_of(mask[i]) | over[i] & bits_of(mask[i]);
    end
    return line;
  endfunction

  // ---- Instructions

  // Register 0 stands for an operand that is not used, and for a result that goes to no register.
  typedef struct packed {
    op_e         op;
    unit_e       unit;
    format_e     format;
    size_t       size;
    register_t   d;
    register_t   a;
    register_t   b;
    register_t   c;
    logic [1:0]  scale;
    directions_t receives;
    directions_t sends;
  } inst_t;

  // What the decode stage holds.
  typedef struct packed {
    pc_t   pc;
    inst_t inst;
    word_t word;
  } feed_t;

  // From a sequencer to one of its lanes, about the attempt of this cycle. An idle sequencer sets
  // only the slot.
  typedef struct packed {
    counter_e slot;      // the unit or the stall that the cycle is charged to
    logic     selected;  // known early: the lane issues if the pipeline advances
    logic     advance;   // the feed becomes the instruction that is attempted
    logic     served;    // it has passed check 5, though other lanes may not have
    logic     issue;
    logic     request;   // make the write-back or read that the instruction needs first
    logic     call;      // make its atomic or host request
    logic     fetch;     // request its line for the sequencer
    logic     fault;
    logic     counts;    // the sequencer issues, and this is its first lane
  } command_t;

  // From a lane to its sequencer: what would happen if the instruction were to issue.
  typedef struct packed {
    directions_t has_word;
    directions_t has_room;
    logic        off_edge;       // it sends where there is no neighbour
    logic        invalid;        // it fails check 4
    logic        needs_request;
    logic        waiting;        // a request has not been answered
    logic        stopped;        // the host has stopped this PE
    logic        jumps;
    pc_t         target;
  } report_t;

  // An instruction between issue and retirement has a tag.
  localparam int unsigned TagBits =
      $clog2(larger(larger(PeLoadLatency, PeMultiplyLatency), PeFloatLatency) + 2);
  typedef logic [TagBits-1:0] tag_t;

  typedef struct packed {
    register_t d;
    tag_t      tag;
  } destination_t;

  typedef struct packed {
    logic         valid;
    destination_t destination;
    word_t        value;
  } result_t;

  // The units of more than one cycle: load, multiply, float, and the two dividers.
  localparam int unsigned LateResults = 4;

  // ---- The other ports of a PE

  typedef struct packed {
    directions_t neighbours;
    logic [7:0]  row;
    logic [7:0]  col;
    pe_t         id;
    word_t       stack_top;
  } place_t;

  // From the cluster controller. The first attempt is due two cycles after `start` or `resume`.
  typedef struct packed {
    logic start;          // of every worker
    logic resume;         // of serial code
    logic leave_barrier;  // workers go on in the next cycle
    logic halt;           // no attempt may be made
    logic in_launch;
    logic simd;
    pc_t  start_pc;
  } control_t;

  typedef struct packed {
    logic [63:0] cycle;
    word_t       entry;
    word_t       argument;
  } specials_t;

  // Of a sequencer.
  typedef struct packed {
    logic ended;
    logic at_barrier;
  } status_t;

  typedef struct packed {
    logic         valid;
    launch_mode_e mode;
    pc_t          resume_pc;
    word_t        entry;
    word_t        argument;
  } launch_t;

  typedef struct packed {
    logic  valid;
    word_t word;
  } flit_t;

  // A channel's oldest two words, counting one that arrives now. Only one that has come is valid.
  typedef struct packed {
    logic        valid;
    word_t [1:0] words;
  } inbound_t;

  typedef struct packed {
    logic  valid;
    logic  mark;
    word_t a;
    word_t b;
    word_t c;
  } host_call_t;

  typedef struct packed {
    logic  stop;
    word_t value;
  } host_answer_t;

  // What a PE's counters count in this cycle.
  typedef struct packed {
    counter_e slot;
    logic     counts_issue;
    logic     icache_miss;
    logic     load_miss;
    logic     store_miss;
    logic     write_back;
    logic     fault;
    pc_t      pc;     // of a fault or a host call
  } activity_t;

  typedef struct packed {
    logic  valid;
    pc_t   pc;
    word_t word;
    word_t result;
  } retirement_t;

  // A debugger's look at one byte of a data cache.
  typedef struct packed {
    logic       held;
    logic [7:0] value;
  } peek_t;

  // ---- The cluster

  // What the bank's counters count for one PE in this cycle.
  typedef struct packed {
    logic queued;
    logic accepted;
    logic missed;
    logic dram_read;
    logic dram_write;
  } bank_activity_t;

  // What the bank does with requests in this cycle.
  typedef struct packed {
    logic accepts;
    logic write_back;
    logic joins_queue;
    logic misses;
    logic dram_read;
    logic dram_write;
    pe_t  accepted_pe;
    logic hit_reads;    // the line of an earlier hit is read
    pe_t  hit_pe;
    logic queue_reads;  // a read or an atomic leaves the miss queue, with its line
    pe_t  queue_pe;
  } bank_news_t;

  typedef struct packed {
    logic                 controller;
    logic [ArrayRows-1:0] rows;
    logic [Pes-1:0]       pes;
  } busy_t;

  // In the cycle after the `end` that causes it.
  typedef enum logic [1:0] {
    EndingNone,
    EndingOfLaunch,
    EndingWithWordsLeft,
    EndingOfProgram
  } ending_e;

endpackage
