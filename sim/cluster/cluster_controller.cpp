#include "sim/cluster/cluster_controller.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/cluster/cluster.h"
#include "support/text.h"

namespace paag {

Sequencer& ClusterController::sequencer_of(const Pe& pe) {
  return mode_ == Mode::Simd ? cluster_.row_sequencer(pe) : cluster_.own_sequencer(pe);
}

uint32_t ClusterController::lane_of(const Pe& pe) const {
  return mode_ == Mode::Simd ? pe.coord.col : 0;
}

template <class Visit>
void ClusterController::for_each_sequencer(Visit visit) {
  for (const Pe& pe : cluster_.pes) {
    if (lane_of(pe) == 0) visit(sequencer_of(pe));
    if (!in_launch_) return;
  }
}

void ClusterController::start_serial_code(Address arguments) {
  serial_arguments_ = arguments;
  Sequencer& serial = cluster_.sequencers.front();
  serial.set_stack(0, cluster_.memory.serial_stack());
  serial.start(start_pc_, 0);
}

uint32_t ClusterController::special(uint32_t number, const Pe& pe) const {
  const Settings& settings = cluster_.settings;
  switch (number) {
      // clang-format off
    case PAAG_SPECIAL_ID:       return pe.index;
    case PAAG_SPECIAL_COUNT:    return settings.pe_count();
    case PAAG_SPECIAL_ROW:      return pe.coord.row;
    case PAAG_SPECIAL_COL:      return pe.coord.col;
    case PAAG_SPECIAL_ROWS:     return settings.array_rows;
    case PAAG_SPECIAL_COLS:     return settings.array_cols;
    case PAAG_SPECIAL_MODE:     return mode_ == Mode::Simd ? PAAG_LAUNCH_SIMD : PAAG_LAUNCH_MIMD;
    case PAAG_SPECIAL_ENTRY:    return in_launch_ ? current_.entry : 0;
    case PAAG_SPECIAL_ARGUMENT: return in_launch_ ? argument_ : serial_arguments_;
    default:                    return settings.array_clock_mhz;
      // clang-format on
  }
}

std::string ClusterController::describe_stack_overflow() const {
  const Settings& settings = cluster_.settings;
  return fmt::format("has a stack overflow: it needs more than {} = {}",
                     in_launch_ ? "memory.stack_kib" : "memory.main_stack_kib",
                     in_launch_ ? settings.memory_stack_kib : settings.memory_main_stack_kib);
}

std::optional<std::string> ClusterController::refuse_launch(uint32_t mode) const {
  if (in_launch_) return "launches from inside a launch, which only serial code may do";
  if (mode > PAAG_LAUNCH_MIMD) return fmt::format("launches in the unknown mode {}", mode);
  return std::nullopt;
}

void ClusterController::set_launch(Address entry, uint32_t argument, uint32_t mode) {
  current_.entry = entry;
  current_.mode = mode == PAAG_LAUNCH_SIMD ? Mode::Simd : Mode::Mimd;
  if (mode == PAAG_LAUNCH_DEFAULT) current_.mode = default_mode_;
  argument_ = argument;
}

// A PE has one register file. The model keeps it with whichever sequencer drives the PE.
void ClusterController::copy_registers(bool to_rows) {
  for (const Pe& pe : cluster_.pes) {
    Sequencer& own = cluster_.own_sequencer(pe);
    Sequencer& row = cluster_.row_sequencer(pe);
    for (Register number = 1; number < kFirstChannel; ++number) {
      uint32_t& in_pe = own.reg(number, 0);
      uint32_t& in_row = row.reg(number, pe.coord.col);
      (to_rows ? in_row : in_pe) = to_rows ? in_pe : in_row;
    }
  }
}

void ClusterController::launch(Cycle issued, Address resume_pc) {
  serial_ = cluster_.sequencers.front().thread_state(0, resume_pc);
  current_.begin = issued + 1;
  current_.counters = cluster_.total_at(current_.begin);
  in_launch_ = true;
  mode_ = current_.mode;
  if (mode_ == Mode::Simd) copy_registers(true);
  for (const Pe& pe : cluster_.pes) {
    sequencer_of(pe).set_stack(lane_of(pe), cluster_.memory.worker_stack(pe.index));
  }
  const Cycle start = issued + cluster_.settings.cluster_launch_latency;
  for_each_sequencer([&](Sequencer& sequencer) { sequencer.start(start_pc_, start); });
}

bool ClusterController::is_last(Tally& tally, uint32_t workers, Cycle issued) const {
  tally = {tally.workers + workers, std::max(tally.latest, issued)};
  if (in_launch_ && tally.workers < cluster_.pes.size()) return false;
  tally.workers = 0;
  return true;
}

void ClusterController::arrive(uint32_t workers, Cycle issued) {
  if (!is_last(arrived_, workers, issued)) return;
  const Cycle open = arrived_.latest + cluster_.settings.cluster_barrier_latency;
  for_each_sequencer([&](Sequencer& sequencer) { sequencer.leave_barrier(open); });
}

void ClusterController::end(uint32_t workers, Cycle issued) {
  if (!in_launch_) return stop({.cycle = issued, .witnesses = {}});
  if (!is_last(ended_, workers, issued) || refuse_words_left(ended_.latest)) return;

  const Cycle resume = ended_.latest + cluster_.settings.cluster_launch_latency;
  cluster_.regions.close_workers(ended_.latest + 1);
  close_launch(resume);
  if (mode_ == Mode::Simd) copy_registers(false);
  in_launch_ = false;
  mode_ = Mode::Mimd;
  Sequencer& serial = cluster_.sequencers.front();
  serial.set_stack(0, cluster_.memory.serial_stack());
  serial.reg(kStackPointer, 0) = serial_.registers[kStackPointer];
  serial.start(serial_.pc, resume);
}

// The next launch would take such words for its own.
bool ClusterController::refuse_words_left(Cycle cycle) {
  for (const Pe& pe : cluster_.pes) {
    for (const Direction from : {kNorth, kEast, kSouth, kWest}) {
      const uint32_t words = pe.inbound[from].words();
      if (words == 0) continue;
      ThreadState launcher = serial_;
      launcher.pc -= kWordBytes;
      std::string action = fmt::format("leaves {} word{} from the {} unread at the end of a launch",
                                       words, words == 1 ? "" : "s", name_of(from));
      stop({Stop::Cause::Fault, cycle, 0, {{pe.coord, launcher, std::move(action), ""}}});
      return true;
    }
  }
  return false;
}

void ClusterController::close_launch(Cycle cycle) {
  current_.cycles = cycle - current_.begin;
  current_.counters = cluster_.total_at(cycle).since(current_.counters);
  launches_.push_back(current_);
  host_.launch_ended();
}

std::vector<LaunchRecord> ClusterController::take_launches(Cycle cycle) {
  if (in_launch_) close_launch(cycle);
  if (!launches_.empty()) {
    // The run may stop while serial code is yet to resume, which leaves only idle cycles.
    LaunchRecord& last = launches_.back();
    const Cycle beyond = std::max(last.begin + last.cycles, cycle) - cycle;
    last.cycles -= beyond;
    last.counters[Counter::IdleStall] -= beyond * cluster_.pes.size();
  }
  return std::move(launches_);
}

void ClusterController::stop(Stop stop) {
  // Within a cycle faults come first, by PE. Exits are served in order.
  const auto rank = [](const Stop& one) {
    const bool exits = one.witnesses.empty();
    return std::tuple(one.cycle, exits, exits ? PeCoord{} : one.witnesses.front().pe);
  };
  if (!stop_ || rank(stop) < rank(*stop_)) stop_ = std::move(stop);
}

std::vector<Witness> ClusterController::witnesses(Cycle cycle) {
  std::vector<Witness> found;
  std::set<PeCoord> ended;
  for (const Pe& pe : cluster_.pes) {
    if (auto witness = sequencer_of(pe).witness(lane_of(pe), cycle)) {
      found.push_back(std::move(*witness));
    } else {
      ended.insert(pe.coord);
    }
  }
  const char* absence = in_launch_ ? "has ended" : "runs only in a launch";
  for (Witness& witness : found) {
    if (witness.at_barrier && !ended.empty() && in_launch_) witness.awaited = *ended.begin();
    if (!witness.awaited) continue;
    if (!is_on_array(*witness.awaited, cluster_.settings)) {
      witness.remark = ", but the array ends there";
    } else if (ended.contains(*witness.awaited)) {
      witness.remark = fmt::format(", but {} {}", name_of(*witness.awaited), absence);
    }
  }
  std::ranges::stable_partition(found, [](const Witness& one) { return !one.remark.empty(); });
  return found;
}

}  // namespace paag
