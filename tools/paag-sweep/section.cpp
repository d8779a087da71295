#include "tools/paag-sweep/section.h"

#include <fmt/format.h>

#include <cmath>

#include "support/command_words.h"
#include "support/text.h"

namespace paag::sweep {

std::string scalar_text(const toml::node& node, std::string_view key) {
  if (const auto* integer = node.as_integer()) return std::to_string(integer->get());
  if (const auto* real = node.as_floating_point()) return fmt::format("{}", real->get());
  if (const auto* truth = node.as_boolean()) return truth->get() ? "true" : "false";
  const auto* text = node.as_string();
  if (text == nullptr) throw InputError("{} takes strings or numbers", key);
  if (text->get().find('\0') != std::string::npos) throw InputError("{} holds a null byte", key);
  return text->get();
}

Section::Section(const toml::node& node, std::string_view name, const Words& keys)
    : table_(node.as_table()) {
  if (table_ == nullptr) at_line_of(node, [&] { throw InputError("{} must be a table", name); });
  for (const auto& [key, value] : *table_) {
    if (contains(keys, key.str())) continue;
    refuse(key.str(),
           fmt::format("unknown key '{}' in {}{}", key.str(), name,
                       hint(key.str(), keys, fmt::format("it takes {}", fmt::join(keys, ", ")))));
  }
}

void Section::refuse(std::string_view key, std::string_view message) const {
  throw PlacedError("{}: {}", (find(key) != nullptr ? *find(key) : *table_).source().begin.line,
                    message);
}

std::string Section::text(std::string_view key) const {
  if (find(key) == nullptr) return "";
  if (!find(key)->is_string()) refuse(key, fmt::format("{} must be one string", key));
  return list(key).front();
}

bool Section::flag(std::string_view key) const {
  if (find(key) == nullptr) return false;
  if (!find(key)->is_boolean()) refuse(key, fmt::format("{} must be true or false", key));
  return find(key)->as_boolean()->get();
}

double Section::positive(std::string_view key, double otherwise) const {
  if (find(key) == nullptr) return otherwise;
  const double number = find(key)->is_number() ? find(key)->value_or(0.0) : 0;
  if (!std::isfinite(number) || number <= 0) {
    refuse(key, fmt::format("{} must be a number above 0", key));
  }
  return number;
}

int64_t Section::whole(std::string_view key, int64_t least, int64_t most,
                       std::optional<int64_t> otherwise) const {
  const std::optional<int64_t> number =
      find(key) == nullptr ? otherwise : find(key)->value_exact<int64_t>();
  if (!number || (find(key) != nullptr && (*number < least || *number > most))) {
    refuse(key, fmt::format("{} must be given as a whole number from {} to {}", key, least, most));
  }
  return *number;
}

Words Section::list(std::string_view key) const {
  if (find(key) == nullptr) return {};
  return at(key, [&] {
    if (!find(key)->is_array()) return Words{scalar_text(*find(key), key)};
    Words entries;
    for (const toml::node& entry : *find(key)->as_array()) {
      entries.push_back(scalar_text(entry, key));
    }
    return entries;
  });
}

Words Section::words(std::string_view key) const {
  if (find(key) == nullptr || !find(key)->is_string()) return list(key);
  Words split = split_words(text(key));
  for (const char* mark : {"&&", "||", "|", ";", "<", ">", ">>"}) {
    if (!contains(split, mark)) continue;
    refuse(key, fmt::format(R"(no shell reads {}, so '{}' would do nothing; for a shell, write )"
                            R"(command = ["sh", "-c", "..."])",
                            key, mark));
  }
  return split;
}

std::vector<Section> Section::sections(std::string_view key, const Words& keys, size_t most) const {
  if (find(key) == nullptr) return {};
  const std::string name = fmt::format("[[{}]]", key);
  const toml::array* tables = find(key)->as_array();
  if (tables == nullptr) refuse(key, fmt::format("begin each {} with {}", key, name));
  if (tables->size() > most) refuse(key, fmt::format("a sweep may have {} of {}", most, name));
  std::vector<Section> found;
  for (const toml::node& table : *tables) found.emplace_back(table, name, keys);
  return found;
}

}  // namespace paag::sweep
