#include "runtime/openvx/context.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

Data& tensor_of(vx_tensor handle) { return data_object(handle, VX_TYPE_TENSOR); }

// A virtual tensor may leave `dims` null.
Hold<Data> make_tensor(const Owner& owner, size_t rank, const size_t* dims, vx_enum type,
                       int8_t fixed_point) {
  require(rank >= 1 && rank <= kMostTensorRank, VX_ERROR_INVALID_DIMENSION,
          "a tensor has 1 to 6 dimensions");
  return make_data(owner,
                   {.type = VX_TYPE_TENSOR,
                    .element = type,
                    .dims = dims ? std::vector(dims, dims + rank) : std::vector<size_t>(rank),
                    .fixed_point = fixed_point});
}

struct Patch {
  size_t offset = 0;
  std::vector<size_t> dims;
};

// With no start and end, the whole tensor.
Patch patch_of(const Data& tensor, size_t rank, const size_t* start, const size_t* end) {
  require(tensor.storage && rank == tensor.shape.dims.size(), VX_ERROR_INVALID_PARAMETERS,
          "the tensor has another number of dimensions, or none yet");
  Patch patch;
  for (size_t i = 0; i < rank; ++i) {
    const size_t first = start ? start[i] : 0;
    const size_t last = end ? end[i] : tensor.shape.dims[i];
    require(first < last && last <= tensor.shape.dims[i], VX_ERROR_INVALID_PARAMETERS,
            "the view is empty, or not within the tensor");
    patch.offset += first * tensor.strides[i];
    patch.dims.push_back(last - first);
  }
  return patch;
}

// Gives the bytes from the first element to the end of the last.
size_t check_strides(const std::vector<size_t>& dims, const size_t* strides, size_t item_bytes) {
  require_pointer(strides);
  size_t span = item_bytes;
  for (size_t i = 0; i < dims.size(); ++i) {
    require(strides[i] >= span && strides[i] <= UINT32_MAX, VX_ERROR_INVALID_PARAMETERS,
            "with these strides elements would overlap, or lie too far apart");
    span += (dims[i] - 1) * strides[i];
  }
  return span;
}

}  // namespace
}  // namespace paag::vx

using namespace paag::vx;

vx_tensor vxCreateTensor(vx_context context, vx_size rank, const vx_size* dims, vx_enum type,
                         vx_int8 fixed_point) {
  return handed_out<vx_tensor>(context,
                               [&] { return make_tensor(context, rank, dims, type, fixed_point); });
}

vx_tensor vxCreateVirtualTensor(vx_graph graph, vx_size rank, const vx_size* dims, vx_enum type,
                                vx_int8 fixed_point) {
  return handed_out<vx_tensor>(graph,
                               [&] { return make_tensor(graph, rank, dims, type, fixed_point); });
}

vx_tensor vxCreateTensorFromView(vx_tensor tensor, vx_size rank, const vx_size* start,
                                 const vx_size* end) {
  return handed_out<vx_tensor>(tensor, [&] {
    Data& whole = tensor_of(tensor);
    const Patch patch = patch_of(whole, rank, start, end);
    Hold<Data> view = make_tensor(Owner(whole), rank, patch.dims.data(), whole.shape.element,
                                  whole.shape.fixed_point);
    view->storage = whole.storage;
    view->offset = whole.offset + patch.offset;
    view->strides = whole.strides;
    view->parent = &whole;
    return view;
  });
}

vx_tensor vxCreateTensorFromHandle(vx_context context, vx_size rank, const vx_size* dims,
                                   vx_enum type, vx_int8 fixed_point, const vx_size* strides,
                                   void* elements, vx_enum memory) {
  return handed_out<vx_tensor>(context, [&] {
    Hold<Data> tensor = make_tensor(context, rank, dims, type, fixed_point);
    check_access(*tensor, VX_READ_ONLY, memory);
    const size_t span = check_strides(tensor->shape.dims, strides, tensor->item_bytes);
    for (size_t i = 0; i < rank; ++i) {
      require(i == 0 ? strides[i] == tensor->item_bytes : strides[i] % tensor->item_bytes == 0,
              VX_ERROR_INVALID_PARAMETERS,
              "the first stride is one element, and the others whole ones");
    }
    tensor->strides.assign(strides, strides + rank);
    tensor->storage = std::make_shared<Storage>(span, false);
    tensor->storage->application = {{static_cast<uint8_t*>(elements)}, {1, 1, span}, 0};
    return tensor;
  });
}

vx_status vxSwapTensorHandle(vx_tensor tensor, void* elements, void** former_elements) {
  return guarded(tensor, [&] {
    const Data& changed = tensor_of(tensor);
    require(!changed.parent && !changed.is_virtual(), VX_ERROR_INVALID_PARAMETERS,
            "a view or a virtual tensor has no handle");
    require(changed.maps.empty(), VX_FAILURE, "the tensor is mapped");
    changed.storage->hand_to_application();  // the conformance suite swaps ordinary tensors
    void* former =
        std::exchange(changed.storage->application->grid.first, static_cast<uint8_t*>(elements));
    if (former_elements) *former_elements = former;
  });
}

vx_object_array vxCreateImageObjectArrayFromTensor(vx_tensor tensor, const vx_rectangle_t* area,
                                                   vx_size count, vx_size jump,
                                                   vx_df_image format) {
  return handed_out<vx_object_array>(tensor, [&] {
    Data& whole = tensor_of(tensor);
    require_pointer(area);
    const size_t start[] = {area->start_x, area->start_y, 0};
    const size_t end[] = {area->end_x, area->end_y, count};
    const Patch patch = patch_of(whole, 3, start, end);
    const auto formats = planes_of(format);
    require(formats.size() == 1 && formats[0].pixel_bytes == whole.item_bytes,
            VX_ERROR_INVALID_FORMAT, "a pixel must have the size of the tensor's elements");
    require(jump % whole.strides[2] == 0 && jump > 0 && jump <= UINT32_MAX &&
                (count - 1) * (jump / whole.strides[2]) < whole.shape.dims[2],
            VX_ERROR_INVALID_PARAMETERS,
            "the jump is the bytes of whole slices, within the tensor");

    const Shape shape{.type = VX_TYPE_IMAGE,
                      .format = format,
                      .width = narrow(patch.dims[0]),
                      .height = narrow(patch.dims[1])};
    Hold<Data> array = make_data(
        Owner(whole), {.type = VX_TYPE_OBJECT_ARRAY, .element = VX_TYPE_IMAGE, .count = count});
    for (size_t i = 0; i < count; ++i) {
      Data& image = *array->items.emplace_back(make_data(Owner(whole), shape));
      image.container = array;
      image.parent = &whole;
      Plane& plane = image.planes[0];
      plane.storage = whole.storage;
      plane.offset = whole.offset + patch.offset + i * jump;
      plane.stride = whole.strides[1];
    }
    return array;
  });
}

vx_status vxCopyTensorPatch(vx_tensor tensor, vx_size rank, const vx_size* start,
                            const vx_size* end, const vx_size* strides, void* elements,
                            vx_enum usage, vx_enum memory) {
  return guarded(tensor, [&] {
    Data& whole = tensor_of(tensor);
    check_access(whole, usage, memory);
    const Patch patch = patch_of(whole, rank, start, end);
    check_strides(patch.dims, strides, whole.item_bytes);
    size_t rows = 1;
    for (size_t i = 1; i < rank; ++i) rows *= patch.dims[i];
    for (size_t row = 0; row < rows; ++row) {
      Grid own{whole.bytes_to_write().data() + patch.offset,
               static_cast<ptrdiff_t>(whole.item_bytes)};
      Grid user{static_cast<uint8_t*>(elements), static_cast<ptrdiff_t>(strides[0])};
      for (size_t i = 1, rest = row; i < rank; rest /= patch.dims[i++]) {
        own.first += rest % patch.dims[i] * whole.strides[i];
        user.first += rest % patch.dims[i] * strides[i];
      }
      copy_data(whole, own, user, {patch.dims[0], 1, whole.item_bytes}, usage, memory);
    }
  });
}

vx_status vxMapTensorPatch(vx_tensor tensor, vx_size rank, const vx_size* start, const vx_size* end,
                           vx_map_id* id, vx_size* strides, void** elements, vx_enum usage,
                           vx_enum memory) {
  return guarded(tensor, [&] {
    Data& whole = tensor_of(tensor);
    check_access(whole, usage, memory);
    require_pointer(strides);
    const size_t offset = patch_of(whole, rank, start, end).offset;
    begin_map(whole, id, elements, whole.bytes_to_write().data() + offset);
    std::copy(whole.strides.begin(), whole.strides.end(), strides);
  });
}

vx_status vxUnmapTensorPatch(vx_tensor tensor, vx_map_id id) {
  return end_map(tensor, VX_TYPE_TENSOR, id);
}
