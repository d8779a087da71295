// A PE's scratchpad and its DMA, which moves each piece when the RTL does.
#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "rtl_cosim/harness/rtl_observer.h"
#include "rtl_cosim/values/weak_memory.h"

namespace paag {

class UntimedScratchpad {
 public:
  UntimedScratchpad(const Settings& settings, const MainMemory& homes, WeakMemory& memory);

  bool holds(Address address, uint32_t size) const;
  uint8_t* at(Address address) { return &bytes_.at(address - PAAG_SCRATCHPAD_BASE); }

  void shape(uint32_t rows, uint32_t scratchpad_stride, uint32_t memory_stride);

  // Gives the ticket.
  uint32_t start(bool put, Address in_scratchpad, Address in_memory, uint32_t bytes);

  bool has_given(uint32_t ticket) const { return int32_t(given_ - ticket) >= 0; }
  bool has_finished(uint32_t ticket) const { return int32_t(finished_ - ticket) >= 0; }
  bool is_idle() const { return finished_ == given_; }

  void request_piece(const MemoryRequest& request);
  void accept_piece(const RtlRequest& request);
  void retire_piece();

  // Whether a piece has faulted, or one that needs no request before it would.
  bool may_fault() const;

 private:
  struct Shape {
    uint32_t rows = 1;
    uint32_t scratchpad_stride = 0;
    uint32_t memory_stride = 0;
  };

  // What is left of it: the addresses are those of a row, of which `done` bytes have gone.
  struct Transfer {
    bool put;
    Address in_scratchpad;
    Address in_memory;
    uint32_t bytes;
    Shape shape;
    uint32_t done = 0;
  };

  struct Piece {
    bool put;
    Address in_scratchpad;
    Address in_memory;
    uint32_t size;  // 0 if it makes no request
    bool last;
    bool faults;
    bool accepted = false;
    std::vector<uint8_t> data{};
  };

  Piece first_piece_of(const Transfer& transfer) const;
  Piece& make_piece();

  uint32_t line_bytes_;
  const MainMemory& homes_;
  WeakMemory& memory_;
  std::vector<uint8_t> bytes_;
  Shape shape_;
  std::deque<Transfer> transfers_;
  std::deque<Piece> open_;
  uint32_t given_ = 0;
  uint32_t finished_ = 0;
  bool faulted_ = false;
};

}  // namespace paag
