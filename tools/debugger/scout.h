// Finds the cycle at which to stop. An instruction is announced only once it has issued, and PEs
// run ahead of each other, so a second run of the program goes first and keeps a log.
#pragma once

#include <functional>
#include <vector>

#include "sim/memory/dma_queue.h"
#include "tools/debugger/replay.h"

namespace paag::debugger {

struct Worker {
  uint32_t pe = 0;
  uint32_t thread = 0;
  auto operator<=>(const Worker&) const = default;
};

// The bytes that an instruction changes: rows, for DMA.
struct Written {
  bool overlaps(Address first, uint32_t size) const;

  Address address = 0;
  uint32_t bytes = 0;  // 0 if it changes none
  uint32_t rows = 1;
  uint32_t stride = 0;
  uint32_t owner = 0;  // the PE that sees them
  uint32_t value = 0;
  uint32_t old_value = 0;  // of an atomic or a remote store, which take effect before they issue
};

struct Issue {
  Cycle cycle;
  Worker worker;
  Address pc;
  Op op;
  Unit unit;
  bool in_launch;
  Written written;
};

class Scout : private Observer {
 public:
  // The cycle at which to stop for this instruction: its own, the next, or kNever. It sees each
  // worker's instructions in order.
  using Test = std::function<Cycle(const Issue&)>;

  // Hears that there is no stop up to that cycle; false gives the search up.
  using Patience = std::function<bool(Cycle)>;

  struct Find {
    Cycle stop = kNever;
    std::vector<Issue> issues;  // that asked for it
  };

  // What it logs: these instructions and the writes to these bytes, or else everything. For
  // instructions alone, the rest of the code runs translated.
  struct Interest {
    bool is_everything() const { return code.empty() && bytes.empty(); }
    bool operator==(const Interest&) const = default;

    std::vector<Address> code{};  // sorted
    std::vector<std::pair<Address, uint32_t>> bytes{};
  };

  Scout(const Origin& origin, Interest interest);

  const Interest& interest() const { return interest_; }

  // The first stop after `now` and up to `limit`, among instructions from `now` on.
  Find find_next(Cycle now, Cycle limit, const Test& test, const Patience& patience);

  // The last stop before `now` and from `limit` on.
  Find find_last(Cycle now, Cycle limit, const Test& test, const Patience& patience);

 private:
  void executed(const Execution& execution) override;
  void retired(const Retirement& retirement) override;
  Written written_by(const Execution& execution);

  // Makes the log cover `cycle`, unless the run has ended by then.
  bool cover(Cycle cycle);

  Interest interest_;
  Replay replay_;
  Cycle stretch_;
  Cycle begin_ = 0;
  Cycle end_ = 0;
  std::vector<Issue> log_;
  std::vector<Written> executed_;        // by PE, until it retires
  std::vector<Transfer::Shape> shapes_;  // by PE, of its next transfer
};

}  // namespace paag::debugger
