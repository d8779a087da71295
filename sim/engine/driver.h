// What moves the machine through time.
#pragma once

#include "support/types.h"

namespace paag {

class Driver {
 public:
  virtual ~Driver() = default;

  // Simulates the cycles before `limit`. It returns early if nothing is left to do, or if serial
  // code wants a job; then it may be called again with the same limit.
  virtual void advance(Cycle limit) = 0;
};

}  // namespace paag
