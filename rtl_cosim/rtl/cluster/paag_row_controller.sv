// Drives those PEs of a cluster's row that are in SIMD, and lets their reads of one line share a
// request.
module paag_row_controller
  import paag_isa_pkg::*;
  import paag_pkg::*;
#(
    parameter int unsigned Lanes = 4
) (
    input logic clk_i,
    input logic rst_ni,

    input  control_t controls_i[Lanes],
    input  word_t    code_end_i,
    output status_t  status_o  [Lanes],
    output logic     busy_o,

    output feed_t    feed_o,
    output command_t commands_o[Lanes],
    input  report_t  reports_i [Lanes],

    // Requests from the PEs, and those that go on to the columns
    input  logic [Lanes-1:0] requesting_i,
    input  request_t         requests_i  [Lanes],
    output logic [Lanes-1:0] requesting_o,

    // Answers from the columns, and to the PEs
    input  askers_t answering_i[Lanes],
    input  line_t   answers_i  [Lanes],
    output askers_t answering_o[Lanes],
    output line_t   answers_o  [Lanes]
);

  typedef logic [bits_for(Lanes)-1:0] lane_t;

  lane_t first;

  paag_sequencer #(
      .Simd (1'b1),
      .Lanes(Lanes)
  ) u_sequencer (
      .first_lane_o  (first),
      .answer_valid_i(answering_i[first][Fetcher]),
      .answer_i      (answers_i[first]),
      .*
  );

  function automatic logic reads_line(lane_t lane);
    return controls_i[lane].simd && requesting_i[lane] && requests_i[lane].access == AccessRead &&
        !requests_i[lane].atomic && !requests_i[lane].remote;
  endfunction

  for (genvar i = 0; i < Lanes; i++) begin : gen_lanes
    logic [Lanes-1:0] sharers;
    lane_t leader, leader_q;

    always_comb begin
      sharers = Lanes'(1) << i;
      if (reads_line(i)) begin
        for (int j = 0; j < i; j++) begin
          sharers[j] = reads_line(lane_t'(j)) &&
              line_of(requests_i[j].address) == line_of(requests_i[i].address);
        end
      end
    end

    paag_find_first #(
        .Width(Lanes)
    ) u_leader (
        .bits_i (sharers),
        .index_o(leader)
    );

    always_ff @(posedge clk_i) begin
      if (!rst_ni || answering_o[i] != '0) leader_q <= i;
      else if (requesting_i[i]) leader_q <= leader;
    end

    assign requesting_o[i] = requesting_i[i] && sharers == Lanes'(1) << i;
    assign answering_o[i]  = answering_i[leader_q];
    assign answers_o[i]    = answers_i[leader_q];
  end

endmodule
