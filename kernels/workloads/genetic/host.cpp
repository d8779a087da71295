#include <fmt/format.h>

#include <set>

#include "kernels/workloads/genetic/job.h"
#include "tools/paag-workload/lines.h"
#include "tools/paag-workload/pictures.h"

namespace paag::workloads::genetic {

constexpr size_t kFewestCities = 8, kMostCities = 16384;
constexpr int kSpacing = 100;

// The known answers that Philox's authors publish with Random123.
constexpr std::array<GeneticDraw, 3> kKnownDraws{{
    {{0, 0, 0, 0}, {0, 0}, {0x6627e8d5, 0xe169c58d, 0xbc57ac4c, 0x9b00dbd8}},
    {{~0U, ~0U, ~0U, ~0U}, {~0U, ~0U}, {0x408f276d, 0x41c83b0e, 0xa20bc7c6, 0x6d5451fd}},
    {{0x243f6a88, 0x85a308d3, 0x13198a2e, 0x03707344},
     {0xa4093822, 0x299f31d0},
     {0xd16cfe09, 0x94fdcceb, 0x5001e420, 0x24126ea1}},
}};

struct City {
  double x, y;
};

// A loop on a lattice, grown by pushing its edges aside onto free points. All its steps are of the
// spacing, and no two cities are nearer than that, so it is a shortest tour.
std::vector<City> lattice_cities(Random& random, size_t count) {
  if (count % 2 != 0) throw InputError("cities={} is odd; made-up cities come in pairs", count);
  using Point = std::array<int, 2>;
  std::vector<Point> loop{{0, 0}, {1, 0}, {1, 1}, {0, 1}};
  std::set<Point> used(loop.begin(), loop.end());
  while (loop.size() < count) {
    const size_t edge = random.below(loop.size());
    const Point a = loop[edge], b = loop[(edge + 1) % loop.size()];
    const int dx = b[1] - a[1], dy = a[0] - b[0];
    const Point c{a[0] + dx, a[1] + dy}, d{b[0] + dx, b[1] + dy};
    if (used.contains(c) || used.contains(d)) continue;
    loop.insert(loop.begin() + edge + 1, {c, d});
    used.insert({c, d});
  }
  std::vector<City> cities(count);
  for (size_t i = 0; i < count; ++i) {
    cities[i] = {1.0 * kSpacing * loop[i][0], 1.0 * kSpacing * loop[i][1]};
    std::swap(cities[i], cities[random.below(i + 1)]);
  }
  return cities;
}

std::vector<City> read_tsplib(const std::filesystem::path& path) {
  std::vector<City> cities;
  double dimension = -1;
  bool has_section = false, is_euclidean = false, has_ended = false;
  for_each_line(path, [&](std::string_view text, std::string_view where) {
    std::string line(text);
    std::ranges::replace(line, ':', ' ');
    const Fields fields = split_fields(line);
    if (fields.empty()) return;
    has_ended |= fields[0] == "EOF";
    if (has_ended) return;
    if (has_section) {
      if (fields.size() != 3 || parse_number(fields[0], where) != cities.size() + 1) {
        throw InputError("{}: expected the number {}, x and y", where, cities.size() + 1);
      }
      cities.push_back({parse_number(fields[1], where), parse_number(fields[2], where)});
    } else if (fields[0] == "DIMENSION") {
      dimension = parse_number(fields.back(), where);
    } else if (fields[0] == "EDGE_WEIGHT_TYPE") {
      is_euclidean = fields.back() == "EUC_2D";
    }
    has_section |= fields[0] == "NODE_COORD_SECTION";
  });
  if (!has_section || !is_euclidean) {
    throw InputError(
        "'{}' is not a TSPLIB file with EDGE_WEIGHT_TYPE: EUC_2D and a "
        "NODE_COORD_SECTION; no other kind is supported",
        path.string());
  }
  if (dimension != cities.size()) {
    throw InputError("'{}' lists {} cities, and its DIMENSION must say so", path.string(),
                     cities.size());
  }
  if (cities.size() < kFewestCities || cities.size() > kMostCities) {
    throw InputError("'{}' has {} cities; give from {} to {}", path.string(), cities.size(),
                     kFewestCities, kMostCities);
  }
  return cities;
}

// Moves the cities next to the origin, where floats are finest. Gives the side of their square.
double move_to_origin(std::vector<City>& cities) {
  const City corner{std::ranges::min(cities, {}, &City::x).x,
                    std::ranges::min(cities, {}, &City::y).y};
  double side = 1;
  for (City& city : cities) {
    city = {city.x - corner.x, city.y - corner.y};
    side = std::max({side, city.x, city.y});
  }
  if (1.5 * side * cities.size() > INT32_MAX) {
    throw InputError(
        "the cities lie {:g} apart, so a tour's length may not fit in 31 bits; scale "
        "them down",
        side);
  }
  return side;
}

Image draw_tour(const std::vector<City>& cities, double side, std::span<const uint16_t> tour) {
  Image picture = blank_picture(800, 800, {255, 255, 255});
  const auto place = [&](size_t i) {
    const City& city = cities.at(tour[i % tour.size()]);
    return City{20 + 760 * city.x / side, 780 - 760 * city.y / side};
  };
  for (size_t i = 0; i < tour.size(); ++i) {
    draw_line(picture, place(i).x, place(i).y, place(i + 1).x, place(i + 1).y, {20, 90, 180});
  }
  for (size_t i = 0; i < tour.size(); ++i) draw_dot(picture, place(i).x, place(i).y, 3, {0, 0, 0});
  return picture;
}

std::string format_tour(std::span<const uint16_t> tour) {
  std::string text = fmt::format("TYPE : TOUR\nDIMENSION : {}\nTOUR_SECTION\n", tour.size());
  for (const uint16_t city : tour) text += fmt::format("{}\n", city + 1);
  return text + "-1\nEOF\n";
}

struct Length {
  double exact = 0;
  double doubt = 0;  // by how much floats may round its edges differently
};

// Not a number unless each city comes once.
Length measure(const std::vector<City>& cities, double side, std::span<const uint16_t> tour) {
  std::vector<bool> is_visited(cities.size());
  Length length;
  for (const uint16_t city : tour) {
    if (city >= cities.size() || is_visited[city]) return {NAN, 0};
    is_visited[city] = true;
  }
  for (size_t i = 0; i < tour.size(); ++i) {
    const City &a = cities[tour[i]], &b = cities[tour[(i + 1) % tour.size()]];
    const double edge = std::hypot(a.x - b.x, a.y - b.y), error = side * 0x1p-21;
    length.exact += std::round(edge);
    length.doubt += std::round(edge + error) - std::round(edge - error);
  }
  return length;
}

GeneticJob load(Run& run, const std::vector<City>& cities) {
  GeneticJob job{};
  job.city_count = cities.size();
  job.population = run.whole("population");
  job.generations = run.whole("generations");
  job.mutation = std::lround(65536 * run.number("mutation"));
  for (uint32_t& word : job.key) word = run.random().word();
  job.cities = run.allocate<GeneticCity>(cities.size());
  std::ranges::transform(cities, run.view(job.cities, cities.size()).begin(),
                         [](City city) { return GeneticCity{float(city.x), float(city.y)}; });
  auto questions = kKnownDraws;
  for (GeneticDraw& question : questions) std::ranges::fill(question.result, 0);
  job.draw_count = questions.size();
  job.draws = run.upload(questions);
  job.near = run.allocate<GeneticNeighbour>(cities.size() * GENETIC_NEAR);
  for (auto& tours : job.tours) tours = run.allocate<uint16_t>(cities.size() * job.population);
  for (auto& lengths : job.lengths) lengths = run.allocate<int32_t>(job.population);
  job.taken = run.allocate<int32_t>(job.generations + 1);
  job.shortest = run.allocate<int32_t>(job.generations + 1);
  return job;
}

void run(Run& run) {
  const auto file = run.input("cities");
  std::vector<City> cities =
      file.empty() ? lattice_cities(run.random(), run.whole("cities")) : read_tsplib(file);
  const double side = move_to_origin(cities);
  GeneticJob job = load(run, cities);
  run.execute(job, job.population * (job.generations + 1.0));

  const size_t size = cities.size(), last = job.generations % 2;
  const auto tours = run.view(job.tours[last], size * job.population);
  const auto best = tours.subspan(job.winner * size, size);
  const auto shortest = run.view(job.shortest, job.generations + 1);
  const double length = measure(cities, side, best).exact;
  run.show("shortest tour of the first generation", shortest.front());
  run.show("shortest tour", length);
  run.show("generation that found it",
           std::ranges::find(shortest, shortest.back()) - shortest.begin());
  run.save_image("picture", [&] { return draw_tour(cities, side, best); });
  run.save("tour", [&] { return format_tour(best); });
  if (!run.is_checked()) return;

  for (size_t i = 0; i < kKnownDraws.size(); ++i) {
    run.expect_equal("Philox's known answer", std::span(run.view(job.draws, i + 1)[i].result),
                     std::span(kKnownDraws[i].result));
  }
  const auto lengths = run.view(job.lengths[last], job.population);
  bool are_right = lengths[job.winner] == std::ranges::min(lengths);
  for (size_t i = 0; i < lengths.size(); ++i) {
    const Length wanted = measure(cities, side, tours.subspan(i * size, size));
    are_right &= std::abs(lengths[i] - wanted.exact) <= wanted.doubt;
  }
  run.expect(are_right, "the last generation's tours and their lengths");
  if (const double optimum = file.empty() ? kSpacing * size : run.number("optimum"); optimum > 0) {
    run.expect_at_most("excess over the optimum, %", 100 * (length / optimum - 1),
                       run.number("excess"));
    run.expect(length >= optimum, "no tour is shorter than the optimum");
  }
}

Workload describe() {
  return {
      .summary = "a genetic algorithm for the travelling salesman, with Philox random numbers",
      .unit = "tour",
      .reference = "the known optimum and Philox's published answers",
      .inputs = {{"cities", "a TSPLIB file of the kind EUC_2D"}},
      .outputs = {{"picture", "the shortest tour", true}, {"tour", "the same, in TSPLIB's format"}},
      .parameters = {{"population", "tours in each generation", 2, 1e5, {24, 256, 512}},
                     {"generations", "after the first", 0, 1e6, {10, 30, 120}},
                     {"mutation", "the probability of one in each child", 0, 1, {0.5}},
                     {"optimum", "of the given cities; 0 if it is not known", 0, 2e9, {0}},
                     {"excess", "over the optimum that still passes, in %", 0, 1e6, {1.5}},
                     {"cities", "to make up", kFewestCities, kMostCities, {56, 120, 256}}},
      .run = run};
}

}  // namespace paag::workloads::genetic
