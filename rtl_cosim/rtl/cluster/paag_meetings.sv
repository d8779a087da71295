// Opens barriers, reductions and switches. Each PE finds out for itself that its meeting is
// complete, and counts down. A reduction meanwhile runs east along the rows and then south.
module paag_meetings
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,

    input pes_t       at_meeting_i,       // from the cycle after the PE's last arrival
    input arrival_t   arrivals_i  [Pes],
    input pes_t       mates_i     [Pes],  // its partition
    input rectangle_t rectangles_i[Pes],

    output pes_t  complete_o,
    output pes_t  leaving_o,
    output pes_t  restarting_o,
    output word_t results_o   [Pes]
);

  localparam int unsigned LongestTime = ClusterBarrierLatency + ClusterSwitchLatency +
      ClusterSpanLatency * (ClustersDown + ClustersAcross) + ArrayRows + ArrayCols;
  typedef logic [$clog2(LongestTime)-1:0] time_t;

  function automatic pes_t in_line_with(int unsigned pe, scope_e scope);
    pes_t pes;
    for (int unsigned other = 0; other < Pes; other++) begin
      pes[other] = scope == ScopeRow ? other / ArrayCols == pe / ArrayCols :
          other % ArrayCols == pe % ArrayCols;
    end
    return pes;
  endfunction

  function automatic time_t time_to_span(coordinate_t first, coordinate_t last, int unsigned step);
    time_t sum = '0;
    for (int unsigned border = step; border < larger(ArrayRows, ArrayCols); border += step) begin
      if (32'(first) < border && border <= 32'(last)) sum += time_t'(ClusterSpanLatency);
    end
    return sum;
  endfunction

  // A PE agrees if it waits, and its neighbours within its scope have come with the same kind.
  pes_t agreeing;
  word_t partials[Pes];

  for (genvar pe = 0; pe < Pes; pe++) begin : gen_pes
    localparam coordinate_t Row = coordinate_t'(pe / ArrayCols);
    localparam coordinate_t Col = coordinate_t'(pe % ArrayCols);
    localparam pes_t OwnRow = in_line_with(pe, ScopeRow);
    localparam pes_t OwnColumn = in_line_with(pe, ScopeColumn);

    // Where there is no neighbour, the PE stands in for it.
    localparam int unsigned North = Row > 0 ? pe - ArrayCols : pe;
    localparam int unsigned East = 32'(Col) + 1 < ArrayCols ? pe + 1 : pe;
    localparam int unsigned South = 32'(Row) + 1 < ArrayRows ? pe + ArrayCols : pe;
    localparam int unsigned West = Col > 0 ? pe - 1 : pe;

    meeting_kind_t kind;
    logic across, down, switches, reduces;
    pes_t scope;

    assign kind     = arrivals_i[pe].kind;
    assign across   = kind.scope != ScopeColumn;
    assign down     = kind.scope != ScopeRow;
    assign switches = kind.meeting inside {MeetingToSimd, MeetingToMimd};
    assign reduces  = !switches && kind.meeting != MeetingBarrier;
    assign scope    = mates_i[pe] & (across ? '1 : OwnColumn) & (down ? '1 : OwnRow);

    function automatic logic agrees_with(pe_t other);
      return !scope[other] || arrivals_i[other].kind == kind;
    endfunction

    always_comb begin
      agreeing[pe] = 1'b0;
      if (at_meeting_i[pe] && !arrivals_i[pe].mixed) begin
        agreeing[pe] = agrees_with(pe_t'(North)) && agrees_with(pe_t'(East)) &&
            agrees_with(pe_t'(South)) && agrees_with(pe_t'(West));
      end
    end

    assign complete_o[pe] = at_meeting_i[pe] && (scope & ~agreeing) == '0;

    // The partition's shape, and the PE's position in it, counted from 0.
    rectangle_t rectangle;
    time_t across_time_q, down_time_q, last_col_q, last_row_q, col_q, row_q;
    assign rectangle = rectangles_i[pe];

    always_ff @(posedge clk_i) begin
      across_time_q <= time_to_span(rectangle.col, rectangle.last_col, ClusterCols);
      down_time_q   <= time_to_span(rectangle.row, rectangle.last_row, ClusterRows);
      last_col_q    <= time_t'(coordinate_t'(rectangle.last_col - rectangle.col));
      last_row_q    <= time_t'(coordinate_t'(rectangle.last_row - rectangle.row));
      col_q         <= time_t'(coordinate_t'(Col - rectangle.col));
      row_q         <= time_t'(coordinate_t'(Row - rectangle.row));
    end

    // Sequencers are told one cycle before a meeting opens, or three before they restart.
    function automatic time_t last_count();
      time_t spans = (across ? across_time_q : '0) + (down ? down_time_q : '0);
      time_t steps = (across ? last_col_q : '0) + (down ? last_row_q : '0);
      time_t rest = reduces ? time_t'(ClusterBarrierLatency) :
          time_t'(switches ? ClusterBarrierLatency + ClusterSwitchLatency - 4 :
                             ClusterBarrierLatency - 2);
      return spans + (reduces ? steps : '0) + rest;
    endfunction

    time_t count_q;  // cycles since it was found to be complete
    logic opens;

    always_comb begin
      opens = 1'b0;
      if (complete_o[pe]) opens = count_q == last_count();
    end

    assign leaving_o[pe]    = opens && !switches;
    assign restarting_o[pe] = opens && switches;

    // The PE's value with those to its west; in a later cycle, with the rows to its north too.
    word_t partial_q;
    function automatic word_t next_partial();
      logic from_west = across && col_q != '0 && count_q == col_q;
      logic from_north = down && row_q != '0 && count_q == (across ? last_col_q : '0) + row_q;
      if (count_q == '0) return arrivals_i[pe].value;
      if (!from_west && !from_north) return partial_q;
      return combined(kind.meeting, partial_q, from_west ? partials[West] : partials[North]);
    endfunction

    function automatic pe_t corner();
      coordinate_t row = down ? rectangle.last_row : Row;
      coordinate_t col = across ? rectangle.last_col : Col;
      return pe_t'(32'(row) * ArrayCols + 32'(col));
    endfunction

    always_ff @(posedge clk_i) begin
      count_q <= rst_ni && complete_o[pe] && !opens ? count_q + 1'b1 : '0;
      if (at_meeting_i[pe]) partial_q <= next_partial();
      if (!rst_ni) results_o[pe] <= '0;
      else if (opens && reduces) results_o[pe] <= partials[corner()];
    end

    assign partials[pe] = partial_q;
  end

endmodule
