// Joins the chip to bridge.h. All that the chip is told comes from registers here: the memory map,
// DRAM's lines and the host's answers. The chip is watched on the falling edge.
module paag_testbench
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
(
    input logic       clk_i,
    input logic       reset_i,
    input logic       halt_i,
    input logic       simd_by_default_i,
    input logic [3:0] threads_by_default_i,
    input word_t      entry_i,
    input word_t      arguments_i,
    input word_t      code_end_i,
    input word_t      data_begin_i,
    input word_t      heap_end_i
);

  typedef bit [8*MemoryLineBytes-1:0] line_bits_t;
  typedef bit [255:0] mask_bits_t;

  import "DPI-C" function void paag_dram_asked(
    int bank, bit writes, int write_address, line_bits_t line, bit reads, int read_address);
  import "DPI-C" function bit paag_dram_done(int bank, bit taken, output line_bits_t line);
  import "DPI-C" function int paag_host_answer(int pe, output bit stop);
  import "DPI-C" function void paag_status_is(
    bit halted, bit busy, bit settled, bit in_launch, int ending, longint working, longint simd);
  import "DPI-C" function void paag_launched(
    int entry, bit simd, int threads, int place, bit more);
  import "DPI-C" function void paag_active(int pe, int thread, int slot);
  import "DPI-C" function void paag_faulted(int pe, int pc);
  import "DPI-C" function void paag_called(
    int pe, int thread, int pc, bit mark, int a, int b, int c);
  import "DPI-C" function void paag_retired(int pe, int pc, int word, int result);
  import "DPI-C" function void paag_requested(int pe, bit by_dma, int access, int address);
  import "DPI-C" function void paag_piece_faulted(int pe);
  import "DPI-C" function void paag_piece_retired(int pe);
  import "DPI-C" function void paag_accepted(
    int pe, int asker, bit by_dma, int access, bit is_atomic, int address,
    line_bits_t line, mask_bits_t mask);
  import "DPI-C" function void paag_remote_accessed(int pe, int thread);
  import "DPI-C" function void paag_delivered(
    int cluster, int place, int sender_row, int sender_col, int word);

  logic rst_n, halt, halted, simd_by_default, busy, settled, in_launch;
  logic [3:0] threads_by_default;
  pc_t entry_pc;
  word_t arguments;
  memory_map_t memory_map;
  ending_e ending;
  launch_t launch;
  logic [Pes-1:0] working, simd, requesting, pieces_retiring, dma_faults;
  host_call_t host_calls[Pes];
  host_answer_t host_answers[Pes];
  dram_job_t dram_jobs[Clusters];
  line_t lines_to_dram[Clusters], lines_from_dram[Clusters];
  logic dram_done[Clusters], dram_take[Clusters];
  activity_t activity[Pes];
  retirement_t retirements[Pes];
  request_t requests[Pes];
  piece_t pieces[Pes];
  logic accepts[Clusters], accesses[Clusters], delivers[Clusters];
  parcel_t accepted[Clusters], accessing[Clusters];
  message_packet_t delivered[Clusters];
  pe_t debug_pe;
  counter_e debug_counter;
  logic [63:0] debug_count, debug_bank_counts[Clusters];
  flit_t debug_peek;
  peek_t debug_peeked;

  paag_chip u_chip (
      .clk_i,
      .rst_ni              (rst_n),
      .entry_pc_i          (entry_pc),
      .arguments_i         (arguments),
      .simd_by_default_i   (simd_by_default),
      .threads_by_default_i(threads_by_default),
      .memory_map_i        (memory_map),
      .halt_i              (halt),
      .halted_o            (halted),
      .ending_o            (ending),
      .busy_o              (busy),
      .settled_o           (settled),
      .launch_o            (launch),
      .in_launch_o         (in_launch),
      .working_o           (working),
      .simd_o              (simd),
      .host_calls_o        (host_calls),
      .host_answers_i      (host_answers),
      .dram_jobs_o         (dram_jobs),
      .dram_lines_o        (lines_to_dram),
      .dram_done_i         (dram_done),
      .dram_lines_i        (lines_from_dram),
      .dram_take_o         (dram_take),
      .activity_o          (activity),
      .retirements_o       (retirements),
      .requesting_o        (requesting),
      .requests_o          (requests),
      .pieces_o            (pieces),
      .pieces_retiring_o   (pieces_retiring),
      .dma_faults_o        (dma_faults),
      .accepts_o           (accepts),
      .accepted_o          (accepted),
      .accesses_o          (accesses),
      .accessing_o         (accessing),
      .delivers_o          (delivers),
      .delivered_o         (delivered),
      .debug_pe_i          (debug_pe),
      .debug_counter_i     (debug_counter),
      .debug_count_o       (debug_count),
      .debug_bank_counts_o (debug_bank_counts),
      .debug_peek_i        (debug_peek),
      .debug_peek_o        (debug_peeked)
  );

  // ---- Driving

  always @(posedge clk_i) begin : drive
    rst_n              <= !reset_i;
    halt               <= halt_i;
    simd_by_default    <= simd_by_default_i;
    threads_by_default <= threads_by_default_i;
    entry_pc           <= pc_t'(entry_i / 4);
    arguments          <= arguments_i;
    memory_map         <= '{code_end: code_end_i, data_begin: data_begin_i, heap_end: heap_end_i};
  end

  // One block, since DRAM serves the banks in the order of their numbers.
  always @(posedge clk_i) begin : dram
    line_bits_t line;
    for (int at = 0; at < Clusters; at++) begin
      dram_done[at] <= 1'b0;
      if (!reset_i && rst_n) begin
        if (dram_jobs[at].write || dram_jobs[at].read) begin
          paag_dram_asked(at, dram_jobs[at].write, dram_jobs[at].write_address, lines_to_dram[at],
                          dram_jobs[at].read, dram_jobs[at].read_address);
        end
        if (paag_dram_done(at, dram_take[at], line)) begin
          dram_done[at]       <= 1'b1;
          lines_from_dram[at] <= line;
        end
      end
    end
  end

  for (genvar pe = 0; pe < Pes; pe++) begin : gen_host
    always @(posedge clk_i) begin : answer
      bit stop;
      int value;
      if (reset_i || !rst_n) begin
        host_answers[pe] <= '0;
      end else if (host_calls[pe].valid) begin
        value = paag_host_answer(pe, stop);
        host_answers[pe] <= {stop, value};
      end
    end
  end

  // ---- Watching

  function automatic int place_of(rectangle_t place);
    return 32'({place.last_row - place.row, place.last_col - place.col, place.row, place.col});
  endfunction

  task automatic watch_pe(int pe);
    activity_t now = activity[pe];
    if (now.slot != CounterIdleStall) paag_active(pe, 32'(now.thread), 32'(now.slot));
    if (now.fault) paag_faulted(pe, 4 * now.pc);
    if (dma_faults[pe]) paag_piece_faulted(pe);
    if (host_calls[pe].valid) begin
      paag_called(pe, 32'(now.thread), 4 * now.pc, host_calls[pe].mark, host_calls[pe].a,
                  host_calls[pe].b, host_calls[pe].c);
    end
    if (retirements[pe].valid) begin
      paag_retired(pe, 4 * retirements[pe].pc, retirements[pe].word, retirements[pe].result);
    end
    if (requesting[pe] && !requests[pe].remote) begin
      paag_requested(pe, 1'b0, 32'(requests[pe].access), requests[pe].address);
    end
    if (pieces[pe].valid) paag_requested(pe, 1'b1, 32'(pieces[pe].access), pieces[pe].address);
    if (pieces_retiring[pe]) paag_piece_retired(pe);
  endtask

  task automatic watch_cluster(int at);
    if (accepts[at]) begin
      parcel_t parcel = accepted[at];
      paag_accepted(32'(parcel.pe), 32'(parcel.request.asker), parcel.by_dma,
                    32'(parcel.request.access), parcel.request.atomic, parcel.request.address,
                    parcel.write_back.data, mask_bits_t'(parcel.write_back.mask));
    end
    if (accesses[at]) begin
      paag_remote_accessed(32'(accessing[at].pe), 32'(accessing[at].request.asker));
    end
    if (delivers[at]) begin
      paag_delivered(at, place_of(delivered[at].to), 32'(delivered[at].sender_row),
                     32'(delivered[at].sender_col), delivered[at].word);
    end
  endtask

  always @(negedge clk_i) begin : watch
    if (rst_n) begin
      paag_status_is(halted, busy, settled, in_launch, 32'(ending), 64'(working), 64'(simd));
      if (launch.valid) begin
        paag_launched(launch.entry, launch.simd, 32'(launch.threads), place_of(launch.rectangle),
                      launch.more);
      end
      for (int pe = 0; pe < Pes; pe++) watch_pe(pe);
      for (int at = 0; at < Clusters; at++) watch_cluster(at);
    end
  end

  // ---- The debugger's port, and the back doors

  export "DPI-C" function paag_select;
  function automatic void paag_select(int pe, int counter, bit peeks, int address);
    debug_pe      = pe_t'(pe);
    debug_counter = counter_e'(counter);
    debug_peek    = {peeks, address};
  endfunction

  export "DPI-C" function paag_selected_count;
  function automatic longint paag_selected_count();
    longint sum = debug_count;
    for (int at = 0; at < Clusters; at++) sum += debug_bank_counts[at];
    return sum;
  endfunction

  export "DPI-C" function paag_selected_byte;
  function automatic int paag_selected_byte();
    return debug_peeked.held ? 32'(debug_peeked.value) : -1;
  endfunction

  export "DPI-C" function paag_home_of;
  function automatic int paag_home_of(int address);
    return home_of(address);
  endfunction

  bind paag_bank paag_bank_backdoor u_backdoor ();

endmodule
