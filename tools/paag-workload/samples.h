// Labelled points, for the workloads that classify.
#pragma once

#include "tools/paag-workload/workload.h"

namespace paag::workloads {

inline size_t round_up(size_t count, size_t step) { return (count + step - 1) / step * step; }

struct Samples {
  size_t dimensions = 0;  // even, as kernels/lib/blocks/distances.h needs
  std::vector<int32_t> labels;
  std::vector<float> values;  // point by point

  size_t size() const { return labels.size(); }
  std::span<const float> point(size_t i) const { return {&values[i * dimensions], dimensions}; }
};

struct Classification {
  size_t features = 0;  // the dimensions, without any that is only padding
  Samples training, queries;
};

// The ports and parameters that classification_problem reads.
std::vector<Port> classification_inputs();
std::vector<Parameter> classification_parameters(std::vector<double> samples,
                                                 std::vector<double> queries,
                                                 std::vector<double> features,
                                                 std::vector<Parameter> more);

// The user's files, or overlapping clouds of points with that many labels.
Classification classification_problem(Run& run, int classes);

// Followed by zeros, up to a multiple of `group` points.
DevicePointer<float> upload_in_groups(Run& run, const Samples& samples, size_t group);

// Shows how many agree with the queries' own labels, and saves them to the port "predictions".
void report_predictions(Run& run, const Samples& queries, std::span<const int32_t> predictions);

}  // namespace paag::workloads
