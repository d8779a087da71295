// A fuzz target defines try_input(). It may refuse an input by InputError, and fail in no other
// way.
#pragma once

#include <string>

// libFuzzer's own mutation, for a target's mutator to fall back on. Gives the new size.
extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t room);

namespace paag {

void try_input(const std::string& bytes);

// The path of a file in memory that holds the bytes until the next call.
std::string as_file(const std::string& bytes);

}  // namespace paag
