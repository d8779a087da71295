/* Weakly compressible SPH with Wendland's kernel. The tank's walls are mirrors. */
#include "kernels/lib/blocks/geometry.h"
#include "kernels/lib/blocks/sort.h"
#include "kernels/workloads/sph/job.h"

SphJob job;

/* The kernel's gradient is -kSlope (1 - r)^3 times the vector from the other particle. */
static const float kSlope = 210 / (float)M_PI;

typedef struct {
  int count, members[SPH_MOST_NEIGHBOURS];
} Neighbours;

/* Cells are as wide as the kernel reaches. Space wraps around after `side` of them, which bounds
   the table and only adds candidates that are far away. */
static struct {
  int bits, side;
  Range* cells; /* in Z-order */
  Pair* pairs;
  Sorter* sorter;
  Float3* places; /* sorted, and apart, so that the search reads less */
  Neighbours* neighbours;
} grid;

INLINE uint32_t key_part(int cell, int axis) {
  return spread_bits(cell & (grid.side - 1), 3) << axis;
}

static void sort_particles(void) {
  FOR_SHARE(i, 1 << grid.bits) grid.cells[i] = (Range){};
  FOR_SHARE(i, job.count) {
    const Float3 p = job.particles[i].position;
    grid.pairs[i] = (Pair){key_part(p.x, 0) | key_part(p.y, 1) | key_part(p.z, 2), i};
  }
  sort_pairs(grid.sorter, grid.pairs, job.count, grid.bits);
  FOR_SHARE(i, job.count) {
    const Pair pair = grid.pairs[i];
    job.before[i] = job.particles[pair.value];
    grid.places[i] = job.before[i].position;
    if (i == 0 || grid.pairs[i - 1].key != pair.key) grid.cells[pair.key].begin = i;
    if (i + 1 == job.count || grid.pairs[i + 1].key != pair.key) grid.cells[pair.key].end = i + 1;
  }
}

/* The list includes the particle itself, for the sake of its mirror images. */
static void find_neighbours(Float3 here, Neighbours* list) {
  uint32_t keys[3][3];
  float gaps[3][3]; /* to the cells before, at and after it; squared */
  UNROLLED for (int axis = 0; axis < 3; ++axis) {
    const int cell = *component(&here, axis);
    const float within = *component(&here, axis) - cell;
    UNROLLED for (int k = 0; k < 3; ++k) keys[axis][k] = key_part(cell + k - 1, axis);
    gaps[axis][0] = within * within;
    gaps[axis][1] = 0;
    gaps[axis][2] = (1 - within) * (1 - within);
  }
  const Float3* const places = grid.places;
  int count = 0;
  for (int z = 0; z < 3; ++z) {
    for (int y = 0; y < 3; ++y) {
      for (int x = 0; x < 3; ++x) {
        if (gaps[0][x] + gaps[1][y] + gaps[2][z] >= 1) continue;
        const Range cell = grid.cells[keys[0][x] | keys[1][y] | keys[2][z]];
        for (int other = cell.begin; other < cell.end; ++other) {
          const Float3 apart = minus(here, places[other]);
          /* Always stored and sometimes kept, so that no lane has to branch. */
          list->members[count] = other;
          count = min_of(count + (dot(apart, apart) < 1), SPH_MOST_NEIGHBOURS - 1);
        }
      }
    }
  }
  if (count == SPH_MOST_NEIGHBOURS - 1) __atomic_store_n(&job.is_crowded, 1, __ATOMIC_RELAXED);
  list->count = count;
}

/* A particle meets the mirror images of others as its own image meets them. */
typedef struct {
  Float3 position, signs;
} Image;

enum { MOST_IMAGES = 27 };

static int find_images(Float3 position, Image* images) {
  int count = 1;
  images[0] = (Image){position, {1, 1, 1}};
  for (int axis = 0; axis < 3; ++axis) {
    const int before = count;
    for (int side = 0; side < 2; ++side) {
      const float wall = side * *component(&job.tank, axis), place = *component(&position, axis);
      for (int i = 0; i < before && fabsf(wall - place) < 1; ++i, ++count) {
        images[count] = images[i];
        *component(&images[count].position, axis) = 2 * wall - place;
        *component(&images[count].signs, axis) = -1;
      }
    }
  }
  return count;
}

INLINE Float3 mirrored(Float3 a, Float3 signs) {
  return (Float3){a.x * signs.x, a.y * signs.y, a.z * signs.z};
}

INLINE float slope_at(float distance_squared) {
  const float rest = 1 - sqrtf(distance_squared);
  return rest * rest * rest;
}

/* The equation of continuity. It reads no density, so it may write its own. */
static void compress(int i) {
  SphParticle* const all = job.before;
  const Neighbours* list = &grid.neighbours[i];
  find_neighbours(all[i].position, &grid.neighbours[i]);
  Image images[MOST_IMAGES];
  float sum = 0;
  for (int k = find_images(all[i].position, images); k-- > 0;) {
    const Float3 position = images[k].position,
                 velocity = mirrored(all[i].velocity, images[k].signs);
    for (int n = 0; n < list->count; ++n) {
      const SphParticle* other = &all[list->members[n]];
      const Float3 apart = minus(position, other->position);
      if (dot(apart, apart) >= 1) continue;
      sum += slope_at(dot(apart, apart)) * dot(minus(velocity, other->velocity), apart);
    }
  }
  job.compressions[i] = -kSlope * job.mass * sum;
  all[i].excess += job.time_step * job.compressions[i];
}

static Float3 acceleration_of(int i) {
  const SphParticle *const all = job.before, own = all[i];
  const Neighbours* list = &grid.neighbours[i];
  const float viscosity = job.viscosity, pressure = fmaxf(own.excess, 0), density = 1 + own.excess;
  Image images[MOST_IMAGES];
  Float3 sum = {};
  for (int k = find_images(own.position, images); k-- > 0;) {
    const Float3 position = images[k].position, velocity = mirrored(own.velocity, images[k].signs);
    Float3 push = {};
    for (int n = 0; n < list->count; ++n) {
      const SphParticle* other = &all[list->members[n]];
      const Float3 apart = minus(position, other->position);
      const float squared = dot(apart, apart);
      if (squared >= 1) continue;
      /* Pressure and Monaghan's viscosity, over one denominator. */
      const float closing = fmaxf(-dot(minus(velocity, other->velocity), apart), 0);
      const float product = density * (1 + other->excess);
      const float softened = (squared + 0.0025F) * (density + 1 + other->excess);
      const float both =
          (pressure + fmaxf(other->excess, 0)) * softened + viscosity * closing * product;
      push = along(push, apart, slope_at(squared) * both / (product * softened));
    }
    sum = plus(sum, mirrored(push, images[k].signs));
  }
  return plus(times(sum, kSlope * job.mass), (Float3){0, 0, -job.gravity});
}

static void move(int i) {
  SphParticle particle = job.before[i];
  const Float3 acceleration = job.accelerations[i] = acceleration_of(i);
  particle.velocity =
      along(times(particle.velocity, 1 - job.drag * job.time_step), acceleration, job.time_step);
  particle.position = along(particle.position, particle.velocity, job.time_step);
  UNROLLED for (int axis = 0; axis < 3; ++axis) {
    float* place = component(&particle.position, axis);
    const float inside = fminf(fmaxf(*place, 0), *component(&job.tank, axis));
    if (inside != *place) *component(&particle.velocity, axis) = 0;
    *place = inside;
  }
  job.particles[i] = particle;
}

/* Particles at walls cost more than others. The lanes of a row take neighbours. */
INLINE void for_each_particle(int* taken, void (*visit)(int)) {
  const int batch =
      paag_current_mode() == PAAG_SIMD ? 1 : min_of(divide_up(job.count, 64 * paag_count()), 8);
  paag_barrier();
  for (Range some; take_work(taken, batch, job.count, &some);) {
    for (int i = some.begin; i < some.end; ++i) visit(i);
  }
}

static void simulate(void*) {
  static int compressed, moved;
  for (int step = 0; step < job.steps; ++step) {
    if (paag_id() == 0) compressed = moved = 0;
    sort_particles();
    for_each_particle(&compressed, compress);
    for_each_particle(&moved, move);
    paag_barrier();
  }
}

int main(void) {
  for (grid.side = 4, grid.bits = 6; 1 << grid.bits < job.count / 4; grid.side *= 2) grid.bits += 3;
  grid.cells = allocate(1 << grid.bits, sizeof(Range));
  grid.pairs = allocate(job.count, sizeof(Pair));
  grid.sorter = make_sorter(job.count);
  grid.places = allocate(job.count, sizeof(Float3));
  grid.neighbours = allocate(job.count, sizeof(Neighbours));
  paag_parallel(simulate, NULL);
}
