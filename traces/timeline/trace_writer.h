// A trace's file format.
#pragma once

#include <fmt/format.h>

#include <cstdio>
#include <memory>

#include "sim/run.h"
#include "traces/causes.h"
#include "traces/recording.h"

namespace paag {

// A PE issues an instruction, or begins a stall that lasts until its next activity.
struct Activity {
  Cycle cycle = 0;
  uint32_t pe = 0;  // among those traced, row by row
  Cause cause = kIssuing;
  Address pc = 0;  // of an issue or a wait; else 0
  uint32_t thread = 0;
  uint32_t word = 0;  // these two of an issue
  uint32_t result = 0;
};

// For something outside the pipeline.
constexpr bool is_wait(Cause cause) {
  return cause >= cause_of(Counter::FetchStall) && cause < kMasked;
}

struct TraceSubject {
  const Program& program;
  std::filesystem::path file;
  std::vector<PeCoord> pes;
};

class TraceWriter {
 public:
  explicit TraceWriter(const TraceSubject& subject);
  virtual ~TraceWriter() = default;

  // In order of cycle, then of PE. Each PE has one in the first cycle.
  virtual void write(const Activity& activity) = 0;

  // `traced` is empty if the run ended before it.
  virtual void write_end(CycleRange traced, const Statistics& statistics) = 0;

  bool has_failed() const { return error_ != 0; }

  // Throws InputError if the file could not be opened or written.
  void close();

 protected:
  template <class... Args>
  void print(fmt::format_string<Args...> format, Args&&... args) {
    fmt::format_to(fmt::appender(buffer_), format, std::forward<Args>(args)...);
    if (buffer_.size() >= kBufferBytes) flush();
  }

  const TraceSubject& subject_;

 private:
  static constexpr size_t kBufferBytes = 1 << 16;

  void flush();

  std::unique_ptr<std::FILE, int (*)(std::FILE*)> file_;
  fmt::memory_buffer buffer_;
  int error_ = 0;
};

std::unique_ptr<TraceWriter> make_perfetto_writer(const TraceSubject& subject);
std::unique_ptr<TraceWriter> make_vcd_writer(const TraceSubject& subject);
std::unique_ptr<TraceWriter> make_instruction_log(const TraceSubject& subject);

// By the file's extension.
std::unique_ptr<TraceWriter> make_trace_writer(const TraceSubject& subject);

}  // namespace paag
