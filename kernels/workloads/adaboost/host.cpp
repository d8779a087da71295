#include <fmt/format.h>

#include "kernels/workloads/adaboost/host.h"
#include "support/text.h"
#include "tools/paag-workload/folders.h"

namespace paag::workloads::adaboost {

constexpr size_t kHoldOut = 5;           // the last of every so many samples
constexpr size_t kMostSamples = 40'000;  // those for training must fit in 15 bits
constexpr uint32_t kNarrowest = 8, kWidestScene = 4096, kMostHits = 1 << 15;

Problem given_problem(Run& run) {
  const auto positives = run.input("positives"), negatives = run.input("negatives");
  if (positives.empty() != negatives.empty()) {
    throw InputError("training needs both --in positives=FOLDER and --in negatives=FOLDER");
  }
  Problem problem = positives.empty()
                        ? made_up_problem(run)
                        : Problem{read_grey_series(positives), read_grey_series(negatives), {}, {}};
  const Image &a = problem.positives[0], &b = problem.negatives[0];
  if (a.width != b.width || a.height != b.height || std::min(a.width, a.height) < kNarrowest ||
      std::max(a.width, a.height) > ADABOOST_WIDEST) {
    throw InputError(
        "the positives are {}x{} and the negatives {}x{}; resize all to one size, from "
        "{} to {} pixels each way",
        a.width, a.height, b.width, b.height, kNarrowest, int{ADABOOST_WIDEST});
  }
  const size_t p = problem.positives.size(), n = problem.negatives.size();
  if (std::min(p, n) < kHoldOut || p + n > kMostSamples) {
    throw InputError(
        "there are {} positives and {} negatives; give folders with at least {} each, "
        "and at most {} in all",
        p, n, kHoldOut, with_commas(kMostSamples));
  }
  if (const auto file = run.input("scene"); !file.empty()) {
    problem.scene = read_grey(file);
    problem.planted.clear();
    const Image& scene = problem.scene;
    if (scene.width < a.width || scene.height < a.height ||
        std::max(scene.width, scene.height) > kWidestScene) {
      throw InputError("'{}' is {}x{}; a scene is from {}x{} to {} pixels each way", file.string(),
                       scene.width, scene.height, a.width, a.height, kWidestScene);
    }
  }
  if (problem.scene.samples.empty() &&
      !(run.output("picture").empty() && run.output("boxes").empty())) {
    throw InputError("the picture and the boxes need --in scene=FILE");
  }
  return problem;
}

// A random choice among Viola and Jones's five kinds, in all places and sizes.
std::vector<AdaboostFeature> choose_features(Random& random, int width, int height, size_t most) {
  std::vector<AdaboostFeature> all;
  for (const auto& [columns, rows] : {std::pair{2, 1}, {1, 2}, {3, 1}, {1, 3}, {2, 2}}) {
    for (int w = 1; w * columns <= width; ++w) {
      for (int h = 1; h * rows <= height; ++h) {
        for (int y = 0; y + h * rows <= height; ++y) {
          for (int x = 0; x + w * columns <= width; ++x) {
            all.push_back(
                {uint8_t(x), uint8_t(y), uint8_t(w), uint8_t(h), uint8_t(columns), uint8_t(rows)});
          }
        }
      }
    }
  }
  std::vector<AdaboostFeature> chosen;  // still kind by kind, which keeps SIMD lanes together
  for (size_t i = 0; i < all.size(); ++i) {
    if (random.below(all.size() - i) < most - chosen.size()) chosen.push_back(all[i]);
  }
  return chosen;
}

void load_training(Run& run, const Problem& problem, AdaboostJob& job) {
  job.width = problem.positives[0].width;
  job.height = problem.positives[0].height;
  std::vector<uint8_t> pixels;
  std::vector<int8_t> labels;
  for (const bool is_held_out : {false, true}) {
    job.training = labels.size();
    for (const int8_t label : {1, -1}) {
      const auto& samples = label > 0 ? problem.positives : problem.negatives;
      for (size_t i = 0; i < samples.size(); ++i) {
        if ((i % kHoldOut == kHoldOut - 1) != is_held_out) continue;
        pixels.insert(pixels.end(), samples[i].samples.begin(), samples[i].samples.end());
        labels.push_back(label);
      }
    }
  }
  const auto features = choose_features(run.random(), job.width, job.height, run.whole("features"));
  job.held_out = labels.size() - job.training;
  job.feature_count = features.size();
  job.rounds = run.whole("rounds");
  job.stride = (job.training + ADABOOST_CHUNK - 1) & -ADABOOST_CHUNK;
  pixels.resize(pixels.size() + ADABOOST_LINE * job.width * job.height);
  job.samples = run.upload(pixels);
  job.labels = run.upload(labels);
  job.features = run.upload(features);
  job.corners = run.allocate<int32_t>(size_t(job.width + 1) * (job.height + 1) * job.stride);
  job.scales = run.allocate<float>(job.stride);
  job.orders = run.allocate<uint16_t>(features.size() * job.stride);
  job.stumps = run.allocate<AdaboostStump>(job.rounds);
  job.scores = run.allocate<float>(labels.size());
}

void load_scene(Run& run, const Image& scene, AdaboostJob& job) {
  std::vector<AdaboostLevel> levels;
  AdaboostLevel next{int32_t(scene.width), int32_t(scene.height), 0, 4096};
  while (next.width >= job.width && next.height >= job.height) {
    levels.push_back(next);
    next = {(next.width - 1) * 4 / 5, (next.height - 1) * 4 / 5, next.first_row + next.height + 1,
            int32_t(4096 * std::pow(1.25, levels.size()))};
  }
  if (levels.empty()) return;
  job.level_count = levels.size();
  job.scene_stride =
      (scene.width + 8) / 8 * 8 | 8;  // odd in lines, so that rows use all cache sets
  job.step = run.whole("step");
  job.confidence = run.number("confidence");
  job.most_hits = kMostHits;
  const size_t cells = size_t(job.scene_stride) * next.first_row;
  job.levels = run.upload(levels);
  job.pyramid = run.allocate<uint8_t>(cells);
  job.sums = run.allocate<uint32_t>(cells);
  job.squares = run.allocate<uint32_t>(cells);
  job.hits = run.allocate<AdaboostHit>(kMostHits);
  const auto pyramid = run.view(job.pyramid, cells);
  for (size_t y = 0; y < scene.height; ++y) {
    std::copy_n(&scene.samples[y * scene.width], scene.width, &pyramid[y * job.scene_stride]);
  }
}

Image draw_boxes(const Image& scene, std::span<const AdaboostHit> boxes) {
  Image picture{scene.width, scene.height, 3, ""};
  for (const char grey : scene.samples) picture.samples.append(3, grey);
  for (const AdaboostHit& box : boxes) {
    const double right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    for (const double y : {1.0 * box.y, bottom})
      draw_line(picture, box.x, y, right, y, {255, 40, 0});
    for (const double x : {1.0 * box.x, right})
      draw_line(picture, x, box.y, x, bottom, {255, 40, 0});
  }
  return picture;
}

std::string format_boxes(std::span<const AdaboostHit> boxes) {
  std::string text = "x,y,width,height,score,hits\n";
  for (const AdaboostHit& b : boxes) {
    text += fmt::format("{},{},{},{},{},{}\n", b.x, b.y, b.width, b.height, b.score, b.support);
  }
  return text;
}

std::string format_stumps(std::span<const AdaboostStump> stumps,
                          std::span<const AdaboostFeature> features) {
  std::string text = "x,y,cell_width,cell_height,columns,rows,threshold,vote,floor\n";
  for (const AdaboostStump& stump : stumps) {
    const AdaboostFeature& f = features[stump.feature];
    text += fmt::format("{},{},{},{},{},{},{},{},{}\n", f.x, f.y, f.cell_width, f.cell_height,
                        f.columns, f.rows, stump.threshold, stump.vote, stump.floor);
  }
  return text;
}

void report_detection(Run& run, const Problem& problem, const AdaboostJob& job) {
  if (job.hit_count > job.most_hits) {
    throw InputError(
        "the scene has more than {} hits; give a higher confidence=SHARE after --, more "
        "rounds or more negatives",
        with_commas(kMostHits));
  }
  const auto hits = run.view(job.hits, job.hit_count);
  std::ranges::sort(hits, {}, place_of);
  std::vector<AdaboostHit> boxes;
  const int32_t least = run.whole("support");
  std::ranges::copy_if(hits, std::back_inserter(boxes),
                       [&](const AdaboostHit& hit) { return hit.support >= least; });
  run.show("objects found", boxes.size());
  if (!problem.planted.empty()) {
    const auto is_found = [&](const AdaboostHit& face) {
      return std::ranges::any_of(boxes, [&](const AdaboostHit& box) {
        return 3 * shared_area(face, box) > face.width * face.height + box.width * box.height;
      });
    };
    run.show("faces in the scene", problem.planted.size());
    run.show("faces found", std::ranges::count_if(problem.planted, is_found));
  }
  run.save_image("picture", [&] { return draw_boxes(problem.scene, boxes); });
  run.save("boxes", [&] { return format_boxes(boxes); });
  if (run.is_checked()) check_detection(run, job, hits);
}

void run(Run& run) {
  const Problem problem = given_problem(run);
  AdaboostJob job{};
  load_training(run, problem, job);
  load_scene(run, problem.scene, job);
  run.execute(job, double(job.training) * job.feature_count * job.rounds);

  const size_t count = job.training + job.held_out;
  const auto scores = run.view(job.scores, count);
  const auto labels = run.view(job.labels, count);
  size_t right = 0;
  for (size_t i = job.training; i < count; ++i) right += (scores[i] > 0) == (labels[i] > 0);
  const double accuracy = 100.0 * right / job.held_out;
  if (run.is_checked() && run.input("positives").empty()) {
    run.expect_at_least("held-out accuracy, %", accuracy, run.number("accuracy"));
  } else {
    run.show("held-out accuracy, %", accuracy);
  }
  run.save("classifier", [&] {
    return format_stumps(run.view(job.stumps, job.rounds),
                         run.view(job.features, job.feature_count));
  });
  if (run.is_checked()) check_training(run, job);
  if (job.level_count > 0) report_detection(run, problem, job);
}

Workload describe() {
  return {.summary = "AdaBoost training on Haar features, and detection in a scene",
          .unit = "feature of a sample in a round",
          .reference = "a serial version",
          .inputs = {{"positives", "a folder of pictures of the object, of one size up to 32x32"},
                     {"negatives", "a folder of other pictures of that size"},
                     {"scene", "a picture to search"}},
          .outputs = {{"picture", "the scene, with a box around each object", true},
                      {"boxes", "those boxes as CSV"},
                      {"classifier", "the stumps as CSV"}},
          .parameters =
              {{"features", "the most to choose from", 1, 1e6, {64, 1024, 4096}},
               {"rounds", "of boosting, each of which adds a stump", 1, 1000, {6, 12, 32}},
               {"step", "between windows, in pixels of each level", 1, 32, {2, 2, 1}},
               {"confidence", "a hit's least score, as a share of all votes", -1, 1, {0}},
               {"support", "the overlapping hits that make an object", 1, 1000, {1}},
               {"samples", "to make up; a quarter are faces", 20, kMostSamples, {160, 640, 1280}},
               {"accuracy",
                "the least that passes on those held out of them, in %",
                0,
                100,
                {80, 95, 95}},
               {"window", "their width and height", kNarrowest, ADABOOST_WIDEST, {12, 20, 20}},
               {"scene", "the width of a scene to make up", 0, kWidestScene, {48, 320, 480}}},
          .run = run};
}

}  // namespace paag::workloads::adaboost
