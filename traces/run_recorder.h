// Makes the trace and the report of a run. The chip has one sampler and one observer, so this
// stands for all who watch it.
#pragma once

#include <memory>
#include <vector>

#include "traces/energy/technology.h"
#include "traces/recording.h"
#include "traces/watcher.h"

namespace paag {

class CounterHistory;
class CodeProfile;
class Tracer;

class RunRecorder final : public Sampler, private Observer {
 public:
  // `other` is the run's own observer, if it has one.
  RunRecorder(const Settings& settings, const Program& program, Observer* other);
  ~RunRecorder() override;

  // Before the run.
  void start(Chip& chip, const Recording& recording, const Technology& technology);
  const Recording& recording() const { return recording_; }
  const Technology& technology() const { return technology_; }

  // Writes the rest. `outcome` says how the run ended. Throws InputError.
  void finish(Chip& chip, const Statistics& statistics, std::string_view outcome);

  Cycle next_sample() const override { return next_sample_; }
  void sample(Chip& chip) override;

 private:
  void executed(const Execution& execution) override;
  void retired(const Retirement& retirement) override;
  void requested(const MemoryRequest& request) override { other_->requested(request); }
  void atomic_performed(const Execution& execution) override {
    other_->atomic_performed(execution);
  }
  void met(Place scope) override { other_->met(scope); }
  void launch_ended() override { other_->launch_ended(); }

  const Settings& settings_;
  const Program& program_;
  Observer nobody_;
  Observer* other_;
  Recording recording_;
  Technology technology_;
  std::unique_ptr<Tracer> tracer_;
  std::unique_ptr<CounterHistory> history_;
  std::unique_ptr<CodeProfile> profile_;
  std::vector<Watcher*> watchers_;
  std::vector<Observer*> observers_;
  Cycle next_sample_ = kNever;
};

}  // namespace paag
