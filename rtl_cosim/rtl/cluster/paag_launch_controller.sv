// Starts serial code and launches, opens barriers, keeps the time, and halts the cluster at the end
// of the epoch in which it has stopped.
`include "paag_assert.svh"

module paag_cluster_controller
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input pc_t   entry_pc_i,
    input word_t arguments_i,
    input logic  simd_by_default_i,
    input logic  halt_i,

    input launch_t        launch_i,
    input status_t        pe_status_i [Pes],
    input status_t        row_status_i[ArrayRows],
    input logic           words_left_i,
    input logic [Pes-1:0] faults_i,
    input logic           host_stop_i,

    output control_t  control_o,
    output specials_t specials_o,
    output ending_e   ending_o,
    output logic      busy_o       // it is about to set sequencers going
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

  typedef logic [$clog2(larger(ClusterLaunchLatency, ClusterBarrierLatency))-1:0] count_t;
  typedef logic [bits_for(ClusterEpoch)-1:0] epoch_t;

  phase_e phase_q;
  count_t count_q;  // cycles since the one after the `launch`, the last `end` or the last `barrier`
  logic launched_q, in_launch_q, simd_q;
  pc_t resume_pc_q;
  word_t entry_q, argument_q;

  logic [Pes-1:0] pe_ended, pe_at_barrier;
  logic [ArrayRows-1:0] row_ended, row_at_barrier;
  for (genvar i = 0; i < Pes; i++) begin : gen_pes
    assign {pe_ended[i], pe_at_barrier[i]} = pe_status_i[i];
  end
  for (genvar i = 0; i < ArrayRows; i++) begin : gen_rows
    assign {row_ended[i], row_at_barrier[i]} = row_status_i[i];
  end

  logic all_ended, all_arrived, starts, leave_barrier;
  assign all_ended     = &pe_ended && &row_ended;
  assign all_arrived   = in_launch_q ? &pe_at_barrier || &row_at_barrier : pe_at_barrier[0];
  assign starts        = count_q == count_t'(ClusterLaunchLatency - 1 - Lead);
  assign leave_barrier = all_arrived && count_q == count_t'(ClusterBarrierLatency - 2);

  always_comb begin
    ending_o = EndingNone;
    if (all_ended && phase_q == Serial && !launched_q) ending_o = EndingOfProgram;
    if (all_ended && phase_q == Parallel) begin
      ending_o = words_left_i ? EndingWithWordsLeft : EndingOfLaunch;
    end
  end

  // The operands of a launch are taken before it is known to issue.
  always_ff @(posedge clk_i) begin
    launched_q <= launch_i.valid;
    if (!rst_ni) begin
      resume_pc_q <= entry_pc_i;
    end else if (phase_q == Serial && !launched_q) begin
      simd_q      <= launch_i.mode == LaunchSimd ||
          launch_i.mode == LaunchDefault && simd_by_default_i;
      resume_pc_q <= launch_i.resume_pc;
      entry_q     <= launch_i.entry;
      argument_q  <= launch_i.argument;
    end
  end

  always_ff @(posedge clk_i) begin
    count_q <= all_arrived && !leave_barrier ? count_q + 1'b1 : '0;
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

  // Reset ends just soon enough for serial code to make its first attempt in cycle 0.
  logic [63:0] cycle_q;
  epoch_t epoch_q;  // the cycle within its epoch
  logic [Pes-1:0] faulted_q;
  logic halted_q, halt, in_launch;

  assign halt      = halted_q || halt_i || epoch_q == '0 && (faulted_q != '0 || host_stop_i);
  assign in_launch = in_launch_q || launched_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      cycle_q <= -64'(Lead);
      {epoch_q, faulted_q, halted_q} <= '0;
    end else begin
      cycle_q   <= cycle_q + 1'b1;
      epoch_q   <= cycle_q[63] || epoch_q == epoch_t'(ClusterEpoch - 1) ? '0 : epoch_q + 1'b1;
      faulted_q <= faulted_q | faults_i;
      halted_q  <= halt;
    end
  end

  assign control_o = '{
          start: phase_q == Starting && starts,
          resume: phase_q == Returning && starts,
          leave_barrier: leave_barrier,
          halt: halt,
          in_launch: in_launch,
          simd: simd_q && in_launch && phase_q != Returning,
          start_pc: phase_q == Starting ? entry_pc_i : resume_pc_q
      };

  assign specials_o = '{
          cycle: cycle_q,
          entry: in_launch ? entry_q : '0,
          argument: in_launch ? argument_q : arguments_i
      };

  assign busy_o = all_arrived || launched_q || ending_o == EndingOfLaunch ||
      phase_q inside {Starting, Returning};

  `PAAG_ASSERT(OnlySerialCodeLaunches, !launch_i.valid || phase_q == Serial)

endmodule
