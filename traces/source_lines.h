// The text of a program's source, for reports and the debugger.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace paag {

// Without blanks at their ends. There are none if the file cannot be read on this machine.
std::vector<std::string> read_source_lines(const std::filesystem::path& path);

}  // namespace paag
