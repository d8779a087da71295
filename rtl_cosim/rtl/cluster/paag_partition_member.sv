// What one PE knows of its partition. It takes a launch's operands before that is known to issue,
// and works the rest out in the three cycles that pass at least before a worker's first attempt.
module paag_partition_member
  import paag_config_pkg::*;
  import paag_pkg::*;
#(
    parameter int unsigned Pe = 0
) (
    input logic clk_i,

    input logic    may_join_i,
    input launch_t launch_i,
    input pes_t    launch_pes_i,
    input logic    in_launch_i,

    // Whether a PE's row controller also serves a PE of another partition
    input  pes_t taken_i,
    output logic shares_row_o,
    input  pes_t sharing_rows_i,

    input  logic restart_i,
    input  logic to_simd_i,
    output logic simd_o,
    output logic may_enter_simd_o,

    // Serial code is alone in these two.
    output pes_t       mates_o,
    output rectangle_t rectangle_o,

    output specials_t specials_o  // but for the cycle and the result
);

  localparam pes_t Itself = pes_t'(1) << Pe;
  localparam pes_t RowMates = with_their_rows(Itself);
  localparam coordinate_t Row = coordinate_t'(Pe / ArrayCols);
  localparam coordinate_t Col = coordinate_t'(Pe % ArrayCols);

  launch_t launch_q;
  pes_t mates_q;

  logic unused_fields;
  assign unused_fields = launch_q.valid ^ launch_q.more;

  always_ff @(posedge clk_i) begin
    if (may_join_i) {launch_q, mates_q, simd_o} <= {launch_i, launch_pes_i, launch_i.simd};
    else if (restart_i) simd_o <= to_simd_i;
  end

  assign mates_o     = in_launch_i ? mates_q : Itself;
  assign rectangle_o = in_launch_i ? launch_q.rectangle : {Row, Col, Row, Col};

  coordinate_t row_q, col_q;
  logic [6:0] rows_q, cols_q;
  worker_count_t number_q, pes_q, first_id_q, count_q;

  always_ff @(posedge clk_i) begin
    row_q            <= Row - launch_q.rectangle.row;
    col_q            <= Col - launch_q.rectangle.col;
    rows_q           <= 7'(launch_q.rectangle.last_row) - 7'(launch_q.rectangle.row) + 1'b1;
    cols_q           <= 7'(launch_q.rectangle.last_col) - 7'(launch_q.rectangle.col) + 1'b1;
    shares_row_o     <= (RowMates & taken_i & ~mates_q) != '0;

    number_q         <= worker_count_t'(row_q) * worker_count_t'(cols_q) + worker_count_t'(col_q);
    pes_q            <= worker_count_t'(rows_q) * worker_count_t'(cols_q);
    may_enter_simd_o <= launch_q.simd || launch_q.threads == 1 && (mates_q & sharing_rows_i) == '0;

    first_id_q       <= number_q * worker_count_t'(launch_q.threads);
    count_q          <= pes_q * worker_count_t'(launch_q.threads);
  end

  assign specials_o = '{
          entry: launch_q.entry,
          argument: launch_q.argument,
          row: row_q,
          col: col_q,
          rows: rows_q,
          cols: cols_q,
          threads: launch_q.threads,
          first_id: first_id_q,
          count: count_q,
          default: '0
      };

endmodule
