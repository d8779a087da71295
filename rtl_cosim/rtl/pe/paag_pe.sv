// A processing element: a lane, and the sequencer that drives it outside SIMD.
// docs/rtl.md describes the ports; `paag-cosim --rtl` puts another module in this one's place.
module paag_pe
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The controller of launches and meetings
    input  place_t           place_i,
    input  control_t         control_i,
    input  specials_t        specials_i,
    input  memory_map_t      memory_map_i,
    output status_t          status_o,
    output logic             busy_o,
    output arrival_t         arrival_o,
    output logic             settled_o,
    output launch_operands_t launch_o,
    input  logic             launch_refused_i,
    output logic             launches_o,

    // The row controller
    input  feed_t    row_feed_i,
    input  command_t row_command_i,
    output report_t  report_o,

    // The channels
    input  inbound_t    inbound_i[Directions],
    output directions_t take_o,
    input  directions_t room_i,
    output directions_t claim_o,
    output flit_t       sent_o   [Directions],

    // The way home
    output logic        request_valid_o,
    output request_t    request_o,
    output write_back_t write_back_o,
    input  askers_t     answering_i,
    output asker_t      answer_choice_o,
    input  line_t       answer_i,

    // DMA and remote accesses
    output transfer_t          transfer_o,
    input  logic               transfer_finishing_i,
    input  scratchpad_access_t scratchpad_i,
    output scratchpad_data_t   scratchpad_o,

    // Messages
    output message_t message_o,
    input  logic     outbox_free_i,
    input  mail_t    mail_i,
    output logic     mail_take_o,

    // The host
    output host_call_t   host_call_o,
    input  host_answer_t host_answer_i,

    // Counters, checkers and debuggers
    output activity_t   activity_o,
    output retirement_t retirement_o,
    input  flit_t       peek_i,
    output peek_t       peek_o
);

  control_t controls[1];
  status_t status[1];
  feed_t own_feed;
  command_t own_commands[1];
  report_t reports[1];
  logic unused_first_lane;

  assign controls[0] = control_i;
  assign reports[0]  = report_o;
  assign status_o    = status[0];

  paag_sequencer #(
      .BranchPenalty(PeBranchPenalty)
  ) u_sequencer (
      .controls_i    (controls),
      .code_end_i    (memory_map_i.code_end),
      .status_o      (status),
      .feed_o        (own_feed),
      .commands_o    (own_commands),
      .reports_i     (reports),
      .first_lane_o  (unused_first_lane),
      .answer_valid_i(answering_i[Fetcher]),
      .*
  );

  // One of the two sequencers is idle.
  command_t command;
  always_comb begin
    command      = row_command_i | own_commands[0];
    command.slot = control_i.simd ? row_command_i.slot : own_commands[0].slot;
  end

  paag_lane u_lane (
      .feed_i   (control_i.simd ? row_feed_i : own_feed),
      .command_i(command),
      .*
  );

endmodule
