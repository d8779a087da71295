/* Radiosity in a cavity whose walls the sphere partly hides from each other. A quadtree over the
   directions from the sphere's centre rules whole groups of patches in or out. */
#include "kernels/lib/blocks/geometry.h"
#include "kernels/lib/blocks/gmres.h"
#include "kernels/lib/blocks/sort.h"
#include "kernels/workloads/radiation/job.h"

RadiationJob job;

enum { LEAF_SIZE = 16, DEEPEST_SPLIT = 4, MOST_ITERATIONS = 500 };

/* A patch counts as a point from this many of its edges away, squared. */
static const float kFarSquared = 2.25F;

typedef struct {
  Float3 centre, area; /* the latter along its normal, and divided by pi */
  float near_squared;
  int number; /* in the job */
} Emitter;

/* The children of node n are 4 n + 1 to 4 n + 4. */
typedef struct {
  Float3 centre;
  float radius;
  Range patches;
} Node;

static struct {
  int depth, first_leaf;
  Node* nodes;
  Box* boxes;
  Emitter* emitters;
  Pair* pairs;
  Sorter* sorter;
} tree;

static float *sources, *basis;

/* The octahedral map unfolds all directions into a square. */
static uint32_t key_of(Float3 place) {
  const Float3 p = times(place, 1 / (fabsf(place.x) + fabsf(place.y) + fabsf(place.z)));
  const float u = p.z >= 0 ? p.x : copysignf(1 - fabsf(p.y), p.x);
  const float v = p.z >= 0 ? p.y : copysignf(1 - fabsf(p.x), p.y);
  const int side = 1 << tree.depth;
  return spread_bits(min_of((u + 1) * (side / 2), side - 1), 2) |
         spread_bits(min_of((v + 1) * (side / 2), side - 1), 2) << 1;
}

INLINE void set_node(int node, Box box, Range patches) {
  tree.boxes[node] = box;
  tree.nodes[node] =
      (Node){midpoint(box.low, box.high), length(minus(box.high, box.low)) / 2, patches};
}

static void build_tree(void*) {
  const int count = job.patch_count;
  FOR_SHARE(i, count) tree.pairs[i] = (Pair){key_of(centroid(job.patches[i].corners)), i};
  sort_pairs(tree.sorter, tree.pairs, count, 2 * tree.depth);
  FOR_SHARE(i, count) {
    const int number = job.order[i] = tree.pairs[i].value;
    const Triangle3 t = job.patches[number].corners;
    tree.emitters[i] = (Emitter){centroid(t), times(area_vector(t), (float)M_1_PI),
                                 kFarSquared * longest_edge_squared(t), number};
    sources[i] = job.patches[number].source;
  }
  FOR_SHARE(key, 1 << 2 * tree.depth) {
    const Range own = {first_with_key(tree.pairs, count, key),
                       first_with_key(tree.pairs, count, key + 1)};
    Box box = empty_box();
    for (int i = own.begin; i < own.end; ++i)
      box = box_of_both(box, box_of_triangle(job.patches[tree.pairs[i].value].corners));
    set_node(tree.first_leaf + key, box, own);
  }
  for (int end = tree.first_leaf; end > 0; end /= 4) {
    paag_barrier();
    FOR_SHARE(i, end - end / 4) {
      const int node = end / 4 + i, first = 4 * node + 1;
      Box box = empty_box();
      for (int child = first; child < first + 4; ++child) box = box_of_both(box, tree.boxes[child]);
      set_node(node, box,
               (Range){tree.nodes[first].patches.begin, tree.nodes[first + 3].patches.end});
    }
  }
}

/* From a point, the sphere hides a cone; from one of its own, that is all below the horizon. */
typedef struct {
  Float3 place, normal;
  Float3 axis; /* of the cone */
  float sine, cosine;
  float scale; /* of what goes into its row */
  float* row;
} Receiver;

INLINE int is_hidden(const Receiver* at, Float3 way, float squared) {
  const float ahead = dot(way, at->axis);
  return ahead * fabsf(ahead) > at->cosine * at->cosine * squared;
}

INLINE float point_factor(Float3 normal, Float3 way, Float3 area, float squared) {
  return fmaxf(dot(normal, way), 0) * fmaxf(-dot(area, way), 0) / (squared * squared);
}

static float near_factor(const Receiver* at, const Triangle3* whole, const Emitter* emitter,
                         int depth) {
  Triangle3 parts[4];
  split_in_four(*whole, parts);
  const float share = 1.0F / (1 << 2 * depth);
  float sum = 0;
  for (int k = 0; k < 4; ++k) {
    const Float3 way = minus(centroid(parts[k]), at->place);
    const float squared = dot(way, way);
    if (depth < DEEPEST_SPLIT && squared < emitter->near_squared * share) {
      sum += near_factor(at, &parts[k], emitter, depth + 1);
    } else if (!is_hidden(at, way, squared)) {
      sum += share * point_factor(at->normal, way, emitter->area, squared);
    }
  }
  return sum;
}

INLINE void fill_row(const Receiver* receiver, Range patches, int may_be_hidden) {
  const Receiver at = *receiver;
  const Emitter* emitter = &tree.emitters[patches.begin];
  for (int j = patches.begin; j < patches.end; ++j, ++emitter) {
    const Float3 way = minus(emitter->centre, at.place);
    const float squared = dot(way, way);
    float factor = 0;
    if (squared >= emitter->near_squared) {
      factor = point_factor(at.normal, way, emitter->area, squared);
      if (may_be_hidden && is_hidden(&at, way, squared)) factor = 0;
    } else if (dot(emitter->area, way) <
               -1e-4F * length(emitter->area) * sqrtf(emitter->near_squared)) {
      /* Else they lie in one plane. */
      factor = near_factor(receiver, &job.patches[emitter->number].corners, emitter, 1);
    }
    at.row[j] = at.scale * factor;
  }
}

typedef enum { HIDDEN, PARTLY_HIDDEN, CLEAR } Sight;

INLINE Sight sight_of(const Receiver* at, const Node* node) {
  const Float3 way = minus(node->centre, at->place);
  const float outside = length(cross(way, at->axis)) * at->cosine - dot(way, at->axis) * at->sine;
  return outside < -node->radius ? HIDDEN : outside > node->radius ? CLEAR : PARTLY_HIDDEN;
}

/* Gives the patches that it culls. A node's verdict holds for all its leaves, which are then taken
   one by one, so that lanes with different verdicts stay at the same leaf. */
static int walk_tree(const Receiver* at) {
  int culled = 0;
  Sight sight = HIDDEN;
  for (int leaf = 0, judged = 0; leaf < 1 << 2 * tree.depth; ++leaf) {
    if (leaf == judged) {
      /* From the highest node that begins with this leaf. */
      int height = min_of(__builtin_ctz(leaf | 1 << 30) / 2, tree.depth) + 1;
      do {
        --height;
        sight = sight_of(at, &tree.nodes[(tree.first_leaf + leaf) >> 2 * height]);
      } while (sight == PARTLY_HIDDEN && height > 0);
      judged += 1 << 2 * height;
    }
    const Range patches = tree.nodes[tree.first_leaf + leaf].patches;
    if (sight == HIDDEN) {
      culled += patches.end - patches.begin;
    } else {
      fill_row(at, patches, sight == PARTLY_HIDDEN);
    }
  }
  return culled;
}

static void find_view_factors(void*) {
  static int taken;
  int culled = 0;
  for (Range one; take_work(&taken, 1, job.patch_count + job.probe_count, &one);) {
    const int i = one.begin, probe = i - job.patch_count;
    Receiver at;
    if (probe >= 0) {
      const Float3 place = job.probes[probe];
      at = (Receiver){place, place, times(place, -1), 1, 0, 1, job.views + probe * job.stride};
    } else {
      const Emitter* own = &tree.emitters[i];
      const float sine = 1 / length(own->centre);
      at = (Receiver){own->centre,
                      unit(own->area),
                      times(own->centre, -sine),
                      sine,
                      sqrtf(1 - sine * sine),
                      -job.patches[own->number].albedo,
                      job.exchange + i * job.stride};
    }
    culled += walk_tree(&at);
    if (probe < 0) at.row[i] = 1;
  }
  __atomic_fetch_add(&job.culled, culled, __ATOMIC_RELAXED);
}

static void solve(void*) {
  const Matrix exchange = {job.exchange, job.patch_count, job.patch_count, job.stride};
  const Matrix views = {job.views, job.probe_count, job.patch_count, job.stride};
  const Convergence end =
      gmres(&exchange, sources, job.radiosities, basis, job.tolerance, MOST_ITERATIONS);
  multiply_share(&views, job.radiosities, job.fluxes + share_of(views.rows).begin);
  if (paag_id() != 0) return;
  job.iterations = end.iterations;
  job.residual = end.residual;
}

int main(void) {
  const int count = job.patch_count;
  for (tree.depth = 1; LEAF_SIZE << 2 * tree.depth < count;) ++tree.depth;
  tree.first_leaf = (1 << 2 * tree.depth) / 3;
  tree.nodes = allocate(4 * tree.first_leaf + 1, sizeof(Node));
  tree.boxes = allocate(4 * tree.first_leaf + 1, sizeof(Box));
  tree.emitters = allocate(count, sizeof(Emitter));
  tree.pairs = allocate(count, sizeof(Pair));
  tree.sorter = make_sorter(count);
  sources = allocate(count, sizeof(float));
  basis = make_krylov_basis(count);
  paag_parallel(build_tree, NULL);
  paag_parallel(find_view_factors, NULL);
  paag_parallel(solve, NULL);
}
