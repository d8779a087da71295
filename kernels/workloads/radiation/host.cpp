#include <numeric>

#include "kernels/workloads/radiation/job.h"
#include "tools/paag-workload/meshes.h"
#include "tools/paag-workload/pictures.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads::radiation {

using std::numbers::pi;

constexpr size_t kMostPatches = 15'000;  // whose matrix takes 900 MB

// Power that falls on the wall with a Gaussian profile.
struct Spot {
  Vector3 centre;
  double radius, power;
};

struct Cavity {
  Mesh walls;  // facing inwards
  std::vector<double> albedos;
  std::vector<Spot> spots;
  bool is_closed = true;
};

// A hohlraum: a cylinder of radius 1 and length 3.4, with a black entrance hole in each end, and
// two rings of laser spots of uneven power.
Cavity make_hohlraum(Run& run) {
  constexpr double kHalfLength = 1.7, kHoleRadius = 0.5;
  const int rings = run.whole("divisions");
  const auto place = [](double sixths, double radius, double z) {
    return Vector3{radius * std::cos(sixths * pi / 3), radius * std::sin(sixths * pi / 3), z};
  };
  Cavity cavity;
  add_grid(cavity.walls, 6 * rings, 3 * rings, [&](int i, int j) {
    return place(double(i) / rings, 1, kHalfLength * (2.0 * j / (3 * rings) - 1));
  });
  for (int wedge = 0; wedge < 12; ++wedge) {
    add_wedge(cavity.walls, rings, [&](int i, int j) {
      return place(wedge + j / std::max(1.0, double(i + j)), double(i + j) / rings,
                   wedge < 6 ? kHalfLength : -kHalfLength);
    });
  }
  for (const Facet& wall : cavity.walls) {
    const Vector3 centre = wall.centroid();
    cavity.albedos.push_back(std::hypot(centre.x, centre.y) < kHoleRadius ? 0
                                                                          : run.number("albedo"));
  }
  for (int spot = 0; spot < 8; ++spot)
    cavity.spots.push_back(
        {place(0.75 * spot, 1, spot % 2 == 0 ? 0.9 : -0.9), 0.3, run.random().uniform(0.9, 1.1)});
  return cavity;
}

Cavity read_cavity(Run& run) {
  const auto file = run.input("cavity"), spots = run.input("spots");
  Cavity cavity = file.empty() ? make_hohlraum(run) : Cavity{read_mesh(file), {}, {}};
  cavity.albedos.resize(cavity.walls.size(), run.number("albedo"));
  if (cavity.walls.size() > kMostPatches) {
    throw InputError("'{}' has {} triangles, more than {}; make it coarser", file.string(),
                     cavity.walls.size(), kMostPatches);
  }
  if (!file.empty() && spots.empty())
    throw InputError("a cavity of your own needs --in spots=FILE");
  if (spots.empty()) return cavity;
  const Table table = read_columns(spots, {"x", "y", "z", "radius", "power"});
  cavity.spots.clear();
  for (const float* cell = table.cells.data(); cavity.spots.size() < table.rows; cell += 5) {
    cavity.spots.push_back({{cell[0], cell[1], cell[2]}, cell[3], cell[4]});
    if (cell[3] <= 0 || cell[4] <= 0)
      throw InputError("spot {} of '{}' needs a radius and a power above 0", cavity.spots.size(),
                       spots.string());
  }
  return cavity;
}

// Puts the sphere at the origin and makes its radius the unit.
void centre_on_sphere(Run& run, Cavity& cavity) {
  const Vector3 centre{run.number("x"), run.number("y"), run.number("z")};
  const double radius = run.number("radius");
  const auto move = [&](Vector3 p) { return (p - centre) * (1 / radius); };
  for (Spot& spot : cavity.spots) spot = {move(spot.centre), spot.radius / radius, spot.power};
  double angle = 0;
  for (Facet& wall : cavity.walls) {
    wall = wall.moved(move);
    if (wall.solid_angle() > 0) wall.flip();
    angle -= wall.solid_angle();
  }
  cavity.is_closed = angle > 4 * pi - 1e-3;
  const double size = ball_around(cavity.walls).radius;
  if (size > 1e6)
    throw InputError(
        "the cavity is over a million times the sphere's radius; give that in the mesh's units");
  for (const Facet& wall : cavity.walls) {
    const Vector3 normal = wall.area_vector().unit();
    if (-normal.dot(wall.a) <= 1)
      throw InputError(
          "the sphere must lie inside a convex cavity, clear of its walls; give its x, y, z and "
          "radius");
    const auto is_behind = [&](const Facet& other) {
      return normal.dot(other.centroid() - wall.a) < -1e-3 * size;
    };
    if (std::ranges::any_of(cavity.walls, is_behind))
      throw InputError(
          "the cavity must be convex around the sphere, since only the sphere casts a shadow");
  }
}

// Each spot's power is shared out exactly, however coarse the mesh. Gives the sum of the powers,
// which is the job's unit.
double light_walls(const Cavity& cavity, std::span<RadiationPatch> patches) {
  double power = 0;
  for (const Spot& spot : cavity.spots) power += spot.power;
  std::vector<double> weights(patches.size());
  for (const Spot& spot : cavity.spots) {
    std::ranges::transform(cavity.walls, weights.begin(), [&](const Facet& wall) {
      return std::pow((wall.centroid() - spot.centre).length() / spot.radius, 2);
    });
    const double nearest = std::ranges::min(weights);
    double sum = 0;
    for (size_t i = 0; i < patches.size(); ++i) {
      weights[i] = std::exp(nearest - weights[i]);
      sum += weights[i] * cavity.walls[i].area();
    }
    for (size_t i = 0; i < patches.size(); ++i)
      patches[i].source += spot.power / power * weights[i] / sum;
  }
  return power;
}

void check_view_factors(Run& run, const RadiationJob& job, const Cavity& cavity) {
  const auto order = run.view(job.order, job.patch_count);
  const auto views = run.view(job.views, uint64_t{1} * job.probe_count * job.stride);
  const auto exchange = run.view(job.exchange, uint64_t{1} * job.patch_count * job.stride);
  double misplaced = 0, wall_squares = 0, wrong = 0;
  for (int i = 0; i < job.patch_count; ++i) {
    const Facet& wall = cavity.walls.at(order[i]);
    // A sphere's view factor to a patch is the share of all directions that it fills from the
    // centre.
    double factor = 0;
    for (int probe = 0; probe < job.probe_count; ++probe) factor += views[probe * job.stride + i];
    misplaced += std::abs(factor / job.probe_count + wall.solid_angle() / (4 * pi));

    // A point of a closed cavity sees walls, but for cos(angle) / distance^2 of the sphere.
    const double albedo = float(cavity.albedos[order[i]]);
    if (albedo == 0) continue;
    const auto row = exchange.subspan(size_t(i) * job.stride, job.patch_count);
    const Vector3 place = wall.centroid(), normal = wall.area_vector().unit();
    const double seen = (1 - std::accumulate(row.begin(), row.end(), 0.0)) / albedo;
    wall_squares += std::pow(seen - 1 - normal.dot(place) / std::pow(place.length(), 3), 2);

    // Without the quadtree: whether the line between two distant patches clears the sphere.
    for (int j = 0; j < job.patch_count && i % (1 + job.patch_count / 256) == 0; ++j) {
      const Facet& other = cavity.walls[order[j]];
      const Vector3 way = other.centroid() - place;
      if (way.length() < 2.1 * other.longest_edge()) continue;
      const double clearance =
          (place + way * std::clamp(-place.dot(way) / way.dot(way), 0.0, 1.0)).length() - 1;
      const double plain = other.area() / (pi * way.dot(way));
      const double open = std::max(normal.dot(way.unit()), 0.0) *
                          std::max(-other.area_vector().unit().dot(way.unit()), 0.0);
      const bool agrees = std::abs(-row[j] / albedo / plain - (clearance > 0 ? open : 0)) < 1e-3;
      wrong += !agrees && std::abs(clearance) > 1e-3;
    }
  }
  run.expect(wrong == 0, "the view factors without the quadtree");
  // Both errors fall with the size of the patches, and the first with the probes' spacing.
  double coarsest = 0;
  for (const Facet& wall : cavity.walls)
    coarsest = std::max(coarsest, wall.longest_edge() / wall.centroid().length());
  run.expect_at_most("summed error of the sphere's view factors", misplaced,
                     0.02 + 1.0 / job.probe_count);
  if (cavity.is_closed)
    run.expect_at_most("RMS error of a wall's sum of view factors",
                       std::sqrt(wall_squares / job.patch_count),
                       0.01 + 0.02 * std::min(coarsest, 2.0));
}

void check_balance(Run& run, const RadiationJob& job) {
  const auto radiosities = run.view(job.radiosities, job.patch_count);
  const auto product = [&](DevicePointer<float> matrix, size_t row) {
    const auto entries = run.view(matrix, (row + 1) * job.stride).last(job.stride);
    return std::inner_product(radiosities.begin(), radiosities.end(), entries.begin(), 0.0);
  };
  double error = 0, size = 0;
  for (int i = 0; i < job.patch_count; ++i) {
    const double source =
        run.view(job.patches, job.patch_count)[run.view(job.order, job.patch_count)[i]].source;
    error += std::pow(product(job.exchange, i) - source, 2);
    size += source * source;
  }
  run.expect_at_most("residual of the energy balance", std::sqrt(error / size), 2 * job.tolerance);
  std::vector<double> fluxes(job.probe_count);
  for (size_t probe = 0; probe < fluxes.size(); ++probe) fluxes[probe] = product(job.views, probe);
  run.expect_close("the fluxes", run.view(job.fluxes, job.probe_count), fluxes,
                   1e-4 * std::ranges::max(fluxes));
}

// Bands of equal area from the north pole down, each with twice as many probes as there are bands.
std::vector<Float3> make_probes(int bands) {
  std::vector<Float3> probes;
  for (int band = 0; band < bands; ++band) {
    const double z = 1 - (2 * band + 1.0) / bands, ring = std::sqrt(1 - z * z);
    for (int i = 0; i < 2 * bands; ++i) {
      const double angle = (i + 0.5) * pi / bands;
      probes.push_back(Vector3{ring * std::cos(angle), ring * std::sin(angle), z}.rounded());
    }
  }
  return probes;
}

// In Lambert's equal-area map, from dark red at the least to white at the most.
Image draw_sphere(std::span<const float> fluxes, uint32_t bands) {
  const uint32_t cell = std::max(1U, 360 / bands), width = 2 * bands * cell;
  std::vector<float> values(size_t{width} * bands * cell);
  for (size_t i = 0; i < values.size(); ++i)
    values[i] = fluxes[i / width / cell * 2 * bands + i % width / cell];
  const auto [least, most] = std::ranges::minmax(fluxes);
  return heat_picture(values, width, least - 0.15F * (most - least) - 1e-6F * most, most);
}

void run(Run& run) {
  Cavity cavity = read_cavity(run);
  centre_on_sphere(run, cavity);
  const std::vector<Float3> probes = make_probes(run.whole("bands"));
  std::vector<RadiationPatch> patches;
  for (const Facet& wall : cavity.walls)
    patches.push_back({wall.rounded(), float(cavity.albedos[patches.size()]), 0});
  const double unit = light_walls(cavity, patches) / std::pow(run.number("radius"), 2);

  RadiationJob job{};
  job.patches = run.upload(patches);
  job.probes = run.upload(probes);
  job.patch_count = patches.size();
  job.probe_count = probes.size();
  job.stride = (job.patch_count + 7) & -8;
  job.tolerance = 1e-4F;
  job.order = run.allocate<int32_t>(patches.size());
  job.exchange = run.allocate<float>(patches.size() * job.stride);
  job.views = run.allocate<float>(probes.size() * job.stride);
  job.radiosities = run.allocate<float>(patches.size());
  job.fluxes = run.allocate<float>(probes.size());
  const double pairs = double(patches.size()) * (patches.size() + probes.size());
  run.execute(job, pairs);

  const auto fluxes = run.view(job.fluxes, job.probe_count);
  const double mean = std::accumulate(fluxes.begin(), fluxes.end(), 0.0) / fluxes.size();
  double squares = 0;
  for (const float flux : fluxes) squares += std::pow(flux / mean - 1, 2);
  run.show("patches", job.patch_count);
  run.show("share of pairs culled", job.culled / pairs);
  run.show("iterations", job.iterations);
  run.show("mean flux", mean * unit);
  run.show("RMS asymmetry", std::sqrt(squares / fluxes.size()));
  run.save_image("picture", [&] { return draw_sphere(fluxes, run.whole("bands")); });
  run.save_image("walls", [&] {
    std::vector<double> values(patches.size());
    for (size_t i = 0; i < values.size(); ++i)
      values[run.view(job.order, values.size())[i]] = run.view(job.radiosities, values.size())[i];
    return mesh_picture(cavity.walls, values);
  });
  run.save("fluxes", [&] {
    std::vector<float> cells;
    for (size_t i = 0; i < probes.size(); ++i)
      cells.insert(cells.end(), {probes[i].x, probes[i].y, probes[i].z, float(fluxes[i] * unit)});
    return format_table(cells, 4, "nx,ny,nz,flux");
  });
  if (!run.is_checked()) return;
  check_view_factors(run, job, cavity);
  check_balance(run, job);
}

Workload describe() {
  return {
      .summary =
          "the radiation on a sphere in a cavity, by view factors with a quadtree for its shadow",
      .unit = "view factor",
      .reference = "closed-form view factors",
      .inputs = {{"cavity", "its walls, convex, as an STL, OBJ, PLY or glTF file"},
                 {"spots", "CSV of the sources on the walls: x, y, z, radius, power"}},
      .outputs = {{"picture", "a map of the flux on the sphere", true},
                  {"walls", "the far walls, from blue to red with what they radiate", true},
                  {"fluxes", "CSV of the sphere's normal and the flux, at points of equal area"}},
      .parameters = {{"divisions", "of the made-up cylinder's radius", 1, 17, {1, 4, 10}},
                     {"bands", "of latitude on the sphere", 2, 128, {5, 16, 32}},
                     {"albedo", "of the walls", 0, 0.95, {0.8}},
                     {"radius", "of the sphere", 1e-12, 1e12, {0.4}},
                     {"x", "of its centre", -1e12, 1e12, {0}},
                     {"y", "likewise", -1e12, 1e12, {0}},
                     {"z", "likewise", -1e12, 1e12, {0}}},
      .run = run};
}

}  // namespace paag::workloads::radiation
