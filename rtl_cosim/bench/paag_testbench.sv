// Joins the cluster to bridge.h. All that the cluster is told comes from registers here: the
// memory map, DRAM's lines and the host's answers. The cluster is watched on the falling edge.
module paag_testbench
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_bank_pkg::*;
(
    input logic   clk_i,
    input chandle world_i,
    input logic   reset_i,
    input logic   halt_i,
    input logic   simd_by_default_i,
    input word_t  entry_i,
    input word_t  arguments_i,
    input word_t  code_end_i,
    input word_t  data_begin_i,
    input word_t  heap_end_i
);

  typedef bit [8*MemoryLineBytes-1:0] line_bits_t;
  typedef bit [255:0] mask_bits_t;

  import "DPI-C" function void paag_dram_asked(
    chandle world, bit writes, int write_address, line_bits_t line, bit reads, int read_address);
  import "DPI-C" function bit paag_dram_done(chandle world, bit taken, output line_bits_t line);
  import "DPI-C" function int paag_host_answer(chandle world, int pe, output bit stop);
  import "DPI-C" function void paag_status_is(
    chandle world, bit halted, bit busy, bit settled, bit in_launch, bit simd,
    int ending, int entry);
  import "DPI-C" function void paag_active(chandle world, int pe, int slot);
  import "DPI-C" function void paag_faulted(chandle world, int pe, int pc);
  import "DPI-C" function void paag_called(
    chandle world, int pe, int pc, bit mark, int a, int b, int c);
  import "DPI-C" function void paag_retired(chandle world, int pe, int pc, int word, int result);
  import "DPI-C" function void paag_requested(
    chandle world, int pe, int access, bit is_atomic, int address,
    line_bits_t line, mask_bits_t mask);
  import "DPI-C" function void paag_flushed(chandle world, int address, line_bits_t line);

  logic rst_n, halt, simd_by_default, settled, dram_done, dram_take;
  busy_t busy;
  pc_t entry_pc;
  word_t arguments;
  memory_map_t memory_map;
  control_t control;
  ending_e ending;
  host_call_t host_calls[Pes];
  host_answer_t host_answers[Pes];
  dram_job_t dram_job;
  line_t line_to_dram, line_from_dram;
  activity_t activity[Pes];
  retirement_t retirements[Pes];
  logic [Pes-1:0] requesting;
  request_t requests[Pes];
  write_back_t write_backs[Pes];
  pe_t debug_pe;
  counter_e debug_counter;
  logic [63:0] debug_count;
  flit_t debug_peek;
  peek_t debug_peeked;

  paag_cluster u_cluster (
      .clk_i,
      .rst_ni           (rst_n),
      .entry_pc_i       (entry_pc),
      .arguments_i      (arguments),
      .simd_by_default_i(simd_by_default),
      .memory_map_i     (memory_map),
      .halt_i           (halt),
      .control_o        (control),
      .ending_o         (ending),
      .busy_o           (busy),
      .settled_o        (settled),
      .host_calls_o     (host_calls),
      .host_answers_i   (host_answers),
      .dram_job_o       (dram_job),
      .dram_line_o      (line_to_dram),
      .dram_done_i      (dram_done),
      .dram_line_i      (line_from_dram),
      .dram_take_o      (dram_take),
      .activity_o       (activity),
      .retirements_o    (retirements),
      .requesting_o     (requesting),
      .requests_o       (requests),
      .write_backs_o    (write_backs),
      .debug_pe_i       (debug_pe),
      .debug_counter_i  (debug_counter),
      .debug_count_o    (debug_count),
      .debug_peek_i     (debug_peek),
      .debug_peek_o     (debug_peeked)
  );

  logic unused_control;
  assign unused_control = ^{control.start, control.resume, control.leave_barrier, control.start_pc};

  always @(posedge clk_i) begin : drive
    line_bits_t line;
    rst_n           <= !reset_i;
    halt            <= halt_i;
    simd_by_default <= simd_by_default_i;
    entry_pc        <= pc_t'(entry_i / 4);
    arguments       <= arguments_i;
    memory_map      <= '{code_end: code_end_i, data_begin: data_begin_i, heap_end: heap_end_i};

    dram_done <= 1'b0;
    if (!reset_i && rst_n) begin
      if (dram_job.write || dram_job.read) begin
        paag_dram_asked(world_i, dram_job.write, dram_job.write_address, line_to_dram,
                        dram_job.read, dram_job.read_address);
      end
      if (paag_dram_done(world_i, dram_take, line)) {dram_done, line_from_dram} <= {1'b1, line};
    end
  end

  for (genvar pe = 0; pe < Pes; pe++) begin : gen_host
    always @(posedge clk_i) begin : answer
      bit stop;
      int value;
      if (reset_i || !rst_n) begin
        host_answers[pe] <= '0;
      end else if (host_calls[pe].valid) begin
        value = paag_host_answer(world_i, pe, stop);
        host_answers[pe] <= {stop, value};
      end
    end
  end

  always @(negedge clk_i) begin : watch
    if (rst_n) begin
      paag_status_is(world_i, control.halt, busy != '0, settled, control.in_launch, control.simd,
                     32'(ending), u_cluster.specials.entry);
      for (int pe = 0; pe < Pes; pe++) begin
        if (activity[pe].slot != CounterIdleStall) paag_active(world_i, pe, 32'(activity[pe].slot));
        if (activity[pe].fault) paag_faulted(world_i, pe, 4 * activity[pe].pc);
        if (host_calls[pe].valid) begin
          paag_called(world_i, pe, 4 * activity[pe].pc, host_calls[pe].mark, host_calls[pe].a,
                      host_calls[pe].b, host_calls[pe].c);
        end
        if (retirements[pe].valid) begin
          paag_retired(world_i, pe, 4 * retirements[pe].pc, retirements[pe].word,
                       retirements[pe].result);
        end
        if (requesting[pe]) begin
          paag_requested(world_i, pe, 32'(requests[pe].access), requests[pe].atomic,
                         requests[pe].address, write_backs[pe].data,
                         mask_bits_t'(write_backs[pe].mask));
        end
      end
    end
  end

  // ---- The debugger's port

  export "DPI-C" function paag_select;
  function automatic void paag_select(int pe, int counter, bit peeks, int address);
    debug_pe      = pe_t'(pe);
    debug_counter = counter_e'(counter);
    debug_peek    = {peeks, address};
  endfunction

  export "DPI-C" function paag_selected_count;
  function automatic longint paag_selected_count();
    return debug_count;
  endfunction

  export "DPI-C" function paag_selected_byte;
  function automatic int paag_selected_byte();
    return debug_peeked.held ? 32'(debug_peeked.value) : -1;
  endfunction

  `include "paag_bank_backdoor.svh"

endmodule
