// Which instructions have retired after which waits, in which mode.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "isa/instruction.h"
#include "rtl_cosim/campaign/situations.h"
#include "rtl_cosim/harness/rtl_observer.h"
#include "sim/run.h"

namespace paag {

// What a PE waited for since its previous instruction.
enum class Hazard : uint8_t {
  None,
  Operand,
  Branch,
  Divide,
  Fetch,
  Memory,
  Dma,
  Channel,
  Barrier,
  Host,
  Masked,
};
inline constexpr size_t kHazardCount = static_cast<size_t>(Hazard::Masked) + 1;

struct Bin {
  const Encoding* instruction;
  Hazard hazard;
  Mode mode;

  std::string name() const;

  // The rule by which it cannot be hit, if there is one.
  std::optional<std::string_view> exclusion() const;
};

std::vector<Bin> all_bins();

class Coverage : public RtlObserver {
 public:
  void retired(const RtlRetirement& retirement) override;

  uint64_t hits(const Bin& bin) const { return hits_[index_of(bin)]; }

  // Reachable bins that were not hit, and excluded ones that were.
  std::vector<Bin> holes() const;
  std::vector<Bin> surprises() const;

  // CSV: a row for each instruction and mode, a column for each hazard, "-" where excluded.
  std::string table() const;

  const Situations& situations() const { return situations_; }

 private:
  static size_t index_of(const Bin& bin);

  std::vector<uint64_t> hits_ = std::vector<uint64_t>(all_bins().size());
  Situations situations_;
  std::set<uint32_t> left_;  // the PEs whose last instruction was `end` or `switch`
};

}  // namespace paag
