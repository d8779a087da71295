#include "rtl_cosim/harness/memory_copy.h"

#include <algorithm>
#include <cstring>

namespace paag {
namespace {

std::optional<Address> difference_in(const MainMemory& one, const MainMemory& other, Address begin,
                                     Address end) {
  if (std::memcmp(one.at(begin), other.at(begin), end - begin) == 0) return std::nullopt;
  return std::mismatch(one.at(begin), one.at(end), other.at(begin)).first - one.at(0);
}

}  // namespace

void copy_memory(const MainMemory& from, MainMemory& to) {
  to.grow_heap(from.heap_end() - to.heap_end());
  std::copy(from.at(PAAG_TEXT_BASE), from.at(from.mapped_end()), to.at(PAAG_TEXT_BASE));
}

std::optional<Address> first_difference(const MainMemory& one, const MainMemory& other) {
  const Address end = std::min(one.mapped_end(), other.mapped_end());
  if (const auto at = difference_in(one, other, PAAG_TEXT_BASE, end)) return at;
  if (one.mapped_end() != other.mapped_end()) return end;
  return difference_in(one, other, one.stacks_floor(), one.serial_stack().top());
}

}  // namespace paag
