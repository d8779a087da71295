#include <fmt/format.h>

#include <cctype>
#include <map>

#include "kernels/workloads/air_traffic/host.h"
#include "support/text.h"
#include "tools/paag-workload/lines.h"

namespace paag::workloads::air_traffic {

constexpr double kMostScans = 1e5, kMostCells = 1 << 24;

void make_room(Traffic& traffic, double scans) {
  if (scans > kMostScans || scans * traffic.flights.size() > kMostCells) {
    throw InputError(
        "{} flights over {:.0f} scans are too many: there may be {} scans, and {} "
        "flights times scans; give a longer period=SECONDS after --, or less data",
        traffic.flights.size(), scans, with_commas(kMostScans), with_commas(kMostCells));
  }
  traffic.scans = scans;
  traffic.reports.resize(traffic.scans * traffic.flights.size());
}

// Flights on levels 1,000 feet apart, at one density whatever their number. Some climb or descend,
// some turn, and one report in twenty is lost.
Traffic made_up_traffic(Run& run) {
  Random& random = run.random();
  Traffic traffic;
  traffic.period = run.number("period");
  for (uint32_t i = 0; i < run.whole("flights"); ++i)
    traffic.flights.push_back(fmt::format("{:06x}", i));
  make_room(traffic, run.whole("scans"));
  const double metre = 1 / (kRadians * double{AIR_EARTH_RADIUS});  // in degrees of latitude
  const double reach = 11'000 * std::sqrt(traffic.flights.size()) * metre;
  for (size_t flight = 0; flight < traffic.flights.size(); ++flight) {
    double latitude = 45 + random.uniform(-reach, reach);
    double longitude = 10 + random.uniform(-reach, reach) * 1.4;
    double altitude = 304.8 * (20 + random.below(21)), course = random.uniform(0, 360) * kRadians;
    const double step = random.uniform(180, 250) * traffic.period * metre;
    const double climb = random.below(8) == 0 ? random.uniform(-6, 6) : 0;
    const double turn = random.below(8) == 0 ? random.uniform(-0.003, 0.003) : 0;
    for (size_t scan = 0; scan < traffic.scans; ++scan) {
      course += turn * traffic.period;
      latitude = std::clamp(latitude + step * std::cos(course), -85.0, 85.0);
      longitude += step * std::sin(course) / std::cos(latitude * kRadians);
      altitude = std::clamp(altitude + climb * traffic.period, 3048.0, 13716.0);
      if (random.below(20) == 0) continue;
      traffic.reports[scan * traffic.flights.size() + flight] = {
          float((scan + 1) * traffic.period), float(latitude + 30 * metre * random.normal()),
          float(std::remainder(longitude + 40 * metre * random.normal(), 360)),
          float(altitude + 2 * random.normal())};
    }
  }
  return traffic;
}

struct Row {
  size_t flight;
  double time;
  float latitude, longitude, altitude;
};

constexpr std::array<std::string_view, 5> kHeadings{"icao24", "time", "lat", "lon", "baroaltitude"};

std::array<size_t, 5> find_columns(std::span<const std::string_view> headings,
                                   std::string_view where) {
  std::array<size_t, 5> columns{};
  for (size_t i = 0; i < columns.size(); ++i) {
    columns[i] = std::ranges::find(headings, kHeadings[i]) - headings.begin();
    if (columns[i] < headings.size()) continue;
    throw InputError("{}: no column is headed '{}'; the first line must name {}, parted by commas",
                     where, kHeadings[i], fmt::join(kHeadings, ", "));
  }
  // OpenSky repeats a position until the next comes, and has its true time here.
  const auto measured = std::ranges::find(headings, "lastposupdate");
  if (measured != headings.end()) columns[1] = measured - headings.begin();
  return columns;
}

// As in OpenSky's files, a row may lack its position or its altitude. Those are left out.
std::vector<Row> read_rows(const std::filesystem::path& path, std::vector<std::string>& flights) {
  std::vector<Row> rows;
  std::map<std::string, size_t> numbers;
  std::array<size_t, 5> columns{};
  size_t width = 0;
  for_each_line(path, [&](std::string_view text, std::string_view where) {
    std::string line(text);
    for (char& letter : line) letter = std::tolower(static_cast<unsigned char>(letter));
    const Fields fields = split_fields(line);
    if (has_no_data(fields)) return;
    if (width == 0) {
      columns = find_columns(fields, where);
      width = fields.size();
      return;
    }
    if (fields.size() != width) {
      throw InputError("{}: there are {} fields under {} headings", where, fields.size(), width);
    }
    if (std::ranges::any_of(columns, [&](size_t i) { return fields[i].empty(); })) return;
    const auto value = [&](size_t i, double limit) {
      const double result = parse_number(fields[columns[i]], where);
      if (std::abs(result) <= limit) return result;
      throw InputError("{}: {} is {}; it must be within {:g} of 0", where, kHeadings[i], result,
                       limit);
    };
    const std::string name(fields[columns[0]]);
    if (name.find_first_not_of("0123456789abcdef") != name.npos) {
      throw InputError("{}: icao24 is '{:.40}'; it must be hexadecimal", where, name);
    }
    const auto [known, is_new] = numbers.emplace(name, flights.size());
    if (is_new) flights.push_back(name);
    rows.push_back({known->second, value(1, 1e12), float(value(2, 90)), float(value(3, 180)),
                    float(value(4, 1e5))});
  });
  if (rows.empty()) throw InputError("'{}' has no complete report", path.string());
  return rows;
}

Traffic given_traffic(Run& run) {
  const auto path = run.input("reports");
  if (path.empty()) return made_up_traffic(run);
  Traffic traffic;
  traffic.period = run.number("period");
  const std::vector<Row> rows = read_rows(path, traffic.flights);
  const auto [first, last] = std::ranges::minmax(rows, {}, &Row::time);
  traffic.start = first.time - traffic.period;
  const auto scan_of = [&](double time) { return std::ceil((time - first.time) / traffic.period); };
  make_room(traffic, scan_of(last.time) + 1);
  for (const Row& row : rows) {
    AirReport& report =
        traffic.reports[size_t(scan_of(row.time)) * traffic.flights.size() + row.flight];
    const float time = row.time - traffic.start;
    if (time > report.time) report = {time, row.latitude, row.longitude, row.altitude};
  }
  return traffic;
}

}  // namespace paag::workloads::air_traffic
