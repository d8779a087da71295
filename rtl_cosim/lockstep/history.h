// Remembers each PE's last instructions, to show what led up to a difference.
#pragma once

#include <deque>
#include <string>
#include <vector>

#include "config/settings.h"
#include "isa/program.h"
#include "rtl_cosim/lockstep/checker.h"

namespace paag {

class History {
 public:
  History(const Settings& settings, const Program& program)
      : settings_(settings), program_(program), pes_(settings.pe_count()) {}

  void add(const RtlRetirement& retirement);

  // `other_side` names whoever expected something else.
  std::string report(const Difference& difference, std::string_view other_side) const;

 private:
  const Settings& settings_;
  const Program& program_;
  std::vector<std::deque<RtlRetirement>> pes_;
};

// "0x10040  add r1, r2, r3 = 0x00000005"
std::string describe(const Retirement& retirement, uint32_t word);

}  // namespace paag
