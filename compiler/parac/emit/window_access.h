// Moves vectors from and to a block's windows. Input N is at the pointer in_N and output N at
// out_N; their rows are in_N_pitch and out_N_pitch elements apart.
#pragma once

#include "compiler/parac/emit/vector_text.h"
#include "compiler/parac/optimise/interior.h"

namespace paag::parac {

class WindowAccess {
 public:
  // If `tiled`, the windows are in local memory, and their rows are aligned for vectors.
  WindowAccess(VectorText& text, const Interior& interior, bool tiled)
      : text_(text), interior_(interior), tiled_(tiled) {}

  // `type` is at least as wide as the elements.
  Lanes read(Expr tap, Type type);

  // Each lane fills one element from each of `columns`, in a row of output `number`.
  void write_vectors(int64_t number, int64_t row, const std::vector<Lanes>& columns);
  void write_elements(int64_t number, int64_t row, const std::vector<Lanes>& columns);

 private:
  Lanes pick(int64_t first, int64_t stride, const std::function<Lanes(int64_t)>& vector_at);
  Lanes read_aligned(Expr tap, int64_t row, int64_t column, Type type);

  VectorText& text_;
  const Interior& interior_;
  bool tiled_;
  std::set<std::string> elements_read_;
};

}  // namespace paag::parac
