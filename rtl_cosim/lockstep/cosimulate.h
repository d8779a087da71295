// Runs a program on the RTL and checks it.
#pragma once

#include <string>

#include "rtl_cosim/harness/rtl_chip.h"
#include "runtime/device/device.h"

namespace paag {

inline constexpr int kMismatchStatus = 121;

enum class Check : uint8_t { Cycles, Values };

struct CosimOptions {
  Check check = Check::Cycles;
  RunOptions run{};  // under Check::Cycles, Engine::Fast has that engine's counters compared too
  Waves waves{};
  RtlObserver* observer = nullptr;
};

struct Verdict {
  std::string mismatch;  // the whole report; empty if there is none
  RunResult result;      // of the RTL
  std::string stop;      // why it stopped, unless by an exit
};

// `rtl` must be built for `settings`. `device` holds the program, and what is in its memory, before
// and after; its model does not run. `arguments` is from Device::load_arguments.
Verdict cosimulate(const VerilatedRtl& rtl, const Settings& settings, Device& device,
                   Address arguments, Host& host, const CosimOptions& options);

// The same for a program with no input, whose output is dropped.
Verdict cosimulate(const VerilatedRtl& rtl, const Settings& settings, const Program& program,
                   const CosimOptions& options);

}  // namespace paag
