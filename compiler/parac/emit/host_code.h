// The host's C: a function that launches each loop, then the user's text with its edits.
#pragma once

#include "compiler/parac/emit/device_code.h"

namespace paag::parac {

// `preamble` stands before the user's text.
std::string write_host_code(std::string_view source, const std::string& file_name,
                            const std::string& preamble, const Program& program,
                            const std::vector<Plan>& plans, const DeviceCode& device,
                            const Target& target);

}  // namespace paag::parac
