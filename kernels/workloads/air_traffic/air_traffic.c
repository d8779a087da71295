/* Conflict detection. Each scan updates a Kalman filter for each flight, and then finds the pairs
   that will lose their separation, in three layers: a sweep along one axis, boxes, closest
   approach. */
#include <math.h>
#include <paag_pixels.h>

#include "kernels/lib/blocks/append.h"
#include "kernels/lib/blocks/scan.h"
#include "kernels/workloads/air_traffic/job.h"

AirTrafficJob job;

#define ALTITUDE 3
#define BATCH 4 /* sorted flights that a worker takes in its turn */
#define RUN 128 /* boxes between two looks at the list of suspects */

/* Constant velocity with white acceleration. Axes with the same noise share one covariance. */
INLINE void filter(AirState* state, AirCovariance* covariance, AirNoise noise, Range axes,
                   const float* measured, float elapsed) {
  const float added = noise.acceleration * elapsed;
  AirCovariance c = *covariance;
  c.position += elapsed * (2 * c.both + elapsed * (c.velocity + added * (1.0f / 3)));
  c.both += elapsed * (c.velocity + added / 2);
  c.velocity += added;
  const float inverse = 1 / (c.position + noise.measurement);
  const float position_gain = c.position * inverse, velocity_gain = c.both * inverse;
  UNROLLED for (int i = axes.begin; i < axes.end; ++i) {
    const float moved = state->velocity[i] * elapsed;
    const float surprise = measured[i] - state->position[i] - moved;
    state->position[i] += moved + position_gain * surprise;
    state->velocity[i] += velocity_gain * surprise;
  }
  *covariance =
      (AirCovariance){position_gain * noise.measurement, velocity_gain * noise.measurement,
                      c.velocity - velocity_gain * c.both};
}

/* Of half an angle up to 180 degrees, by Taylor's series: unlike sinf it has no branches. */
INLINE void sine_and_cosine(float degrees, float* sine, float* cosine) {
  const float x = degrees * 0.00872664626f, square = x * x;
  float s = 1, c = 1;
  UNROLLED for (int n = 12; n > 0; n -= 2) {
    s = 1 - s * (square * (1.0f / (n * (n + 1))));
    c = 1 - c * (square * (1.0f / (n * (n - 1))));
  }
  s *= x;
  *sine = 2 * s * c;
  *cosine = (c - s) * (c + s);
}

INLINE void take_report(AirTrack* track, AirReport report) {
  float sin_latitude, cos_latitude, sin_longitude, cos_longitude;
  sine_and_cosine(report.latitude, &sin_latitude, &cos_latitude);
  sine_and_cosine(report.longitude, &sin_longitude, &cos_longitude);
  const float from_axis = AIR_EARTH_RADIUS * cos_latitude;
  const float measured[] = {from_axis * cos_longitude, from_axis * sin_longitude,
                            AIR_EARTH_RADIUS * sin_latitude, report.altitude};
  const AirNoise horizontal = job.horizontal_noise, vertical = job.vertical_noise;
  const float elapsed = report.time - track->time;
  if (track->reports == 0 || elapsed > AIR_COASTING) {
    *track = (AirTrack){.horizontal = {horizontal.measurement, 0, horizontal.first_velocity},
                        .vertical = {vertical.measurement, 0, vertical.first_velocity}};
    UNROLLED for (int i = 0; i < AIR_AXES; ++i) track->state.position[i] = measured[i];
  } else {
    filter(&track->state, &track->horizontal, horizontal, (Range){0, 3}, measured, elapsed);
    filter(&track->state, &track->vertical, vertical, (Range){3, 4}, measured, elapsed);
  }
  track->time = report.time;
  ++track->reports;
}

typedef struct {
  float low[AIR_AXES], high[AIR_AXES];
} Bounds;

/* Two flights whose bounds do not meet keep their separation. The extra covers rounding. */
INLINE Bounds bounds_of(const AirState* state) {
  Bounds bounds;
  UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
    const float margin = i == ALTITUDE ? job.vertical / 2 + 0.1f : job.horizontal / 2 + 4;
    const float start = state->position[i], end = start + state->velocity[i] * job.look_ahead;
    bounds.low[i] = fminf(start, end) - margin;
    bounds.high[i] = fmaxf(start, end) + margin;
  }
  return bounds;
}

/* Brings the tracks to the scan's time. Gives the bounds of them all. */
static Bounds track_flights(int scan, AirState* states) {
  Bounds all;
  UNROLLED for (int i = 0; i < AIR_AXES; ++i) all.low[i] = INFINITY, all.high[i] = -INFINITY;
  FOR_SHARE(flight, job.flights) {
    AirTrack* track = &job.tracks[flight];
    const AirReport report = job.reports[scan * job.flights + flight];
    if (report.time != 0) take_report(track, report);
    const float age = __builtin_fmaf(scan + 1, job.period, -track->time);
    const bool is_live = track->reports >= AIR_CONFIRMED && age <= AIR_COASTING;
    job.ranks[flight] = is_live ? 0 : -1;
    if (!is_live) continue;
    AirState state = track->state;
    UNROLLED for (int i = 0; i < AIR_AXES; ++i) state.position[i] += state.velocity[i] * age;
    states[flight] = state;
    const Bounds own = bounds_of(&state);
    UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
      all.low[i] = fminf(all.low[i], own.low[i]);
      all.high[i] = fmaxf(all.high[i], own.high[i]);
    }
  }
  UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
    all.low[i] = float_of_key(paag_reduce_minu(PAAG_PARTITION, key_of_float(all.low[i])));
    all.high[i] = float_of_key(paag_reduce_maxu(PAAG_PARTITION, key_of_float(all.high[i])));
  }
  return all;
}

/* A counting sort by the boxes' low ends on the widest axis, which becomes their first byte. */
static void sort_boxes(const AirState* states, const Bounds* all, uint32_t* strips) {
  float scales[AIR_AXES], finest = INFINITY;
  int widest = 0;
  UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
    scales[i] = (AIR_STRIPS - 0.5f) / (all->high[i] - all->low[i]);
    if (i != ALTITUDE && scales[i] < finest) finest = scales[i], widest = i;
  }
  FOR_SHARE(flight, job.flights) {
    if (job.ranks[flight] < 0) continue;
    const Bounds bounds = bounds_of(&states[flight]);
    uint32_t low = 0, high = 0;
    UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
      low |= paag_sat_u8((bounds.low[i] - all->low[i]) * scales[i]) << 8 * i;
      high |= paag_sat_u8((bounds.high[i] - all->low[i]) * scales[i]) << 8 * i;
    }
    const AirBox box = {paag_align(low, low, widest), paag_align(high, high, widest)};
    job.boxes[flight] = box;
    job.ranks[flight] = __atomic_fetch_add(&strips[box.low & 255], 1, __ATOMIC_RELAXED);
  }
  scan_array(strips, AIR_STRIPS + 1);
  FOR_SHARE(flight, job.flights) {
    if (job.ranks[flight] < 0) continue;
    const int place = strips[job.boxes[flight].low & 255] + job.ranks[flight];
    job.sorted_boxes[place] = job.boxes[flight];
    job.sorted_flights[place] = flight;
  }
  paag_barrier();
}

/* Fills in the rest of the conflict, if its two flights have one. */
INLINE bool test_approach(const AirState* states, AirConflict* conflict) {
  const int first = conflict->first, second = conflict->second;
  float gap[AIR_AXES], closing[AIR_AXES];
  UNROLLED for (int i = 0; i < AIR_AXES; ++i) {
    gap[i] = states[first].position[i] - states[second].position[i];
    closing[i] = states[second].velocity[i] - states[first].velocity[i];
  }
  /* When they are too close in altitude. At equal rates the times are infinite. */
  const float slowness = 1 / closing[ALTITUDE];
  const float below = (gap[ALTITUDE] - job.vertical) * slowness;
  const float above = (gap[ALTITUDE] + job.vertical) * slowness;
  const float from = fmaxf(fminf(below, above), 0), to = fminf(fmaxf(below, above), job.look_ahead);
  if (from > to) return false;

  float along = 0, speed = 0, nearest = 0;
  UNROLLED for (int i = 0; i < ALTITUDE; ++i) {
    along += gap[i] * closing[i];
    speed += closing[i] * closing[i];
  }
  const float time = fminf(fmaxf(along / speed, from), to);
  UNROLLED for (int i = 0; i < ALTITUDE; ++i) {
    const float left = gap[i] - closing[i] * time;
    nearest += left * left;
  }
  if (nearest >= job.horizontal * job.horizontal) return false;
  conflict->time = time;
  conflict->distance = sqrtf(nearest);
  return true;
}

/* Places in the sorted order. */
typedef struct {
  int first, second;
} Suspects;

static void test_suspects(int scan, const AirState* states, const Suspects* list, int count) {
  const int* flights = job.sorted_flights;
  AirConflict conflicts[2 * RUN];
  int found = 0;
  for (int i = 0; i < count; ++i) {
    const int a = flights[list[i].first], b = flights[list[i].second];
    conflicts[found] = (AirConflict){scan, min_of(a, b), max_of(a, b), 0, 0};
    found += test_approach(states, &conflicts[found]);
  }
  append_records(job.conflicts, &job.conflict_count, job.most_conflicts, conflicts, found,
                 sizeof *conflicts);
  __atomic_fetch_add(&job.tests[2 * scan + 1], count, __ATOMIC_RELAXED);
}

/* Pairs whose boxes meet wait in a list, so that SIMD lanes go through each layer together. */
static void find_conflicts(int scan, const AirState* states, const uint32_t* strips) {
  Suspects list[2 * RUN];
  const AirBox* boxes = job.sorted_boxes;
  const int live = strips[AIR_STRIPS];
  int swept = 0, waiting = 0;
  for (int batch = paag_id() * BATCH; batch < live; batch += paag_count() * BATCH) {
    for (int first = batch; first < min_of(batch + BATCH, live); ++first) {
      const AirBox box = boxes[first];
      const int end = strips[(box.high & 255) + 1];
      swept += end - first - 1;
      for (int second = first + 1; second < end;) {
        for (const int stop = min_of(second + RUN, end); second < stop; second += AIR_STRIDE) {
          uint32_t gaps[AIR_STRIDE], least = UINT32_MAX;
          UNROLLED for (int i = 0; i < AIR_STRIDE; ++i) {
            gaps[i] = paag_subsat_u8(boxes[second + i].low, box.high) |
                      paag_subsat_u8(box.low, boxes[second + i].high);
            least = gaps[i] < least ? gaps[i] : least;
          }
          if (least != 0) continue;
          UNROLLED for (int i = 0; i < AIR_STRIDE; ++i) {
            list[waiting] = (Suspects){first, second + i};
            waiting += (gaps[i] == 0) & (second + i < end);
          }
        }
        if (waiting < RUN) continue;
        test_suspects(scan, states, list, waiting);
        waiting = 0;
      }
    }
  }
  test_suspects(scan, states, list, waiting);
  __atomic_fetch_add(&job.tests[2 * scan], swept, __ATOMIC_RELAXED);
}

static void watch(void*) {
  for (int scan = 0; scan < job.scans; ++scan) {
    AirState* states = job.states + scan * job.flights;
    uint32_t* strips = job.strips + scan * (AIR_STRIPS + 1);
    const Bounds all = track_flights(scan, states);
    if (__atomic_load_n(&job.conflict_count, __ATOMIC_RELAXED) > job.most_conflicts) return;
    sort_boxes(states, &all, strips);
    find_conflicts(scan, states, strips);
  }
}

int main(void) {
  paag_parallel(watch, 0);
  return 0;
}
