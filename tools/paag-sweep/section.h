// One table of a sweep file, read with messages that name the line.
#pragma once

#include <toml++/toml.h>

#include "support/error.h"
#include "tools/paag-sweep/words.h"

namespace paag::sweep {

// An error whose message already names its line.
struct PlacedError : InputError {
  using InputError::InputError;
};

// Calls `read`, and blames the node for what it throws.
template <class Read>
auto at_line_of(const toml::node& node, Read read) {
  try {
    return read();
  } catch (const PlacedError&) {
    throw;
  } catch (const InputError& error) {
    throw PlacedError("{}: {}", node.source().begin.line, error.what());
  }
}

class Section {
 public:
  // Refuses anything but a table with no other keys than these.
  Section(const toml::node& node, std::string_view name, const Words& keys);

  const toml::node* find(std::string_view key) const { return table_->get(key); }

  // Blames the key's line, or the table's if it has no such key.
  template <class Read>
  auto at(std::string_view key, Read read) const {
    return at_line_of(find(key) != nullptr ? *find(key) : *table_, read);
  }
  [[noreturn]] void refuse(std::string_view key, std::string_view message) const;

  // Each of these gives an empty value, or `otherwise`, if the key is absent.
  std::string text(std::string_view key) const;
  bool flag(std::string_view key) const;
  double positive(std::string_view key, double otherwise) const;
  int64_t whole(std::string_view key, int64_t least, int64_t most,
                std::optional<int64_t> otherwise = {}) const;
  Words list(std::string_view key) const;   // a single string is one entry
  Words words(std::string_view key) const;  // a single string is split

  // The key's tables, as [[key]] gives them.
  std::vector<Section> sections(std::string_view key, const Words& keys, size_t most) const;

 private:
  const toml::table* table_;
};

// A string, a number or a boolean.
std::string scalar_text(const toml::node& node, std::string_view key);

}  // namespace paag::sweep
