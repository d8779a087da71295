// The freestanding headers of C++20, and the containers and algorithms that need no system.
// SLOW TO COMPILE
#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cfloat>
#include <climits>
#include <cmath>
#include <compare>
#include <concepts>
#include <coroutine>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <functional>
#include <initializer_list>
#include <limits>
#include <map>
#include <memory>
#include <new>
#include <numeric>
#include <optional>
#include <source_location>
#include <span>
#include <string>
#include <type_traits>
#include <typeinfo>
#include <unordered_map>
#include <variant>
#include <vector>
#include <version>

struct Version {
  int major, minor;
  auto operator<=>(const Version&) const = default;
};

struct Counter {
  struct promise_type {
    int value;
    Counter get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int next) { return value = next, std::suspend_always(); }
    void return_void() {}
    void unhandled_exception() { std::terminate(); }
  };
  std::coroutine_handle<promise_type> state;
};

static Counter squares(std::integral auto count) {
  for (int i = 1; i <= count; ++i) co_yield i* i;
}

static void language_support() {
  const Counter counter = squares(4);
  for (counter.state(); !counter.state.done(); counter.state()) {
    std::printf("%d ", counter.state.promise().value);
  }
  counter.state.destroy();

  std::atomic<uint64_t> wide{1ULL << 40};
  std::atomic_flag flag;
  flag.test_and_set();
  flag.wait(false);
  std::printf("%d %llu %u %x %d\n", Version{1, 2} < Version{1, 3}, 0ULL + ++wide,
              std::source_location::current().line(), std::bit_cast<unsigned>(1.5F),
              std::numeric_limits<short>::min());

  struct alignas(128) Line {
    char bytes[128];
  };
  const std::unique_ptr<Line> line(new (std::nothrow) Line);
  void* volatile too_much = operator new(PTRDIFF_MAX - 4096, std::nothrow);
  std::printf("%d %d\n", reinterpret_cast<uintptr_t>(line.get()) % 128 == 0, too_much == nullptr);
}

static void containers() {
  std::vector<int> numbers(100);
  std::iota(numbers.begin(), numbers.end(), 1);
  for (int& number : numbers) number = number * 7919 % 101;
  std::sort(numbers.begin(), numbers.end());

  std::unordered_map<int, std::string> by_rest;
  for (const int number : std::span(numbers).first(60)) by_rest[number % 23] += std::to_string(number);
  std::string text;
  for (const auto& [rest, digits] : std::map(by_rest.begin(), by_rest.end())) text += "," + digits;
  std::puts(text.substr(text.find("12")).c_str());

  auto shared = std::make_shared<std::variant<int, float>>(2.25F);
  const std::weak_ptr weak = shared;
  const std::function<std::optional<float>()> root = [weak]() -> std::optional<float> {
    if (const auto locked = weak.lock()) return std::sqrt(std::get<float>(*locked));
    return std::nullopt;
  };
  std::printf("%g ", root().value());
  shared.reset();
  std::printf("%d\n", root().has_value());
}

int main() {
  language_support();
  containers();
}
