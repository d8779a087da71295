// Expressions as text, for OpenCL C or for the host's C.
#pragma once

#include "compiler/parac/ir/expr.h"

namespace paag::parac {

const char* device_name(Type type);
const char* host_name(Type type);

// "+" for Add, and so on; null if C has no such operator.
const char* symbol_of(Op op);

// `special` gives the text of loads and calls. It may give any other node's too, or "".
std::string device_text(Expr value, const std::function<std::string(Expr)>& special = {});

// Of a uniform expression.
std::string host_text(Expr value);

std::string string_literal(std::string_view text);

}  // namespace paag::parac
