// Progress on standard error: one line that changes on a terminal, and a line now and then in a
// log.
#pragma once

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <chrono>

namespace paag::sweep {

class StatusLine {
 public:
  explicit StatusLine(bool quiet) : quiet_(quiet) {}
  StatusLine(const StatusLine&) = delete;
  StatusLine& operator=(const StatusLine&) = delete;
  ~StatusLine() { clear(); }

  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

  void show(std::string_view text) {
    if (quiet_ || seconds() < next_) return;
    next_ = seconds() + (on_terminal_ ? 0.1 : std::clamp(seconds() / 4, 2.0, 60.0));
    clear();
    fmt::print(stderr, "paag-sweep: {}{}", text, on_terminal_ ? "" : "\n");
  }

  void clear() const {
    if (on_terminal_ && !quiet_) std::fputs("\r\x1b[K", stderr);
  }

 private:
  bool quiet_;
  bool on_terminal_ = isatty(STDERR_FILENO) != 0;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double next_ = on_terminal_ ? 0 : 1;
};

}  // namespace paag::sweep
