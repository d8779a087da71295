/* Detection: a window slides over a pyramid of the scene, and is dropped as soon as its votes fall
   below those of every positive sample. Of hits that overlap, the best stays. */
#include "kernels/lib/blocks/append.h"
#include "kernels/workloads/adaboost/haar.h"

#define COLUMNS 8 /* that a worker sums together: a cache line */
#define WINDOWS 8 /* of a row, that a worker takes together */

static int windows_taken[64];

/* Bilinear, at 5/4 of each pixel's centre: in eighths, 10 x + 1. */
static void shrink_row(const AdaboostLevel* level, int y) {
  const int stride = job.scene_stride, down = (10 * y + 1) & 7;
  const uint8_t* from = job.pyramid + (level[-1].first_row + (10 * y + 1) / 8) * stride;
  uint8_t* to = job.pyramid + (level->first_row + y) * stride;
  for (int x = 0, width = level->width; x < width; ++x) {
    const uint8_t* corner = from + ((10 * x + 1) >> 3);
    const int right = (10 * x + 1) & 7;
    const int upper = corner[0] * (8 - right) + corner[1] * right;
    const int lower = corner[stride] * (8 - right) + corner[stride + 1] * right;
    to[x] = (upper * (8 - down) + lower * down + 32) >> 6;
  }
}

static void sum_row(const AdaboostLevel* level, int y) {
  const int start = (level->first_row + y) * job.scene_stride;
  const uint8_t* pixels = job.pyramid + start;
  uint32_t *sums = job.sums + start + job.scene_stride + 1, sum = 0;
  uint32_t *squares = job.squares + start + job.scene_stride + 1, square = 0;
  for (int x = 0, width = level->width; x < width; ++x) {
    const uint32_t pixel = pixels[x];
    sums[x] = sum += pixel;
    squares[x] = square += pixel * pixel;
  }
}

/* Sums may wrap around: their differences are still right. */
static void sum_columns(uint32_t* row, int height) {
  uint32_t totals[COLUMNS] = {};
  for (int y = 0, stride = job.scene_stride; y < height; ++y) {
    row += stride;
    UNROLLED for (int i = 0; i < COLUMNS; ++i) row[i] = totals[i] += row[i];
  }
}

static void build_pyramid(void*) {
  for (const AdaboostLevel* level = job.levels; level < job.levels + job.level_count; ++level) {
    FOR_SHARE(y, level->height) {
      if (level != job.levels) shrink_row(level, y);
      sum_row(level, y);
    }
    paag_barrier();
    FOR_SHARE(i, 2 * divide_up(level->width + 1, COLUMNS)) {
      uint32_t* table = i & 1 ? job.squares : job.sums;
      sum_columns(table + level->first_row * job.scene_stride + i / 2 * COLUMNS, level->height);
    }
  }
}

INLINE uint32_t window_total(const uint32_t* corner) {
  const uint32_t* below = corner + job.height * job.scene_stride;
  return below[job.width] - below[0] - corner[job.width] + corner[0];
}

INLINE bool test_window(const AdaboostLevel* level, int x, int y, float least, AdaboostHit* hit) {
  const int stride = job.scene_stride, start = (level->first_row + y) * stride + x;
  const uint32_t* sums = job.sums + start;
  const float scale = contrast_scale(window_total(sums), window_total(job.squares + start));
  float score = 0;
  for (const AdaboostStump* stump = job.stumps; stump < job.stumps + job.rounds; ++stump) {
    score += vote_of(stump, feature_value(&job.features[stump->feature], sums, stride, scale));
    if (score < stump->floor) return false;
  }
  const int zoom = level->scale;
  *hit = (AdaboostHit){x * zoom >> 12,          y * zoom >> 12, job.width * zoom >> 12,
                       job.height * zoom >> 12, score,          0};
  return score >= least;
}

static void scan_windows(void*) {
  float votes = 0;
  for (int round = 0; round < job.rounds; ++round) votes += fabsf(job.stumps[round].vote);
  const int step = job.step;
  for (int l = 0; l < job.level_count; ++l) {
    const AdaboostLevel* level = &job.levels[l];
    const int across = (level->width - job.width) / step + 1, runs = divide_up(across, WINDOWS);
    const int down = (level->height - job.height) / step + 1;
    for (Range next; take_work(&windows_taken[l], 1, runs * down, &next);) {
      const int y = next.begin / runs, first = (next.begin - y * runs) * WINDOWS;
      AdaboostHit hits[WINDOWS];
      int found = 0;
      for (int x = first; x < min_of(first + WINDOWS, across); ++x) {
        found += test_window(level, x * step, y * step, job.confidence * votes, &hits[found]);
      }
      append_records(job.hits, &job.hit_count, job.most_hits, hits, found, sizeof *hits);
    }
  }
}

/* They share more than a third of the smaller one. */
INLINE bool overlap(const AdaboostHit* a, const AdaboostHit* b) {
  const int width = min_of(a->x + a->width, b->x + b->width) - max_of(a->x, b->x);
  if (width <= 0) return false;
  const int height = min_of(a->y + a->height, b->y + b->height) - max_of(a->y, b->y);
  return 3 * width * height > min_of(a->width * a->height, b->width * b->height);
}

INLINE bool is_better(const AdaboostHit* a, const AdaboostHit* b) {
  if (a->score != b->score) return a->score > b->score;
  if (a->width != b->width) return a->width > b->width;
  return a->y != b->y ? a->y > b->y : a->x > b->x;
}

static void keep_best_hits(void*) {
  const int count = job.hit_count;
  FOR_SHARE(i, count) {
    AdaboostHit* hit = &job.hits[i];
    int support = 0;
    bool is_best = true;
    for (const AdaboostHit* other = job.hits; other < job.hits + count; ++other) {
      if (!overlap(hit, other)) continue;
      ++support;
      is_best &= !is_better(other, hit);
    }
    hit->support = is_best ? support : 0;
  }
}

void detect_objects(void) {
  if (job.level_count == 0) return;
  paag_parallel(build_pyramid, 0);
  paag_parallel(scan_windows, 0);
  if (job.hit_count <= job.most_hits) paag_parallel(keep_best_hits, 0);
}
