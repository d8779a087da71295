#include "rtl_cosim/values/untimed_scratchpad.h"

#include <algorithm>

#include "rtl_cosim/values/violation.h"

namespace paag {

UntimedScratchpad::UntimedScratchpad(const Settings& settings, const MainMemory& homes,
                                     WeakMemory& memory)
    : line_bytes_(settings.memory_line_bytes),
      homes_(homes),
      memory_(memory),
      bytes_(size_t{settings.pe_scratchpad_kib} * kKiB) {}

bool UntimedScratchpad::holds(Address address, uint32_t size) const {
  return uint64_t{address - PAAG_SCRATCHPAD_BASE} + size <= bytes_.size();
}

void UntimedScratchpad::shape(uint32_t rows, uint32_t scratchpad_stride, uint32_t memory_stride) {
  shape_ = {rows, scratchpad_stride, memory_stride};
}

uint32_t UntimedScratchpad::start(bool put, Address in_scratchpad, Address in_memory,
                                  uint32_t bytes) {
  transfers_.push_back({put, in_scratchpad, in_memory, bytes, std::exchange(shape_, {})});
  return ++given_;
}

UntimedScratchpad::Piece UntimedScratchpad::first_piece_of(const Transfer& transfer) const {
  const Address here = transfer.in_scratchpad + transfer.done;
  const Address there = transfer.in_memory + transfer.done;
  const uint32_t left = transfer.shape.rows == 0 ? 0 : transfer.bytes - transfer.done;
  const uint32_t size = std::min(left, line_bytes_ - there % line_bytes_);
  const bool in_memory = transfer.put ? homes_.writable(there, size) : homes_.readable(there, size);
  const bool faults = size != 0 && !(in_memory && holds(here, size));
  const bool last = faults || (size == left && (size == 0 || transfer.shape.rows == 1));
  return {transfer.put, here, there, faults ? 0 : size, last, faults};
}

UntimedScratchpad::Piece& UntimedScratchpad::make_piece() {
  if (transfers_.empty()) throw Violation("DMA runs out of turn", "moves a piece", "has none");
  Transfer& transfer = transfers_.front();
  Piece& piece = open_.emplace_back(first_piece_of(transfer));
  faulted_ |= piece.faults;
  transfer.done += piece.size;
  if (piece.last) {
    transfers_.pop_front();
  } else if (transfer.done == transfer.bytes) {
    transfer.done = 0;
    transfer.in_scratchpad += transfer.shape.scratchpad_stride;
    transfer.in_memory += transfer.shape.memory_stride;
    --transfer.shape.rows;
  }
  return piece;
}

void UntimedScratchpad::request_piece(const MemoryRequest& request) {
  while (make_piece().size == 0) {
  }
  Piece& piece = open_.back();
  expect_equal("the line of a piece of DMA", request.line, piece.in_memory & -line_bytes_);
  expect_equal("the direction of DMA", request.access == Access::Read ? 0 : 1, piece.put ? 1 : 0);
  if (piece.put) piece.data.assign(at(piece.in_scratchpad), at(piece.in_scratchpad) + piece.size);
}

void UntimedScratchpad::accept_piece(const RtlRequest& request) {
  const auto piece = std::ranges::find_if(open_, [&](const Piece& open) {
    return open.size != 0 && !open.accepted && (open.in_memory & -line_bytes_) == request.line;
  });
  if (piece == open_.end()) throw Violation("DMA runs out of turn", "reaches a line", "does not");
  piece->accepted = true;
  if (!piece->put) {
    piece->data.assign(homes_.at(piece->in_memory), homes_.at(piece->in_memory) + piece->size);
    return;
  }
  for (uint32_t offset = 0; offset < request.data.size(); ++offset) {
    const uint32_t index = request.line + offset - piece->in_memory;
    expect_equal("the mask of a piece of DMA", request.enable[offset], index < piece->size ? 1 : 0);
    if (index >= piece->size) continue;
    expect_equal("a byte of DMA", request.data[offset], piece->data[index]);
    memory_.write_home(WeakMemory::kNoPe, request.line + offset, 1, piece->data[index]);
  }
}

void UntimedScratchpad::retire_piece() {
  const Piece& piece = open_.empty() ? make_piece() : open_.front();
  if (piece.size != 0) {
    if (!piece.accepted) throw Violation("DMA runs out of turn", "retires a piece", "waits");
    if (!piece.put) std::ranges::copy(piece.data, at(piece.in_scratchpad));
  }
  if (piece.last) ++finished_;
  open_.pop_front();
}

bool UntimedScratchpad::may_fault() const {
  for (const Transfer& transfer : transfers_) {
    const Piece piece = first_piece_of(transfer);
    if (piece.faults) return true;
    if (piece.size != 0) break;
  }
  return faulted_;
}

}  // namespace paag
