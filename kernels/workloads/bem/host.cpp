#include "kernels/workloads/bem/job.h"
#include "tools/paag-workload/meshes.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads::bem {

using std::numbers::pi;

constexpr size_t kMostElements = 5000;  // whose matrix takes 900 MB

struct Condition {
  Vector3 given;
  uint32_t held = 0;
};

struct Problem {
  Mesh mesh;  // facing out of the solid
  std::vector<Condition> conditions;
  bool is_unbounded = false;
  std::function<Vector3(Vector3)> exact{};  // the displacement, where it is known
  double tolerance = 0;                     // of that, for elements of this size
};

struct Material {
  double young, poisson;
  double shear() const { return young / (2 * (1 + poisson)); }
};

// Lamé's problem: pressure in a spherical cavity of radius 1. The mesh has the sphere's volume.
Problem make_cavity(Run& run, Material material) {
  const int divisions = run.whole("divisions");
  const double pressure = run.random().uniform(1e6, 1e7), turn = run.random().uniform(0, pi);
  const Vector3 east{std::cos(turn), std::sin(turn)}, north{-east.y, east.x};
  Problem problem{{}, {}, true};
  for (int octant = 0; octant < 8; ++octant) {
    add_wedge(problem.mesh, divisions, [&](int i, int j) {
      const auto part = [&](int steps, int bit) {
        return std::sin(pi / 2 * steps / divisions) * ((octant & bit) != 0 ? -1 : 1);
      };
      return (east * part(i, 1) + north * part(j, 2) + Vector3{0, 0, part(divisions - i - j, 4)})
          .unit();
    });
  }
  for (Facet& facet : problem.mesh) {
    if (facet.solid_angle() > 0) facet.flip();
    problem.conditions.push_back({facet.area_vector().unit() * -pressure});
  }
  const double scale = std::cbrt(4 * pi / 3 / -volume_of(problem.mesh));
  for (Facet& facet : problem.mesh) facet = facet.moved([&](Vector3 p) { return p * scale; });
  problem.exact = [=](Vector3 p) { return p.unit() * (pressure / (4 * material.shear())); };
  // Flat elements make the volume's change uncertain, and that matters more as it becomes harder.
  problem.tolerance =
      (0.25 + 1.2 / divisions) / divisions * std::max(1.0, 0.5 / (1 - 2 * material.poisson));
  return problem;
}

// A unit cube that rests on rollers on three faces, and is pulled at the top.
Problem make_block(Run& run, Material material) {
  const int divisions = run.whole("divisions");
  const double stress = run.random().uniform(1e6, 1e7);
  Problem problem;
  for (int face = 0; face < 6; ++face) {
    const int axis = face / 2, side = face % 2;
    add_grid(problem.mesh, divisions, divisions, [&](int i, int j) {
      std::array<double, 3> p{};
      p[axis] = side;
      p[(axis + 2 - side) % 3] = double(i) / divisions;
      p[(axis + 1 + side) % 3] = double(j) / divisions;
      return Vector3{p[0], p[1], p[2]};
    });
    problem.conditions.resize(problem.mesh.size(),
                              {{0, 0, face == 5 ? stress : 0}, side == 0 ? 1U << axis : 0});
  }
  problem.exact = [=](Vector3 p) {
    return Vector3{-material.poisson * p.x, -material.poisson * p.y, p.z} *
           (stress / material.young);
  };
  problem.tolerance = std::max(0.12, 0.3 * (1 - 2 * material.poisson)) / divisions;
  return problem;
}

void read_conditions(const std::filesystem::path& file, Problem& problem) {
  const Table table =
      read_columns(file, {"low x", "low y", "low z", "high x", "high y", "high z", "hold x",
                          "hold y", "hold z", "given x", "given y", "given z", "pressure"});
  const double slack = 1e-5 * ball_around(problem.mesh).radius;
  problem.conditions.resize(problem.mesh.size());
  for (size_t row = 0; row < table.rows; ++row) {
    const float* cell = &table.cells[row * table.columns];
    if (!std::all_of(cell + 6, cell + 9, [](float held) { return held == 0 || held == 1; }))
      throw InputError("condition {} of '{}' must hold each axis with 1, or not with 0", row + 1,
                       file.string());
    bool is_used = false;
    for (size_t i = 0; i < problem.mesh.size(); ++i) {
      const Vector3 centre = problem.mesh[i].centroid(),
                    push = problem.mesh[i].area_vector().unit() * -cell[12];
      const auto is_within = [&](int k) {
        return centre[k] >= cell[k] - slack && centre[k] <= cell[3 + k] + slack;
      };
      if (!is_within(0) || !is_within(1) || !is_within(2)) continue;
      const auto given = [&](int k) { return cell[9 + k] + (cell[6 + k] == 0 ? push[k] : 0); };
      problem.conditions[i] = {{given(0), given(1), given(2)},
                               uint32_t(cell[6] + 2 * cell[7] + 4 * cell[8])};
      is_used = true;
    }
    if (!is_used)
      throw InputError("the box of condition {} of '{}' holds no triangle's centroid", row + 1,
                       file.string());
  }
}

Problem read_problem(Run& run) {
  const auto file = run.input("mesh"), conditions = run.input("conditions");
  if (file.empty() || conditions.empty())
    throw InputError("a problem of your own needs both --in mesh=FILE and --in conditions=FILE");
  Problem problem{read_mesh(file), {}, run.whole("unbounded") != 0};
  Mesh& mesh = problem.mesh;
  if (mesh.size() > kMostElements)
    throw InputError("'{}' has {} triangles, more than {}; make it coarser", file.string(),
                     mesh.size(), kMostElements);
  if ((volume_of(mesh) < 0) != problem.is_unbounded) std::ranges::for_each(mesh, &Facet::flip);
  // From a point on a closed surface, the rest fills half of the view.
  for (const Facet& eye : mesh) {
    double angle = 0;
    for (const Facet& facet : mesh) angle += &facet == &eye ? 0 : facet.solid_angle(eye.centroid());
    if (std::abs(angle - (problem.is_unbounded ? -2 : 2) * pi) < 1e-2) continue;
    throw InputError("'{}' must be closed, with all its triangles facing one way", file.string());
  }
  read_conditions(conditions, problem);
  uint32_t held = 0;
  for (const Condition& condition : problem.conditions) held |= condition.held;
  if (held != 7 && !problem.is_unbounded)
    throw InputError("'{}' must hold the solid along each axis, or it could drift",
                     conditions.string());
  return problem;
}

struct State {
  Vector3 displacement, traction;
};

// The integral of U t - T u over a triangle, as seen from `point`, straight from Kelvin's formulas.
Vector3 influence(const Facet& facet, Vector3 point, State state, Material material, int depth) {
  const Vector3 r = facet.centroid() - point;
  const double distance = r.length(), nu = material.poisson;
  if (depth > 0 && distance < 8 * facet.longest_edge()) {
    const auto& [a, b, c, colour] = facet;
    const Vector3 ab = (a + b) * 0.5, bc = (b + c) * 0.5, ca = (c + a) * 0.5;
    Vector3 sum;
    for (const Facet& part : {Facet{a, ab, ca}, Facet{ab, b, bc}, Facet{ca, bc, c}})
      sum = sum + influence(part, point, state, material, depth - 1);
    // The middle of the point's own element is the whole at half the size, and gives half.
    if (distance < 1e-9 * facet.longest_edge()) return sum * 2;
    return sum + influence({ab, bc, ca}, point, state, material, depth - 1);
  }
  const Vector3 e = r * (1 / distance), n = facet.area_vector().unit();
  const auto [u, t] = state;
  const Vector3 from_traction =
      (t * (3 - 4 * nu) + e * e.dot(t)) * (1 / (2 * material.shear() * distance));
  const Vector3 from_displacement = (u * (1 - 2 * nu) + e * (3 * e.dot(u))) * e.dot(n) +
                                    (n * e.dot(u) - e * n.dot(u)) * (1 - 2 * nu);
  return (from_traction + from_displacement * (1 / (distance * distance))) *
         (facet.area() / (8 * pi * (1 - nu)));
}

void check(Run& run, const Problem& problem, Material material, std::span<const State> states) {
  constexpr size_t kMostSamples = 32;
  const Mesh& mesh = problem.mesh;
  double largest = 0x1p-1000, worst = 0;
  for (const State& state : states) {
    largest = std::max({largest, state.displacement.length(),
                        state.traction.length() * std::sqrt(mesh[&state - states.data()].area()) /
                            material.shear()});
  }
  for (size_t i = 0; i < mesh.size(); i += 1 + mesh.size() / kMostSamples) {
    const Vector3 own = states[i].displacement;
    Vector3 sum = problem.is_unbounded ? own * -1 : Vector3{};
    for (size_t j = 0; j < mesh.size(); ++j)
      sum = sum + influence(mesh[j], mesh[i].centroid(),
                            {states[j].displacement - own, states[j].traction}, material, 8);
    keep_worst(worst, sum.length());
  }
  run.expect_at_most("error in the integral equation / the displacement", worst / largest, 5e-3);
  if (!problem.exact) return;
  double error = 0, size = 0;
  for (size_t i = 0; i < mesh.size(); ++i) {
    const Vector3 exact = problem.exact(mesh[i].centroid());
    error += mesh[i].area() * std::pow((states[i].displacement - exact).length(), 2);
    size += mesh[i].area() * exact.dot(exact);
  }
  run.expect_at_most("RMS error of the displacement, relative", std::sqrt(error / size),
                     problem.tolerance);
}

// The array gets numbers near 1, whatever the user's units.
std::vector<State> solve(Run& run, const Problem& problem, Material material) {
  const Ball ball = ball_around(problem.mesh);
  const auto strain_of = [&](const Condition& condition, int axis) {
    return (condition.held >> axis & 1) != 0 ? 1 / ball.radius : 1 / material.shear();
  };
  double strain = 0x1p-1000;
  for (const Condition& condition : problem.conditions) {
    for (int k = 0; k < 3; ++k)
      strain = std::max(strain, std::abs(condition.given[k]) * strain_of(condition, k));
  }
  std::vector<Triangle3> triangles;
  std::vector<BemCondition> conditions;
  for (const Condition& condition : problem.conditions) {
    const auto given = [&](int k) {
      return float(condition.given[k] * strain_of(condition, k) / strain);
    };
    conditions.push_back({{given(0), given(1), given(2)}, condition.held});
    triangles.push_back(problem.mesh[triangles.size()]
                            .moved([&](Vector3 p) { return (p - ball.centre) * (1 / ball.radius); })
                            .rounded());
  }
  BemJob job{};
  job.triangles = run.upload(triangles);
  job.conditions = run.upload(conditions);
  job.count = triangles.size();
  job.is_unbounded = problem.is_unbounded;
  job.poisson = material.poisson;
  job.tolerance = run.number("tolerance");
  job.found = run.allocate<float>(3 * job.count);
  run.execute(job, double(job.count) * job.count);
  run.show("elements", job.count);
  run.show("iterations", job.iterations);
  if (run.is_checked()) run.expect_at_most("residual of GMRES", job.residual, job.tolerance);

  std::vector<State> states;
  for (const Condition& condition : problem.conditions) {
    const auto found = run.view(job.found, 3 * job.count).subspan(3 * states.size());
    const auto vector = [&](uint32_t is_given, double unit) {
      const auto one = [&](int k) {
        return (is_given >> k & 1) != 0 ? condition.given[k] : found[k] * strain * unit;
      };
      return Vector3{one(0), one(1), one(2)};
    };
    states.push_back(
        {vector(condition.held, ball.radius), vector(~condition.held, material.shear())});
  }
  return states;
}

void run(Run& run) {
  const Material material{run.number("young"), run.number("poisson")};
  const bool is_own = !run.input("mesh").empty() || !run.input("conditions").empty();
  const auto make = run.choice("problem") == "cavity" ? make_cavity : make_block;
  const Problem problem = is_own ? read_problem(run) : make(run, material);
  const std::vector<State> states = solve(run, problem, material);

  std::vector<double> sizes(states.size());
  std::ranges::transform(states, sizes.begin(),
                         [](State state) { return state.displacement.length(); });
  run.show("greatest displacement", std::ranges::max(sizes));
  run.save_image("picture", [&] {
    Mesh mesh = problem.mesh;
    if (problem.is_unbounded) std::ranges::for_each(mesh, &Facet::flip);
    return mesh_picture(mesh, sizes);
  });
  run.save("elements", [&] {
    std::vector<float> cells;
    for (size_t i = 0; i < states.size(); ++i) {
      for (const Vector3 v :
           {problem.mesh[i].centroid(), states[i].displacement, states[i].traction})
        cells.insert(cells.end(), {float(v.x), float(v.y), float(v.z)});
      cells.push_back(problem.mesh[i].area());
    }
    return format_table(cells, 10, "x,y,z,ux,uy,uz,tx,ty,tz,area");
  });
  if (run.is_checked()) check(run, problem, material, states);
}

Workload describe() {
  return {
      .summary = "an elastic solid under load, by boundary elements and GMRES",
      .unit = "pair of elements",
      .reference = "the closed-form solution, and the integral equation in double",
      .inputs = {{"mesh", "a closed surface, as an STL, OBJ, PLY or glTF file"},
                 {"conditions",
                  "CSV of boxes: lowest x, y, z, highest x, y, z, whether x, y, z are held, "
                  "the displacement or else traction along each, and a pressure"}},
      .outputs = {{"picture", "the surface, from blue to red with its displacement", true},
                  {"elements", "CSV of each one's centroid, displacement, traction and area"}},
      .parameters = {{"divisions", "of each edge of the made-up shapes", 1, 20, {2, 5, 10}},
                     {"young", "Young's modulus", 1e-30, 1e30, {2e11}},
                     {"poisson", "Poisson's ratio", 0, 0.45, {0.3}},
                     {"unbounded", "1 if your mesh is a cavity in a solid without end", 0, 1, {0}},
                     {"tolerance", "of the residual, relative", 1e-6, 1e-2, {1e-5}}},
      .choices = {{"problem", {"block", "cavity"}}},
      .run = run};
}

}  // namespace paag::workloads::bem
