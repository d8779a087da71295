#include <fftw3.h>

#include <bit>
#include <numbers>

#include "kernels/workloads/fft/job.h"
#include "tools/paag-workload/pictures.h"
#include "tools/paag-workload/signals.h"

namespace paag::workloads::fft {

// Noise, and a tone whose frequency rises from row to row.
std::vector<float> make_up(Random& random, const FftJob& job) {
  std::vector<float> values(2 * checked_points(job.length, double(job.height) * job.batch));
  for (float& value : values) value = random.uniform(-1, 1);
  for (size_t row = 0; row < values.size() / 2 / job.length; ++row) {
    const double turn = 2 * std::numbers::pi * (0.05 + 0.3 * (row % job.height) / job.height);
    const double step_re = std::cos(turn), step_im = std::sin(turn);
    std::array<double, 2> tone{1, 0};
    for (size_t i = row * job.length; i < (row + 1) * job.length; ++i) {
      values[2 * i] += tone[0];
      values[2 * i + 1] += tone[1];
      tone = {tone[0] * step_re - tone[1] * step_im, tone[0] * step_im + tone[1] * step_re};
    }
  }
  return values;
}

// The user's data sets the shape that it can, and is filled up with zeros.
std::vector<float> load(Run& run, FftJob& job) {
  const auto signal = run.input("signal"), image = run.input("image");
  if (!signal.empty() && !image.empty()) throw InputError("give a signal or an image, not both");
  if (!image.empty()) {
    const Image grey = read_grey(image);
    job.length = std::bit_ceil(grey.width);
    job.height = std::bit_ceil(grey.height);
    job.batch = 1;
    std::vector<float> values(2 * checked_points(job.length, job.height));
    for (size_t i = 0; i < grey.samples.size(); ++i) {
      values[2 * (i / grey.width * job.length + i % grey.width)] = uint8_t(grey.samples[i]);
    }
    return values;
  }
  if (signal.empty()) return make_up(run.random(), job);
  std::vector<float> values = read_signal(signal);
  if (job.dimensions == 1) job.height = 1;
  job.batch = std::ceil(values.size() / (2.0 * job.length * job.height));
  values.resize(2 * checked_points(job.length, double(job.height) * job.batch));
  return values;
}

// The root mean square of the difference, over that of FFTW's result in double.
double error_of(const FftJob& job, std::span<const float> input, std::span<const float> result) {
  const int rows = job.dimensions == 2 ? job.height : 1;
  std::vector<double> exact(size_t{2} * rows * job.length);
  auto* points = reinterpret_cast<fftw_complex*>(exact.data());
  fftw_plan plan = fftw_plan_dft_2d(rows, job.length, points, points, job.sign, FFTW_ESTIMATE);
  double difference = 0, energy = 0;
  for (size_t first = 0; first < input.size(); first += exact.size()) {
    std::copy_n(&input[first], exact.size(), exact.begin());
    fftw_execute(plan);
    for (size_t i = 0; i < exact.size(); ++i) {
      difference += (result[first + i] - exact[i]) * (result[first + i] - exact[i]);
      energy += exact[i] * exact[i];
    }
  }
  fftw_destroy_plan(plan);
  return difference == 0 ? 0 : std::sqrt(difference / energy);
}

// Frequency 0 is in the middle, and the median level is black. Of 2-D transforms, the first is
// shown.
Image draw(const FftJob& job, std::span<const float> result) {
  const size_t length = job.length, is_2d = job.dimensions == 2;
  std::vector<float> levels = decibels(is_2d ? result.first(2 * length * job.height) : result);
  for (auto row = levels.begin(); row != levels.end(); row += length) {
    std::rotate(row, row + length / 2, row + length);
  }
  std::rotate(levels.begin(), levels.begin() + is_2d * job.height / 2 * length, levels.end());
  std::vector<float> ranked = levels;
  const auto median = ranked.begin() + ranked.size() / 2;
  std::nth_element(ranked.begin(), median, ranked.end());
  return heat_picture(levels, length, std::clamp(*median, -120.0F, -10.0F), 0);
}

void run(Run& run) {
  FftJob job{.values = {},
             .length = power_of_two(run, "length"),
             .height = int32_t(run.whole("height")),
             .batch = int32_t(run.whole("batch")),
             .dimensions = run.choice("method") == "2d" ? 2 : 1,
             .sign = run.choice("direction") == "forward" ? -1.0F : 1.0F};
  if (job.dimensions == 2) job.height = power_of_two(run, "height");
  const std::vector<float> input = load(run, job);
  job.values = run.upload(input);
  run.execute(job, input.size() / 2.0);

  const auto result = run.view(job.values, input.size());
  run.save_image("picture", [&] { return draw(job, result); });
  run.save("spectrum", [&] { return format_signal(result, run.output("spectrum")); });
  if (run.is_checked()) run.expect_at_most("relative error", error_of(job, input, result), 2e-6);
}

Workload describe() {
  return {.summary = "batched Fourier transforms of power-of-two length",
          .unit = "point",
          .reference = "FFTW",
          .inputs = {{"signal", kSignalFormats}, {"image", "any image, as luma; sets the shape"}},
          .outputs = {{"picture", "the spectrum's level", true}, {"spectrum", kSignalFormats}},
          .parameters = {{"length", "of a row", 1, kMostPoints, {1024, 1024, 4096}},
                         {"height", "rows of an array", 1, kMostPoints, {8, 512, 2048}},
                         {"batch", "arrays to make up", 1, kMostPoints, {2}}},
          .choices = {{"method", {"1d", "2d"}}, {"direction", {"forward", "backward"}}},
          .run = run};
}

}  // namespace paag::workloads::fft
