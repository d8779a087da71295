// Where paag-cosim meets the Verilated test bench, which is built and loaded at run time.
#pragma once

#include <cstdint>

namespace paag {

// What the test bench's registers take at the next clock edge.
struct BenchInputs {
  bool reset = false;
  bool halt = false;
  bool simd_by_default = false;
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
  bool simd = false;
  Ending ending = Ending::None;
  uint32_t launch_entry = 0;
};

// The world outside the chip. A line is an array of words, and a mask has a bit for each byte.
class BenchWorld {
 public:
  virtual ~BenchWorld() = default;

  // At the edge that ends a cycle.
  virtual void dram_asked(bool writes, uint32_t write_address, const uint32_t* line, bool reads,
                          uint32_t read_address) = 0;
  virtual bool dram_done(bool taken, uint32_t* line) = 0;
  virtual uint32_t host_answer(uint32_t pe, bool& stop) = 0;

  // In the middle of the next: first the status, then PE by PE.
  virtual void status_is(const BenchStatus& status) = 0;
  virtual void active(uint32_t pe, uint32_t slot) = 0;  // unless it is idle
  virtual void faulted(uint32_t pe, uint32_t pc) = 0;
  virtual void called(uint32_t pe, uint32_t pc, bool mark, uint32_t a, uint32_t b, uint32_t c) = 0;
  virtual void retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) = 0;
  virtual void requested(uint32_t pe, uint32_t access, bool atomic, uint32_t address,
                         const uint32_t* line, const uint32_t* mask) = 0;

  // From Testbench::flush_bank.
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
  virtual void flush_bank() = 0;
};

using TestbenchFactory = Testbench*(BenchWorld& world);
inline constexpr const char* kTestbenchFactoryName = "paag_make_testbench";

}  // namespace paag
