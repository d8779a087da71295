// What passes between the PEs' ports and the homes, and between clusters.
package paag_net_pkg;
  import paag_config_pkg::*;
  import paag_isa_pkg::*;
  import paag_pkg::*;

  // ---- Clusters

  // Of a cluster whose first row or column is `first`.
  function automatic int unsigned rows_from(int unsigned first);
    return ArrayRows - first < ClusterRows ? ArrayRows - first : ClusterRows;
  endfunction

  function automatic int unsigned cols_from(int unsigned first);
    return ArrayCols - first < ClusterCols ? ArrayCols - first : ClusterCols;
  endfunction

  typedef logic [bits_for(ClustersDown)-1:0] site_row_t;
  typedef logic [bits_for(ClustersAcross)-1:0] site_col_t;

  // Where a cluster is in the grid of clusters.
  typedef struct packed {
    site_row_t row;
    site_col_t col;
  } site_t;

  function automatic site_t site_numbered(int unsigned cluster);
    return '{site_row_t'(cluster / ClustersAcross), site_col_t'(cluster % ClustersAcross)};
  endfunction

  function automatic site_t site_of_pe(logic [5:0] row, logic [5:0] col);
    return '{site_row_t'(7'(row) / 7'(ClusterRows)), site_col_t'(7'(col) / 7'(ClusterCols))};
  endfunction

  // A line's number among those of its home.
  function automatic word_t index_at_home(word_t address);
    return address / MemoryLineBytes / Clusters;
  endfunction

  function automatic int unsigned home_of(word_t address);
    word_t index = index_at_home(address);
    word_t folded = (index ^ index >> 3 ^ index >> 7 ^ index >> 12 ^ index >> 18) & 'hff;
    return (address / MemoryLineBytes + folded) % Clusters;
  endfunction

  // ---- Requests and answers

  localparam int unsigned MostPorts = (rows_from(0) + 1) * cols_from(0) + 1;
  localparam int unsigned MostSlots = larger(larger(Askers, DmaSlots), BankRemoteSlots);

  typedef logic [bits_for(MostPorts)-1:0] port_t;
  typedef logic [bits_for(MostSlots)-1:0] slot_t;

  // Where in a cluster an answer is awaited. A PE has a slot for each asker.
  typedef struct packed {
    port_t port;
    slot_t slot;
  } receipt_t;

  // A request with all that travels with it.
  typedef struct packed {
    receipt_t    receipt;
    pe_t         pe;
    logic        by_dma;
    request_t    request;
    write_back_t write_back;
  } parcel_t;

  // An answer is announced by a notice. Its line, if it has one, is delivered no later.
  typedef struct packed {
    logic     valid;
    receipt_t receipt;
  } notice_t;

  typedef struct packed {
    notice_t notice;
    line_t   line;
  } delivery_t;

  // The bank answers write-backs, hits and its miss queue at once; one more comes from the network.
  localparam int unsigned BankNotices = 3;
  localparam int unsigned BankDeliveries = 2;

  // ---- DMA

  // What an engine remembers of a piece until it retires.
  typedef struct packed {
    logic                               requests;
    logic                               last;
    logic                               put;
    logic [OffsetBits-1:0]              first_byte;  // of its line
    logic [OffsetBits:0]                bytes;
    logic [$clog2(ScratchpadBytes)-1:0] line_in_scratchpad;  // where byte 0 of that line would be
  } cut_t;

  // What the counters and checkers are told of a piece, in the cycle after it.
  typedef struct packed {
    logic                valid;
    access_e             access;
    word_t               address;
    logic [OffsetBits:0] bytes;
  } piece_t;

  // ---- Packets

  // A router's inputs and outputs are the four directions, and then this one.
  localparam int unsigned Local = Directions;
  localparam int unsigned Sides = Directions + 1;
  typedef logic [Sides-1:0] sides_t;

  // A packet goes to every cluster of a rectangle.
  typedef struct packed {
    site_t first;
    site_t last;
    logic  has_line;
  } header_t;

  typedef struct packed {
    header_t header;
    site_t   from;
    parcel_t parcel;
  } request_packet_t;

  typedef struct packed {
    header_t  header;
    receipt_t receipt;
    line_t    line;
  } reply_packet_t;

  typedef struct packed {
    header_t    header;
    rectangle_t to;
    logic [5:0] sender_row;
    logic [5:0] sender_col;
    word_t      word;
  } message_packet_t;

endpackage
