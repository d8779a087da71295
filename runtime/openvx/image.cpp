#include <algorithm>

#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

Data& image_of(vx_image handle) { return data_object(handle, VX_TYPE_IMAGE); }

Shape image_shape(uint32_t width, uint32_t height, vx_df_image format) {
  return {.type = VX_TYPE_IMAGE, .format = format, .width = width, .height = height};
}

Grid host_grid(const Plane& plane) {
  uint8_t* bytes = plane.storage->host_bytes();
  const auto& application = plane.storage->application;
  if (!application || application->grid.stride_y == 0) {
    return {bytes + plane.offset, plane.pixel_bytes, plane.stride};
  }
  Grid grid = application->grid;
  grid.first =
      grid.at(plane.offset % plane.stride / plane.pixel_bytes, plane.offset / plane.stride);
  return grid;
}

// What lies under a rectangle of the image.
Plane part_of(const Data& image, size_t index, const vx_rectangle_t* area) {
  check_area(image, area);
  require(index < image.planes.size(), VX_ERROR_INVALID_PARAMETERS, "the image has fewer planes");
  const PlaneFormat format = planes_of(image.shape.format)[index];
  const uint32_t x = area->start_x / format.step_x;
  const uint32_t y = area->start_y / format.step_y;
  Plane part = image.planes[index];
  part.offset += y * part.stride + x * part.pixel_bytes;
  part.width = (area->end_x - area->start_x + format.step_x - 1) / format.step_x;
  part.height = (area->end_y - area->start_y + format.step_y - 1) / format.step_y;
  return part;
}

Hold<Data> make_view(Data& parent, const Shape& shape, std::vector<Plane> planes) {
  Hold<Data> view = make_data(Owner(parent), shape);
  view->planes = std::move(planes);
  view->parent = &parent;
  view->read_only = parent.read_only;
  return view;
}

// The bytes that repeat along a row of the plane.
std::vector<uint8_t> pattern_of(const Data& image, size_t plane, const vx_pixel_value_t& value) {
  const auto [y, u, v] = value.YUV;
  const vx_df_image format = image.shape.format;
  if (format == VX_DF_IMAGE_YUYV) return {y, u, y, v};
  if (format == VX_DF_IMAGE_UYVY) return {u, y, v, y};
  if (plane == 1 && format == VX_DF_IMAGE_NV12) return {u, v};
  if (plane == 1 && format == VX_DF_IMAGE_NV21) return {v, u};
  return {value.reserved + plane, value.reserved + plane + image.planes[plane].pixel_bytes};
}

void fill(const Data& image, const vx_pixel_value_t* value) {
  require_pointer(value);
  for (size_t index = 0; index < image.planes.size(); ++index) {
    const Plane& plane = image.planes[index];
    const std::vector<uint8_t> pattern = pattern_of(image, index, *value);
    std::vector<uint8_t> row(plane.width * plane.pixel_bytes);
    for (size_t i = 0; i < row.size(); ++i) row[i] = pattern[i % pattern.size()];
    copy_grid(host_grid(plane), {row.data(), plane.pixel_bytes, 0},
              {plane.width, plane.height, plane.pixel_bytes});
  }
}

Grid user_grid(const Plane& plane, const vx_imagepatch_addressing_t* layout, void* pixels) {
  require_pointer(layout);
  require(layout->stride_x >= static_cast<int>(plane.pixel_bytes) &&
              (plane.height == 1 || std::abs(int64_t{layout->stride_y}) >=
                                        int64_t{layout->stride_x} * (plane.width - 1) + 1),
          VX_ERROR_INVALID_PARAMETERS, "with these strides pixels would overlap");
  return {static_cast<uint8_t*>(pixels), layout->stride_x, layout->stride_y};
}

}  // namespace
}  // namespace paag::vx

using namespace paag::vx;

vx_image vxCreateImage(vx_context context, vx_uint32 width, vx_uint32 height, vx_df_image format) {
  return create<vx_image>(context, image_shape(width, height, format));
}

vx_image vxCreateVirtualImage(vx_graph graph, vx_uint32 width, vx_uint32 height,
                              vx_df_image format) {
  return create<vx_image>(graph, image_shape(width, height, format));
}

vx_image vxCreateUniformImage(vx_context context, vx_uint32 width, vx_uint32 height,
                              vx_df_image format, const vx_pixel_value_t* value) {
  return handed_out<vx_image>(context, [&] {
    Hold<Data> image = make_data(context, image_shape(width, height, format));
    fill(*image, value);
    image->uniform = *value;
    image->read_only = true;
    return image;
  });
}

vx_image vxCreateImageFromROI(vx_image parent, const vx_rectangle_t* area) {
  return handed_out<vx_image>(parent, [&] {
    Data& whole = image_of(parent);
    require(is_complete(whole.shape), VX_ERROR_INVALID_PARAMETERS,
            "only an image with a size and a supported format has regions");
    std::vector<Plane> planes;
    planes.reserve(whole.planes.size());
    for (size_t i = 0; i < whole.planes.size(); ++i) planes.push_back(part_of(whole, i, area));
    const uint32_t width = area->end_x - area->start_x;
    const uint32_t height = area->end_y - area->start_y;
    Hold<Data> view = make_view(whole, image_shape(width, height, whole.shape.format), planes);
    view->uniform = whole.uniform;
    view->color_space = whole.color_space;
    view->channel_range = whole.channel_range;
    const auto x = [&](uint32_t at) {
      return std::clamp(at, area->start_x, area->end_x) - area->start_x;
    };
    const auto y = [&](uint32_t at) {
      return std::clamp(at, area->start_y, area->end_y) - area->start_y;
    };
    const vx_rectangle_t& valid = whole.valid;
    view->valid = {x(valid.start_x), y(valid.start_y), x(valid.end_x), y(valid.end_y)};
    return view;
  });
}

vx_image vxCreateImageFromChannel(vx_image parent, vx_enum channel) {
  return handed_out<vx_image>(parent, [&] {
    Data& whole = image_of(parent);
    const size_t index = channel - VX_CHANNEL_Y;
    require(whole.planes.size() > 1 && index < whole.planes.size() &&
                whole.planes[index].pixel_bytes == 1,
            VX_ERROR_INVALID_PARAMETERS, "the channel must have a plane of its own");
    const Plane& plane = whole.planes[index];
    return make_view(whole, image_shape(plane.width, plane.height, VX_DF_IMAGE_U8), {plane});
  });
}

vx_image vxCreateImageFromHandle(vx_context context, vx_df_image format,
                                 const vx_imagepatch_addressing_t* layouts, void* const* planes,
                                 vx_enum memory) {
  return handed_out<vx_image>(context, [&] {
    const Owner owner(context);
    require(layouts && planes, VX_ERROR_INVALID_PARAMETERS, "a pointer is null");
    Hold<Data> image = make_data(owner, image_shape(layouts->dim_x, layouts->dim_y, format));
    check_access(*image, VX_READ_ONLY, memory);
    for (size_t i = 0; i < image->planes.size(); ++i) {
      const Plane& plane = image->planes[i];
      Grid grid = user_grid(plane, &layouts[i], planes[i]);
      if (grid.stride_y == 0)
        grid.stride_y = plane.stride;  // of one row; 0 marks a tensor's memory
      plane.storage->application = {
          grid, {plane.width, plane.height, plane.pixel_bytes}, plane.stride};
    }
    return image;
  });
}

vx_status vxSwapImageHandle(vx_image image, void* const* planes, void** former_planes,
                            vx_size count) {
  return guarded(image, [&] {
    const Data& changed = image_of(image);
    require(!changed.parent && !changed.planes.empty() && changed.planes[0].storage->application,
            VX_ERROR_INVALID_PARAMETERS, "the image was not made from a handle");
    require(count == changed.planes.size(), VX_ERROR_INVALID_PARAMETERS,
            "the image has another number of planes");
    require(changed.maps.empty(), VX_FAILURE, "the image is mapped");
    for (size_t i = 0; i < count; ++i) {
      void* former = std::exchange(changed.planes[i].storage->application->grid.first,
                                   static_cast<uint8_t*>(planes ? planes[i] : nullptr));
      if (former_planes) former_planes[i] = former;
    }
  });
}

vx_status vxSetImagePixelValues(vx_image image, const vx_pixel_value_t* value) {
  return guarded(image, [&] {
    check_access(image_of(image), VX_WRITE_ONLY, VX_MEMORY_TYPE_HOST);
    fill(image_of(image), value);
  });
}

vx_status vxSetImageAttribute(vx_image image, vx_enum attribute, const void* value, vx_size size) {
  return guarded(image, [&] {
    Data& changed = image_of(image);
    if (attribute != VX_IMAGE_SPACE && attribute != VX_IMAGE_RANGE) Attribute::refuse_unknown();
    (attribute == VX_IMAGE_SPACE ? changed.color_space : changed.channel_range) =
        Attribute(value, size).get<vx_enum>();
  });
}

vx_status vxGetValidRegionImage(vx_image image, vx_rectangle_t* area) {
  return guarded(image, [&] {
    const vx_rectangle_t valid = image_of(image).valid;
    require_pointer(area);
    *area = valid;
  });
}

vx_status vxSetImageValidRectangle(vx_image image, const vx_rectangle_t* area) {
  return guarded(image, [&] {
    Data& changed = image_of(image);
    if (area) check_area(changed, area);
    changed.valid = area ? *area : vx_rectangle_t{0, 0, changed.shape.width, changed.shape.height};
  });
}

vx_status vxCopyImagePatch(vx_image image, const vx_rectangle_t* area, vx_uint32 plane,
                           const vx_imagepatch_addressing_t* layout, void* pixels, vx_enum usage,
                           vx_enum memory) {
  return guarded(image, [&] {
    const Data& whole = image_of(image);
    check_access(whole, usage, memory);
    const Plane part = part_of(whole, plane, area);
    copy_data(whole, host_grid(part), user_grid(part, layout, pixels),
              {part.width, part.height, part.pixel_bytes}, usage, memory);
  });
}

vx_status vxMapImagePatch(vx_image image, const vx_rectangle_t* area, vx_uint32 plane,
                          vx_map_id* id, vx_imagepatch_addressing_t* layout, void** pixels,
                          vx_enum usage, vx_enum memory, vx_uint32 flags) {
  return guarded(image, [&] {
    Data& whole = image_of(image);
    check_access(whole, usage, memory);
    require_pointer(layout);
    const vx_rectangle_t all{0, 0, whole.shape.width, whole.shape.height};
    const vx_rectangle_t& mapped = area ? *area : all;
    const Plane part = part_of(whole, plane, &mapped);
    const Grid grid = host_grid(part);
    require(!(flags & VX_NOGAP_X) || grid.stride_x == part.pixel_bytes, VX_ERROR_NOT_SUPPORTED,
            "the image's handle has gaps between pixels; use vxCopyImagePatch");
    begin_map(whole, id, pixels, grid.first);
    const PlaneFormat format = planes_of(whole.shape.format)[plane];
    *layout = {.dim_x = mapped.end_x - mapped.start_x,
               .dim_y = mapped.end_y - mapped.start_y,
               .stride_x = static_cast<int32_t>(grid.stride_x),
               .stride_y = static_cast<int32_t>(grid.stride_y),
               .scale_x = VX_SCALE_UNITY / format.step_x,
               .scale_y = VX_SCALE_UNITY / format.step_y,
               .step_x = format.step_x,
               .step_y = static_cast<uint16_t>(format.step_y),
               .stride_x_bits = static_cast<uint16_t>(grid.stride_x * 8)};
  });
}

vx_status vxUnmapImagePatch(vx_image image, vx_map_id id) {
  return end_map(image, VX_TYPE_IMAGE, id);
}

void* vxFormatImagePatchAddress2d(void* pixels, vx_uint32 x, vx_uint32 y,
                                  const vx_imagepatch_addressing_t* layout) {
  if (!pixels || !layout || x >= layout->dim_x || y >= layout->dim_y) return nullptr;
  const Grid grid{static_cast<uint8_t*>(pixels), layout->stride_x, layout->stride_y};
  return grid.at(size_t{x} * layout->scale_x / VX_SCALE_UNITY,
                 size_t{y} * layout->scale_y / VX_SCALE_UNITY);
}

void* vxFormatImagePatchAddress1d(void* pixels, vx_uint32 index,
                                  const vx_imagepatch_addressing_t* layout) {
  if (!layout || layout->dim_x == 0) return nullptr;
  return vxFormatImagePatchAddress2d(pixels, index % layout->dim_x, index / layout->dim_x, layout);
}
