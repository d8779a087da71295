// The types on the array's wires, and what follows from the settings.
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
  localparam int unsigned ClustersDown = (ArrayRows + ClusterRows - 1) / ClusterRows;
  localparam int unsigned ClustersAcross = (ArrayCols + ClusterCols - 1) / ClusterCols;
  localparam int unsigned Clusters = ClustersDown * ClustersAcross;
  localparam int unsigned Directions = 4;
  localparam int unsigned LineWords = MemoryLineBytes / 4;
  localparam int unsigned OffsetBits = $clog2(MemoryLineBytes);
  localparam int unsigned PcBits = $clog2(TextLimit) - 2;

  typedef logic [31:0] word_t;
  typedef logic [PcBits-1:0] pc_t;  // counts words
  typedef logic [5:0] register_t;
  typedef logic [Directions-1:0] directions_t;  // from bit 0: north, east, south, west
  typedef logic [bits_for(Pes)-1:0] pe_t;
  typedef logic [Pes-1:0] pes_t;
  typedef logic [bits_for(PeThreads)-1:0] thread_t;
  typedef logic [PeThreads-1:0] threads_t;
  typedef logic [3:0] thread_count_t;
  typedef logic [1:0] size_t;  // an access has 2 ** size bytes

  // ---- Places

  typedef logic [5:0] coordinate_t;

  typedef struct packed {
    coordinate_t last_row;
    coordinate_t last_col;
    coordinate_t row;
    coordinate_t col;
  } rectangle_t;

  localparam word_t ArrayPlace = (ArrayRows - 1) << 18 | (ArrayCols - 1) << 12;

  function automatic rectangle_t rectangle_of(logic [23:0] place);
    return '{place[11:6] + place[23:18], place[5:0] + place[17:12], place[11:6], place[5:0]};
  endfunction

  function automatic logic is_on_array(word_t place);
    return place[31:24] == '0 && 32'(place[11:6]) + 32'(place[23:18]) < ArrayRows &&
        32'(place[5:0]) + 32'(place[17:12]) < ArrayCols;
  endfunction

  // Those PEs, and the others under their row controllers.
  function automatic pes_t with_their_rows(pes_t pes);
    pes_t all = '0;
    for (int unsigned i = 0; i < Pes; i++) begin
      for (int unsigned col = 0; col < ArrayCols; col++) begin
        if (col / ClusterCols == i % ArrayCols / ClusterCols) all[i] |= pes[i-i%ArrayCols+col];
      end
    end
    return all;
  endfunction

  // ---- Memory

  localparam word_t StacksTop = 32'hffff0000;
  localparam word_t SerialStackBytes = MemoryMainStackKib * 1024;
  localparam word_t WorkerStackBytes = MemoryStackKib * 1024;
  localparam word_t StackSkew = 256;

  function automatic word_t worker_stack_top(int unsigned worker);
    return StacksTop - SerialStackBytes - worker * (WorkerStackBytes + StackSkew) - StackSkew;
  endfunction

  localparam word_t StacksFloor = worker_stack_top(Pes * PeThreads - 1) - WorkerStackBytes;
  localparam int unsigned ScratchpadBytes = PeScratchpadKib * 1024;

  function automatic logic is_in_scratchpad(word_t address);
    return address / ScratchpadBytes == ScratchpadBase / ScratchpadBytes;
  endfunction

  // The host's part of the memory map.
  typedef struct packed {
    word_t code_end;
    word_t data_begin;
    word_t heap_end;
  } memory_map_t;

  // Of memory, not the scratchpad. The data and the heap begin and end on pages.
  function automatic logic may_access(memory_map_t map, word_t address, logic writes);
    word_t page = address / PageBytes;
    word_t lowest = (writes ? map.data_begin : TextBase) / PageBytes;
    word_t unused_code_end = map.code_end;
    return page >= lowest && page < map.heap_end / PageBytes ||
        address >= StacksFloor && address < StacksTop;
  endfunction

  typedef logic [LineWords-1:0][31:0] line_t;
  typedef logic [LineWords-1:0][3:0] line_mask_t;
  typedef logic [OffsetBits-3:0] word_index_t;

  // Each thread has at most one open request, and so has the fetcher of instructions.
  localparam int unsigned Askers = PeThreads + 1;
  typedef logic [bits_for(Askers)-1:0] asker_t;
  typedef logic [Askers-1:0] askers_t;
  localparam asker_t Fetcher = asker_t'(PeThreads);

  typedef struct packed {
    asker_t      asker;
    logic        remote;      // a load (AccessRead) or a store of c, in the scratchpad of that PE
    coordinate_t remote_row;
    coordinate_t remote_col;
    access_e     access;
    logic        atomic;
    op_e         op;          // these four are of an atomic
    size_t       size;
    word_t       b;
    word_t       c;
    word_t       address;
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

  function automatic line_mask_t in_line(word_t address, logic [3:0] bytes);
    return line_mask_t'(bytes) << 4 * word_in_line(address);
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

  // The simulator keeps one copy of this, which it cannot do for a function that returns a line.
  function automatic void lay_over(line_t under, line_t over, line_mask_t mask, output line_t line);
    /*verilator no_inline_task*/
    for (int i = 0; i < LineWords; i++) begin
      line[i] = under[i] & ~bits_of(mask[i]) | over[i] & bits_of(mask[i]);
    end
  endfunction

  function automatic line_t overlaid(line_t under, line_t over, line_mask_t mask);
    line_t line;
    lay_over(under, over, mask, line);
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

  function automatic logic meets(op_e op);
    return op inside {OpBarrier, OpReduce, OpSwitch};
  endfunction

  function automatic logic is_remote(op_e op);
    return op inside {OpRemoteLoad, OpRemoteStore};
  endfunction

  function automatic logic issues_with_answer(unit_e unit, op_e op);
    return unit == UnitAtomic || is_remote(op);
  endfunction

  // What check 3 looks at.
  typedef struct packed {
    directions_t words;
    directions_t rooms;
    logic        mail;
    logic        outbox;
  } needs_t;

  // What the decode stage holds.
  typedef struct packed {
    thread_t thread;
    pc_t     pc;
    inst_t   inst;
    word_t   word;
  } feed_t;

  // From a sequencer to one of its lanes, about the attempt of this cycle. An idle sequencer sets
  // only the slot.
  typedef struct packed {
    counter_e slot;      // the unit or the stall that the cycle is charged to
    logic     selected;  // known early: the lane issues if the pipeline advances
    logic     advance;   // the feed becomes the instruction that is attempted
    logic     served;    // it has passed check 6, though other lanes may not have
    logic     issue;
    logic     request;   // make the write-back or read that the instruction needs first
    logic     call;      // make its atomic, remote or host request
    logic     fetch;     // request its line for the sequencer
    logic     fault;
    logic     counts;    // the sequencer issues, and this is its first lane
    logic     switches;  // it chooses another thread
  } command_t;

  // From a lane to its sequencer: what would happen if the instruction were to issue.
  typedef struct packed {
    needs_t   available;
    logic     off_edge;           // it sends where there is no neighbour
    logic     invalid;            // it fails check 4
    logic     awaits_dma;         // it fails check 5
    logic     needs_request;
    logic     answered;           // the request of its atomic or remote access has been made
    logic     waiting;            // the whole PE waits for an answer
    threads_t awaited;            // the threads that have stepped aside for one
    logic     transfer_finished;  // one more is, from this cycle
    logic     stopped;            // the host has stopped this PE
    logic     ends;
    logic     jumps;
    pc_t      target;
    pc_t      after_switch;       // where the first thread goes on
  } report_t;

  // An instruction between issue and retirement has a tag.
  localparam int unsigned TagBits =
      $clog2(larger(larger(PeLoadLatency, PeMultiplyLatency), PeFloatLatency) + 2);
  typedef logic [TagBits-1:0] tag_t;

  typedef struct packed {
    thread_t   thread;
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
    coordinate_t row;
    coordinate_t col;
    pe_t         id;
    word_t       stack_top;   // of its first thread
  } place_t;

  // The first attempt is due two cycles after `start` or `resume`, and three after `restart`.
  typedef struct packed {
    logic          start;             // of the PE's workers
    logic          resume;            // of serial code
    logic          meeting_complete;  // it will open in a known time
    logic          leave_meeting;     // the workers go on in the next cycle
    logic          restart;           // a switch opens, and `simd` is `to_simd` from the next cycle
    logic          to_simd;
    logic          halt;              // no attempt may be made
    logic          in_launch;
    logic          simd;
    logic          may_enter_simd;
    thread_count_t threads;           // 1 for serial code
    pc_t           start_pc;
  } control_t;

  typedef logic [$clog2(Pes*PeThreads+1)-1:0] worker_count_t;

  typedef struct packed {
    logic [63:0]   cycle;
    word_t         entry;
    word_t         argument;
    word_t         result;
    coordinate_t   row;
    coordinate_t   col;
    logic [6:0]    rows;
    logic [6:0]    cols;
    thread_count_t threads;
    worker_count_t first_id;
    worker_count_t count;
  } specials_t;

  // Of all a PE's threads, or of a lane.
  typedef struct packed {
    logic ended;
    logic at_meeting;
  } status_t;

  // The low bits of a meeting's instruction.
  typedef struct packed {
    scope_e   scope;
    meeting_e meeting;
  } meeting_kind_t;

  // The partition's barrier is under another major, where those bits mean something else.
  function automatic meeting_kind_t meeting_kind_of(op_e op, logic [5:0] word);
    if (op == OpBarrier && word[3:0] != MeetingBarrier) return '{ScopePartition, MeetingBarrier};
    return word;
  endfunction

  function automatic word_t combined(meeting_e meeting, word_t a, word_t b);
    logic is_signed = meeting inside {MeetingMin, MeetingMax};
    logic less = {a[31] ^ is_signed, a[30:0]} < {b[31] ^ is_signed, b[30:0]};
    unique case (meeting)
      MeetingAdd:                     return a + b;
      MeetingAnd:                     return a & b;
      MeetingOr:                      return a | b;
      MeetingXor:                     return a ^ b;
      MeetingMin, MeetingMinUnsigned: return less ? a : b;
      default:                        return less ? b : a;
    endcase
  endfunction

  // What a PE's threads have brought to their meeting.
  typedef struct packed {
    logic          mixed;  // they wait at different kinds
    meeting_kind_t kind;
    word_t         value;
  } arrival_t;

  // A `launch` that is attempted, and may not issue.
  typedef struct packed {
    logic  attempted;
    pc_t   resume_pc;
    word_t a;
    word_t b;
    word_t c;
  } launch_operands_t;

  // What they mean. It is valid in the cycle in which it issues.
  typedef struct packed {
    logic          valid;
    logic          more;
    logic          simd;
    thread_count_t threads;
    rectangle_t    rectangle;
    word_t         entry;
    word_t         argument;
  } launch_t;

  // Valid, late, in the cycle of issue; as is a message.
  typedef struct packed {
    logic  valid;
    logic  put;
    word_t scratchpad_address;
    word_t memory_address;
    word_t bytes;
    word_t rows;
    word_t scratchpad_stride;
    word_t memory_stride;
  } transfer_t;

  typedef struct packed {
    logic       valid;
    rectangle_t to;
    word_t      word;
  } message_t;

  // The oldest word of the mailbox.
  typedef struct packed {
    logic        valid;
    word_t       word;
    coordinate_t sender_row;
    coordinate_t sender_col;
  } mail_t;

  // What DMA and other PEs do to a scratchpad, one cycle after docs/timing.md says. Byte i of a
  // line is at address + i, modulo the size.
  typedef struct packed {
    logic       read;
    word_t      read_address;
    line_mask_t write_mask;
    word_t      write_address;
    line_t      write_data;
    logic       remote_read;
    logic       remote_write;
    word_t      remote_address;
    word_t      remote_word;
  } scratchpad_access_t;

  typedef struct packed {
    line_t line;
    word_t remote_word;
  } scratchpad_data_t;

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
    logic     thread_switch;
    logic     message_sent;
    logic     message_received;
    logic     remote_access;
    logic     fault;
    thread_t  thread;            // of an issue, a fault or a host call
    pc_t      pc;                // of a fault or a host call
  } activity_t;

  typedef struct packed {
    logic    valid;
    thread_t thread;
    pc_t     pc;
    word_t   word;
    word_t   result;
  } retirement_t;

  // A debugger's look at one byte of a data cache.
  typedef struct packed {
    logic       held;
    logic [7:0] value;
  } peek_t;

  // In the cycle after the `end` that causes it.
  typedef enum logic [1:0] {
    EndingNone,
    EndingOfLaunch,
    EndingWithWordsLeft,
    EndingOfProgram
  } ending_e;

endpackage
