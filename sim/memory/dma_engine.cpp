#include "sim/memory/dma_engine.h"

#include <fmt/core.h>

#include "sim/machine.h"

namespace paag {

DmaEngine::DmaEngine(Machine& machine, std::vector<Pe*> pes, uint32_t agent)
    : machine_(machine), pes_(std::move(pes)), agent_(agent) {}

void DmaEngine::add(Pe& pe, Transfer transfer) {
  const Settings& settings = machine_.settings;
  if (pieces_.empty()) {
    pieces_.resize(settings.dma_slots);
    data_.resize(pieces_.size() * settings.memory_line_bytes);
    for (size_t i = 0; i < pieces_.size(); ++i)
      pieces_[i].data = &data_[i * settings.memory_line_bytes];
  }
  transfer.find_extent(settings.scratchpad_bytes());
  pe.dma.transfers.push_back(transfer);
  guard(pe, transfer);
  machine_.fabric.wake_engine(agent_, transfer.issued + 1);
}

// The PE may not run ahead through lines of the scratchpad that a transfer has yet to touch.
void DmaEngine::guard(Pe& pe, const Transfer& transfer) {
  const CacheShape& shape = machine_.dcache_layout.shape;
  for (uint32_t line = shape.line_of(transfer.first_offset); line < transfer.end_offset;
       line += shape.line_bytes) {
    pe.dcache.reach_scratchpad(line, machine_.is_private(pe, line));
  }
}

void DmaEngine::step(Cycle now, bool draining) {
  if (!draining && owner_ == nullptr) {
    take_up(now);
  } else if (!draining && open_ < pieces_.size()) {
    make_piece(now);
  }
  if (open_ != 0 && pieces_[oldest_].answered <= now) retire(now);
}

void DmaEngine::take_up(Cycle now) {
  for (size_t i = 0; i < pes_.size(); ++i) {
    const size_t turn = (next_pe_ + i) % pes_.size();
    DmaQueue& queue = pes_[turn]->dma;
    if (queue.taken_up == queue.transfers.size() || queue.transfers[queue.taken_up].issued >= now)
      continue;
    owner_ = pes_[turn];
    rest_ = queue.transfers[queue.taken_up++];
    row_done_ = 0;
    next_pe_ = turn + 1;
    machine_.fabric.wake_engine(agent_, now + 1);
    return;
  }
}

void DmaEngine::make_piece(Cycle now) {
  const uint32_t line_bytes = machine_.settings.memory_line_bytes;
  Piece& piece = pieces_[wrapped(oldest_ + open_++)];
  const Address address = rest_.memory + row_done_;
  piece.offset = rest_.scratchpad + row_done_ - PAAG_SCRATCHPAD_BASE;
  piece.bytes = std::min(rest_.row_bytes - row_done_, line_bytes - (address & (line_bytes - 1)));
  const Access write = piece.bytes == line_bytes ? Access::WriteWhole : Access::WritePart;
  static_cast<Request&>(piece) = {.from = this,
                                  .pe = owner_,
                                  .address = address,
                                  .access = rest_.is_put ? write : Access::Read,
                                  .wants_line = !rest_.is_put};
  if (piece.bytes == 0 || rest_.shape.rows == 0 || !check(piece, now)) {
    piece.bytes = 0;
    piece.is_last = true;
    piece.answered = now + 1;
  } else {
    row_done_ += piece.bytes;
    if (row_done_ == rest_.row_bytes) {
      row_done_ = 0;
      rest_.next_row();
    }
    piece.is_last = rest_.shape.rows == 0;
    piece.answered = kNever;
    if (rest_.is_put)
      std::memcpy(piece.data, owner_->dcache.scratchpad() + piece.offset, piece.bytes);
    owner_->counters[Counter::DmaBytes] += piece.bytes;
    machine_.announce(piece, now, true);
    machine_.fabric.submit(piece, now);
  }
  if (piece.is_last) owner_ = nullptr;
  machine_.fabric.wake_engine(agent_, now + 1);
}

bool DmaEngine::check(const Piece& piece, Cycle now) {
  const MainMemory& memory = machine_.memory;
  const uint32_t size = machine_.settings.scratchpad_bytes();
  std::string action;
  if (uint64_t{piece.offset} + piece.bytes > size) {
    action = fmt::format("has DMA {} {:#x}, which is outside the scratchpad's {} KiB",
                         rest_.is_put ? "read" : "write",
                         PAAG_SCRATCHPAD_BASE + std::max(piece.offset, size), size / kKiB);
  } else if (rest_.is_put ? !memory.writable(piece.address) : !memory.readable(piece.address)) {
    action = fmt::format("has DMA {} {:#x}, {}", rest_.is_put ? "write" : "read", piece.address,
                         memory.why_not(piece.address));
  } else {
    return true;
  }
  ThreadState state{.pc = rest_.pc};
  state.registers[kLinkRegister] = rest_.link;
  machine_.controller.stop(
      {Stop::Cause::Fault, now, 0, {{owner_->coord, state, std::move(action), ""}}});
  return false;
}

void DmaEngine::retire(Cycle now) {
  const Piece& piece = pieces_[oldest_];
  oldest_ = wrapped(oldest_ + 1);
  --open_;
  machine_.fabric.wake_engine(agent_, now + 1);
  Pe& pe = *piece.pe;
  if (piece.wants_line && piece.bytes != 0)
    std::memcpy(pe.dcache.scratchpad() + piece.offset, piece.data, piece.bytes);
  if (!piece.is_last) return;

  DmaQueue& queue = pe.dma;
  const Transfer done = queue.transfers.front();
  queue.transfers.erase(queue.transfers.begin());
  --queue.taken_up;
  ++queue.finished;
  queue.last_finish = now + 1;
  guard(pe, done);
  pe.driver->transfer_finished(pe);
}

void DmaEngine::perform(Request& request) {
  const auto& piece = static_cast<Piece&>(request);
  uint8_t* home = machine_.memory.at(piece.address);
  piece.wants_line ? std::memcpy(piece.data, home, piece.bytes)
                   : std::memcpy(home, piece.data, piece.bytes);
}

void DmaEngine::answer(Request& request, Cycle cycle) {
  static_cast<Piece&>(request).answered = cycle;
  machine_.fabric.wake_engine(agent_, cycle);
}

}  // namespace paag
