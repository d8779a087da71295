#include "runtime/device/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <csignal>

#include "support/text.h"

namespace paag {
namespace {

// Whole lines at growing intervals suit both a terminal, which the program shares, and a log.
constexpr double kFirstReportSeconds = 3;
constexpr double kLongestIntervalSeconds = 30;

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Progress::Progress(bool quiet) : quiet_(quiet), next_report_(kFirstReportSeconds) {
  interrupted = 0;
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = 1; };
  action.sa_flags = SA_RESETHAND;
  sigaction(SIGINT, &action, nullptr);
}

double Progress::seconds() const {
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

bool Progress::operator()(Cycle now) {
  if (const double elapsed = seconds(); !quiet_ && elapsed >= next_report_) {
    fmt::print(stderr, "  at cycle {} after {:.0f} s; Ctrl-C shows what each PE is doing\n",
               with_commas(now), elapsed);
    next_report_ = elapsed + std::min(elapsed, kLongestIntervalSeconds);
  }
  return interrupted == 0;
}

}  // namespace paag
