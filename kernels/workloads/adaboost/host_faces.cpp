// Made-up samples and scenes.
#include "kernels/workloads/adaboost/host.h"

namespace paag::workloads::adaboost {

struct Canvas {
  Canvas(int width, int height, double grey)
      : width(width), height(height), greys(size_t(width) * height, grey) {}

  // With an edge that is soft for about a pixel.
  void ellipse(double x, double y, double across, double down, double grey) {
    for (int v = std::max(0.0, y - down - 1); v < std::min<double>(height, y + down + 1); ++v) {
      for (int u = std::max(0.0, x - across - 1); u < std::min<double>(width, x + across + 1);
           ++u) {
        const double dx = (u + 0.5 - x) / across, dy = (v + 0.5 - y) / down;
        const double inside = (1 - std::sqrt(dx * dx + dy * dy)) * std::min(across, down);
        double& pixel = greys[v * width + u];
        pixel += (grey - pixel) * std::clamp(inside + 0.5, 0.0, 1.0);
      }
    }
  }

  int width, height;
  std::vector<double> greys;
};

// Blobs from a tenth of `window` to twice it, as all levels of a pyramid have them.
Canvas clutter(Random& random, int width, int height, double window) {
  Canvas canvas(width, height, random.uniform(60, 200));
  const int blobs = 4 * (width + window) * (height + window) / (window * window);
  for (int i = 0; i < blobs; ++i) {
    const double size = window * 0.06 / std::sqrt((i + 0.5) / blobs);
    const double x = random.uniform(-window / 2, width + window / 2);
    const double y = random.uniform(-window / 2, height + window / 2);
    const double across = size * random.uniform(0.5, 2), down = size * random.uniform(0.5, 2);
    canvas.ellipse(x, y, across, down, random.uniform(30, 230));
  }
  return canvas;
}

void draw_face(Canvas& canvas, Random& random, double x, double y, double size) {
  const double skin = random.uniform(130, 230), dark = skin * random.uniform(0.15, 0.5);
  const double apart = size * random.uniform(0.17, 0.21), eye = size * random.uniform(0.08, 0.11);
  const double mouth = size * random.uniform(0.13, 0.22);
  canvas.ellipse(x, y, 0.46 * size, 0.54 * size, skin);
  for (const double side : {-apart, apart}) {
    canvas.ellipse(x + side, y - 0.15 * size, eye, 0.7 * eye, dark);
  }
  canvas.ellipse(x, y + 0.07 * size, 0.04 * size, 0.08 * size, 0.8 * skin);
  canvas.ellipse(x, y + 0.27 * size, mouth, 0.055 * size, dark);
}

Image with_noise(const Canvas& canvas, Random& random) {
  Image image{uint32_t(canvas.width), uint32_t(canvas.height), 1, ""};
  for (const double grey : canvas.greys) {
    image.samples += char(int(std::clamp(grey + 5 * random.normal(), 0.0, 255.0)));
  }
  return image;
}

// A face's size and place vary as much as the detector's steps leave them open.
Image made_up_sample(Random& random, int window, bool is_face) {
  const int margin = window;
  const Canvas around =
      clutter(random, window + 2 * margin, window + 2 * margin, window * random.uniform(0.3, 1.2));
  Canvas canvas(window, window, 0);
  for (int y = 0; y < window; ++y) {
    std::copy_n(&around.greys[(y + margin) * around.width + margin], window,
                &canvas.greys[y * window]);
  }
  if (is_face) {
    const double x = window / 2.0 + random.uniform(-0.6, 0.6);
    const double y = window / 2.0 + random.uniform(-0.6, 0.6);
    draw_face(canvas, random, x, y, window * random.uniform(0.89, 1.12));
  }
  return with_noise(canvas, random);
}

Problem made_up_problem(Run& run) {
  Random& random = run.random();
  const int window = run.whole("window"), width = run.whole("scene"), height = width * 3 / 4;
  Problem problem;
  for (uint32_t i = 0; i < run.whole("samples"); ++i) {
    const bool is_face = i % 4 == 0;
    (is_face ? problem.positives : problem.negatives)
        .push_back(made_up_sample(random, window, is_face));
  }
  Canvas scene = clutter(random, width, height, 1.5 * window);
  const int cell = std::min(4 * window, height);
  for (int top = 0; top + cell <= height && cell >= 2 * window; top += cell) {
    for (int left = 0; left + cell <= width; left += cell) {
      const int size = random.uniform(window, 0.7 * cell);
      const int x = left + random.uniform(0.1 * cell, 0.9 * cell - size);
      const int y = top + random.uniform(0.1 * cell, 0.9 * cell - size);
      draw_face(scene, random, x + size / 2.0, y + size / 2.0, size);
      problem.planted.push_back({x, y, size, size, 0, 0});
    }
  }
  problem.scene = with_noise(scene, random);
  return problem;
}

}  // namespace paag::workloads::adaboost
