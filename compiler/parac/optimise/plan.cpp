#include "compiler/parac/optimise/plan.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "compiler/parac/optimise/checks.h"
#include "compiler/parac/optimise/fusion.h"

namespace paag::parac {
namespace {

constexpr int kBlockCycles = 8;  // for the inner loop's own counting
constexpr double kRowOfBlocksCycles = 20;
constexpr int64_t kWidestTile = 1024;
constexpr int64_t kTallestTile = 64;
constexpr size_t kLongestFusion = 8;
constexpr double kWorthwhile = 0.97;  // larger code must gain at least this

int64_t rounded_up(int64_t number, int64_t unit) { return (number + unit - 1) / unit * unit; }

void for_each_window(const Interior& interior, const std::function<void(const Window&)>& visit) {
  for (const auto* windows : {&interior.inputs, &interior.outputs}) {
    for (const auto& [number, window] : *windows) visit(window);
  }
}

class Planner {
 public:
  Planner(const Target& target, Optimisations optimisations)
      : target_(target), optimisations_(optimisations) {}

  Plan plan(const Loop& loop) const {
    if (!optimisations_.split) return {loop, {}, "splitting is off"};
    try {
      return {loop, schedule(loop, find_interior(loop))};
    } catch (const NoInterior& obstacle) {
      return {loop, {}, obstacle.reason};
    }
  }

  static double total_cycles(const Plan& plan) {
    if (!plan.schedule) return INFINITY;
    const TypicalSizes typical(plan.loop);
    double cycles = plan.schedule->cycles;
    for (const int axis : {0, 1}) {
      cycles *= static_cast<double>(typical(plan.loop.end[axis] - plan.loop.begin[axis]));
    }
    return cycles;
  }

 private:
  Schedule schedule(const Loop& loop, const Interior& interior) const {
    const TypicalSizes typical(loop);
    std::array<int64_t, 2> size{};
    for (const int axis : {0, 1}) {
      size[axis] = typical(interior.end[axis] - interior.begin[axis]);
      if (size[axis] > 0) continue;
      if (is_constant(interior.end[axis] - interior.begin[axis])) {
        throw NoInterior{"it works only on a border"};
      }
      size[axis] = kTallestTile;
    }
    if (loop.has_one_row()) size[0] = 1;
    const auto tables = optimisations_.tabulate ? find_tables(interior, target_) : std::nullopt;
    std::optional<Schedule> best;
    for (const bool tiled : {true, false}) {
      if (best || (tiled && (!optimisations_.tile || target_.local_bytes <= 0))) continue;
      const int least_lanes = optimisations_.vectorise ? target_.lanes : 1;
      for (int lanes = least_lanes; lanes <= (least_lanes > 1 ? 2 * least_lanes : 1); lanes *= 2) {
        for (int rows = 1; rows <= (optimisations_.coarsen ? std::min<int64_t>(8, size[0]) : 1);
             rows *= 2) {
          Schedule next{interior, {rows, lanes, tiled}, tables};
          next.code = write_block(loop, interior, tables, next.block, target_);
          if (best && next.code.operations > target_.loop_operations) break;
          if (!choose_tile(next, size)) break;
          next.cycles += block_cycles(next.code) / (rows * lanes);
          if (!best || next.cycles < kWorthwhile * best->cycles) best = std::move(next);
        }
      }
    }
    return std::move(*best);
  }

  double block_cycles(const BlockCode& code) const {
    const int spills = std::max(code.registers - target_.registers, 0);
    const int unfetched = code.operations > target_.loop_operations ? code.operations : 0;
    return code.cycles + kBlockCycles + 4 * spills + unfetched;
  }

  // Also sets the cycles that moving data costs. False if no tile fits.
  bool choose_tile(Schedule& schedule, std::array<int64_t, 2> size) const {
    const BlockShape block = schedule.block;
    Schedule trial{{}, block};
    schedule.cycles = INFINITY;
    for (int64_t strips = rounded_up(size[1], kWidestTile) / kWidestTile;;
         strips += strips / 4 + 1) {
      trial.tile_columns = rounded_up(rounded_up(size[1], strips) / strips, block.lanes);
      for (trial.tile_rows = block.rows;
           trial.tile_rows <= std::min(kTallestTile, rounded_up(size[0], block.rows));
           trial.tile_rows += block.rows) {
        int64_t bytes = schedule.tables ? schedule.tables->bytes() : 0;
        double cycles =
            2 * target_.latency_cycles + kRowOfBlocksCycles * trial.tile_rows / block.rows;
        for_each_window(schedule.interior, [&](const Window& window) {
          const int64_t rows = window.span(0, trial.tile_rows);
          const int64_t row_bytes = trial.pitch(window) * size_of(window.matrix->type);
          bytes += rounded_up(rows * row_bytes, 64);
          cycles += rows * (target_.copy_cycles + row_bytes * target_.cycles_per_byte);
        });
        if (block.tiled && bytes > target_.local_bytes) break;
        cycles /= static_cast<double>(trial.tile_rows * trial.tile_columns);
        if (cycles >= schedule.cycles) continue;
        schedule.cycles = cycles;
        schedule.tile_rows = trial.tile_rows;
        schedule.tile_columns = trial.tile_columns;
      }
      if (trial.tile_columns == block.lanes) return schedule.tile_rows != 0;
    }
  }

  const Target& target_;
  Optimisations optimisations_;
};

}  // namespace

int64_t Schedule::pitch(const Window& window) const {
  return rounded_up(window.span(1, tile_columns), window.step(1) * block.lanes);
}

std::vector<Plan> plan_loops(Program& program, const Target& target, Optimisations optimisations) {
  // The first and the last loop that use each matrix.
  std::map<const Matrix*, std::pair<size_t, size_t>> users;
  for (size_t index = 0; index < program.loops.size(); ++index) {
    for (const Matrix* matrix : Uses(program.loops[index].body).matrices) {
      users.emplace(matrix, std::pair(index, index)).first->second.second = index;
    }
  }
  const Planner planner(target, optimisations);
  std::vector<Plan> plans;
  for (size_t index = 0; index < program.loops.size(); ++index) {
    const Loop& loop = program.loops[index];
    try {
      check(loop, target);
      Plan plan = planner.plan(loop);
      if (optimisations.fuse && loop.follows_loop && plan.schedule && plans.back().schedule &&
          plans.back().loop.fused_lines.size() < kLongestFusion) {
        const Plan& before = plans.back();
        std::set<const Matrix*> unneeded;
        for (const Matrix* matrix : Uses(before.loop.body).written) {
          const auto [first, last] = users.at(matrix);
          if (matrix->temporary && first + before.loop.fused_lines.size() + 1 >= index &&
              last <= index) {
            unneeded.insert(matrix);
          }
        }
        if (const std::optional<Loop> fused = fuse(program, before.loop, loop, unneeded)) {
          Plan joint = planner.plan(*fused);
          if (Planner::total_cycles(joint) <
              Planner::total_cycles(before) + Planner::total_cycles(plan)) {
            plans.pop_back();
            plan = std::move(joint);
          }
        }
      }
      plans.push_back(std::move(plan));
    } catch (const Refusal& refusal) {
      throw Refusal(refusal.what(), refusal.line != 0 ? refusal.line : loop.line);
    }
  }
  return plans;
}

std::string describe(const Plan& plan) {
  const std::vector<int>& fused = plan.loop.fused_lines;
  const std::string start =
      fused.empty() ? "" : fmt::format("fused with line {}; ", fmt::join(fused, " and "));
  if (!plan.schedule) return start + "every access is checked: " + plan.why_not;
  const Schedule& schedule = *plan.schedule;
  return fmt::format(
      "{}interior in blocks of {}x{}{}{}", start, schedule.block.rows, schedule.block.lanes,
      schedule.block.tiled
          ? fmt::format(", tiles of {}x{}", schedule.tile_rows, schedule.tile_columns)
          : "",
      schedule.tables ? fmt::format(", tables of {}", schedule.tables->size) : "");
}

}  // namespace paag::parac
