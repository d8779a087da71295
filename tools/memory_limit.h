// A few lines of source can ask a compiler for any amount of memory, as by a vast initialiser, and
// a generated one for any depth of stack.
#pragma once

#include <llvm/Support/Compiler.h>
#include <llvm/Support/ErrorHandling.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <string_view>

#include "support/error.h"

namespace paag {
namespace memory_limit {

constexpr rlim_t kHeapBytes = rlim_t{16} << 30;   // the largest program needs over half
constexpr rlim_t kStackBytes = rlim_t{64} << 20;  // Linux leaves the stack room for twice that

// Safe in a signal handler, and with no memory left.
[[noreturn]] inline void refuse(std::string_view cause) {
  for (const std::string_view part : {std::string_view(program_invocation_short_name), cause}) {
    if (write(STDERR_FILENO, part.data(), part.size()) < 0) break;
  }
  std::_Exit(kRefusedStatus);
}

inline void limit_heap() {
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, kHeapBytes);
  setrlimit(RLIMIT_DATA, &limit);
  llvm::install_out_of_memory_new_handler();
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) {
    refuse(
        ": out of memory (the limit is 16 GiB); shorten the largest initialiser or expansion of a "
        "macro, and fill large arrays at run time or with --in\n");
  });
}

inline void limit_stack() {
  rlimit limit{};
  getrlimit(RLIMIT_STACK, &limit);
  limit.rlim_cur = std::min(limit.rlim_max, kStackBytes);
  setrlimit(RLIMIT_STACK, &limit);

  static std::array<char, 1 << 16> spare;
  static const auto top = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
  const stack_t stack{.ss_sp = spare.data(), .ss_flags = 0, .ss_size = spare.size()};
  sigaltstack(&stack, nullptr);
  struct sigaction action{};
  action.sa_flags = SA_SIGINFO | SA_ONSTACK | SA_RESETHAND;
  action.sa_sigaction = [](int signal, siginfo_t* fault, void*) {
    constexpr rlim_t kLargestFrame = 1 << 20;
    if (top - reinterpret_cast<uintptr_t>(fault->si_addr) < kStackBytes + kLargestFrame) {
      refuse(
          ": the source nests too deeply (the limit is 64 MiB of stack); split the longest chain "
          "of 'else if' or of operators\n");
    }
    std::raise(signal);
  };
  sigaction(SIGSEGV, &action, nullptr);
}

}  // namespace memory_limit

// From now on the process ends with a message where it would take too much.
inline void limit_memory() {
  if (LLVM_ADDRESS_SANITIZER_BUILD) return;  // its shadow memory would count
  memory_limit::limit_heap();
  memory_limit::limit_stack();
}

}  // namespace paag
