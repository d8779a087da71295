#include "sim/memory/main_memory.h"

#include <algorithm>
#include <bit>

namespace paag {
namespace {

static_assert(std::endian::native == std::endian::little);

// Stacks a power of two apart would all meet in the same sets of the shared cache. This is also
// the longest line, so no line is half outside the memory map.
constexpr uint32_t kStackSkew = 256;

constexpr uint32_t kHeapAlignment = 64;

}  // namespace

MainMemory::MainMemory(const Settings& settings, const Program& program, bool loads_code)
    : data_begin_(loads_code ? Address{PAAG_TEXT_LIMIT} : program.data_begin()),
      heap_end_(round_up(std::max(program.data_end(), data_begin_), PAAG_PAGE_BYTES)),
      heap_limit_(std::min<uint64_t>(heap_end_ + uint64_t{settings.memory_heap_mib} * kMiB,
                                     PAAG_HEAP_LIMIT)),
      mapped_end_(heap_end_),
      serial_stack_size_(settings.memory_main_stack_kib * kKiB),
      worker_stack_size_(settings.memory_stack_kib * kKiB),
      scratchpad_bytes_(settings.scratchpad_bytes()),
      stacks_floor_(worker_stack(settings.pe_count() * settings.usable_threads() - 1).floor) {
  load(program);
}

void MainMemory::load(const Program& program) {
  for (const Program::Segment& segment : program.segments()) {
    std::ranges::copy(segment.bytes, at(segment.address));
  }
}

const char* MainMemory::why_not(Address address) const {
  if (address < PAAG_TEXT_BASE) return "through a null pointer";
  if (readable(address)) return "which is read-only";
  const uint32_t offset = address - PAAG_SCRATCHPAD_BASE;
  if (offset < scratchpad_bytes_)
    return "in the scratchpad, which takes only plain loads and stores";
  return offset < kMiB ? "beyond pe.scratchpad_kib" : "where there is no memory";
}

std::optional<Address> MainMemory::grow_heap(uint64_t size) {
  size = round_up(size, kHeapAlignment);
  if (size > heap_limit_ - heap_end_) return std::nullopt;
  const Address start = heap_end_;
  heap_end_ += size;
  mapped_end_ = round_up(heap_end_, PAAG_PAGE_BYTES);
  return start;
}

Stack MainMemory::worker_stack(uint32_t worker) const {
  return {serial_stack().floor - (worker + 1) * (worker_stack_size_ + kStackSkew),
          worker_stack_size_};
}

}  // namespace paag
