#include "rtl_cosim/lockstep/cosimulate.h"

#include "rtl_cosim/harness/memory_copy.h"
#include "rtl_cosim/lockstep/compare_results.h"
#include "rtl_cosim/lockstep/cycle_checker.h"
#include "rtl_cosim/lockstep/history.h"
#include "rtl_cosim/lockstep/taped_host.h"
#include "rtl_cosim/values/value_checker.h"

namespace paag {
namespace {

// Tells the history, the checker and the caller's observer.
class Audience : public RtlObserver {
 public:
  Audience(History& history, RtlObserver& checker, RtlObserver* other)
      : history_(history), listeners_{&checker} {
    if (other != nullptr) listeners_.push_back(other);
  }

  void retired(const RtlRetirement& retirement) override {
    history_.add(retirement);
    for (RtlObserver* listener : listeners_) listener->retired(retirement);
  }
  void requested(const MemoryRequest& request) override {
    for (RtlObserver* listener : listeners_) listener->requested(request);
  }
  void accepted(const RtlRequest& request) override {
    for (RtlObserver* listener : listeners_) listener->accepted(request);
  }
  void host_called(const RtlHostCall& call) override {
    for (RtlObserver* listener : listeners_) listener->host_called(call);
  }
  void delivered(const RtlDelivery& delivery) override {
    for (RtlObserver* listener : listeners_) listener->delivered(delivery);
  }
  void piece_retired(Cycle cycle, uint32_t pe) override {
    for (RtlObserver* listener : listeners_) listener->piece_retired(cycle, pe);
  }
  void remote_accessed(Cycle cycle, uint32_t pe, uint32_t thread) override {
    for (RtlObserver* listener : listeners_) listener->remote_accessed(cycle, pe, thread);
  }

 private:
  History& history_;
  std::vector<RtlObserver*> listeners_;
};

std::optional<Difference> broken_rule(const RtlChip& chip) {
  if (!chip.broken_rule()) return std::nullopt;
  return Difference{"the RTL breaks a rule of its own: " + *chip.broken_rule(), "", "", chip.now()};
}

Verdict check_cycles(const VerilatedRtl& rtl, const RtlChip::Job& job, const CosimOptions& options,
                     const RecordingHost& tape) {
  History history(job.settings, job.program);
  CycleChecker checker(job.memory);
  Audience audience(history, checker, options.observer);
  RtlChip chip(rtl, job, options.waves, audience);

  RunOptions listed = options.run;
  listed.lists_launches = true;
  RunOptions watched = listed;
  watched.engine = Engine::Reference;
  watched.observer = &checker.model_observer(chip);
  ReplayingHost reference_host(tape);
  Device reference(job.settings, watched, job.program, reference_host);
  copy_memory(job.memory, reference.memory());

  ReplayingHost fast_host(tape);
  std::optional<Device> fast;
  if (options.run.engine == Engine::Fast) {
    copy_memory(job.memory, fast.emplace(job.settings, listed, job.program, fast_host).memory());
  }

  const RunResult expected = reference.run(job.arguments);
  while (!checker.difference() && chip.now() <= expected.statistics.cycles && chip.step()) {
  }
  Verdict verdict{"", chip.finish(), reference.explain(expected.stop)};
  const FinishedRun seen{verdict.result, job.memory, tape.written()};

  if (!checker.difference() && !chip.broken_rule()) checker.compare_the_rest();
  std::optional<Difference> difference = checker.difference();
  if (!difference) difference = broken_rule(chip);
  if (!difference) {
    difference = compare_results(seen, {expected, reference.memory(), reference_host.written()});
  }
  if (difference) {
    verdict.mismatch = history.report(*difference, "model");
  } else if (fast) {
    difference =
        compare_results(seen, {fast->run(job.arguments), fast->memory(), fast_host.written()});
    if (difference) verdict.mismatch = history.report(*difference, "fast engine");
  }
  return verdict;
}

Verdict check_values(const VerilatedRtl& rtl, const RtlChip::Job& job, const CosimOptions& options,
                     const Device& device) {
  History history(job.settings, job.program);
  const std::unique_ptr<Checker> checker =
      make_value_checker(job.settings, job.program, job.memory, job.arguments, options.run);
  Audience audience(history, *checker, options.observer);
  RtlChip chip(rtl, job, options.waves, audience);
  while (!checker->difference() && chip.step()) {
  }
  Verdict verdict{"", chip.finish(), ""};
  if (!checker->difference() && !chip.broken_rule())
    checker->finish(verdict.result.stop, job.memory);

  const std::optional<Difference> difference =
      checker->difference() ? checker->difference() : broken_rule(chip);
  if (difference) verdict.mismatch = history.report(*difference, "expected");
  verdict.stop = device.explain(verdict.result.stop);
  if (verdict.stop.ends_with(':')) verdict.stop += " paag-sim can say more";
  return verdict;
}

}  // namespace

Verdict cosimulate(const VerilatedRtl& rtl, const Settings& settings, Device& device,
                   Address arguments, Host& host, const CosimOptions& options) {
  RecordingHost tape(host);
  const RtlChip::Job job{settings, device.program(), device.memory(), arguments, options.run, tape};
  // A trace or a report is of the model, which runs once more for it.
  const RunRecorder& recorder = device.recorder();
  ReplayingHost replay(tape);
  std::optional<Device> recorded;
  if (recorder.recording().is_wanted()) {
    copy_memory(job.memory, recorded.emplace(settings, options.run, job.program, replay).memory());
    recorded->record(recorder.recording(), recorder.technology());
  }
  Verdict verdict = options.check == Check::Cycles ? check_cycles(rtl, job, options, tape)
                                                   : check_values(rtl, job, options, device);
  if (recorded) recorded->save_recording(recorded->run(arguments));
  return verdict;
}

Verdict cosimulate(const VerilatedRtl& rtl, const Settings& settings, const Program& program,
                   const CosimOptions& options) {
  QuietHost host;
  Device device(settings, {.engine = Engine::Reference, .translation = {}}, program, host);
  return cosimulate(rtl, settings, device, device.load_arguments({}), host, options);
}

}  // namespace paag
