// A rectangle of PEs that runs one launch, and the meetings of its workers.
#pragma once

#include <string>
#include <vector>

#include "isa/instruction.h"
#include "sim/place.h"
#include "sim/run.h"

namespace paag {

// Workers count in any host order: only the latest cycle matters.
struct Tally {
  // True, and it starts again, when `all` have been counted.
  bool add(uint32_t more, Cycle issued, uint32_t all) {
    latest = std::max(latest, issued);
    workers = workers + more == all ? 0 : workers + more;
    return workers == 0;
  }

  uint32_t workers = 0;
  Cycle latest = 0;
};

struct Gathering {
  // Whether that completes the meeting.
  bool arrive(const Instruction& inst, uint32_t brought, Cycle issued) {
    if (tally.workers == 0) {
      meeting = inst.meeting();
      value = brought;
    } else {
      is_mixed |= meeting != inst.meeting();
      if (inst.op == Op::Reduce) combine(brought);
    }
    return tally.add(1, issued, workers) && !is_mixed;
  }
  void combine(uint32_t brought);

  Place scope;
  uint32_t workers = 0;
  uint32_t latency = 0;  // of a barrier
  Tally tally{};
  Meeting meeting = Meeting::Barrier;
  bool is_mixed = false;  // they wait for different things, so for ever
  uint32_t value = 0;
};

struct Partition {
  Partition(const Settings& settings, const LaunchRecord& launch, uint32_t given);

  Gathering& gathering_of(PeCoord pe, Scope scope) {
    const Place& place = record.place;
    if (scope == Scope::Row) return gatherings[1 + pe.row - place.row];
    return gatherings[scope == Scope::Column ? 1 + place.rows + pe.col - place.col : 0];
  }

  LaunchRecord record;  // as it was launched
  uint32_t argument;
  Mode mode;
  bool may_use_rows = true;
  bool has_ended = false;
  Tally ended;
  std::vector<Gathering> gatherings;  // of the whole, then of its rows, then of its columns
};

// "a row barrier".
std::string describe_meeting(const Instruction& inst);

}  // namespace paag
