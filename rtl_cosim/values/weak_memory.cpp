#include "rtl_cosim/values/weak_memory.h"

#include <ranges>

namespace paag {

uint8_t WeakMemory::load_byte(uint32_t pe, Address address, uint8_t seen) const {
  if (const std::optional<uint8_t> own = dirty_byte(pe, address)) return *own;
  const uint8_t newest = *homes_.at(address);
  if (seen == newest) return newest;
  const auto block = history_.find(address / kBlockBytes);
  if (block == history_.end()) return newest;
  for (const Change& change : std::views::reverse(block->second)) {
    if (change.number < pes_[pe].acquired) break;
    if (change.address != address) continue;
    if (change.pe == pe) break;
    if (change.old_value == seen) return seen;
  }
  return newest;
}

uint32_t WeakMemory::load(uint32_t pe, Address address, uint32_t size, uint32_t seen) const {
  uint32_t value = 0;
  for (uint32_t i = 0; i < size; ++i)
    value |= uint32_t{load_byte(pe, address + i, seen >> 8 * i)} << 8 * i;
  return value;
}

void WeakMemory::store(uint32_t pe, Address address, uint32_t size, uint32_t value) {
  for (uint32_t i = 0; i < size; ++i) pes_[pe].dirty[address + i] = value >> 8 * i;
}

std::optional<uint8_t> WeakMemory::dirty_byte(uint32_t pe, Address address) const {
  const auto found = pes_[pe].dirty.find(address);
  if (found == pes_[pe].dirty.end()) return std::nullopt;
  return found->second;
}

std::optional<Address> WeakMemory::any_dirty_address(uint32_t pe) const {
  if (pes_[pe].dirty.empty()) return std::nullopt;
  return pes_[pe].dirty.begin()->first;
}

void WeakMemory::write_home(uint32_t pe, Address address, uint32_t size, uint32_t value) {
  for (const Address end = address + size; address != end; ++address, value >>= 8) {
    pes_[pe].dirty.erase(address);
    uint8_t& byte = *homes_.at(address);
    if (byte == uint8_t(value)) continue;
    history_[address / kBlockBytes].push_back({changes_++, address, uint16_t(pe), byte});
    byte = value;
  }
}

}  // namespace paag
