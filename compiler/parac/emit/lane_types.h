// Which operations can be done in lanes of 8 or 16 bits, though C does them in int.
#pragma once

#include "compiler/parac/ir/expr.h"

namespace paag::parac {

// The narrowest of uchar, short and ushort that holds the values; else the promoted type.
Type fitting_type(Expr value);
Type fitting_type(Expr a, Expr b);

// Whether the result's low bits depend on the operands' low bits alone.
bool is_modular(Expr value);

class LaneTypes {
 public:
  // The same in all of the interior.
  bool is_invariant(Expr value);

  // Its low 16 bits can be had from narrow lanes alone.
  bool is_packable(Expr value);

  // All of it can.
  bool is_narrow(Expr value) { return size_of(fitting_type(value)) <= 2 && is_packable(value); }

 private:
  bool find_packable(Expr value);

  std::map<Expr, bool> invariant_;
  std::map<Expr, bool> packable_;
};

}  // namespace paag::parac
