#include <bit>

#include "kernels/abi/convolution_digits.h"
#include "kernels/abi/openvx_arguments.h"
#include "kernels/workloads/raster_filter/job.h"
#include "tools/paag-workload/opencv.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads::raster_filter {

constexpr size_t kWidestKernel = 15;
constexpr double kHeaviestKernel = 64;  // the sum of its weights' sizes, so that no sum overflows

Table make_kernel(std::string_view filter, uint32_t radius) {
  const size_t size = 2 * radius + 1;
  std::vector<double> line(size, 1.0 / size);
  if (filter != "mean") {  // the binomial weights
    line[0] = std::ldexp(1, 1 - int(size));
    for (size_t i = 1; i < size; ++i) line[i] = line[i - 1] * (size - i) / i;
  }
  Table kernel{size, size, {}};
  for (const double down : line) {
    for (const double across : line) kernel.cells.push_back(down * across);
  }
  if (filter == "sharpen") {  // twice the image less its blur
    for (float& weight : kernel.cells) weight = -weight;
    kernel.cells[size * size / 2] += 2;
  }
  return kernel;
}

Table read_kernel(const std::filesystem::path& file) {
  Table kernel = read_table(file);
  if (kernel.rows * kernel.columns % 2 == 0 ||
      std::max(kernel.rows, kernel.columns) > kWidestKernel) {
    throw InputError("'{}' has {} rows of {} weights; both must be odd and at most {}",
                     file.string(), kernel.rows, kernel.columns, kWidestKernel);
  }
  double weight = 0;
  for (const float cell : kernel.cells) weight += std::abs(cell);
  if (weight > kHeaviestKernel) {
    throw InputError(
        "the weights in '{}' add up to {:g} without their signs; scale them to {} or less",
        file.string(), weight, kHeaviestKernel);
  }
  return kernel;
}

// Fixed point, with the fewest bits that keep every result within a quarter of a level.
DevicePointer<char> upload_byte_weights(Run& run, const Table& kernel, int radius_x) {
  int bits = 0;
  const auto fixed = [&](float weight) { return int(std::lround(std::ldexp(weight, bits))); };
  for (double error = 1; error > 0.25;) {
    ++bits;
    error = 0;
    for (const float cell : kernel.cells)
      error += 255 * std::abs(std::ldexp(fixed(cell), -bits) - cell);
  }
  const int side = (radius_x + 3) / 4;
  const auto digits = vx::convolution_digits(kernel.columns, kernel.rows, side, [&](int x, int y) {
    return fixed(kernel.cells[y * kernel.columns + x]);
  });
  const vx::args::Convolution arguments{
      run.upload(digits).address, int32_t(digits.size() / (kernel.rows * (2 * side + 1) * 16)),
      int32_t(kernel.rows / 2), bits - 1, 1};
  return {run.upload(std::array{arguments}).address};
}

DevicePointer<float> upload_weights(Run& run, const Table& kernel, size_t radius_x) {
  std::vector<float> weights(kernel.rows * (2 * radius_x + 1));
  for (size_t y = 0; y < kernel.rows; ++y) {
    std::copy_n(&kernel.cells[y * kernel.columns], kernel.columns,
                &weights[y * (2 * radius_x + 1) + radius_x - kernel.columns / 2]);
  }
  return run.upload(weights);
}

// Calls copy(offset in the raster, offset in the piece, bytes) for each row of a piece.
template <class Copy>
void for_each_row(const Raster& raster, RasterFilterPiece piece, size_t size, Copy copy) {
  const size_t bytes = size_t(piece.width) * raster.sample_bytes;
  PAAG_CHECK(size == bytes * piece.height);
  for (int y = 0; y < piece.height; ++y) {
    copy(raster.offset_of(piece.band, piece.x, piece.y + y), y * bytes, bytes);
  }
}

Raster stream_through(Run& run, RasterFilterJob& job, const Raster& raster) {
  Raster result = raster;
  int given = 0, taken = 0;
  const auto give = [&](std::span<char> piece) {
    for_each_row(raster, raster_filter_piece(&job, given++, 1), piece.size(),
                 [&](size_t from, size_t to, size_t bytes) {
                   std::copy_n(&raster.data[from], bytes, &piece[to]);
                 });
    return piece.size();
  };
  const auto take = [&](std::string_view piece) {
    for_each_row(raster, raster_filter_piece(&job, taken++, 0), piece.size(),
                 [&](size_t to, size_t from, size_t bytes) {
                   std::copy_n(&piece[from], bytes, &result.data[to]);
                 });
  };
  run.execute(job, raster.samples(), {give, take});
  return result;
}

void run(Run& run) {
  const auto file = run.input("raster"), kernel_file = run.input("kernel");
  const Table kernel = kernel_file.empty() ? make_kernel(run.choice("filter"), run.whole("radius"))
                                           : read_kernel(kernel_file);
  const Raster raster = !file.empty()
                            ? read_raster(file)
                            : make_raster(run.random(), run.whole("width"), run.whole("height"),
                                          run.choice("bits") == "8" ? 1 : 2);
  const int radius_x = std::bit_ceil(kernel.columns / 2);
  RasterFilterJob job{.width = raster.width,
                      .height = raster.height,
                      .bands = raster.bands,
                      .sample_bytes = raster.sample_bytes,
                      .piece = int32_t(run.whole("piece")),
                      .radius_x = radius_x,
                      .radius_y = int32_t(kernel.rows / 2),
                      .weights = upload_weights(run, kernel, radius_x),
                      .byte_weights = upload_byte_weights(run, kernel, radius_x)};
  const Raster result = stream_through(run, job, raster);

  run.save("raster", [&] { return encode_raster(result, run.output("raster")); });
  if (!run.is_checked()) return;
  const Raster expected = opencv_filter(raster, kernel.cells, kernel.columns);
  int worst = 0;
  for (size_t i = 0; i < raster.samples(); ++i)
    worst = std::max(worst, std::abs(result[i] - expected[i]));
  run.expect_at_most("largest difference, in levels", worst, 1);
}

Workload describe() {
  return {
      .summary = "spatial filter of a raster that is streamed through the array in pieces",
      .unit = "sample",
      .reference = "OpenCV",
      .inputs = {{"raster", kRasterFormats}, {"kernel", "weights as CSV or text, up to 15x15"}},
      .outputs = {{"raster", "the result; a .tif keeps its depth and all its bands", true}},
      .parameters = {{"width", "of the raster to make up", 1, 32768, {211, 2048, 8192}},
                     {"height", "likewise", 1, 16384, {109, 1024, 6144}},
                     {"radius", "of the filter", 1, 7, {2}},
                     {"piece", "the side of what is on the array at once", 16, 8192, {96, 1024}}},
      .choices = {{"filter", {"gaussian", "mean", "sharpen"}}, {"bits", {"16", "8"}}},
      .run = run};
}

}  // namespace paag::workloads::raster_filter
