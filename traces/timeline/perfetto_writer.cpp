// The JSON trace events that Perfetto opens. Each PE has a track of its functions, with its waits
// below them. Times are in microseconds, and a nanosecond stands for a cycle.
#include <llvm/Support/JSON.h>

#include <set>
#include <unordered_map>

#include "support/text.h"
#include "traces/code_index.h"
#include "traces/measures.h"
#include "traces/page/html.h"
#include "traces/timeline/trace_writer.h"

namespace paag {
namespace {

std::string json_string(std::string_view text) {
  std::string quoted;
  llvm::raw_string_ostream(quoted) << llvm::json::Value(as_utf8(text));
  return quoted;
}

std::string microseconds(Cycle cycle) {
  return fmt::format("{}.{:03}", cycle / 1000, cycle % 1000);
}

class PerfettoWriter final : public TraceWriter {
 public:
  explicit PerfettoWriter(const TraceSubject& subject)
      : TraceWriter(subject), index_(subject.program), tracks_(subject.pes.size()) {
    print(R"({{"displayTimeUnit":"ns","otherData":{{"version":1,"simulator":"{}"}},"traceEvents":[)"
          "\n"
          R"({{"ph":"M","pid":{},"name":"process_name","args":{{"name":"launches"}}}})",
          PAAG_VERSION, kLaunches);
    event(R"("ph":"M","pid":{},"name":"process_name","args":{{"name":"PEs"}})", kPes);
    for (uint32_t pe = 0; pe < tracks_.size(); ++pe) {
      name_track(kPes, kFirstTrack + pe, name_of(subject.pes[pe]));
    }
  }

  void write(const Activity& activity) override {
    count_until(activity.cycle);
    Track& track = tracks_[activity.pe];
    if (std::exchange(track.is_waiting, false)) end_slice(activity);
    const Code* code = activity.pc == 0 ? nullptr : &code_at(activity.pc);
    const std::string* function = code != nullptr ? code->function : track.function;
    if (activity.cause == kIdle) function = nullptr;
    if (function != track.function) {
      if (track.function != nullptr) end_slice(activity, track.instructions);
      track = {.function = function};
      if (function != nullptr) begin_slice(activity, R"("cat":"function","name":)" + *function);
    }
    if (activity.cause == kIssuing) {
      ++track.instructions;
      ++instructions_;
    } else if (is_wait(activity.cause)) {
      track.is_waiting = true;
      begin_slice(activity, fmt::format(R"("cat":"wait","name":"{}","args":{{"line":{}}})",
                                        cause_name(activity.cause), code ? code->line : "\"\""));
    }
  }

  void write_end(CycleRange traced, const Statistics& statistics) override {
    if (traced.begin != traced.end) {
      for (uint32_t pe = 0; pe < tracks_.size(); ++pe) write({traced.end, pe, kIdle});
      write_rate(traced.end);
      write_launches(traced, statistics);
    }
    print("\n]}}\n");
  }

 private:
  static constexpr uint32_t kLaunches = 1;
  static constexpr uint32_t kPes = 2;
  static constexpr uint32_t kFirstTrack = 10;  // a thread with its process's number is special
  static constexpr Cycle kRateCycles = 256;

  // As JSON.
  struct Code {
    const std::string* function;
    std::string line;
  };
  struct Track {
    const std::string* function = nullptr;
    uint64_t instructions = 0;
    bool is_waiting = false;
  };

  template <class... Args>
  void event(fmt::format_string<Args...> fields, Args&&... args) {
    print(",\n{{");
    print(fields, std::forward<Args>(args)...);
    print("}}");
  }

  void name_track(uint32_t process, uint32_t track, std::string_view name) {
    event(R"("ph":"M","pid":{},"tid":{},"name":"thread_name","args":{{"name":"{}"}})", process,
          track, name);
  }

  void begin_slice(const Activity& at, std::string_view fields) {
    event(R"("ph":"B","pid":{},"tid":{},"ts":{},{})", kPes, kFirstTrack + at.pe,
          microseconds(at.cycle), fields);
  }

  void end_slice(const Activity& at, std::optional<uint64_t> instructions = {}) {
    event(R"("ph":"E","pid":{},"tid":{},"ts":{}{})", kPes, kFirstTrack + at.pe,
          microseconds(at.cycle),
          instructions ? fmt::format(R"(,"args":{{"instructions":{}}})", *instructions) : "");
  }

  const Code& code_at(Address pc) {
    const auto [entry, is_new] = code_.try_emplace(pc);
    if (is_new) {
      entry->second = {&*functions_.insert(json_string(subject_.program.function_at(pc))).first,
                       json_string(index_.line_at(pc))};
    }
    return entry->second;
  }

  void count_until(Cycle cycle) {
    if (counted_from_ == kNever) counted_from_ = cycle;
    if (cycle - counted_from_ < kRateCycles) return;
    write_rate(counted_from_ + kRateCycles);
    if (cycle - counted_from_ >= kRateCycles) write_rate(cycle);
  }

  void write_rate(Cycle until) {
    if (until == counted_from_) return;
    event(R"("ph":"C","pid":{},"ts":{},"name":"instructions","args":{{"per cycle":{:.4g}}})", kPes,
          microseconds(counted_from_),
          static_cast<double>(std::exchange(instructions_, 0)) / (until - counted_from_));
    counted_from_ = until;
  }

  // Partitions that run at once get a track each.
  void write_launches(CycleRange traced, const Statistics& statistics) {
    const uint32_t first_track = kFirstTrack + tracks_.size();
    uint32_t named = 0;
    uint32_t partition = 0;
    Cycle previous_begin = kNever;
    for (const LaunchRecord& launch : statistics.launches) {
      partition = std::exchange(previous_begin, launch.begin) == launch.begin ? partition + 1 : 0;
      const Cycle begin = std::max(launch.begin, traced.begin);
      const Cycle end = std::min(launch.begin + launch.cycles, traced.end);
      if (begin >= end) continue;
      for (; named <= partition; ++named) name_track(kLaunches, first_track + named, "partition");
      event(R"("ph":"X","pid":{},"tid":{},"ts":{},"dur":{},"cat":"launch","name":{},)"
            R"("args":{{"mode":"{}","first":"{}","last":"{}","threads":{}}})",
            kLaunches, first_track + partition, microseconds(begin), microseconds(end - begin),
            *code_at(launch.entry).function, name_of(launch.mode), name_of(launch.place.first()),
            name_of(launch.place.last()), launch.threads);
    }
  }

  CodeIndex index_;
  std::vector<Track> tracks_;
  std::set<std::string> functions_;
  std::unordered_map<Address, Code> code_;
  Cycle counted_from_ = kNever;
  uint64_t instructions_ = 0;
};

}  // namespace

std::unique_ptr<TraceWriter> make_perfetto_writer(const TraceSubject& subject) {
  return std::make_unique<PerfettoWriter>(subject);
}

}  // namespace paag
