// The front end: clang preprocesses and parses, and the loops become a Program.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "compiler/parac/ir/program.h"

namespace paag::parac {

// `arguments` are clang's -I and -D. Throws InputError, with clang's messages and ours.
void parse(std::string_view source, const std::string& file_name,
           const std::vector<std::string>& arguments, Program& program);

}  // namespace paag::parac
