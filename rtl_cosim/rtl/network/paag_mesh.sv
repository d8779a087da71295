// A router for each cluster, linked to its neighbours. The ports are the routers' local sides.
module paag_mesh
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter type packet_t = reply_packet_t
) (
    input logic clk_i,
    input logic rst_ni,

    output logic    room_o   [Clusters],
    input  logic    enter_i  [Clusters],
    input  packet_t packets_i[Clusters],

    output packet_t firsts_o [Clusters][Sides],
    input  sides_t  welcome_i[Clusters],
    output logic    leave_o  [Clusters],
    output packet_t packets_o[Clusters],

    output logic moving_o
);

  sides_t room[Clusters], leave[Clusters];
  packet_t leaving[Clusters][Sides];
  logic [Clusters-1:0] moving;

  for (genvar at = 0; at < Clusters; at++) begin : gen_routers
    localparam int unsigned Row = at / ClustersAcross, Col = at % ClustersAcross;
    localparam sides_t Linked = {
      1'b1, Col > 0, Row < ClustersDown - 1, Col < ClustersAcross - 1, Row > 0
    };

    sides_t enter;
    packet_t entering[Sides];
    directions_t room_beyond;

    for (genvar side = 0; side < Directions; side++) begin : gen_links
      if (Linked[side]) begin : gen_link
        localparam int unsigned Other = side == 0 ? at - ClustersAcross :
            side == 1 ? at + 1 : side == 2 ? at + ClustersAcross : at - 1;
        assign enter[side]       = leave[Other][side^2];
        assign entering[side]    = leaving[Other][side^2];
        assign room_beyond[side] = room[Other][side^2];
      end else begin : gen_edge
        assign {enter[side], room_beyond[side]} = '0;
        assign entering[side] = '0;
      end
    end

    assign enter[Local]    = enter_i[at];
    assign entering[Local] = packets_i[at];

    paag_router #(
        .packet_t(packet_t),
        .Linked  (Linked)
    ) u_router (
        .clk_i,
        .rst_ni,
        .site_i   (site_numbered(at)),
        .room_o   (room[at]),
        .enter_i  (enter),
        .packets_i(entering),
        .room_i   (room_beyond),
        .leave_o  (leave[at]),
        .packets_o(leaving[at]),
        .firsts_o (firsts_o[at]),
        .welcome_i(welcome_i[at]),
        .moving_o (moving[at])
    );

    assign room_o[at]    = room[at][Local];
    assign leave_o[at]   = leave[at][Local];
    assign packets_o[at] = leaving[at][Local];
  end

  assign moving_o = moving != '0;

endmodule
