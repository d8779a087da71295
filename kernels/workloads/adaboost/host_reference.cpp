// A serial AdaBoost and detector, which sum rectangles rather than weigh corners.
#include <numeric>

#include "kernels/workloads/adaboost/host.h"

namespace paag::workloads::adaboost {

class Integral {
 public:
  Integral(const uint8_t* pixels, int width, int height, int stride)
      : width_(width + 1), totals_(size_t(width_) * (height + 1)) {
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        int64_t term = pixels[y * stride + x];
        for (int power = 0; power < 2; ++power, term *= term) {
          totals_[(y + 1) * width_ + x + 1][power] =
              term + at(x, y + 1, power) + at(x + 1, y, power) - at(x, y, power);
        }
      }
    }
  }

  // Of the pixels, or with `power` 1 of their squares.
  int64_t sum(int x, int y, int width, int height, int power = 0) const {
    return at(x + width, y + height, power) - at(x, y + height, power) - at(x + width, y, power) +
           at(x, y, power);
  }

 private:
  int64_t at(int x, int y, int power) const { return totals_[y * width_ + x][power]; }

  int width_;
  std::vector<std::array<int64_t, 2>> totals_;
};

class Window {
 public:
  Window(const AdaboostJob& job, const Integral& integral, int x, int y)
      : integral_(&integral), x_(x), y_(y) {
    const int64_t n = job.width * job.height, sum = integral.sum(x, y, job.width, job.height);
    const int64_t spread = (n * integral.sum(x, y, job.width, job.height, 1) - sum * sum) / 16;
    scale_ = 4096 / std::sqrt(float(spread + n * n));
  }

  int value(const AdaboostFeature& f) const {
    const auto weight = [](int cell, int cells) { return cell == 1 ? 1 - cells : 1; };
    int64_t total = 0;
    for (int j = 0; j < f.rows; ++j) {
      for (int i = 0; i < f.columns; ++i) {
        total += weight(i, f.columns) * weight(j, f.rows) *
                 integral_->sum(x_ + f.x + i * f.cell_width, y_ + f.y + j * f.cell_height,
                                f.cell_width, f.cell_height);
      }
    }
    return float(total) * scale_;
  }

  float vote(std::span<const AdaboostFeature> features, const AdaboostStump& stump) const {
    return value(features[stump.feature]) > stump.threshold ? stump.vote : -stump.vote;
  }

 private:
  const Integral* integral_;
  int x_, y_;
  float scale_;
};

// The least weighted error of any threshold on one feature. `sorted` has value << 16 | sample.
double least_error(std::span<const int32_t> sorted, std::span<const double> weights,
                   std::span<const int8_t> labels, double negative_weight) {
  double error = negative_weight, least = std::min(error, 1 - error);  // all are taken as positive
  for (size_t i = 0; i < sorted.size(); ++i) {
    error += labels[sorted[i] & 0xffff] * weights[sorted[i] & 0xffff];
    const bool is_tied = i + 1 < sorted.size() && sorted[i] >> 16 == sorted[i + 1] >> 16;
    if (!is_tied) least = std::min({least, error, 1 - error});
  }
  return least;
}

// Stumps often tie, so this goes on from the array's choice once that is shown to be a best one.
void check_rounds(Run& run, const AdaboostJob& job, std::span<const Window> windows) {
  const size_t count = windows.size();
  const auto features = run.view(job.features, job.feature_count);
  const auto labels = run.view(job.labels, count);
  std::vector<std::vector<int32_t>> orders(features.size(), std::vector<int32_t>(count));
  for (size_t i = 0; i < count; ++i) {
    for (size_t f = 0; f < features.size(); ++f)
      orders[f][i] = windows[i].value(features[f]) * 65536 + int(i);
  }
  for (auto& order : orders) std::ranges::sort(order);

  const double positives = std::ranges::count(labels, 1);
  std::vector<double> weights(count);
  for (size_t i = 0; i < count; ++i)
    weights[i] = 0.5 / (labels[i] > 0 ? positives : count - positives);
  double worst_excess = 0, worst_vote = 0;
  for (const AdaboostStump& stump : run.view(job.stumps, job.rounds)) {
    double negative_weight = 0, error = 0, least = 1;
    std::vector<bool> is_wrong(count);
    for (size_t i = 0; i < count; ++i) {
      is_wrong[i] = std::signbit(windows[i].vote(features, stump)) != (labels[i] < 0);
      error += is_wrong[i] ? weights[i] : 0;
      negative_weight += labels[i] < 0 ? weights[i] : 0;
    }
    for (const auto& order : orders) {
      least = std::min(least, least_error(order, weights, labels, negative_weight));
    }
    keep_worst(worst_excess, error - least);
    const double bounded = std::max(error, 1e-3), vote = std::abs(stump.vote);
    const double implied = 1 / (1 + std::exp(2 * vote));  // the error that earns this vote
    keep_worst(worst_vote, std::abs(implied - bounded));
    for (size_t i = 0; i < count; ++i) weights[i] *= std::exp(is_wrong[i] ? vote : -vote);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (double& weight : weights) weight /= total;
  }
  run.expect_at_most("a stump's error, less the least of all", worst_excess, 5e-4);
  run.expect_at_most("a stump's error, against that of its vote", worst_vote, 5e-4);
}

void check_training(Run& run, const AdaboostJob& job) {
  const size_t count = job.training + job.held_out, pixels = job.width * job.height;
  const auto samples = run.view(job.samples, count * pixels);
  std::vector<Integral> integrals;
  std::vector<Window> windows;
  integrals.reserve(count);
  for (size_t i = 0; i < count; ++i) {
    integrals.emplace_back(&samples[i * pixels], job.width, job.height, job.width);
    windows.emplace_back(job, integrals.back(), 0, 0);
  }
  check_rounds(run, job, std::span(windows).first(job.training));

  const auto features = run.view(job.features, job.feature_count);
  const auto labels = run.view(job.labels, job.training);
  std::vector<float> scores(count);
  bool are_floors_right = true;
  for (const AdaboostStump& stump : run.view(job.stumps, job.rounds)) {
    float lowest = HUGE_VALF;
    for (size_t i = 0; i < count; ++i) {
      scores[i] += windows[i].vote(features, stump);
      if (i < labels.size() && labels[i] > 0) lowest = std::min(lowest, scores[i]);
    }
    are_floors_right &= stump.floor == lowest;
  }
  run.expect(are_floors_right, "the floors of the cascade");
  run.expect_equal("the samples' scores", run.view(job.scores, count), scores);
}

std::vector<uint8_t> shrunk(const std::vector<uint8_t>& from, int stride,
                            const AdaboostLevel& level) {
  std::vector<uint8_t> to(size_t(stride) * level.height);
  for (int y = 0; y < level.height; ++y) {
    for (int x = 0; x < level.width; ++x) {
      const double u = (x + 0.5) * 1.25 - 0.5, v = (y + 0.5) * 1.25 - 0.5;
      const uint8_t* p = &from[int(v) * stride + int(u)];
      to[y * stride + x] =
          std::lround(std::lerp(std::lerp(p[0], p[1], u - int(u)),
                                std::lerp(p[stride], p[stride + 1], u - int(u)), v - int(v)));
    }
  }
  return to;
}

std::vector<AdaboostHit> serial_hits(Run& run, const AdaboostJob& job) {
  const auto levels = run.view(job.levels, job.level_count);
  const auto stumps = run.view(job.stumps, job.rounds);
  const auto features = run.view(job.features, job.feature_count);
  const auto scene = run.view(job.pyramid, size_t(job.scene_stride) * levels[0].height);
  float votes = 0;
  for (const AdaboostStump& stump : stumps) votes += std::abs(stump.vote);
  std::vector<uint8_t> pixels(scene.begin(), scene.end());
  std::vector<AdaboostHit> hits;
  for (const AdaboostLevel& level : levels) {
    if (level.first_row > 0) pixels = shrunk(pixels, job.scene_stride, level);
    const Integral integral(pixels.data(), level.width, level.height, job.scene_stride);
    const auto in_scene = [&](int length) { return length * level.scale / 4096; };
    for (int y = 0; y + job.height <= level.height; y += job.step) {
      for (int x = 0; x + job.width <= level.width; x += job.step) {
        const Window window(job, integral, x, y);
        float score = 0;
        const auto passes = [&](const AdaboostStump& stump) {
          return (score += window.vote(features, stump)) >= stump.floor;
        };
        if (!std::ranges::all_of(stumps, passes) || score < job.confidence * votes) continue;
        hits.push_back(
            {in_scene(x), in_scene(y), in_scene(job.width), in_scene(job.height), score, 0});
      }
    }
  }
  return hits;
}

void check_detection(Run& run, const AdaboostJob& job, std::span<const AdaboostHit> hits) {
  std::vector<AdaboostHit> wanted = serial_hits(run, job);
  const auto rank = [](const AdaboostHit& h) { return std::tuple(h.score, h.width, h.y, h.x); };
  for (AdaboostHit& hit : wanted) {
    bool is_beaten = false;
    for (const AdaboostHit& other : wanted) {
      const double smaller = std::min(hit.width * hit.height, other.width * other.height);
      if (shared_area(hit, other) <= smaller / 3) continue;
      ++hit.support;
      is_beaten |= rank(other) > rank(hit);
    }
    if (is_beaten) hit.support = 0;
  }
  std::ranges::sort(wanted, {}, place_of);
  const auto all = [&](const AdaboostHit& hit) { return std::pair(rank(hit), hit.support); };
  run.expect(std::ranges::equal(hits, wanted, {}, all, all), "the hits in the scene");
}

}  // namespace paag::workloads::adaboost
