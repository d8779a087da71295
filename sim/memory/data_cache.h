// A PE's data cache: write-back, with a dirty flag per byte, so that a store allocates its line
// without fetching it. The scratchpad lies in the same storage, so that one test finds a hit in
// either.
#pragma once

#include <optional>

#include "config/settings.h"
#include "sim/memory/cache_policy.h"
#include "sim/memory/main_memory.h"

namespace paag {

// Where things lie in a cache's storage, which translated code uses too. A table of hints comes
// first: a line's address hashes to the slot where the line was last seen, which spares a hit the
// search of its set. Then come the slots' headers, their data, and a flag byte per byte of data.
//
// One more hint names one more slot, which absorbs the accesses of SIMD lanes that do not issue.
// The scratchpad's lines are the slots after that.
struct DataCacheLayout {
  using Header = CacheTag;

  // A slot's number times this, which suits the host's addressing modes.
  using Hint = uint16_t;
  static constexpr uint32_t kHintScale = 4;

  // A program that seems to use the scratchpad gets more hints.
  DataCacheLayout(const Settings& settings, bool uses_scratchpad);

  // Keeps the low bits of a misaligned address, so that it matches no line.
  uint32_t tag_mask(uint32_t bytes) const { return ~(shape.line_bytes - 1) | (bytes - 1); }
  uint32_t hint_index(Address tag) const { return tag * hash_factor >> hash_shift; }
  uint32_t spare_hint_index() const { return 1U << (32 - hash_shift); }

  CacheShape shape;
  uint32_t scratchpad_bytes;
  uint32_t slots;
  uint32_t hash_shift;
  uint32_t hash_factor;
  uint32_t slot_sets;  // a bit per slot for the loadable and the dirty ones, word by word in turn
  uint32_t headers;
  uint32_t data;
  uint32_t data_to_flags;
  uint32_t size;
};

class DataCache {
 public:
  using Header = DataCacheLayout::Header;
  using Slot = size_t;

  // What must happen before an access can hit.
  struct Need {
    enum Kind : uint32_t { Nothing, Allocated, WriteBack, Fill } kind = Nothing;
    Address line = 0;
    Slot slot = 0;
  };

  // `storage` is layout.size zeroed bytes.
  DataCache(const DataCacheLayout& layout, uint8_t* storage, CachePolicy& policy);

  uint8_t* storage() const { return storage_; }
  uint8_t* scratchpad() const { return data_of(scratchpad_slot(0)); }

  // Lets the next load() or store() reach that line of the scratchpad. If it `is_private`, which
  // means that nothing else can touch it, it hits from now on.
  void reach_scratchpad(uint32_t offset, bool is_private);

  // The lines of these bytes become private, or cease to be.
  void own_scratchpad(uint32_t first_offset, uint32_t end_offset);
  void share_scratchpad(uint32_t first_offset, uint32_t end_offset);

  // Whether the access is aligned and hits at once. If not, prepare() tells why.
  bool hits(Address address, uint32_t bytes, bool is_store) const {
    const Address tag = address & layout_.tag_mask(bytes);
    const Header& line = header(hinted(tag));
    return (is_store ? line.storable : line.loadable) == tag;
  }

  uint32_t load(Address address, uint32_t bytes, Cycle now) {
    return read_value(use(address, now), bytes);
  }
  void store(Address address, uint32_t bytes, uint32_t value, Cycle now) {
    uint8_t* place = use(address, now);
    write_value(place + layout_.data_to_flags, bytes, ~0U);
    write_value(place, bytes, value);
  }

  // Does what the cache can do alone towards a hit.
  void prepare(Address address, bool is_store, Need& need);

  // Has the host fetch what meeting that need will touch.
  void expect(const Need& need) const;

  bool holds(Address address) const { return find(address).has_value(); }

  // `home` is the line as its home has it.
  void fill(const Need& need, const uint8_t* home);

  // The same for a line that has no place yet, if it is absent and can replace a clean one.
  void try_fill(Address line, const uint8_t* home);

  // Counts as a use of the line, if it is there.
  void touch(Address address, Cycle now) {
    if (const std::optional<Slot> slot = find(address)) header(*slot).last_use = now;
  }

  bool wholly_dirty(Slot slot) const;
  void write_back(const Need& need, bool whole, uint8_t* home);

  // The write-back of the first dirty line, or of the one at `address`, if there is one.
  Need prepare_release() const;
  Need prepare_atomic(Address address) const;

  // Forget the clean bytes of one line, or of all.
  void forget_line(Address address);
  void acquire();

  // The byte as this PE would see it, for diagnostics. Changes nothing.
  uint8_t peek(Address address, const MainMemory& memory) const;

 private:
  struct Search {
    Slot slot;
    bool found;  // else the slot is the victim
  };
  template <uint32_t kWays>
  Search search(Address line, size_t ways) const;

  // With these sets a release or acquire costs the host only the lines that it concerns.
  enum SlotSet : uint8_t { kLoadable, kDirty };
  uint64_t& word_of(SlotSet set, Slot slot) const { return slot_sets_[slot / 64 * 2 + set]; }
  void enter(SlotSet set, Slot slot, Address line);
  void leave(SlotSet set, Slot slot);
  std::optional<Slot> first_in(SlotSet set) const;

  DataCacheLayout::Hint& hint(uint32_t index) const {
    return reinterpret_cast<DataCacheLayout::Hint*>(storage_)[index];
  }
  Slot hinted(Address tag) const {
    return hint(layout_.hint_index(tag)) / DataCacheLayout::kHintScale;
  }
  Slot scratchpad_slot(uint32_t offset) const {
    return layout_.shape.lines() + 1 + (offset >> layout_.shape.line_shift);
  }
  Header& header(Slot slot) const { return headers_[slot]; }
  uint8_t* data_of(Slot slot) const { return data_ + (slot << layout_.shape.line_shift); }
  bool is_dirty(Slot slot) const { return header(slot).storable != kNoLine; }

  uint8_t* use(Address address, Cycle now) {
    const Slot slot = hinted(layout_.shape.line_of(address));
    header(slot).last_use = now;
    return data_of(slot) + layout_.shape.offset_of(address);
  }

  Search slot_or_victim(Address line) const;
  std::optional<Slot> find(Address address) const;
  std::optional<Slot> find_in(SlotSet set, Address address) const;
  void note_placed(Slot slot);

  const DataCacheLayout& layout_;
  uint8_t* storage_;
  Header* headers_;
  uint8_t* data_;
  uint64_t* slot_sets_;
  CachePolicy* policy_;  // null for the plain one, which costs no calls
};

}  // namespace paag
