#include "sim/control/regions.h"

#include <fmt/core.h>

namespace paag {
namespace {

constexpr size_t kLongestName = 255;
constexpr size_t kDeepest = 256;

}  // namespace

std::optional<std::string> Regions::read_name(Address address, const ByteReader& peek) const {
  std::string name;
  for (; name.size() <= kLongestName && memory_.readable(address); ++address) {
    const auto letter = static_cast<char>(peek(address));
    if (letter == 0) return name;
    name += letter;
  }
  return std::nullopt;
}

std::optional<std::string> Regions::mark(int worker, Address name, Cycle now,
                                         const ByteReader& peek) {
  std::vector<Region*>& visits = open_[worker];
  if (name == 0) {
    if (visits.empty()) return "ends a region, but has begun none";
    leave(worker, now);
    return std::nullopt;
  }
  const std::optional<std::string> text = read_name(name, peek);
  if (!text) {
    return fmt::format("names a region by {:#x}, which is no string of at most {} bytes", name,
                       kLongestName);
  }
  if (visits.size() == kDeepest) return fmt::format("nests more than {} regions", kDeepest);
  Region& region = regions_[*text];
  ++region.record.entries;
  if (region.stays.empty()) region.since = now;
  Stay& stay = region.stays[pe_of(worker)];
  if (stay.visits++ == 0) stay.at_entry = counters_of_(pe_of(worker), now);
  visits.push_back(&region);
  return std::nullopt;
}

void Regions::leave(int worker, Cycle now) {
  std::vector<Region*>& visits = open_[worker];
  Region& region = *visits.back();
  visits.pop_back();
  const auto stay = region.stays.find(pe_of(worker));
  if (--stay->second.visits != 0) return;
  region.record.counters.add(counters_of_(stay->first, now).since(stay->second.at_entry));
  region.stays.erase(stay);
  if (region.stays.empty()) region.record.cycles += now - region.since;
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
