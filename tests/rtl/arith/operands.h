// Operands that are hard for arithmetic: corners, and random ones drawn towards them.
#pragma once

#include <cstdint>
#include <random>
#include <vector>

namespace paag {

struct Operands {
  uint32_t a;
  uint32_t b;
  uint32_t c;
};

// Read as floats, with both signs; most are integer corners too.
std::vector<uint32_t> corner_words();

class RandomOperands {
 public:
  explicit RandomOperands(uint32_t seed) : random_(seed) {}
  Operands next();

 private:
  uint32_t below(uint32_t bound) { return random_() % bound; }
  uint32_t runs_of_bits();
  uint32_t integer();
  uint32_t with_exponent(int exponent);
  uint32_t near(float value);

  std::mt19937 random_;
};

}  // namespace paag
