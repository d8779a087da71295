/* Somigliana's identity with Kelvin's solution, on flat elements with constant values, collocated
   at their centroids:  c u + integral of T u = integral of U t. */
#include "kernels/lib/blocks/geometry.h"
#include "kernels/lib/blocks/gmres.h"
#include "kernels/lib/blocks/transfer.h"
#include "kernels/workloads/bem/job.h"

BemJob job;

enum { DEEPEST_SPLIT = 6, MOST_ITERATIONS = 1000, MOST_ELEMENTS_AT_ONCE = 16 };

/* An element is split until the point is this many of its edges away, squared. */
static const float kFarSquared = 1.0F;

typedef struct {
  Float3 points[3]; /* of the rule of degree 2 */
  Float3 normal;
  float weight, near_squared;
  float traction_scale; /* makes the columns of unknown tractions as large as the others */
  BemCondition condition;
} Element;

typedef struct {
  float xx, yy, zz, xy, yz, zx;
} Symmetric;

/* Both kernels are made of these integrals of the vector r from the point, and its length. */
typedef struct {
  float over_1, over_3;
  Float3 r_over_3;
  Symmetric rr_over_3, rr_over_5;
} Moments;

static Element* elements;
static Matrix matrix;
static float *right_side, *basis;

INLINE void add_outer(Symmetric* sum, Float3 a, Float3 b) {
  *sum = (Symmetric){sum->xx + a.x * b.x, sum->yy + a.y * b.y, sum->zz + a.z * b.z,
                     sum->xy + a.x * b.y, sum->yz + a.y * b.z, sum->zx + a.z * b.x};
}

INLINE void add_point(Moments* sum, Float3 r, float weight) {
  const float inverse_2 = 1 / dot(r, r), over_1 = weight * sqrtf(inverse_2),
              over_3 = over_1 * inverse_2;
  const Float3 r_over_3 = times(r, over_3);
  sum->over_1 += over_1;
  sum->over_3 += over_3;
  sum->r_over_3 = plus(sum->r_over_3, r_over_3);
  add_outer(&sum->rr_over_3, r_over_3, r);
  add_outer(&sum->rr_over_5, times(r_over_3, inverse_2), r);
}

INLINE void find_points(Triangle3 t, Float3 points[3]) {
  const Float3 centre = centroid(t);
  points[0] = midpoint(centre, t.a);
  points[1] = midpoint(centre, t.b);
  points[2] = midpoint(centre, t.c);
}

/* The corners are counted from the collocation point. */
static void add_near(Moments* total, const Triangle3* whole, float weight, float near_squared,
                     int depth) {
  Triangle3 parts[4];
  split_in_four(*whole, parts);
  Moments sum = *total;
  int too_near = 0;
  _Pragma("nounroll") for (int k = 0; k < 4; ++k) {
    const Float3 centre = centroid(parts[k]);
    if (depth < DEEPEST_SPLIT && dot(centre, centre) < near_squared / 4) {
      too_near |= 1 << k;
      continue;
    }
    Float3 points[3];
    find_points(parts[k], points);
    _Pragma("nounroll") for (int i = 0; i < 3; ++i) add_point(&sum, points[i], weight / 4);
  }
  *total = sum;
  for (; too_near != 0; too_near &= too_near - 1)
    add_near(total, &parts[__builtin_ctz(too_near)], weight / 4, near_squared / 4, depth + 1);
}

/* Over the element's own surface U is singular, and is integrated exactly, edge by edge. */
SHARED void add_own(Moments* sum, const Triangle3* t) {
  const Float3 corners[] = {t->a, t->b, t->c, t->a};
  for (int k = 0; k < 3; ++k) {
    const Float3 from = corners[k], to = corners[k + 1], way = unit(minus(to, from));
    const float s0 = dot(from, way), s1 = dot(to, way), r0 = length(from), r1 = length(to);
    const Float3 foot = along(from, way, -s0), out = unit(foot);
    const float height = length(foot), sines = height * (s1 / r1 - s0 / r0);
    const float whole = height * logf((r0 + r1 + s1 - s0) / (r0 + r1 - s1 + s0));
    const float mixed = height * height * (1 / r0 - 1 / r1);
    sum->over_1 += whole;
    add_outer(&sum->rr_over_3, way, along(times(way, whole - sines), out, mixed));
    add_outer(&sum->rr_over_3, out, along(times(out, sines), way, mixed));
  }
}

INLINE Triangle3 seen_from(Float3 point, Triangle3 t) {
  return (Triangle3){minus(t.a, point), minus(t.b, point), minus(t.c, point)};
}

typedef struct {
  float at[3][3];
} Block;

INLINE Block block_of(Symmetric s, float factor, float diagonal, Float3 twist) {
  return (Block){{{s.xx * factor + diagonal, s.xy * factor + twist.z, s.zx * factor - twist.y},
                  {s.xy * factor - twist.z, s.yy * factor + diagonal, s.yz * factor + twist.x},
                  {s.zx * factor + twist.y, s.yz * factor - twist.x, s.zz * factor + diagonal}}};
}

/* What is unknown goes into the matrix, and what is given to the right side. */
INLINE void place(float* to, int stride, float right[3], const Element* element, const Moments* m,
                  Block h, float poisson) {
  const float factor = 1 / (16 * (float)M_PI * (1 - poisson));
  const Block g =
      block_of(m->rr_over_3, factor, factor * (3 - 4 * poisson) * m->over_1, (Float3){});
  BemCondition condition = element->condition;
  const float scale = element->traction_scale;
  UNROLLED for (int axis = 0; axis < 3; ++axis) {
    const int is_held = condition.held >> axis & 1;
    const float given = *component(&condition.given, axis);
    UNROLLED for (int row = 0; row < 3; ++row) {
      to[row * stride + axis] = is_held ? g.at[row][axis] * scale : h.at[row][axis];
      right[row] += given * (is_held ? -h.at[row][axis] : g.at[row][axis]);
    }
  }
}

INLINE Moments integrate(const Element* element, int number, Float3 point) {
  const Float3 r[] = {minus(element->points[0], point), minus(element->points[1], point),
                      minus(element->points[2], point)};
  const Float3 centre = centroid((Triangle3){r[0], r[1], r[2]});
  if (dot(centre, centre) < element->near_squared) {
    const Triangle3 near = seen_from(point, job.triangles[number]);
    Moments sum = {};
    add_near(&sum, &near, element->weight, element->near_squared, 1);
    return sum;
  }
  Moments sum = {};
  UNROLLED for (int k = 0; k < 3; ++k) add_point(&sum, r[k], element->weight);
  return sum;
}

/* The three rows of element i. Its own block of H follows from the others, since a rigid
   translation causes no traction. The elements come by DMA, as the rows drive them out of the
   caches. */
static void assemble(int i) {
  const Float3 point = centroid(job.triangles[i]);
  const float poisson = job.poisson, factor = -1 / (8 * (float)M_PI * (1 - poisson));
  const float soft = factor * (1 - 2 * poisson), outside = job.is_unbounded;
  const int stride = matrix.stride;
  float *const rows = (float*)matrix.entries + 3 * i * stride, right[3] = {};
  Block own = block_of((Symmetric){}, 0, outside, (Float3){});
  const paag_buffer pad = scratchpad_share();
  Reader reader = start_reading(
      elements, job.count * sizeof(Element), pad.data,
      min_of(pad.size / 2 / sizeof(Element), MOST_ELEMENTS_AT_ONCE) * sizeof(Element));
  for (int j = 0, size; (size = read_block(&reader));) {
    for (const Element* element = (Element*)reader.current; (char*)element < reader.current + size;
         ++element, ++j) {
      if (j == i) continue;
      const Moments m = integrate(element, j, point);
      const float height = dot(minus(element->points[0], point), element->normal);
      const Block h = block_of(m.rr_over_5, 3 * factor * height, soft * height * m.over_3,
                               times(cross(element->normal, m.r_over_3), soft));
      UNROLLED for (int k = 0; k < 9; ++k) own.at[k / 3][k % 3] -= h.at[k / 3][k % 3];
      place(rows + 3 * j, stride, right, element, &m, h, poisson);
    }
  }
  const Triangle3 near = seen_from(point, job.triangles[i]);
  Moments m = {};
  add_own(&m, &near);
  place(rows + 3 * i, stride, right, &elements[i], &m, own, poisson);
  UNROLLED for (int row = 0; row < 3; ++row) right_side[3 * i + row] = right[row];
}

static void set_up(void*) {
  static int taken;
  FOR_SHARE(i, job.count) {
    const Triangle3 t = job.triangles[i];
    const float area = length(area_vector(t));
    Element* element = &elements[i];
    find_points(t, element->points);
    element->normal = times(area_vector(t), 1 / area);
    element->weight = area / 3;
    element->near_squared = kFarSquared * longest_edge_squared(t);
    element->traction_scale = 2 / sqrtf(area);
    element->condition = job.conditions[i];
  }
  paag_barrier();
  for (Range one; take_work(&taken, 1, job.count, &one);) assemble(one.begin);
}

static void solve(void*) {
  const Convergence end =
      gmres(&matrix, right_side, job.found, basis, job.tolerance, MOST_ITERATIONS);
  FOR_SHARE(i, matrix.rows) {
    if (job.conditions[i / 3].held >> i % 3 & 1) job.found[i] *= -elements[i / 3].traction_scale;
  }
  if (paag_id() != 0) return;
  job.iterations = end.iterations;
  job.residual = end.residual;
}

int main(void) {
  if (scratchpad_share().size < 2 * sizeof(Element))
    __paag_refuse("the scratchpad is too small for so many threads; raise pe.scratchpad_kib\n");
  const int size = 3 * job.count, stride = (size + 7) & -8;
  elements = allocate(job.count, sizeof(Element));
  matrix = (Matrix){allocate(size, stride * sizeof(float)), size, size, stride};
  right_side = allocate(size, sizeof(float));
  basis = make_krylov_basis(size);
  paag_parallel(set_up, NULL);
  paag_parallel(solve, NULL);
}
