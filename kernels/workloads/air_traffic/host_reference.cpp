// The filter in matrices, and the test of all pairs by the roots of their distance.
#include <fmt/format.h>

#include <glm/glm.hpp>

#include "kernels/workloads/air_traffic/host.h"

namespace paag::workloads::air_traffic {

struct AxisFilter {
  glm::dvec2 state;  // position and velocity
  glm::dmat2 covariance;

  void start(const AirNoise& noise, double measured) {
    state = {measured, 0};
    covariance = {noise.measurement, 0, 0, noise.first_velocity};
  }

  void update(const AirNoise& noise, double measured, double t) {
    const glm::dmat2 motion{1, 0, t, 1}, disturbance{t * t * t / 3, t * t / 2, t * t / 2, t};
    const glm::dvec2 seen{1, 0};
    state = motion * state;
    covariance = motion * covariance * transpose(motion) + disturbance * double{noise.acceleration};
    const glm::dvec2 gain = covariance * seen / (dot(seen, covariance * seen) + noise.measurement);
    state += gain * (measured - dot(seen, state));
    covariance = (glm::dmat2(1) - outerProduct(gain, seen)) * covariance;
  }
};

std::array<double, AIR_AXES> coordinates_of(const AirReport& report) {
  const double latitude = report.latitude * kRadians, longitude = report.longitude * kRadians;
  const double radius = AIR_EARTH_RADIUS, from_axis = radius * std::cos(latitude);
  return {from_axis * std::cos(longitude), from_axis * std::sin(longitude),
          radius * std::sin(latitude), report.altitude};
}

void check_tracks(Run& run, const AirTrafficJob& job) {
  const size_t cells = size_t(job.scans) * job.flights;
  const auto reports = run.view(job.reports, cells);
  const auto states = run.view(job.states, cells);
  struct Track {
    std::array<AxisFilter, AIR_AXES> axes;
    double time;
    int reports;
  };
  std::vector<Track> tracks(job.flights);
  std::array<double, 2> worst{};  // of the place in a minute: horizontally, vertically
  bool are_same_tracks = true;
  for (size_t cell = 0; cell < cells; ++cell) {
    Track& track = tracks[cell % job.flights];
    if (const AirReport& report = reports[cell]; report.time != 0) {
      const double elapsed = report.time - track.time;
      if (elapsed > double{AIR_COASTING}) track.reports = 0;
      const auto measured = coordinates_of(report);
      for (size_t i = 0; i < AIR_AXES; ++i) {
        const AirNoise& noise = i < 3 ? job.horizontal_noise : job.vertical_noise;
        if (track.reports == 0) track.axes[i].start(noise, measured[i]);
        if (track.reports > 0) track.axes[i].update(noise, measured[i], elapsed);
      }
      track.time = report.time;
      ++track.reports;
    }
    const size_t scan = cell / job.flights;
    const float age = (scan + 1.0) * job.period - track.time;
    const bool lives = track.reports >= AIR_CONFIRMED && age <= float{AIR_COASTING};
    are_same_tracks &= lives == is_live(states[cell]);
    for (size_t i = 0; i < AIR_AXES && lives; ++i) {
      const glm::dvec2 wanted = track.axes[i].state;
      const double error = std::abs(states[cell].position[i] - (wanted.x + wanted.y * age)) +
                           std::abs(states[cell].velocity[i] - wanted.y) * 60;
      keep_worst(worst[i / 3], error);
    }
  }
  run.expect(are_same_tracks, "which flights have tracks");
  run.expect_at_most("horizontal error of a minute's prediction, m", worst[0], 200);
  run.expect_at_most("vertical error of a minute's prediction, m", worst[1], 1);
}

// The times at which |gap + rate t| < limit. The first is the later if there are none.
glm::dvec2 times_within(glm::dvec3 gap, glm::dvec3 rate, double limit) {
  const double a = dot(rate, rate), b = dot(gap, rate), c = dot(gap, gap) - limit * limit;
  if (a == 0 && c < 0) return {-HUGE_VAL, HUGE_VAL};
  if (b * b <= a * c) return {HUGE_VAL, -HUGE_VAL};
  const double root = std::sqrt(b * b - a * c);
  return {(-b - root) / a, (-b + root) / a};
}

// With all three limits scaled by `factor`.
bool in_conflict(const AirTrafficJob& job, const AirState& a, const AirState& b, double factor) {
  const auto four = [](const float* v) { return glm::dvec4(v[0], v[1], v[2], v[3]); };
  const glm::dvec4 gap = four(a.position) - four(b.position);
  const glm::dvec4 rate = four(a.velocity) - four(b.velocity);
  const glm::dvec2 near = times_within(glm::dvec3(gap), glm::dvec3(rate), job.horizontal * factor);
  const glm::dvec2 level = times_within({gap.w, 0, 0}, {rate.w, 0, 0}, job.vertical * factor);
  return std::max({near.x, level.x, 0.0}) <= std::min({near.y, level.y, job.look_ahead * factor});
}

// A pair within a thousandth of the limits may count either way.
void check_conflicts(Run& run, const AirTrafficJob& job, std::span<const AirConflict> sorted) {
  const size_t flights = job.flights;
  auto next = sorted.begin();
  std::vector<float> reach(flights);
  for (int32_t scan = 0; scan < job.scans; ++scan) {
    const auto states = run.view(job.states, (scan + 1) * flights).last(flights);
    for (size_t i = 0; i < flights; ++i) {
      const float* v = states[i].velocity;
      const float metres = std::hypot(v[0], v[1], v[2]) * job.look_ahead + job.horizontal;
      reach[i] = is_live(states[i]) ? 1.01F * metres : NAN;
    }
    for (int32_t a = 0; a < job.flights; ++a) {
      if (!is_live(states[a])) continue;
      const float* p = states[a].position;
      for (int32_t b = a + 1; b < job.flights; ++b) {
        const float *q = states[b].position, both = reach[a] + reach[b];
        const float x = p[0] - q[0], y = p[1] - q[1], z = p[2] - q[2];
        if (!(x * x + y * y + z * z < both * both)) continue;  // not even head-on
        const bool is_reported =
            next != sorted.end() && next->scan == scan && next->first == a && next->second == b;
        next += is_reported;
        if (is_reported == in_conflict(job, states[a], states[b], is_reported ? 1.001 : 0.999))
          continue;
        return run.expect(false,
                          fmt::format("the verdict on flights {} and {} in scan {}", a, b, scan));
      }
    }
  }
  run.expect(next == sorted.end(), "no other conflict is reported");
}

}  // namespace paag::workloads::air_traffic
