// An input-buffered XY router with multicast. Each output serves its inputs in turn.
module paag_router
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter type    packet_t = reply_packet_t,
    parameter sides_t Linked   = '1  // the sides that lead somewhere
) (
    input logic  clk_i,
    input logic  rst_ni,
    input site_t site_i,

    output sides_t  room_o,
    input  sides_t  enter_i,
    input  packet_t packets_i[Sides],

    input  directions_t room_i,
    output sides_t      leave_o,
    output packet_t     packets_o[Sides],

    // By input: its first packet, and whether the local output could take that one
    output packet_t firsts_o[Sides],
    input  sides_t  welcome_i,

    output logic moving_o  // a packet is not just waiting for room
);

  sides_t needs[Sides], crossing;
  logic [bits_for(Sides)-1:0] winners[Sides];

  for (genvar side = 0; side < Sides; side++) begin : gen_sides
    if (Linked[side]) begin : gen_linked
      sides_t served, asking;
      for (genvar other = 0; other < Sides; other++) begin : gen_crossbar
        assign served[other] = leave_o[other] && winners[other] == side;
        assign asking[other] = needs[other][side];
      end

      paag_router_input #(
          .packet_t(packet_t),
          .Side    (side)
      ) u_input (
          .clk_i,
          .rst_ni,
          .site_i,
          .room_o    (room_o[side]),
          .enter_i   (enter_i[side]),
          .packet_i  (packets_i[side]),
          .first_o   (firsts_o[side]),
          .needs_o   (needs[side]),
          .served_i  (served),
          .crossing_o(crossing[side])
      );

      paag_round_robin #(
          .Width(Sides)
      ) u_output (
          .clk_i,
          .rst_ni,
          .asking_i(asking),
          .index_o (winners[side]),
          .serve_i (leave_o[side])
      );

      assign leave_o[side] = asking != '0 &&
          (side == Local ? welcome_i[winners[side]] : room_i[side%Directions]);
      assign packets_o[side] = firsts_o[winners[side]];
    end else begin : gen_edge
      logic unused_inputs;
      assign unused_inputs = ^{enter_i[side], packets_i[side], room_i[side]};
      assign {room_o[side], leave_o[side], crossing[side]} = '0;
      assign {needs[side], winners[side]} = '0;
      assign firsts_o[side] = '0;
      assign packets_o[side] = '0;
    end
  end

  assign moving_o = crossing != '0 || leave_o != '0;

endmodule
