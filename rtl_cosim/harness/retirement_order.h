// A PE shows an issue at once, and the instruction with its result later. This joins the two, and
// announces them in the order of issue.
#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "rtl_cosim/harness/rtl_observer.h"

namespace paag {

class RetirementOrder {
 public:
  RetirementOrder(uint32_t pes, RtlObserver& observer) : observer_(observer), pes_(pes) {}

  void charged(Cycle now, uint32_t pe, uint32_t thread, Counter slot, bool simd, bool shares) {
    Pe& state = pes_[pe];
    if (slot >= Counter::OperandStall) {
      state.waits |= 1U << static_cast<uint32_t>(slot);
      return;
    }
    issued_.push_back({{{now, pe, 0, 0, thread}, 0, simd, shares, std::exchange(state.waits, 0)}});
    state.unretired.push_back(&issued_.back());
  }

  // False if the PE has issued no such instruction.
  bool retired(uint32_t pe, Address pc, uint32_t word, uint32_t result) {
    std::deque<Entry*>& unretired = pes_[pe].unretired;
    if (unretired.empty()) return false;
    Entry& entry = *unretired.front();
    unretired.pop_front();
    entry.pc = pc;
    entry.word = word;
    entry.result = result;
    entry.complete = true;
    return true;
  }

  void announce() {
    for (; !issued_.empty() && issued_.front().complete; issued_.pop_front()) {
      observer_.retired(issued_.front());
    }
  }

  // The oldest that has not been announced.
  const Retirement* oldest() const { return issued_.empty() ? nullptr : &issued_.front(); }

 private:
  struct Entry : RtlRetirement {
    bool complete = false;
  };
  struct Pe {
    uint32_t waits = 0;
    std::deque<Entry*> unretired;
  };

  RtlObserver& observer_;
  std::deque<Entry> issued_;
  std::vector<Pe> pes_;
};

}  // namespace paag
