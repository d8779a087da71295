#pragma once

#include "kernels/abi/workload.h"

/* Metres and seconds. The axes are x, y and z of the point below the aircraft, on a sphere around
   the origin, and then altitude. */
enum {
  AIR_AXES = 4,
  AIR_EARTH_RADIUS = 6371000,
  AIR_STRIPS = 256,
  AIR_STRIDE = 4,    /* the boxes that the sweep tests at once, so that it reads past the last */
  AIR_CONFIRMED = 3, /* the reports that make a track */
  AIR_COASTING = 60, /* the time for which it outlives its last */
};

typedef struct {
  float time; /* 0 if there is no report */
  float latitude, longitude, altitude;
} AirReport;

typedef struct {
  float position[AIR_AXES], velocity[AIR_AXES];
} AirState;

/* The variances that a filter assumes. */
typedef struct {
  float measurement, acceleration, first_velocity;
} AirNoise;

typedef struct {
  float position, both, velocity;
} AirCovariance;

typedef struct {
  AirState state;
  AirCovariance horizontal, vertical;
  float time;
  int32_t reports;
} AirTrack;

/* The space that a flight needs while we look ahead: a byte for each axis. */
typedef struct {
  uint32_t low, high;
} AirBox;

typedef struct {
  int32_t scan, first, second;
  float time, distance; /* of the closest approach without vertical separation */
} AirConflict;

typedef struct {
  int32_t flights, scans, most_conflicts;
  float period, look_ahead, horizontal, vertical;
  AirNoise horizontal_noise, vertical_noise;
  POINTER_TO(AirReport) reports; /* [scan][flight]; scan s is at the time (s + 1) * period */
  POINTER_TO(AirState) states;   /* likewise; all 0 if there is no track */
  POINTER_TO(AirTrack) tracks;

  POINTER_TO(AirBox) boxes;
  POINTER_TO(int32_t) ranks;   /* of each flight in its strip */
  POINTER_TO(uint32_t) strips; /* [scan][AIR_STRIPS + 1] */
  POINTER_TO(AirBox) sorted_boxes;
  POINTER_TO(int32_t) sorted_flights;

  POINTER_TO(AirConflict) conflicts; /* in any order */
  int32_t conflict_count;            /* above most_conflicts if the search gave up */
  POINTER_TO(uint32_t) tests;        /* [scan]: the pairs that passed the first layer, the second */
} AirTrafficJob;
