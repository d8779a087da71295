#include "sim/cluster/regions.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/cluster/cluster.h"

namespace paag {
namespace {

constexpr size_t kLongestName = 255;
constexpr size_t kDeepest = 256;

}  // namespace

std::optional<std::string> Regions::read_name(const Pe& pe, Address address) const {
  std::string name;
  for (; name.size() <= kLongestName && cluster_.memory.readable(address); ++address) {
    const auto letter = static_cast<char>(pe.dcache.peek(address, cluster_.memory));
    if (letter == 0) return name;
    name += letter;
  }
  return std::nullopt;
}

Counters Regions::counters_of(int worker, Cycle now) {
  return worker == Host::kSerial ? cluster_.total_at(now)
                                 : cluster_.counters_at(cluster_.pes[worker], now);
}

std::optional<std::string> Regions::mark(const Pe& pe, Address name, Cycle now) {
  const int worker = cluster_.controller.worker_on(pe);
  std::vector<Visit>& visits = open_[worker];
  if (name == 0) {
    if (visits.empty()) return "ends a region, but has begun none";
    leave(worker, now);
    return std::nullopt;
  }
  const std::optional<std::string> text = read_name(pe, name);
  if (!text) {
    return fmt::format("names a region by {:#x}, which is no string of at most {} bytes", name,
                       kLongestName);
  }
  if (visits.size() == kDeepest) return fmt::format("nests more than {} regions", kDeepest);
  Region& region = regions_[*text];
  ++region.record.entries;
  if (region.inside++ == 0) region.since = now;
  visits.push_back({&region, counters_of(worker, now)});
  return std::nullopt;
}

void Regions::leave(int worker, Cycle now) {
  std::vector<Visit>& visits = open_[worker];
  const Visit visit = visits.back();
  visits.pop_back();
  Region& region = *visit.region;
  if (--region.inside == 0) region.record.cycles += now - region.since;
  if (std::ranges::find(visits, &region, &Visit::region) != visits.end()) return;  // recursion
  region.record.counters.add(counters_of(worker, now).since(visit.at_entry));
}

void Regions::close_workers(Cycle now) {
  for (auto& [worker, visits] : open_) {
    while (worker != Host::kSerial && !visits.empty()) leave(worker, now);
  }
}

std::map<std::string, RegionRecord> Regions::take(Cycle now) {
  close_workers(now);
  while (!open_[Host::kSerial].empty()) leave(Host::kSerial, now);
  std::map<std::string, RegionRecord> records;
  for (const auto& [name, region] : regions_) records[name] = region.record;
  return records;
}

}  // namespace paag
