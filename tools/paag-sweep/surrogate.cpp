#include "tools/paag-sweep/surrogate.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace paag::sweep {
namespace {

// Runs are exact, but a cache's conflicts look like noise to a smooth model.
constexpr double kNoise = 1e-4;
constexpr double kLeastWeight = 1e-4;
constexpr double kMostWeight = 30;
constexpr double kWeightStep = 3;

// Unlike inner_product, transform_reduce need not add in order, and so is faster.
double dot(const std::vector<double>& a, const std::vector<double>& b, size_t count) {
  return std::transform_reduce(a.data(), a.data() + count, b.data(), 0.0);
}

}  // namespace

// Matérn's kernel of order 3/2, which allows for the knees that a machine's curves have.
double Surrogate::similarity(const Features& a, const Features& b) const {
  double square = 0;
  for (size_t i = 0; i < a.size(); ++i) square += weights_[i] * (a[i] - b[i]) * (a[i] - b[i]);
  const double distance = std::sqrt(square);
  return (1 + distance) * std::exp(-distance);
}

void Surrogate::whiten(std::vector<double>& column, size_t count) const {
  for (size_t i = 0; i < count; ++i) {
    column[i] = (column[i] - dot(factor_[i], column, i)) / factor_[i][i];
  }
}

double Surrogate::factorise() {
  const size_t count = points_.size();
  factor_.resize(count);
  double log_determinant = 0;
  for (size_t i = 0; i < count; ++i) {
    std::vector<double>& row = factor_[i];
    row.resize(i + 1);
    for (size_t j = 0; j < i; ++j) row[j] = similarity(points_[i], points_[j]);
    whiten(row, i);
    row[i] = std::sqrt(std::max(1 + kNoise - dot(row, row, i), kNoise));
    log_determinant += 2 * std::log(row[i]);
  }
  whitened_values_ = values_;
  whiten(whitened_values_, count);
  variance_ = std::max(dot(whitened_values_, whitened_values_, count) / count, 1e-30);
  return -(count * std::log(variance_) + log_determinant);
}

void Surrogate::fit(std::vector<Features> points, std::vector<double> values) {
  points_ = std::move(points);
  values_ = std::move(values);
  mean_ = std::reduce(values_.begin(), values_.end()) / values_.size();
  for (double& value : values_) value -= mean_;
  double best = factorise();
  for (double& weight : weights_) {
    const double before = weight;
    for (const double step : {1 / kWeightStep, kWeightStep}) {
      weight = std::clamp(before * step, kLeastWeight, kMostWeight);
      if (const double likelihood = factorise(); likelihood > best) {
        best = likelihood;
        break;
      }
      weight = before;
    }
  }
  factorise();
}

Surrogate::Guess Surrogate::guess(const Features& point) const {
  const size_t count = points_.size();
  std::vector<double> column(count);
  for (size_t i = 0; i < count; ++i) column[i] = similarity(point, points_[i]);
  whiten(column, count);
  return {mean_ + dot(column, whitened_values_, count),
          std::sqrt(variance_ * std::max(0.0, 1 - dot(column, column, count)))};
}

}  // namespace paag::sweep
