// Dijkstra's algorithm on a random graph, with a binary heap.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { NODES = 1000, DEGREE = 6 };

typedef struct {
  int node, length;
} Step;

static Step edges[NODES][DEGREE], heap[NODES * DEGREE + 2];
static int distances[NODES], heap_size;

static void push(Step step) {
  int hole = ++heap_size;
  for (; hole > 1 && heap[hole / 2].length > step.length; hole /= 2) heap[hole] = heap[hole / 2];
  heap[hole] = step;
}

static Step pop(void) {
  const Step top = heap[1], last = heap[heap_size--];
  int hole = 1;
  for (int child; (child = 2 * hole) <= heap_size; hole = child) {
    if (child < heap_size && heap[child + 1].length < heap[child].length) child++;
    if (last.length <= heap[child].length) break;
    heap[hole] = heap[child];
  }
  heap[hole] = last;
  return top;
}

static void prepare(void) {
  for (int i = 0; i < NODES * DEGREE; i++) {
    edges[i / DEGREE][i % DEGREE] = (Step){scramble(i) % NODES, 1 + scramble(~i) % 100};
  }
}

static uint32_t work(int round) {
  for (int i = 0; i < NODES; i++) distances[i] = INT32_MAX;
  uint32_t digest = 0;
  for (push((Step){round % NODES, 0}); heap_size > 0;) {
    const Step here = pop();
    if (here.length > distances[here.node]) continue;
    digest += here.length * here.node;
    for (const Step* edge = edges[here.node]; edge < edges[here.node] + DEGREE; edge++) {
      const int length = here.length + edge->length;
      if (length < distances[edge->node]) push((Step){edge->node, distances[edge->node] = length});
    }
  }
  return digest;
}
