#include <cblas.h>

#include "kernels/workloads/matmul/job.h"
#include "tools/paag-workload/tables.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads::matmul {

Table make_up(Random& random, size_t rows, size_t columns) {
  Table table{rows, columns, std::vector<float>(rows * columns)};
  for (float& cell : table.cells) cell = random.uniform(-1, 1);
  return table;
}

std::array<Table, 2> load(Run& run) {
  const auto a = run.input("a"), b = run.input("b");
  if (a.empty() != b.empty()) throw InputError("give both --in a=FILE and --in b=FILE");
  if (a.empty()) {
    return {make_up(run.random(), run.whole("m"), run.whole("k")),
            make_up(run.random(), run.whole("k"), run.whole("n"))};
  }
  std::array factors{read_table(a), read_table(b)};
  if (factors[0].columns != factors[1].rows) {
    throw InputError("'{}' has {} columns, so '{}' must have as many rows, not {}", a.string(),
                     factors[0].columns, b.string(), factors[1].rows);
  }
  return factors;
}

// The largest error of an element, over the lengths of its row of a and its column of b.
double error_of(const MatmulJob& job, const Table& a, const Table& b, std::span<const float> c) {
  const std::vector<double> left(a.cells.begin(), a.cells.end());
  const std::vector<double> right(b.cells.begin(), b.cells.end());
  std::vector<double> exact(c.size()), column_lengths(job.n);
  cblas_dgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, job.m, job.n, job.k, 1, left.data(), job.k,
              right.data(), job.n, 0, exact.data(), job.n);
  for (int j = 0; j < job.n; ++j) column_lengths[j] = cblas_dnrm2(job.k, &right[j], job.n);
  double worst = 0;
  for (size_t i = 0; i < a.rows; ++i) {
    const double row_length = cblas_dnrm2(job.k, &left[i * job.k], 1);
    for (size_t j = 0, at = i * job.n; j < b.columns; ++j, ++at) {
      if (std::isnan(c[at])) return HUGE_VAL;
      worst = std::fmax(worst, std::abs(c[at] - exact[at]) / (row_length * column_lengths[j]));
    }
  }
  return worst;
}

void run(Run& run) {
  const auto [a, b] = load(run);
  MatmulJob job{.a = run.upload(a.cells),
                .b = run.upload(b.cells),
                .c = run.allocate<float>(a.rows * b.columns),
                .m = int32_t(a.rows),
                .n = int32_t(b.columns),
                .k = int32_t(a.columns),
                .is_systolic = run.choice("method") == "systolic"};
  run.execute(job, double(job.m) * job.n * job.k);

  const auto c = run.view(job.c, a.rows * b.columns);
  run.save("product", [&] { return format_table(c, job.n); });
  // The bound for any order of summation in single precision.
  if (run.is_checked())
    run.expect_at_most("relative error", error_of(job, a, b, c), job.k * 0x1p-24);
}

Workload describe() {
  return {.summary = "matrix multiplication in single precision",
          .unit = "multiply-add",
          .reference = "BLAS",
          .inputs = {{"a", "the left factor, as CSV or text"}, {"b", "the right factor"}},
          .outputs = {{"product", "as CSV"}},
          .parameters = {{"m", "rows of a", 1, 8192, {77, 512, 1024}},
                         {"k", "columns of a and rows of b", 1, 8192, {139, 512, 1024}},
                         {"n", "columns of b", 1, 8192, {53, 512, 1024}}},
          .choices = {{"method", {"tiled", "systolic"}}},
          .run = run};
}

}  // namespace paag::workloads::matmul
