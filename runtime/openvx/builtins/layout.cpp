#include "runtime/openvx/builtins/layout.h"

#include <functional>
#include <numeric>

namespace paag::vx {

Layout::Layout(const Data& tensor)
    : first{tensor.storage, tensor.offset, 0, 1, 1, uint32_t(tensor.item_bytes)},
      dims(tensor.shape.dims),
      strides(tensor.strides) {
  strides.resize(dims.size());  // a virtual tensor has none until it is verified
}

Layout::Layout(const Plane& run, std::vector<size_t> dims) : first(run), dims(std::move(dims)) {
  std::exclusive_scan(this->dims.begin(), this->dims.end(), std::back_inserter(strides),
                      size_t{run.pixel_bytes}, std::multiplies());
}

size_t Layout::count() const {
  return std::reduce(dims.begin(), dims.end(), size_t{1}, std::multiplies());
}

bool Layout::is_dense() const {
  const Layout dense(first, dims);
  for (size_t k = 0; k < dims.size(); ++k) {
    if (dims[k] > 1 && strides[k] != dense.strides[k]) return false;
  }
  return true;
}

Plane Layout::plane() const {
  return {first.storage,     first.offset,      uint32_t(strides[1]),
          uint32_t(dims[0]), uint32_t(dims[1]), first.pixel_bytes};
}

Plane Layout::extent() const {
  uint32_t bytes = first.pixel_bytes;
  for (size_t k = 0; k < dims.size(); ++k) bytes += (dims[k] - 1) * strides[k];
  return {first.storage, first.offset, bytes, bytes / first.pixel_bytes, 1, first.pixel_bytes};
}

Layout Layout::transposed(size_t a, size_t b) const {
  Layout result = *this;
  std::swap(result.dims[a], result.dims[b]);
  std::swap(result.strides[a], result.strides[b]);
  return result;
}

Layout Layout::broadcast(const std::vector<size_t>& to) const {
  Layout result = *this;
  for (size_t k = 0; k < dims.size(); ++k) {
    if (dims[k] != to[k]) result.strides[k] = 0;
  }
  result.dims = to;
  return result;
}

Layout Layout::slice(size_t index) const {
  Layout result = *this;
  result.first.offset += index * strides[0];
  result.dims.erase(result.dims.begin());
  result.strides.erase(result.strides.begin());
  return result;
}

Layout temporary_like(Steps& steps, const Layout& model, size_t spare) {
  return {steps.temporary(model.count() + spare, 1, model.first.pixel_bytes), model.dims};
}

void add_strided_copy(Steps& steps, const Layout& from, uint32_t to,
                      const std::vector<size_t>& strides) {
  args::StridedCopy copy{steps.read(from.extent()).pixels, to, int32_t(from.first.pixel_bytes), {}};
  for (args::Dimension& dimension : copy.dimensions) dimension = {1, 0, 0};
  // The dimension in which the source is dense comes second, so that both sides gain from tiles.
  size_t used = 0;
  for (size_t k = 0; k < from.dims.size(); ++k) {
    if (from.dims[k] == 1) continue;
    copy.dimensions[used] = {int32_t(from.dims[k]), int32_t(from.strides[k]), int32_t(strides[k])};
    if (used > 1 && from.strides[k] == from.first.pixel_bytes) {
      std::swap(copy.dimensions[1], copy.dimensions[used]);
    }
    ++used;
  }
  steps.add(WholeStep{"copy_strided", bytes_of(copy)});
}

void add_copy(Steps& steps, const Layout& from, const Layout& to) {
  if (from.extent() == to.extent()) return;
  if (from.is_dense() && to.is_dense()) {
    const std::vector<Plane> sources = planes_of(from), targets = planes_of(to);
    for (size_t k = 0; k < sources.size(); ++k) add_copy(steps, sources[k], targets[k]);
    return;
  }
  add_strided_copy(steps, from, steps.write(to.extent()).pixels, to.strides);
}

Layout dense_input(Steps& steps, const Layout& input) {
  Layout dense = dense_output(steps, input);
  add_copy(steps, input, dense);
  return dense;
}

Layout dense_output(Steps& steps, const Layout& output) {
  return output.is_dense() ? Layout(output.first, output.dims) : temporary_like(steps, output);
}

std::vector<Plane> planes_of(const Layout& dense) {
  constexpr uint32_t kWidth = 640;
  const Plane& first = dense.first;
  const uint32_t stride = kWidth * first.pixel_bytes;
  const uint32_t rows = dense.count() / kWidth, rest = dense.count() % kWidth;
  std::vector<Plane> planes;
  if (rows)
    planes.push_back({first.storage, first.offset, stride, kWidth, rows, first.pixel_bytes});
  if (rest) {
    planes.push_back(
        {first.storage, first.offset + rows * stride, stride, rest, 1, first.pixel_bytes});
  }
  return planes;
}

const Shape& tensor_shape(const Call& call, size_t index) {
  const Shape& shape = call[index].shape;
  require(shape.element == VX_TYPE_INT16 || shape.element == VX_TYPE_UINT8 ||
              shape.element == VX_TYPE_INT8,
          VX_ERROR_INVALID_TYPE, "its tensors must be of VX_TYPE_INT16, _UINT8 or _INT8");
  return shape;
}

void output_tensor(const Call& call, size_t index, const Shape& model, std::vector<size_t> dims) {
  call.output(index, {.type = VX_TYPE_TENSOR,
                      .element = model.element,
                      .dims = std::move(dims),
                      .fixed_point = model.fixed_point});
}

}  // namespace paag::vx
