// Barriers, reductions and changes of mode.
#include <fmt/core.h>

#include "sim/machine.h"

namespace paag {
namespace {

// In the middle, so that lanes may return from the calls that they were in.
constexpr uint32_t kDepthAfterSwitch = 256;

}  // namespace

std::optional<std::string> LaunchController::refuse_switch(const Pe& pe, Meeting to) const {
  if (!in_launch_) return "switches mode in serial code, which only a launch may do";
  if (to == Meeting::ToMimd) return std::nullopt;
  if (const uint32_t threads = pe.partition->record.threads; threads > 1) {
    return fmt::format("switches to SIMD with {} threads a PE; launch it with one", threads);
  }
  if (pe.partition->may_use_rows) return std::nullopt;
  return fmt::format(
      "switches to SIMD, but shares a row controller with another partition; put their border at a "
      "multiple of cluster.cols = {}",
      machine_.settings.cluster_cols);
}

void LaunchController::open(Partition& partition, const Gathering& gathering,
                            const Instruction& inst) {
  const Settings& settings = machine_.settings;
  const Place scope = gathering.scope;
  if (machine_.observer != nullptr) machine_.observer->met(scope);
  const Cycle last = gathering.tally.latest;
  Cycle opens = last + gathering.latency;
  if (inst.op == Op::Switch) {
    const Mode mode = inst.meeting() == Meeting::ToSimd ? Mode::Simd : Mode::Mimd;
    return switch_mode(partition, mode, last, opens + settings.cluster_switch_latency);
  }
  if (inst.op == Op::Reduce) opens += scope.rows + scope.cols;
  scope.for_each([&](PeCoord coord) {
    Pe& member = machine_.pe_at(coord);
    if (inst.op == Op::Reduce) member.meeting_result = gathering.value;
    member.driver->open_meeting(member, inst.scope(), opens);
  });
}

void LaunchController::switch_mode(Partition& partition, Mode mode, Cycle issued, Cycle first) {
  struct Carried {
    Pe& pe;
    uint32_t thread;
    Address pc;
    uint32_t stack_pointer;
  };
  std::vector<Carried> workers;
  partition.record.place.for_each([&](PeCoord coord) {
    Pe& pe = machine_.pe_at(coord);
    for (uint32_t thread = 0; thread < partition.record.threads; ++thread) {
      const Sequencer::Worker worker{pe.driver->lane_of(pe), thread};
      workers.push_back(
          {pe, thread, pe.driver->pc_of(worker), pe.driver->reg(kStackPointer, worker)});
    }
  });
  stand_down(partition, issued + 1);
  partition.mode = mode;
  take_over(partition, issued + 1, Counter::BarrierStall, first);
  for (const auto& [pe, thread, pc, stack_pointer] : workers) {
    const Sequencer::Worker worker{pe.driver->lane_of(pe), thread};
    pe.driver->set_pc(worker, pc, kDepthAfterSwitch);
    pe.driver->set_stack(worker,
                         machine_.memory.worker_stack(read_worker(machine_.settings, pe, thread)));
    pe.driver->reg(kStackPointer, worker) = stack_pointer;
  }
  begin(partition);
}

}  // namespace paag
