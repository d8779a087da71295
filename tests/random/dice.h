// Random choices that a seed fixes.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <random>

namespace paag {

// std::uniform_int_distribution differs between libraries, and a seed must name one program.
class Dice {
 public:
  explicit Dice(uint64_t seed) : engine_(seed) {}
  int between(int least, int most) { return least + engine_() % (int64_t{most} - least + 1); }
  bool one_in(int count) { return between(1, count) == 1; }
  template <class T>
  T any_of(std::initializer_list<T> choices) {
    return choices.begin()[between(0, choices.size() - 1)];
  }

 private:
  std::mt19937_64 engine_;
};

}  // namespace paag
