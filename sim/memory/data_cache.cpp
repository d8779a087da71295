#include "sim/memory/data_cache.h"

#include <algorithm>
#include <typeinfo>

namespace paag {
namespace {

// Lines are handled in chunks of the shortest line.
using Chunk = uint64_t __attribute__((vector_size(16), aligned(1), may_alias));

Chunk& chunk_at(uint8_t* bytes) { return *reinterpret_cast<Chunk*>(bytes); }

Chunk dirty_bytes_over(Chunk home, Chunk cached, Chunk flags) {
  return (cached & flags) | (home & ~flags);
}

constexpr uint32_t kHostLineBytes = 64;

// An odd number of the host's lines, so that like parts of the PEs' caches do not evict each other
// there.
uint32_t padded(size_t bytes) { return round_up(bytes, kHostLineBytes) | kHostLineBytes; }

}  // namespace

DataCacheLayout::DataCacheLayout(const Settings& settings, bool uses_scratchpad)
    : shape(settings.pe_dcache_kib, settings.pe_dcache_ways, settings.memory_line_bytes),
      slots(shape.lines() + 1 + settings.scratchpad_bytes() / shape.line_bytes),
      hash_factor(kGoldenRatio >> shape.line_shift),
      hash_shift(32 -
                 std::max<int>(10, std::bit_width(uses_scratchpad ? slots : shape.lines()) + 2)),
      headers(padded((spare_hint_index() + 1) * sizeof(Hint))),
      data(headers + padded(slots * sizeof(Header))),
      data_to_flags(padded(size_t{slots} * shape.line_bytes)),
      slot_sets(data + 2 * data_to_flags),
      size(padded(slot_sets + round_up(shape.lines(), 64) / 4)) {}

DataCache::DataCache(const DataCacheLayout& layout, uint8_t* storage, CachePolicy& policy)
    : layout_(layout),
      storage_(storage),
      headers_(reinterpret_cast<Header*>(storage + layout.headers)),
      data_(storage + layout.data),
      policy_(typeid(policy) == typeid(CachePolicy) ? nullptr : &policy) {
  std::fill_n(&header(0), layout.shape.lines(), Header{kNoLine, kNoLine, 0});
  hint(layout.spare_hint_index()) = layout.shape.lines() * DataCacheLayout::kHintScale;
}

// With kNoLine, the slot leaves the set.
void DataCache::enter(SlotSet set, Slot slot, Address line) {
  (set == kLoadable ? header(slot).loadable : header(slot).storable) = line;
  const uint64_t bit = uint64_t{1} << slot % 64;
  word_of(set, slot) = line == kNoLine ? word_of(set, slot) & ~bit : word_of(set, slot) | bit;
}

std::optional<DataCache::Slot> DataCache::first_in(SlotSet set) const {
  for (Slot slot = 0; slot < layout_.shape.lines(); slot += 64) {
    if (const uint64_t word = word_of(set, slot)) return slot + std::countr_zero(word);
  }
  return std::nullopt;
}

void DataCache::reach_scratchpad(uint32_t offset, bool is_private) {
  const Slot slot = layout_.shape.lines() + 1 + (offset >> layout_.shape.line_shift);
  const Address line = PAAG_SCRATCHPAD_BASE + layout_.shape.line_of(offset);
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  header(slot).loadable = header(slot).storable = is_private ? line : kNoLine;
}

// With kWays other than 0, the host's compiler unrolls it.
template <uint32_t kWays>
DataCache::Slot DataCache::search(Address line, uint32_t ways) const {
  if (kWays != 0) ways = kWays;
  const uint32_t set = layout_.shape.set_of(line);
  const std::span<const Header> tags(&header(set * ways), ways);
  for (uint32_t way = 0; way < ways; ++way) {
    if (tags[way].line() == line) return set * ways + way;
  }
  const uint32_t oldest = CachePolicy::oldest_of(tags);
  const bool is_settled = policy_ == nullptr || tags[oldest].line() == kNoLine;
  return set * ways + (is_settled ? oldest : policy_->victim(set, tags));
}

DataCache::Slot DataCache::slot_or_victim(Address line) const {
  const uint32_t ways = layout_.shape.ways;
  return ways == 4 ? search<4>(line, ways) : search<0>(line, ways);
}

std::optional<DataCache::Slot> DataCache::find(Address address) const {
  const Slot first = layout_.shape.first_slot(address);
  for (Slot slot = first; slot < first + layout_.shape.ways; ++slot) {
    if (header(slot).line() == layout_.shape.line_of(address)) return slot;
  }
  return std::nullopt;
}

void DataCache::note_placed(Slot slot) {
  if (policy_ == nullptr) return;
  policy_->placed(slot >> std::countr_zero(layout_.shape.ways), slot & (layout_.shape.ways - 1));
}

bool DataCache::wholly_dirty(Slot slot) const {
  uint8_t* flags = data_of(slot) + layout_.data_to_flags;
  Chunk all = ~Chunk{};
  for (uint32_t i = 0; i < layout_.shape.line_bytes; i += sizeof(Chunk)) all &= chunk_at(flags + i);
  return ~(all[0] & all[1]) == 0;
}

void DataCache::prepare(Address address, bool is_store, Need& need) {
  const Address line = layout_.shape.line_of(address);
  const Slot slot = slot_or_victim(line);
  const bool found = header(slot).line() == line;
  if (!found && is_dirty(slot)) {
    need = {Need::WriteBack, slot, header(slot).storable};
    return;
  }
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  if (is_store) {
    if (!found) {
      enter(kLoadable, slot, kNoLine);
      note_placed(slot);
    }
    enter(kDirty, slot, line);
    need.kind = found ? Need::Nothing : Need::Allocated;
  } else if (found && (header(slot).loadable != kNoLine || wholly_dirty(slot))) {
    enter(kLoadable, slot, line);
    need.kind = Need::Nothing;
  } else {
    need = {Need::Fill, slot, line};
  }
}

DataCache::Need DataCache::prepare_release() const {
  const std::optional<Slot> slot = first_in(kDirty);
  return slot ? Need{Need::WriteBack, *slot, header(*slot).storable} : Need{};
}

DataCache::Need DataCache::prepare_atomic(Address address) const {
  const std::optional<Slot> slot = find(address);
  return slot && is_dirty(*slot) ? Need{Need::WriteBack, *slot, header(*slot).storable} : Need{};
}

void DataCache::fill(const Need& need, const uint8_t* home) {
  uint8_t* data = data_of(need.slot);
  uint8_t* flags = data + layout_.data_to_flags;
  const uint32_t size = layout_.shape.line_bytes;
  const auto fresh = [home](uint32_t i) { return *reinterpret_cast<const Chunk*>(home + i); };
  if (is_dirty(need.slot)) [[unlikely]] {
    for (uint32_t i = 0; i < size; i += sizeof(Chunk))
      chunk_at(data + i) = dirty_bytes_over(fresh(i), chunk_at(data + i), chunk_at(flags + i));
  } else {
    for (uint32_t i = 0; i < size; i += sizeof(Chunk)) chunk_at(data + i) = fresh(i);
    note_placed(need.slot);
  }
  enter(kLoadable, need.slot, need.line);
}

void DataCache::try_fill(Address line, const uint8_t* home) {
  const Slot slot = slot_or_victim(line);
  if (header(slot).line() == line || is_dirty(slot)) return;
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  fill({Need::Fill, slot, line}, home);
}

void DataCache::write_back(const Need& need, bool whole, uint8_t* home) {
  uint8_t* data = data_of(need.slot);
  uint8_t* flags = data + layout_.data_to_flags;
  const uint32_t size = layout_.shape.line_bytes;
  for (uint32_t i = 0; i < size; i += sizeof(Chunk)) {
    const Chunk cached = chunk_at(data + i);
    chunk_at(home + i) =
        whole ? cached : dirty_bytes_over(chunk_at(home + i), cached, chunk_at(flags + i));
    chunk_at(flags + i) = Chunk{};
  }
  enter(kDirty, need.slot, kNoLine);
  if (whole) enter(kLoadable, need.slot, need.line);
}

void DataCache::forget_line(Address address) {
  if (const std::optional<Slot> slot = find(address)) enter(kLoadable, *slot, kNoLine);
}

void DataCache::acquire() {
  while (const std::optional<Slot> slot = first_in(kLoadable)) enter(kLoadable, *slot, kNoLine);
}

uint8_t DataCache::peek(Address address, const MainMemory& memory) const {
  if (const std::optional<Slot> slot = find(address)) {
    const uint8_t* place = data_of(*slot) + layout_.shape.offset_of(address);
    if (header(*slot).loadable != kNoLine || place[layout_.data_to_flags] != 0) return *place;
  }
  return *memory.at(address);
}

}  // namespace paag
