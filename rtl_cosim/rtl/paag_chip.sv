// The chip: the array of PEs with their counters, the rest of each cluster, and the three meshes
// between the clusters. DRAM and the host are outside. PEs and clusters are numbered row by row.
module paag_chip
  import paag_config_pkg::*;
  import paag_counter_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;
(
    input logic clk_i,
    input logic rst_ni,  // synchronous, for four cycles; cycle 0 is the third after them

    // The run
    input  pc_t                   entry_pc_i,
    input  word_t                 arguments_i,
    input  logic                  simd_by_default_i,
    input  thread_count_t         threads_by_default_i,
    input  memory_map_t           memory_map_i,
    input  logic                  halt_i,
    output logic                  halted_o,
    output ending_e               ending_o,
    output logic                  busy_o,     // a sequencer has something to do, unless halted
    output logic                  settled_o,  // no result, word, message or request is on its way
    output launch_t               launch_o,
    output logic                  in_launch_o,
    output logic        [Pes-1:0] working_o,
    output logic        [Pes-1:0] simd_o,

    // The host holds its answer from the cycle after the call.
    output host_call_t   host_calls_o  [Pes],
    input  host_answer_t host_answers_i[Pes],

    // DRAM, for each bank
    output dram_job_t dram_jobs_o [Clusters],
    output line_t     dram_lines_o[Clusters],
    input  logic      dram_done_i [Clusters],
    input  line_t     dram_lines_i[Clusters],
    output logic      dram_take_o [Clusters],

    // For checkers. A request, a piece and a remote access show a cycle late.
    output activity_t             activity_o       [     Pes],
    output retirement_t           retirements_o    [     Pes],
    output logic        [Pes-1:0] requesting_o,
    output request_t              requests_o       [     Pes],
    output piece_t                pieces_o         [     Pes],
    output logic        [Pes-1:0] pieces_retiring_o,
    output logic        [Pes-1:0] dma_faults_o,
    output logic                  accepts_o        [Clusters],
    output parcel_t               accepted_o       [Clusters],
    output logic                  accesses_o       [Clusters],
    output parcel_t               accessing_o      [Clusters],
    output logic                  delivers_o       [Clusters],
    output message_packet_t       delivered_o      [Clusters],

    // For debuggers: a cached byte of one PE, and a counter, which is the sum of its parts
    input  pe_t             debug_pe_i,
    input  counter_e        debug_counter_i,
    output logic     [63:0] debug_count_o,
    output logic     [63:0] debug_bank_counts_o[Clusters],
    input  flit_t           debug_peek_i,
    output peek_t           debug_peek_o
);

  // ---- The array

  write_back_t write_backs[Pes];
  askers_t answering[Pes];
  asker_t answer_choices[Pes];
  line_t answers[Pes];
  transfer_t transfers[Pes];
  scratchpad_access_t scratchpad_accesses[Pes];
  scratchpad_data_t scratchpad_data[Pes];
  message_t messages[Pes];
  mail_t mail[Pes];
  directions_t take[Pes], claim[Pes];
  peek_t peeks[Pes];
  logic [Pes-1:0] transfer_finishing, outbox_free, mail_take, coalesced;
  logic running, array_settled;

  paag_array u_array (
      .running_o           (running),
      .settled_o           (array_settled),
      .write_backs_o       (write_backs),
      .answering_i         (answering),
      .answer_choice_o     (answer_choices),
      .answers_i           (answers),
      .transfers_o         (transfers),
      .transfer_finishing_i(transfer_finishing),
      .dma_faults_i        (dma_faults_o),
      .scratchpad_i        (scratchpad_accesses),
      .scratchpad_o        (scratchpad_data),
      .messages_o          (messages),
      .outbox_free_i       (outbox_free),
      .mail_i              (mail),
      .mail_take_o         (mail_take),
      .take_o              (take),
      .claim_o             (claim),
      .coalesced_o         (coalesced),
      .peeks_o             (peeks),
      .*
  );

  // ---- The meshes

  logic request_room[Clusters], request_enters[Clusters], request_leaves[Clusters];
  logic reply_room[Clusters], reply_enters[Clusters], reply_leaves[Clusters];
  logic message_room[Clusters], message_enters[Clusters];
  sides_t request_welcome[Clusters], reply_welcome[Clusters], message_welcome[Clusters];
  request_packet_t requests_in[Clusters], requests_out[Clusters], unused_requests[Clusters][Sides];
  reply_packet_t replies_in[Clusters], replies_out[Clusters], unused_replies[Clusters][Sides];
  message_packet_t messages_in[Clusters], first_messages[Clusters][Sides];
  logic requests_move, replies_move, messages_move;

  paag_mesh #(
      .packet_t(request_packet_t)
  ) u_requests (
      .clk_i,
      .rst_ni,
      .room_o   (request_room),
      .enter_i  (request_enters),
      .packets_i(requests_in),
      .firsts_o (unused_requests),
      .welcome_i(request_welcome),
      .leave_o  (request_leaves),
      .packets_o(requests_out),
      .moving_o (requests_move)
  );

  paag_mesh #(
      .packet_t(reply_packet_t)
  ) u_replies (
      .clk_i,
      .rst_ni,
      .room_o   (reply_room),
      .enter_i  (reply_enters),
      .packets_i(replies_in),
      .firsts_o (unused_replies),
      .welcome_i(reply_welcome),
      .leave_o  (reply_leaves),
      .packets_o(replies_out),
      .moving_o (replies_move)
  );

  paag_mesh #(
      .packet_t(message_packet_t)
  ) u_messages (
      .clk_i,
      .rst_ni,
      .room_o   (message_room),
      .enter_i  (message_enters),
      .packets_i(messages_in),
      .firsts_o (first_messages),
      .welcome_i(message_welcome),
      .leave_o  (delivers_o),
      .packets_o(delivered_o),
      .moving_o (messages_move)
  );

  // ---- The clusters

  word_t now_q;  // from any start: the banks take differences
  always_ff @(posedge clk_i) now_q <= rst_ni ? now_q + 1'b1 : '0;

  logic [Clusters-1:0] cluster_settled, post_moves;

  for (genvar at = 0; at < Clusters; at++) begin : gen_clusters
    localparam int unsigned FirstRow = at / ClustersAcross * ClusterRows;
    localparam int unsigned FirstCol = at % ClustersAcross * ClusterCols;
    localparam int unsigned Rows = rows_from(FirstRow), Cols = cols_from(FirstCol);
    localparam int unsigned Size = Rows * Cols;

    // The array's wires, by the cluster's own numbers
    logic [Size-1:0] requesting, finishing, dma_faults, retiring, own_outbox_free, own_mail_take;
    request_t requests[Size];
    write_back_t own_write_backs[Size];
    askers_t own_answering[Size];
    asker_t own_answer_choices[Size];
    line_t own_answers[Size];
    transfer_t own_transfers[Size];
    scratchpad_access_t own_accesses[Size];
    scratchpad_data_t own_data[Size];
    piece_t pieces[Size];
    message_t own_messages[Size];
    mail_t own_mail[Size];

    for (genvar i = 0; i < Size; i++) begin : gen_pes
      localparam int unsigned Pe = (FirstRow + i / Cols) * ArrayCols + FirstCol + i % Cols;
      assign requesting[i]           = requesting_o[Pe];
      assign requests[i]             = requests_o[Pe];
      assign own_write_backs[i]      = write_backs[Pe];
      assign own_answer_choices[i]   = answer_choices[Pe];
      assign own_transfers[i]        = transfers[Pe];
      assign own_data[i]             = scratchpad_data[Pe];
      assign own_messages[i]         = messages[Pe];
      assign own_mail_take[i]        = mail_take[Pe];
      assign answering[Pe]           = own_answering[i];
      assign answers[Pe]             = own_answers[i];
      assign transfer_finishing[Pe]  = finishing[i];
      assign dma_faults_o[Pe]        = dma_faults[i];
      assign scratchpad_accesses[Pe] = own_accesses[i];
      assign pieces_o[Pe]            = pieces[i];
      assign pieces_retiring_o[Pe]   = retiring[i];
      assign outbox_free[Pe]         = own_outbox_free[i];
      assign mail[Pe]                = own_mail[i];
    end

    logic has_remote_slot;
    assign request_welcome[at] = {Sides{has_remote_slot}};
    assign reply_welcome[at]   = '1;

    paag_cluster #(
        .Rows(Rows),
        .Cols(Cols)
    ) u_cluster (
        .clk_i,
        .rst_ni,
        .site_i              (site_numbered(at)),
        .now_i               (now_q),
        .memory_map_i,
        .halt_i              (halted_o),
        .settled_o           (cluster_settled[at]),
        .requesting_i        (requesting),
        .requests_i          (requests),
        .write_backs_i       (own_write_backs),
        .answering_o         (own_answering),
        .answer_choices_i    (own_answer_choices),
        .answers_o           (own_answers),
        .transfers_i         (own_transfers),
        .transfer_finishing_o(finishing),
        .dma_faults_o        (dma_faults),
        .scratchpads_o       (own_accesses),
        .scratchpads_i       (own_data),
        .request_room_i      (request_room[at]),
        .request_enters_o    (request_enters[at]),
        .request_o           (requests_in[at]),
        .request_welcome_o   (has_remote_slot),
        .request_leaves_i    (request_leaves[at]),
        .request_i           (requests_out[at]),
        .reply_room_i        (reply_room[at]),
        .reply_enters_o      (reply_enters[at]),
        .reply_o             (replies_in[at]),
        .reply_leaves_i      (reply_leaves[at]),
        .reply_i             (replies_out[at]),
        .dram_job_o          (dram_jobs_o[at]),
        .dram_line_o         (dram_lines_o[at]),
        .dram_done_i         (dram_done_i[at]),
        .dram_line_i         (dram_lines_i[at]),
        .dram_take_o         (dram_take_o[at]),
        .pieces_o            (pieces),
        .pieces_retiring_o   (retiring),
        .accepts_o           (accepts_o[at]),
        .accepted_o          (accepted_o[at]),
        .accesses_o          (accesses_o[at]),
        .accessing_o         (accessing_o[at]),
        .debug_pe_i,
        .debug_counter_i,
        .debug_count_o       (debug_bank_counts_o[at])
    );

    paag_post_office #(
        .Rows(Rows),
        .Cols(Cols)
    ) u_post_office (
        .clk_i,
        .rst_ni,
        .first_row_i  (6'(FirstRow)),
        .first_col_i  (6'(FirstCol)),
        .messages_i   (own_messages),
        .outbox_free_o(own_outbox_free),
        .mail_o       (own_mail),
        .mail_take_i  (own_mail_take),
        .room_i       (message_room[at]),
        .enters_o     (message_enters[at]),
        .entering_o   (messages_in[at]),
        .firsts_i     (first_messages[at]),
        .welcome_o    (message_welcome[at]),
        .leaves_i     (delivers_o[at]),
        .leaving_i    (delivered_o[at]),
        .moving_o     (post_moves[at])
    );
  end

  assign settled_o = array_settled && cluster_settled == '1 && post_moves == '0 &&
      !requests_move && !replies_move && !messages_move;

  // ---- Counters

  logic [63:0] counts[Pes];

  for (genvar pe = 0; pe < Pes; pe++) begin : gen_counters
    paag_counters u_counters (
        .clk_i,
        .rst_ni,
        .running_i  (running),
        .activity_i (activity_o[pe]),
        .take_i     (take[pe]),
        .claim_i    (claim[pe]),
        .coalesced_i(coalesced[pe]),
        .piece_i    (pieces_o[pe]),
        .select_i   (debug_counter_i),
        .count_o    (counts[pe])
    );
  end

  assign debug_count_o = counts[debug_pe_i];
  assign debug_peek_o  = peeks[debug_pe_i];

endmodule
