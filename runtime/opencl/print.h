// The host's half of a kernel's printf.
#pragma once

#include <cstdint>
#include <span>

#include "sim/memory/main_memory.h"

namespace paag::opencl {

// Writes what the buffer of kernels/abi/opencl.h holds to standard output, and empties it. Gives
// whether all had fitted.
bool print_records(std::span<uint32_t> buffer, const MainMemory& memory);

}  // namespace paag::opencl
