// The records of finished runs: in the sweep's folder, and in the user's cache for other sweeps.
#pragma once

#include "sim/translate/translation_cache.h"
#include "tools/paag-sweep/job.h"

namespace paag::sweep {

class Store {
 public:
  Store();

  // A record that running the job again would only repeat.
  std::optional<Record> find(const Job& job) const;

  // That of a job that has just ended. Gives nothing if it has left none.
  std::optional<Record> collect(const Job& job) const;

 private:
  TranslationCache shared_;
};

}  // namespace paag::sweep
