/* A k-d tree of triangles. */
#pragma once

#include "kernels/lib/blocks/geometry.h"

enum { LEAF = 3, DEEPEST = 40 };

typedef struct {
  union {
    float plane;
    int count; /* of a leaf's triangles */
  };
  uint32_t link; /* the axis or LEAF, plus 4 times the first of its two children or its members */
} Node;

/* A triangle as the test of Moeller and Trumbore wants it. */
typedef struct {
  Float3 corner, first_edge, second_edge;
} Target;

typedef struct {
  Box bounds;
  Node* nodes;
  int* members;
  Target* targets;
  int node_count;
} Tree;

/* In serial code. */
Tree build_tree(const Triangle3* triangles, int count);
