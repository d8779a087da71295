// The races that were found, in words.
#include <fmt/core.h>

#include <set>

#include "isa/source_map.h"
#include "support/text.h"
#include "traces/race_checker.h"

namespace paag {
namespace {

constexpr size_t kMostLines = 16;

std::string describe_address(const Program& program, Address address) {
  for (const Program::Symbol& symbol : program.symbols()) {
    const uint32_t offset = address - symbol.address;
    if (offset >= symbol.size) continue;
    return offset == 0 ? fmt::format("'{}'", symbol.name)
                       : fmt::format("byte {} of '{}'", offset, symbol.name);
  }
  return fmt::format("{:#x}", address);
}

}  // namespace

std::string RaceChecker::report(const Program& program) const {
  const SourceMap sources(program);
  const auto line_of = [&](const Touch& access) {
    ThreadState state{.pc = access.pc};
    state.registers[kLinkRegister] = access.link;
    return sources.describe(state, [](Address /*address*/) { return std::optional<uint32_t>(); });
  };
  constexpr std::array kWays{"", "", " by DMA", " atomically"};
  constexpr std::array kLacks{"nothing orders them", "the first makes no release before it signals",
                              "the second makes no acquire after the signal"};
  std::set<std::pair<std::string, std::string>> told;
  std::string text;
  for (const auto& [first, second, location, lack] : races_) {
    const std::string first_line = line_of(first);
    const std::string second_line = line_of(second);
    if (!told.emplace(std::minmax(first_line, second_line)).second || told.size() > kMostLines)
      continue;
    const auto owner = static_cast<uint32_t>(location >> 32);
    text += fmt::format("{}race: {} {} {}{}{} ({}) and {} {} it{} ({}); {}",
                        text.empty() ? "" : "\n  ", name_of(coord_of(first.pe)),
                        first.writes ? "writes" : "reads", describe_address(program, location),
                        owner == 0 ? "" : " in the scratchpad of " + name_of(coord_of(owner - 1)),
                        kWays[first.way], first_line, name_of(coord_of(second.pe)),
                        second.writes ? "writes" : "reads", kWays[second.way], second_line,
                        kLacks[lack]);
  }
  return told.size() > kMostLines ? text + "\n  and more races" : text;
}

}  // namespace paag
