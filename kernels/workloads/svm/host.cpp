#include <fmt/format.h>
#include <libsvm/svm.h>

#include <map>
#include <memory>

#include "kernels/workloads/svm/job.h"
#include "tools/paag-workload/samples.h"

namespace paag::workloads::svm {

constexpr size_t kMostClasses = 64;
constexpr double kTolerance = 1e-3;  // LIBSVM's default

// LIBSVM orders classes as they first appear, but puts 1 before -1. Falling labels satisfy both.
struct SortedSamples {
  Samples samples;
  std::vector<int32_t> labels, starts;
};

SortedSamples sort_by_class(const Samples& given) {
  std::map<int32_t, std::vector<size_t>, std::greater<>> classes;
  for (size_t i = 0; i < given.size(); ++i) classes[given.labels[i]].push_back(i);
  if (classes.size() < 2 || classes.size() > kMostClasses) {
    throw InputError("the training samples need from 2 to {} different labels, and have {}",
                     kMostClasses, classes.size());
  }
  SortedSamples sorted{{given.dimensions, {}, {}}, {}, {0}};
  for (const auto& [label, members] : classes) {
    for (const size_t i : members) {
      sorted.samples.labels.push_back(label);
      std::ranges::copy(given.point(i), std::back_inserter(sorted.samples.values));
    }
    sorted.labels.push_back(label);
    sorted.starts.push_back(sorted.samples.size());
  }
  return sorted;
}

std::vector<svm_node> as_nodes(std::span<const float> point) {
  std::vector<svm_node> nodes;
  for (size_t i = 0; i < point.size(); ++i) {
    if (point[i] != 0) nodes.push_back({int(i + 1), point[i]});
  }
  nodes.push_back({-1, 0});
  return nodes;
}

std::vector<size_t> support_vectors(std::span<const float> weights, size_t samples) {
  std::vector<size_t> found;
  for (size_t i = 0; i < samples; ++i) {
    bool supports = false;
    for (size_t at = i; at < weights.size(); at += samples) supports |= weights[at] != 0;
    if (supports) found.push_back(i);
  }
  return found;
}

// As svm-train writes it.
std::string format_model(const SortedSamples& sorted, float gamma, std::span<const float> weights,
                         std::span<const SvmMachine> machines) {
  const Samples& samples = sorted.samples;
  const std::vector<size_t> vectors = support_vectors(weights, samples.size());
  std::string text =
      fmt::format("svm_type c_svc\nkernel_type rbf\ngamma {}\nnr_class {}\ntotal_sv {}\nrho", gamma,
                  sorted.labels.size(), vectors.size());
  for (const SvmMachine& machine : machines) text += fmt::format(" {}", -machine.bias);
  text += fmt::format("\nlabel {}\nnr_sv", fmt::join(sorted.labels, " "));
  for (const int32_t label : sorted.labels) {
    const auto is_of_class = [&](size_t i) { return samples.labels[i] == label; };
    text += fmt::format(" {}", std::ranges::count_if(vectors, is_of_class));
  }
  text += "\nSV\n";
  for (const size_t i : vectors) {
    for (size_t at = i; at < weights.size(); at += samples.size()) {
      text += fmt::format("{} ", weights[at]);
    }
    for (const svm_node& node : as_nodes(samples.point(i))) {
      text += node.index < 0 ? "\n" : fmt::format("{}:{} ", node.index, float(node.value));
    }
  }
  return text;
}

// Both solvers stop near the one optimum. A prediction may differ only on a decision that close.
void compare_with_libsvm(Run& run, const SvmJob& job, const Samples& training,
                         const Samples& queries, std::span<const int32_t> predictions) {
  std::vector<std::vector<svm_node>> points(training.size());
  std::vector<svm_node*> rows(training.size());
  std::vector<double> labels(training.labels.begin(), training.labels.end());
  for (size_t i = 0; i < training.size(); ++i) {
    points[i] = as_nodes(training.point(i));
    rows[i] = points[i].data();
  }
  const svm_problem problem{int(training.size()), labels.data(), rows.data()};
  svm_parameter settings{};
  settings.svm_type = C_SVC;
  settings.kernel_type = RBF;
  settings.gamma = job.gamma;
  settings.C = job.cost;
  settings.eps = kTolerance;
  settings.cache_size = 100;
  svm_set_print_string_function([](const char*) {});
  const auto destroy = [](svm_model* model) { svm_free_and_destroy_model(&model); };
  const std::unique_ptr<svm_model, decltype(destroy)> model(svm_train(&problem, &settings));

  std::vector<double> wanted(job.classes * (job.classes - 1) / 2);
  const size_t stride = round_up(queries.size(), SVM_GROUP);
  const auto decisions = run.view(job.decisions, wanted.size() * stride);
  double worst = 0;
  size_t unexplained = 0;
  for (size_t q = 0; q < queries.size(); ++q) {
    const double label =
        svm_predict_values(model.get(), as_nodes(queries.point(q)).data(), wanted.data());
    bool has_same_signs = true;
    for (size_t m = 0; m < wanted.size(); ++m) {
      const double got = decisions[m * stride + q];
      keep_worst(worst, std::abs(got - wanted[m]) / std::max(1.0, std::abs(wanted[m])));
      has_same_signs &= (got > 0) == (wanted[m] > 0);
    }
    unexplained += has_same_signs && label != predictions[q];
  }
  run.show("support vectors of LIBSVM", model->l);
  run.expect_at_most("difference from LIBSVM's decision values", worst, 20 * kTolerance);
  run.expect(unexplained == 0, "the predictions");
}

void run(Run& run) {
  const Classification problem = classification_problem(run, run.whole("classes"));
  const SortedSamples sorted = sort_by_class(problem.training);
  const Samples &training = sorted.samples, &queries = problem.queries;
  const size_t classes = sorted.labels.size(), contests = classes * (classes - 1) / 2;
  const size_t slots = round_up(training.size(), 8);
  const double gamma = run.number("gamma");
  SvmJob job{.sample_count = int32_t(training.size()),
             .query_count = int32_t(queries.size()),
             .dimensions = int32_t(training.dimensions),
             .classes = int32_t(classes),
             .most_iterations = int32_t(run.whole("iterations")),
             .cost = float(run.number("cost")),
             .gamma = float(gamma > 0 ? gamma : 1.0 / problem.features),
             .tolerance = kTolerance,
             .samples = run.upload(training.values),
             .class_starts = run.upload(sorted.starts),
             .queries = upload_in_groups(run, queries, SVM_GROUP),
             .blocks = run.allocate<float>(slots * training.dimensions),
             .states = run.allocate<SvmState>(slots / 8),
             .support_weights = run.allocate<float>(slots),
             .weights = run.allocate<float>((classes - 1) * training.size()),
             .machines = run.allocate<SvmMachine>(contests),
             .decisions = run.allocate<float>(contests * round_up(queries.size(), SVM_GROUP)),
             .predictions = run.allocate<int32_t>(queries.size())};
  run.execute(job, 0);

  const auto machines = run.view(job.machines, contests);
  const auto weights = run.view(job.weights, (classes - 1) * training.size());
  double iterations = 0, kernels = 0;
  for (size_t a = 0, m = 0; a < classes; ++a) {
    for (size_t b = a + 1; b < classes; ++b, ++m) {
      const auto& starts = sorted.starts;
      if (machines[m].iterations == job.most_iterations) {
        throw InputError(
            "SMO has not converged in {} iterations; scale the data, lower the cost, "
            "or give more iterations=N after --",
            job.most_iterations);
      }
      iterations += machines[m].iterations;
      kernels +=
          2.0 * machines[m].iterations * (starts[a + 1] - starts[a] + starts[b + 1] - starts[b]);
    }
  }
  run.set_work(kernels +
               double(queries.size()) * (weights.size() - std::ranges::count(weights, 0.0F)));
  run.show("iterations", iterations);
  run.show("support vectors", support_vectors(weights, training.size()).size());

  std::vector<int32_t> predictions;
  for (const int32_t winner : run.view(job.predictions, queries.size())) {
    predictions.push_back(sorted.labels.at(winner));
  }
  report_predictions(run, queries, predictions);
  run.save("model", [&] { return format_model(sorted, job.gamma, weights, machines); });
  if (run.is_checked()) compare_with_libsvm(run, job, training, queries, predictions);
}

Workload describe() {
  return {.summary = "training of a support vector machine by SMO, and prediction",
          .unit = "kernel value",
          .reference = "LIBSVM",
          .inputs = classification_inputs(),
          .outputs = {{"predictions", "a label for each query, one a line"},
                      {"model", "the model, for LIBSVM's svm-predict"}},
          .parameters = classification_parameters(
              {109, 1280, 4608}, {45, 256, 1024}, {5, 16, 20},
              {{"cost", "C, the price of a sample inside the margin", 1e-6, 1e6, {1}},
               {"gamma", "of the kernel exp(-gamma |u - v|^2); 0 for 1 / features", 0, 1e6, {0}},
               {"iterations", "the most for each pair of classes", 1, 1e9, {1e6}},
               {"classes", "labels to make up", 2, kMostClasses, {3, 2, 2}}}),
          .run = run};
}

}  // namespace paag::workloads::svm
