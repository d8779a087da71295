#pragma once

#include "kernels/abi/geometry.h"
#include "kernels/abi/workload.h"

/* The units make the kernel's reach, the density at rest and the speed of sound 1. */
typedef struct {
  Float3 position;
  float excess; /* of its density over that at rest; the pressure, if it is positive */
  Float3 velocity;
  uint32_t number;
} SphParticle;

typedef struct {
  POINTER_TO(SphParticle) particles; /* before and after; their order changes */
  int32_t count, steps;
  Float3 tank; /* its far corner */
  float mass, gravity, time_step;
  float viscosity; /* Monaghan's alpha */
  float drag;      /* on the velocity, to bring a fluid to rest */

  /* Of the last step, in the order that the particles end in. */
  POINTER_TO(SphParticle) before; /* with the new density */
  POINTER_TO(float) compressions; /* the rate at which that changed */
  POINTER_TO(Float3) accelerations;

  int32_t is_crowded; /* some particle has had more than SPH_MOST_NEIGHBOURS */
} SphJob;

enum { SPH_MOST_NEIGHBOURS = 159 };
