// Each thread's registers, and the operands of the instruction that is attempted. Those are read in
// the decode stage, and take up every result and channel word that comes while they wait.
module paag_register_file
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            advance_i,
    input  thread_t         thread_i,     // of the decode stage
    input  register_t [2:0] sources_i,    // its c, b and a
    input  word_t           immediate_i,  // stands for b, if that is register 0
    input  inbound_t        inbound_i  [Directions],
    output word_t           a_o,
    output word_t           b_o,
    output word_t           c_o,

    // What the attempted instruction does if it issues, which it does if the pipeline advances
    input logic        issue_i,
    input register_t   write_i,
    input word_t       value_i,
    input directions_t takes_i,

    input result_t late_results_i[LateResults],

    // sp is set for the workers, and put back for serial code.
    input logic  start_i,
    input word_t stack_top_i,  // of the decode stage's thread
    input logic  resume_i
);

  // The results of this cycle name different registers. The last is of the issue before.
  localparam int unsigned Results = LateResults + 1;
  localparam int unsigned Registers = 2 ** $bits(register_t);

  thread_t threads[Results];
  register_t numbers[Results];
  word_t values[Results];

  for (genvar i = 0; i < LateResults; i++) begin : gen_results
    assign threads[i] = late_results_i[i].destination.thread;
    assign numbers[i] = late_results_i[i].valid ? late_results_i[i].destination.d : '0;
    assign values[i]  = late_results_i[i].value;
  end

  // A register that has not been written reads as 0, but sp as the top of its worker's stack.
  word_t registers_q[PeThreads][Registers];
  logic [Registers-1:0] written_q[PeThreads];

  word_t value_q, serial_sp_q;
  thread_t thread_q;
  register_t write_q;
  logic saved_q;  // serial code's sp has given way to a worker's

  assign threads[LateResults] = thread_q;
  assign numbers[LateResults] = write_q;
  assign values[LateResults]  = value_q;

  paag_late_register #(
      .Width($bits(register_t))
  ) u_write (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (write_i),
      .if_clear_i(rst_ni && resume_i && saved_q ? StackPointer : '0),
      .value_o   (write_q)
  );

  always_ff @(posedge clk_i) begin
    value_q  <= resume_i ? serial_sp_q : value_i;
    thread_q <= resume_i ? '0 : thread_i;
    for (int i = 0; i < Results; i++) begin
      if (numbers[i] != '0) begin
        registers_q[threads[i]][numbers[i]] <= values[i];
        written_q[threads[i]][numbers[i]]   <= 1'b1;
      end
    end
    if (resume_i) saved_q <= 1'b0;
    if (start_i) begin
      {saved_q, serial_sp_q} <= {1'b1, registers_q[0][StackPointer]};
      for (int i = 0; i < PeThreads; i++) written_q[i][StackPointer] <= 1'b0;
    end
    if (!rst_ni) begin
      {saved_q, serial_sp_q} <= {1'b1, StacksTop};
      for (int i = 0; i < PeThreads; i++) written_q[i] <= '0;
    end
  end

  function automatic word_t stored(register_t number);
    if (written_q[thread_i][number]) return registers_q[thread_i][number];
    return number == StackPointer ? stack_top_i : '0;
  endfunction

  function automatic word_t latest(register_t number, word_t old, directions_t taken);
    logic  found = 1'b0;
    word_t value = '0;
    if (number >= FirstChannel) return inbound_i[number[1:0]].words[taken[number[1:0]]];
    if (number == '0) return old;
    for (int i = 0; i < Results; i++) begin
      logic same = numbers[i] == number && threads[i] == thread_i;
      found |= same;
      value |= same ? values[i] : '0;
    end
    return found ? value : old;
  endfunction

  word_t operands[3];
  assign {a_o, b_o, c_o} = {operands[0], operands[1], operands[2]};

  for (genvar i = 0; i < 3; i++) begin : gen_operands
    register_t next, number_q;
    word_t read;
    assign next = sources_i[i];

    always_comb begin
      if (next == '0) read = i == 1 ? immediate_i : '0;
      else if (next == write_i) read = value_i;
      else read = latest(next, stored(next), takes_i);
    end

    always_ff @(posedge clk_i) begin
      if (advance_i) number_q <= next;
    end

    paag_late_register #(
        .Width($bits(word_t))
    ) u_operand (
        .clk_i,
        .late_i    (advance_i),
        .if_set_i  (read),
        .if_clear_i(latest(number_q, operands[i], '0)),
        .value_o   (operands[i])
    );
  end

endmodule
