#include "kernels/workloads/correlation/job.h"
#include "tools/paag-workload/opencv.h"
#include "tools/paag-workload/pictures.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads::correlation {

struct Pair {
  Raster area, pattern;
};

// The pattern is the area's scene at (x, y), as another sensor sees it: dimmer, and with noise.
Pair make_up(Run& run, int side, int places, int x, int y) {
  const int reach = side + places - 1;
  Pair pair{make_raster(run.random(), reach, reach, run.choice("bits") == "8" ? 1 : 2), {}};
  pair.pattern = pair.area.crop(0, x, y, side, side);
  const double white = pair.area.white();
  for (size_t i = 0; i < pair.pattern.samples(); ++i) {
    pair.pattern.set(i, 0.7 * pair.pattern[i] + white * run.random().uniform(0.05, 0.15));
  }
  return pair;
}

// Both are cut from around the middle of the part that the rasters have in common.
Pair load(Run& run, int side, int places) {
  const auto files = std::array{run.input("reference"), run.input("moved")};
  if (files[0].empty() || files[1].empty()) {
    throw InputError("give both --in reference=FILE and --in moved=FILE");
  }
  const Raster reference = read_raster(files[0]), moved = read_raster(files[1]);
  if (reference.sample_bytes != moved.sample_bytes) {
    throw InputError("one raster has 8 bits and the other 16; convert one of them");
  }
  const int width = std::min(reference.width, moved.width), reach = side + places - 1;
  const int height = std::min(reference.height, moved.height), band = run.whole("band");
  if (band > std::min(reference.bands, moved.bands)) {
    throw InputError("band={} is not in both rasters", band);
  }
  if (reach > std::min(width, height)) {
    throw InputError(
        "side={} and places={} need {}x{} pixels, and the rasters share {}x{}; lower them", side,
        places, reach, reach, width, height);
  }
  const int x = (width - reach) / 2, y = (height - reach) / 2;
  Pair pair{reference.crop(band - 1, x, y, reach, reach),
            moved.crop(band - 1, x + places / 2, y + places / 2, side, side)};
  for (size_t i = 0; i < pair.pattern.samples(); ++i) {
    if (pair.pattern[i] != pair.pattern[0]) return pair;
  }
  throw InputError("the middle of '{}' is flat, so it matches nothing; raise side",
                   files[1].string());
}

void run(Run& run) {
  const int side = run.whole("side"), places = run.whole("places"), unmoved = places / 2;
  if (side % CORRELATION_STEP != 0) {
    throw InputError("side must be a multiple of {}, not {}", int{CORRELATION_STEP}, side);
  }
  const bool is_made_up = run.input("reference").empty() && run.input("moved").empty();
  const int x = run.random().below(places), y = run.random().below(places);
  const Pair pair = is_made_up ? make_up(run, side, places, x, y) : load(run, side, places);
  CorrelationJob job{};
  job.area = run.upload(pair.area.data);
  job.pattern = run.upload(pair.pattern.data);
  job.sample_bytes = pair.area.sample_bytes;
  job.side = side;
  job.places = places;
  job.surface = run.allocate<float>(places * places);
  run.execute(job, double(side) * side * places * places);

  const auto surface = run.view(job.surface, places * places);
  run.show("shift in x", unmoved - job.peak_x);
  run.show("shift in y", unmoved - job.peak_y);
  run.show("correlation", job.peak);
  run.save_image("picture", [&] {
    return heat_picture(surface, places, *std::min_element(surface.begin(), surface.end()),
                        job.peak);
  });
  run.save("surface", [&] { return format_table(surface, places); });
  if (!run.is_checked()) return;
  run.expect_close("the surface", surface, opencv_correlation(pair.area, pair.pattern), 1e-3);
  if (is_made_up) {
    run.expect_at_most("error of the shift", std::hypot(job.peak_x - x, job.peak_y - y), 0.25);
  }
}

Workload describe() {
  return {.summary = "normalised correlation surface, which finds the shift between two rasters",
          .unit = "product",
          .reference = "OpenCV, and the shift if it is known",
          .inputs = {{"reference", kRasterFormats}, {"moved", "the same scene, shifted"}},
          .outputs = {{"picture", "the surface", true}, {"surface", "as CSV"}},
          .parameters = {{"side", "of the pattern, a multiple of 16", 16, 2048, {48, 256, 448}},
                         {"places", "shifts to try each way, around none", 1, 1024, {21, 64, 128}},
                         {"band", "of the rasters", 1, 65535, {1}}},
          .choices = {{"bits", {"8", "16"}}},
          .run = run};
}

}  // namespace paag::workloads::correlation
