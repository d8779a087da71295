#include "tools/paag-workload/signals.h"

#include <bit>
#include <cstring>

#include "support/extension.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads {
namespace {

constexpr size_t kPointBytes = 2 * sizeof(float);

bool is_raw(const std::filesystem::path& path) { return extension_of(path) == ".cf32"; }

std::vector<float> read_raw_signal(const std::filesystem::path& path) {
  const std::string bytes = read_file(path, kMostPoints * kPointBytes);
  if (bytes.empty() || bytes.size() % kPointBytes != 0) {
    throw InputError("'{}' has {} bytes, which are not pairs of floats", path.string(),
                     bytes.size());
  }
  std::vector<float> values(bytes.size() / sizeof(float));
  std::memcpy(values.data(), bytes.data(), bytes.size());
  if (std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) return values;
  throw InputError("'{}' has a NaN or an infinity; its floats must be little-endian",
                   path.string());
}

}  // namespace

std::vector<float> read_signal(const std::filesystem::path& path) {
  if (is_raw(path)) return read_raw_signal(path);
  const Table table = read_table(path, {"real|re", "imaginary|imag|im"});
  if (table.columns > 2) {
    throw InputError("'{}' has {} columns; give one value a line: real, or real and imaginary",
                     path.string(), table.columns);
  }
  std::vector<float> values(2 * table.rows);
  for (size_t i = 0; i < table.cells.size(); ++i) values[i * 2 / table.columns] = table.cells[i];
  return values;
}

size_t checked_points(double length, double rows) {
  if (length * rows <= kMostPoints) return length * rows;
  throw InputError("{} rows of {} are more than the limit of {} points", rows, length,
                   with_commas(kMostPoints));
}

int32_t power_of_two(const Run& run, std::string_view parameter) {
  const uint32_t value = run.whole(parameter);
  if (std::has_single_bit(value)) return value;
  throw InputError("{} must be a power of two, such as {}, not {}", parameter, std::bit_ceil(value),
                   value);
}

std::string format_signal(std::span<const float> values, const std::filesystem::path& path) {
  if (is_raw(path)) return {reinterpret_cast<const char*>(values.data()), values.size_bytes()};
  return format_table(values, 2, "real,imaginary");
}

std::vector<float> decibels(std::span<const float> values) {
  std::vector<float> levels(values.size() / 2);
  for (size_t i = 0; i < levels.size(); ++i) {
    levels[i] = 20 * std::log10(std::fmax(std::hypot(values[2 * i], values[2 * i + 1]), 1e-30F));
  }
  const float strongest = std::ranges::max(levels);
  for (float& level : levels) level -= strongest;
  return levels;
}

}  // namespace paag::workloads
