// What the untimed machine does away from a PE: at a home, at another PE and at the host.
#include "isa/host_math.h"
#include "isa/semantics.h"
#include "rtl_cosim/values/untimed_machine.h"

namespace paag {

void UntimedMachine::accept(const RtlRequest& request) {
  if (request.by_dma) return scratchpad_of(request.pe).accept_piece(request);
  if (request.atomic) return apply_atomic(request);
  write_back(request);
}

void UntimedMachine::write_back(const RtlRequest& request) {
  for (uint32_t offset = 0; offset < request.data.size(); ++offset) {
    if (request.enable[offset] == 0) continue;
    const Address address = request.line + offset;
    const WeakMemory::DirtyByte* stored = memory_.dirty_byte(request.pe, address);
    if (stored == nullptr || stored->value != request.data[offset]) {
      throw Violation(fmt::format("the byte written back to {:#x} differs", address),
                      fmt::format("{:#04x}", request.data[offset]),
                      stored != nullptr ? fmt::format("{:#04x}", stored->value) : "is not dirty");
    }
    memory_.write_back(request.pe, address);
  }
}

void UntimedMachine::apply_atomic(const RtlRequest& request) {
  const Step step = next_step(request.pe, request.thread);
  const Instruction& inst = step.inst;
  Worker& worker = worker_of(step);
  if (inst.unit != Unit::Atomic || worker.answer || must_fault(step))
    throw Violation("a request is out of place", "requests an atomic", "does not");
  expect_equal("the atomic's address", request.address, step.address());
  for (uint32_t offset = 0; offset < inst.access_bytes; ++offset) {
    const WeakMemory::DirtyByte* stored = memory_.dirty_byte(step.pe, step.address() + offset);
    if (stored != nullptr && stored->number < worker.since.next)
      throw Violation("an atomic overtakes a store", "requests it", "writes back first");
  }
  const uint32_t old_value = read_value(homes_.at(step.address()), inst.access_bytes);
  const uint32_t operand = step.b & ~0U >> (32 - 8 * inst.access_bytes);
  memory_.write_home(step.pe, step.address(), inst.access_bytes,
                     Semantics<HostMath>().result(inst.op, old_value, operand, step.c));
  worker.answer = old_value;
}

void UntimedMachine::access_remotely(uint32_t pe, uint32_t thread) {
  const Step step = next_step(pe, thread);
  const bool stores = step.inst.op == Op::RemoteStore;
  Worker& worker = worker_of(step);
  if ((!stores && step.inst.op != Op::RemoteLoad) || worker.answer || must_fault(step))
    throw Violation("a request is out of place", "reaches another scratchpad", "does not");
  const PeCoord owner = place_on_array(step.b).value_or(Place{}).first();
  uint8_t* word = scratchpad_of(number_of(owner)).at(step.a);
  worker.answer = read_value(word, kWordBytes);
  if (stores) write_value(word, kWordBytes, step.c);
}

void UntimedMachine::call_host(const RtlHostCall& call) {
  const Step step = next_step(call.pe, call.thread);
  Worker& worker = worker_of(step);
  if (step.inst.op != Op::Host || worker.answer)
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
      expect_equal("a byte of output", byte,
                   memory_.load(step.pe, worker.since, call.b + offset, 1, byte));
    }
  }
  if (call.number == PAAG_HOST_GROW_HEAP)
    expect_equal("the new heap", call.result, homes_.grow_heap(call.b).value_or(0));
  worker.answer = call.result;
}

}  // namespace paag
