#include "traces/run_recorder.h"

#include "support/files.h"
#include "traces/report/report_page.h"
#include "traces/timeline/tracer.h"

namespace paag {

RunRecorder::RunRecorder(const Settings& settings, const Program& program, Observer* other)
    : settings_(settings), program_(program), other_(other != nullptr ? other : &nobody_) {}

RunRecorder::~RunRecorder() = default;

void RunRecorder::start(Chip& chip, const Recording& recording, const Technology& technology) {
  recording_ = recording;
  technology_ = technology;
  if (!recording.trace_file.empty()) {
    tracer_ = std::make_unique<Tracer>(settings_, program_, recording);
    watchers_.push_back(tracer_.get());
  }
  if (!recording.report_file.empty()) {
    history_ = std::make_unique<CounterHistory>(settings_.pe_count());
    profile_ = std::make_unique<CodeProfile>(chip.machine());
    watchers_.insert(watchers_.end(), {history_.get(), profile_.get()});
  }
  sample(chip);
}

void RunRecorder::sample(Chip& chip) {
  const bool was_observed = !observers_.empty();
  observers_.clear();
  if (other_ != &nobody_) observers_.push_back(other_);
  next_sample_ = kNever;
  for (Watcher* watcher : watchers_) {
    if (watcher->next_sample() <= chip.cycles_run()) watcher->sample(chip);
    if (watcher->is_observing()) observers_.push_back(watcher);
    next_sample_ = std::min(next_sample_, watcher->next_sample());
  }
  if (observers_.empty() == was_observed) chip.watch(was_observed ? nullptr : this);
}

void RunRecorder::executed(const Execution& execution) {
  for (Observer* observer : observers_) observer->executed(execution);
}

void RunRecorder::retired(const Retirement& retirement) {
  for (Observer* observer : observers_) observer->retired(retirement);
}

void RunRecorder::finish(Chip& chip, const Statistics& statistics, std::string_view outcome) {
  if (history_) {
    history_->finish(statistics);
    profile_->finish(chip, statistics);
    write_file(recording_.report_file, report_page({settings_, technology_, program_, statistics,
                                                    *history_, *profile_, outcome}));
  }
  if (tracer_) tracer_->finish(chip, statistics);
}

}  // namespace paag
