// RtlChip's side of host calls, region marks and stops.
#include <algorithm>

#include "rtl_cosim/harness/rtl_chip.h"

namespace paag {

void RtlChip::called(const BenchCall& call) { calls_.push_back(call); }

uint32_t RtlChip::host_answer(uint32_t pe, bool& stop) {
  stop = answers_[pe].stops;
  return answers_[pe].value;
}

// A call that stops a SIMD row stops it for the lanes that follow too.
void RtlChip::serve_calls() {
  std::optional<PeCoord> stopped_row;
  for (const BenchCall& call : calls_) {
    PeCoord row = place_of(call.pe, job_.settings);
    row.col /= static_cast<int>(job_.settings.cluster_cols);
    if (is_simd(call.pe) && row == stopped_row) continue;
    answers_[call.pe] = call.mark ? serve_mark(call) : serve_host_call(call);
    if (answers_[call.pe].stops && is_simd(call.pe)) stopped_row = row;
  }
  calls_.clear();
}

RtlChip::Answer RtlChip::serve_mark(const BenchCall& call) {
  const auto peek = [&](Address address) -> uint8_t {
    const int cached = bench_->peek_cache(call.pe, address);
    return cached >= 0 ? cached : bench_->peek_home(address, *job_.memory.at(address));
  };
  const std::optional<std::string> refusal = regions_.mark(worker_of(call), call.a, now_, peek);
  if (refusal) fault(now_, call.pe, call.pc, *refusal);
  return {.stops = refusal.has_value()};
}

RtlChip::Answer RtlChip::serve_host_call(const BenchCall& call) {
  MainMemory& dram = job_.memory;
  uint8_t* const bytes = dram.at(call.b);

  // The host port reads DRAM, so for the call's duration that shows what the homes hold.
  const bool prints = call.a == PAAG_HOST_WRITE_OUT || call.a == PAAG_HOST_WRITE_ERR;
  uint32_t size = prints && dram.readable(call.b, call.c) ? call.c : 0;
  const std::vector<uint8_t> covered(bytes, bytes + size);
  for (uint32_t i = 0; i < size; ++i) bytes[i] = bench_->peek_home(call.b + i, bytes[i]);

  const HostPort::Answer answer = host_port_.call(worker_of(call), call.a, call.b, call.c, !stop_);
  if (call.a == PAAG_HOST_READ) {
    size = answer.value;
    for (uint32_t i = 0; i < size; ++i) bench_->poke_bank(call.b + i, bytes[i]);
  }
  if (call.a == PAAG_HOST_GROW_HEAP) inputs_.heap_end = dram.mapped_end();
  observer_.host_called({now_,
                         call.pe,
                         call.thread,
                         call.a,
                         call.b,
                         call.c,
                         answer.value,
                         {reinterpret_cast<const char*>(bytes), size}});
  std::ranges::copy(covered, bytes);

  if (!answer.fault.empty()) fault(now_, call.pe, call.pc, answer.fault);
  if (answer.exits) {
    stop({.cycle = now_, .exit_status = static_cast<uint8_t>(answer.value), .witnesses = {}});
  }
  return {answer.value, answer.exits || !answer.fault.empty()};
}

void RtlChip::faulted(uint32_t pe, uint32_t pc) { fault(now_, pe, pc, "faults"); }

// The engine does not keep the transfer's instruction.
void RtlChip::piece_faulted(uint32_t pe) { fault(now_, pe, 0, "has DMA go where it may not"); }

void RtlChip::fault(Cycle cycle, uint32_t pe, Address pc, std::string action) {
  const Witness witness{place_of(pe, job_.settings), {.pc = pc}, std::move(action), ""};
  stop({Stop::Cause::Fault, cycle, 0, {witness}});
}

// Keeps the earliest; within a cycle a fault before an exit, then the lowest PE.
void RtlChip::stop(Stop stop) {
  const bool beats_earlier =
      !stop_ || (stop.cycle == stop_->cycle && !stop.witnesses.empty() &&
                 (stop_->witnesses.empty() || stop.witnesses[0].pe < stop_->witnesses[0].pe));
  if (beats_earlier) stop_ = std::move(stop);
  busy_until_ = std::max(busy_until_, stop_->cycle + 1);
}

}  // namespace paag
