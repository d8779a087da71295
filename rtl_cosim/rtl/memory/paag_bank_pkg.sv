// The shape of the bank, and what passes between its parts.
package paag_bank_pkg;
  import paag_config_pkg::*;
  import paag_pkg::*;
  import paag_net_pkg::*;

  localparam int unsigned BankSlots = BankKib * 1024 / MemoryLineBytes;
  localparam int unsigned BankSets = BankSlots / BankWays;

  typedef logic [bits_for(BankSets)-1:0] bank_set_t;
  typedef logic [bits_for(BankWays)-1:0] bank_way_t;
  typedef logic [bits_for(BankSlots)-1:0] bank_slot_t;
  typedef logic [31:OffsetBits] bank_tag_t;  // all of a line's number, since its set is a hash
  typedef logic [bits_for(BankMissSlots)-1:0] miss_index_t;

  function automatic bank_set_t bank_set_of(word_t address);
    localparam word_t Skew = 79 * BankSets / 128 | 1;
    word_t index = index_at_home(address);
    return bank_set_t'((index + Skew * (index / BankSets)) % BankSets);
  endfunction

  function automatic bank_slot_t bank_slot_of(bank_set_t set, bank_way_t way);
    return bank_slot_t'(32'(set) * BankWays + 32'(way));
  endfunction

  function automatic miss_index_t miss_after(miss_index_t index);
    return index == miss_index_t'(BankMissSlots - 1) ? '0 : index + 1'b1;
  endfunction

  // A request that waits to be accepted.
  typedef struct packed {
    bank_set_t in_set;
    word_t     since;  // the low word of the cycle after the one that made it
    parcel_t   parcel;
  } offer_t;

  // One that has been.
  typedef struct packed {
    receipt_t   receipt;
    bank_slot_t slot;
    logic       allocates;      // its line was absent
    logic       reads_dram;
    logic       writes_victim;
    word_t      victim;
    request_t   request;
  } accepted_t;

endpackage
