// The RTL's arithmetic against the host's integers and IEEE 754 float unit, bit for bit and to the
// cycle.
#include <Varith_bench.h>
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <deque>
#include <set>

#include "isa/host_math.h"
#include "isa/instruction.h"
#include "isa/semantics.h"
#include "tests/rtl/arith/operands.h"

namespace paag {
namespace {

constexpr int kRandomOperands = 1'000'000;
constexpr std::array<uint64_t, 2> kPaddings = {0, 3};

// As in arith_bench.sv.
struct UnitUnderTest {
  Unit unit;
  uint64_t latency;
  bool pipelined;
};
constexpr std::array<UnitUnderTest, 4> kUnits = {{{Unit::Multiply, 2, true},
                                                  {Unit::Divide, 18, false},
                                                  {Unit::Float, 4, true},
                                                  {Unit::FloatDivide, 16, false}}};

class Bench {
 public:
  Bench() {
    rtl_.rst_ni = 0;
    tick();
    rtl_.rst_ni = 1;
  }

  void issue(const Encoding& instruction, const Operands& operands) {
    const Semantics<HostMath> host;
    const Job job{&instruction, operands,
                  host.result(instruction.op, operands.a, operands.b, operands.c), cycle_};
    rtl_.op_i = uint8_t(instruction.op);
    rtl_.a_i = operands.a;
    rtl_.b_i = operands.b;
    rtl_.c_i = operands.c;
    const auto* unit = std::ranges::find(kUnits, instruction.unit, &UnitUnderTest::unit);
    if (unit == kUnits.end()) {
      rtl_.eval();
      compare(job, rtl_.alu_result_o);
      if (instruction.op >= Op::Equal && instruction.op <= Op::NotBelow) compare(job, rtl_.holds_o);
      return;
    }
    const size_t index = unit - kUnits.begin();
    for (auto& queues : pending_) queues[index].push_back(job);
    rtl_.start_i = 1U << index;
    step();
    // A unit must not need its operands after the first cycle.
    rtl_.start_i = 0;
    rtl_.op_i = uint8_t(Op::Illegal);
    rtl_.a_i = rtl_.b_i = rtl_.c_i = ~operands.a;
    if (!unit->pipelined) idle(unit->latency + kPaddings.back() - 1);
  }

  void idle(uint64_t cycles) {
    for (; cycles > 0; --cycles) step();
  }

  // The first few wrong results, once all are in.
  std::vector<std::string> finish() {
    idle(32);
    return mistakes_;
  }

 private:
  struct Job {
    const Encoding* instruction;
    Operands operands;
    uint32_t expected;
    uint64_t issued;
  };

  void tick() {
    rtl_.clk_i = 0;
    rtl_.eval();
    rtl_.clk_i = 1;
    rtl_.eval();
  }

  void step() {
    tick();
    ++cycle_;
    for (size_t padded = 0; padded < kPaddings.size(); ++padded) {
      for (size_t unit = 0; unit < kUnits.size(); ++unit) {
        std::deque<Job>& jobs = pending_[padded][unit];
        const uint64_t latency = kUnits[unit].latency + kPaddings[padded];
        const bool due = !jobs.empty() && jobs.front().issued + latency - 1 == cycle_;
        const uint32_t result = rtl_.results_o[padded][unit];
        if (due != (rtl_.done_o[padded][unit] != 0) || (!due && result != 0))
          note(fmt::format("unit {} of latency {} is out of time", unit, latency));
        if (!due) continue;
        compare(jobs.front(), result);
        jobs.pop_front();
      }
    }
  }

  void compare(const Job& job, uint32_t result) {
    if (result == job.expected) return;
    note(fmt::format("{} {:08x}, {:08x}, {:08x} gave {:08x}, not {:08x}", job.instruction->mnemonic,
                     job.operands.a, job.operands.b, job.operands.c, result, job.expected));
  }

  void note(std::string mistake) {
    if (mistakes_.size() < 8) mistakes_.push_back(std::move(mistake));
  }

  VerilatedContext context_;
  Varith_bench rtl_{&context_};
  uint64_t cycle_ = 0;
  std::array<std::array<std::deque<Job>, kUnits.size()>, kPaddings.size()> pending_;
  std::vector<std::string> mistakes_;
};

// An instruction for each operation, those that only atomics apply included.
std::vector<Encoding> arithmetic_instructions() {
  std::vector<Encoding> instructions;
  std::set<Op> seen;
  for (const Encoding& encoding : all_encodings()) {
    const bool atomic_only = encoding.op == Op::Replace || encoding.op == Op::ReplaceIfEqual;
    if ((computes(encoding.unit) || atomic_only) && seen.insert(encoding.op).second)
      instructions.push_back(encoding);
  }
  return instructions;
}

const std::vector<std::string> kNoMistakes;

class Operation : public testing::TestWithParam<Encoding> {};

TEST_P(Operation, IsExactOnCornersAndAMillionRandomOperands) {
  const Encoding& instruction = GetParam();
  const std::vector<uint32_t> corners = corner_words();
  const std::vector<uint32_t> thirds =
      instruction.format == Format::Ternary ? corners : std::vector<uint32_t>{0x12345678};
  Bench bench;
  for (const uint32_t a : corners)
    for (const uint32_t b : corners)
      for (const uint32_t c : thirds) bench.issue(instruction, {a, b, c});
  RandomOperands random(uint32_t(instruction.op));
  for (int i = 0; i < kRandomOperands; ++i) bench.issue(instruction, random.next());
  EXPECT_EQ(bench.finish(), kNoMistakes);
}

std::string test_name(const testing::TestParamInfo<Encoding>& info) {
  std::string name(info.param.mnemonic);
  std::ranges::replace(name, '.', '_');
  return name;
}

INSTANTIATE_TEST_SUITE_P(Arithmetic, Operation, testing::ValuesIn(arithmetic_instructions()),
                         test_name);

TEST(Arithmetic, CoversEveryOperation) {
  EXPECT_EQ(arithmetic_instructions().size(), size_t(Op::Load));
}

TEST(Arithmetic, MixedOperationsDoNotDisturbEachOther) {
  const std::vector<Encoding> instructions = arithmetic_instructions();
  RandomOperands random(1);
  std::mt19937 choice(2);
  Bench bench;
  for (int i = 0; i < kRandomOperands; ++i) {
    bench.issue(instructions[choice() % instructions.size()], random.next());
    if (choice() % 8 == 0) bench.idle(choice() % 4);
  }
  EXPECT_EQ(bench.finish(), kNoMistakes);
}

}  // namespace
}  // namespace paag
