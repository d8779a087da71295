// Guesses one number at points that have not run, from those that have: Gaussian-process
// regression.
#pragma once

#include <span>
#include <vector>

namespace paag::sweep {

// A point as numbers from 0 to 1.
using Features = std::vector<double>;

class Surrogate {
 public:
  struct Guess {
    double mean;
    double deviation;
  };

  explicit Surrogate(size_t features) : weights_(features, 0.5) {}

  // Each call also moves each feature's weight a step towards what explains the values best.
  void fit(std::vector<Features> points, std::vector<double> values);

  Guess guess(const Features& point) const;

 private:
  double similarity(const Features& a, const Features& b) const;

  // Multiplies by the inverse of the first `count` rows of factor_.
  void whiten(std::vector<double>& column, size_t count) const;

  // Factors the points' similarities. Gives the values' log-likelihood, but for a constant.
  double factorise();

  std::vector<double> weights_;
  std::vector<Features> points_;
  std::vector<double> values_;  // less their mean
  double mean_ = 0;
  double variance_ = 0;
  std::vector<std::vector<double>> factor_;  // Cholesky's lower triangle, by rows
  std::vector<double> whitened_values_;
};

}  // namespace paag::sweep
