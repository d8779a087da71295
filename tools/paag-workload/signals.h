// Complex signals, as floats with each real part before its imaginary one.
#pragma once

#include "tools/paag-workload/workload.h"

namespace paag::workloads {

inline constexpr std::string_view kSignalFormats =
    "complex values: raw floats if named .cf32, else CSV";
inline constexpr size_t kMostPoints = size_t{1} << 25;

// These throw InputError. A table of one column is real.
std::vector<float> read_signal(const std::filesystem::path& path);
size_t checked_points(double length, double rows);
int32_t power_of_two(const Run& run, std::string_view parameter);

std::string format_signal(std::span<const float> values, const std::filesystem::path& path);

// Each value's level, relative to the strongest.
std::vector<float> decibels(std::span<const float> values);

}  // namespace paag::workloads
