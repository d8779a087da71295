// Times and counts a piece of assembly, under every engine.
#pragma once

#include <fmt/core.h>

#include "tests/sim/harness.h"

namespace paag {

using Changes = std::vector<std::string>;
inline constexpr int kPasses = 12;

// The cycles that `code` takes on its last pass, when it is in the instruction cache. r20 points to
// a new 16 KiB in each pass, and r21 to the same line in all. `before` is not counted.
inline std::string stopwatch(const std::string& code, const std::string& before) {
  return fmt::format(
      "li r40, {}; la r21, space; la r20, space; again: li r43, 16384; add r20, r20, r43; {}; "
      "jump 99f; nop; 99: rds r41, cycle; {}; rds r42, cycle; addi r40, r40, -1; bnez r40, again; "
      "sub r41, r42, r41; addi r41, r41, -1; rds r1, id; la r2, times; stx.w r41, [r2, r1, 2]\n"
      ".bss; times: .zero 256; .balign 4096; space: .zero {}; .text",
      kPasses, before, code, (kPasses + 1) * 16384);
}

inline uint32_t cycles_of(const std::string& code, const Changes& changes = {},
                          const std::string& before = "") {
  return run_all_ways(build(stopwatch(code, before), ""), settings_of(changes)).word(0);
}

// The same in every worker of a launch, from a barrier. r27 is the worker's number.
inline Outcome launch(const std::string& code, Mode mode, const Changes& changes,
                      const std::string& before = "") {
  const Program program = build("la r1, worker; launch zero, r1, zero, zero",
                                "rds r27, id; " + stopwatch(code, before + "; release; barrier"));
  return run_all_ways(program, settings_of(changes), in_mode(mode));
}

// A region holds the `mark` that opens it, which waits a cycle and issues.
inline Counters counted(const std::string& code, const Changes& changes = {},
                        const std::string& before = "") {
  const std::string named = "la r29, name; mark r29; " + code + "; mark zero";
  const Outcome outcome = run_all_ways(
      build(stopwatch(named, before) + "\n.section .rodata; name: .asciz \"it\"; .text", ""),
      settings_of(changes));
  const RegionRecord& region = outcome.result.statistics.regions.at("it");
  EXPECT_EQ(region.entries, kPasses);
  EXPECT_EQ(region.counters.instructions() + region.counters.stalls(), 16 * region.cycles);
  return region.counters;
}

inline std::string setting(std::string_view key, uint32_t value) {
  return fmt::format("{}={}", key, value);
}

inline Changes on_array(int rows, int cols, Changes changes = {}) {
  changes.insert(changes.end(), {setting("array.rows", rows), setting("array.cols", cols)});
  return changes;
}

inline Changes with_row_of(int cols, Changes changes = {}) {
  return on_array(1, cols, std::move(changes));
}

inline Changes in_clusters_of(int rows, int cols, Changes changes = {}) {
  changes.insert(changes.end(), {setting("cluster.rows", rows), setting("cluster.cols", cols)});
  return changes;
}

}  // namespace paag
