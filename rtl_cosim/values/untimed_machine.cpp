// One instruction of the untimed machine.
#include "rtl_cosim/values/untimed_machine.h"

#include <algorithm>
#include <utility>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/harness/memory_copy.h"

namespace paag {
namespace {

const Semantics<HostMath> kSemantics;

}  // namespace

UntimedMachine::UntimedMachine(const Settings& settings, const Program& program,
                               const MainMemory& initial, Address arguments,
                               const RunOptions& options)
    : settings_(settings),
      code_(program),
      entry_(program.entry()),
      arguments_(arguments),
      default_mode_(options.mode),
      default_threads_(options.threads),
      homes_(settings, program),
      memory_(homes_, settings.pe_count()) {
  copy_memory(initial, homes_);
  for (uint32_t pe = 0; pe < settings.pe_count(); ++pe) {
    pes_.push_back({{settings, homes_, memory_}});
    for (uint32_t thread = 0; thread < settings.usable_threads(); ++thread)
      pes_.back().workers.push_back({pe, thread});
  }
  Worker& serial = pes_[0].workers[0];
  serial.state = State::Running;
  serial.pc = entry_;
  serial.registers[kStackPointer] = stack_of(0, 0).top();
}

std::optional<Address> UntimedMachine::pc_of(uint32_t pe, uint32_t thread) const {
  if (thread >= pes_.at(pe).workers.size()) return std::nullopt;
  return pes_[pe].workers[thread].pc;
}

std::optional<uint32_t> UntimedMachine::neighbour(uint32_t pe, Direction direction) const {
  const uint32_t cols = settings_.array_cols;
  const uint32_t row = pe / cols + (direction == kSouth ? 1 : 0) - (direction == kNorth ? 1 : 0);
  const uint32_t col = pe % cols + (direction == kEast ? 1 : 0) - (direction == kWest ? 1 : 0);
  if (row >= settings_.array_rows || col >= cols) return std::nullopt;
  return row * cols + col;
}

std::optional<Place> UntimedMachine::place_on_array(uint32_t word) const {
  const Place place = Place::from_word(word);
  if (!Place::is_word(word) || !Place::whole(settings_).contains(place.last())) return std::nullopt;
  return place;
}

Stack UntimedMachine::stack_of(uint32_t pe, uint32_t thread) const {
  return launched_ ? homes_.worker_stack(thread * pes_.size() + pe) : homes_.serial_stack();
}

bool UntimedMachine::lacks_a_word(const Worker& worker) const {
  const Instruction& inst = code_.at(worker.pc);
  const Pe& pe = pes_[worker.pe];
  if (inst.op == Op::Receive) return pe.mailbox.empty();
  return std::ranges::any_of(std::array{inst.a, inst.b, inst.c}, [&](Register source) {
    return source >= kFirstChannel && pe.inbound[source - kFirstChannel].empty();
  });
}

UntimedMachine::Step UntimedMachine::next_step(uint32_t pe, uint32_t thread) const {
  if (!pc_of(pe, thread)) throw Violation("a PE runs out of turn", "goes on", "has no such thread");
  const Worker& worker = pes_[pe].workers[thread];
  if (worker.state != State::Running) {
    throw Violation("a PE runs out of turn", "goes on",
                    worker.state == State::Idle ? "has no work" : "waits at its meeting");
  }
  const Instruction& inst = code_.at(worker.pc);
  if (lacks_a_word(worker)) {
    throw Violation(
        fmt::format("a {} is read too soon", inst.op == Op::Receive ? "mailbox" : "channel"),
        "reads", "is empty");
  }
  const auto read = [&](Register source) {
    return source < kFirstChannel ? worker.registers[source]
                                  : pes_[pe].inbound[source - kFirstChannel].front();
  };
  return {pe,          thread, inst, read(inst.a), (read(inst.b) << inst.scale) + inst.immediate,
          read(inst.c)};
}

Address UntimedMachine::next_pc(const Step& step) const {
  const Instruction& inst = step.inst;
  const bool taken = inst.unit == Unit::Branch &&
                     (!inst.is_conditional() || kSemantics.holds(inst.op, step.a, step.b));
  if (!taken) return worker_of(step).pc + kWordBytes;
  return inst.indirect ? step.a : inst.target;
}

uint32_t UntimedMachine::loaded(const Step& step, uint32_t seen) {
  UntimedScratchpad& scratchpad = scratchpad_of(step.pe);
  const uint32_t size = step.inst.access_bytes;
  const uint32_t value =
      scratchpad.holds(step.address(), size)
          ? read_value(scratchpad.at(step.address()), size)
          : memory_.load(step.pe, worker_of(step).since, step.address(), size, seen);
  return step.inst.op == Op::LoadSigned ? kSemantics.extend_signed(value, size) : value;
}

uint32_t UntimedMachine::result_of(const Step& step, const Retirement& seen) {
  const Instruction& inst = step.inst;
  Pe& pe = pes_[step.pe];
  if (computes(inst.unit)) return kSemantics.result(inst.op, step.a, step.b, step.c);
  if (inst.unit == Unit::Load) return loaded(step, seen.result);
  if (inst.unit == Unit::Atomic || inst.op == Op::Host || inst.op == Op::RemoteLoad ||
      inst.op == Op::RemoteStore) {
    const std::optional<uint32_t> answer = std::exchange(worker_of(step).answer, std::nullopt);
    if (!answer) throw Violation("a request is missing", "retires", "makes its request first");
    return *answer;
  }
  switch (inst.op) {
    case Op::Call:
      return seen.pc + kWordBytes;
    case Op::ReadSpecial:
      return special(step, seen.cycle);
    case Op::Receive:
      return receive(pe);
    case Op::Poll:  // a word may be in the mailbox and not yet readable
      return ((pe.mailbox.empty() ? 0 : seen.result) & PAAG_POLL_CAN_RECEIVE) |
             ((pe.undelivered == 0 ? ~0U : seen.result) & PAAG_POLL_CAN_SEND);
    case Op::DmaGet:
    case Op::DmaPut:
      return pe.scratchpad.start(inst.op == Op::DmaPut, step.a, step.b, step.c);
    default:
      return 0;
  }
}

void UntimedMachine::retire(const Retirement& retirement) {
  const Step step = next_step(retirement.pe, retirement.thread);
  const Instruction& inst = step.inst;
  Worker& worker = worker_of(step);
  expect_equal("the PC", retirement.pc, worker.pc);
  if (must_fault(step)) throw Violation("a fault is missed", "retires", "faults");
  const uint32_t result = result_of(step, retirement);
  const bool has_result = inst.d != kNoRegister || inst.sends != kNoDirection;
  expect_equal("the result", retirement.result, has_result ? result : 0);

  worker.pc = next_pc(step);
  worker.registers[inst.d] = result;
  for (const Direction direction : {kNorth, kEast, kSouth, kWest}) {
    if ((inst.receives >> direction & 1) != 0) pes_[step.pe].inbound[direction].pop_front();
    const std::optional<uint32_t> receiver = neighbour(step.pe, direction);
    if (inst.sends == direction && receiver)
      pes_[*receiver].inbound[opposite(direction)].push_back(result);
  }
  act(step);
  worker.since = memory_.now(step.pe);
}

void UntimedMachine::expect_clean(uint32_t pe) const {
  if (const std::optional<Address> address = memory_.any_dirty_address(pe)) {
    throw Violation("a release is incomplete", "goes on",
                    fmt::format("writes back the byte at {:#x} first", *address));
  }
}

void UntimedMachine::expect_finished(const Step& step) const {
  const UntimedScratchpad& dma = pes_[step.pe].scratchpad;
  if (step.inst.op == Op::DmaWait ? dma.has_finished(step.a) : dma.is_idle()) return;
  throw Violation("a transfer is unfinished", "goes on", "waits for it");
}

void UntimedMachine::act(const Step& step) {
  const Op op = step.inst.op;
  const uint32_t size = step.inst.access_bytes;
  UntimedScratchpad& scratchpad = scratchpad_of(step.pe);
  if (op == Op::Store && scratchpad.holds(step.address(), size)) {
    write_value(scratchpad.at(step.address()), size, step.c);
  } else if (op == Op::Store) {
    memory_.store(step.pe, step.address(), size, step.c);
  }
  const bool leaves = op == Op::End || op == Op::Launch;
  const bool fences = op == Op::Barrier || op == Op::Switch;
  if (leaves || op == Op::DmaWait) expect_finished(step);
  if (leaves || fences || op == Op::Release) expect_clean(step.pe);
  if (op == Op::Acquire || op == Op::Host) memory_.acquire(step.pe);
  if (op == Op::DmaShape) scratchpad.shape(step.a, step.b, step.c);
  if (op == Op::Send) send(step);
  if (fences || op == Op::Reduce) arrive(step);
  if (op == Op::Launch) launch(step);
  if (op == Op::End) end_worker(step);
}

void UntimedMachine::send(const Step& step) {
  place_on_array(step.a).value_or(Place{}).for_each([&](PeCoord to) {
    pes_[number_of(to)].on_the_way[step.pe].push_back(step.b);
    ++pes_[step.pe].undelivered;
  });
}

void UntimedMachine::deliver(const RtlDelivery& delivery) {
  Pe& receiver = pes_.at(delivery.pe);
  std::deque<uint32_t>& words = receiver.on_the_way[delivery.sender];
  if (words.empty()) throw Violation("a message was never sent", "delivers it", "does not");
  expect_equal("the message", delivery.word, words.front());
  words.pop_front();
  receiver.mailbox.push_back({delivery.sender, delivery.word});
  --pes_[delivery.sender].undelivered;
}

uint32_t UntimedMachine::receive(Pe& pe) {
  const Letter letter = pe.mailbox.front();
  pe.mailbox.pop_front();
  pe.sender = Place::of(coord_of(letter.sender)).word();
  return letter.word;
}

}  // namespace paag
