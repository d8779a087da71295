#include "kernels/workloads/pyramid/job.h"
#include "tools/paag-workload/opencv.h"

namespace paag::workloads::pyramid {

// For fusion, one image is out of focus on the left and the other on the right.
std::vector<Raster> make_up(Run& run, bool fuses) {
  const Raster sharp = make_raster(run.random(), run.whole("width"), run.whole("height"), 1);
  if (!fuses) return {sharp};
  const Raster blurred = opencv_filter(sharp, std::vector(49, 1.0F / 49), 7);
  std::vector images{sharp, blurred};
  for (size_t row = 0; row < sharp.data.size(); row += sharp.width) {
    std::swap_ranges(&images[0].data[row], &images[0].data[row + sharp.width / 2],
                     &images[1].data[row]);
  }
  return images;
}

std::vector<Raster> load(Run& run) {
  const bool fuses = run.choice("method") == "fuse";
  const auto first = run.input("image"), second = run.input("second");
  if (first.empty() && second.empty()) return make_up(run, fuses);
  if (first.empty() || second.empty() == fuses) {
    throw InputError(
        "method=fuse takes --in image=FILE and --in second=FILE; method=enhance takes the first "
        "alone");
  }
  std::vector images{raster_of(read_image(first))};
  if (!fuses) return images;
  images.push_back(raster_of(read_image(second)));
  const Raster &a = images[0], &b = images[1];
  if (a.width != b.width || a.height != b.height || a.bands != b.bands) {
    throw InputError(
        "'{}' is {}x{} with {} channels, and '{}' is {}x{} with {}; they must be alike",
        first.string(), a.width, a.height, a.bands, second.string(), b.width, b.height, b.bands);
  }
  return images;
}

void run(Run& run) {
  const std::vector<Raster> images = load(run);
  const Raster& first = images.front();
  PyramidJob job{.images = {},
                 .result = run.allocate<uint8_t>(first.data.size()),
                 .count = int32_t(images.size()),
                 .width = first.width,
                 .height = first.height,
                 .bands = first.bands,
                 .levels = int32_t(run.whole("levels")),
                 .gain = int32_t(std::lround(run.number("gain") * (1 << PYRAMID_FRACTION_BITS)))};
  for (int i = 0; i < job.count; ++i) job.images[i] = run.upload(images[i].data);
  run.execute(job, first.data.size());

  const Raster result = first.with_data(run.view(job.result, first.data.size()));
  run.save_image("picture", [&] { return image_of(result); });
  run.save_image("original", [&] { return image_of(first); });
  if (!run.is_checked()) return;
  run.expect_equal("the image", result.data,
                   opencv_pyramid(images, job.levels, job.gain, PYRAMID_FRACTION_BITS).data);
}

Workload describe() {
  return {.summary = "Laplacian pyramid, for image fusion or detail enhancement",
          .unit = "sample",
          .reference = "OpenCV",
          .inputs = {{"image", "any image"}, {"second", "for fusion, one of the same shape"}},
          .outputs = {{"picture", "the result", true}, {"original", "the first input", true}},
          .parameters = {{"width", "of the images to make up", 1, 16384, {157, 1536, 6144}},
                         {"height", "likewise", 1, 16384, {101, 1280, 4608}},
                         {"levels", "of detail", 1, PYRAMID_MOST_LEVELS, {3, 4, 6}},
                         {"gain", "of the detail, in enhancement", 0, 8, {2}}},
          .choices = {{"method", {"fuse", "enhance"}}},
          .run = run};
}

}  // namespace paag::workloads::pyramid
