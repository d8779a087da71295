// What --trace and --report ask for.
#pragma once

#include <filesystem>
#include <optional>

#include "sim/place.h"

namespace paag {

struct CycleRange {
  Cycle begin = 0;
  Cycle end = kNever;
};

// Paths are empty for none.
struct Recording {
  std::filesystem::path trace_file;
  CycleRange trace_cycles;
  std::optional<Place> trace_pes;
  std::filesystem::path report_file;

  bool is_wanted() const { return !trace_file.empty() || !report_file.empty(); }
};

// Throws InputError unless its extension names a format.
void check_trace_extension(const std::filesystem::path& file);

}  // namespace paag
