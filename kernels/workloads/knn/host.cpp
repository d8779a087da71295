#include <fmt/format.h>

#include <map>

#include "kernels/workloads/knn/job.h"
#include "tools/paag-workload/samples.h"

namespace paag::workloads::knn {

double squared_distance(std::span<const float> a, std::span<const float> b) {
  double sum = 0;
  for (size_t i = 0; i < a.size(); ++i) sum += (double{a[i]} - b[i]) * (double{a[i]} - b[i]);
  return sum;
}

// By distances, since rounding may order two samples that are nearly as far either way.
bool are_nearest(const Samples& training, std::span<const float> query,
                 std::span<const KnnNeighbour> found) {
  std::vector<double> distances(training.size());
  for (size_t i = 0; i < training.size(); ++i) {
    distances[i] = squared_distance(query, training.point(i));
  }
  std::vector<double> nearest(found.size());
  std::partial_sort_copy(distances.begin(), distances.end(), nearest.begin(), nearest.end());
  for (size_t i = 0; i < found.size(); ++i) {
    const double tolerance = nearest[i] * (query.size() + 2) * 0x1p-23 + 0x1p-126;
    if (size_t(found[i].sample) >= training.size()) return false;
    if (!(std::abs(found[i].squared_distance - nearest[i]) <= tolerance)) return false;
    if (std::abs(distances[found[i].sample] - nearest[i]) > tolerance) return false;
    distances[found[i].sample] = HUGE_VAL;  // none may come twice
  }
  return true;
}

int32_t commonest_label(const Samples& training, std::span<const KnnNeighbour> found) {
  std::map<int32_t, int> votes;
  for (const KnnNeighbour& neighbour : found) ++votes[training.labels[neighbour.sample]];
  const auto support = [&](const KnnNeighbour& n) { return votes[training.labels[n.sample]]; };
  return training.labels[std::ranges::max(found, {}, support).sample];
}

std::string format_neighbours(std::span<const KnnNeighbour> neighbours, size_t k) {
  std::string text = "query,rank,sample,distance\n";
  for (size_t i = 0; i < neighbours.size(); ++i) {
    text += fmt::format("{},{},{},{}\n", i / k + 1, i % k + 1, neighbours[i].sample + 1,
                        std::sqrt(neighbours[i].squared_distance));
  }
  return text;
}

void run(Run& run) {
  const Classification problem = classification_problem(run, 4);
  const Samples &training = problem.training, &queries = problem.queries;
  const size_t k = run.whole("k"), padded = round_up(queries.size(), KNN_GROUP);
  if (k > training.size()) {
    throw InputError("k is {}, but there are only {} samples; give a smaller k=N after --", k,
                     training.size());
  }
  KnnJob job{.sample_count = int32_t(training.size()),
             .query_count = int32_t(queries.size()),
             .dimensions = int32_t(training.dimensions),
             .k = int32_t(k),
             .samples = run.upload(training.values),
             .labels = run.upload(training.labels),
             .queries = upload_in_groups(run, queries, KNN_GROUP),
             .blocks = run.allocate<float>(round_up(training.size(), 8) * training.dimensions),
             .neighbours = run.allocate<KnnNeighbour>(padded * k),
             .predictions = run.allocate<int32_t>(padded)};
  run.execute(job, double(training.size()) * queries.size());

  const auto neighbours = run.view(job.neighbours, queries.size() * k);
  const auto predictions = run.view(job.predictions, queries.size());
  report_predictions(run, queries, predictions);
  run.save("neighbours", [&] { return format_neighbours(neighbours, k); });
  if (!run.is_checked()) return;

  std::vector<int32_t> labels;
  for (size_t q = 0; q < queries.size(); ++q) {
    const auto found = neighbours.subspan(q * k, k);
    if (!are_nearest(training, queries.point(q), found)) {
      return run.expect(false, fmt::format("the neighbours of query {}", q + 1));
    }
    labels.push_back(commonest_label(training, found));
  }
  run.expect_equal("the predictions", predictions, labels);
}

Workload describe() {
  return {
      .summary = "k-nearest neighbours, and classification by their votes",
      .unit = "distance",
      .reference = "exhaustive search",
      .inputs = classification_inputs(),
      .outputs = {{"predictions", "a label for each query, one a line"},
                  {"neighbours", "CSV of query, rank, sample and distance, counting from 1"}},
      .parameters = classification_parameters({509, 4096, 16384}, {61, 256, 1024}, {9, 32, 32},
                                              {{"k", "the neighbours of each query", 1, 256, {5}}}),
      .run = run};
}

}  // namespace paag::workloads::knn
