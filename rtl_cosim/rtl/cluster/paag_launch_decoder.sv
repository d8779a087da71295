// What the operands of a `launch` mean, and check 4 on them beside the partitions already set up.
module paag_launch_decoder
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input launch_operands_t operands_i,
    input logic             simd_by_default_i,
    input thread_count_t    threads_by_default_i,
    input pes_t             taken_i,
    input pes_t             taken_in_simd_i,

    output launch_t launch_o,  // never valid
    output pes_t    pes_o,
    output logic    refused_o
);

  struct packed {
    logic [23:0]   place;
    logic          has_place;
    logic          more;
    thread_count_t threads;
    logic [1:0]    mode;
  } options;
  assign options = operands_i.c;

  logic unused_resume_pc;
  assign unused_resume_pc = ^operands_i.resume_pc;

  logic simd;
  logic [23:0] place;
  assign simd  = options.mode == LaunchSimd || options.mode == LaunchDefault && simd_by_default_i;
  assign place = options.has_place ? options.place : 24'(ArrayPlace);

  assign launch_o = '{
          valid: 1'b0,
          more: options.more,
          simd: simd,
          threads: simd ? 1 : options.threads == '0 ? threads_by_default_i : options.threads,
          rectangle: rectangle_of(place),
          entry: operands_i.a,
          argument: operands_i.b
      };

  function automatic logic covers(coordinate_t first, coordinate_t more, coordinate_t at);
    return 7'(at) - 7'(first) <= 7'(more);
  endfunction

  function automatic pes_t covered();
    pes_t pes;
    for (int unsigned pe = 0; pe < Pes; pe++) begin
      pes[pe] = covers(place[11:6], place[23:18], coordinate_t'(pe / ArrayCols)) &&
          covers(place[5:0], place[17:12], coordinate_t'(pe % ArrayCols));
    end
    return pes;
  endfunction

  always_comb begin
    {pes_o, refused_o} = '0;
    if (operands_i.attempted) begin
      pes_o = covered();
      refused_o = options.mode > LaunchMimd || 32'(options.threads) > PeThreads ||
          (options.has_place ? !is_on_array(32'(options.place)) : options.place != '0) ||
          (pes_o & (simd ? taken_i | with_their_rows(taken_in_simd_i) : taken_i)) != '0;
    end
  end

endmodule
