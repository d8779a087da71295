// What the user asked of a workload, checked against its description.
#pragma once

#include <map>

#include "runtime/device/options.h"
#include "tools/paag-workload/catalogue.h"

namespace paag::workloads {

enum class Checking : uint8_t { Reference, Rtl, None };

inline constexpr std::array kWorkloadOptions{
    ExtraOption{"list", nullptr, "name the workloads, and exit"},
    ExtraOption{"size", "small|medium|large", "of the input that is made up (small)"},
    ExtraOption{"seed", "N", "of that input (1)"},
    ExtraOption{"output,o", "FILE", "as --out, for the workload's first output"},
    ExtraOption{"check", "reference|rtl|none", "rtl also runs the RTL in lockstep (reference)"},
};

struct Request {
  // Throws InputError.
  Request(const Entry& entry, const Options& options);

  const Entry& entry;
  std::string_view size;
  uint64_t seed = 1;
  Checking checking = Checking::Reference;
  std::map<std::string_view, double> numbers;
  std::map<std::string_view, std::string_view> choices;
  std::vector<Binding> inputs, outputs;
};

// A line of --list, and what NAME --help prints.
std::string describe_briefly(const Entry& entry);
std::string describe_fully(const Entry& entry);

}  // namespace paag::workloads
