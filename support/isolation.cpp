#include "support/isolation.h"

#include <fcntl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <system_error>

namespace paag {
namespace {

// Follows a whole answer. The exit status would not do: a host that ignores SIGCHLD loses it.
constexpr char kEnd = '\4';

[[noreturn]] void answer(int pipe, unsigned seconds, const std::function<std::string()>& work) try {
  const rlimit time{seconds, seconds}, no_core{0, 0};
  setrlimit(RLIMIT_CPU, &time);
  setrlimit(RLIMIT_CORE, &no_core);
  for (const int crash : {SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV, SIGTRAP}) {
    std::signal(crash, SIG_DFL);
  }
  close(STDERR_FILENO);
  const std::string text = work() + kEnd;
  _exit(write(pipe, text.data(), text.size()) < 0 ? 1 : 0);
} catch (...) {
  _exit(1);
}

}  // namespace

std::optional<std::string> try_in_child(unsigned seconds,
                                        const std::function<std::string()>& work) {
  std::array<int, 2> ends{-1, -1};
  const pid_t child = pipe2(ends.data(), O_CLOEXEC) == 0 ? fork() : -1;
  if (child == 0) answer(ends[1], seconds, work);
  const int error = errno;
  close(ends[1]);
  std::string text;
  std::array<char, 4096> chunk;
  for (ssize_t count; (count = TEMP_FAILURE_RETRY(read(ends[0], &chunk, chunk.size()))) > 0;) {
    text.append(chunk.data(), count);
  }
  close(ends[0]);
  if (child < 0) throw std::system_error(error, std::generic_category(), "cannot start a process");
  TEMP_FAILURE_RETRY(waitpid(child, nullptr, 0));
  if (!text.ends_with(kEnd)) return std::nullopt;
  text.pop_back();
  return text;
}

}  // namespace paag
