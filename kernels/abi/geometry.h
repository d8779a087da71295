/* Points and triangles, as workloads share them with the host. */
#pragma once

typedef struct {
  float x, y, z;
} Float3;

/* Its front is the side from which the corners go anticlockwise. */
typedef struct {
  Float3 a, b, c;
} Triangle3;
