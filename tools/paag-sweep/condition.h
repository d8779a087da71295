// A condition on a point, such as: mode == 'mimd' or threads == 1
#pragma once

#include "tools/paag-sweep/words.h"

namespace paag::sweep {

struct Variable {
  std::string name;
  bool is_number = true;
  Words values{};  // what it may be compared with, if it is text
};

class Condition {
 public:
  // Throws InputError for bad syntax, an unknown name or value, and text used as a number.
  Condition(std::string_view text, std::span<const Variable> variables);

  // True also where one of its names has no value.
  bool holds(const Lookup& lookup) const;

 private:
  Words names_;
  std::function<double(const Lookup&)> evaluate_;
};

}  // namespace paag::sweep
