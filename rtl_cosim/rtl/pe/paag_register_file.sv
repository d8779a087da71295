// The registers, and the operands of the instruction that is attempted. Those are read in the
// decode stage, and take up every result that comes while they wait.
module paag_register_file
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  logic            advance_i,
    input  register_t [2:0] sources_i,    // c, b and a, in the decode stage
    input  word_t           immediate_i,  // stands for b, if that is register 0
    output word_t           a_o,
    output word_t           b_o,
    output word_t           c_o,

    // A result of this cycle's issue, and those of the longer units. They name different registers.
    input logic      write_i,
    input register_t write_register_i,
    input word_t     write_value_i,
    input result_t   late_results_i  [LateResults],

    // sp is set for a worker, and put back for serial code.
    input logic  start_i,
    input word_t stack_top_i,
    input logic  resume_i
);

  word_t registers_q[2**$bits(register_t)];
  logic [2**$bits(register_t)-1:0] written_q;  // the others read as 0
  word_t serial_sp_q;

  task automatic write(register_t number, word_t value);
    registers_q[number] <= value;
    written_q[number]   <= number != '0;
  endtask

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      written_q   <= '0;
      serial_sp_q <= StacksTop;
    end else begin
      for (int i = 0; i < LateResults; i++) begin
        if (late_results_i[i].valid) write(late_results_i[i].destination.d, late_results_i[i].value);
      end
      if (write_i) write(write_register_i, write_value_i);
      if (start_i || resume_i) write(StackPointer, start_i ? stack_top_i : serial_sp_q);
      if (start_i) serial_sp_q <= registers_q[StackPointer];
    end
  end

  function automatic word_t bypassed(register_t number, word_t old);
    logic  found = 1'b0;
    word_t value = '0;
    for (int i = 0; i < LateResults; i++) begin
      if (late_results_i[i].valid && late_results_i[i].destination.d == number) begin
        found = 1'b1;
        value |= late_results_i[i].value;
      end
    end
    return found && number != '0 ? value : old;
  endfunction

  word_t operands[3];
  assign {a_o, b_o, c_o} = {operands[0], operands[1], operands[2]};

  logic any_late;
  always_comb begin
    any_late = 1'b0;
    for (int i = 0; i < LateResults; i++) any_late |= late_results_i[i].valid;
  end

  for (genvar i = 0; i < 3; i++) begin : gen_operands
    register_t next, number_q;
    word_t operand_q;
    assign next        = sources_i[i];
    assign operands[i] = operand_q;

    always_ff @(posedge clk_i) begin
      if (advance_i) begin
        number_q <= next;
        if (write_i && write_register_i == next && next != '0) operand_q <= write_value_i;
        else if (i == 1 && next == '0) operand_q <= immediate_i;
        else operand_q <= bypassed(next, written_q[next] ? registers_q[next] : '0);
      end else if (any_late) begin
        operand_q <= bypassed(number_q, operand_q);
      end
    end
  end

endmodule
