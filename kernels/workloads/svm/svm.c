/* C-SVC with a Gaussian kernel: SMO with the second-order choice of Fan, Chen and Lin (2005), then
   prediction. Each worker keeps the gradients of its own samples; they meet only in reductions. */
#include <math.h>

#include "kernels/lib/blocks/distances.h"
#include "kernels/lib/blocks/scan.h"
#include "kernels/workloads/svm/job.h"

SvmJob job;
PAAG_SCRATCHPAD static PiecesRoom room;

/* The two classes of one machine. Its members are the first one's samples, then the second's. */
typedef struct {
  int machine, first_class, second_class, positives, members, support_vectors;
} Contest;

#define FLATTEST 1e-12f /* the curvature between two equal samples */

INLINE int sample_of(const Contest* contest, int member) {
  if (member < contest->positives) return job.class_starts[contest->first_class] + member;
  return job.class_starts[contest->second_class] + member - contest->positives;
}

INLINE const float* point_of(const Contest* contest, int member) {
  return job.samples + sample_of(contest, member) * job.dimensions;
}

INLINE float* weight_of(const Contest* contest, int member) {
  const int row = member < contest->positives ? contest->second_class - 1 : contest->first_class;
  return job.weights + row * job.sample_count + sample_of(contest, member);
}

/* A weight lies between this and this less the cost. */
INLINE float ceiling_of(const Contest* contest, int member) {
  return member < contest->positives ? job.cost : 0;
}

INLINE Range own_blocks(const Contest* contest) {
  return share_of(divide_up(contest->members, BLOCK_POINTS));
}

INLINE Range own_members(const Contest* contest) {
  return share_in_steps(contest->members, BLOCK_POINTS);
}

INLINE float kernel_exponent(void) { return -job.gamma * 1.44269504f; }

/* 2^x for x <= 0, without a branch: the Taylor series around the nearest whole number. */
INLINE float power_of_two(float x) {
  x = fmaxf(x, -100);
  const float rounded = x + 0x1.8p23f, f = x - (rounded - 0x1.8p23f);
  float sum = 1.5403530e-4f * f + 1.3333558e-3f;
  sum = (((sum * f + 9.6181291e-3f) * f + 5.5504109e-2f) * f + 0.24022651f) * f + 0.69314718f;
  const uint32_t exponent = __builtin_bit_cast(uint32_t, rounded) << 23;
  return __builtin_bit_cast(float, __builtin_bit_cast(uint32_t, sum* f + 1) + exponent);
}

/* Within 2%, which is enough to rank candidates. A division would stall the PE. */
INLINE float rough_reciprocal(float x) {
  const float guess = __builtin_bit_cast(float, 0x7ef311c7 - __builtin_bit_cast(int32_t, x));
  return guess * (2 - x * guess);
}

static void set_weight(const Contest* contest, int member, float weight) {
  SvmState* state = &job.states[member / BLOCK_POINTS];
  const uint32_t bit = 1 << member % BLOCK_POINTS;
  const float ceiling = ceiling_of(contest, member);
  *weight_of(contest, member) = weight;
  state->can_rise = (state->can_rise & ~bit) | (weight < ceiling ? bit : 0);
  state->can_fall = (state->can_fall & ~bit) | (weight > ceiling - job.cost ? bit : 0);
}

static void arrange(void* argument) {
  const Contest* contest = argument;
  const Range blocks = own_blocks(contest), members = own_members(contest);
  for (int block = blocks.begin; block < blocks.end; ++block) job.states[block] = (SvmState){};
  for (int i = members.begin; i < members.end; ++i) {
    put_in_block(job.blocks, job.dimensions, i, point_of(contest, i));
    job.states[i / BLOCK_POINTS].gradient[i % BLOCK_POINTS] = i < contest->positives ? 1 : -1;
    set_weight(contest, i, 0);
  }
}

/* Keeps the kernel's row for `first`, and chooses the partner that gains the most. */
static int choose_partner(const Contest* contest, Best first) {
  const Range blocks = own_blocks(contest);
  const int dimensions = job.dimensions;
  Pieces pieces = read_blocks(&room, job.blocks, dimensions, blocks);
  const float *point = point_of(contest, first.index), exponent = kernel_exponent();
  int best = 0, best_block = 0; /* a gain's bits, with its place in the block as the lowest three */
  for (int block = blocks.begin; block < blocks.end; ++block) {
    float distances[1][BLOCK_POINTS];
    distances_to_block(&pieces, dimensions, point, 1, distances);
    SvmState* state = &job.states[block];
    const int before = best;
    UNROLLED for (int i = 0; i < BLOCK_POINTS; ++i) {
      const float kernel = state->kernel[i] = power_of_two(distances[0][i] * exponent);
      const float slope = fmaxf(first.value - state->gradient[i], 0);
      const float gain = slope * slope * rough_reciprocal(fmaxf(1 - kernel, FLATTEST));
      const int key = (__builtin_bit_cast(int, gain) & -BLOCK_POINTS) | i;
      best = max_of(best, state->can_fall & 1 << i ? key : 0);
    }
    best_block = best > before ? block : best_block;
  }
  return best_of_workers(__builtin_bit_cast(float, best),
                         best_block * BLOCK_POINTS + (best & (BLOCK_POINTS - 1)))
      .index;
}

/* Training ends when no gradient that can rise is much above one that can fall. */
typedef struct {
  Best highest;
  float lowest;
} Violation;

static Violation update_gradients(const Contest* contest, int partner, float step) {
  const Range blocks = own_blocks(contest);
  const int dimensions = job.dimensions;
  Pieces pieces = read_blocks(&room, job.blocks, dimensions, blocks);
  const float *point = point_of(contest, partner), exponent = kernel_exponent();
  float highest = -INFINITY, lowest = INFINITY;
  int best_block = 0;
  for (int block = blocks.begin; block < blocks.end; ++block) {
    float distances[1][BLOCK_POINTS];
    distances_to_block(&pieces, dimensions, point, 1, distances);
    SvmState* state = &job.states[block];
    const float before = highest;
    UNROLLED for (int i = 0; i < BLOCK_POINTS; ++i) {
      const float change = power_of_two(distances[0][i] * exponent) - state->kernel[i];
      const float gradient = state->gradient[i] += step * change;
      highest = fmaxf(highest, state->can_rise & 1 << i ? gradient : -INFINITY);
      lowest = fminf(lowest, state->can_fall & 1 << i ? gradient : INFINITY);
    }
    best_block = highest > before ? block : best_block;
  }
  const SvmState* state = &job.states[best_block];
  uint32_t equal = 0;
  if (highest > -INFINITY) {
    UNROLLED for (int i = 0; i < BLOCK_POINTS; ++i) equal |= (state->gradient[i] == highest) << i;
    equal &= state->can_rise;
  }
  const int index = best_block * BLOCK_POINTS + __builtin_ctzg(equal, 0);
  return (Violation){best_of_workers(highest, index), -best_of_workers(-lowest, 0).value};
}

/* Gives every worker the value of the one that has it. */
INLINE float from_owner(bool owns, const float* value) {
  const uint32_t bits = owns ? __builtin_bit_cast(uint32_t, *value) : 0;
  return __builtin_bit_cast(float, paag_reduce_or(PAAG_PARTITION, bits));
}

/* Moves weight from j to i, as far as pays and their bounds allow. Gives the amount. */
static float move_weight(const Contest* contest, Best first, int j) {
  const int i = first.index;
  const Range own = own_members(contest);
  const bool owns_i = i >= own.begin && i < own.end, owns_j = j >= own.begin && j < own.end;
  const SvmState* state = &job.states[j / BLOCK_POINTS];
  const float slope = first.value - from_owner(owns_j, &state->gradient[j % BLOCK_POINTS]);
  const float curvature = 2 - 2 * from_owner(owns_j, &state->kernel[j % BLOCK_POINTS]);
  const float weight_i = from_owner(owns_i, weight_of(contest, i));
  const float weight_j = from_owner(owns_j, weight_of(contest, j));

  const float top = ceiling_of(contest, i), bottom = ceiling_of(contest, j) - job.cost;
  const float room_i = top - weight_i, room_j = weight_j - bottom;
  const float step = fminf(slope / fmaxf(curvature, FLATTEST), fminf(room_i, room_j));
  if (owns_i) set_weight(contest, i, step == room_i ? top : weight_i + step);
  if (owns_j) set_weight(contest, j, step == room_j ? bottom : weight_j - step);
  return step;
}

static void train(void* argument) {
  const Contest contest = *(Contest*)argument;
  Violation worst = {.highest = {1, 0}, .lowest = -1}; /* with all weights 0, those of the labels */
  int iterations = 0;
  while (worst.highest.value - worst.lowest >= job.tolerance && iterations < job.most_iterations) {
    const int partner = choose_partner(&contest, worst.highest);
    worst = update_gradients(&contest, partner, move_weight(&contest, worst.highest, partner));
    ++iterations;
  }
  if (paag_id() != 0) return;
  job.machines[contest.machine] =
      (SvmMachine){(worst.highest.value + worst.lowest) / 2, iterations};
}

static void keep_support_vectors(void* argument) {
  Contest* contest = argument;
  const Range own = own_members(contest);
  uint32_t kept = 0, total;
  for (int i = own.begin; i < own.end; ++i) kept += *weight_of(contest, i) != 0;
  int slot = scan_workers(kept, &total);
  for (int i = own.begin; i < own.end; ++i) {
    const float weight = *weight_of(contest, i);
    if (weight == 0) continue;
    put_in_block(job.blocks, job.dimensions, slot, point_of(contest, i));
    job.support_weights[slot++] = weight;
  }
  if (paag_id() != 0) return;
  contest->support_vectors = total;
  for (int i = total; i % BLOCK_POINTS != 0; ++i) job.support_weights[i] = 0;
}

static void decide(void* argument) {
  const Contest* contest = argument;
  const int dimensions = job.dimensions, groups = divide_up(job.query_count, SVM_GROUP);
  const int blocks = divide_up(contest->support_vectors, BLOCK_POINTS);
  const float exponent = kernel_exponent();
  FOR_SHARE(group, groups) {
    Pieces pieces = read_blocks(&room, job.blocks, dimensions, (Range){0, blocks});
    const float* queries = job.queries + group * SVM_GROUP * dimensions;
    float* sums = job.decisions + (contest->machine * groups + group) * SVM_GROUP;
    for (int q = 0; q < SVM_GROUP; ++q) sums[q] = job.machines[contest->machine].bias;
    for (int block = 0; block < blocks; ++block) {
      float distances[SVM_GROUP][BLOCK_POINTS];
      distances_to_block(&pieces, dimensions, queries, SVM_GROUP, distances);
      const float* weights = job.support_weights + block * BLOCK_POINTS;
      UNROLLED for (int q = 0; q < SVM_GROUP; ++q) {
        float sum = sums[q];
        UNROLLED for (int i = 0; i < BLOCK_POINTS; ++i) {
          sum += weights[i] * power_of_two(distances[q][i] * exponent);
        }
        sums[q] = sum;
      }
    }
  }
}

/* The class that wins most contests; of several, the first. */
static void vote(void*) {
  const int classes = job.classes, stride = divide_up(job.query_count, SVM_GROUP) * SVM_GROUP;
  FOR_SHARE(query, job.query_count) {
    int votes[classes], winner = 0;
    for (int a = 0; a < classes; ++a) votes[a] = 0;
    const float* decision = job.decisions + query;
    for (int a = 0; a < classes; ++a) {
      for (int b = a + 1; b < classes; ++b, decision += stride) ++votes[*decision > 0 ? a : b];
      winner = votes[a] > votes[winner] ? a : winner;
    }
    job.predictions[query] = winner;
  }
}

int main(void) {
  const int* starts = job.class_starts;
  for (int a = 0, machine = 0; a < job.classes; ++a) {
    for (int b = a + 1; b < job.classes; ++b) {
      const int positives = starts[a + 1] - starts[a];
      Contest contest = {machine++, a, b, positives, positives + starts[b + 1] - starts[b], 0};
      paag_parallel(arrange, &contest);
      launch_on_each_pe(train, &contest);
      paag_parallel(keep_support_vectors, &contest);
      launch_on_each_pe(decide, &contest);
    }
  }
  paag_parallel(vote, 0);
  return 0;
}
