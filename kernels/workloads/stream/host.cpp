#include <numeric>

#include "kernels/workloads/stream/job.h"
#include "tools/paag-workload/tables.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads::stream {

StreamJob load(Run& run) {
  StreamJob job{};
  if (const auto file = run.input("values"); !file.empty()) {
    const Table table = read_table(file);
    job.count = table.cells.size();
    job.values = run.upload(table.cells);
  } else {
    job.count = run.whole("count");
    job.values = run.allocate<float>(job.count);
    for (float& value : run.view(job.values, job.count)) value = run.random().uniform(-1, 1);
  }
  job.threshold = run.number("threshold");
  job.running_sums = run.allocate<float>(job.count);
  job.kept = run.allocate<float>(job.count);
  return job;
}

// In pieces, since the large input would need as much memory again in double.
double worst_error_of_sums(std::span<const float> values, std::span<const float> sums,
                           float total) {
  std::array<double, 4096> exact{};
  double sum = 0, largest = 0x1p-126, worst = 0;
  const auto compare = [&](double got, double wanted) {
    keep_worst(worst, std::abs(got - wanted));
    largest = std::max(largest, std::abs(wanted));
  };
  for (size_t first = 0; first < values.size(); first += exact.size()) {
    const auto piece = values.subspan(first, std::min(exact.size(), values.size() - first));
    std::inclusive_scan(piece.begin(), piece.end(), exact.begin(), std::plus<double>(), sum);
    for (size_t i = 0; i < piece.size(); ++i) compare(sums[first + i], exact[i]);
    sum = exact[piece.size() - 1];
  }
  compare(total, sum);
  return worst / largest;
}

void run(Run& run) {
  StreamJob job = load(run);
  run.execute(job, job.count);

  const auto values = run.view(job.values, job.count);
  const auto sums = run.view(job.running_sums, job.count);
  const auto kept = run.view(job.kept, job.kept_count);
  run.show("sum", job.sum);
  run.show("minimum", job.least);
  run.show("maximum", job.greatest);
  run.show("index of the maximum", job.first_greatest);
  run.show("values kept", job.kept_count);
  run.save("sums", [&] { return format_table(sums, 1); });
  run.save("kept", [&] { return format_table(kept, 1); });
  if (!run.is_checked()) return;

  const auto greatest = std::max_element(values.begin(), values.end());
  run.expect(job.least == *std::min_element(values.begin(), values.end()), "the minimum");
  run.expect(job.greatest == *greatest, "the maximum");
  run.expect(job.first_greatest == greatest - values.begin(), "the index of the maximum");
  run.expect_at_most("error of the sums / the largest", worst_error_of_sums(values, sums, job.sum),
                     1e-4);
  std::vector<float> above;
  std::copy_if(values.begin(), values.end(), std::back_inserter(above),
               [&](float value) { return value > job.threshold; });
  run.expect_equal("the values kept", kept, above);
}

Workload describe() {
  return {.summary = "sum, minimum, maximum and arg-max of a stream, its scan and its compaction",
          .unit = "value",
          .reference = "the C++ standard library",
          .inputs = {{"values", "numbers as text or CSV, read row by row"}},
          .outputs = {{"sums", "the running sums, one a line"},
                      {"kept", "the values above the threshold, one a line"}},
          .parameters = {{"count", "values to make up", 1, 1e8, {20'011, 6e6, 72e6}},
                         {"threshold", "compaction keeps what is above this", -1e38, 1e38, {0.25}}},
          .run = run};
}

}  // namespace paag::workloads::stream
