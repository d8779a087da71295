/* k-nearest neighbours: each worker streams all samples past its queries, four at a time. */
#include <math.h>

#include "kernels/lib/blocks/distances.h"
#include "kernels/workloads/knn/job.h"

KnnJob job;
PAAG_SCRATCHPAD static PiecesRoom room;
PAAG_SCRATCHPAD static float offered[KNN_GROUP][BLOCK_POINTS];

static void arrange(void*) {
  FOR_SHARE(i, job.sample_count) {
    put_in_block(job.blocks, job.dimensions, i, job.samples + i * job.dimensions);
  }
}

/* Samples come in order, so of two at one distance the earlier wins. Gives the k-th distance. */
INLINE float insert(KnnNeighbour* list, int k, const float* distances, int first) {
  float farthest = list[k - 1].squared_distance;
  const int count = min_of(BLOCK_POINTS, job.sample_count - first);
  for (int i = 0; i < count; ++i) {
    const float distance = distances[i];
    if (distance >= farthest) continue;
    int at = k - 1;
    for (; at > 0 && list[at - 1].squared_distance > distance; --at) list[at] = list[at - 1];
    list[at] = (KnnNeighbour){distance, first + i};
    farthest = list[k - 1].squared_distance;
  }
  return farthest;
}

/* The commonest label; of several, that of the nearest neighbour. */
static int vote(const KnnNeighbour* list, int k) {
  int labels[k], winner = 0, most = 0;
  for (int i = 0; i < k; ++i) labels[i] = job.labels[list[i].sample];
  for (int i = 0; i + most < k; ++i) {
    int votes = 0;
    for (int j = i; j < k; ++j) votes += labels[j] == labels[i];
    winner = votes > most ? labels[i] : winner;
    most = max_of(most, votes);
  }
  return winner;
}

static void search_group(int first_query) {
  const int k = job.k, dimensions = job.dimensions;
  const int blocks = divide_up(job.sample_count, BLOCK_POINTS);
  const float* queries = job.queries + first_query * dimensions;
  KnnNeighbour* lists = job.neighbours + first_query * k;
  Pieces pieces = read_blocks(&room, job.blocks, dimensions, (Range){0, blocks});

  float farthest[KNN_GROUP];
  for (int q = 0; q < KNN_GROUP; ++q) farthest[q] = INFINITY;
  for (int i = 0; i < KNN_GROUP * k; ++i) lists[i] = (KnnNeighbour){INFINITY, 0};

  for (int block = 0; block < blocks; ++block) {
    float distances[KNN_GROUP][BLOCK_POINTS];
    distances_to_block(&pieces, dimensions, queries, KNN_GROUP, distances);
    unsigned nearer = 0;
    UNROLLED for (int q = 0; q < KNN_GROUP; ++q) {
      float nearest = distances[q][0];
      UNROLLED for (int i = 1; i < BLOCK_POINTS; ++i) nearest = fminf(nearest, distances[q][i]);
      nearer |= (nearest < farthest[q]) << q;
    }
    if (nearer == 0) continue;
    UNROLLED for (int q = 0; q < KNN_GROUP; ++q) {
      UNROLLED for (int i = 0; i < BLOCK_POINTS; ++i) offered[q][i] = distances[q][i];
    }
    /* One loop for all four, so that SIMD lanes insert together for different queries. */
    for (; nearer != 0; nearer &= nearer - 1) {
      const int q = __builtin_ctz(nearer);
      farthest[q] = insert(lists + q * k, k, offered[q], block * BLOCK_POINTS);
    }
  }
  for (int q = 0; q < KNN_GROUP; ++q) job.predictions[first_query + q] = vote(lists + q * k, k);
}

static void search(void*) {
  FOR_SHARE(group, divide_up(job.query_count, KNN_GROUP)) search_group(group * KNN_GROUP);
}

int main(void) {
  paag_parallel(arrange, 0);
  launch_on_each_pe(search, 0);
  return 0;
}
