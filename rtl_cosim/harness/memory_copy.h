// Copies and compares whole memories of one program and configuration.
#pragma once

#include <optional>

#include "sim/memory/main_memory.h"

namespace paag {

// Data and heap, with the heap's size. `to` is new, and no stack has been used.
void copy_memory(const MainMemory& from, MainMemory& to);

// The lowest address, stacks included, whose byte differs or exists in one alone.
std::optional<Address> first_difference(const MainMemory& one, const MainMemory& other);

}  // namespace paag
