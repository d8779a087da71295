// The untimed machine's partitions, their meetings and their special registers.
#include <algorithm>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {
namespace {

// By Meeting, from Add.
constexpr std::array kReductions = {Op::Add, Op::And, Op::Or,          Op::Xor,
                                    Op::Min, Op::Max, Op::MinUnsigned, Op::MaxUnsigned};

}  // namespace

std::optional<UntimedMachine::Partition> UntimedMachine::partition_asked(uint32_t entry,
                                                                         uint32_t argument,
                                                                         uint32_t c) const {
  const uint32_t mode_field = c % (1 << PAAG_LAUNCH_THREADS_SHIFT);
  const uint32_t threads = c % PAAG_LAUNCH_MORE_FOLLOW >> PAAG_LAUNCH_THREADS_SHIFT;
  const uint32_t place_field = c >> PAAG_LAUNCH_PLACE_SHIFT;
  const bool has_place = (c & PAAG_LAUNCH_HAS_PLACE) != 0;
  const std::optional<Place> place =
      has_place ? place_on_array(place_field) : Place::whole(settings_);
  if (!place || (!has_place && place_field != 0) || mode_field > PAAG_LAUNCH_MIMD ||
      threads > settings_.usable_threads())
    return std::nullopt;

  const Mode named = mode_field == PAAG_LAUNCH_SIMD ? Mode::Simd : Mode::Mimd;
  const Mode mode = mode_field == PAAG_LAUNCH_DEFAULT ? default_mode_ : named;
  const uint32_t in_mimd = threads == 0 ? default_threads_ : threads;
  return Partition{*place, mode, mode, mode == Mode::Simd ? 1 : in_mimd, entry, argument};
}

UntimedMachine::Partition UntimedMachine::partition_of(uint32_t pe) const {
  if (!launched_) return {Place{}, Mode::Mimd, Mode::Mimd, 1, 0, arguments_};
  return *std::ranges::find_if(partitions_, [&](const Partition& partition) {
    return partition.place.contains(coord_of(pe));
  });
}

Place UntimedMachine::row_controllers(Place place) const {
  return place.blocks(1, settings_.cluster_cols);
}

bool UntimedMachine::may_launch(const Step& step) const {
  const std::optional<Partition> asked = partition_asked(step.a, step.b, step.c);
  return !launched_ && asked && std::ranges::none_of(partitions_, [&](const Partition& other) {
    const bool both_simd = asked->mode == Mode::Simd && other.mode == Mode::Simd;
    return both_simd ? row_controllers(asked->place).overlaps(row_controllers(other.place))
                     : asked->place.overlaps(other.place);
  });
}

bool UntimedMachine::may_switch(const Step& step) const {
  if (!launched_) return false;
  const Partition own = partition_of(step.pe);
  if (step.inst.meeting() == Meeting::ToMimd || own.first_mode == Mode::Simd) return true;
  return own.threads == 1 &&
         std::ranges::count_if(partitions_, [&](const Partition& other) {
           return row_controllers(own.place).overlaps(row_controllers(other.place));
         }) == 1;
}

uint32_t UntimedMachine::special(const Step& step, Cycle cycle) const {
  const Partition own = partition_of(step.pe);
  const Partition shape = launched_ ? own : partition_asked(0, 0, 0).value_or(own);
  const uint32_t row = coord_of(step.pe).row - own.place.row;
  const uint32_t col = coord_of(step.pe).col - own.place.col;
  switch (step.inst.immediate) {
      // clang-format off
    case PAAG_SPECIAL_ID:         return (row * own.place.cols + col) * own.threads + step.thread;
    case PAAG_SPECIAL_COUNT:      return shape.place.size() * shape.threads;
    case PAAG_SPECIAL_ROW:        return row;
    case PAAG_SPECIAL_COL:        return col;
    case PAAG_SPECIAL_ROWS:       return shape.place.rows;
    case PAAG_SPECIAL_COLS:       return shape.place.cols;
    case PAAG_SPECIAL_MODE:       return own.mode == Mode::Simd ? PAAG_LAUNCH_SIMD : PAAG_LAUNCH_MIMD;
    case PAAG_SPECIAL_ENTRY:      return own.entry;
    case PAAG_SPECIAL_ARGUMENT:   return own.argument;
    case PAAG_SPECIAL_STACK:      return stack_of(step.pe, step.thread).top();
    case PAAG_SPECIAL_CYCLE:      return cycle;
    case PAAG_SPECIAL_CYCLE_HIGH: return cycle >> 32;
    case PAAG_SPECIAL_CLOCK_MHZ:  return settings_.array_clock_mhz;
    case PAAG_SPECIAL_THREAD:     return step.thread;
    case PAAG_SPECIAL_THREADS:    return shape.threads;
    case PAAG_SPECIAL_WORKER:     return step.thread * pes_.size() + step.pe;
    case PAAG_SPECIAL_PLACE:      return Place::of(coord_of(step.pe)).word();
    case PAAG_SPECIAL_ARRAY:      return Place::whole(settings_).word();
    case PAAG_SPECIAL_SENDER:     return pes_[step.pe].sender;
    case PAAG_SPECIAL_RESULT:     return pes_[step.pe].result;
    default:                      return settings_.pe_scratchpad_kib * kKiB;
      // clang-format on
  }
}

std::vector<UntimedMachine::Worker*> UntimedMachine::workers_in(Place place, uint32_t threads) {
  std::vector<Worker*> workers;
  place.for_each([&](PeCoord pe) {
    for (uint32_t thread = 0; thread < threads; ++thread)
      workers.push_back(&pes_[number_of(pe)].workers[thread]);
  });
  return workers;
}

void UntimedMachine::go_on_after_acquire(Worker& worker) {
  memory_.acquire(worker.pe);
  worker.since = memory_.now(worker.pe);
  worker.state = State::Running;
}

void UntimedMachine::launch(const Step& step) {
  if (const std::optional<Partition> asked = partition_asked(step.a, step.b, step.c))
    partitions_.push_back(*asked);
  if ((step.c & PAAG_LAUNCH_MORE_FOLLOW) != 0) return;

  Worker& serial = worker_of(step);
  launched_ = {serial.pc, serial.registers[kStackPointer]};
  serial.state = State::Idle;
  for (const Partition& partition : partitions_) {
    for (Worker* worker : workers_in(partition.place, partition.threads)) {
      go_on_after_acquire(*worker);
      worker->pc = entry_;
      worker->registers[kStackPointer] = stack_of(worker->pe, worker->thread).top();
      ++working_;
    }
  }
  memory_.forget_history();
}

void UntimedMachine::end_worker(const Step& step) {
  worker_of(step).state = State::Idle;
  ended_ = !launched_;
  if (!launched_ || --working_ != 0) return;
  for (const Pe& pe : pes_)
    for (const auto& channel : pe.inbound) stranded_word_ |= !channel.empty();
  if (stranded_word_) return;

  Worker& serial = pes_[0].workers[0];
  serial.pc = launched_->pc;
  serial.registers[kStackPointer] = launched_->sp;
  go_on_after_acquire(serial);
  launched_.reset();
  partitions_.clear();
  memory_.forget_history();
}

void UntimedMachine::arrive(const Step& step) {
  Worker& last = worker_of(step);
  last.state = State::AtMeeting;
  last.meeting = step.inst.immediate;
  last.brought = step.a;

  const Partition own = partition_of(step.pe);
  Place scope = own.place;
  if (step.inst.scope() == Scope::Row) scope.row = coord_of(step.pe).row, scope.rows = 1;
  if (step.inst.scope() == Scope::Column) scope.col = coord_of(step.pe).col, scope.cols = 1;
  const std::vector<Worker*> workers = workers_in(scope, own.threads);
  if (!std::ranges::all_of(workers, [&](const Worker* worker) {
        return worker->state == State::AtMeeting && worker->meeting == last.meeting;
      }))
    return;

  if (step.inst.op == Op::Reduce) {
    const Op op = kReductions.at(size_t(step.inst.meeting()) - size_t(Meeting::Add));
    uint32_t result = last.brought;
    for (const Worker* worker : workers)
      if (worker != &last) result = Semantics<HostMath>().result(op, result, worker->brought, 0);
    for (Worker* worker : workers) {
      pes_[worker->pe].result = result;
      worker->state = State::Running;
    }
    return;
  }
  for (Worker* worker : workers) go_on_after_acquire(*worker);
  if (workers.size() >= working_) memory_.forget_history();
  if (step.inst.op != Op::Switch) return;
  std::ranges::find(partitions_, own.place, &Partition::place)->mode =
      step.inst.meeting() == Meeting::ToSimd ? Mode::Simd : Mode::Mimd;
}

}  // namespace paag
