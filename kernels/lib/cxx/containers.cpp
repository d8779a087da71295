// What libc++'s containers, pointers and clocks leave to a compiled library.

#include <time.h>

#include <chrono>
#include <memory>
#include <unordered_set>

namespace {

std::chrono::nanoseconds since_reset() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

bool is_prime(size_t number) {
  for (size_t divisor = 2; divisor <= number / divisor; ++divisor) {
    if (number % divisor == 0) return false;
  }
  return number >= 2;
}

}  // namespace

namespace std {
inline namespace __1 {

// A hash table's number of buckets.
size_t __next_prime(size_t least) {
  while (least != 0 && !is_prime(least)) ++least;
  return least;
}

void* align(size_t alignment, size_t size, void*& start, size_t& space) {
  const size_t gap = -reinterpret_cast<uintptr_t>(start) & (alignment - 1);
  if (gap > space || size > space - gap) return nullptr;
  space -= gap;
  return start = static_cast<char*>(start) + gap;
}

// Both counts are one less than the number of owners.
__shared_count::~__shared_count() = default;
__shared_weak_count::~__shared_weak_count() = default;
const void* __shared_weak_count::__get_deleter(const type_info&) const noexcept { return nullptr; }

void __shared_weak_count::__release_weak() noexcept {
  if (__shared_weak_owners_-- == 0) __on_zero_shared_weak();
}

__shared_weak_count* __shared_weak_count::lock() noexcept {
  if (use_count() == 0) return nullptr;
  __add_shared();
  return this;
}

chrono::steady_clock::time_point chrono::steady_clock::now() noexcept {
  return time_point(since_reset());
}

chrono::system_clock::time_point chrono::system_clock::now() noexcept {
  return time_point(duration_cast<duration>(since_reset()));
}

}  // namespace __1
}  // namespace std
