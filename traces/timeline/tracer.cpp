#include "traces/timeline/tracer.h"

#include <cstring>

#include "sim/machine.h"

namespace paag {

Tracer::Tracer(const Settings& settings, const Program& program, const Recording& recording)
    : subject_{program, recording.trace_file, {}},
      wanted_(recording.trace_cycles),
      track_of_(settings.pe_count(), kNotTraced),
      now_(wanted_.begin) {
  recording.trace_pes.value_or(Place::whole(settings)).for_each([&](PeCoord coord) {
    const uint32_t pe = coord.row * settings.array_cols + coord.col;
    track_of_[pe] = tracks_.size();
    tracks_.push_back({pe});
    subject_.pes.push_back(coord);
  });
}

// Not before it is needed: a run that is refused must leave an older trace alone.
TraceWriter& Tracer::writer() {
  if (!writer_) writer_ = make_trace_writer(subject_);
  return *writer_;
}

Cycle Tracer::next_sample() const {
  if (!has_begun_) return wanted_.begin;
  return now_ == wanted_.end || (writer_ && writer_->has_failed()) ? kNever : now_ + 1;
}

void Tracer::sample(Chip& chip) {
  if (std::exchange(has_begun_, true)) {
    write_until(chip.cycles_run(), chip, [&](uint32_t pe) { return chip.counters_of(pe); });
    return;
  }
  for (Track& track : tracks_) track.told = ByCause(chip.counters_of(track.pe));
}

void Tracer::retired(const Retirement& retirement) {
  const uint32_t track = track_of_[retirement.pe];
  if (track != kNotTraced) tracks_[track].last = retirement;
}

// A cycle without an instruction goes to the stall whose counter is ahead of the trace.
template <class ReadCounters>
void Tracer::write_until(Cycle cycle, Chip& chip, ReadCounters counters_of) {
  const auto& pes = chip.machine().pes;
  for (; now_ < std::min(cycle, wanted_.end); ++now_) {
    for (Track& track : tracks_) {
      Activity activity{now_, track_of_[track.pe], kIssuing, 0, track.last.thread};
      if (track.last.cycle == now_) {
        activity.pc = track.last.pc;
        activity.result = track.last.result;
        std::memcpy(&activity.word, chip.memory().at(activity.pc), kWordBytes);
      } else {
        if (track.cause == kIdle && pes[track.pe].partition == nullptr) continue;
        const ByCause counted(counters_of(track.pe));
        Cause cause = 1;
        while (cause < kIdle && counted[cause] <= track.told[cause]) ++cause;
        ++track.told[cause];
        if (cause == track.cause) continue;
        activity.cause = cause;
        if (is_wait(cause)) activity.pc = chip.position_of(track.pe).pc;
      }
      track.cause = activity.cause;
      writer().write(activity);
    }
  }
}

void Tracer::finish(Chip& chip, const Statistics& statistics) {
  if (has_begun_ && !writer().has_failed()) {
    write_until(statistics.cycles, chip, [&](uint32_t pe) { return statistics.pes[pe]; });
  }
  writer().write_end({wanted_.begin, now_}, statistics);
  writer().close();
}

}  // namespace paag
