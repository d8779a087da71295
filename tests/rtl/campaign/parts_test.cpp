// The shrinker and the coverage table, without the RTL.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rtl_cosim/campaign/coverage.h"
#include "rtl_cosim/campaign/shrink.h"

namespace paag {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

bool has(const Pieces& pieces, const std::string& piece) {
  return std::ranges::find(pieces, piece) != pieces.end();
}

TEST(Shrink, KeepsJustWhatTheFailureNeeds) {
  Pieces pieces;
  for (int i = 0; i < 1000; ++i) pieces.push_back(std::to_string(i));
  int tries = 0;
  const auto fails = [&](const Pieces& rest) {
    ++tries;
    return has(rest, "0") && has(rest, "617") && has(rest, "999");
  };
  EXPECT_THAT(shrink(pieces, fails), ElementsAre("0", "617", "999"));
  EXPECT_LT(tries, 100);
}

TEST(Shrink, DropsALabelOnceItsUserHasGone) {
  const auto fails = [](const Pieces& rest) {
    return has(rest, "bug") && (has(rest, "label") || !has(rest, "jump"));
  };
  EXPECT_THAT(shrink({"jump", "bug", "label"}, fails), ElementsAre("bug"));
}

constexpr uint32_t kAddWord = 0x04000000;

RtlRetirement add_after(std::initializer_list<Counter> stalls, bool simd) {
  RtlRetirement retirement{{}, kAddWord, simd, simd};
  for (const Counter stall : stalls) retirement.waits |= 1U << uint32_t(stall);
  return retirement;
}

TEST(Coverage, CountsEachWaitOfARetirement) {
  Coverage coverage;
  const size_t reachable = coverage.holes().size();
  coverage.retired(add_after({}, false));
  coverage.retired(add_after({Counter::OperandStall, Counter::FetchStall}, false));
  coverage.retired(add_after({Counter::FetchStall}, false));
  coverage.retired(add_after({Counter::MaskedStall}, true));
  EXPECT_THAT(coverage.table(), HasSubstr("\nadd,simd,0,0,0,0,0,-,-,0,0,-,1\n"
                                          "add,mimd,1,1,0,0,2,-,-,0,0,-,-\n"));
  EXPECT_EQ(coverage.holes().size(), reachable - 4);
}

TEST(Coverage, NoticesAWaitThatARuleExcludes) {
  Coverage coverage;
  coverage.retired(add_after({Counter::MemoryStall}, true));  // another lane's
  EXPECT_TRUE(coverage.surprises().empty());
  coverage.retired(add_after({Counter::MemoryStall}, false));
  ASSERT_EQ(coverage.surprises().size(), 1U);
  EXPECT_EQ(coverage.surprises()[0].name(), "add x memory x mimd");
}

TEST(Coverage, ExplainsASwitchOfThreadsByTheInstructionThatWaited) {
  constexpr uint32_t kMsgRecvWord = 0x28000001;
  Situations situations;
  Cycle cycle = 0;
  for (const auto& [thread, word] : {std::pair{0U, kAddWord}, {1U, kAddWord}, {0U, kMsgRecvWord}})
    situations.retired({{++cycle, 0, 0, 0, thread}, word});
  EXPECT_THAT(situations.table(), HasSubstr("at an empty mailbox,1\n"));
  EXPECT_EQ(situations.unseen().size(), kSituationCount - 1);
}

}  // namespace
}  // namespace paag
