// A processing element: a lane, and the sequencer that drives it outside SIMD launches.
// docs/rtl.md describes the ports; `paag-cosim --rtl` puts another module in this one's place.
module paag_pe
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    // The cluster controller
    input  place_t      place_i,
    input  control_t    control_i,
    input  specials_t   specials_i,
    input  memory_map_t memory_map_i,
    output status_t     status_o,
    output logic        busy_o,
    output launch_t     launch_o,
    output logic        settled_o,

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
    input  logic        answer_valid_i,
    input  line_t       answer_i,

    // The host
    output host_call_t   host_call_o,
    input  host_answer_t host_answer_i,

    // Counters, checkers and debuggers
    output activity_t   activity_o,
    output retirement_t retirement_o,
    input  flit_t       peek_i,
    output peek_t       peek_o
);

  logic resume;
  assign resume = control_i.resume && place_i.id == '0;

  feed_t own_feed;
  command_t own_commands[1];
  report_t reports[1];
  assign reports[0] = report_o;

  paag_sequencer #(
      .BranchPenalty(PeBranchPenalty)
  ) u_sequencer (
      .start_i        (control_i.start && !control_i.simd || resume),
      .start_pc_i     (control_i.start_pc),
      .leave_barrier_i(control_i.leave_barrier),
      .halt_i         (control_i.halt),
      .code_end_i     (memory_map_i.code_end),
      .feed_o         (own_feed),
      .commands_o     (own_commands),
      .reports_i      (reports),
      .*
  );

  // One of the two sequencers is idle.
  command_t command;
  always_comb begin
    command      = row_command_i | own_commands[0];
    command.slot = control_i.simd ? row_command_i.slot : own_commands[0].slot;
  end

  paag_lane u_lane (
      .start_i    (control_i.start),
      .resume_i   (resume),
      .in_launch_i(control_i.in_launch),
      .simd_i     (control_i.simd),
      .feed_i     (control_i.simd ? row_feed_i : own_feed),
      .command_i  (command),
      .*
  );

endmodule
