// What validators ask of a node's parameters.
#include <algorithm>

#include "runtime/openvx/builtin.h"
#include "runtime/openvx/objects.h"

namespace paag::vx {
namespace {

std::string parameter(size_t index) { return "parameter " + std::to_string(index); }

std::string format_name(vx_df_image format) {
  if (format == VX_DF_IMAGE_RGB) return "RGB";
  if (format == VX_DF_IMAGE_RGBX) return "RGBX";
  std::string name = bytes_of(format);
  std::erase(name, '0');
  return name;
}

// A virtual object's declared shape, completed by what its writer's validator wants.
class ShapeMerger {
 public:
  ShapeMerger(size_t index, const Data& data)
      : index_(index), shape_(data.declared), may_fill_(data.is_virtual()) {}

  Shape merge(const Shape& wanted) {
    if (wanted.type != shape_.type)
      refuse(VX_ERROR_INVALID_TYPE, "type", type_name(shape_.type), type_name(wanted.type));
    if (shape_.format == VX_DF_IMAGE_VIRT && wanted.format != 0) shape_.format = wanted.format;
    if (wanted.format != 0 && wanted.format != VX_DF_IMAGE_VIRT && wanted.format != shape_.format) {
      refuse(VX_ERROR_INVALID_FORMAT, "format", format_name(shape_.format),
             format_name(wanted.format));
    }
    const vx_status size = VX_ERROR_INVALID_DIMENSION;
    field(shape_.element, wanted.element, VX_ERROR_INVALID_TYPE, "element type");
    field(shape_.width, wanted.width, size, "width");
    field(shape_.height, wanted.height, size, "height");
    if (shape_.type != VX_TYPE_ARRAY || shape_.count < wanted.count) {
      field(shape_.count, wanted.count, size, "number of items");
    }
    field(shape_.scale, wanted.scale, VX_ERROR_INVALID_VALUE, "scale");
    field(shape_.range, wanted.range, VX_ERROR_INVALID_VALUE, "range");
    field(shape_.source_width, wanted.source_width, size, "source width");
    field(shape_.source_height, wanted.source_height, size, "source height");
    if (wanted.range != 0) same(shape_.offset, wanted.offset, VX_ERROR_INVALID_VALUE, "offset");
    field(shape_.fixed_point, wanted.fixed_point, VX_ERROR_INVALID_FORMAT, "fixed point");
    if (!wanted.dims.empty())
      same(shape_.dims.size(), wanted.dims.size(), size, "number of dimensions");
    for (size_t i = 0; i < wanted.dims.size(); ++i)
      field(shape_.dims[i], wanted.dims[i], size, "length");
    return shape_;
  }

 private:
  [[noreturn]] void refuse(vx_status status, const char* what, const std::string& has,
                           const std::string& wanted) const {
    throw Error{status,
                parameter(index_) + " has the " + what + " " + has + ", but needs " + wanted};
  }

  template <class T>
  void same(T has, T wanted, vx_status status, const char* what) const {
    if (has != wanted) refuse(status, what, std::to_string(has), std::to_string(wanted));
  }

  template <class T>
  void field(T& has, T wanted, vx_status status, const char* what) const {
    if (has == 0 && may_fill_) has = wanted;
    if (wanted != 0) same(has, wanted, status, what);
  }

  size_t index_;
  Shape shape_;
  bool may_fill_;
};

}  // namespace

const Data& Call::image(size_t index, std::initializer_list<vx_df_image> formats) const {
  const Data& image = (*this)[index];
  if (std::ranges::find(formats, image.shape.format) != formats.end()) return image;
  std::string wanted;
  for (const vx_df_image format : formats)
    wanted += (wanted.empty() ? "" : " or ") + format_name(format);
  throw Error{VX_ERROR_INVALID_FORMAT, parameter(index) + " has the format " +
                                           format_name(image.shape.format) + ", but needs " +
                                           wanted};
}

void Call::check_scalar(size_t index, vx_enum type) const {
  const Shape& shape = (*this)[index].shape;
  if (shape.type == VX_TYPE_SCALAR && shape.element == type) return;
  throw Error{VX_ERROR_INVALID_TYPE, parameter(index) + " must be a scalar of vx_type_e " +
                                         std::to_string(type) + ", not " +
                                         std::to_string(shape.element)};
}

void Call::output(size_t index, const Shape& shape) const {
  if (!has(index)) return;
  Data& data = (*this)[index];
  const Shape merged = ShapeMerger(index, data).merge(shape);
  if (!is_complete(merged)) {
    throw Error{
        VX_ERROR_INVALID_PARAMETERS,
        parameter(index) + " is virtual, and needs a size and a type that nothing gives it"};
  }
  if (merged != data.shape) reshape(data, merged);
}

void Call::output_image(size_t index, uint32_t width, uint32_t height, vx_df_image format,
                        uint32_t margin) const {
  if (!has(index)) return;
  output(index, {.type = VX_TYPE_IMAGE, .format = format, .width = width, .height = height});
  Data& image = (*this)[index];
  vx_rectangle_t valid{0, 0, image.shape.width, image.shape.height};
  for (const Data* input : input_images_) {
    if (input->shape.width != image.shape.width || input->shape.height != image.shape.height)
      continue;
    valid = {std::max(valid.start_x, input->valid.start_x),
             std::max(valid.start_y, input->valid.start_y),
             std::min(valid.end_x, input->valid.end_x), std::min(valid.end_y, input->valid.end_y)};
  }
  const uint32_t lost = border_.mode == VX_BORDER_UNDEFINED ? margin : 0;
  const auto shrink = [&](uint32_t& start, uint32_t& end) {
    end -= std::min(end, lost);
    start = std::min(start + lost, end);
  };
  shrink(valid.start_x, valid.end_x);
  shrink(valid.start_y, valid.end_y);
  image.valid = valid;
}

}  // namespace paag::vx
