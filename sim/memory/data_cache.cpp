#include "sim/memory/data_cache.h"

#include <algorithm>
#include <typeinfo>

#include "sim/arena.h"
#include "sim/simd/lanes.h"

namespace paag {
namespace {

// Lines are handled in chunks of the shortest line.
using Chunk = uint64_t __attribute__((vector_size(16), aligned(1), may_alias));

Chunk& chunk_at(uint8_t* bytes) { return *reinterpret_cast<Chunk*>(bytes); }

Chunk dirty_bytes_over(Chunk home, Chunk cached, Chunk flags) {
  return (cached & flags) | (home & ~flags);
}

// An odd number of the host's lines, so that like parts of the PEs' caches do not evict each other
// there.
uint32_t padded(size_t bytes) { return round_up(bytes, kHostLineBytes) | kHostLineBytes; }

// The golden ratio times 2 to the `shift`. Consecutive lines then have hints 1.6 apart, which share
// the host's lines, and lines a power of two apart are spread evenly.
uint32_t hint_factor(uint32_t shift) { return 1U << shift | kGoldenRatio >> (32 - shift) | 1; }

}  // namespace

DataCacheLayout::DataCacheLayout(const Settings& settings, bool uses_scratchpad)
    : shape(settings.pe_dcache_kib, settings.pe_dcache_ways, settings.memory_line_bytes),
      scratchpad_bytes(settings.scratchpad_bytes()),
      slots(shape.lines() + 1 + scratchpad_bytes / shape.line_bytes),
      hash_shift(32 -
                 std::max<int>(10, std::bit_width(uses_scratchpad ? slots : shape.lines()) + 2)),
      hash_factor(hint_factor(hash_shift - shape.line_shift)),
      slot_sets(padded((spare_hint_index() + 1) * sizeof(Hint))),
      headers(padded(slot_sets + round_up(shape.lines(), 64) / 4)),
      data(headers + padded(slots * sizeof(Header))),
      data_to_flags(padded(size_t{slots} * shape.line_bytes)),
      size(padded(data + 2 * data_to_flags)) {}

DataCache::DataCache(const DataCacheLayout& layout, uint8_t* storage, CachePolicy& policy)
    : layout_(layout),
      storage_(storage),
      headers_(reinterpret_cast<Header*>(storage + layout.headers)),
      data_(storage + layout.data),
      slot_sets_(reinterpret_cast<uint64_t*>(storage + layout.slot_sets)),
      policy_(typeid(policy) == typeid(CachePolicy) ? nullptr : &policy) {
  std::fill_n(&header(0), layout.shape.lines(), Header{kNoLine, kNoLine, 0});
  hint(layout.spare_hint_index()) = layout.shape.lines() * DataCacheLayout::kHintScale;
}

void DataCache::enter(SlotSet set, Slot slot, Address line) {
  (set == kLoadable ? header(slot).loadable : header(slot).storable) = line;
  word_of(set, slot) |= uint64_t{1} << slot % 64;
}

void DataCache::leave(SlotSet set, Slot slot) {
  Header& tag = header(slot);
  (set == kLoadable ? tag.loadable : tag.storable) = kNoLine;
  if (tag.line() == kNoLine) tag.last_use = 0;
  word_of(set, slot) &= ~(uint64_t{1} << slot % 64);
}

std::optional<DataCache::Slot> DataCache::first_in(SlotSet set) const {
  for (Slot slot = 0; slot < layout_.shape.lines(); slot += 64) {
    if (const uint64_t word = word_of(set, slot)) return slot + std::countr_zero(word);
  }
  return std::nullopt;
}

void DataCache::reach_scratchpad(uint32_t offset, bool is_private) {
  const Slot slot = scratchpad_slot(offset);
  const Address line = PAAG_SCRATCHPAD_BASE + layout_.shape.line_of(offset);
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  header(slot).loadable = header(slot).storable = is_private ? line : kNoLine;
}

void DataCache::own_scratchpad(uint32_t first_offset, uint32_t end_offset) {
  const CacheShape& shape = layout_.shape;
  for (uint32_t line = shape.line_of(first_offset); line < end_offset; line += shape.line_bytes)
    reach_scratchpad(line, true);
}

void DataCache::share_scratchpad(uint32_t first_offset, uint32_t end_offset) {
  if (first_offset >= end_offset) return;
  const Slot last = scratchpad_slot(end_offset - 1);
  for (Slot slot = scratchpad_slot(first_offset); slot <= last; ++slot)
    header(slot).loadable = header(slot).storable = kNoLine;
}

// With kWays other than 0, the host's compiler unrolls it.
template <uint32_t kWays>
DataCache::Search DataCache::search(Address line, size_t ways) const {
  if (kWays != 0) ways = kWays;
  const size_t set = layout_.shape.set_of(line);
  const std::span<const Header> tags(&header(set * ways), ways);
  for (size_t way = 0; way < ways; ++way) {
    if (tags[way].line() == line) return {set * ways + way, true};
  }
  const size_t oldest = CachePolicy::oldest_of(tags);
  if (policy_ == nullptr || tags[oldest].line() == kNoLine) [[likely]]
    return {set * ways + oldest, false};
  return {set * ways + policy_->victim(set, tags), false};
}

DataCache::Search DataCache::slot_or_victim(Address line) const {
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

// It looks only at the headers of that set's members, which a large array may have to fetch.
std::optional<DataCache::Slot> DataCache::find_in(SlotSet set, Address address) const {
  const Slot first = layout_.shape.first_slot(address);
  const uint64_t ways =
      word_of(set, first) >> first % 64 & ~uint64_t{0} >> (64 - layout_.shape.ways);
  for (const uint32_t way : Lanes{ways}) {
    if (header(first + way).line() == layout_.shape.line_of(address)) return first + way;
  }
  return std::nullopt;
}

void DataCache::expect(const Need& need) const {
  __builtin_prefetch(slot_sets_);
  if (need.kind < Need::WriteBack) return;
  __builtin_prefetch(&hint(layout_.hint_index(need.line)));
  __builtin_prefetch(&header(need.slot));
  __builtin_prefetch(data_of(need.slot));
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
  const auto [slot, found] = slot_or_victim(line);
  if (!found && is_dirty(slot)) {
    need = {Need::WriteBack, header(slot).storable, slot};
    return;
  }
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  if (is_store) {
    enter(kDirty, slot, line);
    if (!found) {
      leave(kLoadable, slot);
      note_placed(slot);
    }
    need.kind = found ? Need::Nothing : Need::Allocated;
  } else if (found && (header(slot).loadable != kNoLine || wholly_dirty(slot))) {
    enter(kLoadable, slot, line);
    need.kind = Need::Nothing;
  } else {
    need = {Need::Fill, line, slot};
  }
}

DataCache::Need DataCache::prepare_release() const {
  const std::optional<Slot> slot = first_in(kDirty);
  return slot ? Need{Need::WriteBack, header(*slot).storable, *slot} : Need{};
}

DataCache::Need DataCache::prepare_atomic(Address address) const {
  const std::optional<Slot> slot = find_in(kDirty, address);
  return slot ? Need{Need::WriteBack, header(*slot).storable, *slot} : Need{};
}

void DataCache::fill(const Need& need, const uint8_t* home) {
  const Slot slot = need.slot;
  uint8_t* data = data_of(slot);
  const uint32_t size = layout_.shape.line_bytes;
  enter(kLoadable, slot, need.line);
  if (!is_dirty(slot)) [[likely]] {
    note_placed(slot);
    return copy_line_part(data, home, size);
  }
  uint8_t* flags = data + layout_.data_to_flags;
  for (uint32_t i = 0; i < size; i += sizeof(Chunk)) {
    const Chunk fresh = *reinterpret_cast<const Chunk*>(home + i);
    chunk_at(data + i) = dirty_bytes_over(fresh, chunk_at(data + i), chunk_at(flags + i));
  }
}

void DataCache::try_fill(Address line, const uint8_t* home) {
  const auto [slot, found] = slot_or_victim(line);
  if (found || is_dirty(slot)) return;
  hint(layout_.hint_index(line)) = slot * DataCacheLayout::kHintScale;
  fill({Need::Fill, line, slot}, home);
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
  if (whole) enter(kLoadable, need.slot, need.line);
  leave(kDirty, need.slot);
}

void DataCache::forget_line(Address address) {
  if (const std::optional<Slot> slot = find_in(kLoadable, address)) leave(kLoadable, *slot);
}

void DataCache::acquire() {
  while (const std::optional<Slot> slot = first_in(kLoadable)) leave(kLoadable, *slot);
}

uint8_t DataCache::peek(Address address, const MainMemory& memory) const {
  if (const std::optional<Slot> slot = find(address)) {
    const uint8_t* place = data_of(*slot) + layout_.shape.offset_of(address);
    if (header(*slot).loadable != kNoLine || place[layout_.data_to_flags] != 0) return *place;
  }
  return *memory.at(address);
}

}  // namespace paag
