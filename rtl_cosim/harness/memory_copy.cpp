#include "rtl_cosim/harness/memory_copy.h"

#include <algorithm>
#include <cstring>
#include <functional>
#include <ranges>

namespace paag {
namespace {

Address first_where(Address begin, Address end, auto holds) {
  return *std::ranges::partition_point(std::views::iota(begin, end), std::not_fn(holds));
}

std::optional<Address> difference_in(const MainMemory& one, const MainMemory& other, Address begin,
                                     Address end) {
  if (std::memcmp(one.at(begin), other.at(begin), end - begin) == 0) return std::nullopt;
  return std::mismatch(one.at(begin), one.at(end), other.at(begin)).first - one.at(0);
}

}  // namespace

Address end_of_heap(const MainMemory& memory) {
  return first_where(PAAG_TEXT_BASE, PAAG_HEAP_LIMIT + 1,
                     [&](Address address) { return !memory.readable(address); });
}

void copy_memory(const MainMemory& from, MainMemory& to) {
  to.grow_heap(*const_cast<MainMemory&>(from).grow_heap(0) - *to.grow_heap(0));
  std::copy(from.at(PAAG_TEXT_BASE), from.at(end_of_heap(from)), to.at(PAAG_TEXT_BASE));
}

std::optional<Address> first_difference(const MainMemory& one, const MainMemory& other) {
  const Address end = std::min(end_of_heap(one), end_of_heap(other));
  if (const auto at = difference_in(one, other, PAAG_TEXT_BASE, end)) return at;
  if (end_of_heap(one) != end_of_heap(other)) return end;
  const Address top = one.serial_stack().top();
  const Address floor =
      first_where(PAAG_HEAP_LIMIT, top, [&](Address address) { return one.readable(address); });
  return difference_in(one, other, floor, top);
}

}  // namespace paag
