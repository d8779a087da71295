// The Verilated side of bridge.h. paag-cosim compiles it with the RTL, by the Makefile here.
#include "bridge.h"

#include <cstdarg>
#include <cstdio>
#include <optional>
#include <string>
#include <vector>

#include "Vbench.h"
#include "Vbench__Dpi.h"
#if VM_TRACE
#include "verilated_vcd_c.h"
#endif

namespace paag {
namespace {

// Verilator calls out, and stops at a failed assertion, with no word on which model it runs.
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

std::string back_door_name(size_t bank) {
  return "TOP.paag_testbench.u_chip.gen_clusters[" + std::to_string(bank) +
         "].u_cluster.u_bank.u_backdoor";
}

class VerilatedBench : public Testbench {
 public:
  explicit VerilatedBench(BenchWorld& world) : world_(world) {
    scope_ = svGetScopeFromName("TOP.paag_testbench");
    while (const svScope door = svGetScopeFromName(back_door_name(back_doors_.size()).c_str())) {
      back_doors_.push_back(door);
    }
    model_.clk_i = 0;
    select(0, 0, false, 0);
  }

  void tick(const BenchInputs& inputs) override {
    enter();
    model_.reset_i = inputs.reset;
    model_.halt_i = inputs.halt;
    model_.simd_by_default_i = inputs.simd_by_default;
    model_.threads_by_default_i = inputs.threads_by_default;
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
    enter_home_of(address);
    return paag_peek_home(address, in_dram);
  }

  void poke_bank(uint32_t address, uint8_t value) override {
    enter_home_of(address);
    paag_poke_bank(address, value);
    model_.eval();
  }

  void flush_banks() override {
    enter();
    for (const svScope door : back_doors_) {
      svSetScope(door);
      paag_flush_bank();
    }
  }

 private:
  void enter() {
    Verilated::threadContextp(&context_);
    svSetScope(scope_);
    current_world = &world_;
  }

  void enter_home_of(uint32_t address) {
    enter();
    svSetScope(back_doors_.at(paag_home_of(address)));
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
  std::vector<svScope> back_doors_;
  bool was_reset_ = false;
  std::optional<uint64_t> recorded_;
#if VM_TRACE
  VerilatedVcdC waves_;
#endif
};

}  // namespace
}  // namespace paag

using paag::current_world;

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
  current_world->assertion_failed(paag::printed.c_str());
}

extern "C" {

[[gnu::visibility("default")]] paag::Testbench* paag_make_testbench(paag::BenchWorld& world) {
  return new paag::VerilatedBench(world);
}

void paag_dram_asked(int bank, svBit writes, int write_address, const svBitVecVal* line,
                     svBit reads, int read_address) {
  current_world->dram_asked(bank, writes, write_address, line, reads, read_address);
}

svBit paag_dram_done(int bank, svBit taken, svBitVecVal* line) {
  return current_world->dram_done(bank, taken, line);
}

int paag_host_answer(int pe, svBit* stop) {
  bool stops = false;
  const uint32_t value = current_world->host_answer(pe, stops);
  *stop = stops;
  return value;
}

void paag_status_is(svBit halted, svBit busy, svBit settled, svBit in_launch, int ending,
                    long long working, long long simd) {
  current_world->status_is({halted != 0, busy != 0, settled != 0, in_launch != 0,
                            paag::BenchStatus::Ending(ending), uint64_t(working), uint64_t(simd)});
}

void paag_launched(int entry, svBit simd, int threads, int place, svBit more) {
  current_world->launched(
      {uint32_t(entry), simd != 0, uint32_t(threads), uint32_t(place), more != 0});
}

void paag_active(int pe, int thread, int slot) { current_world->active(pe, thread, slot); }

void paag_faulted(int pe, int pc) { current_world->faulted(pe, pc); }

void paag_piece_faulted(int pe) { current_world->piece_faulted(pe); }

void paag_called(int pe, int thread, int pc, svBit mark, int a, int b, int c) {
  current_world->called({uint32_t(pe), uint32_t(thread), uint32_t(pc), mark != 0, uint32_t(a),
                         uint32_t(b), uint32_t(c)});
}

void paag_retired(int pe, int pc, int word, int result) {
  current_world->retired(pe, pc, word, result);
}

void paag_requested(int pe, svBit by_dma, int access, int address) {
  current_world->requested(pe, by_dma, access, address);
}

void paag_piece_retired(int pe) { current_world->piece_retired(pe); }

void paag_accepted(int pe, int asker, svBit by_dma, int access, svBit is_atomic, int address,
                   const svBitVecVal* line, const svBitVecVal* mask) {
  current_world->accepted({uint32_t(pe), uint32_t(asker), by_dma != 0, uint32_t(access),
                           is_atomic != 0, uint32_t(address), line, mask});
}

void paag_remote_accessed(int pe, int thread) { current_world->remote_accessed(pe, thread); }

void paag_delivered(int cluster, int place, int sender_row, int sender_col, int word) {
  current_world->delivered({uint32_t(cluster), uint32_t(place), uint32_t(sender_row),
                            uint32_t(sender_col), uint32_t(word)});
}

void paag_flushed(int address, const svBitVecVal* line) { current_world->flushed(address, line); }
}
