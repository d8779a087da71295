#include <fmt/format.h>

#include <tuple>

#include "kernels/workloads/air_traffic/host.h"
#include "support/text.h"
#include "tools/paag-workload/pictures.h"

namespace paag::workloads::air_traffic {

constexpr size_t kMostConflicts = 1 << 22;
constexpr double kNauticalMile = 1852, kFoot = 0.3048;

AirTrafficJob load(Run& run, const Traffic& traffic) {
  const size_t flights = traffic.flights.size(), cells = traffic.reports.size();
  const size_t room = std::min(kMostConflicts, cells * flights);
  return {
      .flights = int32_t(flights),
      .scans = int32_t(traffic.scans),
      .most_conflicts = int32_t(room),
      .period = float(traffic.period),
      .look_ahead = float(run.number("look-ahead")),
      .horizontal = float(run.number("horizontal") * kNauticalMile),
      .vertical = float(run.number("vertical") * kFoot),
      .horizontal_noise = {.measurement = 50 * 50, .acceleration = 2, .first_velocity = 300 * 300},
      .vertical_noise = {.measurement = 8 * 8, .acceleration = 0.05, .first_velocity = 20 * 20},
      .reports = run.upload(traffic.reports),
      .states = run.allocate<AirState>(cells),
      .tracks = run.allocate<AirTrack>(flights),
      .boxes = run.allocate<AirBox>(flights),
      .ranks = run.allocate<int32_t>(flights),
      .strips = run.allocate<uint32_t>(traffic.scans * (AIR_STRIPS + 1)),
      .sorted_boxes = run.allocate<AirBox>(flights + AIR_STRIDE),
      .sorted_flights = run.allocate<int32_t>(flights),
      .conflicts = run.allocate<AirConflict>(room),
      .conflict_count = 0,
      .tests = run.allocate<uint32_t>(2 * traffic.scans)};
}

std::string format_conflicts(const Traffic& traffic, std::span<const AirConflict> conflicts) {
  std::string text = "time,first,second,seconds_ahead,distance_nm\n";
  for (const AirConflict& c : conflicts) {
    text += fmt::format("{},{},{},{:.1f},{:.2f}\n", traffic.start + (c.scan + 1) * traffic.period,
                        traffic.flights.at(c.first), traffic.flights.at(c.second), c.time,
                        c.distance / kNauticalMile);
  }
  return text;
}

struct MapPoint {
  double east, north;  // in degrees
};

// Each track with its next minute; in red, each conflict's flights up to their closest approach.
Image draw_scan(std::span<const AirState> states, std::span<const AirConflict> conflicts) {
  const auto place = [](const AirState& state, double ahead) {
    const auto at = [&](int i) { return state.position[i] + state.velocity[i] * ahead; };
    return MapPoint{std::atan2(at(1), at(0)) / kRadians,
                    std::atan2(at(2), std::hypot(at(0), at(1))) / kRadians};
  };
  MapPoint low{180, 90}, high{-180, -90};
  for (const AirState& state : states) {
    if (!is_live(state)) continue;
    const MapPoint p = place(state, 0);
    low = {std::min(low.east, p.east - 0.5), std::min(low.north, p.north - 0.5)};
    high = {std::max(high.east, p.east + 0.5), std::max(high.north, p.north + 0.5)};
  }
  constexpr int kSide = 1200;
  const MapPoint middle{(low.east + high.east) / 2, (low.north + high.north) / 2};
  const double squeeze = std::cos(middle.north * kRadians);
  const double scale = kSide / std::max((high.east - low.east) * squeeze, high.north - low.north);
  const auto x = [&](MapPoint p) { return kSide / 2.0 + (p.east - middle.east) * squeeze * scale; };
  const auto y = [&](MapPoint p) { return kSide / 2.0 - (p.north - middle.north) * scale; };

  Image picture = blank_picture(kSide, kSide, {10, 18, 28});
  const auto draw = [&](const AirState& state, double ahead, Colour colour) {
    const MapPoint from = place(state, 0), to = place(state, ahead);
    draw_dot(picture, x(from), y(from), 2, colour);
    if (std::abs(to.east - from.east) < 180)
      draw_line(picture, x(from), y(from), x(to), y(to), colour);
  };
  for (const AirState& state : states) {
    if (is_live(state)) draw(state, 60, {90, 170, 200});
  }
  for (const AirConflict& c : conflicts) {
    for (const int32_t flight : {c.first, c.second}) draw(states[flight], c.time, {255, 80, 50});
  }
  return picture;
}

void run(Run& run) {
  const Traffic traffic = given_traffic(run);
  AirTrafficJob job = load(run, traffic);
  run.execute(job, traffic.reports.size());
  if (job.conflict_count > job.most_conflicts) {
    throw InputError(
        "there are more than {} conflicts; leave out aircraft on the ground, or give "
        "less data",
        with_commas(job.most_conflicts));
  }
  const auto conflicts = run.view(job.conflicts, job.conflict_count);
  std::ranges::sort(conflicts, {},
                    [](const AirConflict& c) { return std::tie(c.scan, c.first, c.second); });

  const size_t flights = job.flights;
  const auto states = run.view(job.states, traffic.reports.size());
  const auto tests = run.view(job.tests, 2 * traffic.scans);
  double pairs = 0, swept = 0, met = 0;
  for (size_t scan = 0; scan < traffic.scans; ++scan) {
    const double live = std::ranges::count_if(states.subspan(scan * flights, flights), is_live);
    pairs += live * (live - 1) / 2;
    swept += tests[2 * scan];
    met += tests[2 * scan + 1];
  }
  run.show("pairs of tracks, in all scans", pairs);
  run.show("pairs left by the sweep", swept);
  run.show("pairs whose boxes meet", met);
  run.show("conflicts", conflicts.size());
  run.save("conflicts", [&] { return format_conflicts(traffic, conflicts); });
  run.save_image("picture", [&] {
    const auto last = std::ranges::lower_bound(conflicts, job.scans - 1, {}, &AirConflict::scan);
    return draw_scan(states.last(flights), {last, conflicts.end()});
  });
  if (!run.is_checked()) return;
  check_tracks(run, job);
  check_conflicts(run, job, conflicts);
}

Workload describe() {
  return {.summary = "air-traffic conflict detection: Kalman tracking and layered tests",
          .unit = "flight in a scan",
          .reference = "a serial filter and a test of all pairs",
          .inputs = {{"reports",
                      "CSV as OpenSky's state vectors, with the columns time (s), icao24, "
                      "lat, lon (degrees) and baroaltitude (m)"}},
          .outputs = {{"picture", "the last scan's tracks, with conflicts in red", true},
                      {"conflicts", "CSV of every scan's conflicts"}},
          .parameters = {{"period", "seconds between scans", 1, 60, {10}},
                         {"look-ahead", "in seconds", 0, 1200, {300}},
                         {"horizontal", "the least separation, in nautical miles", 0.1, 100, {5}},
                         {"vertical", "the same in feet: 1,000 less a tolerance", 10, 1e4, {800}},
                         {"flights", "to make up", 1, 50'000, {300, 3000, 6000}},
                         {"scans", "to make up", 1, 1e5, {8, 20, 130}}},
          .run = run};
}

}  // namespace paag::workloads::air_traffic
