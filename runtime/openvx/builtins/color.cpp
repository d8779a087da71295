// Channels and colour formats. A conversion takes its input apart into planes, and builds its
// output from those.
#include <algorithm>
#include <array>

#include "runtime/openvx/builtins/common.h"

namespace paag::vx {
namespace {

// A channel is one byte out of every `step` in a plane.
struct Channel {
  uint32_t plane, step, byte;
};

struct Format {
  vx_df_image code;
  uint32_t shift_x, shift_y;  // of the second and third channel
  std::vector<Channel> channels;

  bool is_rgb() const { return code == VX_DF_IMAGE_RGB || code == VX_DF_IMAGE_RGBX; }
  bool is_422() const { return shift_x > shift_y; }
  uint32_t width(size_t channel, uint32_t full) const { return channel ? full >> shift_x : full; }
  uint32_t height(size_t channel, uint32_t full) const { return channel ? full >> shift_y : full; }
};

const Format& format_of(const Data& image) {
  static const Format formats[] = {
      {VX_DF_IMAGE_RGB, 0, 0, {{0, 3, 0}, {0, 3, 1}, {0, 3, 2}}},
      {VX_DF_IMAGE_RGBX, 0, 0, {{0, 4, 0}, {0, 4, 1}, {0, 4, 2}, {0, 4, 3}}},
      {VX_DF_IMAGE_NV12, 1, 1, {{0, 1, 0}, {1, 2, 0}, {1, 2, 1}}},
      {VX_DF_IMAGE_NV21, 1, 1, {{0, 1, 0}, {1, 2, 1}, {1, 2, 0}}},
      {VX_DF_IMAGE_UYVY, 1, 0, {{0, 2, 1}, {0, 4, 0}, {0, 4, 2}}},
      {VX_DF_IMAGE_YUYV, 1, 0, {{0, 2, 0}, {0, 4, 1}, {0, 4, 3}}},
      {VX_DF_IMAGE_IYUV, 1, 1, {{0, 1, 0}, {1, 1, 0}, {2, 1, 0}}},
      {VX_DF_IMAGE_YUV4, 0, 0, {{0, 1, 0}, {1, 1, 0}, {2, 1, 0}}},
  };
  const auto* found = std::ranges::find(formats, image.shape.format, &Format::code);
  require(found != std::end(formats), VX_ERROR_INVALID_FORMAT,
          "it needs an image of RGB, RGBX, NV12, NV21, UYVY, YUYV, IYUV or YUV4");
  return *found;
}

// The image's own plane for a channel if it has one, else a temporary one.
Plane plane_for(Steps& steps, const Data& image, size_t index) {
  const Format& format = format_of(image);
  if (format.channels[index].step == 1) return image.planes[format.channels[index].plane];
  return steps.temporary(format.width(index, image.shape.width),
                         format.height(index, image.shape.height), 1);
}

void extract(Steps& steps, const Data& image, size_t index, const Plane& to) {
  const Channel& channel = format_of(image).channels[index];
  const Plane& from = image.planes[channel.plane];
  if (from == to) return;
  if (channel.step == 1) return add_copy(steps, from, to);
  steps.add(RowStep{"extract_" + std::to_string(channel.step),
                    {{.plane = from, .scale_x = channel.step / from.pixel_bytes}},
                    {{to}},
                    bytes_of(args::Bytes{int32_t(channel.byte)}),
                    0.6 * channel.step});
}

Plane extracted(Steps& steps, const Data& image, size_t index) {
  Plane channel = plane_for(steps, image, index);
  extract(steps, image, index, channel);
  return channel;
}

void combine(Steps& steps, const std::vector<Plane>& channels, const Data& image) {
  const Format& format = format_of(image);
  if (format.is_422()) {
    return steps.add(RowStep{"combine_422",
                             {{.plane = channels[0], .scale_x = 2}, {channels[1]}, {channels[2]}},
                             {{image.planes[0], 2}},
                             bytes_of(args::Packed422{format.code == VX_DF_IMAGE_YUYV}),
                             4.5});
  }
  for (size_t index = 0; index < image.planes.size(); ++index) {
    const Plane& to = image.planes[index];
    std::vector<Plane> parts(to.pixel_bytes);
    for (size_t k = 0; k < channels.size(); ++k) {
      if (format.channels[k].plane == index) parts[format.channels[k].byte] = channels[k];
    }
    if (parts.size() > 1) {
      add_pixelwise(
          steps,
          {.function = "combine_" + std::to_string(parts.size()), .cost = 1.1 * parts.size()},
          parts, {to});
    } else if (parts[0] != to) {
      add_copy(steps, parts[0], to);
    }
  }
}

size_t channel_index(const Call& call) {
  const Format& format = format_of(call[0]);
  const auto channel = call.scalar<vx_enum>(1, VX_TYPE_ENUM);
  const vx_enum first = format.is_rgb() ? VX_CHANNEL_R : VX_CHANNEL_Y;
  const size_t index = channel - (channel <= VX_CHANNEL_3 ? VX_CHANNEL_0 : first);
  require(index < format.channels.size(), VX_ERROR_INVALID_VALUE, "its input has no such channel");
  return index;
}

void validate_extract(const Call& call) {
  const Format& format = format_of(call[0]);
  const size_t index = channel_index(call);
  call.output_image(2, format.width(index, call[0].shape.width),
                    format.height(index, call[0].shape.height), kU8);
}

void validate_combine(const Call& call) {
  const Format& format = format_of(call[4]);
  const Shape& first = call.image(0, {kU8}).shape;
  for (size_t index = 1; index < format.channels.size(); ++index) {
    require(call.has(index), VX_ERROR_INVALID_PARAMETERS, "it needs an input for each channel");
    const Shape& shape = call.image(index, {kU8}).shape;
    require(shape.width == format.width(index, first.width) &&
                shape.height == format.height(index, first.height),
            VX_ERROR_INVALID_DIMENSION, "its inputs must have the sizes of the output's channels");
  }
  output_like(call, 4, call[0], format.code);
}

void lower_combine(const Call& call, Steps& steps) {
  std::vector<Plane> channels(format_of(call[4]).channels.size());
  for (size_t index = 0; index < channels.size(); ++index) channels[index] = plane(call, index);
  combine(steps, channels, call[4]);
}

void validate_convert(const Call& call) {
  const Format &from = format_of(call[0]), &to = format_of(call[1]);
  require(from.code != VX_DF_IMAGE_YUV4 && !to.is_422() &&
              !(from.is_422() && to.code == VX_DF_IMAGE_YUV4) && from.code != to.code,
          VX_ERROR_INVALID_FORMAT,
          "it converts neither from YUV4, nor to UYVY or YUYV, nor from those to YUV4, nor to the "
          "input's own format");
  output_like(call, 1, call[0], to.code);
}

void convert_to_rgb(Steps& steps, const Data& from, const Data& to) {
  const uint32_t rows = 1 << format_of(from).shift_y;
  const bool is_601 =
      from.color_space == VX_COLOR_SPACE_BT601_525 || from.color_space == VX_COLOR_SPACE_BT601_625;
  args::ToRgb matrix =
      is_601 ? args::ToRgb{180, -44, -91, 227, 0} : args::ToRgb{202, -24, -60, 238, 0};
  matrix.rows = rows;
  const std::array yuv{extracted(steps, from, 0), extracted(steps, from, 1),
                       extracted(steps, from, 2)};
  steps.add(RowStep{to.shape.format == VX_DF_IMAGE_RGB ? "yuv_to_rgb" : "yuv_to_rgbx",
                    {{.plane = yuv[0], .scale_x = 2, .scale_y = rows}, {yuv[1]}, {yuv[2]}},
                    {{to.planes[0], 2, rows}},
                    bytes_of(matrix),
                    9 + 14.0 * rows});
}

void resample_chroma(Steps& steps, const Plane& from, const Plane& to) {
  if (from.height < to.height) {
    steps.add(RowStep{"chroma_420_to_444", {{from}}, {{to, 2, 2}}, {}, 3.2});
  } else if (from.width > to.width) {
    steps.add(
        RowStep{"chroma_444_to_420", {{.plane = from, .scale_x = 2, .scale_y = 2}}, {{to}}, {}, 6});
  } else {
    steps.add(RowStep{"chroma_422_to_420", {{.plane = from, .scale_y = 2}}, {{to}}, {}, 2.2});
  }
}

void lower_convert(const Call& call, Steps& steps) {
  const Data &input = call[0], &output = call[1];
  const Format &from = format_of(input), &to = format_of(output);
  const std::string name = from.code == VX_DF_IMAGE_RGB ? "rgb" : "rgbx";
  if (from.is_rgb() && to.is_rgb()) {
    return add_pixelwise(steps,
                         {.function = name + (name == "rgb" ? "_to_rgbx" : "_to_rgb"), .cost = 3.5},
                         input.planes, output.planes);
  }
  if (to.is_rgb()) return convert_to_rgb(steps, input, output);

  // What needs no resampling goes straight to its place in the output.
  const bool resampled = from.shift_x != to.shift_x || from.shift_y != to.shift_y;
  std::vector<Plane> sources, channels;
  for (size_t index = 0; index < 3; ++index) {
    channels.push_back(plane_for(steps, output, index));
    sources.push_back(index > 0 && resampled ? plane_for(steps, input, index) : channels.back());
    if (!from.is_rgb()) extract(steps, input, index, sources.back());
  }
  if (from.is_rgb()) {
    add_pixelwise(steps, {.function = name + "_to_yuv", .cost = 9}, input.planes, sources);
  }
  for (size_t index = 1; resampled && index < 3; ++index) {
    resample_chroma(steps, sources[index], channels[index]);
  }
  combine(steps, channels, output);
}

}  // namespace

Builtins color_kernels() {
  return {
      {VX_KERNEL_COLOR_CONVERT,
       "org.khronos.openvx.color_convert",
       {kInImage, kOutImage},
       validate_convert,
       lower_convert},
      {VX_KERNEL_CHANNEL_EXTRACT,
       "org.khronos.openvx.channel_extract",
       {kInImage, kInScalar, kOutImage},
       validate_extract,
       [](const Call& call, Steps& steps) {
         extract(steps, call[0], channel_index(call), plane(call, 2));
       }},
      {VX_KERNEL_CHANNEL_COMBINE,
       "org.khronos.openvx.channel_combine",
       {kInImage, kInImage, optional(kInImage), optional(kInImage), kOutImage},
       validate_combine,
       lower_combine},
  };
}

}  // namespace paag::vx
