#include "sim/engine/systemc_model.h"

#include <fmt/core.h>

#include <deque>
#include <mutex>
#include <systemc>

#include "sim/engine/run_ahead.h"
#include "sim/machine.h"

// The SystemC library refers to this, though only its own main calls it.
extern "C" [[gnu::visibility("default"), gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) {
  return 1;
}

namespace paag {
namespace {

using sc_core::sc_module;
using sc_core::sc_module_name;
using sc_core::sc_time;

// Makes a context SystemC's current one, for as long as it lives.
class Turn {
 public:
  explicit Turn(sc_core::sc_simcontext* context) { sc_core::sc_curr_simcontext = context; }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;
  ~Turn() { sc_core::sc_curr_simcontext = outer_; }

 private:
  static inline std::mutex mutex;
  std::scoped_lock<std::mutex> lock_{mutex};
  sc_core::sc_simcontext* outer_ = sc_core::sc_curr_simcontext;
};

// A PE or a row controller, which makes its attempt on the rising edge.
class SequencerModule : public sc_module {
 public:
  SC_HAS_PROCESS(SequencerModule);
  SequencerModule(const sc_module_name& name, sc_core::sc_clock& clock, Sequencer& sequencer,
                  const Cycle& now)
      : sc_module(name), sequencer_(sequencer), now_(now) {
    SC_METHOD(tick);
    sensitive << clock.posedge_event();
    dont_initialize();
  }

 private:
  // It polls its channels, so that it would show a wake-up that the fast engine loses.
  void tick() {
    if (sequencer_.due() <= now_ || sequencer_.is_listening()) sequencer_.run(now_ + 1);
  }

  Sequencer& sequencer_;
  const Cycle& now_;
};

// Clocks every module in every cycle. The fabric and the host port take the cycle's requests on the
// falling edge.
class ReferenceEngine : public sc_module {
 public:
  SC_HAS_PROCESS(ReferenceEngine);
  ReferenceEngine(const sc_module_name& name, Machine& machine, const sc_time& period)
      : sc_module(name), machine_(machine), clock_("clock", period) {
    for (Sequencer& sequencer : machine.sequencers) {
      const size_t number = sequencer.number();
      const std::string label = number < machine.pes.size()
                                    ? fmt::format("pe_{}", number)
                                    : fmt::format("row_controller_{}", number - machine.pes.size());
      modules_.emplace_back(label.c_str(), clock_, sequencer, machine.horizon);
    }
    SC_METHOD(step_fabric);
    sensitive << clock_.negedge_event();
    dont_initialize();
  }

 private:
  void step_fabric() {
    for (const Pe& pe : machine_.pes) {
      if (pe.driver->is_requesting()) pe.driver->serve();
    }
    machine_.fabric.step_all(machine_.horizon);
    if (Observer* observer = machine_.observer) {
      machine_.observer_stopped = !observer->cycle_ended(machine_.horizon);
    }
    // Those that were woken work out when they go on, but make no attempt before the next cycle.
    ++machine_.horizon;
    for (Sequencer* woken : std::exchange(machine_.woken, {})) woken->run(machine_.horizon);
    const bool busy = machine_.is_busy() || machine_.fabric.due() != kNever;
    if (!busy || machine_.observer_stopped || machine_.job_wanted != kNever) sc_core::sc_pause();
  }

  Machine& machine_;
  sc_core::sc_clock clock_;
  std::deque<SequencerModule> modules_;
};

// Does an epoch's work in one activation.
class FastEngine : public sc_module {
 public:
  SC_HAS_PROCESS(FastEngine);
  FastEngine(const sc_module_name& name, Machine& machine, const sc_time& period,
             const Cycle& limit)
      : sc_module(name), machine_(machine), schedule_(machine), period_(period), limit_(limit) {
    SC_METHOD(run_epoch);
  }

 private:
  void run_epoch() {
    schedule_.advance(limit_);
    if (machine_.job_wanted == kNever) {
      next_trigger(sc_time::from_value(limit_ * period_.value()) - sc_core::sc_time_stamp());
    } else {
      next_trigger(sc_core::SC_ZERO_TIME);
      sc_core::sc_pause();
    }
  }

  Machine& machine_;
  RunAhead schedule_;
  sc_time period_;
  const Cycle& limit_;
};

// A context elaborates only once, so each machine gets a new one.
class SystemCModel final : public Driver {
 public:
  SystemCModel(Machine& machine, Engine engine) {
    const Turn turn(nullptr);
    context_ = sc_core::sc_curr_simcontext = new sc_core::sc_simcontext;
    constexpr uint64_t kHalfMicrosecondInPs = 500'000;
    period_ = sc_time::from_value(kHalfMicrosecondInPs / machine.settings.array_clock_mhz * 2);
    if (engine == Engine::Fast) {
      engine_ = std::make_unique<FastEngine>("chip", machine, period_, limit_);
    } else {
      engine_ = std::make_unique<ReferenceEngine>("chip", machine, period_);
    }
  }
  SystemCModel(const SystemCModel&) = delete;
  SystemCModel& operator=(const SystemCModel&) = delete;

  ~SystemCModel() override {
    const Turn turn(context_);
    engine_.reset();
    delete context_;
  }

  void advance(Cycle limit) override {
    const Turn turn(context_);
    limit_ = limit;
    sc_core::sc_start(sc_time::from_value(limit * period_.value()) - sc_core::sc_time_stamp());
  }

 private:
  sc_core::sc_simcontext* context_ = nullptr;
  sc_time period_;
  Cycle limit_ = 0;
  std::unique_ptr<sc_module> engine_;
};

}  // namespace

std::unique_ptr<Driver> make_systemc_model(Machine& machine, Engine engine) {
  return std::make_unique<SystemCModel>(machine, engine);
}

}  // namespace paag
