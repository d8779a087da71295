// A few lines of source can ask a compiler for any amount of memory, as by a vast initialiser.
#pragma once

#include <llvm/Support/Compiler.h>
#include <llvm/Support/ErrorHandling.h>
#include <sys/resource.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>

namespace paag {

// From now on the process ends with a message where it would take too much.
inline void limit_memory() {
  if (LLVM_ADDRESS_SANITIZER_BUILD) return;        // its shadow memory would count
  constexpr rlim_t kMostBytes = rlim_t{16} << 30;  // the largest program needs over half
  constexpr int kRefused = 125;
  rlimit limit{};
  getrlimit(RLIMIT_DATA, &limit);
  limit.rlim_cur = std::min(limit.rlim_cur, kMostBytes);
  setrlimit(RLIMIT_DATA, &limit);
  llvm::install_out_of_memory_new_handler();
  llvm::install_bad_alloc_error_handler([](void*, const char*, bool) {
    std::fprintf(stderr,
                 "%s: out of memory (the limit is 16 GiB); shorten the largest initialiser or "
                 "expansion of a macro, and fill large arrays at run time or with --in\n",
                 program_invocation_short_name);
    std::_Exit(kRefused);
  });
}

}  // namespace paag
