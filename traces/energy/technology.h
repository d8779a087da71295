// The figures of a process node, from which energy and area are estimated.
#pragma once

#include <filesystem>
#include <string>

namespace paag {

struct Technology {
  std::string node = "45 nm";
#define PAAG_FIGURE(section, name, value, ...) double section##_##name = value;
#include "traces/energy/technology.def"
#undef PAAG_FIGURE

  bool operator==(const Technology&) const = default;
};

// Figures that the file does not give keep their defaults. Throws InputError.
Technology read_technology(const std::filesystem::path& path);

// A file that reads back to the same figures, with the source of each.
std::string to_toml(const Technology& technology);

}  // namespace paag
