// The Verilated side of bridge.h. paag-cosim compiles it with the RTL, by the Makefile here.
#include "bridge.h"

#include <cstdarg>
#include <cstdio>
#include <optional>
#include <string>

#include "Vbench.h"
#include "Vbench__Dpi.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace paag {
namespace {

BenchWorld& as_world(void* handle) { return *static_cast<BenchWorld*>(handle); }

// Verilator prints a failed assertion's message and then stops, with no word on whose it is.
thread_local BenchWorld* current_world = nullptr;
thread_local std::string printed;

// Whatever has no reset starts with arbitrary bits, the same in every run.
struct Context : VerilatedContext {
  Context() {
    threads(1);
    randReset(2);
    randSeed(1);
    traceEverOn(VM_TRACE != 0);
  }
};

class VerilatedBench : public Testbench {
 public:
  explicit VerilatedBench(BenchWorld& world) : world_(world) {
    scope_ = svGetScopeFromName("TOP.paag_testbench");
    model_.world_i = reinterpret_cast<uintptr_t>(&world);
    model_.clk_i = 0;
    select(0, 0, false, 0);
  }

  void tick(const BenchInputs& inputs) override {
    enter();
    model_.reset_i = inputs.reset;
    model_.halt_i = inputs.halt;
    model_.simd_by_default_i = inputs.simd_by_default;
    model_.entry_i = inputs.entry;
    model_.arguments_i = inputs.arguments;
    model_.code_end_i = inputs.code_end;
    model_.data_begin_i = inputs.data_begin;
    model_.heap_end_i = inputs.heap_end;
    context_.assertOn(was_reset_);
    was_reset_ |= !inputs.reset;
    for (const int half : {0, 1}) {
      model_.clk_i = 1 - half;
      model_.eval();
#if VM_TRACE
      if (recorded_) waves_.dump(2 * *recorded_ + half);
#endif
    }
    recorded_.reset();
  }

  bool open_waves([[maybe_unused]] const char* file) override {
#if VM_TRACE
    model_.trace(&waves_, 0);
    waves_.open(file);
    return waves_.isOpen();
#else
    return false;
#endif
  }
  void record_tick(uint64_t cycle) override { recorded_ = cycle; }

  uint64_t counter(uint32_t pe, uint32_t number) override {
    select(pe, number, false, 0);
    return paag_selected_count();
  }

  int peek_cache(uint32_t pe, uint32_t address) override {
    select(pe, 0, true, address);
    const int byte = paag_selected_byte();
    select(0, 0, false, 0);
    return byte;
  }

  uint8_t peek_home(uint32_t address, uint8_t in_dram) override {
    enter();
    return paag_peek_home(address, in_dram);
  }

  void poke_bank(uint32_t address, uint8_t value) override {
    enter();
    paag_poke_bank(address, value);
    model_.eval();
  }

  void flush_bank() override {
    enter();
    paag_flush_bank();
  }

 private:
  void enter() {
    Verilated::threadContextp(&context_);
    svSetScope(scope_);
    current_world = &world_;
  }

  void select(uint32_t pe, uint32_t counter, bool peeks, uint32_t address) {
    enter();
    paag_select(pe, counter, peeks, address);
    model_.eval();
  }

  BenchWorld& world_;
  Context context_;
  Vbench model_{&context_};
  svScope scope_;
  bool was_reset_ = false;
  std::optional<uint64_t> recorded_;
#if VM_TRACE
  VerilatedVcdC waves_;
#endif
};

}  // namespace
}  // namespace paag

using paag::as_world;

int paag_printf(const char* format, ...) {
  char text[1024];
  va_list arguments;
  va_start(arguments, format);
  const int size = std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  paag::printed = text;
  if (paag::printed.find("%Error") == std::string::npos) std::fputs(text, stderr);
  return size;
}

void vl_stop(const char* /*file*/, int /*line*/, const char* /*scope*/) {
  paag::current_world->assertion_failed(paag::printed.c_str());
}

extern "C" {

[[gnu::visibility("default")]] paag::Testbench* paag_make_testbench(paag::BenchWorld& world) {
  return new paag::VerilatedBench(world);
}

void paag_dram_asked(void* world, svBit writes, int write_address, const svBitVecVal* line,
                     svBit reads, int read_address) {
  as_world(world).dram_asked(writes, write_address, line, reads, read_address);
}

svBit paag_dram_done(void* world, svBit taken, svBitVecVal* line) {
  return as_world(world).dram_done(taken, line);
}

int paag_host_answer(void* world, int pe, svBit* stop) {
  bool stops = false;
  const uint32_t value = as_world(world).host_answer(pe, stops);
  *stop = stops;
  return value;
}

void paag_status_is(void* world, svBit halted, svBit busy, svBit settled, svBit in_launch,
                    svBit simd, int ending, int entry) {
  as_world(world).status_is({halted != 0, busy != 0, settled != 0, in_launch != 0, simd != 0,
                             paag::BenchStatus::Ending(ending), uint32_t(entry)});
}

void paag_active(void* world, int pe, int slot) { as_world(world).active(pe, slot); }

void paag_faulted(void* world, int pe, int pc) { as_world(world).faulted(pe, pc); }

void paag_called(void* world, int pe, int pc, svBit mark, int a, int b, int c) {
  as_world(world).called(pe, pc, mark, a, b, c);
}

void paag_retired(void* world, int pe, int pc, int word, int result) {
  as_world(world).retired(pe, pc, word, result);
}

void paag_requested(void* world, int pe, int access, svBit is_atomic, int address,
                    const svBitVecVal* line, const svBitVecVal* mask) {
  as_world(world).requested(pe, access, is_atomic, address, line, mask);
}

void paag_flushed(void* world, int address, const svBitVecVal* line) {
  as_world(world).flushed(address, line);
}
}
