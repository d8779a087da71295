// Steps through the traced cycles one by one, and tells a writer what each PE did in them.
#pragma once

#include "traces/timeline/trace_writer.h"
#include "traces/watcher.h"

namespace paag {

class Tracer final : public Watcher {
 public:
  Tracer(const Settings& settings, const Program& program, const Recording& recording);

  Cycle next_sample() const override;
  void sample(Chip& chip) override;
  bool is_observing() const override { return has_begun_ && next_sample() != kNever; }
  void retired(const Retirement& retirement) override;

  // Throws InputError.
  void finish(Chip& chip, const Statistics& statistics);

 private:
  static constexpr uint32_t kNotTraced = UINT32_MAX;

  struct Track {
    uint32_t pe;
    ByCause told{};  // the PE's stalls, as far as the trace has come
    Cause cause = kCauseCount;
    Retirement last{.cycle = kNever, .pe = 0, .pc = 0, .result = 0};
  };

  TraceWriter& writer();
  template <class ReadCounters>
  void write_until(Cycle cycle, Chip& chip, ReadCounters counters_of);

  TraceSubject subject_;
  CycleRange wanted_;
  std::vector<Track> tracks_;
  std::vector<uint32_t> track_of_;  // by PE
  bool has_begun_ = false;
  Cycle now_;
  std::unique_ptr<TraceWriter> writer_;
};

}  // namespace paag
