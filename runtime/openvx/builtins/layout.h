// Tensors as the array's steps see them. Row steps need elements that lie together, so a view or a
// broadcast goes through a dense copy.
#pragma once

#include "runtime/openvx/builtins/common.h"

namespace paag::vx {

// Elements in some storage, with the strides in bytes.
struct Layout {
  Layout(const Data& tensor);
  Layout(const Plane& run, std::vector<size_t> dims);  // dense, from the start of a plane

  size_t count() const;
  bool is_dense() const;
  Plane plane() const;   // of the first two dimensions; the first is dense
  Plane extent() const;  // one row, from the first element to the last

  Layout transposed(size_t a, size_t b) const;
  Layout broadcast(const std::vector<size_t>& to) const;

  // Without its first dimension, at `index` in that.
  Layout slice(size_t index) const;

  Plane first;
  std::vector<size_t> dims, strides;
};

// A dense temporary tensor, with room for `spare` more elements.
Layout temporary_like(Steps& steps, const Layout& model, size_t spare = 0);

void add_copy(Steps& steps, const Layout& from, const Layout& to);
void add_strided_copy(Steps& steps, const Layout& from, uint32_t to,
                      const std::vector<size_t>& strides);

// The elements where they are if that is dense, else a copy.
Layout dense_input(Steps& steps, const Layout& input);

// Where to compute `output`. Afterwards, add_copy from there to it costs nothing if it was dense.
Layout dense_output(Steps& steps, const Layout& output);

// The rows of planes that together hold a dense layout.
std::vector<Plane> planes_of(const Layout& dense);

// A tensor of UINT8, INT8 or INT16, else VX_ERROR_INVALID_TYPE.
const Shape& tensor_shape(const Call& call, size_t index);
void output_tensor(const Call& call, size_t index, const Shape& model, std::vector<size_t> dims);

}  // namespace paag::vx
