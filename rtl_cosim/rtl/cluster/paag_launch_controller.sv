// Starts serial code and launches, keeps the time, and halts the array at the end of the epoch in
// which it has stopped. Partitions and meetings have modules of their own under it.
`include "paag_assert.svh"

module paag_launch_controller
  import paag_config_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input pc_t           entry_pc_i,
    input word_t         arguments_i,
    input logic          simd_by_default_i,
    input thread_count_t threads_by_default_i,
    input logic          halt_i,

    // The first PE's `launch`
    input  launch_operands_t operands_i,
    output logic             refused_o,
    input  logic             launches_i,
    output launch_t          launch_o,

    input pes_t     ended_i,
    input pes_t     at_meeting_i,
    input arrival_t arrivals_i  [Pes],
    input logic     words_left_i,
    input pes_t     faults_i,
    input logic     host_stop_i,

    output control_t  controls_o [Pes],
    output specials_t specials_o [Pes],
    output logic      in_launch_o,
    output pes_t      working_o,
    output ending_e   ending_o,
    output logic      halted_o,
    output logic      running_o,
    output logic      busy_o            // it is about to set sequencers going
);

  // A sequencer needs this long from its start to its first attempt.
  localparam int unsigned Lead = 2;

  typedef enum logic [2:0] {
    Serial,
    Starting,
    Parallel,
    Returning,
    Stopped
  } phase_e;

  typedef logic [$clog2(ClusterLaunchLatency)-1:0] count_t;
  typedef logic [bits_for(ClusterEpoch)-1:0] epoch_t;

  phase_e phase_q;
  count_t count_q;  // cycles since the one after the `launch` or the last `end`
  logic launched_q, in_launch_q, starts;
  pc_t resume_pc_q;

  assign starts      = count_q == count_t'(ClusterLaunchLatency - 1 - Lead);
  assign in_launch_o = in_launch_q || launched_q;

  // ---- Setting partitions up

  launch_t asked;
  pes_t asked_pes, taken_q, taken_in_simd;

  paag_launch_decoder u_decoder (
      .operands_i,
      .simd_by_default_i,
      .threads_by_default_i,
      .taken_i        (taken_q),
      .taken_in_simd_i(taken_in_simd),
      .launch_o       (asked),
      .pes_o          (asked_pes),
      .refused_o
  );

  always_comb begin
    launch_o       = asked;
    launch_o.valid = launches_i;
  end

  paag_late_register #(
      .Width(Pes + 1)
  ) u_taken (
      .clk_i,
      .late_i    (launches_i),
      .if_set_i  ({!asked.more, taken_q | asked_pes}),
      .if_clear_i({1'b0, !rst_ni || phase_q == Returning ? '0 : taken_q}),
      .value_o   ({launched_q, taken_q})
  );

  // ---- The phases

  always_comb begin
    ending_o = EndingNone;
    if (ended_i == '1 && phase_q == Serial && !launched_q) ending_o = EndingOfProgram;
    if (ended_i == '1 && phase_q == Parallel) begin
      ending_o = words_left_i ? EndingWithWordsLeft : EndingOfLaunch;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) resume_pc_q <= entry_pc_i;
    else if (!in_launch_o && phase_q == Serial) resume_pc_q <= operands_i.resume_pc;
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      phase_q     <= Returning;
      count_q     <= count_t'(ClusterLaunchLatency - 1 - Lead);
      in_launch_q <= 1'b0;
    end else if (launched_q) begin
      phase_q     <= Starting;
      count_q     <= 1;
      in_launch_q <= 1'b1;
    end else if (phase_q == Starting) begin
      if (starts) phase_q <= Parallel;
      else count_q <= count_q + 1'b1;
    end else if (ending_o == EndingOfLaunch) begin
      phase_q <= Returning;
      count_q <= 1;
    end else if (ending_o != EndingNone) begin
      phase_q <= Stopped;
    end else if (phase_q == Returning) begin
      if (count_q == count_t'(ClusterLaunchLatency - 2)) {phase_q, in_launch_q} <= {Serial, 1'b0};
      else count_q <= count_q + 1'b1;
    end
  end

  assign busy_o = launched_q || ending_o == EndingOfLaunch || phase_q inside {Starting, Returning};

  // ---- Time. Reset ends just soon enough for serial code to make its first attempt in cycle 0.

  logic [63:0] cycle_q;
  epoch_t epoch_q;  // the cycle within its epoch
  pes_t faulted_q;
  logic halted_q;

  assign halted_o  = halted_q || halt_i || epoch_q == '0 && (faulted_q != '0 || host_stop_i);
  assign running_o = !halted_o && !cycle_q[63];

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      cycle_q <= -64'(Lead);
      {epoch_q, faulted_q, halted_q} <= '0;
    end else begin
      cycle_q   <= cycle_q + 1'b1;
      epoch_q   <= cycle_q[63] || epoch_q == epoch_t'(ClusterEpoch - 1) ? '0 : epoch_q + 1'b1;
      faulted_q <= faulted_q | faults_i;
      halted_q  <= halted_o;
    end
  end

  // ---- What each PE is told

  pes_t mates[Pes], complete, leaving, restarting;
  rectangle_t rectangles[Pes];
  word_t results[Pes];

  paag_meetings u_meetings (
      .clk_i,
      .rst_ni,
      .at_meeting_i,
      .arrivals_i,
      .mates_i     (mates),
      .rectangles_i(rectangles),
      .complete_o  (complete),
      .leaving_o   (leaving),
      .restarting_o(restarting),
      .results_o   (results)
  );

  specials_t serial_specials;
  always_comb begin
    serial_specials          = '0;
    serial_specials.argument = arguments_i;
    serial_specials.rows     = 7'(ArrayRows);
    serial_specials.cols     = 7'(ArrayCols);
    serial_specials.threads  = simd_by_default_i ? 1 : threads_by_default_i;
    serial_specials.count    = worker_count_t'(Pes * serial_specials.threads);
  end

  pes_t sharing_rows;

  for (genvar pe = 0; pe < Pes; pe++) begin : gen_pes
    logic working, simd, to_simd, may_enter_simd;
    specials_t specials;

    assign working           = in_launch_o && taken_q[pe] && phase_q != Returning;
    assign to_simd           = arrivals_i[pe].kind.meeting == paag_isa_pkg::MeetingToSimd;
    assign taken_in_simd[pe] = taken_q[pe] && simd;
    assign working_o[pe]     = working && (launched_q || phase_q == Starting ||
        (mates[pe] & ~ended_i) != '0);

    paag_partition_member #(
        .Pe(pe)
    ) u_member (
        .clk_i,
        .may_join_i      (operands_i.attempted && !in_launch_o && !taken_q[pe]),
        .launch_i        (asked),
        .launch_pes_i    (asked_pes),
        .in_launch_i     (in_launch_o),
        .taken_i         (taken_q),
        .shares_row_o    (sharing_rows[pe]),
        .sharing_rows_i  (sharing_rows),
        .restart_i       (restarting[pe]),
        .to_simd_i       (to_simd),
        .simd_o          (simd),
        .may_enter_simd_o(may_enter_simd),
        .mates_o         (mates[pe]),
        .rectangle_o     (rectangles[pe]),
        .specials_o      (specials)
    );

    assign controls_o[pe] = '{
            start: phase_q == Starting && starts && taken_q[pe],
            resume: phase_q == Returning && starts && pe == 0,
            meeting_complete: complete[pe],
            leave_meeting: leaving[pe],
            restart: restarting[pe],
            to_simd: to_simd,
            halt: halted_o,
            in_launch: in_launch_o,
            simd: working && simd,
            may_enter_simd: may_enter_simd,
            threads: working ? specials.threads : 1,
            start_pc: phase_q == Starting ? entry_pc_i : resume_pc_q
        };

    always_comb begin
      specials_o[pe]        = in_launch_o || pe != 0 ? specials : serial_specials;
      specials_o[pe].cycle  = cycle_q;
      specials_o[pe].result = results[pe];
    end
  end

  `PAAG_ASSERT(OnlySerialCodeLaunches, !launches_i || phase_q == Serial)

endmodule
