// What is costly and depends on one 8-bit or 16-bit element alone, such as a gamma curve, is
// computed once for each small value of that element and looked up.
#pragma once

#include "compiler/parac/optimise/interior.h"
#include "compiler/parac/target.h"

namespace paag::parac {

struct Tables {
  Expr key;                   // a tap
  std::vector<Expr> entries;  // what each table holds, in terms of the key
  int64_t size = 0;           // a power of two; a block with a larger key computes as usual

  int64_t bytes() const;
  Expr with_lookups(Expr value) const;
};

std::optional<Tables> find_tables(const Interior& interior, const Target& target);

}  // namespace paag::parac
