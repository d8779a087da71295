// The PEs with their channels and row controllers, and the controllers of launches and meetings.
// PEs are numbered row by row. docs/rtl.md describes the ports that a PE has too.
module paag_array
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,  // synchronous, for four cycles; cycle 0 is the third after them

    // The run
    input  pc_t           entry_pc_i,
    input  word_t         arguments_i,
    input  logic          simd_by_default_i,
    input  thread_count_t threads_by_default_i,
    input  memory_map_t   memory_map_i,
    input  logic          halt_i,
    output logic          halted_o,
    output logic          running_o,             // the cycle is one of the run's
    output logic          busy_o,                // a sequencer has something to do, unless halted
    output logic          settled_o,             // no result, word or request is on its way

    // Launches
    output launch_t launch_o,
    output logic    in_launch_o,
    output pes_t    working_o,    // the PE's partition has not ended
    output pes_t    simd_o,
    output ending_e ending_o,

    // The host holds its answer from the cycle after the call.
    output host_call_t   host_calls_o  [Pes],
    input  host_answer_t host_answers_i[Pes],

    // The way home
    output pes_t        requesting_o,
    output request_t    requests_o     [Pes],
    output write_back_t write_backs_o  [Pes],
    input  askers_t     answering_i    [Pes],
    output asker_t      answer_choice_o[Pes],
    input  line_t       answers_i      [Pes],

    // DMA and remote accesses
    output transfer_t          transfers_o         [Pes],
    input  pes_t               transfer_finishing_i,
    input  pes_t               dma_faults_i,
    input  scratchpad_access_t scratchpad_i        [Pes],
    output scratchpad_data_t   scratchpad_o        [Pes],

    // Messages
    output message_t messages_o   [Pes],
    input  pes_t     outbox_free_i,
    input  mail_t    mail_i       [Pes],
    output pes_t     mail_take_o,

    // Counters, checkers and debuggers
    output activity_t   activity_o   [Pes],
    output directions_t take_o       [Pes],
    output directions_t claim_o      [Pes],
    output pes_t        coalesced_o,
    output retirement_t retirements_o[Pes],
    input  flit_t       debug_peek_i,
    output peek_t       peeks_o      [Pes]
);

  control_t controls[Pes];
  specials_t specials[Pes];
  arrival_t arrivals[Pes];
  launch_operands_t launch_operands[Pes];
  pes_t ended, at_meeting, launches, busy, settled, faults, host_stops;
  logic launch_refused;

  // By PE and direction
  directions_t room[Pes];
  inbound_t inbound[Pes][Directions];
  flit_t sent[Pes][Directions];
  logic [Pes-1:0][Directions-1:0] channel_empty, channel_settled;

  for (genvar group = 0; group < ArrayRows * ClustersAcross; group++) begin : gen_rows
    localparam int unsigned Row = group / ClustersAcross;
    localparam int unsigned FirstCol = group % ClustersAcross * ClusterCols;
    localparam int unsigned First = Row * ArrayCols + FirstCol;
    localparam int unsigned Lanes =
        FirstCol + ClusterCols > ArrayCols ? ArrayCols - FirstCol : ClusterCols;

    feed_t feed;
    control_t lane_controls[Lanes];
    status_t lane_status[Lanes];
    command_t commands[Lanes];
    report_t reports[Lanes];
    request_t requests[Lanes];
    logic [Lanes-1:0] pe_requesting;
    askers_t column_answering[Lanes], pe_answering[Lanes];
    line_t column_answers[Lanes], pe_answers[Lanes];
    logic row_busy;

    paag_row_controller #(
        .Lanes(Lanes)
    ) u_row (
        .clk_i,
        .rst_ni,
        .controls_i  (lane_controls),
        .code_end_i  (memory_map_i.code_end),
        .status_o    (lane_status),
        .busy_o      (row_busy),
        .feed_o      (feed),
        .commands_o  (commands),
        .reports_i   (reports),
        .requesting_i(pe_requesting),
        .requests_i  (requests),
        .requesting_o(requesting_o[First+:Lanes]),
        .answering_i (column_answering),
        .answers_i   (column_answers),
        .answering_o (pe_answering),
        .answers_o   (pe_answers)
    );

    for (genvar lane = 0; lane < Lanes; lane++) begin : gen_lanes
      localparam int unsigned Col = FirstCol + lane;
      localparam int unsigned Pe = First + lane;
      localparam place_t Place = '{
          neighbours: {Col > 0, Row < ArrayRows - 1, Col < ArrayCols - 1, Row > 0},
          row: coordinate_t'(Row),
          col: coordinate_t'(Col),
          id: pe_t'(Pe),
          stack_top: worker_stack_top(Pe)
      };

      status_t status;
      logic pe_busy;

      paag_pe u_pe (
          .clk_i,
          .rst_ni,
          .place_i             (Place),
          .control_i           (controls[Pe]),
          .specials_i          (specials[Pe]),
          .memory_map_i,
          .status_o            (status),
          .arrival_o           (arrivals[Pe]),
          .busy_o              (pe_busy),
          .settled_o           (settled[Pe]),
          .launch_o            (launch_operands[Pe]),
          .launch_refused_i    (Pe == 0 ? launch_refused : 1'b1),
          .launches_o          (launches[Pe]),
          .row_feed_i          (feed),
          .row_command_i       (commands[lane]),
          .report_o            (reports[lane]),
          .inbound_i           (inbound[Pe]),
          .take_o              (take_o[Pe]),
          .room_i              (room[Pe]),
          .claim_o             (claim_o[Pe]),
          .sent_o              (sent[Pe]),
          .request_valid_o     (pe_requesting[lane]),
          .request_o           (requests[lane]),
          .write_back_o        (write_backs_o[Pe]),
          .answering_i         (pe_answering[lane]),
          .answer_choice_o     (answer_choice_o[Pe]),
          .answer_i            (pe_answers[lane]),
          .transfer_o          (transfers_o[Pe]),
          .transfer_finishing_i(transfer_finishing_i[Pe]),
          .scratchpad_i        (scratchpad_i[Pe]),
          .scratchpad_o        (scratchpad_o[Pe]),
          .message_o           (messages_o[Pe]),
          .outbox_free_i       (outbox_free_i[Pe]),
          .mail_i              (mail_i[Pe]),
          .mail_take_o         (mail_take_o[Pe]),
          .host_call_o         (host_calls_o[Pe]),
          .host_answer_i       (host_answers_i[Pe]),
          .activity_o          (activity_o[Pe]),
          .retirement_o        (retirements_o[Pe]),
          .peek_i              (debug_peek_i),
          .peek_o              (peeks_o[Pe])
      );

      assign lane_controls[lane]    = controls[Pe];
      assign column_answering[lane] = answering_i[Pe];
      assign column_answers[lane]   = answers_i[Pe];
      assign requests_o[Pe]         = requests[lane];
      assign coalesced_o[Pe]        = pe_requesting[lane] && !requesting_o[Pe];
      assign ended[Pe]              = status.ended && lane_status[lane].ended;
      assign at_meeting[Pe]         = status.at_meeting || lane_status[lane].at_meeting;
      assign busy[Pe]               = pe_busy || row_busy;
      assign faults[Pe]             = activity_o[Pe].fault;
      assign host_stops[Pe]         = host_answers_i[Pe].stop;
      assign simd_o[Pe]             = controls[Pe].simd;

      for (genvar to = 0; to < Directions; to++) begin : gen_directions
        if (Place.neighbours[to]) begin : gen_channel
          localparam int unsigned Other =
              to == 0 ? Pe - ArrayCols : to == 1 ? Pe + 1 : to == 2 ? Pe + ArrayCols : Pe - 1;
          localparam int unsigned Back = to ^ 2;

          paag_channel u_channel (
              .clk_i,
              .rst_ni,
              .room_o   (room[Pe][to]),
              .claim_i  (claim_o[Pe][to]),
              .sent_i   (sent[Pe][to]),
              .inbound_o(inbound[Other][Back]),
              .take_i   (take_o[Other][Back]),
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

  logic controller_busy, unused_launches;
  assign unused_launches = ^launches;

  paag_launch_controller u_launches (
      .operands_i  (launch_operands[0]),
      .refused_o   (launch_refused),
      .launches_i  (launches[0]),
      .ended_i     (ended),
      .at_meeting_i(at_meeting),
      .arrivals_i  (arrivals),
      .words_left_i(channel_empty != '1),
      .faults_i    (faults | dma_faults_i),
      .host_stop_i (host_stops != '0),
      .controls_o  (controls),
      .specials_o  (specials),
      .busy_o      (controller_busy),
      .*
  );

  assign busy_o    = controller_busy || busy != '0;
  assign settled_o = settled == '1 && channel_settled == '1;

endmodule
