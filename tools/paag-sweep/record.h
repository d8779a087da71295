// What one run gave.
#pragma once

#include <map>
#include <optional>
#include <string>

namespace paag::sweep {

inline constexpr int kNotRunStatus = 125;

struct Record {
  int status = 0;
  std::string reason{};  // if it failed

  // Whether it would end like this again. A crash, a time-out or a refusal is worth another try.
  bool settled = false;

  std::map<std::string, double> measures{};  // if it did not fail

  // The hashes of the files that its words name and that it did not write.
  std::map<std::string, std::string> named_files{};

  std::string json() const;

  // Gives nothing for damaged text, or another version's.
  static std::optional<Record> from_json(std::string_view text);

  // From the text of --stats. Gives nothing if it is none.
  static std::optional<Record> from_statistics(std::string_view text);
};

}  // namespace paag::sweep
