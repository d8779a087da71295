// Drives a row's PEs in a SIMD launch, and lets their reads of one line share a request.
module paag_row_controller
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input  control_t control_i,
    input  word_t    code_end_i,
    output status_t  status_o,
    output logic     busy_o,

    output feed_t    feed_o,
    output command_t commands_o[ArrayCols],
    input  report_t  reports_i [ArrayCols],

    // Requests from the PEs, and those that go on to the columns
    input  logic [ArrayCols-1:0] requesting_i,
    input  request_t             requests_i  [ArrayCols],
    output logic [ArrayCols-1:0] requesting_o,

    // Answers from the columns, and to the PEs
    input  logic [ArrayCols-1:0] answering_i,
    input  line_t                answers_i  [ArrayCols],
    output logic [ArrayCols-1:0] answering_o,
    output line_t                answers_o  [ArrayCols]
);

  logic unused_control;
  assign unused_control = control_i.resume ^ control_i.in_launch;

  paag_sequencer #(
      .Simd (1'b1),
      .Lanes(ArrayCols)
  ) u_sequencer (
      .start_i        (control_i.start && control_i.simd),
      .start_pc_i     (control_i.start_pc),
      .leave_barrier_i(control_i.leave_barrier),
      .halt_i         (control_i.halt),
      .answer_valid_i (answering_i[0]),
      .answer_i       (answers_i[0]),
      .*
  );

  typedef logic [bits_for(ArrayCols)-1:0] lane_t;

  function automatic logic reads_line(lane_t lane);
    return requesting_i[lane] && !requests_i[lane].atomic && requests_i[lane].access == AccessRead;
  endfunction

  for (genvar i = 0; i < ArrayCols; i++) begin : gen_lanes
    logic [ArrayCols-1:0] sharers;
    lane_t leader, leader_q;

    always_comb begin
      sharers = ArrayCols'(1) << i;
      if (control_i.simd && reads_line(i)) begin
        for (int j = 0; j < i; j++) begin
          sharers[j] = reads_line(lane_t'(j)) &&
              line_of(requests_i[j].address) == line_of(requests_i[i].address);
        end
      end
    end

    paag_find_first #(
        .Width(ArrayCols)
    ) u_leader (
        .bits_i (sharers),
        .index_o(leader)
    );

    always_ff @(posedge clk_i) begin
      if (!rst_ni || answering_o[i]) leader_q <= i;
      else if (requesting_i[i]) leader_q <= leader;
    end

    assign requesting_o[i] = requesting_i[i] && sharers == ArrayCols'(1) << i;
    assign answering_o[i]  = answering_i[leader_q];
    assign answers_o[i]    = answers_i[leader_q];
  end

endmodule
