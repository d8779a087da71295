// The chip: an array of PEs with their channels and counters, the row, column and cluster
// controllers, and the bank. DRAM and the host are outside. PEs are numbered row by row.
module paag_cluster
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,  // synchronous, for four cycles; cycle 0 is the third after them

    // The run
    input  pc_t         entry_pc_i,
    input  word_t       arguments_i,
    input  logic        simd_by_default_i,
    input  memory_map_t memory_map_i,
    input  logic        halt_i,
    output control_t    control_o,
    output ending_e     ending_o,
    output busy_t       busy_o,     // who has something to do, unless it is halted
    output logic        settled_o,  // no result, word or request is on its way

    // The host holds its answer from the cycle after the call.
    output host_call_t   host_calls_o  [Pes],
    input  host_answer_t host_answers_i[Pes],

    output dram_job_t dram_job_o,
    output line_t     dram_line_o,
    input  logic      dram_done_i,
    input  line_t     dram_line_i,
    output logic      dram_take_o,

    // For checkers. A request shows in the cycle after its attempt.
    output activity_t             activity_o   [Pes],
    output retirement_t           retirements_o[Pes],
    output logic        [Pes-1:0] requesting_o,
    output request_t              requests_o   [Pes],
    output write_back_t           write_backs_o[Pes],

    // For debuggers: a counter and a cached byte of one PE
    input  pe_t         debug_pe_i,
    input  counter_e    debug_counter_i,
    output logic [63:0] debug_count_o,
    input  flit_t       debug_peek_i,
    output peek_t       debug_peek_o
);

  specials_t specials;
  launch_t launches[Pes];
  status_t pe_status[Pes], row_status[ArrayRows];
  logic [Pes-1:0] pe_busy, pe_settled, faults, host_stops;
  logic [ArrayRows-1:0] row_busy;
  logic [63:0] counts[Pes];
  peek_t peeks[Pes];

  // By PE and direction
  directions_t take[Pes], claim[Pes], room[Pes];
  inbound_t inbound[Pes][Directions];
  flit_t sent[Pes][Directions];
  logic [Pes-1:0][Directions-1:0] channel_empty, channel_settled;

  logic [Pes-1:0] arriving, answering;
  line_t answers[Pes];
  bank_activity_t bank_activity[Pes];

  for (genvar row = 0; row < ArrayRows; row++) begin : gen_rows
    localparam int unsigned First = row * ArrayCols;

    feed_t feed;
    command_t commands[ArrayCols];
    report_t reports[ArrayCols];
    request_t requests[ArrayCols];
    logic [ArrayCols-1:0] pe_requesting, pe_answering;
    line_t column_answers[ArrayCols], pe_answers[ArrayCols];

    paag_row_controller u_row (
        .clk_i,
        .rst_ni,
        .control_i   (control_o),
        .code_end_i  (memory_map_i.code_end),
        .status_o    (row_status[row]),
        .busy_o      (row_busy[row]),
        .feed_o      (feed),
        .commands_o  (commands),
        .reports_i   (reports),
        .requesting_i(pe_requesting),
        .requests_i  (requests),
        .requesting_o(requesting_o[First+:ArrayCols]),
        .answering_i (answering[First+:ArrayCols]),
        .answers_i   (column_answers),
        .answering_o (pe_answering),
        .answers_o   (pe_answers)
    );

    for (genvar col = 0; col < ArrayCols; col++) begin : gen_cols
      localparam int unsigned Pe = First + col;
      localparam place_t Place = '{
          neighbours: {col > 0, row < ArrayRows - 1, col < ArrayCols - 1, row > 0},
          row: 8'(row),
          col: 8'(col),
          id: pe_t'(Pe),
          stack_top: worker_stack_top(Pe)
      };

      paag_pe u_pe (
          .clk_i,
          .rst_ni,
          .place_i        (Place),
          .control_i      (control_o),
          .specials_i     (specials),
          .memory_map_i,
          .status_o       (pe_status[Pe]),
          .busy_o         (pe_busy[Pe]),
          .launch_o       (launches[Pe]),
          .settled_o      (pe_settled[Pe]),
          .row_feed_i     (feed),
          .row_command_i  (commands[col]),
          .report_o       (reports[col]),
          .inbound_i      (inbound[Pe]),
          .take_o         (take[Pe]),
          .room_i         (room[Pe]),
          .claim_o        (claim[Pe]),
          .sent_o         (sent[Pe]),
          .request_valid_o(pe_requesting[col]),
          .request_o      (requests[col]),
          .write_back_o   (write_backs_o[Pe]),
          .answer_valid_i (pe_answering[col]),
          .answer_i       (pe_answers[col]),
          .host_call_o    (host_calls_o[Pe]),
          .host_answer_i  (host_answers_i[Pe]),
          .activity_o     (activity_o[Pe]),
          .retirement_o   (retirements_o[Pe]),
          .peek_i         (debug_peek_i),
          .peek_o         (peeks[Pe])
      );

      assign requests_o[Pe]      = requests[col];
      assign column_answers[col] = answers[Pe];
      assign faults[Pe]          = activity_o[Pe].fault;
      assign host_stops[Pe]      = host_answers_i[Pe].stop;

      paag_counters u_counters (
          .clk_i,
          .rst_ni,
          .running_i  (!control_o.halt && !specials.cycle[63]),
          .activity_i (activity_o[Pe]),
          .take_i     (take[Pe]),
          .claim_i    (claim[Pe]),
          .coalesced_i(pe_requesting[col] && !requesting_o[Pe]),
          .bank_i     (bank_activity[Pe]),
          .select_i   (debug_counter_i),
          .count_o    (counts[Pe])
      );

      for (genvar to = 0; to < Directions; to++) begin : gen_directions
        if (Place.neighbours[to]) begin : gen_channel
          localparam int unsigned Other =
              to == 0 ? Pe - ArrayCols : to == 1 ? Pe + 1 : to == 2 ? Pe + ArrayCols : Pe - 1;
          localparam int unsigned Back = to ^ 2;

          paag_channel u_channel (
              .clk_i,
              .rst_ni,
              .room_o   (room[Pe][to]),
              .claim_i  (claim[Pe][to]),
              .sent_i   (sent[Pe][to]),
              .inbound_o(inbound[Other][Back]),
              .take_i   (take[Other][Back]),
              .empty_o  (channel_empty[Pe][to]),
              .settled_o(channel_settled[Pe][to])
          );
        end else begin : gen_edge
          flit_t unused_sent;
          assign unused_sent             = sent[Pe][to];
          assign room[Pe][to]            = 1'b0;
          assign inbound[Pe][to]         = '0;
          assign channel_empty[Pe][to]   = 1'b1;
          assign channel_settled[Pe][to] = 1'b1;
        end
      end
    end
  end

  bank_news_t news;
  line_t hit_line, queue_line;
  logic bank_settled;

  for (genvar col = 0; col < ArrayCols; col++) begin : gen_columns
    logic [ArrayRows-1:0] column_requesting, column_arriving, column_answering;
    line_t column_answers[ArrayRows];
    bank_activity_t column_activity[ArrayRows];

    paag_column_controller #(
        .Col(col)
    ) u_column (
        .clk_i,
        .rst_ni,
        .requesting_i(column_requesting),
        .arriving_o  (column_arriving),
        .news_i      (news),
        .hit_line_i  (hit_line),
        .queue_line_i(queue_line),
        .answering_o (column_answering),
        .answers_o   (column_answers),
        .activity_o  (column_activity)
    );

    for (genvar row = 0; row < ArrayRows; row++) begin : gen_pes
      localparam int unsigned Pe = row * ArrayCols + col;
      assign column_requesting[row] = requesting_o[Pe];
      assign arriving[Pe]           = column_arriving[row];
      assign answering[Pe]          = column_answering[row];
      assign answers[Pe]            = column_answers[row];
      assign bank_activity[Pe]      = column_activity[row];
    end
  end

  paag_bank u_bank (
      .arriving_i   (arriving),
      .requests_i   (requests_o),
      .write_backs_i(write_backs_o),
      .news_o       (news),
      .hit_line_o   (hit_line),
      .queue_line_o (queue_line),
      .settled_o    (bank_settled),
      .*
  );

  logic controller_busy;

  paag_cluster_controller u_controller (
      .launch_i    (launches[0]),
      .pe_status_i (pe_status),
      .row_status_i(row_status),
      .words_left_i(channel_empty != '1),
      .faults_i    (faults),
      .host_stop_i (host_stops != '0),
      .specials_o  (specials),
      .busy_o      (controller_busy),
      .*
  );

  assign busy_o        = {controller_busy, row_busy, pe_busy};
  assign settled_o     = pe_settled == '1 && channel_settled == '1 && bank_settled;
  assign debug_count_o = counts[debug_pe_i];
  assign debug_peek_o  = peeks[debug_pe_i];

endmodule
