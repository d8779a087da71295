// The checker behind --check=cycles. It watches the reference engine, keeps the RTL just ahead of
// it, and after each cycle compares what the two retired and requested.
#pragma once

#include <deque>
#include <vector>

#include "rtl_cosim/harness/rtl_chip.h"
#include "rtl_cosim/lockstep/checker.h"

namespace paag {

class CycleChecker : public RtlObserver {
 public:
  // `code` is any memory that holds the program.
  explicit CycleChecker(const MainMemory& code) : code_(code) {}

  void retired(const RtlRetirement& retirement) override { rtl_retired_.push_back(retirement); }
  void requested(const MemoryRequest& request) override { rtl_requested_.push_back(request); }

  // For the model's RunOptions.
  Observer& model_observer(RtlChip& rtl);

  // For what the RTL has done after the model's last cycle.
  void compare_the_rest();

  const std::optional<Difference>& difference() const { return difference_; }

 private:
  struct ModelSide : Observer {
    explicit ModelSide(CycleChecker& owner) : checker(owner) {}
    void retired(const Retirement& retirement) override { retirements.push_back(retirement); }
    void requested(const MemoryRequest& request) override { requests.push_back(request); }
    bool cycle_ended(Cycle cycle) override;

    CycleChecker& checker;
    RtlChip* rtl = nullptr;
    std::vector<Retirement> retirements;
    std::vector<MemoryRequest> requests;
  };

  void compare(Cycle cycle);
  Difference between(const RtlRetirement* rtl, const Retirement* model) const;
  static Difference between(const MemoryRequest* rtl, const MemoryRequest* model);

  const MainMemory& code_;
  ModelSide model_{*this};
  std::deque<RtlRetirement> rtl_retired_;
  std::deque<MemoryRequest> rtl_requested_;
  std::optional<Difference> difference_;
};

}  // namespace paag
