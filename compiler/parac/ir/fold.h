// What is known of an operation before it runs.
#pragma once

#include "compiler/parac/ir/expr.h"

namespace paag::parac {

// `value` as an integer type holds it.
int64_t wrapped(int64_t value, Type type);

// A simpler expression with exactly the node's value, or none.
Expr fold(const Node& node);

// The values that an integer node can take.
Interval derive_range(const Node& node);

}  // namespace paag::parac
