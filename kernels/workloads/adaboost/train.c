/* Discrete AdaBoost on Haar features, after Viola and Jones (2001). Each worker sorts the samples
   by its own features once, and in each round runs through those orders with a sum of weights. */
#include "kernels/lib/blocks/pieces.h"
#include "kernels/lib/blocks/scan.h"
#include "kernels/lib/blocks/work_area.h"
#include "kernels/workloads/adaboost/haar.h"

AdaboostJob job;
static WorkAreas areas; /* two words for each sample */

PAAG_SCRATCHPAD static union {
  int32_t corners[10][ADABOOST_CHUNK]; /* and then the scales */
  uint16_t counts[2][256];
  PiecesRoom pieces;
} room;

/* In an order, this marks the last sample of each value: a threshold can only follow those, and so
   never the zeros that pad it. */
#define LAST_OF_VALUE 0x8000

/* The integral images of `count` samples, side by side, and their scales. `count` is a constant.
   The first row and column of `sums` stay as they are. */
INLINE void integrate(int first, int count, uint32_t* sums, int stride, float* scales) {
  const int width = job.width, height = job.height, pixels = width * height;
  const uint8_t* pixel = job.samples + first * pixels;
  uint32_t columns[ADABOOST_WIDEST][ADABOOST_LINE], squares[ADABOOST_LINE] = {};
  for (int y = 1; y <= height; ++y) {
    uint32_t rows[ADABOOST_LINE] = {}, *to = sums + (y * (width + 1) + 1) * stride;
    for (int x = 0; x < width; ++x, ++pixel, to += stride) {
      UNROLLED for (int i = 0; i < count; ++i) {
        const uint32_t grey = pixel[i * pixels];
        squares[i] += grey * grey;
        rows[i] += grey;
        to[i] = columns[x][i] = rows[i] + (y > 1 ? columns[x][i] : 0);
      }
    }
  }
  UNROLLED for (int i = 0; i < count; ++i) scales[i] =
      contrast_scale(columns[width - 1][i], squares[i]);
}

static void integrate_samples(void*) {
  FOR_SHARE(line, divide_up(job.training, ADABOOST_LINE)) {
    const int first = line * ADABOOST_LINE;
    integrate(first, ADABOOST_LINE, (uint32_t*)job.corners + first, job.stride, job.scales + first);
  }
}

/* Gives each training sample the word value << 16 | sample. */
static void evaluate(int index, int32_t* entries) {
  const AdaboostFeature feature = job.features[index];
  const int stride = job.stride, across = feature.columns + 1,
            corners = across * (feature.rows + 1);
  int weights[9];
  for (int j = 0, c = 0; j <= feature.rows; ++j) {
    for (int i = 0; i < across; ++i) {
      weights[c++] = corner_weights[feature.columns][i] * corner_weights[feature.rows][j];
    }
  }
  const int32_t* origin = job.corners + (feature.y * (job.width + 1) + feature.x) * stride;
  const int row_step = feature.cell_height * (job.width + 1) * stride, bytes = sizeof *room.corners;
  for (int first = 0; first < stride; first += ADABOOST_CHUNK) {
    for (int j = 0; j <= feature.rows; ++j) {
      paag_dma_get_2d_unfenced(room.corners[j * across], bytes, origin + j * row_step + first,
                               feature.cell_width * stride * sizeof *origin, bytes, across);
    }
    paag_dma_wait_unfenced(paag_dma_get_unfenced(room.corners[9], job.scales + first, bytes));
    for (int at = 0; at < ADABOOST_CHUNK; at += 8) {
      int32_t totals[8] = {};
      for (int c = 0; c < corners; ++c) {
        UNROLLED for (int i = 0; i < 8; ++i) totals[i] += weights[c] * room.corners[c][at + i];
      }
      UNROLLED for (int i = 0; i < 8; ++i) {
        const int value = totals[i] * __builtin_bit_cast(float, room.corners[9][at + i]);
        entries[first + at + i] = value * 65536 + first + at + i;
      }
    }
  }
}

/* A radix sort by value, a byte at a time. */
static void sort_entries(int32_t* entries, int32_t* spare, int count) {
  uint16_t *low = room.counts[0], *high = room.counts[1];
  for (int i = 0; i < 256; ++i) low[i] = high[i] = 0;
  for (int i = 0; i < count; ++i) ++low[entries[i] >> 16 & 255], ++high[(entries[i] >> 24) + 128];
  for (int i = 0, lows = 0, highs = 0; i < 256; ++i) {
    const int low_count = low[i], high_count = high[i];
    low[i] = lows, high[i] = highs;
    lows += low_count, highs += high_count;
  }
  for (int i = 0; i < count; ++i) spare[low[entries[i] >> 16 & 255]++] = entries[i];
  for (int i = 0; i < count; ++i) entries[high[(spare[i] >> 24) + 128]++] = spare[i];
}

static void sort_samples(void*) {
  const int count = job.training, stride = job.stride;
  int32_t* entries = own_work_area(areas);
  FOR_SHARE(feature, job.feature_count) {
    evaluate(feature, entries);
    sort_entries(entries, entries + stride, count);
    uint16_t* order = job.orders + feature * stride;
    int32_t next = INT32_MAX;
    for (int i = count - 1; i >= 0; --i) {
      order[i] = entries[i] | ((entries[i] ^ next) >> 16 != 0 ? LAST_OF_VALUE : 0);
      next = entries[i];
    }
  }
}

/* Weights carry their labels' signs, and add up to `balance`. If those up to a threshold add up to
   s, then voting for what is above it is right by the weight balance - 2 s more than it is wrong.
 */
static Best best_feature(const float* weights, float balance) {
  const Range own = share_of(job.feature_count);
  const int bytes = job.stride * sizeof(uint16_t);
  Pieces pieces = read_in_pieces(&room.pieces, job.orders + own.begin * job.stride,
                                 (own.end - own.begin) * bytes);
  Best best = {-1, 0};
  for (int feature = own.begin; feature < own.end; ++feature) {
    float sum = 0, lowest = 0, highest = 0;
    for (int left = bytes; left > 0;) {
      const paag_buffer piece = take_piece(&pieces, left);
      left -= piece.size;
      for (const uint16_t *order = piece.data, *end = order + piece.size / 2; order != end;) {
        UNROLLED for (int i = 0; i < 16; ++i, ++order) {
          sum += weights[*order & (LAST_OF_VALUE - 1)];
          const float at_threshold = *order & LAST_OF_VALUE ? sum : 0;
          lowest = fminf(lowest, at_threshold);
          highest = fmaxf(highest, at_threshold);
        }
      }
    }
    const float edge = fmaxf(balance - 2 * lowest, 2 * highest - balance);
    if (edge > best.value) best = (Best){edge, feature};
  }
  return best_of_workers(best.value, best.index);
}

/* The feature's best threshold, midway between two values. Its vote is still the edge. */
static AdaboostStump place_threshold(int feature, const int32_t* entries, const float* weights,
                                     float balance) {
  const uint16_t* order = job.orders + feature * job.stride;
  float sum = 0, edge = balance;
  int last_below = -1;
  for (int i = 0; i < job.training; ++i) {
    sum += weights[order[i] & (LAST_OF_VALUE - 1)];
    const float here = balance - 2 * sum;
    const bool is_better = (order[i] >= LAST_OF_VALUE) & (fabsf(here) > fabsf(edge));
    edge = is_better ? here : edge;
    last_below = is_better ? i : last_below;
  }
  if (last_below < 0) return (AdaboostStump){feature, INT16_MIN, edge, 0};
  const int first_above = min_of(last_below + 1, job.training - 1);
  const int below = entries[order[last_below] & (LAST_OF_VALUE - 1)] >> 16;
  const int above = entries[order[first_above] & (LAST_OF_VALUE - 1)] >> 16;
  return (AdaboostStump){feature, (below + above) >> 1, edge, 0};
}

/* Every worker keeps all the weights, and so repeats the work on each round's winner. */
static void boost(void*) {
  const int count = job.training;
  int32_t* entries = own_work_area(areas);
  float* weights = (float*)entries + job.stride;
  int positives = 0;
  FOR_SHARE(i, count) positives += job.labels[i] > 0;
  positives = paag_reduce_add(PAAG_PARTITION, positives);
  const float positive = 0.5f / positives, negative = -0.5f / (count - positives);
  for (int i = 0; i < count; ++i) weights[i] = job.labels[i] > 0 ? positive : negative;

  float total = 1, balance = 0;
  for (int round = 0; round < job.rounds; ++round) {
    const int feature = best_feature(weights, balance).index;
    evaluate(feature, entries);
    AdaboostStump stump = place_threshold(feature, entries, weights, balance);
    const float error = fmaxf(0.5f - 0.5f * fabsf(stump.vote) / total, 1e-3f);
    stump.vote = copysignf(0.5f * logf((1 - error) / error), stump.vote);

    const float if_right = 0.5f / ((1 - error) * total), if_wrong = 0.5f / (error * total);
    total = balance = 0;
    for (int i = 0; i < count; ++i) {
      weights[i] *= vote_of(&stump, entries[i] >> 16) * weights[i] > 0 ? if_right : if_wrong;
      total += fabsf(weights[i]);
      balance += weights[i];
    }
    float lowest = INFINITY;
    FOR_SHARE(i, count) {
      job.scores[i] += vote_of(&stump, entries[i] >> 16);
      lowest = fminf(lowest, job.labels[i] > 0 ? job.scores[i] : INFINITY);
    }
    stump.floor = float_of_key(paag_reduce_minu(PAAG_PARTITION, key_of_float(lowest)));
    if (paag_id() == 0) job.stumps[round] = stump;
  }
}

static void score_held_out(void*) {
  const int stride = job.width + 1;
  uint32_t sums[(ADABOOST_WIDEST + 1) * (ADABOOST_WIDEST + 1)];
  for (int x = 0; x < stride; ++x) sums[x] = 0;
  for (int y = 1; y <= job.height; ++y) sums[y * stride] = 0;
  FOR_SHARE(i, job.held_out) {
    float scale, score = 0;
    integrate(job.training + i, 1, sums, 1, &scale);
    for (const AdaboostStump* stump = job.stumps; stump < job.stumps + job.rounds; ++stump) {
      score += vote_of(stump, feature_value(&job.features[stump->feature], sums, stride, scale));
    }
    job.scores[job.training + i] = score;
  }
}

int main(void) {
  areas = make_work_areas(2 * job.stride * sizeof(int32_t), 1);
  paag_parallel(integrate_samples, 0);
  launch_on_each_pe(sort_samples, 0);
  launch_on_each_pe(boost, 0);
  paag_parallel(score_held_out, 0);
  detect_objects();
  return 0;
}
