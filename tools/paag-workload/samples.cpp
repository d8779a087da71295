#include "tools/paag-workload/samples.h"

#include <fmt/format.h>

#include "support/extension.h"
#include "support/text.h"
#include "tools/paag-workload/lines.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads {
namespace {

constexpr size_t kMostFeatures = 8192, kMostValues = size_t{1} << 26;
constexpr double kLargestValue = 1e15;  // squared distances must stay finite

struct SparseSamples {
  struct Entry {
    uint32_t sample, feature;
    float value;
  };

  void add_sample(double label, std::string_view where) {
    if (label != std::floor(label) || std::abs(label) >= 1 << 24) {
      throw InputError("{}: the label is {}; it must be a whole number of at most 7 digits", where,
                       label);
    }
    labels.push_back(label);
  }

  void add_value(size_t feature, double value, std::string_view where) {
    if (feature >= kMostFeatures) {
      throw InputError("{}: there may be {} features at most", where, with_commas(kMostFeatures));
    }
    if (std::abs(value) > kLargestValue) {
      throw InputError("{}: {} is beyond {:g}; scale the data", where, value, kLargestValue);
    }
    features = std::max(features, feature + 1);
    entries.push_back({uint32_t(labels.size() - 1), uint32_t(feature), float(value)});
  }

  size_t features = 0;
  bool is_table = false;
  std::vector<int32_t> labels;
  std::vector<Entry> entries;
};

void parse_libsvm_line(std::string_view line, std::string_view where, SparseSamples& samples) {
  if (line.find(',') != std::string_view::npos) {
    throw InputError("{}: LIBSVM's format has no commas; name a table FILE.csv", where);
  }
  const Fields fields = split_fields(line);
  if (fields.empty()) return;
  samples.add_sample(parse_number(fields[0], where), where);
  uint64_t last = 0;
  for (const std::string_view field : std::span(fields).subspan(1)) {
    const size_t colon = field.find(':');
    const uint64_t index = parse_count(field.substr(0, colon)).value_or(0);
    if (colon == std::string_view::npos || index <= last) {
      throw InputError("{}: '{:.40}' is not INDEX:VALUE with indices that rise from 1", where,
                       field);
    }
    samples.add_value(index - 1, parse_number(field.substr(colon + 1), where), where);
    last = index;
  }
}

void read_samples_table(const std::filesystem::path& path, SparseSamples& samples) {
  const Table table = read_table(path);
  const auto heads_labels = [](const std::string& name) {
    return name == "label" || name == "class";
  };
  const bool is_first =
      heads_labels(table.headings.front()) && !heads_labels(table.headings.back());
  const size_t label = is_first ? 0 : table.columns - 1;
  for (size_t row = 0; row < table.rows; ++row) {
    const std::string where = fmt::format("{}, sample {}", path.string(), row + 1);
    const float* cells = &table.cells[row * table.columns];
    samples.add_sample(cells[label], where + (is_first ? ", first column" : ", last column"));
    for (size_t i = 0; i + 1 < table.columns; ++i) samples.add_value(i, cells[i + is_first], where);
  }
}

SparseSamples read_sparse(const std::filesystem::path& path) {
  SparseSamples samples;
  samples.is_table = extension_of(path) == ".csv";
  if (samples.is_table) {
    read_samples_table(path, samples);
  } else {
    for_each_line(path, [&](std::string_view line, std::string_view where) {
      parse_libsvm_line(line.substr(0, line.find('#')), where, samples);
    });
  }
  if (samples.features == 0) throw InputError("'{}' has no sample with features", path.string());
  return samples;
}

Samples zeroed_samples(size_t count, size_t features) {
  const size_t dimensions = features + features % 2;
  if (count * dimensions > kMostValues) {
    throw InputError("{} samples of {} features are more than {} values; use fewer",
                     with_commas(count), with_commas(features), with_commas(kMostValues));
  }
  return {dimensions, std::vector<int32_t>(count), std::vector<float>(count * dimensions)};
}

Samples made_dense(const SparseSamples& sparse, size_t features) {
  Samples samples = zeroed_samples(sparse.labels.size(), features);
  samples.labels = sparse.labels;
  for (const auto& entry : sparse.entries) {
    samples.values[entry.sample * samples.dimensions + entry.feature] = entry.value;
  }
  return samples;
}

// Three clouds for each label, so that no plane parts the labels.
Classification cloud_problem(Run& run, int classes) {
  const size_t features = run.whole("features"), clouds = 3 * classes;
  std::vector<double> centres(clouds * features);
  for (double& centre : centres) centre = run.random().normal() * 2.5 / std::sqrt(features);
  const auto draw = [&](size_t count) {
    Samples samples = zeroed_samples(count, features);
    for (size_t i = 0; i < count; ++i) {
      const size_t cloud = i % clouds;
      samples.labels[i] = 1 + cloud % classes;
      for (size_t f = 0; f < features; ++f) {
        samples.values[i * samples.dimensions + f] =
            centres[cloud * features + f] + 0.7 * run.random().normal();
      }
    }
    return samples;
  };
  return {features, draw(run.whole("samples")), draw(run.whole("queries"))};
}

}  // namespace

std::vector<Port> classification_inputs() {
  return {{"training",
           "samples in LIBSVM's format, or FILE.csv with the label last, or first and headed so"},
          {"queries", "samples to classify, likewise; by default the training samples"}};
}

std::vector<Parameter> classification_parameters(std::vector<double> samples,
                                                 std::vector<double> queries,
                                                 std::vector<double> features,
                                                 std::vector<Parameter> more) {
  more.push_back({"samples", "training samples to make up", 2, 1e7, std::move(samples)});
  more.push_back({"queries", "queries to make up", 1, 1e7, std::move(queries)});
  more.push_back({"features", "of each of those", 1, kMostFeatures, std::move(features)});
  return more;
}

Classification classification_problem(Run& run, int classes) {
  const auto training_file = run.input("training"), query_file = run.input("queries");
  if (training_file.empty()) {
    if (query_file.empty()) return cloud_problem(run, classes);
    throw InputError("queries need training samples; add --in training=FILE");
  }
  const SparseSamples training = read_sparse(training_file);
  const SparseSamples queries = query_file.empty() ? training : read_sparse(query_file);
  if (training.is_table && queries.is_table && training.features != queries.features) {
    throw InputError("'{}' has {} columns, but '{}' has {}; both need a column of labels",
                     training_file.string(), training.features + 1, query_file.string(),
                     queries.features + 1);
  }
  const size_t features = std::max(training.features, queries.features);
  return {training.features, made_dense(training, features), made_dense(queries, features)};
}

DevicePointer<float> upload_in_groups(Run& run, const Samples& samples, size_t group) {
  const auto first = run.allocate<float>(round_up(samples.size(), group) * samples.dimensions);
  std::ranges::copy(samples.values, run.view(first, samples.values.size()).begin());
  return first;
}

void report_predictions(Run& run, const Samples& queries, std::span<const int32_t> predictions) {
  size_t right = 0;
  for (size_t i = 0; i < queries.size(); ++i) right += predictions[i] == queries.labels[i];
  run.show("accuracy, %", 100.0 * right / queries.size());
  run.save("predictions", [&] { return fmt::format("{}\n", fmt::join(predictions, "\n")); });
}

}  // namespace paag::workloads
