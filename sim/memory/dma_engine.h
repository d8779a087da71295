// A column controller's DMA engine: cuts its PEs' transfers into requests for lines.
#pragma once

#include <vector>

#include "sim/memory/dma_queue.h"
#include "sim/memory/request.h"

namespace paag {

class Machine;

class DmaEngine final : public Requester {
 public:
  // `pes` are the column's, from the north. `agent` is its number in the fabric.
  DmaEngine(Machine& machine, std::vector<Pe*> pes, uint32_t agent);

  void add(Pe& pe, Transfer transfer);

  // With `draining`, it makes no more pieces.
  void step(Cycle now, bool draining);

  void perform(Request& request) override;
  void answer(Request& request, Cycle cycle) override;

 private:
  struct Piece : Request {
    uint32_t offset = 0;  // in the scratchpad
    uint32_t bytes = 0;
    bool is_last = false;
    Cycle answered = kNever;
    uint8_t* data = nullptr;
  };

  uint32_t wrapped(uint32_t slot) const { return slot < slots_ ? slot : slot - slots_; }
  void take_up(Cycle now);
  void make_piece(Cycle now);
  bool is_allowed(const Piece& piece) const;
  void refuse(const Piece& piece, Cycle now);
  void retire(Cycle now);
  void finish(Pe& pe, Cycle now);

  Machine& machine_;
  std::vector<Pe*> pes_;
  uint32_t agent_;
  uint32_t slots_;
  Cycle first_issued_ = kNever;  // of the transfers that are yet to be taken up
  uint32_t next_pe_ = 0;

  Pe* owner_ = nullptr;  // of the transfer in hand
  Transfer rest_;        // from the row that it has got to
  uint32_t row_done_ = 0;

  std::vector<Piece> pieces_;  // a ring, made when first needed
  std::vector<uint8_t> data_;
  uint32_t oldest_ = 0;
  uint32_t open_ = 0;
};

}  // namespace paag
