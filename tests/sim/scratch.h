// A folder that lasts as long as a test needs it.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>

#include "support/error.h"

namespace paag {

class Scratch {
 public:
  Scratch() { PAAG_CHECK(mkdtemp(folder_.data()) != nullptr); }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { std::filesystem::remove_all(folder_); }

  std::string operator/(const std::string& name) const { return folder_ + '/' + name; }

 private:
  std::string folder_ = std::filesystem::temp_directory_path() / "paag-test-XXXXXX";
};

}  // namespace paag
