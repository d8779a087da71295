// Runs assembly on the model, in process.
#pragma once

#include <gtest/gtest.h>

#include <string>
#include <vector>

#include "config/settings.h"
#include "isa/program.h"
#include "runtime/device/options.h"
#include "sim/run.h"

namespace paag {

struct Outcome {
  RunResult result;
  std::string output;       // every host write, tagged with its worker and stream
  std::string data;         // the program's variables as their homes hold them at the end
  std::string explanation;  // of a stop that is no exit

  uint64_t operator[](Counter counter) const { return result.statistics.total[counter]; }
  Cycle cycles() const { return result.statistics.cycles; }
  uint32_t word(size_t index) const;
};

// The source's file is test.s.
Program build(const std::string& source);

// `serial` as the whole of serial code, followed by `end`; `worker` as what a launch runs.
Program build(const std::string& serial, const std::string& worker);

Outcome run(const Program& program, const Settings& settings, const RunOptions& options);

// Runs it under the reference engine, and under the fast one interpreted, translated, and sampled
// with drafts alone. Any difference fails the test. Gives the translated run.
Outcome run_all_ways(const Program& program, const Settings& settings = {},
                     RunOptions options = {});

// The first seed and how many: PAAG_SEEDS=FIRST:COUNT makes a longer campaign of a test.
std::pair<int, int> seeds_or(int count);

// Settings from "key=value" words.
Settings settings_of(const std::vector<std::string>& assignments);

inline RunOptions in_mode(Mode mode) {
  RunOptions options;
  options.mode = mode;
  return options;
}

inline std::string mode_name(const testing::TestParamInfo<Mode>& info) {
  return std::string(name_of(info.param));
}

}  // namespace paag
