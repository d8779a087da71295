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

void Gathering::combine(uint32_t brought) {
  const Op op = kMeetings[static_cast<size_t>(meeting)].combines;
  value = Semantics<HostMath>().result(op, value, brought, 0);
}

Partition::Partition(const Settings& settings, const LaunchRecord& launch, uint32_t given)
    : record(launch), argument(given), mode(launch.mode) {
  const auto gather = [&](PeCoord first, PeCoord last) {
    const Place scope = Place::between(first, last);
    const Place clusters = scope.clusters(settings);
    const uint32_t span = settings.cluster_span_latency * (clusters.rows + clusters.cols - 2);
    gatherings.push_back(
        {scope, scope.size() * launch.threads, settings.cluster_barrier_latency + span});
  };
  const PeCoord first = launch.place.first();
  const PeCoord last = launch.place.last();
  gatherings.reserve(1 + launch.place.rows + launch.place.cols);
  gather(first, last);
  for (int row = first.row; row <= last.row; ++row) gather({row, first.col}, {row, last.col});
  for (int col = first.col; col <= last.col; ++col) gather({first.row, col}, {last.row, col});
}

std::string describe_meeting(const Instruction& inst) {
  constexpr std::array kScopes{"", "row ", "column "};
  return fmt::format("a {}{}", kScopes[static_cast<size_t>(inst.scope())],
                     kMeetings[static_cast<size_t>(inst.meeting())].name);
}

}  // namespace paag
