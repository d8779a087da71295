#include "sim/memory/dma_engine.h"

#include <fmt/core.h>

#include "sim/machine.h"

namespace paag {

DmaEngine::DmaEngine(Machine& machine, std::vector<Pe*> pes, uint32_t agent)
    : machine_(machine), pes_(std::move(pes)), agent_(agent), slots_(machine.settings.dma_slots) {}

[[gnu::noinline]] void DmaEngine::add(Pe& pe, Transfer transfer) {
  const Settings& settings = machine_.settings;
  if (pieces_.empty()) {
    pieces_.resize(slots_);
    data_.resize(pieces_.size() * settings.memory_line_bytes);
    for (size_t i = 0; i < pieces_.size(); ++i)
      pieces_[i].data = &data_[i * settings.memory_line_bytes];
  }
  transfer.find_extent(settings.scratchpad_bytes());
  pe.dma.transfers.push_back(transfer);
  first_issued_ = earlier(first_issued_, transfer.issued);
  // The PE may not run ahead through lines of the scratchpad that a transfer has yet to touch.
  pe.dcache.share_scratchpad(transfer.first_offset, transfer.end_offset);
  machine_.fabric.wake_engine(agent_, transfer.issued + 1);
}

void DmaEngine::step(Cycle now, bool draining) {
  const auto can_work = [&](Cycle cycle) {
    return !draining && (owner_ != nullptr ? open_ < slots_ : first_issued_ < cycle);
  };
  if (can_work(now)) owner_ != nullptr ? make_piece(now) : take_up(now);
  if (open_ != 0 && pieces_[oldest_].answered <= now) retire(now);
  if (can_work(now + 1)) machine_.fabric.wake_engine(agent_, now + 1);
}

[[gnu::noinline]] void DmaEngine::take_up(Cycle now) {
  do {
    owner_ = pes_[next_pe_];
    next_pe_ = next_pe_ + 1 == pes_.size() ? 0 : next_pe_ + 1;
  } while (owner_->dma.next_issued() >= now);
  rest_ = owner_->dma.transfers[owner_->dma.taken_up++];
  row_done_ = 0;
  first_issued_ = kNever;
  for (const Pe* pe : pes_) first_issued_ = earlier(first_issued_, pe->dma.next_issued());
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
  const bool is_empty = piece.bytes == 0 || rest_.shape.rows == 0;
  if (is_empty || !is_allowed(piece)) [[unlikely]] {
    if (!is_empty) refuse(piece, now);
    piece.bytes = 0;
    piece.is_last = true;
    answer(piece, now + 1);
  } else {
    row_done_ += piece.bytes;
    if (row_done_ == rest_.row_bytes) {
      row_done_ = 0;
      rest_.next_row();
    }
    piece.is_last = rest_.shape.rows == 0;
    piece.answered = kNever;
    if (rest_.is_put)
      copy_line_part(piece.data, owner_->dcache.scratchpad() + piece.offset, piece.bytes);
    owner_->counters[Counter::DmaBytes] += piece.bytes;
    machine_.announce(piece, now, true);
    machine_.fabric.submit(piece, now);
  }
  if (piece.is_last) owner_ = nullptr;
}

bool DmaEngine::is_allowed(const Piece& piece) const {
  const MainMemory& memory = machine_.memory;
  return uint64_t{piece.offset} + piece.bytes <= machine_.settings.scratchpad_bytes() &&
         (rest_.is_put ? memory.writable(piece.address) : memory.readable(piece.address));
}

[[gnu::cold, gnu::noinline]] void DmaEngine::refuse(const Piece& piece, Cycle now) {
  const uint32_t size = machine_.settings.scratchpad_bytes();
  std::string action;
  if (uint64_t{piece.offset} + piece.bytes > size) {
    action = fmt::format("has DMA {} {:#x}, which is outside the scratchpad's {} KiB",
                         rest_.is_put ? "read" : "write",
                         PAAG_SCRATCHPAD_BASE + std::max(piece.offset, size), size / kKiB);
  } else {
    action = fmt::format("has DMA {} {:#x}, {}", rest_.is_put ? "write" : "read", piece.address,
                         machine_.memory.why_not(piece.address));
  }
  ThreadState state{.pc = rest_.pc};
  state.registers[kLinkRegister] = rest_.link;
  machine_.controller.stop(
      {Stop::Cause::Fault, now, 0, {{owner_->coord, state, std::move(action), ""}}});
}

void DmaEngine::retire(Cycle now) {
  const Piece& piece = pieces_[oldest_];
  oldest_ = wrapped(oldest_ + 1);
  if (const Cycle next = pieces_[oldest_].answered; --open_ != 0 && next != kNever)
    machine_.fabric.wake_engine(agent_, later(next, now + 1));
  Pe& pe = *piece.pe;
  if (piece.wants_line && piece.bytes != 0)
    copy_line_part(pe.dcache.scratchpad() + piece.offset, piece.data, piece.bytes);
  if (piece.is_last) finish(pe, now);
}

[[gnu::noinline]] void DmaEngine::finish(Pe& pe, Cycle now) {
  DmaQueue& queue = pe.dma;
  const Transfer done = queue.transfers.front();
  queue.transfers.erase(queue.transfers.begin());
  --queue.taken_up;
  ++queue.finished;
  queue.last_finish = now + 1;
  if (!machine_.code.reaches_other_scratchpads()) {
    pe.dcache.own_scratchpad(done.first_offset, done.end_offset);
    // Other transfers may still touch some of those lines.
    const CacheShape& shape = machine_.dcache_layout.shape;
    for (const Transfer& open : queue.transfers) {
      pe.dcache.share_scratchpad(
          std::max(open.first_offset, shape.line_of(done.first_offset)),
          std::min<uint32_t>(open.end_offset, round_up(done.end_offset, shape.line_bytes)));
    }
  }
  pe.driver->transfer_finished(pe);
}

void DmaEngine::perform(Request& request) {
  const auto& piece = static_cast<Piece&>(request);
  uint8_t* home = machine_.memory.at(piece.address);
  piece.wants_line ? copy_line_part(piece.data, home, piece.bytes)
                   : copy_line_part(home, piece.data, piece.bytes);
}

void DmaEngine::answer(Request& request, Cycle cycle) {
  static_cast<Piece&>(request).answered = cycle;
  if (&request == &pieces_[oldest_]) machine_.fabric.wake_engine(agent_, cycle);
}

}  // namespace paag
