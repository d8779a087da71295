// The answers to one port: a line for each of its slots, kept until the slot's next answer.
module paag_answers
  import paag_pkg::*;
  import paag_net_pkg::*;
#(
    parameter int unsigned Slots = 2
) (
    input logic  clk_i,
    input port_t port_i,

    input delivery_t deliveries_i[BankDeliveries+1],
    input notice_t   notices_i   [   BankNotices+1],

    output logic  [          Slots-1:0] answered_o,  // in the cycle of the notice
    input  logic  [bits_for(Slots)-1:0] slot_i,
    output line_t                       line_o
);

  typedef logic [bits_for(Slots)-1:0] index_t;

  function automatic logic is_mine(logic valid, port_t port);
    return valid && port == port_i;
  endfunction

  line_t lines_q[Slots];
  assign line_o = lines_q[slot_i];

  always_ff @(posedge clk_i) begin
    for (int i = 0; i <= BankDeliveries; i++) begin
      if (is_mine(deliveries_i[i].notice.valid, deliveries_i[i].notice.receipt.port)) begin
        lines_q[index_t'(deliveries_i[i].notice.receipt.slot)] <= deliveries_i[i].line;
      end
    end
  end

  always_comb begin
    answered_o = '0;
    for (int i = 0; i <= BankNotices; i++) begin
      if (is_mine(notices_i[i].valid, notices_i[i].receipt.port)) begin
        answered_o |= Slots'(1) << notices_i[i].receipt.slot;
      end
    end
  end

endmodule
