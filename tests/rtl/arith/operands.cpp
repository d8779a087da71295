#include "tests/rtl/arith/operands.h"

#include <algorithm>
#include <bit>

namespace paag {
namespace {

constexpr uint32_t kSign = 0x80000000;
constexpr uint32_t kFraction = 0x7fffff;
constexpr int kBias = 127;

float real(uint32_t bits) { return std::bit_cast<float>(bits); }
int exponent_of(uint32_t bits) { return int(bits >> 23 & 255); }

}  // namespace

std::vector<uint32_t> corner_words() {
  std::vector<uint32_t> words = {2, 3, 31, 32, 0x80, 0x8000, 0xffff, 0x1000003};
  for (const uint32_t exponent : {0, 1, 103, 126, 127, 128, 149, 150, 157, 158, 159, 254, 255})
    for (const uint32_t fraction : {0U, 1U, 0x400000U, kFraction})
      words.push_back(exponent << 23 | fraction);
  for (const uint32_t word : std::vector(words)) words.push_back(word | kSign);
  return words;
}

// Long runs of zeros and ones make ties and long carries.
uint32_t RandomOperands::runs_of_bits() {
  if (below(3) == 0) return random_();
  uint32_t bits = below(2) == 0 ? 0 : ~0U;
  for (uint32_t edges = below(5); edges > 0; --edges) bits ^= ~0U << below(32);
  return bits;
}

uint32_t RandomOperands::integer() {
  const uint32_t magnitude = runs_of_bits() >> below(32);
  return below(2) == 0 ? magnitude : -magnitude;
}

uint32_t RandomOperands::with_exponent(int exponent) {
  uint32_t fraction = runs_of_bits() & kFraction;
  if (exponent < 0) fraction >>= below(23);
  return below(2) << 31 | uint32_t(std::clamp(exponent, 0, 254)) << 23 | fraction;
}

uint32_t RandomOperands::near(float value) {
  const uint32_t bits = std::bit_cast<uint32_t>(value) + below(5) - 2;
  return bits ^ below(2) << 31;
}

Operands RandomOperands::next() {
  const auto around = [&](int exponent, int reach) {
    return with_exponent(exponent - reach + int(below(2 * reach + 1)));
  };
  const auto with_addend = [&](uint32_t a, uint32_t b) -> Operands {
    if (below(3) == 0) return {a, b, near(real(a) * real(b))};
    return {a, b, around(exponent_of(a) + exponent_of(b) - kBias, 55)};
  };
  const uint32_t a = around(kBias, 145);
  const int range_end = below(2) == 0 ? -10 : 254;
  switch (below(9)) {
    case 0:
      return {uint32_t(random_()), uint32_t(random_()), uint32_t(random_())};
    case 1:
      return {integer(), integer(), integer()};
    case 2:  // sums that cancel
      return with_addend(a, near(real(a)));
    case 3:  // sums that overlap
      return with_addend(a, around(exponent_of(a), 27));
    case 4:  // products at the ends of the range
      return with_addend(a, around(range_end + kBias - exponent_of(a), 16));
    case 5:  // quotients at the ends of the range
      return with_addend(a, around(exponent_of(a) + kBias - range_end, 16));
    case 6:  // quotients and roots that are nearly exact
      return with_addend(near(real(a) * real(a)), a);
    case 7:  // conversions and roundings
      return with_addend(around(kBias + 15, 19), a);
    default:  // subnormals
      return with_addend(around(0, 2), below(2) == 0 ? a : around(0, 2));
  }
}

}  // namespace paag
