#include <bit>
#include <numbers>

#include "kernels/workloads/sar/job.h"
#include "tools/paag-workload/pictures.h"
#include "tools/paag-workload/signals.h"

namespace paag::workloads::sar {

using std::numbers::pi;

// The made-up beam sees this part of the Doppler frequencies that the pulse rate can hold.
constexpr double kBeamShare = 0.8;
constexpr double kSincWidth = 0.8859;  // of sin(pi x) / (pi x), at half power
constexpr int kSteps = 32;             // of a pixel, in the measurements

// In pixels: samples across and pulses down.
struct Target {
  double x, y;
};

// No two share a row or a column, where their side lobes lie.
std::vector<Target> place_targets(Random& random, const SarJob& job, uint32_t count) {
  std::vector<Target> targets;
  for (uint32_t i = 0; i < count; ++i) {
    const double across = (i + 0.5) / count, down = std::fmod(0.1 + i * std::numbers::phi, 1);
    const double x = job.samples * (0.2 + 0.6 * across) + random.uniform();
    targets.push_back({x, job.pulses * (0.3 + 0.4 * down) + random.uniform()});
  }
  return targets;
}

// From the geometry alone, in double: none of the algorithm's approximations.
void add_echoes(std::span<float> values, const SarJob& job, double pulse_length, Target target) {
  const double spacing = SAR_LIGHT_SPEED / (2.0 * job.sampling_rate);
  const double nearest = job.range + (target.x - job.samples / 2.0) * spacing;
  for (int pulse = 0; pulse < job.pulses; ++pulse) {
    const double along = (pulse - target.y) * job.speed / job.pulse_rate;
    const double range = std::hypot(nearest, along);
    const double doppler = 2 * job.speed * along / (range * job.wavelength);
    if (std::abs(doppler) > kBeamShare * job.pulse_rate / 2) continue;
    const double middle = (range - job.range) / spacing + job.samples / 2.0;
    for (int sample = 0; sample < job.samples; ++sample) {
      const double time = (sample - middle) / job.sampling_rate;
      if (std::abs(time) > pulse_length / 2) continue;
      const double phase = pi * (job.chirp_rate * time * time - 4 * range / job.wavelength);
      float* value = &values[2 * (size_t(pulse) * job.samples + sample)];
      value[0] += std::cos(phase);
      value[1] += std::sin(phase);
    }
  }
}

// The image's power between its pixels, by a windowed sinc.
double power_at(std::span<const float> image, const SarJob& job, double x, double y) {
  constexpr int kReach = 16;
  const auto weights_of = [](double place) {
    std::array<double, 2 * kReach> weights{};
    for (int i = 0; i < 2 * kReach; ++i) {
      const double angle = pi * (std::floor(place) + i + 1 - kReach - place);
      weights[i] = angle == 0 ? 1 : std::sin(angle) / angle * (1 + std::cos(angle / kReach)) / 2;
    }
    return weights;
  };
  const auto across = weights_of(x), down = weights_of(y);
  double re = 0, im = 0;
  for (int j = 0; j < 2 * kReach; ++j) {
    const size_t row = (int(std::floor(y)) + j + 1 - kReach) & (job.pulses - 1);
    for (int i = 0; i < 2 * kReach; ++i) {
      const size_t column = (int(std::floor(x)) + i + 1 - kReach) & (job.samples - 1);
      re += down[j] * across[i] * image[2 * (row * job.samples + column)];
      im += down[j] * across[i] * image[2 * (row * job.samples + column) + 1];
    }
  }
  return re * re + im * im;
}

// The worst of the targets' responses along one axis.
struct Quality {
  double offset = 0, widening = 0, side_lobe = 0;

  // `power` is of the distance from where the target should be, in pixels.
  void measure(const std::function<double(double)>& power, double resolution) {
    const int reach = std::ceil(3 * resolution) * kSteps;
    std::vector<double> cut;
    for (int i = -reach; i <= reach; ++i) cut.push_back(power(double(i) / kSteps));
    const int peak = std::max_element(cut.begin(), cut.end()) - cut.begin();
    double width = 0;
    for (const int way : {-1, 1}) {
      int at = peak;
      const auto can_step = [&] { return std::abs(at + way - reach) <= reach; };
      for (; can_step() && cut[at + way] <= cut[at]; at += way) {
        width += std::clamp((cut[at] - cut[peak] / 2) / (cut[at] - cut[at + way]), 0.0, 1.0);
      }
      for (; can_step(); at += way) side_lobe = std::max(side_lobe, cut[at + way] / cut[peak]);
    }
    offset = std::max(offset, std::abs(peak - reach) / double(kSteps));
    widening = std::fmax(std::abs(width / kSteps / resolution - 1), widening);
  }

  void report(Run& run, const std::string& axis) const {
    run.expect_at_most(axis + ": error of position, in pixels", offset, 0.1);
    run.expect_at_most(axis + ": resolution's departure from theory", widening, 0.06);
    run.expect_at_most(axis + ": highest side lobe, in dB", 10 * std::log10(side_lobe), -12);
  }
};

double energy_of(std::span<const float> values) {
  double energy = 0x1p-200;
  for (const double value : values) energy += value * value;
  return energy;
}

SarJob describe_radar(const Run& run) {
  const double bandwidth = run.number("bandwidth");
  const SarJob job{.values = {},
                   .samples = power_of_two(run, "samples"),
                   .pulses = power_of_two(run, "pulses"),
                   .wavelength = float(run.number("wavelength")),
                   .speed = float(run.number("speed")),
                   .pulse_rate = float(run.number("pulse_rate")),
                   .range = float(run.number("range")),
                   .sampling_rate = float(run.number("sampling_rate")),
                   .chirp_rate = float(bandwidth / run.number("pulse_length"))};
  if (bandwidth == 0 || std::abs(bandwidth) > job.sampling_rate) {
    throw InputError("bandwidth must not be 0, nor more than sampling_rate");
  }
  if (job.wavelength * job.pulse_rate >= 4 * job.speed) {
    throw InputError("pulse_rate must be below 4 * speed / wavelength, the span of Doppler shifts");
  }
  return job;
}

void run(Run& run) {
  SarJob job = describe_radar(run);
  std::vector<float> echoes;
  std::vector<Target> targets;
  if (const auto file = run.input("echoes"); !file.empty()) {
    echoes = read_signal(file);
    if (echoes.size() / 2 % job.samples != 0) {
      throw InputError("'{}' has {} values, which is no whole number of pulses of samples={}",
                       file.string(), echoes.size() / 2, job.samples);
    }
    job.pulses = std::bit_ceil(echoes.size() / 2 / job.samples);
  } else {
    targets = place_targets(run.random(), job, run.whole("targets"));
  }
  echoes.resize(2 * checked_points(job.samples, job.pulses));
  for (const Target target : targets) add_echoes(echoes, job, run.number("pulse_length"), target);
  job.values = run.upload(echoes);
  run.execute(job, echoes.size() / 2.0);

  const auto image = run.view(job.values, echoes.size());
  run.save_image("picture", [&] { return grey_picture(decibels(image), job.samples, -50, 0); });
  run.save("image", [&] { return format_signal(image, run.output("image")); });
  run.save("echoes", [&] { return format_signal(echoes, run.output("echoes")); });
  // Every step only turns phases.
  run.expect_at_most("change of energy", std::abs(energy_of(image) / energy_of(echoes) - 1), 1e-4);
  if (targets.empty()) return;
  Quality range, azimuth;
  for (const Target at : targets) {
    range.measure([&](double by) { return power_at(image, job, at.x + by, at.y); },
                  kSincWidth * job.sampling_rate / std::abs(run.number("bandwidth")));
    azimuth.measure([&](double by) { return power_at(image, job, at.x, at.y + by); },
                    kSincWidth / kBeamShare);
  }
  range.report(run, "range");
  azimuth.report(run, "azimuth");
}

Workload describe() {
  return {.summary = "synthetic-aperture radar imaging by chirp scaling",
          .unit = "pixel",
          .reference = "the echoes' energy, and made-up targets' positions and resolution",
          .inputs = {{"echoes", kSignalFormats}},
          .outputs = {{"picture", "the image's top 50 dB", true},
                      {"image", kSignalFormats},
                      {"echoes", "the raw data, likewise"}},
          .parameters = {{"samples", "of each pulse", 8, 65536, {128, 512, 2048}},
                         {"pulses", "to make up", 8, 65536, {64, 512, 2048}},
                         {"targets", "to make up", 1, 64, {3, 12, 24}},
                         {"wavelength", "in m", 1e-3, 10, {0.24}},
                         {"speed", "in m/s", 0.1, 1e4, {150}},
                         {"range", "of the middle sample, in m", 1, 1e7, {340, 2600, 10400}},
                         {"pulse_rate", "in Hz", 1, 1e5, {150}},
                         {"pulse_length", "in s", 1e-8, 1e-3, {0.4e-6, 1.5e-6, 6e-6}},
                         {"bandwidth", "in Hz; below 0 if the chirp falls", -1e10, 1e10, {100e6}},
                         {"sampling_rate", "in Hz", 1e5, 1e10, {120e6}}},
          .run = run};
}

}  // namespace paag::workloads::sar
