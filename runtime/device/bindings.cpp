#include "runtime/device/bindings.h"

#include <array>
#include <cstring>
#include <set>

#include "runtime/device/image.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

// The two structs of <paag.h>, as the array lays them out.
using ImageFields = std::array<uint32_t, 4>;   // pixels, width, height, channels
using BufferFields = std::array<uint32_t, 2>;  // data, size

bool is_image(const Program::Symbol& symbol) {
  if (symbol.size != sizeof(ImageFields) && symbol.size != sizeof(BufferFields)) {
    throw InputError("'{}' is neither a paag_image nor a paag_buffer: it has {} bytes", symbol.name,
                     symbol.size);
  }
  return symbol.size == sizeof(ImageFields);
}

template <class Fields>
Fields read_fields(Device& device, const Program::Symbol& symbol) {
  Fields fields;
  const std::string_view bytes = device.copy_out(symbol.address, sizeof fields, symbol.name);
  std::memcpy(&fields, bytes.data(), bytes.size());
  return fields;
}

Address place(Device& device, std::string_view bytes, const Binding& input) {
  const Address address = device.allocate(bytes.size(), fmt::format("'{}'", input.file.string()));
  device.copy_in(address, bytes);
  return address;
}

std::string encode(Device& device, const Binding& output) {
  const Program::Symbol& symbol = device.global(output.symbol);
  const std::string what = fmt::format("the output '{}'", output.symbol);
  if (!is_image(symbol)) {
    const auto [data, size] = read_fields<BufferFields>(device, symbol);
    return std::string(device.copy_out(data, size, what));
  }
  const auto [pixels, width, height, channels] = read_fields<ImageFields>(device, symbol);
  const uint64_t count = uint64_t{width} * height;
  if (count == 0 || count > kMostPixels || channels == 0 || channels > 4) {
    throw InputError("the program left no image in '{}': it is {}x{} with {} channels",
                     output.symbol, static_cast<int>(width), static_cast<int>(height),
                     static_cast<int>(channels));
  }
  return encode_image(
      {width, height, channels, std::string(device.copy_out(pixels, count * channels, what))},
      output.file);
}

}  // namespace

void load_inputs(Device& device, std::span<const Binding> inputs) {
  std::set<std::string> filled;
  for (const Binding& input : inputs) {
    if (!filled.insert(input.symbol).second)
      throw InputError("--in names '{}' twice", input.symbol);
    const Program::Symbol& symbol = device.global(input.symbol);
    if (is_image(symbol)) {
      const Image image = read_image(input.file);
      device.copy_in(symbol.address, ImageFields{place(device, image.samples, input), image.width,
                                                 image.height, image.channels});
    } else {
      const std::string bytes = read_file(input.file, PAAG_HEAP_LIMIT);
      device.copy_in(symbol.address, BufferFields{place(device, bytes, input),
                                                  static_cast<uint32_t>(bytes.size())});
    }
  }
}

void check_outputs(const Device& device, std::span<const Binding> outputs) {
  for (const Binding& output : outputs) {
    if (is_image(device.global(output.symbol))) check_image_extension(output.file);
  }
}

void save_outputs(Device& device, std::span<const Binding> outputs) {
  std::vector<std::string> files;
  files.reserve(outputs.size());
  for (const Binding& output : outputs) files.push_back(encode(device, output));
  for (size_t i = 0; i < files.size(); ++i) write_file(outputs[i].file, files[i]);
}

}  // namespace paag
