// Tells whether files are what they were.
#pragma once

#include <filesystem>
#include <map>

#include "tools/paag-sweep/words.h"

namespace paag::sweep {

// 128 bits, in hexadecimal.
std::string hash_of(const Words& parts);

// Of the times and sizes of a file or all those in a folder, so it is quick. Empty if there is
// none.
std::string stamp_of(const std::filesystem::path& path);

struct Fingerprint {
  std::string path;
  std::string stamp;
  std::string contents;  // a hash
};

// Reads each file or folder once.
class Fingerprints {
 public:
  // Throws InputError if it cannot be read.
  const Fingerprint& of(const std::filesystem::path& path);

  // The program, and those of its libraries that are not the system's.
  const std::vector<Fingerprint>& of_program(const std::filesystem::path& path);

  // All that a script or a driver's loader might reach of this build: our programs and libraries.
  const std::vector<Fingerprint>& of_installation();

 private:
  std::map<std::string, Fingerprint> files_;
  std::map<std::string, std::vector<Fingerprint>> programs_;
  std::vector<Fingerprint> installation_;
};

}  // namespace paag::sweep
