#include "rtl_cosim/values/untimed_machine.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/harness/memory_copy.h"

namespace paag {
namespace {

const Semantics<HostMath> kSemantics;

void expect_equal(const char* subject, uint32_t rtl, uint32_t expected) {
  if (rtl == expected) return;
  throw Violation(fmt::format("{} differs", subject), fmt::format("{:#010x}", rtl),
                  fmt::format("{:#010x}", expected));
}

}  // namespace

UntimedMachine::UntimedMachine(const Settings& settings, const Program& program,
                               const MainMemory& initial, Address arguments, Mode default_mode)
    : settings_(settings),
      code_(program),
      entry_(program.entry()),
      arguments_(arguments),
      default_mode_(default_mode),
      homes_(settings, program),
      memory_(homes_, settings.pe_count()),
      workers_(settings.pe_count()) {
  copy_memory(initial, homes_);
  workers_[0].state = State::Running;
  workers_[0].pc = entry_;
  workers_[0].registers[kStackPointer] = stack_of(0).top();
}

std::optional<uint32_t> UntimedMachine::neighbour(uint32_t pe, Direction direction) const {
  const uint32_t cols = settings_.array_cols;
  const uint32_t row = pe / cols + (direction == kSouth ? 1 : 0) - (direction == kNorth ? 1 : 0);
  const uint32_t col = pe % cols + (direction == kEast ? 1 : 0) - (direction == kWest ? 1 : 0);
  if (row >= settings_.array_rows || col >= cols) return std::nullopt;
  return row * cols + col;
}

Stack UntimedMachine::stack_of(uint32_t pe) const {
  return launch_ ? homes_.worker_stack(pe) : homes_.serial_stack();
}

bool UntimedMachine::lacks_a_word(uint32_t pe) const {
  const Worker& worker = workers_[pe];
  const Instruction& inst = code_.at(worker.pc);
  return std::ranges::any_of(std::array{inst.a, inst.b, inst.c}, [&](Register source) {
    return source >= kFirstChannel && worker.inbound[source - kFirstChannel].empty();
  });
}

UntimedMachine::Step UntimedMachine::next_step(uint32_t pe) const {
  const Worker& worker = workers_.at(pe);
  if (worker.state != State::Running) {
    throw Violation("a PE runs out of turn", "goes on",
                    worker.state == State::Idle ? "has no work" : "waits at the barrier");
  }
  if (lacks_a_word(pe)) throw Violation("a channel is read too soon", "reads", "is empty");
  const auto read = [&](Register source) {
    return source < kFirstChannel ? worker.registers[source]
                                  : worker.inbound[source - kFirstChannel].front();
  };
  const Instruction& inst = code_.at(worker.pc);
  return {pe, inst, read(inst.a), (read(inst.b) << inst.scale) + inst.immediate, read(inst.c)};
}

Address UntimedMachine::next_pc(const Step& step) const {
  const Instruction& inst = step.inst;
  const bool taken = inst.unit == Unit::Branch &&
                     (!inst.is_conditional() || kSemantics.holds(inst.op, step.a, step.b));
  if (!taken) return workers_[step.pe].pc + kWordBytes;
  return inst.indirect ? step.a : inst.target;
}

uint32_t UntimedMachine::special(const Step& step, Cycle cycle) const {
  const bool simd = launch_ && launch_->mode == Mode::Simd;
  switch (step.inst.immediate) {
      // clang-format off
    case PAAG_SPECIAL_ID:         return step.pe;
    case PAAG_SPECIAL_COUNT:      return settings_.pe_count();
    case PAAG_SPECIAL_ROW:        return step.pe / settings_.array_cols;
    case PAAG_SPECIAL_COL:        return step.pe % settings_.array_cols;
    case PAAG_SPECIAL_ROWS:       return settings_.array_rows;
    case PAAG_SPECIAL_COLS:       return settings_.array_cols;
    case PAAG_SPECIAL_MODE:       return simd ? PAAG_LAUNCH_SIMD : PAAG_LAUNCH_MIMD;
    case PAAG_SPECIAL_ENTRY:      return launch_ ? launch_->entry : 0;
    case PAAG_SPECIAL_ARGUMENT:   return launch_ ? launch_->argument : arguments_;
    case PAAG_SPECIAL_STACK:      return stack_of(step.pe).top();
    case PAAG_SPECIAL_CYCLE:      return cycle;
    case PAAG_SPECIAL_CYCLE_HIGH: return cycle >> 32;
    default:                      return settings_.array_clock_mhz;
      // clang-format on
  }
}

uint32_t UntimedMachine::result_of(const Step& step, const Retirement& seen) {
  const Instruction& inst = step.inst;
  if (computes(inst.unit)) return kSemantics.result(inst.op, step.a, step.b, step.c);
  if (inst.unit == Unit::Load) {
    const uint32_t value = memory_.load(step.pe, step.address(), inst.access_bytes, seen.result);
    return inst.op == Op::LoadSigned ? kSemantics.extend_signed(value, inst.access_bytes) : value;
  }
  if (inst.unit == Unit::Atomic || inst.op == Op::Host) {
    const std::optional<uint32_t> answer = std::exchange(workers_[step.pe].answer, std::nullopt);
    if (!answer) throw Violation("a request is missing", "retires", "makes its request first");
    return *answer;
  }
  if (inst.op == Op::Call) return seen.pc + kWordBytes;
  return inst.op == Op::ReadSpecial ? special(step, seen.cycle) : 0;
}

void UntimedMachine::retire(const Retirement& retirement) {
  const Step step = next_step(retirement.pe);
  const Instruction& inst = step.inst;
  Worker& worker = workers_[step.pe];
  expect_equal("the PC", retirement.pc, worker.pc);
  if (must_fault(step)) throw Violation("a fault is missed", "retires", "faults");
  const uint32_t result = result_of(step, retirement);
  const bool has_result = inst.d != kNoRegister || inst.sends != kNoDirection;
  expect_equal("the result", retirement.result, has_result ? result : 0);

  worker.pc = next_pc(step);
  worker.registers[inst.d] = result;
  for (const Direction direction : {kNorth, kEast, kSouth, kWest}) {
    if ((inst.receives >> direction & 1) != 0) worker.inbound[direction].pop_front();
    const std::optional<uint32_t> receiver = neighbour(step.pe, direction);
    if (inst.sends == direction && receiver)
      workers_[*receiver].inbound[opposite(direction)].push_back(result);
  }
  act(step);
}

void UntimedMachine::expect_clean(uint32_t pe) const {
  if (const std::optional<Address> address = memory_.any_dirty_address(pe)) {
    throw Violation("a release is incomplete", "goes on",
                    fmt::format("writes back the byte at {:#x} first", *address));
  }
}

void UntimedMachine::act(const Step& step) {
  const Op op = step.inst.op;
  if (op == Op::Store) memory_.store(step.pe, step.address(), step.inst.access_bytes, step.c);
  if (op == Op::Release || op == Op::Barrier || op == Op::End || op == Op::Launch)
    expect_clean(step.pe);
  if (op == Op::Acquire || op == Op::Host) memory_.acquire(step.pe);
  if (op == Op::Barrier) arrive_at_barrier(step.pe);
  if (op == Op::Launch) start_launch(step);
  if (op == Op::End) end_worker(step.pe);
}

void UntimedMachine::start_launch(const Step& step) {
  const Mode chosen = step.c == PAAG_LAUNCH_SIMD ? Mode::Simd : Mode::Mimd;
  launch_ = {step.a, step.b, step.c == PAAG_LAUNCH_DEFAULT ? default_mode_ : chosen, workers_[0].pc,
             workers_[0].registers[kStackPointer]};
  for (uint32_t pe = 0; pe < workers_.size(); ++pe) {
    workers_[pe].state = State::Running;
    workers_[pe].pc = entry_;
    workers_[pe].registers[kStackPointer] = stack_of(pe).top();
  }
  memory_.forget_history();
}

void UntimedMachine::end_worker(uint32_t pe) {
  workers_[pe].state = State::Idle;
  if (!launch_) {
    ended_ = true;
    return;
  }
  if (std::ranges::count(workers_, State::Idle, &Worker::state) != std::ssize(workers_)) return;
  for (const Worker& worker : workers_)
    for (const auto& channel : worker.inbound) stranded_word_ |= !channel.empty();
  if (stranded_word_) return;
  workers_[0].state = State::Running;
  workers_[0].pc = launch_->resume_pc;
  workers_[0].registers[kStackPointer] = launch_->resume_sp;
  launch_.reset();
  memory_.forget_history();
}

void UntimedMachine::arrive_at_barrier(uint32_t pe) {
  if (!launch_) return;
  workers_[pe].state = State::AtBarrier;
  if (std::ranges::count(workers_, State::AtBarrier, &Worker::state) != std::ssize(workers_))
    return;
  for (Worker& worker : workers_) worker.state = State::Running;
  memory_.forget_history();
}

void UntimedMachine::request(const RtlRequest& request) {
  if (!request.data.empty()) write_back(request);
  if (request.address != 0) apply_atomic(request);
}

void UntimedMachine::write_back(const RtlRequest& request) {
  for (uint32_t offset = 0; offset < request.data.size(); ++offset) {
    if (request.enable[offset] == 0) continue;
    const Address address = request.line + offset;
    const std::optional<uint8_t> stored = memory_.dirty_byte(request.pe, address);
    if (stored != request.data[offset]) {
      throw Violation(fmt::format("the byte written back to {:#x} differs", address),
                      fmt::format("{:#04x}", request.data[offset]),
                      stored ? fmt::format("{:#04x}", *stored) : "is not dirty");
    }
    memory_.write_home(request.pe, address, 1, request.data[offset]);
  }
}

void UntimedMachine::apply_atomic(const RtlRequest& request) {
  const Step step = next_step(request.pe);
  const Instruction& inst = step.inst;
  if (inst.unit != Unit::Atomic || workers_[step.pe].answer || must_fault(step))
    throw Violation("a request is out of place", "requests an atomic", "does not");
  expect_equal("the atomic's address", request.address, step.address());
  for (uint32_t offset = 0; offset < inst.access_bytes; ++offset) {
    if (memory_.dirty_byte(step.pe, step.address() + offset))
      throw Violation("an atomic overtakes a store", "requests it", "writes back first");
  }
  const uint32_t old_value = read_value(homes_.at(step.address()), inst.access_bytes);
  const uint32_t operand = step.b & ~0U >> (32 - 8 * inst.access_bytes);
  memory_.write_home(step.pe, step.address(), inst.access_bytes,
                     kSemantics.result(inst.op, old_value, operand, step.c));
  workers_[step.pe].answer = old_value;
}

void UntimedMachine::call_host(const RtlHostCall& call) {
  const Step step = next_step(call.pe);
  if (step.inst.op != Op::Host || workers_[step.pe].answer)
    throw Violation("a request is out of place", "calls the host", "does not");
  expect_equal("the host call's number", call.number, step.a);
  expect_equal("the host call's second operand", call.b, step.b);
  expect_equal("the host call's third operand", call.c, step.c);
  expect_clean(step.pe);
  for (uint32_t offset = 0; offset < call.bytes.size(); ++offset) {
    const uint8_t byte = call.bytes[offset];
    if (call.number == PAAG_HOST_READ) {
      memory_.write_home(step.pe, call.b + offset, 1, byte);
    } else {
      expect_equal("a byte of output", byte, memory_.load(step.pe, call.b + offset, 1, byte));
    }
  }
  if (call.number == PAAG_HOST_GROW_HEAP)
    expect_equal("the new heap", call.result, homes_.grow_heap(call.b).value_or(0));
  workers_[step.pe].answer = call.result;
}

}  // namespace paag
