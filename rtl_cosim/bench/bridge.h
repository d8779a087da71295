// Where paag-cosim meets the Verilated test bench, which is built and loaded at run time.
#pragma once

#include <cstdint>

namespace paag {

// What the test bench's registers take at the next clock edge.
struct BenchInputs {
  bool reset = false;
  bool halt = false;
  bool simd_by_default = false;
  uint32_t threads_by_default = 1;
  uint32_t entry = 0;
  uint32_t arguments = 0;
  uint32_t code_end = 0;
  uint32_t data_begin = 0;
  uint32_t heap_end = 0;
};

struct BenchStatus {
  enum class Ending : uint8_t { None, OfLaunch, WithWordsLeft, OfProgram };  // as ending_e

  bool halted = false;
  bool busy = false;
  bool settled = false;
  bool in_launch = false;
  Ending ending = Ending::None;

  // A bit for each PE
  uint64_t working = 0;  // its partition has not ended
  uint64_t simd = 0;
};

// A `launch` that issues. A place is as in docs/isa.md.
struct BenchLaunch {
  uint32_t entry;
  bool simd;
  uint32_t threads;
  uint32_t place;
  bool more_follow;
};

struct BenchCall {
  uint32_t pe, thread, pc;
  bool mark;
  uint32_t a, b, c;
};

// A request that a bank accepts. A line is an array of words, and a mask has a bit for each byte.
struct BenchParcel {
  uint32_t pe, asker;
  bool by_dma;
  uint32_t access;
  bool atomic;
  uint32_t address;
  const uint32_t* line;
  const uint32_t* mask;
};

// A message that leaves the router of `cluster`.
struct BenchMessage {
  uint32_t cluster, place, sender_row, sender_col, word;
};

// The world outside the chip.
class BenchWorld {
 public:
  virtual ~BenchWorld() = default;

  // At the edge that ends a cycle.
  virtual void dram_asked(uint32_t bank, bool writes, uint32_t write_address, const uint32_t* line,
                          bool reads, uint32_t read_address) = 0;
  virtual bool dram_done(uint32_t bank, bool taken, uint32_t* line) = 0;
  virtual uint32_t host_answer(uint32_t pe, bool& stop) = 0;

  // In the middle of the next: first these,
  virtual void status_is(const BenchStatus& status) = 0;
  virtual void launched(const BenchLaunch& launch) = 0;

  // then PE by PE,
  virtual void active(uint32_t pe, uint32_t thread, uint32_t slot) = 0;  // unless it is idle
  virtual void faulted(uint32_t pe, uint32_t pc) = 0;
  virtual void piece_faulted(uint32_t pe) = 0;
  virtual void called(const BenchCall& call) = 0;
  virtual void retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) = 0;
  virtual void requested(uint32_t pe, bool by_dma, uint32_t access, uint32_t address) = 0;
  virtual void piece_retired(uint32_t pe) = 0;

  // then cluster by cluster.
  virtual void accepted(const BenchParcel& parcel) = 0;
  virtual void remote_accessed(uint32_t pe, uint32_t thread) = 0;
  virtual void delivered(const BenchMessage& message) = 0;

  // From Testbench::flush_banks.
  virtual void flushed(uint32_t address, const uint32_t* line) = 0;

  virtual void assertion_failed(const char* message) = 0;
};

class Testbench {
 public:
  virtual ~Testbench() = default;

  // From the middle of one cycle to the middle of the next.
  virtual void tick(const BenchInputs& inputs) = 0;

  // The next tick's waves go to the file, as those of `cycle`.
  virtual bool open_waves(const char* file) = 0;
  virtual void record_tick(uint64_t cycle) = 0;

  // These take no time. A peek gives -1 for a byte that the PE does not hold.
  virtual uint64_t counter(uint32_t pe, uint32_t number) = 0;
  virtual int peek_cache(uint32_t pe, uint32_t address) = 0;
  virtual uint8_t peek_home(uint32_t address, uint8_t in_dram) = 0;
  virtual void poke_bank(uint32_t address, uint8_t value) = 0;
  virtual void flush_banks() = 0;
};

using TestbenchFactory = Testbench*(BenchWorld& world);
inline constexpr const char* kTestbenchFactoryName = "paag_make_testbench";

}  // namespace paag
