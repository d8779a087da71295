// Consecutive row steps that go down the image together, passing rows on chip.
#pragma once

#include <optional>

#include "runtime/openvx/mapper/steps.h"

namespace paag::vx {

// Pixels in a unit and rows in a tick, as powers of two.
struct Rate {
  int shift_x = 0, shift_y = 0;
  bool operator==(const Rate&) const = default;
};

// How far beyond a piece something must reach, for the sake of later steps' windows.
struct Margin {
  int left = 0, right = 0, above = 0, below = 0;
};

// A plane as the fused steps see it. One that comes from memory is here once for each border.
struct FusedPlane {
  Plane plane;
  int writer = -1;  // a step, or none
  int last_reader = -1;
  bool stored = false;
  std::optional<Border> border{};  // if any reader looks beyond its edges
  Rate rate{};
  Margin margin{};
  int lead = 0;  // rows by which its writer is ahead of the tick
};

struct FusedStep {
  const Step* step;
  std::vector<int> inputs{}, outputs{};  // planes
  Rate rate{};
  Margin margin{};  // it runs `below` rows ahead of the tick
};

struct Fusion {
  std::vector<FusedStep> steps;
  std::vector<FusedPlane> planes;
  int units = 0, ticks = 0;

  // Equal for fusions that map alike.
  std::string signature() const;
};

// Of `count` steps from `first`. None if they cannot run together; one row step always can.
std::optional<Fusion> fuse(const StepList& list, size_t first, size_t count);

// What a step with this margin reads of an input.
Margin window_of(const Margin& margin, const RowInput& input);

inline int divide_up(int a, int b) { return (a + b - 1) / b; }

}  // namespace paag::vx
