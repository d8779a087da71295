// One run of a program on the RTL, with DRAM and the host around it. It knows nothing of the model.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rtl_cosim/harness/dram.h"
#include "rtl_cosim/harness/retirement_order.h"
#include "rtl_cosim/verilate/verilated_rtl.h"
#include "sim/control/host_port.h"
#include "sim/control/regions.h"

namespace paag {

struct Waves {
  std::filesystem::path file;  // empty for none
  Cycle begin = 0;
  Cycle end = kNever;
};

class RtlChip : private BenchWorld {
 public:
  struct Job {
    const Settings& settings;
    const Program& program;
    MainMemory& memory;  // is the DRAM, and after finish() has what the homes hold
    Address arguments;
    const RunOptions& options;
    Host& host;
  };

  RtlChip(const VerilatedRtl& rtl, const Job& job, const Waves& waves, RtlObserver& observer);

  // Runs a cycle. False once the chip has stopped and drained, or has broken a rule.
  bool step();

  // All that happened before this cycle has been announced.
  Cycle announced() const;
  Cycle now() const { return now_; }

  // Halts the chip, and gives the outcome when it has drained.
  RunResult finish();

  // A failed assertion, or a port that did not keep to its description.
  const std::optional<std::string>& broken_rule() const { return broken_rule_; }

 private:
  struct Call {
    uint32_t pe;
    Address pc;
    bool mark;
    uint32_t a, b, c;
  };
  struct Answer {
    uint32_t value = 0;
    bool stops = false;
  };
  struct Charge {
    Cycle cycle = kNever;
    Counter slot = Counter::IdleStall;
  };

  void dram_asked(bool writes, uint32_t write_address, const uint32_t* line, bool reads,
                  uint32_t read_address) override;
  bool dram_done(bool taken, uint32_t* line) override;
  uint32_t host_answer(uint32_t pe, bool& stop) override;
  void status_is(const BenchStatus& status) override;
  void active(uint32_t pe, uint32_t slot) override;
  void faulted(uint32_t pe, uint32_t pc) override;
  void called(uint32_t pe, uint32_t pc, bool mark, uint32_t a, uint32_t b, uint32_t c) override;
  void retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) override;
  void requested(uint32_t pe, uint32_t access, bool atomic, uint32_t address, const uint32_t* line,
                 const uint32_t* mask) override;
  void flushed(uint32_t address, const uint32_t* line) override;
  void assertion_failed(const char* message) override;

  void break_rule(std::string rule);
  void watch_for_hangs();
  void follow_launches();
  void close_launch();

  int worker_on(uint32_t pe) const {
    return status_.in_launch ? static_cast<int>(pe) : Host::kSerial;
  }
  void serve_calls();
  Answer serve_mark(const Call& call);
  Answer serve_host_call(const Call& call);
  void stop(Stop stop);
  void fault(Cycle cycle, uint32_t pe, Address pc, std::string action);

  // The counters cover the cycles before this one.
  Cycle counted() const { return std::min({now_, halted_at_, end_}); }
  Counters counters_of(uint32_t pe);
  Counters total_counters();

  Job job_;
  Waves waves_;
  RtlObserver& observer_;
  BenchDram dram_;
  HostPort host_port_;
  Regions regions_;
  RetirementOrder order_;
  BenchInputs inputs_;
  std::unique_ptr<Testbench> bench_;

  Cycle now_ = kNever;  // the cycle in whose middle the RTL stands; all ones before cycle 0
  BenchStatus status_;
  Cycle busy_until_ = 0;
  Cycle halted_at_ = kNever;
  Cycle end_ = kNever;
  bool done_ = false;

  std::vector<Call> calls_;
  std::vector<Answer> answers_;
  std::vector<Charge> last_charges_;
  std::optional<LaunchRecord> launch_;
  std::vector<LaunchRecord> launches_;
  std::optional<Stop> stop_;
  std::optional<std::string> broken_rule_;
};

}  // namespace paag
