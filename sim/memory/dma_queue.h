// A PE's unfinished DMA transfers. On the host they finish late, never early: its sequencer may
// have run ahead of the engine.
#pragma once

#include <algorithm>
#include <vector>

#include "kernels/abi/machine.h"
#include "support/types.h"

namespace paag {

struct Transfer {
  struct Shape {
    uint32_t rows = 1;
    uint32_t scratchpad_stride = 0;
    uint32_t memory_stride = 0;
  };

  Address scratchpad = 0;
  Address memory = 0;
  uint32_t row_bytes = 0;
  Shape shape;
  bool is_put = false;
  Cycle issued = 0;
  Address pc = 0;
  Address link = 0;  // for the source line of a fault

  // The offsets in the scratchpad between which it stays, if it does not fault.
  uint32_t first_offset = 0;
  uint32_t end_offset = 0;

  void next_row() {
    memory += shape.memory_stride;
    scratchpad += shape.scratchpad_stride;
    --shape.rows;
  }

  void find_extent(uint32_t scratchpad_bytes) {
    const int64_t first = int64_t{scratchpad} - PAAG_SCRATCHPAD_BASE;
    const int64_t reach =
        int64_t{static_cast<int32_t>(shape.scratchpad_stride)} * (std::max(shape.rows, 1U) - 1);
    const auto clamp = [&](int64_t offset) {
      return std::clamp<int64_t>(offset, 0, scratchpad_bytes);
    };
    first_offset = clamp(first + std::min<int64_t>(reach, 0));
    end_offset = clamp(first + std::clamp<int64_t>(reach, 0, scratchpad_bytes) + row_bytes);
  }
};

struct DmaQueue {
  // Tickets count from 1, and wrap.
  uint32_t given() const { return finished + transfers.size(); }
  bool has_finished(uint32_t ticket) const { return static_cast<int32_t>(finished - ticket) >= 0; }
  bool was_given(uint32_t ticket) const { return static_cast<int32_t>(given() - ticket) >= 0; }

  // Of the transfer that is to be taken up next.
  Cycle next_issued() const {
    return taken_up < transfers.size() ? transfers[taken_up].issued : kNever;
  }

  bool may_touch(uint32_t first_offset, uint32_t end_offset) const {
    return std::ranges::any_of(transfers, [&](const Transfer& transfer) {
      return first_offset < transfer.end_offset && transfer.first_offset < end_offset;
    });
  }

  std::vector<Transfer> transfers;  // the oldest first
  uint32_t taken_up = 0;            // of those
  uint32_t finished = 0;
  Cycle last_finish = 0;
  Transfer::Shape next_shape;
};

}  // namespace paag
