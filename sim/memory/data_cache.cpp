#include "sim/memory/data_cache.h"

#include <algorithm>
#include <cstring>

namespace paag {
namespace {

// Lines are handled in chunks of the shortest line.
using Chunk = uint64_t __attribute__((vector_size(16), aligned(1), may_alias));

Chunk& chunk_at(uint8_t* bytes) { return *reinterpret_cast<Chunk*>(bytes); }

Chunk dirty_bytes_over(Chunk home, Chunk cached, Chunk flags) {
  return (cached & flags) | (home & ~flags);
}

constexpr uint32_t kGoldenRatio = 0x9e3779b1;

}  // namespace

DataCacheLayout::DataCacheLayout(const Settings& settings)
    : shape(settings.pe_dcache_kib, settings.pe_dcache_ways, settings.memory_line_bytes),
      hash_factor(kGoldenRatio >> shape.line_shift),
      hash_shift(32 - std::max(10, std::countr_zero(shape.lines()) + 3)),
      lines_offset(sizeof(Hint) << (32 - hash_shift)),
      line_stride(sizeof(Header) + 2 * size_t{shape.line_bytes}) {}

DataCache::DataCache(const Settings& settings)
    : layout_(settings),
      storage_(layout_.lines_offset + size_t{layout_.shape.lines()} * layout_.line_stride),
      addresses_(layout_.shape.lines(), kNoLine),
      dirty_(layout_.shape.lines()),
      loadable_(layout_.shape.lines()) {
  for (Slot slot = 0; slot < layout_.shape.lines(); ++slot) header(slot) = {kNoLine, kNoLine, 0};
}

std::optional<DataCache::Slot> DataCache::SlotSet::first() const {
  for (size_t i = 0; i < words_.size(); ++i) {
    if (words_[i] != 0) return i * 64 + std::countr_zero(words_[i]);
  }
  return std::nullopt;
}

std::optional<DataCache::Slot> DataCache::first_dirty() const { return dirty_.first(); }

std::optional<DataCache::Slot> DataCache::find(Address address) const {
  const Address line = layout_.shape.line_of(address);
  const Slot first = layout_.shape.first_slot(address);
  for (Slot slot = first; slot < first + layout_.shape.ways; ++slot) {
    if (addresses_[slot] == line) return slot;
  }
  return std::nullopt;
}

DataCache::Slot DataCache::choose_victim(Address address) const {
  // An empty way has last_use 0, and nothing is accessed in cycle 0.
  const Slot first = layout_.shape.first_slot(address);
  uint64_t oldest = ~uint64_t{0};
  for (uint32_t way = 0; way < layout_.shape.ways; ++way) {
    oldest = std::min(oldest, header(first + way).last_use << 8 | way);
  }
  return first + (oldest & 0xff);
}

bool DataCache::wholly_dirty(Header& line) const {
  Chunk all = ~Chunk{};
  for (uint32_t i = 0; i < layout_.shape.line_bytes; i += sizeof(Chunk)) {
    all &= chunk_at(flags_of(line) + i);
  }
  return ~(all[0] & all[1]) == 0;
}

void DataCache::make_loadable(Slot slot) {
  header(slot).loadable = addresses_[slot];
  loadable_.add(slot);
}

DataCache::Need DataCache::prepare(Address address, bool is_store) {
  const std::optional<Slot> found = find(address);
  const Slot slot = found ? *found : choose_victim(address);
  Header& line = header(slot);
  if (!found) {
    if (is_dirty(slot)) return {Need::WriteBack, slot};
    forget(slot);
    addresses_[slot] = layout_.shape.line_of(address);
  }
  hint(addresses_[slot]) = slot * layout_.line_stride / DataCacheLayout::kHintUnit;
  if (is_store) {
    line.storable = addresses_[slot];
    dirty_.add(slot);
    return {found ? Need::Nothing : Need::Allocated, slot};
  }
  const bool valid = found && (line.loadable != kNoLine || wholly_dirty(line));
  if (!valid) return {Need::Fill, slot};
  make_loadable(slot);
  return {Need::Nothing, slot};
}

void DataCache::fill(Slot slot, const MainMemory& memory) {
  uint8_t* home = memory.at(addresses_[slot]);
  uint8_t* data = data_of(header(slot));
  const uint32_t size = layout_.shape.line_bytes;
  for (uint32_t i = 0; i < size; i += sizeof(Chunk)) {
    chunk_at(data + i) =
        dirty_bytes_over(chunk_at(home + i), chunk_at(data + i), chunk_at(data + size + i));
  }
  make_loadable(slot);
}

bool DataCache::write_back(Slot slot, MainMemory& memory) {
  Header& line = header(slot);
  const bool whole = wholly_dirty(line);
  uint8_t* home = memory.at(addresses_[slot]);
  uint8_t* data = data_of(line);
  const uint32_t size = layout_.shape.line_bytes;
  for (uint32_t i = 0; i < size; i += sizeof(Chunk)) {
    chunk_at(home + i) =
        dirty_bytes_over(chunk_at(home + i), chunk_at(data + i), chunk_at(data + size + i));
    chunk_at(data + size + i) = Chunk{};
  }
  line.storable = kNoLine;
  dirty_.remove(slot);
  if (whole) make_loadable(slot);
  if (line.loadable == kNoLine) forget(slot);
  return whole;
}

void DataCache::forget(Slot slot) {
  header(slot).loadable = kNoLine;
  loadable_.remove(slot);
  if (is_dirty(slot)) return;
  addresses_[slot] = kNoLine;
  header(slot).last_use = 0;
}

void DataCache::acquire() {
  while (const std::optional<Slot> slot = loadable_.first()) forget(*slot);
}

uint8_t DataCache::peek(Address address, const MainMemory& memory) const {
  if (const std::optional<Slot> slot = find(address)) {
    Header& line = header(*slot);
    const uint32_t offset = layout_.shape.offset_of(address);
    if (line.loadable != kNoLine || flags_of(line)[offset] != 0) return data_of(line)[offset];
  }
  return *memory.at(address);
}

}  // namespace paag
