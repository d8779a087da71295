#include "sim/engine/systemc_model.h"

#include <fmt/core.h>

#include <deque>
#include <mutex>
#include <systemc>

#include "sim/cluster/cluster.h"
#include "sim/engine/run_ahead.h"

// The SystemC library refers to this, though only its own main calls it.
extern "C" [[gnu::visibility("default"), gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) {
  return 1;
}

namespace paag {
namespace {

using sc_core::sc_module;
using sc_core::sc_module_name;
using sc_core::sc_time;

// A context elaborates only once, so each machine gets a new one.
class Context {
 public:
  Context() { sc_core::sc_curr_simcontext = new sc_core::sc_simcontext; }
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context() {
    delete sc_core::sc_curr_simcontext;
    sc_core::sc_curr_simcontext = outer_;
  }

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

// Clocks every module in every cycle. The column controllers, the bank and the host port take the
// cycle's requests on the falling edge.
class ReferenceEngine : public sc_module {
 public:
  SC_HAS_PROCESS(ReferenceEngine);
  ReferenceEngine(const sc_module_name& name, Cluster& cluster, const sc_time& period)
      : sc_module(name), cluster_(cluster), clock_("clock", period) {
    for (Sequencer& sequencer : cluster.sequencers) {
      const size_t number = sequencer.number();
      const std::string label = number < cluster.pes.size()
                                    ? fmt::format("pe_{}", number)
                                    : fmt::format("row_controller_{}", number - cluster.pes.size());
      modules_.emplace_back(label.c_str(), clock_, sequencer, cluster.horizon);
    }
    SC_METHOD(serve_requests);
    sensitive << clock_.negedge_event();
    dont_initialize();
  }

 private:
  void serve_requests() {
    bool busy = false;
    for (Sequencer& sequencer : cluster_.sequencers) {
      if (sequencer.is_requesting()) sequencer.serve();
      busy |= sequencer.due() != kNever;
    }
    cluster_.woken.clear();
    if (Observer* observer = cluster_.observer) {
      cluster_.observer_stopped = !observer->cycle_ended(cluster_.horizon);
    }
    ++cluster_.horizon;
    if (!busy || cluster_.observer_stopped) sc_core::sc_pause();
  }

  Cluster& cluster_;
  sc_core::sc_clock clock_;
  std::deque<SequencerModule> modules_;
};

// Does an epoch's work in one activation.
class FastEngine : public sc_module {
 public:
  SC_HAS_PROCESS(FastEngine);
  FastEngine(const sc_module_name& name, Cluster& cluster, const sc_time& period,
             const Cycle& limit)
      : sc_module(name), schedule_(cluster), period_(period), limit_(limit) {
    SC_METHOD(run_epoch);
  }

 private:
  void run_epoch() {
    schedule_.advance(limit_);
    next_trigger(sc_time::from_value(limit_ * period_.value()) - sc_core::sc_time_stamp());
  }

  RunAhead schedule_;
  sc_time period_;
  const Cycle& limit_;
};

}  // namespace

struct SystemCModel::Simulation {
  Context context;
  sc_time period;
  Cycle limit = 0;
  std::unique_ptr<sc_module> engine;
};

SystemCModel::SystemCModel(Cluster& cluster, Engine engine)
    : simulation_(std::make_unique<Simulation>()) {
  Simulation& simulation = *simulation_;
  constexpr uint64_t kHalfMicrosecondInPs = 500'000;
  simulation.period =
      sc_time::from_value(kHalfMicrosecondInPs / cluster.settings.array_clock_mhz * 2);
  if (engine == Engine::Fast) {
    simulation.engine =
        std::make_unique<FastEngine>("cluster", cluster, simulation.period, simulation.limit);
  } else {
    simulation.engine = std::make_unique<ReferenceEngine>("cluster", cluster, simulation.period);
  }
}

SystemCModel::~SystemCModel() = default;

void SystemCModel::advance(Cycle limit) {
  const Cycle cycles = limit - std::exchange(simulation_->limit, limit);
  sc_core::sc_start(sc_time::from_value(cycles * simulation_->period.value()));
}

}  // namespace paag
