/* Three graphs of five nodes, each from one or two grey frames to another. */
#ifndef GRAPHS_H
#define GRAPHS_H

#include <VX/vx.h>

typedef struct {
  const char* name;
  void (*build)(vx_graph graph, vx_image photo, vx_image next_photo, vx_image result);
} ExampleGraph;

enum { EXAMPLE_GRAPHS = 3 };
extern const ExampleGraph kExampleGraphs[EXAMPLE_GRAPHS];

#endif
