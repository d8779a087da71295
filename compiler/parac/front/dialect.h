// ParaC's constructs are rewritten, as preprocessed tokens, into C that clang can check. Every
// token keeps a place in the user's text. To clang a slice is one element, so it sees scalars
// throughout.
//
//   parac_matrix T &a[M][N] = p      T a[M][N], *parac_wrap_a = parac_wrap(p)
//   the same in a loop, of a slice   T a[M][N], parac_view_a = (slice)
//   [s:n:k]; [*]; a whole matrix     [(parac_slice, (s), (n), (k))]; [parac_all]; a[parac_all]...
//   convolution(a, b)                (parac_call_convolution, (+((a)) + ((b))))
//   z.r; z.i                         (__real__ z); (__imag__ z)
//   parac_border_rule r {...}        int r; while (parac_rule, r) {...}
//   parac_iterator it(...) {...}     for (int parac_row_begin = (lo), ..., itx, ity;;) {...}
#pragma once

#include <clang/Lex/Preprocessor.h>

#include "compiler/parac/ir/program.h"

namespace paag::parac {

// A refusal that knows its column too.
struct Complaint : std::runtime_error {
  Complaint(clang::SourceLocation place, const std::string& message)
      : std::runtime_error(message), place(place) {}
  clang::SourceLocation place;
};

struct Desugared {
  std::vector<clang::Token> tokens;
  std::set<clang::SourceLocation> references;  // the names of parameters declared as `T &name`
};

// Declares what the rewritten tokens name.
std::string dialect_prelude();

// Also adds to `edits` what makes plain C of the declarations and rules outside loops.
Desugared desugar(const std::vector<clang::Token>& tokens, clang::Preprocessor& preprocessor,
                  std::vector<Edit>& edits);

// Of a place in the main file's own text. Refuses one in a macro's body or in another file.
size_t offset_of(clang::SourceLocation place, const clang::SourceManager& sources);

}  // namespace paag::parac
