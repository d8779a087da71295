// The text from which the RTL is built.
#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "config/settings.h"

namespace paag {

// By file name, without a folder. A module or package stands in the file of its name.
using RtlSources = std::map<std::string, std::string>;

// Our RTL, with the packages that are generated from the settings, the ISA and the counters.
// Throws InputError for settings that the RTL cannot have.
RtlSources rtl_sources(const Settings& settings);

// Puts the paag_pe.sv of `folder`, and the files beside it, in the place of our PE.
void replace_pe(RtlSources& sources, const std::filesystem::path& folder);

void write_sources(const RtlSources& sources, const std::filesystem::path& folder);

}  // namespace paag
