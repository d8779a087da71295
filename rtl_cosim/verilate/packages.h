// The SystemVerilog packages that are generated from the tables which the model uses too.
#pragma once

#include <string>

#include "config/settings.h"

namespace paag {

std::string config_package(const Settings& settings);
std::string isa_package();
std::string counter_package();

}  // namespace paag
