// Compiles traces to host code with LLVM ORC, which starts up only when first needed.
#pragma once

#include <memory>

#include "config/settings.h"
#include "sim/pe/code.h"
#include "sim/run.h"
#include "sim/translate/trace.h"
#include "sim/translate/translation_cache.h"

namespace paag {

class HostCompiler {
 public:
  explicit HostCompiler(const std::filesystem::path& cache_folder);
  ~HostCompiler();

  // Gives the trace its exits and its function, which lives as long as this compiler.
  void compile(Trace& trace, const Code& code, const Settings& settings);

  const TranslationReport& report() const { return report_; }

 private:
  struct Jit;

  TranslationCache cache_;
  std::unique_ptr<Jit> jit_;
  TranslationReport report_;
};

}  // namespace paag
