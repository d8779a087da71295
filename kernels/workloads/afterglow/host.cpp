#include <numbers>

#include "kernels/workloads/afterglow/job.h"
#include "tools/paag-workload/folders.h"

namespace paag::workloads::afterglow {

constexpr double kTurn = 2 * std::numbers::pi;
constexpr uint32_t kFewestSpokes = 16, kMostSpokes = 16384, kMostBins = 16384;

// Land, speckle from the sea near the antenna, and ships that move from turn to turn.
std::vector<Image> made_up_scans(Run& run, uint32_t width, uint32_t turns) {
  Random& random = run.random();
  const uint32_t spokes = 2 * width, bins = width / 2, side = std::min(width, 256U);
  const std::vector<float> heights = terrain(random, side, side);
  Image coast{bins, spokes, 1, std::string(spokes * bins, 0)};
  for (uint32_t spoke = 0; spoke < spokes; ++spoke) {
    const double angle = kTurn * (spoke + 0.5) / spokes;
    const double east = std::sin(angle), north = std::cos(angle);
    for (uint32_t bin = 0; bin < bins; ++bin) {
      const double range = (bin + 0.5) / bins;
      const size_t x = side * (1 + range * east) / 2, y = side * (1 - range * north) / 2;
      const double land = heights[y * side + x] + 0.6 * range * range - 0.85;
      const double echo = land > 0 ? 0.9 - land : 0.05 + 0.6 * std::exp(-12 * range);
      coast.samples[spoke * bins + bin] = char(int(255 * echo * random.uniform(0.5, 1)));
    }
  }
  std::vector<Image> scans(std::min(turns, 16U), coast);
  for (int ship = 0; ship < 12; ++ship) {
    const double x = random.uniform(-0.5, 0.5), y = random.uniform(-0.5, 0.5);
    const double course = random.uniform(0, kTurn);
    for (size_t turn = 0; turn < scans.size(); ++turn) {
      const double east = x + 0.025 * turn * std::sin(course);
      const double north = y + 0.025 * turn * std::cos(course);
      const uint32_t bin = std::hypot(east, north) * bins, depth = 1 + bins / 96;
      const uint32_t first = (std::atan2(east, north) / kTurn + 1) * spokes;
      for (uint32_t spoke = first; spoke <= first + spokes / 200 && bin + depth <= bins; ++spoke) {
        scans[turn].samples.replace(spoke % spokes * bins + bin, depth, depth, '\xff');
      }
    }
  }
  return scans;
}

// The decay law: the brightest of a cell's echoes, each faded by exp(-age / persistence).
std::vector<float> glow_of_cells(const AfterglowJob& job, const std::vector<Image>& scans) {
  std::vector<float> glow(size_t(job.spokes) * job.bins);
  for (int turn = std::max(0, job.turns - job.scans); turn < job.turns; ++turn) {
    const std::string& echoes = scans[turn % job.scans].samples;
    for (int spoke = 0; spoke < job.spokes; ++spoke) {
      const double age = job.turns - turn - double(spoke) / job.spokes;
      const float gain = std::exp(-age / job.persistence) / 255;
      for (int cell = spoke * job.bins; cell < (spoke + 1) * job.bins; ++cell) {
        glow[cell] = std::max(glow[cell], gain * uint8_t(echoes[cell]));
      }
    }
  }
  return glow;
}

// A pixel whose centre is on the border of two cells, as far as floats can tell, may show either.
double worst_error(const AfterglowJob& job, std::span<const uint16_t> screen,
                   const std::vector<float>& glow) {
  const double radius = job.width / 2.0;
  double worst = 0;
  for (size_t i = 0; i < screen.size(); ++i) {
    const size_t x = i % job.width, y = i / job.width;
    const double east = x + 0.5 - radius, north = radius - y - 0.5;
    const double range = std::hypot(east, north) / radius;
    const double bearing = std::atan2(east, north) / kTurn + 1;
    double error = HUGE_VAL;
    for (const double outwards : {-5e-7, 5e-7}) {
      for (const double clockwise : {-5e-7, 5e-7}) {
        const int bin = (range + outwards) * job.bins;
        const int spoke = int((bearing + clockwise) * job.spokes) % job.spokes;
        const double wanted = bin < job.bins ? glow[spoke * job.bins + bin] : 0;
        error = std::min(error, std::abs(screen[i] / 65535.0 - wanted));
      }
    }
    worst = std::max(worst, error);
  }
  return worst;
}

Image phosphor_picture(std::span<const uint16_t> screen, uint32_t width) {
  Image picture{width, width, 3, ""};
  for (const uint16_t glow : screen) {
    const double light = glow / 65535.0;
    const char pale = char(int(200 * light * light));
    picture.samples += {pale, char(int(255 * std::pow(light, 0.7))), pale};
  }
  return picture;
}

void run(Run& run) {
  AfterglowJob job{};
  job.width = run.whole("width");
  job.turns = run.whole("turns");
  job.frames_per_turn = run.whole("frames");
  job.persistence = run.number("persistence");
  if (job.width % AFTERGLOW_STEP != 0) {
    throw InputError("width={} is not a multiple of {}", job.width, int{AFTERGLOW_STEP});
  }
  const auto file = run.input("scans");
  const std::vector<Image> scans =
      file.empty() ? made_up_scans(run, job.width, job.turns) : read_grey_series(file);
  job.scans = scans.size();
  job.turns = std::max(job.turns, job.scans);
  job.spokes = scans[0].height;
  job.bins = scans[0].width;
  if (scans[0].height < kFewestSpokes || scans[0].height > kMostSpokes ||
      scans[0].width > kMostBins) {
    throw InputError(
        "'{}' has {} rows and {} columns; a scan has a row for each of {} to {} "
        "bearings, and a column for each of up to {} ranges",
        file.string(), job.spokes, job.bins, kFewestSpokes, kMostSpokes, kMostBins);
  }
  const size_t cells = scans[0].samples.size(), pixels = size_t(job.width) * job.width;
  job.echoes = run.allocate<uint8_t>(scans.size() * cells);
  auto next = run.view(job.echoes, scans.size() * cells).begin();
  for (const Image& scan : scans) next = std::ranges::copy(scan.samples, next).out;
  job.sources = run.allocate<AfterglowSource>(pixels);
  job.spans = run.allocate<AfterglowSpan>(2 * job.frames_per_turn * job.width);
  job.gains = run.allocate<uint32_t>(job.spokes);
  job.screen = run.allocate<uint16_t>(pixels);
  const double frames = double(job.turns) * job.frames_per_turn;
  run.execute(job, frames * pixels);

  const auto screen = run.view(job.screen, pixels);
  run.show("frames", frames);
  run.save_image("picture", [&] { return phosphor_picture(screen, job.width); });
  if (!run.is_checked()) return;
  // Each frame rounds down by less than a step of 16 bits, and its factor is off by half of one.
  const double steps = 1.2 * job.persistence * job.frames_per_turn + 4;
  run.expect_at_most("error / full brightness", worst_error(job, screen, glow_of_cells(job, scans)),
                     steps / 65535);
}

Workload describe() {
  return {.summary = "a radar's round display, with scan conversion and afterglow",
          .unit = "pixel of a frame",
          .reference = "the decay law",
          .inputs = {{"scans",
                      "a picture, or a folder with one for each turn: rows are bearings "
                      "clockwise from north, columns ranges"}},
          .outputs = {{"picture", "the last frame", true}},
          .parameters = {{"width",
                          "of the screen: a multiple of 32",
                          AFTERGLOW_STEP,
                          AFTERGLOW_WIDEST,
                          {128, 512, 1024}},
                         {"turns", "of the antenna; at least one for each scan", 1, 1e5, {3, 4, 6}},
                         {"frames", "in each turn", 4, 256, {12, 64, 128}},
                         {"persistence", "the turns in which the glow falls to 1/e", 0.01, 8, {1}}},
          .run = run};
}

}  // namespace paag::workloads::afterglow
