#include "sim/control/launch_controller.h"

#include <fmt/core.h>

#include <algorithm>

#include "sim/machine.h"
#include "support/text.h"

namespace paag {
namespace {

constexpr uint32_t kModeBits = (1U << PAAG_LAUNCH_THREADS_SHIFT) - 1;

uint32_t threads_asked(uint32_t how) {
  return how % PAAG_LAUNCH_MORE_FOLLOW >> PAAG_LAUNCH_THREADS_SHIFT;
}

std::string describe(Place place) {
  return fmt::format("{}x{} PEs from {}", place.rows, place.cols, name_of(place.first()));
}

// A PE has one register file. The model keeps it with whichever sequencer drives the PE.
void copy_registers(Machine& machine, Place place, bool to_rows) {
  place.for_each([&](PeCoord coord) {
    const Pe& pe = machine.pe_at(coord);
    Sequencer& own = machine.own_sequencer(pe);
    Sequencer& row = machine.row_sequencer(pe);
    for (Register number = 1; number < kFirstChannel; ++number) {
      uint32_t& in_pe = own.reg(number, Sequencer::Worker{});
      uint32_t& in_row = row.reg(number, Sequencer::Worker{row.lane_of(pe), 0});
      (to_rows ? in_row : in_pe) = to_rows ? in_pe : in_row;
    }
  });
}

}  // namespace

LaunchController::LaunchController(Machine& machine, Address start_pc, const RunOptions& options,
                                   Host& host)
    : machine_(machine),
      host_(host),
      start_pc_(start_pc),
      default_mode_(options.mode),
      default_threads_(options.threads),
      serial_(machine.settings, {}, 0),
      sums_up_at_once_(!options.lists_launches && !options.takes_jobs) {}

void LaunchController::start_serial_code(Address arguments) {
  serial_.argument = arguments;
  launcher_.registers[kStackPointer] = machine_.memory.serial_stack().top();
  resume_serial_code(start_pc_, 0);
}

void LaunchController::resume_serial_code(Address pc, Cycle cycle) {
  Sequencer& serial = machine_.sequencers.front();
  machine_.pes.front().partition = &serial_;
  sequencers_ = {&serial};
  serial.take_over(1, 1, cycle, Counter::IdleStall, cycle);
  serial.set_pc({}, pc, 0);
  serial.set_stack({}, machine_.memory.serial_stack());
  serial.reg(kStackPointer, Sequencer::Worker{}) = launcher_.registers[kStackPointer];
  serial.begin();
}

uint32_t LaunchController::special(uint32_t number, const Pe& pe, uint32_t thread) const {
  const Settings& settings = machine_.settings;
  const Partition& partition = *pe.partition;
  const Place place = in_launch_ ? partition.record.place : Place::whole(settings);
  const uint32_t threads = in_launch_ ? partition.record.threads : describe_launch(0).threads;
  const uint32_t row = pe.coord.row - place.row;
  const uint32_t col = pe.coord.col - place.col;
  switch (number) {
      // clang-format off
    case PAAG_SPECIAL_ID:         return (row * place.cols + col) * threads + thread;
    case PAAG_SPECIAL_COUNT:      return place.size() * threads;
    case PAAG_SPECIAL_ROW:        return row;
    case PAAG_SPECIAL_COL:        return col;
    case PAAG_SPECIAL_ROWS:       return place.rows;
    case PAAG_SPECIAL_COLS:       return place.cols;
    case PAAG_SPECIAL_MODE:       return partition.mode == Mode::Simd ? PAAG_LAUNCH_SIMD : PAAG_LAUNCH_MIMD;
    case PAAG_SPECIAL_ENTRY:      return partition.record.entry;
    case PAAG_SPECIAL_ARGUMENT:   return partition.argument;
    case PAAG_SPECIAL_THREAD:     return thread;
    case PAAG_SPECIAL_THREADS:    return threads;
    case PAAG_SPECIAL_WORKER:     return read_worker(settings, pe, thread);
    case PAAG_SPECIAL_PLACE:      return Place::of(pe.coord).word();
    case PAAG_SPECIAL_ARRAY:      return Place::whole(settings).word();
    case PAAG_SPECIAL_SCRATCHPAD: return settings.scratchpad_bytes();
    default:                      return settings.array_clock_mhz;
      // clang-format on
  }
}

std::string LaunchController::describe_stack_overflow() const {
  const Settings& settings = machine_.settings;
  return fmt::format("has a stack overflow: it needs more than {} = {}",
                     in_launch_ ? "memory.stack_kib" : "memory.main_stack_kib",
                     in_launch_ ? settings.memory_stack_kib : settings.memory_main_stack_kib);
}

LaunchRecord LaunchController::describe_launch(uint32_t how) const {
  LaunchRecord launch;
  launch.mode = (how & kModeBits) == PAAG_LAUNCH_SIMD ? Mode::Simd : Mode::Mimd;
  if ((how & kModeBits) == PAAG_LAUNCH_DEFAULT) launch.mode = default_mode_;
  if (launch.mode == Mode::Mimd)
    launch.threads = threads_asked(how) != 0 ? threads_asked(how) : default_threads_;
  launch.place = Place::whole(machine_.settings);
  if ((how & PAAG_LAUNCH_HAS_PLACE) != 0)
    launch.place = Place::from_word(how >> PAAG_LAUNCH_PLACE_SHIFT);
  return launch;
}

bool LaunchController::share_rows(Place one, Place other) const {
  const uint32_t width = machine_.settings.cluster_cols;
  return one.blocks(1, width).overlaps(other.blocks(1, width));
}

std::optional<std::string> LaunchController::refuse_launch(uint32_t how) const {
  const Settings& settings = machine_.settings;
  if (in_launch_) return "launches from inside a launch, which only serial code may do";
  if ((how & kModeBits) > PAAG_LAUNCH_MIMD ||
      ((how & PAAG_LAUNCH_HAS_PLACE) == 0 && how >> PAAG_LAUNCH_PLACE_SHIFT != 0)) {
    return fmt::format("launches in the unknown mode {}", how);
  }
  const LaunchRecord launch = describe_launch(how);
  if (const uint32_t threads = std::max(launch.threads, threads_asked(how));
      threads > settings.usable_threads()) {
    return fmt::format("launches {} threads a PE, which do not fit: {}", threads,
                       settings.describe_thread_limit());
  }
  if (!Place::whole(settings).contains(launch.place.last())) {
    return fmt::format("launches on {}, which do not fit on the {}x{} array",
                       describe(launch.place), settings.array_rows, settings.array_cols);
  }
  for (const Partition& other : partitions_) {
    const Place taken = other.record.place;
    if (launch.place.overlaps(taken)) {
      return fmt::format("launches on {}, which overlap the partition of {}",
                         describe(launch.place), describe(taken));
    }
    if (launch.mode == Mode::Simd && other.mode == Mode::Simd && share_rows(launch.place, taken)) {
      return fmt::format(
          "launches in SIMD on {}, which need a row controller of the SIMD partition of {}; put "
          "their border at a multiple of cluster.cols = {}",
          describe(launch.place), describe(taken), settings.cluster_cols);
    }
  }
  return std::nullopt;
}

void LaunchController::add_partition(Address entry, uint32_t argument, uint32_t how) {
  Partition added(machine_.settings, describe_launch(how), argument);
  added.record.entry = entry;
  for (Partition& other : partitions_) {
    if (!share_rows(added.record.place, other.record.place)) continue;
    added.may_use_rows = added.mode == Mode::Simd;
    other.may_use_rows = other.mode == Mode::Simd;
  }
  partitions_.push_back(std::move(added));
  is_complete_ = (how & PAAG_LAUNCH_MORE_FOLLOW) == 0;
}

// With the lanes that it has in the partition.
template <class Visit>
void LaunchController::for_each_sequencer(const Partition& partition, Mode mode, Visit visit) {
  const Place place = partition.record.place;
  const int width = mode == Mode::Simd ? static_cast<int>(machine_.settings.cluster_cols) : 1;
  for (int row = place.row; row <= place.last().row; ++row) {
    for (int col = place.col; col <= place.last().col; col += width - col % width) {
      const Pe& pe = machine_.pe_at({row, col});
      const int lanes = std::min(width - col % width, place.last().col + 1 - col);
      visit(mode == Mode::Simd ? machine_.row_sequencer(pe) : machine_.own_sequencer(pe),
            all_lanes(lanes) << col % width);
    }
  }
}

void LaunchController::take_over(Partition& partition, Cycle from, Counter cause, Cycle first) {
  const Place place = partition.record.place;
  const uint32_t threads = partition.record.threads;
  for_each_sequencer(partition, partition.mode, [&](Sequencer& sequencer, LaneMask lanes) {
    sequencer.take_over(lanes, threads, from, cause, first);
  });
  if (partition.mode == Mode::Simd) copy_registers(machine_, place, true);
}

void LaunchController::stand_down(Partition& partition, Cycle cycle) {
  if (partition.mode == Mode::Simd) copy_registers(machine_, partition.record.place, false);
  for_each_sequencer(partition, partition.mode, [&](Sequencer& sequencer, LaneMask /*lanes*/) {
    sequencer.stand_down(cycle);
  });
}

void LaunchController::begin(Partition& partition) {
  for_each_sequencer(partition, partition.mode,
                     [](Sequencer& sequencer, LaneMask /*lanes*/) { sequencer.begin(); });
}

void LaunchController::start_partitions(Cycle issued, Address resume_pc) {
  const Settings& settings = machine_.settings;
  launcher_ = machine_.sequencers.front().thread_state({}, resume_pc);
  machine_.pes.front().partition = nullptr;
  in_launch_ = true;
  if (sums_up_at_once_) sum_up_launches();
  for (Partition& partition : partitions_) {
    LaunchRecord& record = partition.record;
    record.begin = issued + 1;
    record.counters = machine_.total_at(record.begin, record.place);
    take_over(partition, record.begin, Counter::IdleStall,
              issued + settings.cluster_launch_latency);
    record.place.for_each([&](PeCoord coord) {
      Pe& pe = machine_.pe_at(coord);
      pe.partition = &partition;
      for (uint32_t thread = 0; thread < record.threads; ++thread) {
        const Sequencer::Worker worker{pe.driver->lane_of(pe), thread};
        pe.driver->set_pc(worker, start_pc_, 0);
        pe.driver->set_stack(worker,
                             machine_.memory.worker_stack(read_worker(settings, pe, thread)));
      }
    });
    for (const Mode mode : {Mode::Mimd, Mode::Simd}) {
      for_each_sequencer(partition, mode, [&](Sequencer& sequencer, LaneMask /*lanes*/) {
        sequencers_.push_back(&sequencer);
      });
    }
    begin(partition);
  }
}

void LaunchController::end(const Pe& pe, uint32_t workers, Cycle issued) {
  if (!in_launch_) return stop({.cycle = issued, .witnesses = {}});
  const uint32_t latency = machine_.settings.cluster_launch_latency;
  Partition& partition = *pe.partition;
  if (!partition.ended.add(workers, issued,
                           partition.record.place.size() * partition.record.threads))
    return;
  stand_down(partition, partition.ended.latest + 1);
  partition.record.place.for_each(
      [&](PeCoord coord) { machine_.pe_at(coord).partition = nullptr; });
  close_record(partition, partition.ended.latest + latency);

  if (!partitions_ended_.add(1, partition.ended.latest, partitions_.size())) return;
  const Cycle last = partitions_ended_.latest;
  if (refuse_words_left(last)) return;
  machine_.regions.close_workers(last + 1);
  for (const Partition& ended : partitions_) launches_.push_back(ended.record);
  partitions_.clear();
  in_launch_ = false;
  host_.launch_ended();
  if (machine_.observer != nullptr) machine_.observer->launch_ended();
  resume_serial_code(launcher_.pc, last + latency);
}

// The next launch would take such words for its own.
bool LaunchController::refuse_words_left(Cycle cycle) {
  std::optional<std::pair<PeCoord, Direction>> first;
  const auto look = [&](const Channel* channel, std::pair<PeCoord, Direction> reader) {
    if (channel != nullptr && channel->words() != 0)
      first = std::min(first.value_or(reader), reader);
  };
  for (const Partition& partition : partitions_) {
    partition.record.place.for_each([&](PeCoord coord) {
      const Pe& pe = machine_.pe_at(coord);
      for (const Direction side : {kNorth, kEast, kSouth, kWest}) {
        look(&pe.inbound[side], {coord, side});
        look(pe.outbound[side], {neighbour(coord, side), opposite(side)});
      }
    });
  }
  if (!first) return false;
  const auto [reader, from] = *first;
  const uint32_t words = machine_.pe_at(reader).inbound[from].words();
  ThreadState launcher = launcher_;
  launcher.pc -= kWordBytes;
  std::string action = fmt::format("leaves {} word{} from the {} unread at the end of a launch",
                                   words, words == 1 ? "" : "s", name_of(from));
  stop({Stop::Cause::Fault, cycle, 0, {{reader, launcher, std::move(action), ""}}});
  return true;
}

void LaunchController::close_record(Partition& partition, Cycle cycle) {
  LaunchRecord& record = partition.record;
  partition.has_ended = true;
  record.cycles = cycle - record.begin;
  record.counters = machine_.total_at(cycle, record.place).since(record.counters);
}

std::vector<LaunchRecord> LaunchController::take_launches(Cycle cycle) {
  if (in_launch_) {
    for (Partition& partition : partitions_) {
      if (!partition.has_ended) close_record(partition, cycle);
      launches_.push_back(partition.record);
    }
    host_.launch_ended();
  }
  // The run may stop while serial code is yet to resume, which leaves only idle cycles.
  for (LaunchRecord& launch : launches_) {
    const Cycle beyond = std::max(launch.begin + launch.cycles, cycle) - cycle;
    launch.cycles -= beyond;
    launch.counters[Counter::IdleStall] -= beyond * launch.place.size();
  }
  return std::move(launches_);
}

void LaunchController::stop(Stop stop) {
  // Within a cycle faults come first, by PE. Exits are served in order.
  const auto rank = [](const Stop& one) {
    const bool exits = one.witnesses.empty();
    return std::tuple(one.cycle, exits, exits ? PeCoord{} : one.witnesses.front().pe);
  };
  if (!stop_ || rank(stop) < rank(*stop_)) stop_ = std::move(stop);
}

}  // namespace paag
