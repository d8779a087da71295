/* Vectors, boxes and triangles in space. */
#pragma once

#include <math.h>

#include "kernels/abi/geometry.h"
#include "kernels/lib/blocks/share.h"

INLINE Float3 plus(Float3 a, Float3 b) { return (Float3){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE Float3 minus(Float3 a, Float3 b) { return (Float3){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE Float3 times(Float3 a, float k) { return (Float3){a.x * k, a.y * k, a.z * k}; }
INLINE Float3 along(Float3 from, Float3 way, float k) {
  return (Float3){from.x + way.x * k, from.y + way.y * k, from.z + way.z * k};
}
INLINE float dot(Float3 a, Float3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
INLINE Float3 cross(Float3 a, Float3 b) {
  return (Float3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
INLINE float length(Float3 a) { return sqrtf(dot(a, a)); }
INLINE Float3 unit(Float3 a) { return times(a, 1 / length(a)); }
INLINE Float3 midpoint(Float3 a, Float3 b) { return times(plus(a, b), 0.5F); }

/* The axes are 0, 1 and 2. */
INLINE float* component(Float3* a, int axis) { return (float*)((char*)a + axis * sizeof(float)); }

typedef struct {
  Float3 low, high;
} Box;

INLINE Box empty_box(void) {
  return (Box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
}

INLINE Box box_of_both(Box a, Box b) {
  return (Box){{fminf(a.low.x, b.low.x), fminf(a.low.y, b.low.y), fminf(a.low.z, b.low.z)},
               {fmaxf(a.high.x, b.high.x), fmaxf(a.high.y, b.high.y), fmaxf(a.high.z, b.high.z)}};
}

INLINE Box box_of_triangle(Triangle3 t) {
  return box_of_both(box_of_both((Box){t.a, t.a}, (Box){t.b, t.b}), (Box){t.c, t.c});
}

INLINE Float3 centroid(Triangle3 t) { return times(plus(plus(t.a, t.b), t.c), 1 / 3.0F); }

/* The normal, as long as the triangle is large. */
INLINE Float3 area_vector(Triangle3 t) {
  return times(cross(minus(t.b, t.a), minus(t.c, t.a)), 0.5F);
}

INLINE float longest_edge_squared(Triangle3 t) {
  const Float3 ab = minus(t.b, t.a), bc = minus(t.c, t.b), ca = minus(t.a, t.c);
  return fmaxf(fmaxf(dot(ab, ab), dot(bc, bc)), dot(ca, ca));
}

INLINE void split_in_four(Triangle3 t, Triangle3 parts[4]) {
  const Float3 ab = midpoint(t.a, t.b), bc = midpoint(t.b, t.c), ca = midpoint(t.c, t.a);
  parts[0] = (Triangle3){t.a, ab, ca};
  parts[1] = (Triangle3){ab, t.b, bc};
  parts[2] = (Triangle3){ca, bc, t.c};
  parts[3] = (Triangle3){ab, bc, ca};
}

/* For keys in Z-order: moves bit i of ten to place `step` times i. `step` is 2 or 3. */
INLINE uint32_t spread_bits(uint32_t bits, int step) {
  bits = (bits | bits << 8 * (step - 1)) & (step == 2 ? 0x00ff00ff : 0x030000ff);
  bits = (bits | bits << 4 * (step - 1)) & (step == 2 ? 0x0f0f0f0f : 0x0300f00f);
  bits = (bits | bits << 2 * (step - 1)) & (step == 2 ? 0x33333333 : 0x030c30c3);
  return (bits | bits << (step - 1)) & (step == 2 ? 0x55555555 : 0x09249249);
}
