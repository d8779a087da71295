// Sorts the requests of a cluster's ports into those for its own bank and those for the network.
// The router is the last port.
module paag_ways_home
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
  import paag_bank_pkg::*;
#(
    parameter  int unsigned Size  = 4,  // PEs
    parameter  int unsigned Cols  = 2,
    localparam int unsigned Ports = Size + Cols + 1
) (
    input logic  clk_i,
    input logic  rst_ni,
    input site_t site_i,
    input word_t now_i,

    input logic    [Ports-1:0] made_i,  // in the cycle before
    input parcel_t             parcels_i[Ports],

    output logic   offers_o,
    output offer_t offer_o,
    input  logic   accept_i,

    input  logic            room_i,
    output logic            enters_o,
    output request_packet_t packet_o
);

  localparam int unsigned Router = Ports - 1;
  localparam logic [Router-1:0][8:0] Slots = {{Cols{9'(DmaSlots)}}, {Size{9'(Askers)}}};

  // A lone cluster's DMA has no use for the network.
  localparam int unsigned Senders = Clusters > 1 ? Router : Size;

  logic [Ports-1:0] for_bank;
  logic [Senders-1:0] for_network;
  offer_t offers[Ports];
  parcel_t outgoing[Senders];

  for (genvar port = 0; port < Ports; port++) begin : gen_ports
    bank_set_t set;

    always_comb begin
      {for_bank[port], set} = '0;
      if (made_i[port] && !parcels_i[port].request.remote) begin
        for_bank[port] = port == Router ||
            site_numbered(home_of(parcels_i[port].request.address)) == site_i;
        set = bank_set_of(parcels_i[port].request.address);
      end
    end

    assign offers[port] = '{set, now_i, parcels_i[port]};
    if (port < Senders) begin : gen_sender
      assign for_network[port] = made_i[port] && !for_bank[port];
      assign outgoing[port]    = parcels_i[port];
    end
  end

  paag_arbiter #(
      .item_t(offer_t),
      .Ports (Ports),
      .Slots ({9'(BankRemoteSlots), Slots})
  ) u_to_bank (
      .clk_i,
      .rst_ni,
      .made_i (for_bank),
      .items_i(offers),
      .offers_o,
      .item_o (offer_o),
      .take_i (accept_i)
  );

  logic sends;
  parcel_t parcel;
  site_t to;

  paag_arbiter #(
      .item_t(parcel_t),
      .Ports (Senders),
      .Slots (Slots[Senders-1:0])
  ) u_to_network (
      .clk_i,
      .rst_ni,
      .made_i  (for_network),
      .items_i (outgoing),
      .offers_o(sends),
      .item_o  (parcel),
      .take_i  (enters_o)
  );

  assign to = parcel.request.remote ?
      site_of_pe(parcel.request.remote_row, parcel.request.remote_col) :
      site_numbered(home_of(parcel.request.address));
  assign enters_o = sends && room_i;
  assign packet_o = '{'{to, to, is_write_back(parcel.request.access)}, site_i, parcel};

endmodule
