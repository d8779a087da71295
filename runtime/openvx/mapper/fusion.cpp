#include "runtime/openvx/mapper/fusion.h"

#include <algorithm>

#include "runtime/openvx/objects.h"
#include "support/types.h"

namespace paag::vx {
namespace {

constexpr int kMostShift = 2;

template <class Visit>
void each_read(const Step& step, Visit visit) {
  for (const RowInput& input : step.row.inputs) visit(input.plane, true);
  for (const Plane& plane : step.reads) visit(plane, false);
}

template <class Visit>
void each_write(const Step& step, Visit visit) {
  for (const RowOutput& output : step.row.outputs) visit(output.plane, true);
  for (const Plane& plane : step.writes) visit(plane, false);
}

// Steps may share written bytes only as an output of one and the same plane as an input of the
// other.
bool may_overlap_in_time(const Step& earlier, const Step& later) {
  bool fine = !earlier.is_exact() || earlier.node != later.node;
  each_write(earlier, [&](const Plane& written, bool by_port) {
    each_read(later, [&](const Plane& read, bool port) {
      fine &= !overlap(written, read) || (by_port && port && written == read);
    });
    each_write(later, [&](const Plane& other, bool) { fine &= !overlap(written, other); });
  });
  each_read(earlier, [&](const Plane& read, bool) {
    each_write(later, [&](const Plane& written, bool) { fine &= !overlap(written, read); });
  });
  return fine;
}

bool is_wanted_after(const StepList& list, size_t end, const Plane& plane) {
  bool wanted = !plane.storage->transient() || list.wanted_later.contains(plane.storage.get());
  for (size_t i = end; i < list.steps().size() && !wanted; ++i) {
    each_read(list.steps()[i], [&](const Plane& read, bool) { wanted |= overlap(plane, read); });
  }
  return wanted;
}

// An undefined border is replicated, so that every mapping and every run gives the same pixels.
std::optional<Border> border_for(const RowStep& step, const RowInput& input) {
  if (input.radius_x == 0 && input.radius_y == 0 &&
      step.width * input.scale_x <= input.plane.width &&
      step.height * input.scale_y <= input.plane.height) {
    return {};
  }
  if (input.border.mode != VX_BORDER_CONSTANT) return Border{VX_BORDER_REPLICATE};
  return Border{VX_BORDER_CONSTANT,
                input.border.constant & ~0U >> (32 - 8 * std::min(input.plane.pixel_bytes, 4U))};
}

// -1 if a step of the fusion writes it, and another reader wants a different border.
int plane_for(Fusion& fusion, const Plane& plane, const std::optional<Border>& border) {
  for (size_t i = 0; i < fusion.planes.size(); ++i) {
    FusedPlane& known = fusion.planes[i];
    if (known.plane != plane) continue;
    if (!known.border) known.border = border;
    if (!border ||
        (border->mode == known.border->mode && border->constant == known.border->constant))
      return i;
    if (known.writer >= 0) return -1;
  }
  fusion.planes.push_back({.plane = plane, .border = border});
  return fusion.planes.size() - 1;
}

bool connect(Fusion& fusion, const Step& step) {
  const int index = fusion.steps.size();
  FusedStep& fused = fusion.steps.emplace_back(FusedStep{&step});
  for (const RowInput& input : step.row.inputs) {
    const int plane = plane_for(fusion, input.plane, border_for(step.row, input));
    if (plane < 0) return false;
    fusion.planes[plane].last_reader = index;
    fused.inputs.push_back(plane);
  }
  for (const RowOutput& output : step.row.outputs) {
    fused.outputs.push_back(fusion.planes.size());
    fusion.planes.push_back({.plane = output.plane, .writer = index});
  }
  return true;
}

// Spreads rates from the first step over shared planes. They must reach every step, and agree.
bool find_rates(Fusion& fusion) {
  std::vector<std::optional<Rate>> steps(fusion.steps.size());
  std::vector<std::optional<Rate>> planes(fusion.planes.size());
  steps[0] = Rate{};
  bool agree = true;
  for (bool spreading = true; std::exchange(spreading, false);) {
    for (size_t s = 0; s < steps.size(); ++s) {
      const auto relate = [&](const auto& port, std::optional<Rate>& plane) {
        const int x = port.scale_x / 2;
        const int y = port.scale_y / 2;
        spreading |= steps[s].has_value() != plane.has_value();
        if (plane && !steps[s]) steps[s] = Rate{plane->shift_x - x, plane->shift_y - y};
        if (!steps[s]) return;
        const Rate implied{steps[s]->shift_x + x, steps[s]->shift_y + y};
        agree &= plane.value_or(implied) == implied;
        plane = plane.value_or(implied);
      };
      const FusedStep& step = fusion.steps[s];
      for (size_t i = 0; i < step.inputs.size(); ++i)
        relate(step.step->row.inputs[i], planes[step.inputs[i]]);
      for (size_t i = 0; i < step.outputs.size(); ++i)
        relate(step.step->row.outputs[i], planes[step.outputs[i]]);
    }
  }
  if (!agree || std::ranges::count(steps, std::optional<Rate>()) > 0) return false;

  Rate least;
  for (const auto& rate : steps) {
    least = {std::min(least.shift_x, rate->shift_x), std::min(least.shift_y, rate->shift_y)};
  }
  const auto settle = [&](Rate& rate, const Rate& found) {
    rate = {found.shift_x - least.shift_x, found.shift_y - least.shift_y};
    agree &= rate.shift_x <= kMostShift && rate.shift_y <= kMostShift;
  };
  for (size_t i = 0; i < steps.size(); ++i) settle(fusion.steps[i].rate, *steps[i]);
  for (size_t i = 0; i < planes.size(); ++i) settle(fusion.planes[i].rate, *planes[i]);
  return agree;
}

void widen(Margin& margin, const Margin& other) {
  margin = {std::max(margin.left, other.left), std::max(margin.right, other.right),
            std::max(margin.above, other.above), std::max(margin.below, other.below)};
}

// From the last step back, since each step's margin is its readers'.
bool find_margins(Fusion& fusion) {
  for (auto step = fusion.steps.rbegin(); step != fusion.steps.rend(); ++step) {
    const RowStep& row = step->step->row;
    Margin& own = step->margin;
    for (size_t i = 0; i < row.outputs.size(); ++i) {
      const FusedPlane& written = fusion.planes[step->outputs[i]];
      const int x = row.outputs[i].scale_x;
      const int y = row.outputs[i].scale_y;
      const bool covered =
          row.width * x >= written.plane.width && row.height * y >= written.plane.height;
      if (written.last_reader >= 0 && !covered) return false;
      const Margin& wanted = written.margin;
      widen(own, {divide_up(wanted.left, 4 * x) * 4, divide_up(wanted.right, x),
                  divide_up(wanted.above, y), divide_up(wanted.below, y)});
    }
    if (step->step->is_exact() && own.left + own.right + own.above + own.below > 0) return false;
    for (size_t i = 0; i < row.outputs.size(); ++i) {
      fusion.planes[step->outputs[i]].lead = own.below * row.outputs[i].scale_y;
    }
    for (size_t i = 0; i < row.inputs.size(); ++i) {
      widen(fusion.planes[step->inputs[i]].margin, window_of(own, row.inputs[i]));
    }
    fusion.units = std::max(fusion.units, divide_up(row.width, 1 << step->rate.shift_x));
    fusion.ticks = std::max(fusion.ticks, divide_up(row.height, 1 << step->rate.shift_y));
  }
  return true;
}

}  // namespace

Margin window_of(const Margin& margin, const RowInput& input) {
  const auto x = [&](int pixels) -> int { return pixels * input.scale_x + input.radius_x; };
  const auto y = [&](int rows) -> int { return rows * input.scale_y + input.radius_y; };
  return {x(margin.left), x(margin.right), y(margin.above), y(margin.below)};
}

std::string Fusion::signature() const {
  std::string text;
  const auto add = [&](auto... numbers) { ((text += bytes_of(numbers)), ...); };
  for (const FusedStep& fused : steps) {
    const RowStep& row = fused.step->row;
    text += row.function;
    add(row.cost, row.width, row.height, row.state_bytes, fused.rate, fused.margin);
    for (size_t i = 0; i < row.inputs.size(); ++i)
      add(fused.inputs[i], row.inputs[i].radius_x, row.inputs[i].radius_y);
  }
  for (const FusedPlane& fused : planes) {
    add(fused.plane.width, fused.plane.height, fused.plane.pixel_bytes, fused.writer, fused.stored,
        fused.rate);
  }
  return text;
}

std::optional<Fusion> fuse(const StepList& list, size_t first, size_t count) {
  Fusion fusion;
  for (const Step& step : std::span(list.steps()).subspan(first, count)) {
    const auto may_join = [&](const FusedStep& earlier) {
      return may_overlap_in_time(*earlier.step, step);
    };
    if (!step.is_row || !std::ranges::all_of(fusion.steps, may_join) || !connect(fusion, step))
      return {};
  }
  if (!find_rates(fusion) || !find_margins(fusion)) return {};
  for (FusedPlane& fused : fusion.planes) {
    fused.stored = fused.writer >= 0 && is_wanted_after(list, first + count, fused.plane);
  }
  return fusion;
}

}  // namespace paag::vx
