// The value checker, told stories of what an RTL did: it must allow every order that the
// instruction set allows, and no other.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "rtl_cosim/values/value_checker.h"
#include "tests/rtl/campaign/trials.h"

namespace paag {
namespace {

using testing::HasSubstr;

// Two workers, on two PEs or as the threads of one, with the address of a zeroed word in r2. Their
// code is one instruction a line.
class Story {
 public:
  Story(const std::string& left, const std::string& right, bool threads = false)
      : threads_(threads),
        settings_(machine_named(threads ? "1x1" : "1x2")),
        program_(assemble_program(
            ".globl _start\n_start: rds r1, entry; rds r2, argument; rds r3, id; bnez r1, worker\n"
            "movhi r2, %hi(word); launch zero, r2, r2, zero\n"
            "worker: bnez r3, right\n" +
            left + "\nright:\n" + right + "\n.data\n.balign 64\nword: .long 0\n")),
        memory_(settings_, program_),
        checker_(make_value_checker(settings_, program_, memory_, 0,
                                    {.threads = threads ? 2U : 1U, .translation = {}})) {
    pcs_[0] = program_.entry();
    for (const uint32_t result : {0U, 0U, 0U, 0U, word(), 0U}) retire(0, result);
    for (const uint32_t worker : {0U, 1U}) {
      pcs_[worker] = program_.entry();
      for (const uint32_t result : {word(), word(), worker, 0U}) retire(worker, result);
      pcs_[worker] += 2 * kWordBytes;
      retire(worker, 0);
    }
    pcs_[1] += kWordBytes * (std::ranges::count(left, '\n') + 1);
    EXPECT_EQ(complaint(), "");
  }

  Story& retire(uint32_t worker, uint32_t result = 0) {
    checker_->retired({{++cycle_, pe_of(worker), pcs_[worker], result, thread_of(worker)}});
    pcs_[worker] += kWordBytes;
    return *this;
  }

  Story& write_back(uint32_t worker, uint8_t first_byte, bool by_dma = false) {
    const std::array<uint8_t, 1> data{first_byte};
    const std::array<uint8_t, 1> enable{1};
    const MemoryRequest request{++cycle_, pe_of(worker), Access::WritePart, word(), by_dma};
    checker_->requested(request);
    checker_->accepted({request, thread_of(worker), false, 0, data, enable});
    return *this;
  }

  Story& request_atomic(uint32_t worker) {
    checker_->accepted(
        {{++cycle_, pe_of(worker), Access::Modify, word()}, thread_of(worker), true, word()});
    return *this;
  }

  Story& retire_piece(uint32_t worker) {
    checker_->piece_retired(++cycle_, pe_of(worker));
    return *this;
  }

  Story& deliver(uint32_t to, uint32_t from, uint32_t message) {
    checker_->delivered({++cycle_, to, from, message});
    return *this;
  }

  Story& access_remotely(uint32_t worker) {
    checker_->remote_accessed(++cycle_, pe_of(worker), thread_of(worker));
    return *this;
  }

  Story& stop(Stop::Cause cause) {
    checker_->finish({cause, ++cycle_, 0, {}}, memory_);
    return *this;
  }

  std::string complaint() const { return checker_->difference().value_or(Difference{}).what; }

 private:
  uint32_t pe_of(uint32_t worker) const { return threads_ ? 0 : worker; }
  uint32_t thread_of(uint32_t worker) const { return threads_ ? worker : 0; }
  Address word() const { return program_.data_begin(); }  // a page's start, so it has no low part

  bool threads_;
  Settings settings_;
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

TEST(Values, AThreadsLoadMayPassAnotherThreadsStoreUntilItsOwnNextInstruction) {
  const auto story = [](bool stored_first, uint32_t loaded) {
    Story told("mov r5, r5\nld.b r1, [r2, 0]", "st.b r3, [r2, 0]", true);
    told.retire(stored_first ? 1 : 0).retire(stored_first ? 0 : 1);
    return told.retire(0, loaded).complaint().empty();
  };
  EXPECT_TRUE(story(false, 0));
  EXPECT_TRUE(story(false, 1));
  EXPECT_FALSE(story(true, 0));
  EXPECT_TRUE(story(true, 1));
}

TEST(Values, AMeetingNeedsItsWholeScopeAtOneKind) {
  const auto story = [](const std::string& left, const std::string& right, uint32_t result) {
    Story told("movi r4, 5\n" + left + "\nrds r1, result", right);
    return told.retire(0, 5).retire(0).retire(1).retire(0, result).complaint();
  };
  EXPECT_EQ(story("reduce.add r4", "reduce.add r3", 6), "");
  EXPECT_EQ(story("reduce.add r4", "reduce.add r3", 5), "the result differs");
  EXPECT_EQ(story("reduce.add.col r4", "acquire", 5), "");
  EXPECT_EQ(story("reduce.add.row r4", "acquire", 5), "a PE runs out of turn");
  EXPECT_EQ(story("reduce.add r4", "reduce.or r3", 5), "a PE runs out of turn");
}

TEST(Values, AMessageIsReadAfterItHasCome) {
  const auto sent = [] { return Story("msg.recv r1\nrds r1, sender", "msg.send zero, r3"); };
  EXPECT_EQ(sent().retire(1).deliver(0, 1, 1).retire(0, 1).retire(0, 1).complaint(), "");
  EXPECT_EQ(sent().retire(1).retire(0, 1).complaint(), "a mailbox is read too soon");
  EXPECT_EQ(sent().retire(1).deliver(0, 1, 2).retire(0, 2).complaint(), "the message differs");
  EXPECT_EQ(sent().deliver(0, 1, 1).retire(0, 1).complaint(), "a message was never sent");
}

TEST(Values, ARemoteStoreTakesEffectWhenItArrives) {
  const auto story = [](bool arrives, uint32_t loaded) {
    Story told("movhi r4, 0x70000\nld.w r1, [r4, 0]",
               "movhi r4, 0x70000\nremote.st [r4], zero, r3");
    told.retire(0, PAAG_SCRATCHPAD_BASE).retire(1, PAAG_SCRATCHPAD_BASE);
    if (arrives) told.access_remotely(1);
    return told.retire(0, loaded).complaint().empty();
  };
  EXPECT_TRUE(story(true, 1));
  EXPECT_FALSE(story(true, 0));
  EXPECT_TRUE(story(false, 0));
}

TEST(Values, DmaMovesTheScratchpadsBytesBeforeItsWaitEnds) {
  const auto started = [] {
    Story told("end", "movhi r4, 0x70000\nst.b r3, [r4, 0]\ndma.put r1, r4, r2, r3\ndma.wait r1");
    told.retire(1, PAAG_SCRATCHPAD_BASE).retire(1).retire(1, 1);
    return told;
  };
  EXPECT_EQ(started().write_back(1, 1, true).retire_piece(1).retire(1).complaint(), "");
  EXPECT_EQ(started().write_back(1, 1, true).retire(1).complaint(), "a transfer is unfinished");
  EXPECT_EQ(started().write_back(1, 0, true).retire(1).complaint(), "a byte of DMA differs");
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
