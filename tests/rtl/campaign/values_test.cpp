// The value checker, told stories of what an RTL did: it must allow every order that the
// instruction set allows, and no other.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rtl_cosim/values/value_checker.h"
#include "tests/rtl/campaign/trials.h"

namespace paag {
namespace {

using testing::HasSubstr;

// Two workers, with the address of a zeroed word in r2. Their code is one instruction a line.
class Story {
 public:
  Story(const std::string& left, const std::string& right)
      : program_(assemble_program(
            ".globl _start\n_start: rds r1, entry; rds r2, argument; rds r3, id; bnez r1, worker\n"
            "movhi r2, %hi(word); launch zero, r2, r2, zero\n"
            "worker: bnez r3, right\n" +
            left + "\nright:\n" + right + "\n.data\n.balign 64\nword: .long 0\n")),
        memory_(settings_, program_),
        checker_(make_value_checker(settings_, program_, memory_, 0, {})) {
    const Address word = program_.data_begin();  // the start of a page, so it has no low part
    pcs_[0] = program_.entry();
    for (const uint32_t result : {0U, 0U, 0U, 0U, word, 0U}) retire(0, result);
    for (const uint32_t pe : {0U, 1U}) {
      pcs_[pe] = program_.entry();
      for (const uint32_t result : {word, word, pe, 0U}) retire(pe, result);
      pcs_[pe] += 2 * kWordBytes;
      retire(pe, 0);
    }
    pcs_[1] += kWordBytes * (std::ranges::count(left, '\n') + 1);
    EXPECT_EQ(complaint(), "");
  }

  Story& retire(uint32_t pe, uint32_t result = 0) {
    checker_->retired({{++cycle_, pe, pcs_[pe], result}});
    pcs_[pe] += kWordBytes;
    return *this;
  }

  Story& write_back(uint32_t pe, uint8_t first_byte) {
    const std::array<uint8_t, 1> data{first_byte};
    const std::array<uint8_t, 1> enable{1};
    checker_->accepted(
        {{++cycle_, pe, Access::WritePart, program_.data_begin()}, 0, false, 0, data, enable});
    return *this;
  }

  Story& request_atomic(uint32_t pe) {
    const Address word = program_.data_begin();
    checker_->accepted({{++cycle_, pe, Access::Modify, word}, 0, true, word});
    return *this;
  }

  Story& stop(Stop::Cause cause) {
    checker_->finish({cause, ++cycle_, 0, {}}, memory_);
    return *this;
  }

  std::string complaint() const { return checker_->difference().value_or(Difference{}).what; }

 private:
  Settings settings_ = machine_named("1x2");
  Program program_;
  MainMemory memory_;
  std::unique_ptr<Checker> checker_;
  std::array<Address, 2> pcs_{};
  Cycle cycle_ = 0;
};

TEST(Values, AtomicsTakeEffectInTheOrderRequested) {
  const auto story = [](uint32_t first, uint32_t left_gets, uint32_t right_gets) {
    Story told("addi r3, r3, 5\namo.add.w r1, [r2], r3", "amo.add.w r1, [r2], r3");
    told.retire(0, 5).request_atomic(first).request_atomic(1 - first);
    return told.retire(0, left_gets).retire(1, right_gets).complaint();
  };
  EXPECT_EQ(story(0, 0, 5), "");
  EXPECT_EQ(story(1, 1, 0), "");
  EXPECT_EQ(story(1, 0, 5), "the result differs");
}

TEST(Values, ALoadMayBeStaleUntilAnAcquire) {
  const auto story = [](const char* fence, bool written_back, uint32_t loaded) {
    Story told(std::string(fence) + "\nld.b r1, [r2, 0]", "st.b r3, [r2, 0]");
    told.retire(1);
    if (written_back) told.write_back(1, 1);
    return told.retire(0).retire(0, loaded).complaint().empty();
  };
  EXPECT_TRUE(story("release", true, 0));
  EXPECT_TRUE(story("release", true, 1));
  EXPECT_FALSE(story("release", true, 2));
  EXPECT_FALSE(story("acquire", true, 0));
  EXPECT_TRUE(story("acquire", true, 1));
  EXPECT_FALSE(story("acquire", false, 1));
}

TEST(Values, APeSeesItsOwnStoresAndWritesThemBack) {
  const auto stored = [] { return Story("end", "st.b r3, [r2, 0]\nld.b r1, [r2, 0]\nrelease"); };
  EXPECT_EQ(stored().retire(1).retire(1, 1).write_back(1, 1).retire(1).complaint(), "");
  EXPECT_EQ(stored().retire(1).write_back(1, 1).retire(1, 0).complaint(), "the result differs");
  EXPECT_EQ(stored().retire(1).retire(1, 1).retire(1).complaint(), "a release is incomplete");
  EXPECT_THAT(stored().retire(1).write_back(1, 7).retire(1, 1).complaint(), HasSubstr("written"));
  EXPECT_THAT(stored().retire(1).write_back(1, 1).stop(Stop::Cause::CycleBound).complaint(),
              HasSubstr("final byte"));
}

TEST(Values, ChannelsAndBarriersOrderPes) {
  const auto channel = [] { return Story("movi east, 9", "mov r1, west"); };
  EXPECT_EQ(channel().retire(0, 9).retire(1, 9).complaint(), "");
  EXPECT_EQ(channel().retire(1, 9).complaint(), "a channel is read too soon");
  const auto barrier = [] { return Story("barrier\nacquire", "barrier"); };
  EXPECT_EQ(barrier().retire(0).retire(1).retire(0).complaint(), "");
  EXPECT_EQ(barrier().retire(0).retire(0).complaint(), "a PE runs out of turn");
}

TEST(Values, AStopNeedsItsCause) {
  EXPECT_EQ(Story("trap", "end").stop(Stop::Cause::Fault).complaint(), "");
  EXPECT_EQ(Story("trap", "end").retire(0).complaint(), "a fault is missed");
  EXPECT_EQ(Story("mov r1, east", "mov r1, west").stop(Stop::Cause::Deadlock).complaint(), "");
  for (const auto cause : {Stop::Cause::Fault, Stop::Cause::Deadlock, Stop::Cause::Exit})
    EXPECT_EQ(Story("acquire", "mov r1, west").stop(cause).complaint(), "the stop differs");
}

}  // namespace
}  // namespace paag
