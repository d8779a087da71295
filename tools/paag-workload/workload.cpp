#include "tools/paag-workload/workload.h"

#include <numbers>

namespace paag::workloads {

uint32_t Random::word() {
  uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
  mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9;
  mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111eb;
  return (mixed ^ mixed >> 31) >> 32;
}

double Random::normal() {
  const double radius = std::sqrt(-2 * std::log(1 - uniform()));
  return radius * std::cos(uniform(0, 2 * std::numbers::pi));
}

uint32_t Run::whole(std::string_view parameter) const {
  const double value = number(parameter);
  if (value != std::floor(value)) {
    throw InputError("{} must be a whole number, not {}", parameter, value);
  }
  return static_cast<uint32_t>(value);
}

void Run::expect_at_most(std::string_view what, double value, double limit) {
  show(what, value);
  expect(value <= limit,
         fmt::format("{} is {:.6g}, and may be at most {:.6g}", what, value, limit));
}

void Run::expect_at_least(std::string_view what, double value, double limit) {
  show(what, value);
  expect(value >= limit,
         fmt::format("{} is {:.6g}, and must be at least {:.6g}", what, value, limit));
}

void Run::differ(std::string_view what, std::string_view where, double got, double wanted) {
  expect(false, fmt::format("{}: {} is {:.10g}, not {:.10g}", what, where, got, wanted));
}

void Run::save_image(std::string_view port, const std::function<Image()>& make) {
  save(port, [&] { return encode_image(make(), output(port)); });
}

}  // namespace paag::workloads
