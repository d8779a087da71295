#pragma once

#include "kernels/abi/workload.h"

enum { GENETIC_NEAR = 6 }; /* the cities that local search tries to join to each one */

typedef struct {
  float x, y;
} GeneticCity;

typedef struct {
  int32_t city, distance;
} GeneticNeighbour;

/* A known answer of the generator. */
typedef struct {
  uint32_t counter[4], key[2], result[4];
} GeneticDraw;

typedef struct {
  int32_t city_count, population, generations, draw_count;
  uint32_t key[2];
  uint32_t mutation; /* a probability, in 65,536ths */
  POINTER_TO(GeneticCity) cities;
  POINTER_TO(GeneticDraw) draws;
  POINTER_TO(GeneticNeighbour) near;

  /* For even and odd generations. The first, of random tours, is number 0. */
  POINTER_TO(uint16_t) tours[2];
  POINTER_TO(int32_t) lengths[2];

  /* For each generation. */
  POINTER_TO(int32_t) taken;
  POINTER_TO(int32_t) shortest;

  int32_t winner; /* in the last generation */
} GeneticJob;
