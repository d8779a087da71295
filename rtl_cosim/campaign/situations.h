// What threads, lanes and partitions do to one another, as far as their retirements show it.
#pragma once

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "isa/instruction.h"
#include "rtl_cosim/harness/rtl_observer.h"

namespace paag {

enum class Situation : uint8_t {
  AsideAtLoad,
  AsideAtAtomic,
  AsideAtRemote,
  AsideAtChannel,
  AsideAtMailbox,
  AsideAtOutbox,
  AsideAtDma,
  AsideAfterMeeting,
  AsideAfterEnd,
  AsideAfterPoll,
  AsideAfterSlice,
  SwitchToSimd,
  SwitchToMimd,
  SwitchWithThreads,
  ModesSideBySide,
};
inline constexpr size_t kSituationCount = static_cast<size_t>(Situation::ModesSideBySide) + 1;

constexpr bool uses_dma(Op op) {
  return op == Op::DmaGet || op == Op::DmaPut || op == Op::DmaShape || op == Op::DmaWait;
}

class Situations {
 public:
  void retired(const RtlRetirement& retirement);

  std::vector<std::string_view> unseen() const;
  std::string table() const;  // CSV

 private:
  struct Thread {
    Instruction last;
    bool last_was_turning_point = false;
    bool simd = false;
    bool passed_over = false;  // another has run since, and that is not explained yet
  };

  struct Pe {
    std::map<uint32_t, Thread> threads;
    uint32_t running = 0;
  };

  void count(Situation situation) { ++counts_.at(static_cast<size_t>(situation)); }
  void leave(Thread& thread);
  void come_back(const Thread& thread, const Instruction& inst);

  std::array<uint64_t, kSituationCount> counts_{};
  std::map<uint32_t, Pe> pes_;
  RtlRetirement previous_{};
};

}  // namespace paag
