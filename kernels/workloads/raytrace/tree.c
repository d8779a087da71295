/* Builds the tree level by level. A level's references to triangles lie in one array, node after
   node, and all workers sort that array into the next level's together. */
#include "kernels/workloads/raytrace/tree.h"

#include "kernels/lib/blocks/scan.h"

enum { BINS = 8, MOST_SAMPLES = 48, LARGEST_SURE_LEAF = 3, REFERENCES_EACH = 24 };

/* Triangles that touch a plane, give or take rounding, go to both sides. */
static const float kMargin = 1e-5F;

/* What a step down the tree costs, in tests of a triangle. */
static const float kStepCost = 0.8F;

typedef struct {
  int node, triangle;
} Reference;

/* A node of the level in hand. */
typedef struct {
  Box box;
  Range references;
} Open;

typedef struct {
  const Triangle3* triangles;
  int count, room, depth;
  Box* boxes;
  Reference* references[2];
  Open* open; /* by node */
  Tree tree;
} Builder;

typedef struct {
  int axis;
  float plane;
} Split;

static void prepare(Builder* builder) {
  const Builder own = *builder;
  const Float3 margin = {kMargin, kMargin, kMargin};
  Box all = empty_box();
  FOR_SHARE(i, own.count) {
    const Triangle3 t = own.triangles[i];
    const Box box = box_of_triangle(t);
    own.boxes[i] = (Box){minus(box.low, margin), plus(box.high, margin)};
    all = box_of_both(all, own.boxes[i]);
    own.tree.targets[i] = (Target){t.a, minus(t.b, t.a), minus(t.c, t.a)};
    own.references[0][i] = (Reference){0, i};
  }
  for (int axis = 0; axis < 3; ++axis) {
    float *low = component(&all.low, axis), *high = component(&all.high, axis);
    *low = paag_reduce_fmin(PAAG_PARTITION, *low);
    *high = paag_reduce_fmax(PAAG_PARTITION, *high);
  }
  paag_barrier();
  if (paag_id() != 0) return;
  builder->tree.bounds = all;
  own.open[0] = (Open){all, {0, own.count}};
}

INLINE int bin_of(float place) { return fminf(fmaxf(place, 0), BINS - 1); }

/* The surface area heuristic, on the borders between bins. A large node is judged by a sample. */
static Split choose_split(const Open* open, const Reference* references, Box* boxes) {
  Split best = {LEAF, 0};
  const int count = open->references.end - open->references.begin;
  if (count <= LARGEST_SURE_LEAF) return best;
  Float3 low = open->box.low, size = minus(open->box.high, low);
  Float3 scale = {BINS / size.x, BINS / size.y, BINS / size.z};
  uint8_t starts[3][BINS] = {}, ends[3][BINS] = {};
  const int stride = divide_up(count, MOST_SAMPLES);
  int samples = 0;
  for (int i = open->references.begin; i < open->references.end; i += stride, ++samples) {
    Box* box = &boxes[references[i].triangle];
    UNROLLED for (int axis = 0; axis < 3; ++axis) {
      const float from = *component(&low, axis), factor = *component(&scale, axis);
      ++starts[axis][bin_of((*component(&box->low, axis) - from) * factor)];
      ++ends[axis][bin_of((*component(&box->high, axis) - from) * factor)];
    }
  }
  const float area = size.x * size.y + size.y * size.z + size.z * size.x;
  float least = area * (samples - kStepCost * samples / count);
  for (int axis = 0; axis < 3; ++axis) {
    const float u = *component(&size, (axis + 1) % 3), v = *component(&size, (axis + 2) % 3);
    const float width = *component(&size, axis) / BINS, cap = u * v, band = width * (u + v);
    int left = 0, right = samples;
    UNROLLED for (int border = 1; border < BINS; ++border) {
      left += starts[axis][border - 1];
      right -= ends[axis][border - 1];
      const float cost = left * (cap + band * border) + right * (cap + band * (BINS - border));
      if (cost < least) best = (Split){axis, *component(&low, axis) + width * border};
      least = fminf(least, cost);
    }
  }
  return best;
}

/* Gives the nodes that have been split their children, and gives the end of those. */
static int add_children(const Builder* builder, Range level) {
  Node* const nodes = builder->tree.nodes;
  const Range own = share_of(level.end - level.begin);
  uint32_t splits = 0, all;
  for (int i = level.begin + own.begin; i < level.begin + own.end; ++i)
    splits += nodes[i].link != LEAF;
  int child = level.end + 2 * scan_workers(splits, &all);
  for (int i = level.begin + own.begin; i < level.begin + own.end; ++i) {
    const int axis = nodes[i].link;
    if (axis == LEAF) continue;
    Open* const pair = &builder->open[child];
    pair[0].box = pair[1].box = builder->open[i].box;
    *component(&pair[0].box.high, axis) = *component(&pair[1].box.low, axis) = nodes[i].plane;
    nodes[i].link += 4 * child;
    child += 2;
  }
  return level.end + 2 * all;
}

enum { TO_LEFT = 1, TO_RIGHT = 2, TO_LEAF = 4 };

typedef struct {
  uint32_t left, right, leaf;
} Places;

INLINE Places after(Places places, int ways) {
  return (Places){places.left + (ways & 1), places.right + (ways >> 1 & 1),
                  places.leaf + (ways >> 2)};
}

/* All left children's references go first, then all right ones; leaves' are added to the members.
   Gives how many went each way. */
static Places distribute(const Builder* builder, Reference* from, Reference* to, int count,
                         int members) {
  const Builder own = *builder;
  const Range share = share_of(count);
  Places places = {}, all;
  for (int i = share.begin; i < share.end; ++i) {
    const Node node = own.tree.nodes[from[i].node];
    const int axis = node.link & 3;
    int ways = TO_LEAF;
    if (axis != LEAF) {
      Box* box = &own.boxes[from[i].triangle];
      ways = (*component(&box->low, axis) < node.plane) * TO_LEFT +
             (*component(&box->high, axis) >= node.plane) * TO_RIGHT;
    }
    places = after(places, ways);
    /* The second pass then needs neither the box nor the node. */
    from[i] =
        (Reference){axis == LEAF ? from[i].node : node.link / 4, from[i].triangle << 3 | ways};
  }
  places.left = scan_workers(places.left, &all.left);
  places.right = scan_workers(places.right, &all.right) + all.left;
  places.leaf = scan_workers(places.leaf, &all.leaf) + members;

  int last_node = share.begin > 0 && share.begin < count ? from[share.begin - 1].node : -1;
  for (int i = share.begin; i < share.end; ++i) {
    const int node = from[i].node, triangle = from[i].triangle >> 3, ways = from[i].triangle & 7;
    const int is_first = node != last_node, is_last = i + 1 == count || from[i + 1].node != node;
    const Places next = after(places, ways);
    if (ways == TO_LEAF) {
      if (is_first) own.tree.nodes[node].link = LEAF + 4 * places.leaf;
      own.tree.members[places.leaf] = triangle;
    } else {
      if (ways & TO_LEFT) to[places.left] = (Reference){node, triangle};
      if (ways & TO_RIGHT) to[places.right] = (Reference){node + 1, triangle};
      if (is_first) own.open[node].references.begin = places.left;
      if (is_first) own.open[node + 1].references.begin = places.right;
      if (is_last) own.open[node].references.end = next.left;
      if (is_last) own.open[node + 1].references.end = next.right;
    }
    places = next;
    last_node = node;
  }
  return all;
}

static void build(void* argument) {
  Builder* const builder = argument;
  static int taken[DEEPEST + 1];
  prepare(builder);
  Range level = {0, 1};
  int count = builder->count, members = 0;
  for (int depth = 0; level.begin < level.end; ++depth) {
    Reference* const references = builder->references[depth & 1];
    const int nodes = level.end - level.begin;
    const int may_split = depth < builder->depth && members + 2 * count <= builder->room &&
                          level.end + 2 * nodes <= builder->room;
    const int batch = min_of(divide_up(nodes, 8 * paag_count()), 4);
    paag_barrier();
    for (Range some; take_work(&taken[depth], batch, nodes, &some);) {
      for (int i = level.begin + some.begin; i < level.begin + some.end; ++i) {
        const Open* open = &builder->open[i];
        const Split split =
            may_split ? choose_split(open, references, builder->boxes) : (Split){LEAF, 0};
        Node node = {.plane = split.plane, .link = split.axis};
        if (split.axis == LEAF) node.count = open->references.end - open->references.begin;
        builder->tree.nodes[i] = node;
      }
    }
    paag_barrier();
    level = (Range){level.end, add_children(builder, level)};
    paag_barrier();
    const Places went =
        distribute(builder, references, builder->references[~depth & 1], count, members);
    count = went.left + went.right;
    members += went.leaf;
  }
  paag_barrier();
  if (paag_id() == 0) builder->tree.node_count = level.end;
}

Tree build_tree(const Triangle3* triangles, int count) {
  const int room = REFERENCES_EACH * count;
  Builder builder = {
      .triangles = triangles,
      .count = count,
      .room = room,
      .depth = min_of(8 + 13 * (31 - __builtin_clz(count)) / 10, DEEPEST),
      .boxes = allocate(count, sizeof(Box)),
      .references = {allocate(room, sizeof(Reference)), allocate(room, sizeof(Reference))},
      .open = allocate(room, sizeof(Open)),
      .tree = {.nodes = allocate(room, sizeof(Node)),
               .members = allocate(room, sizeof(int)),
               .targets = allocate(count, sizeof(Target))}};
  paag_parallel(build, &builder);
  return builder.tree;
}
