/* A genetic algorithm for the travelling salesman: tournaments, order crossover, mutation and
   2-opt. A child's random numbers depend on its generation and number alone, so every array breeds
   the same tours. */
#include <math.h>

#include "kernels/lib/blocks/philox.h"
#include "kernels/lib/blocks/work_area.h"
#include "kernels/workloads/genetic/job.h"

GeneticJob job;
static WorkAreas areas;

#define LONGEST_MUTATION 12 /* cities in each of the two runs that change places */

/* A tour in the making, and the cities whose edges local search has yet to look at. */
typedef struct {
  int size, waiting;
  uint16_t *tour, *place, *stack;
  uint8_t* is_waiting;
} Child;

/* As TSPLIB's EUC_2D: to the nearest whole number. */
INLINE int distance(int a, int b) {
  const float dx = job.cities[a].x - job.cities[b].x, dy = job.cities[a].y - job.cities[b].y;
  return sqrtf(dx * dx + dy * dy) + 0.5f;
}

static Philox draw(int generation, int child, int turn) {
  return philox((Philox){{generation, child, turn}}, job.key[0], job.key[1]);
}

static void prepare(void*) {
  FOR_SHARE(d, job.draw_count) {
    GeneticDraw* known = &job.draws[d];
    const uint32_t* c = known->counter;
    const Philox result = philox((Philox){{c[0], c[1], c[2], c[3]}}, known->key[0], known->key[1]);
    for (int i = 0; i < 4; ++i) known->result[i] = result.words[i];
  }
  FOR_SHARE(city, job.city_count) {
    GeneticNeighbour* near = job.near + city * GENETIC_NEAR;
    for (int i = 0; i < GENETIC_NEAR; ++i) near[i].distance = INT32_MAX;
    for (int other = 0; other < job.city_count; ++other) {
      const int away = distance(city, other);
      int at = GENETIC_NEAR - 1;
      if (other == city || away >= near[at].distance) continue;
      for (; at > 0 && near[at - 1].distance > away; --at) near[at] = near[at - 1];
      near[at] = (GeneticNeighbour){other, away};
    }
  }
}

/* For a place that is less than one round off the tour. */
INLINE int wrap(const Child* child, int place) {
  place += place < 0 ? child->size : 0;
  return place >= child->size ? place - child->size : place;
}

INLINE void put(Child* child, int place, int city) {
  child->tour[place] = city;
  child->place[city] = place;
}

INLINE void look_again(Child* child, int city) {
  child->stack[child->waiting] = city;
  child->waiting += !child->is_waiting[city];
  child->is_waiting[city] = true;
}

INLINE void reverse(Child* child, int first, int count) {
  const int size = child->size;
  int last = wrap(child, first + count - 1);
  for (int swaps = count >> 1; swaps > 0; --swaps) {
    const int a = child->tour[first], b = child->tour[last];
    put(child, first, b);
    put(child, last, a);
    first = first + 1 < size ? first + 1 : 0;
    last = (last > 0 ? last : size) - 1;
  }
}

INLINE void shuffle(Child* child, int number) {
  Philox random;
  for (int city = 0; city < child->size; ++city) {
    if (city % 4 == 0) random = draw(0, number, city);
    const int place = scale_below(random.words[city % 4], city + 1);
    put(child, city, place < city ? child->tour[place] : city);
    put(child, place, city);
    look_again(child, city);
  }
}

/* A run of the mate's cities, and then the others in the parent's order. */
INLINE void cross(Child* child, const uint16_t* parent, const uint16_t* mate, Philox random) {
  const int size = child->size, run = 2 + scale_below(random.words[0], size / 2);
  int resume = 0;
  for (int i = 0; i < size; ++i) child->place[i] = size;
  for (int i = 0, from = scale_below(random.words[1], size); i < run; ++i) {
    put(child, i, mate[wrap(child, from + i)]);
  }
  const int last = child->tour[run - 1];
  while (parent[resume] != last) ++resume;
  /* A tour has no direction: go on the way that does not lead straight back into the run. */
  const int step = child->place[parent[wrap(child, resume + 1)]] < run ? -1 : 1;
  bool skipped = false;
  for (int filled = run; filled < size;) {
    resume = wrap(child, resume + step);
    const int city = parent[resume];
    const bool is_in_run = child->place[city] < run;
    if (!is_in_run) {
      if (skipped) look_again(child, child->tour[filled - 1]), look_again(child, city);
      put(child, filled++, city);
    }
    skipped = is_in_run;
  }
  look_again(child, child->tour[0]);
  look_again(child, child->tour[size - 1]);
}

/* Two runs change places, which no single step of 2-opt undoes. */
INLINE void mutate(Child* child, Philox random) {
  const int longest = min_of(LONGEST_MUTATION, child->size / 2 - 1);
  const int first = scale_below(random.words[0], child->size);
  const int a = 1 + scale_below(random.words[1], longest);
  const int b = 1 + scale_below(random.words[2], longest);
  reverse(child, first, a + b);
  reverse(child, first, b);
  reverse(child, wrap(child, first + b), a);
  const int cuts[] = {first, first + b, first + a + b};
  for (int i = 0; i < 6; ++i) look_again(child, child->tour[wrap(child, cuts[i / 2] - i % 2)]);
}

/* Looks for a shorter tour without the edge from `a` in that direction. */
INLINE bool improve_edge(Child* child, int a, int direction) {
  const int b = child->tour[wrap(child, child->place[a] + direction)], old = distance(a, b);
  for (int i = 0; i < GENETIC_NEAR; ++i) {
    const GeneticNeighbour near = job.near[a * GENETIC_NEAR + i];
    const int c = near.city, gain = old - near.distance;
    if (gain <= 0) break;
    const int d = child->tour[wrap(child, child->place[c] + direction)];
    if (gain + distance(c, d) <= distance(b, d)) continue;
    const int first = child->place[direction > 0 ? b : c];
    const int count = wrap(child, child->place[direction > 0 ? c : b] - first) + 1;
    const bool is_short = 2 * count <= child->size; /* else the rest is less work */
    reverse(child, is_short ? first : wrap(child, first + count),
            is_short ? count : child->size - count);
    look_again(child, a), look_again(child, b), look_again(child, c), look_again(child, d);
    return true;
  }
  return false;
}

INLINE int improve_and_measure(Child* child) {
  while (child->waiting > 0) {
    const int city = child->stack[--child->waiting];
    child->is_waiting[city] = false;
    int direction = 1;
    while (direction >= -1 && !improve_edge(child, city, direction)) direction -= 2;
  }
  int length = distance(child->tour[child->size - 1], child->tour[0]);
  for (int i = 1; i < child->size; ++i) length += distance(child->tour[i - 1], child->tour[i]);
  return length;
}

/* The child takes its parent's place unless it is longer. Gives the survivor's length. */
INLINE int breed(Child* child, int generation, int number) {
  const int size = child->size, now = generation & 1;
  const uint16_t *parents = job.tours[now ^ 1], *parent = parents + number * size;
  const int* lengths = job.lengths[now ^ 1];
  if (generation == 0) {
    shuffle(child, number);
  } else {
    const Philox random = draw(generation, number, 0);
    const int a = scale_below(random.words[0], job.population);
    const int b = scale_below(random.words[1], job.population);
    const uint16_t* mate = parents + (lengths[a] <= lengths[b] ? a : b) * size;
    cross(child, parent, mate, draw(generation, number, 1));
    if (random.words[2] >> 16 < job.mutation) mutate(child, draw(generation, number, 2));
  }
  const int length = improve_and_measure(child);
  const bool survives = generation == 0 || length <= lengths[number];
  const uint16_t* survivor = survives ? child->tour : parent;
  uint16_t* to = job.tours[now] + number * size;
  for (int i = 0; i < size; ++i) to[i] = survivor[i];
  return job.lengths[now][number] = survives ? length : lengths[number];
}

static void evolve(void*) {
  const int size = job.city_count;
  uint16_t* area = own_work_area(areas);
  Child child = {size, 0, area, area + size, area + 2 * size, (uint8_t*)(area + 3 * size + 1)};
  for (int city = 0; city < size; ++city) child.is_waiting[city] = false;
  for (int generation = 0; generation <= job.generations; ++generation) {
    int shortest = INT32_MAX, winner = 0;
    for (Range next; take_work(&job.taken[generation], 1, job.population, &next);) {
      const int length = breed(&child, generation, next.begin);
      winner = length < shortest ? next.begin : winner;
      shortest = min_of(shortest, length);
    }
    const int of_all = paag_reduce_min(PAAG_PARTITION, shortest);
    winner = paag_reduce_min(PAAG_PARTITION, shortest == of_all ? winner : INT32_MAX);
    if (paag_id() == 0) job.shortest[generation] = of_all, job.winner = winner;
    paag_barrier();
  }
}

int main(void) {
  areas = make_work_areas(7 * job.city_count + 2, paag_threads());
  paag_parallel(prepare, 0);
  paag_parallel(evolve, 0);
  return 0;
}
