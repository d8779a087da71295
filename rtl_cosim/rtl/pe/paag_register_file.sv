// The registers, and the operands of the instruction that is attempted. Those are read in the
// decode stage, and take up every result and channel word that comes while they wait.
module paag_register_file
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            advance_i,
    input  register_t [2:0] sources_i,    // c, b and a, in the decode stage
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

    // sp is set for a worker, and put back for serial code.
    input logic  start_i,
    input word_t stack_top_i,
    input logic  resume_i
);

  // The results of this cycle name different registers. The last is of the issue before.
  localparam int unsigned Results = LateResults + 1;
  register_t numbers[Results];
  word_t values[Results];

  for (genvar i = 0; i < LateResults; i++) begin : gen_results
    assign numbers[i] = late_results_i[i].valid ? late_results_i[i].destination.d : '0;
    assign values[i]  = late_results_i[i].value;
  end

  word_t registers_q[2**$bits(register_t)];
  logic [2**$bits(register_t)-1:0] written_q;  // the others read as 0
  word_t value_q, serial_sp_q;
  register_t write_q;

  assign numbers[LateResults] = write_q;
  assign values[LateResults]  = value_q;

  paag_late_register #(
      .Width($bits(register_t))
  ) u_write (
      .clk_i,
      .late_i    (issue_i),
      .if_set_i  (write_i),
      .if_clear_i(rst_ni && (start_i || resume_i) ? StackPointer : '0),
      .value_o   (write_q)
  );

  always_ff @(posedge clk_i) begin
    value_q <= start_i ? stack_top_i : resume_i ? serial_sp_q : value_i;
    if (start_i) serial_sp_q <= registers_q[StackPointer];
    for (int i = 0; i < Results; i++) begin
      if (numbers[i] != '0) begin
        registers_q[numbers[i]] <= values[i];
        written_q[numbers[i]]   <= 1'b1;
      end
    end
    if (!rst_ni) {written_q, serial_sp_q} <= {64'd0, StacksTop};
  end

  function automatic word_t latest(register_t number, word_t old, directions_t taken);
    logic  found = 1'b0;
    word_t value = '0;
    if (number >= FirstChannel) return inbound_i[number[1:0]].words[taken[number[1:0]]];
    if (number == '0) return old;
    for (int i = 0; i < Results; i++) begin
      found |= numbers[i] == number;
      value |= numbers[i] == number ? values[i] : '0;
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
      else read = latest(next, written_q[next] ? registers_q[next] : '0, takes_i);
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
