// A PE's data cache: write-back, least recently used, with a dirty flag per byte, so that a store
// allocates its line without fetching it.
#pragma once

#include <optional>
#include <vector>

#include "config/settings.h"
#include "sim/memory/cache_shape.h"
#include "sim/memory/main_memory.h"
#include "support/zeroed_memory.h"

namespace paag {

// Where things lie in a cache's storage, which translated code reads too. A table of hints comes
// first: a line's address hashes to the place where the line was last seen, which spares a hit
// the search of its set. Each line then has a header, its data, and a flag byte per byte of data.
struct DataCacheLayout {
  struct Header {
    Address loadable;  // the line's address if all its bytes are valid, else kNoLine
    Address storable;  // the line's address if it is dirty, else kNoLine
    Cycle last_use;
  };
  using Hint = uint16_t;
  static constexpr uint32_t kHintUnit = 8;  // bytes from the first line

  explicit DataCacheLayout(const Settings& settings);

  // Keeps the low bits of a misaligned address, so that it matches no line.
  uint32_t tag_mask(uint32_t bytes) const { return ~(shape.line_bytes - 1) | (bytes - 1); }
  uint32_t hint_index(Address tag) const { return tag * hash_factor >> hash_shift; }

  CacheShape shape;
  uint32_t hash_factor;
  uint32_t hash_shift;
  uint32_t lines_offset;
  uint32_t line_stride;
};

class DataCache {
 public:
  using Header = DataCacheLayout::Header;
  using Slot = uint32_t;

  // What must happen before an access can hit.
  struct Need {
    enum Kind : uint8_t { Nothing, Allocated, WriteBack, Fill } kind = Nothing;
    Slot slot = 0;
  };

  explicit DataCache(const Settings& settings);

  uint8_t* storage() const { return storage_.data(); }

  // Whether the access is aligned and hits at once. If not, prepare() tells why.
  bool can_load(Address address, uint32_t bytes) const {
    const Address tag = address & layout_.tag_mask(bytes);
    return hinted(tag).loadable == tag;
  }
  bool can_store(Address address, uint32_t bytes) const {
    const Address tag = address & layout_.tag_mask(bytes);
    return hinted(tag).storable == tag;
  }

  uint32_t load(Address address, uint32_t bytes, Cycle now) {
    return read_value(use(address, now), bytes);
  }
  void store(Address address, uint32_t bytes, uint32_t value, Cycle now) {
    uint8_t* data = use(address, now);
    write_value(data + layout_.shape.line_bytes, bytes, ~0U);
    write_value(data, bytes, value);
  }

  // Does what the cache can do alone towards a hit.
  Need prepare(Address address, bool is_store);

  void fill(Slot slot, const MainMemory& memory);

  // Returns whether every byte was dirty.
  bool write_back(Slot slot, MainMemory& memory);

  Address address_of(Slot slot) const { return addresses_[slot]; }
  std::optional<Slot> find(Address address) const;
  bool is_dirty(Slot slot) const { return header(slot).storable != kNoLine; }
  std::optional<Slot> first_dirty() const;

  // Forgets a line's clean bytes; acquire() does so for every line.
  void forget(Slot slot);
  void acquire();

  // The byte as this PE would see it, for diagnostics. Changes nothing.
  uint8_t peek(Address address, const MainMemory& memory) const;

 private:
  // A bit per slot, so that a release or acquire costs the host only the lines that it concerns.
  class SlotSet {
   public:
    explicit SlotSet(uint32_t slots) : words_((slots + 63) / 64) {}
    void add(Slot slot) { words_[slot / 64] |= uint64_t{1} << slot % 64; }
    void remove(Slot slot) { words_[slot / 64] &= ~(uint64_t{1} << slot % 64); }
    std::optional<Slot> first() const;

   private:
    std::vector<uint64_t> words_;
  };

  DataCacheLayout::Hint& hint(Address tag) const {
    return reinterpret_cast<DataCacheLayout::Hint*>(storage())[layout_.hint_index(tag)];
  }
  Header& header_at(size_t offset) const {
    return *reinterpret_cast<Header*>(storage() + layout_.lines_offset + offset);
  }
  Header& hinted(Address tag) const {
    return header_at(size_t{hint(tag)} * DataCacheLayout::kHintUnit);
  }
  Header& header(Slot slot) const { return header_at(size_t{slot} * layout_.line_stride); }
  static uint8_t* data_of(Header& line) { return reinterpret_cast<uint8_t*>(&line + 1); }
  uint8_t* flags_of(Header& line) const { return data_of(line) + layout_.shape.line_bytes; }

  uint8_t* use(Address address, Cycle now) {
    Header& line = hinted(layout_.shape.line_of(address));
    line.last_use = now;
    return data_of(line) + layout_.shape.offset_of(address);
  }

  Slot choose_victim(Address address) const;
  bool wholly_dirty(Header& line) const;
  void make_loadable(Slot slot);

  DataCacheLayout layout_;
  ZeroedMemory storage_;
  std::vector<Address> addresses_;
  SlotSet dirty_;
  SlotSet loadable_;
};

}  // namespace paag
