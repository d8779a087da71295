// Every computing instruction against its definition in docs/isa.md, written here a second way:
// in wider types, bit by bit, or by the C library.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>
#include <map>
#include <random>

#include "tests/sim/harness.h"

namespace paag {
namespace {

// Signed, unsigned and real views of the operands.
struct In {
  int64_t a, b, c;
  uint64_t ua, ub;
  double x, y, z;
};

uint32_t real(double value) {
  return std::isnan(value) ? 0x7fc00000 : std::bit_cast<uint32_t>(static_cast<float>(value));
}

uint32_t fused(double x, double y, double z) {
  return real(std::fmaf(static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)));
}

int64_t whole(double value, int64_t least, int64_t most) {
  if (std::isnan(value)) return 0;
  return value <= least ? least : value >= most ? most : static_cast<int64_t>(value);
}

uint32_t extreme(const In& i, bool least) {
  if (i.x == 0 && i.y == 0) return std::signbit(i.x) == least ? i.a : i.b;
  return real(least ? std::fmin(i.x, i.y) : std::fmax(i.x, i.y));
}

int run_of_zeros(uint64_t word, int from, int step) {
  int count = 0;
  while (count < 32 && (word >> (from + step * count) & 1) == 0) ++count;
  return count;
}

// The same views of the operands' bytes or halves at one place.
struct Part {
  int64_t a, b, ua, ub, uc;
};

Part part(const In& i, int bits, int place) {
  const auto of = [&](int64_t word) { return word >> bits * place & ((1 << bits) - 1); };
  const auto with_sign = [&](int64_t value) { return value - (value >> (bits - 1) << bits); };
  return {with_sign(of(i.a)), with_sign(of(i.b)), of(i.a), of(i.b), of(i.c)};
}

uint32_t each(const In& i, int bits, const std::function<int64_t(const Part&)>& rule) {
  uint32_t word = 0;
  for (int place = 0; place * bits < 32; ++place)
    word |= (rule(part(i, bits, place)) & ((1 << bits) - 1)) << bits * place;
  return word;
}

uint32_t sum_of(const In& i, int bits, const std::function<int64_t(const Part&)>& term) {
  int64_t sum = i.c;
  for (int place = 0; place * bits < 32; ++place) sum += term(part(i, bits, place));
  return sum;
}

// Of the eight bytes of a and b; 8 and above stand for 0.
uint32_t picked(const In& i, const std::vector<int64_t>& numbers) {
  uint32_t word = 0;
  for (size_t place = 0; place < numbers.size(); ++place) {
    const Part bytes = part(i, 8, static_cast<int>(numbers[place] % 4));
    if (numbers[place] < 8) word |= (numbers[place] < 4 ? bytes.ua : bytes.ub) << 8 * place;
  }
  return word;
}

int64_t to_u8(int64_t value) { return std::clamp<int64_t>(value, 0, 255); }
int64_t to_s16(int64_t value) { return std::clamp<int64_t>(value, -32768, 32767); }

#define GIVES(expression) [](const In& i) -> uint32_t { return expression; }
#define EACH(bits, expression) GIVES(each(i, bits, [&](const Part& p) { return expression; }))
#define SUM(bits, expression) GIVES(sum_of(i, bits, [&](const Part& p) { return expression; }))

// Rounding a double sum, product, quotient or root to float rounds as if only once.
const std::map<std::string, std::function<uint32_t(const In&)>> kDefinitions{
    {"add r4, r1, r2", GIVES(i.a + i.b)},
    {"sub r4, r1, r2", GIVES(i.a - i.b)},
    {"and r4, r1, r2", GIVES(i.a & i.b)},
    {"or r4, r1, r2", GIVES(i.a | i.b)},
    {"xor r4, r1, r2", GIVES(i.a ^ i.b)},
    {"andn r4, r1, r2", GIVES(i.a & ~i.b)},
    {"shl r4, r1, r2", GIVES(i.ua << i.ub % 32)},
    {"shr r4, r1, r2", GIVES(i.ua >> i.ub % 32)},
    {"sar r4, r1, r2", GIVES(i.a >> i.ub % 32)},
    {"rol r4, r1, r2", GIVES((i.ua << 32 | i.ua) >> (32 - i.ub % 32))},
    {"shli r4, r1, 5", GIVES(i.ua * 32)},
    {"shri r4, r1, 31", GIVES(i.a < 0)},
    {"sari r4, r1, 3", GIVES(static_cast<int64_t>(std::floor(i.a / 8.0)))},
    {"roli r4, r1, 8", GIVES(i.ua << 8 | i.ua >> 24)},
    {"min r4, r1, r2", GIVES(std::min(i.a, i.b))},
    {"max r4, r1, r2", GIVES(std::max(i.a, i.b))},
    {"minu r4, r1, r2", GIVES(std::min(i.ua, i.ub))},
    {"maxu r4, r1, r2", GIVES(std::max(i.ua, i.ub))},
    {"seq r4, r1, r2", GIVES(i.a == i.b)},
    {"sne r4, r1, r2", GIVES(i.a != i.b)},
    {"slt r4, r1, r2", GIVES(i.a < i.b)},
    {"sge r4, r1, r2", GIVES(i.a >= i.b)},
    {"sltu r4, r1, r2", GIVES(i.ua < i.ub)},
    {"sgeu r4, r1, r2", GIVES(i.ua >= i.ub)},
    {"mul r4, r1, r2", GIVES(i.a* i.b)},
    {"mulh r4, r1, r2", GIVES(i.a* i.b >> 32)},
    {"mulhu r4, r1, r2", GIVES(i.ua* i.ub >> 32)},
    {"mad r4, r1, r2, r3", GIVES(i.a* i.b + i.c)},
    {"div r4, r1, r2", GIVES(i.b == 0 ? -1 : i.a / i.b)},
    {"divu r4, r1, r2", GIVES(i.b == 0 ? UINT32_MAX : i.ua / i.ub)},
    {"rem r4, r1, r2", GIVES(i.b == 0 ? i.a : i.a % i.b)},
    {"remu r4, r1, r2", GIVES(i.b == 0 ? i.ua : i.ua % i.ub)},
    {"addi r4, r1, -8192", GIVES(i.a - 8192)},
    {"rsubi r4, r1, 8191", GIVES(8191 - i.a)},
    {"andi r4, r1, -16", GIVES(i.a & -16)},
    {"ori r4, r1, 85", GIVES(i.a | 85)},
    {"xori r4, r1, -1", GIVES(~i.a)},
    {"muli r4, r1, -3", GIVES(-3 * i.a)},
    {"mini r4, r1, -1", GIVES(std::min<int64_t>(i.a, -1))},
    {"maxi r4, r1, 31", GIVES(std::max<int64_t>(i.a, 31))},
    {"minui r4, r1, -2", GIVES(std::min<uint64_t>(i.ua, 0xfffffffe))},
    {"seqi r4, r1, -1", GIVES(i.a == -1)},
    {"snei r4, r1, 32", GIVES(i.a != 32)},
    {"slti r4, r1, 1", GIVES(i.a < 1)},
    {"sltui r4, r1, -1", GIVES(i.a != -1)},
    {"movi r4, -524288; add r4, r4, r1", GIVES(i.a - 524288)},
    {"movhi r4, 0xfffff; add r4, r4, r1", GIVES(i.a - 4096)},
    {"adds r4, r1, r2, 3", GIVES(i.a + 8 * i.b)},
    {"sel r4, r1, r2, r3", GIVES(i.a != 0 ? i.b : i.c)},
    {"abs r4, r1", GIVES(std::abs(i.a))},
    {"clz r4, r1", GIVES(run_of_zeros(i.ua, 31, -1))},
    {"ctz r4, r1", GIVES(run_of_zeros(i.ua, 0, 1))},
    {"popc r4, r1", GIVES(std::ranges::count(fmt::format("{:b}", i.ua), '1'))},
    {"bswap r4, r1", GIVES(i.ua >> 24 | (i.ua >> 8 & 0xff00) | (i.ua & 0xff00) << 8 | i.ua << 24)},
    {"sext.b r4, r1", GIVES(static_cast<int8_t>(i.a))},
    {"sext.h r4, r1", GIVES(static_cast<int16_t>(i.a))},
    {"zext.h r4, r1", GIVES(i.ua % 65536)},
    {"fadd r4, r1, r2", GIVES(real(i.x + i.y))},
    {"fsub r4, r1, r2", GIVES(real(i.x - i.y))},
    {"fmul r4, r1, r2", GIVES(real(i.x* i.y))},
    {"fdiv r4, r1, r2", GIVES(real(i.x / i.y))},
    {"fsqrt r4, r1", GIVES(real(std::sqrt(i.x)))},
    {"fma r4, r1, r2, r3", GIVES(fused(i.x, i.y, i.z))},
    {"fms r4, r1, r2, r3", GIVES(fused(i.x, i.y, -i.z))},
    {"fnma r4, r1, r2, r3", GIVES(fused(i.x, -i.y, i.z))},
    {"fmin r4, r1, r2", GIVES(extreme(i, true))},
    {"fmax r4, r1, r2", GIVES(extreme(i, false))},
    {"feq r4, r1, r2", GIVES(i.x == i.y)},
    {"flt r4, r1, r2", GIVES(i.x < i.y)},
    {"fle r4, r1, r2", GIVES(i.x <= i.y)},
    {"fneg r4, r1", GIVES(i.ua + 0x80000000)},
    {"fabs r4, r1", GIVES(i.ua % 0x80000000)},
    {"fsign r4, r1, r2", GIVES(i.ua % 0x80000000 + (i.b < 0 ? 0x80000000 : 0))},
    {"itof r4, r1", GIVES(real(i.a))},
    {"utof r4, r1", GIVES(real(i.ua))},
    {"ftoi r4, r1", GIVES(whole(i.x, INT32_MIN, INT32_MAX))},
    {"ftou r4, r1", GIVES(whole(i.x, 0, UINT32_MAX))},
    {"frint r4, r1", GIVES(real(std::rint(i.x)))},
    {"ftrunc r4, r1", GIVES(real(std::trunc(i.x)))},
    {"ffloor r4, r1", GIVES(real(std::floor(i.x)))},
    {"fceil r4, r1", GIVES(real(std::ceil(i.x)))},
    // A product and a sum of their own stay two roundings.
    {"fmul r4, r1, r2; fadd r4, r4, r3", GIVES(real(std::bit_cast<float>(real(i.x* i.y)) + i.z))},

    {"add.u8 r4, r1, r2", EACH(8, p.ua + p.ub)},
    {"sub.u8 r4, r1, r2", EACH(8, p.ua - p.ub)},
    {"addsat.u8 r4, r1, r2", EACH(8, to_u8(p.ua + p.ub))},
    {"subsat.u8 r4, r1, r2", EACH(8, to_u8(p.ua - p.ub))},
    {"min.u8 r4, r1, r2", EACH(8, std::min(p.ua, p.ub))},
    {"max.u8 r4, r1, r2", EACH(8, std::max(p.ua, p.ub))},
    {"eq.u8 r4, r1, r2", EACH(8, p.ua == p.ub ? 255 : 0)},
    {"lt.u8 r4, r1, r2", EACH(8, p.ua < p.ub ? 255 : 0)},
    {"absdiff.u8 r4, r1, r2", EACH(8, std::abs(p.ua - p.ub))},
    {"avg.u8 r4, r1, r2", EACH(8, (p.ua + p.ub + 1) / 2)},
    {"mix.u8 r4, r1, r2, r3", EACH(8, std::lround(p.ua + (p.ub - p.ua) * p.uc / 255.0))},
    {"add.s16 r4, r1, r2", EACH(16, p.a + p.b)},
    {"sub.s16 r4, r1, r2", EACH(16, p.a - p.b)},
    {"addsat.s16 r4, r1, r2", EACH(16, to_s16(p.a + p.b))},
    {"subsat.s16 r4, r1, r2", EACH(16, to_s16(p.a - p.b))},
    {"min.s16 r4, r1, r2", EACH(16, std::min(p.a, p.b))},
    {"max.s16 r4, r1, r2", EACH(16, std::max(p.a, p.b))},
    {"eq.s16 r4, r1, r2", EACH(16, p.a == p.b ? 65535 : 0)},
    {"lt.s16 r4, r1, r2", EACH(16, p.a < p.b ? 65535 : 0)},
    {"abs.s16 r4, r1", EACH(16, std::abs(p.a))},
    {"shl.s16 r4, r1, r2", EACH(16, p.ua << i.ub % 16)},
    {"shr.u16 r4, r1, r2", EACH(16, p.ua >> i.ub % 16)},
    {"shr.s16 r4, r1, r2", EACH(16, p.a >> i.ub % 16)},
    {"shli.s16 r4, r1, 3", EACH(16, p.ua * 8)},
    {"shri.u16 r4, r1, 20", EACH(16, p.ua / 16)},
    {"shri.s16 r4, r1, 15", EACH(16, p.a < 0 ? -1 : 0)},
    {"mad.s16 r4, r1, r2, r3", EACH(16, p.uc + p.a * p.b)},
    {"mulh.u16 r4, r1, r2", EACH(16, p.ua* p.ub / 65536)},
    {"dot.u8 r4, r1, r2, r3", SUM(8, p.ua* p.ub)},
    {"dot.s8 r4, r1, r2, r3", SUM(8, p.ua* p.b)},
    {"dot.s16 r4, r1, r2, r3", SUM(16, p.a* p.b)},
    {"ziplo.u8 r4, r1, r2", GIVES(picked(i, {0, 4, 1, 5}))},
    {"ziphi.u8 r4, r1, r2", GIVES(picked(i, {2, 6, 3, 7}))},
    {"even.u8 r4, r1, r2", GIVES(picked(i, {0, 2, 4, 6}))},
    {"odd.u8 r4, r1, r2", GIVES(picked(i, {1, 3, 5, 7}))},
    {"even.u16 r4, r1, r2", GIVES(i.ua % 65536 + i.ub * 65536)},
    {"odd.u16 r4, r1, r2", GIVES(i.ua / 65536 + i.ub / 65536 * 65536)},
    {"byte r4, r1, 6", GIVES(picked(i, {2}))},
    {"align r4, r1, r2, r3", GIVES((i.ub << 32 | i.ua) >> 8 * (i.c & 3))},
    {"permute r4, r1, r2, r3",
     GIVES(picked(i, {i.c & 15, i.c >> 4 & 15, i.c >> 8 & 15, i.c >> 12 & 15}))},
    {"bitsel r4, r1, r2, r3", GIVES(i.c ^ ((i.b ^ i.c) & i.a))},
    {"narrow.u8 r4, r1, r2", GIVES(to_u8(part(i, 16, 0).a) | to_u8(part(i, 16, 1).a) << 8 |
                                   to_u8(part(i, 16, 0).b) << 16 | to_u8(part(i, 16, 1).b) << 24)},
    {"narrow.s16 r4, r1, r2", GIVES((to_s16(i.a) & 65535) | to_s16(i.b) << 16)},
    {"sat.u8 r4, r1", GIVES(to_u8(i.a))},
    {"sat.s16 r4, r1", GIVES(to_s16(i.a))},

    {"st.w r1, [sp]; ld.b r4, [sp, 1]", GIVES(static_cast<int8_t>(i.a >> 8))},
    {"st.w r1, [sp]; ld.hu r4, [sp, 2]", GIVES(i.ua >> 16)},
    {"st.w r1, [sp]; st.b r2, [sp, 3]; ld.h r4, [sp, 2]",
     GIVES(static_cast<int16_t>(i.ub << 8 | (i.ua >> 16 & 255)))},
    {"movi r4, 1; stx.h r1, [sp, r4, 2]; ldx.bu r4, [sp, r4, 2]", GIVES(i.ua % 256)},
    {"st.w r1, [sp]; amo.add.w r4, [sp], r2", GIVES(i.a)},
    {"st.w r1, [sp]; amo.min.w zero, [sp], r2; ld.w r4, [sp]", GIVES(std::min(i.a, i.b))},
    {"st.w r1, [sp]; amo.swap.b zero, [sp], r2; ld.w r4, [sp]", GIVES((i.a & ~255) | (i.b & 255))},
    {"st.w r1, [sp]; amo.cas.h zero, [sp], r2, r3; amo.load.h r4, [sp]",
     GIVES((i.ua % 65536 == i.ub % 65536 ? i.c : i.a) & 65535)},
    {"movi r4, 1; bltu r1, r2, 2f; movi r4, 0; 2:", GIVES(i.ua < i.ub)},
    {"movi r4, 1; bgei r1, -1, 2f; movi r4, 0; 2:", GIVES(i.a >= -1)},
};

std::vector<uint32_t> operand_triples() {
  const std::vector<uint32_t> corners{0,          1,          31,         32,         0xffffffff,
                                      0x80000000, 0x7fffffff, 0x00800000, 0x3f000000, 0xbf800000,
                                      0x40200000, 0x4f000000, 0xcf000001, 0x4f800000, 0x7f7fffff,
                                      0x7f800000, 0xff800000, 0x7f800001, 0x00008000, 0x010000fe};
  std::mt19937 random(1);
  std::vector<uint32_t> words;
  for (const uint32_t a : corners) {
    for (const uint32_t b : corners)
      words.insert(words.end(), {a, b, corners[random() % corners.size()]});
  }
  // Any bits, then floats of about one size, whose sums and products are inexact.
  while (words.size() < 3 * 500) words.push_back(random());
  while (words.size() < 3 * 580) words.push_back((random() & 0x81ffffff) | 0x40000000);
  return words;
}

In view(const uint32_t* words) {
  const auto as_signed = [&](int i) { return static_cast<int32_t>(words[i]); };
  const auto as_real = [&](int i) { return std::bit_cast<float>(words[i]); };
  return {as_signed(0), as_signed(1), as_signed(2), words[0],
          words[1],     as_real(0),   as_real(1),   as_real(2)};
}

class Semantics : public testing::TestWithParam<Mode> {};

TEST_P(Semantics, MatchTheirDefinitions) {
  const std::vector<uint32_t> words = operand_triples();
  const size_t count = words.size() / 3;
  std::string worker = "addi sp, sp, -8; la r12, results; ";
  for (const auto& [code, definition] : kDefinitions) {
    worker += fmt::format(
        "rds r10, id; movi r13, {}; 1: muli r11, r10, 12; la r14, operands; add r11, r11, r14; "
        "ld.w r1, [r11]; ld.w r2, [r11, 4]; ld.w r3, [r11, 8]; {}; stx.w r4, [r12, r10, 2]; "
        "addi r10, r10, 3; blt r10, r13, 1b; adds r12, r12, r13, 2\n",
        count, code);
  }
  worker += fmt::format(".bss; results: .zero {}; .section .rodata; operands: .long {}; .text",
                        4 * count * kDefinitions.size(), fmt::join(words, ","));
  const Outcome outcome =
      run_all_ways(build("la r1, worker; launch zero, r1, zero, zero", worker),
                   settings_of({"array.rows=1", "array.cols=3"}), in_mode(GetParam()));
  size_t result = 0;
  for (const auto& [code, definition] : kDefinitions) {
    for (size_t i = 0; i < words.size(); i += 3) {
      ASSERT_EQ(outcome.word(result++), definition(view(&words[i])))
          << fmt::format("{} on {:#x} {:#x} {:#x}", code, words[i], words[i + 1], words[i + 2]);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(, Semantics, testing::Values(Mode::Mimd, Mode::Simd), mode_name);

TEST(Definitions, CoverEveryComputingInstruction) {
  for (const Encoding& encoding : all_encodings()) {
    if (!computes(encoding.unit)) continue;
    const std::string start = std::string(encoding.mnemonic) + ' ';
    EXPECT_TRUE(kDefinitions.lower_bound(start)->first.starts_with(start)) << start;
  }
}

}  // namespace
}  // namespace paag
