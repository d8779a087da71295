// The pipeline's own stalls. Time here is in steps: cycles in which the pipeline does not wait for
// anything outside it. So these stalls follow from the path through the code alone, and the
// translator works them out beforehand with this same class.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "config/settings.h"
#include "isa/instruction.h"
#include "sim/counters.h"
#include "sim/cycles.h"

namespace paag {

struct PipelineTiming {
  explicit PipelineTiming(const Settings& settings) : branch_penalty(settings.pe_branch_penalty) {
    const auto set = [](auto& table, Unit unit, uint32_t cycles) {
      table[static_cast<size_t>(unit)] = cycles;
    };
    latencies.fill(1);
    set(latencies, Unit::Load, settings.pe_load_latency);
    set(latencies, Unit::Multiply, settings.pe_multiply_latency);
    set(latencies, Unit::Float, settings.pe_float_latency);
    set(latencies, Unit::Divide, settings.pe_divide_latency);
    set(latencies, Unit::FloatDivide, settings.pe_float_divide_latency);
    set(holds, Unit::Divide, settings.pe_divide_latency - 1);
    set(holds, Unit::FloatDivide, settings.pe_float_divide_latency - 1);
  }

  uint32_t latency(Unit unit) const { return latencies[static_cast<size_t>(unit)]; }

  // Cycles after its issue in which the unit lets nothing else issue.
  uint32_t hold(Unit unit) const { return holds[static_cast<size_t>(unit)]; }

  std::array<uint8_t, kUnitCount> latencies{};
  std::array<uint8_t, kUnitCount> holds{};
  uint32_t branch_penalty;
};

inline void count_retirement(const Instruction& inst, Counters& counters) {
  ++counters[retired_by(inst.unit)];
  if (!inst.uses_channels()) return;
  counters[Counter::WordsReceived] += std::popcount(inst.receives);
  counters[Counter::WordsSent] += inst.sends != kNoDirection;
}

class Scoreboard {
 public:
  // The registers whose results are on their way, in order, with the steps that each has to go.
  using Pending = std::vector<std::pair<Register, uint8_t>>;

  uint32_t operand_stall(const Instruction& inst) const {
    if (inst.op == Op::End || inst.op == Op::Launch || inst.op == Op::Switch)
      return later(drained_, step_) - step_;
    return later(later(later(ready_[inst.a], ready_[inst.b]), step_),
                 later(ready_[inst.c], ready_[inst.d])) -
           step_;
  }

  uint32_t redirect_stall(const PipelineTiming& timing) const {
    return later(step_ + timing.branch_penalty, drained_) - step_;
  }

  void advance(uint32_t steps) { step_ += steps; }

  void issue(const Instruction& inst, const PipelineTiming& timing) {
    if (inst.d != kNoRegister) expect(inst.d, timing.latency(inst.unit));
    ++step_;
  }

  Pending pending() const {
    Pending result;
    for (Register reg = 0; reg < kFirstChannel; ++reg) {
      if (ready_[reg] > step_) result.emplace_back(reg, ready_[reg] - step_);
    }
    return result;
  }

  bool matches(const Pending& wanted) const {
    if (drained_ <= step_ || wanted.empty()) return drained_ <= step_ && wanted.empty();
    const auto is_due = [&](auto entry) { return ready_[entry.first] == step_ + entry.second; };
    return std::ranges::all_of(wanted, is_due) &&
           std::ranges::count_if(ready_, [&](uint64_t ready) { return ready > step_; }) ==
               std::ssize(wanted);
  }

  void restore(const Pending& pending) {
    step_ = later(step_, drained_);
    for (const auto& [reg, steps] : pending) expect(reg, steps);
  }

 private:
  void expect(Register reg, uint32_t steps) {
    ready_[reg] = step_ + steps;
    drained_ = later(drained_, ready_[reg]);
  }

  uint64_t step_ = 0;
  uint64_t drained_ = 0;
  std::array<uint64_t, kNoRegister + 1> ready_{};
};

}  // namespace paag
