// One input of a router, with the link to it. A packet crosses whole, in the time that its length
// would take, and its way on is worked out as it enters.
module paag_router_input
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter type         packet_t = reply_packet_t,
    parameter int unsigned Side     = Local
) (
    input logic  clk_i,
    input logic  rst_ni,
    input site_t site_i,

    output logic    room_o,
    input  logic    enter_i,
    input  packet_t packet_i,

    output packet_t first_o,
    output sides_t  needs_o,    // the outputs that can still serve it; none until it can leave
    input  sides_t  served_i,
    output logic    crossing_o  // a packet has entered and cannot leave yet
);

  localparam int unsigned North = 0, East = 1, South = 2, West = 3;
  localparam int unsigned LineLength = (MemoryLineBytes + RouterLinkBytes - 1) / RouterLinkBytes;

  typedef logic [$clog2(RouterBufferSlots+1)-1:0] count_t;
  typedef logic [bits_for(LineLength)-1:0] timer_t;

  // A packet that comes from the north or south is in its column already.
  function automatic sides_t route(site_t first, site_t last);
    sides_t sides = '0;
    if (Side != North && Side != South) begin
      sides[East] = Side != East && last.col > site_i.col;
      sides[West] = Side != West && first.col < site_i.col;
    end
    if (first.col <= site_i.col && site_i.col <= last.col) begin
      sides[North] = Side != North && first.row < site_i.row;
      sides[South] = Side != South && last.row > site_i.row;
      sides[Local] = first.row <= site_i.row && site_i.row <= last.row;
    end
    return sides;
  endfunction

  count_t count, unused_count, ready_count_q;
  sides_t first_route, served_q;
  timer_t link_q;  // the cycles for which the link is still taken
  logic is_long, ripens, leaves;

  paag_queue #(
      .item_t(packet_t),
      .Depth (RouterBufferSlots)
  ) u_packets (
      .clk_i,
      .rst_ni,
      .push_i (enter_i),
      .item_i (packet_i),
      .pop_i  (leaves),
      .first_o,
      .count_o(count)
  );

  paag_queue #(
      .item_t(sides_t),
      .Depth (RouterBufferSlots)
  ) u_routes (
      .clk_i,
      .rst_ni,
      .push_i (enter_i),
      .item_i (route(packet_i.header.first, packet_i.header.last)),
      .pop_i  (leaves),
      .first_o(first_route),
      .count_o(unused_count)
  );

  assign is_long = LineLength > 1 && packet_i.header.has_line;

  paag_delay_line #(
      .Cycles(RouterLatency - 1)
  ) u_crossing (
      .clk_i,
      .rst_ni,
      .data_i(enter_i && !is_long || link_q == 1),
      .data_o(ripens)
  );

  assign room_o     = link_q == '0 && count != count_t'(RouterBufferSlots);
  assign needs_o    = ready_count_q != '0 ? first_route & ~served_q : '0;
  assign leaves     = ready_count_q != '0 && needs_o == served_i;
  assign crossing_o = ready_count_q != count;

  always_ff @(posedge clk_i) begin
    if (enter_i && is_long) link_q <= timer_t'(LineLength - 1);
    else if (link_q != '0) link_q <= link_q - 1'b1;
    if (ripens != leaves) ready_count_q <= ripens ? ready_count_q + 1'b1 : ready_count_q - 1'b1;
    served_q <= leaves ? '0 : served_q | served_i;
    if (!rst_ni) {link_q, ready_count_q, served_q} <= '0;
  end

endmodule
