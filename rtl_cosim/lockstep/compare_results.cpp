#include "rtl_cosim/lockstep/compare_results.h"

#include <fmt/core.h>

#include "rtl_cosim/harness/memory_copy.h"
#include "runtime/device/device.h"
#include "support/text.h"

namespace paag {
namespace {

using Found = std::optional<Difference>;

Found unless_equal(std::string what, std::string rtl, std::string model) {
  if (rtl == model) return std::nullopt;
  return Difference{std::move(what), std::move(rtl), std::move(model)};
}

// The RTL names a culprit only for a fault that has one PE to blame, and for DMA's no instruction.
std::string describe(const RunResult& result, const Stop& of_rtl) {
  const Stop& stop = result.stop;
  std::string text = fmt::format("{} at cycle {}", name_of(stop.cause), with_commas(stop.cycle));
  if (!of_rtl.witnesses.empty() && !stop.witnesses.empty()) {
    const Witness& culprit = stop.witnesses.front();
    text += " of " + name_of(culprit.pe);
    if (of_rtl.witnesses.front().thread.pc != 0)
      text += fmt::format(" at {:#x}", culprit.thread.pc);
  }
  return fmt::format("{}, status {}, after {} cycles", text, exit_status(stop),
                     with_commas(result.statistics.cycles));
}

Found compare(std::string_view owner, const Counters& rtl, const Counters& model) {
  for (const CounterInfo& info : kCounters) {
    if (rtl[info.counter] == model[info.counter]) continue;
    return Difference{fmt::format("the counter {}.{} of {} differs", info.group, info.name, owner),
                      with_commas(rtl[info.counter]), with_commas(model[info.counter])};
  }
  return std::nullopt;
}

std::string outline(const Statistics& statistics) {
  std::string text;
  for (const LaunchRecord& launch : statistics.launches) {
    text += fmt::format(
        "launch of {:#x} at place {:#x} in mode {} with {} threads, {} cycles from {}; ",
        launch.entry, launch.place.word(), static_cast<int>(launch.mode), launch.threads,
        launch.cycles, launch.begin);
  }
  for (const auto& [name, region] : statistics.regions) {
    text += fmt::format("region {:?}, {} times, {} cycles; ", name, region.entries, region.cycles);
  }
  return text;
}

Found compare(const Statistics& rtl, const Statistics& model) {
  for (uint32_t pe = 0; pe < rtl.pes.size(); ++pe) {
    if (Found found = compare("this PE", rtl.pes[pe], model.pes[pe])) {
      found->pe = pe;
      return found;
    }
  }
  if (Found found =
          unless_equal("the count of DRAM's row misses differs", with_commas(rtl.dram_row_misses),
                       with_commas(model.dram_row_misses))) {
    return found;
  }
  if (Found found = unless_equal("the launches or regions differ", outline(rtl), outline(model))) {
    return found;
  }
  for (size_t i = 0; i < rtl.launches.size(); ++i) {
    const std::string owner = fmt::format("launch {}", i + 1);
    if (Found found = compare(owner, rtl.launches[i].counters, model.launches[i].counters)) {
      return found;
    }
  }
  for (const auto& [name, region] : rtl.regions) {
    const std::string owner = fmt::format("region {:?}", name);
    if (Found found = compare(owner, region.counters, model.regions.at(name).counters))
      return found;
  }
  return std::nullopt;
}

Found compare(const MainMemory& rtl, const MainMemory& model) {
  const std::optional<Address> at = first_difference(rtl, model);
  if (!at) return std::nullopt;
  return Difference{fmt::format("the final byte at {:#x} differs", *at),
                    fmt::format("{:#04x}", *rtl.at(*at)), fmt::format("{:#04x}", *model.at(*at))};
}

}  // namespace

std::optional<Difference> compare_results(const FinishedRun& rtl, const FinishedRun& model) {
  Found found = unless_equal("they stop differently", describe(rtl.result, rtl.result.stop),
                             describe(model.result, rtl.result.stop));
  if (!found) found = compare(rtl.memory, model.memory);
  if (!found && rtl.written != model.written) found = {"the program's output differs", "", ""};
  if (!found) found = compare(rtl.result.statistics, model.result.statistics);
  if (found) found->cycle = std::min(rtl.result.statistics.cycles, model.result.statistics.cycles);
  return found;
}

}  // namespace paag
