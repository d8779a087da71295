// Child processes, several at a time. No shell reads their words.
#pragma once

#include <filesystem>

#include "tools/paag-sweep/words.h"

namespace paag::sweep {

struct Process {
  Words words;  // the first is the program's path
  std::filesystem::path folder = ".";
  Words environment{};  // NAME=VALUE, over ours
  std::filesystem::path input = "/dev/null";
  std::filesystem::path output = "/dev/null";
  std::filesystem::path errors = "/dev/null";
  double timeout = 0;  // seconds; 0 for none
};

struct Ending {
  int status = 0;  // after a signal, 128 more than its number
  int signal = 0;
  bool timed_out = false;
};

// Once anything here has been called, SIGINT and SIGTERM only make whatever waits throw this.
struct Interrupted {
  int signal;
};

// Returns early if a child ends.
void rest(double seconds);

// Runs `count` processes, `at_once` at a time, and calls `waiting` now and then. No child outlives
// this call, or this process.
void run_processes(
    size_t count, size_t at_once, const std::function<Process(size_t)>& describe,
    const std::function<void(size_t, Ending)>& ended, const std::function<void()>& waiting = [] {});

struct Answer {
  int status;
  std::string text;  // standard output, or standard error if it failed
};
Answer ask(const Words& words, const std::filesystem::path& folder = ".");

// A path, from `folder`; or a name, among our programs and then on the PATH. Throws InputError.
std::filesystem::path find_program(const std::string& name,
                                   const std::filesystem::path& folder = ".");

// The file's last line that is not indented, which is where a message begins. Empty if none.
std::string last_message(const std::filesystem::path& log);

}  // namespace paag::sweep
