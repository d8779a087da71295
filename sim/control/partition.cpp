#include "sim/control/partition.h"

#include <fmt/core.h>

#include "isa/host_math.h"
#include "isa/semantics.h"

namespace paag {
namespace {

struct MeetingInfo {
  Op combines;
  const char* name;
};

// In the order of Meeting.
constexpr std::array<MeetingInfo, 11> kMeetings{{{Op::Or, "barrier"},
                                                 {Op::Add, "reduction by add"},
                                                 {Op::And, "reduction by and"},
                                                 {Op::Or, "broadcast or reduction by or"},
                                                 {Op::Xor, "reduction by xor"},
                                                 {Op::Min, "reduction by min"},
                                                 {Op::Max, "reduction by max"},
                                                 {Op::MinUnsigned, "reduction by minu"},
                                                 {Op::MaxUnsigned, "reduction by maxu"},
                                                 {Op::Or, "switch to SIMD"},
                                                 {Op::Or, "switch to MIMD"}}};

}  // namespace

bool Gathering::arrive(const Instruction& inst, uint32_t brought, Cycle issued, uint32_t all) {
  if (tally.workers == 0) {
    meeting = inst.meeting();
    value = brought;
  } else {
    is_mixed |= meeting != inst.meeting();
    value = Semantics<HostMath>().result(kMeetings[static_cast<size_t>(meeting)].combines, value,
                                         brought, 0);
  }
  return tally.add(1, issued, all) && !is_mixed;
}

Place Partition::scope_of(PeCoord pe, Scope scope) const {
  const Place& place = record.place;
  if (scope == Scope::Row) return Place::between({pe.row, place.col}, {pe.row, place.last().col});
  if (scope == Scope::Column)
    return Place::between({place.row, pe.col}, {place.last().row, pe.col});
  return place;
}

Gathering& Partition::gathering_of(PeCoord pe, Scope scope) {
  const Place& place = record.place;
  gatherings.resize(1 + place.rows + place.cols);
  if (scope == Scope::Row) return gatherings[1 + pe.row - place.row];
  return gatherings[scope == Scope::Column ? 1 + place.rows + pe.col - place.col : 0];
}

std::string describe_meeting(const Instruction& inst) {
  constexpr std::array kScopes{"", "row ", "column "};
  return fmt::format("a {}{}", kScopes[static_cast<size_t>(inst.scope())],
                     kMeetings[static_cast<size_t>(inst.meeting())].name);
}

}  // namespace paag
