// One run of a program on the RTL, with DRAM and the host around it. It knows nothing of the model.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "rtl_cosim/harness/dram.h"
#include "rtl_cosim/harness/launch_log.h"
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
  struct Answer {
    uint32_t value = 0;
    bool stops = false;
  };
  struct Charge {
    Cycle cycle = kNever;
    Counter slot = Counter::IdleStall;
  };

  void dram_asked(uint32_t bank, bool writes, uint32_t write_address, const uint32_t* line,
                  bool reads, uint32_t read_address) override;
  bool dram_done(uint32_t bank, bool taken, uint32_t* line) override;
  uint32_t host_answer(uint32_t pe, bool& stop) override;
  void status_is(const BenchStatus& status) override;
  void launched(const BenchLaunch& launch) override;
  void active(uint32_t pe, uint32_t thread, uint32_t slot) override;
  void faulted(uint32_t pe, uint32_t pc) override;
  void piece_faulted(uint32_t pe) override;
  void called(const BenchCall& call) override;
  void retired(uint32_t pe, uint32_t pc, uint32_t word, uint32_t result) override;
  void requested(uint32_t pe, bool by_dma, uint32_t access, uint32_t address) override;
  void piece_retired(uint32_t pe) override;
  void accepted(const BenchParcel& parcel) override;
  void remote_accessed(uint32_t pe, uint32_t thread) override;
  void delivered(const BenchMessage& message) override;
  void flushed(uint32_t address, const uint32_t* line) override;
  void assertion_failed(const char* message) override;

  void break_rule(std::string rule);
  void watch_for_hangs();
  void follow_launches();

  bool is_simd(uint32_t pe) const { return (status_.simd >> pe & 1) != 0; }
  int worker_of(const BenchCall& call) const {
    const uint32_t worker = call.thread * job_.settings.pe_count() + call.pe;
    return status_.in_launch ? static_cast<int>(worker) : Host::kSerial;
  }
  void serve_calls();
  Answer serve_mark(const BenchCall& call);
  Answer serve_host_call(const BenchCall& call);
  void stop(Stop stop);
  void fault(Cycle cycle, uint32_t pe, Address pc, std::string action);

  // The counters cover the cycles before this one.
  Cycle counted() const { return std::min({now_, halted_at_, end_}); }
  Counters counters_of(uint32_t pe);
  Counters counters_of(Place place);

  Job job_;
  Waves waves_;
  RtlObserver& observer_;
  BenchDram dram_;
  HostPort host_port_;
  Regions regions_;
  LaunchLog launches_;
  RetirementOrder order_;
  BenchInputs inputs_;
  std::unique_ptr<Testbench> bench_;

  Cycle now_ = kNever;  // the cycle in whose middle the RTL stands; all ones before cycle 0
  BenchStatus status_;
  Cycle busy_until_ = 0;
  Cycle last_progress_ = 0;  // of a request or a message
  Cycle halted_at_ = kNever;
  Cycle end_ = kNever;
  bool done_ = false;

  std::vector<BenchCall> calls_;
  std::vector<Answer> answers_;
  std::vector<Charge> last_charges_;
  std::optional<Stop> stop_;
  std::optional<std::string> broken_rule_;
};

}  // namespace paag
