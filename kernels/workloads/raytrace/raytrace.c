/* Whitted's ray tracing: a ray for each pixel, and from each hit one to the light and one mirrored.
 */
#include "kernels/workloads/raytrace/job.h"
#include "kernels/workloads/raytrace/tree.h"

RaytraceJob job;
static Tree tree;

enum { TILE_SIDE = 8, TILE = TILE_SIDE * TILE_SIDE, NOTHING = -1 };

typedef struct {
  Float3 origin, direction;
} Ray;

typedef struct {
  int triangle;
  float distance;
} Hit;

/* Signs are compared before anything is divided, since most triangles are missed. */
INLINE void try_triangle(const Target* target, int triangle, Ray ray, Hit* hit) {
  const Float3 p = cross(ray.direction, target->second_edge);
  const Float3 offset = minus(ray.origin, target->corner), q = cross(offset, target->first_edge);
  const float determinant = dot(target->first_edge, p), sign = copysignf(1, determinant);
  const float size = fabsf(determinant), u = dot(offset, p) * sign,
              v = dot(ray.direction, q) * sign;
  if (fminf(fminf(u, v), size - u - v) < 0) return;
  const float scaled = dot(target->second_edge, q) * sign;
  if (scaled > 0 && scaled < hit->distance * size) *hit = (Hit){triangle, scaled / size};
}

/* Walks the leaves from front to back. Any hit will do for a shadow. */
static Hit cast(const Ray* given, int is_shadow) {
  Ray ray = *given;
  struct {
    float origin, inverse;
  } axes[3];
  float near = 0, far = INFINITY;
  UNROLLED for (int axis = 0; axis < 3; ++axis) {
    const float origin = *component(&ray.origin, axis), way = *component(&ray.direction, axis);
    const float inverse = 1 / copysignf(fmaxf(fabsf(way), 1e-20F), way);
    const float to_low = (*component(&tree.bounds.low, axis) - origin) * inverse;
    const float to_high = (*component(&tree.bounds.high, axis) - origin) * inverse;
    near = fmaxf(near, fminf(to_low, to_high));
    far = fminf(far, fmaxf(to_low, to_high));
    axes[axis].origin = origin;
    axes[axis].inverse = inverse;
  }
  Hit hit = {NOTHING, INFINITY};
  if (near > far) return hit;

  const Node* const nodes = tree.nodes;
  const int* const members = tree.members;
  const Target* const targets = tree.targets;
  struct {
    int node;
    float far;
  } stack[DEEPEST + 1], *top = stack;
  for (Node node = nodes[0];; node = nodes[top->node]) {
    while ((node.link & 3) != LEAF) {
      const float inverse = axes[node.link & 3].inverse;
      const float crossing = (node.plane - axes[node.link & 3].origin) * inverse;
      const int is_backwards = __builtin_bit_cast(uint32_t, inverse) >> 31;
      const int first = node.link / 4 + is_backwards, second = node.link / 4 + !is_backwards;
      /* Always stored and sometimes kept, so that no lane has to branch. */
      const int passes_first = crossing < near, meets_both = !passes_first & (crossing <= far);
      top->node = second;
      top->far = far;
      top += meets_both;
      far = meets_both ? crossing : far;
      node = nodes[passes_first ? second : first];
    }
    for (const int *member = members + node.link / 4, *end = member + node.count; member < end;
         ++member)
      try_triangle(&targets[*member], *member, ray, &hit);
    if (top == stack || hit.distance <= far || (is_shadow && hit.triangle != NOTHING)) return hit;
    near = far;
    far = (--top)->far;
  }
}

static Float3 shade(Ray ray, uint32_t* rays) {
  Float3 colour = {};
  float weight = 1;
  for (int bounce = 0; bounce <= job.bounces && weight > 0; ++bounce) {
    const Hit hit = cast(&ray, 0);
    ++*rays;
    if (hit.triangle == NOTHING) return along(colour, job.sky, weight);
    const Target* target = &tree.targets[hit.triangle];
    const RaytraceSurface* surface = &job.surfaces[hit.triangle];
    Float3 normal = unit(cross(target->first_edge, target->second_edge));
    normal = times(normal, -copysignf(1, dot(normal, ray.direction)));
    const Float3 point = along(along(ray.origin, ray.direction, hit.distance), normal, job.lift);
    float lit = fmaxf(dot(normal, job.to_light), 0);
    if (lit > 0) {
      ++*rays;
      if (cast(&(Ray){point, job.to_light}, 1).triangle != NOTHING) lit = 0;
    }
    const float light = job.ambient + (1 - job.ambient) * lit;
    colour = along(colour, surface->colour, weight * (1 - surface->mirror) * light);
    weight *= surface->mirror;
    ray = (Ray){point, along(ray.direction, normal, -2 * dot(ray.direction, normal))};
  }
  return colour;
}

/* The even bits of a place in a tile. */
INLINE int compact(int bits) { return (bits & 1) | (bits >> 1 & 2) | (bits >> 2 & 4); }

/* Pixels are taken in Z-order within tiles. The lanes of a row take neighbours, whose rays go the
   same way; a PE on its own takes several, for the sake of its cache. */
static void trace(void*) {
  static int taken;
  const int across = divide_up(job.width, TILE_SIDE);
  const int count = across * divide_up(job.height, TILE_SIDE) * TILE;
  const int batch =
      paag_current_mode() == PAAG_SIMD ? 1 : min_of(divide_up(count, 64 * paag_count()), TILE / 4);
  uint32_t rays = 0;
  for (Range some; take_work(&taken, batch, count, &some);) {
    for (int i = some.begin; i < some.end; ++i) {
      const int tile_row = i / TILE / across, tile_column = i / TILE - tile_row * across;
      const int x = tile_column * TILE_SIDE + compact(i),
                y = tile_row * TILE_SIDE + compact(i >> 1);
      if (x >= job.width || y >= job.height) continue;
      const Float3 direction = unit(along(along(job.top_left, job.right, x), job.down, y));
      Float3 colour = shade((Ray){job.eye, direction}, &rays);
      uint8_t* pixel = &job.pixels[3 * (y * job.width + x)];
      UNROLLED for (int k = 0; k < 3; ++k) pixel[k] = 255 * fminf(*component(&colour, k), 1) + 0.5F;
    }
  }
  __atomic_fetch_add(&job.rays, rays, __ATOMIC_RELAXED);
}

int main(void) {
  tree = build_tree(job.triangles, job.count);
  job.nodes = tree.node_count;
  paag_parallel(trace, NULL);
}
