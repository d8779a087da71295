#include "kernels/workloads/median/job.h"
#include "tools/paag-workload/opencv.h"

namespace paag::workloads::median {

// A landscape, of which a tenth is salt and pepper.
Raster make_up(Run& run) {
  Raster raster = make_raster(run.random(), run.whole("width"), run.whole("height"), 1);
  for (uint8_t& sample : raster.data) {
    if (const uint32_t lot = run.random().below(20); lot < 2) sample = 255 * lot;
  }
  return raster;
}

void run(Run& run) {
  const auto file = run.input("image");
  const Raster image = file.empty() ? make_up(run) : raster_of(read_image(file));
  MedianJob job{.from = run.upload(image.data),
                .to = run.allocate<uint8_t>(image.data.size()),
                .width = image.width,
                .height = image.height,
                .bands = image.bands,
                .window = run.choice("window").front() - '0'};
  run.execute(job, image.data.size());

  const Raster result = image.with_data(run.view(job.to, image.data.size()));
  run.save_image("picture", [&] { return image_of(result); });
  run.save_image("original", [&] { return image_of(image); });
  if (run.is_checked())
    run.expect_equal("the image", result.data, opencv_median(image, job.window).data);
}

Workload describe() {
  return {.summary = "median filter that shares its sorting between windows",
          .unit = "sample",
          .reference = "OpenCV",
          .inputs = {{"image", "any image; each channel is filtered"}},
          .outputs = {{"picture", "the result", true}, {"original", "the input", true}},
          .parameters = {{"width", "of the image to make up", 1, 16384, {251, 2048, 8192}},
                         {"height", "likewise", 1, 16384, {131, 2048, 7168}}},
          .choices = {{"window", {"5", "3", "7"}}},
          .run = run};
}

}  // namespace paag::workloads::median
