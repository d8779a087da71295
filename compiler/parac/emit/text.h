// Source text, indented by its braces.
#pragma once

#include <fmt/format.h>

#include <string>

namespace paag::parac {

class Text {
 public:
  template <class... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    const std::string words = fmt::format(format, std::forward<Args>(args)...);
    if (words.starts_with('}')) --depth_;
    text_ += std::string(words.empty() ? 0 : 2 * depth_, ' ') + words + '\n';
    if (words.ends_with('{')) ++depth_;
  }

  const std::string& all() const { return text_; }

 private:
  std::string text_;
  int depth_ = 0;
};

}  // namespace paag::parac
