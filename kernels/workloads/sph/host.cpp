#include "kernels/workloads/sph/job.h"
#include "tools/paag-workload/meshes.h"
#include "tools/paag-workload/pictures.h"
#include "tools/paag-workload/tables.h"

namespace paag::workloads::sph {

constexpr double kReach = 2.3;  // of the kernel, in spacings
constexpr double kGravity = 9.81, kWaterDensity = 1000;
constexpr double kTimeStep = 0.2;  // of the time in which sound crosses the kernel's reach
constexpr int kRestLayers = 8;

struct Drop {
  Vector3 position, velocity{};
  double pressure = 0;
};

// In SI units.
struct Scene {
  std::vector<Drop> drops;
  Vector3 tank;
  double spacing;
  bool comes_to_rest = false;
};

// A dam is a column in a longer tank, at hydrostatic pressure. Water that is to come to rest starts
// with none, and has to find it.
Scene make_scene(Run& run) {
  Scene scene{{}, {}, run.number("spacing"), run.choice("scene") == "rest"};
  const double count = run.whole("particles"), spacing = scene.spacing;
  const int layers = scene.comes_to_rest ? kRestLayers : std::max(2.0, std::cbrt(3 * count));
  const int wide = std::max(2.0, std::sqrt(count / layers / 1.5));
  const int deep = std::max(2.0, std::round(count / layers / wide));
  scene.tank =
      Vector3{deep * (scene.comes_to_rest ? 1.0 : 3.0), double(wide), 1.5 * layers} * spacing;
  for (int i = 0; i < deep * wide * layers; ++i) {
    const auto place = [&](int index) {
      return spacing * (index + run.random().uniform(0.49, 0.51));
    };
    Drop drop{{place(i % deep), place(i / deep % wide), place(i / deep / wide)}};
    if (!scene.comes_to_rest) {
      drop.pressure = kWaterDensity * kGravity * (layers * spacing - drop.position.z);
      drop.velocity.x = run.random().uniform(0, 0.1);
    }
    scene.drops.push_back(drop);
  }
  return scene;
}

Scene read_scene(Run& run, const std::filesystem::path& file) {
  const Table table = read_table(file, {"x", "y", "z", "vx", "vy", "vz", "pressure"});
  if (table.columns != 3 && table.columns != 6 && table.columns != 7) {
    throw InputError(
        "'{}' has {} columns; give x, y, z, and if you like vx, vy, vz and the pressure",
        file.string(), table.columns);
  }
  Scene scene{{}, {}, run.number("spacing")};
  for (size_t row = 0; row < table.rows; ++row) {
    std::array<float, 7> cells{};
    std::copy_n(&table.cells[row * table.columns], table.columns, cells.begin());
    const Vector3 p{cells[0], cells[1], cells[2]}, far = p + Vector3{1, 1, 1} * (scene.spacing / 2);
    scene.drops.push_back({p, {cells[3], cells[4], cells[5]}, cells[6]});
    scene.tank = {std::max(scene.tank.x, far.x), std::max(scene.tank.y, far.y),
                  std::max(scene.tank.z, 2 * far.z)};
  }
  return scene;
}

void fit_tank(Run& run, Scene& scene) {
  const auto given = [&](const char* name, double usual) {
    return run.number(name) > 0 ? run.number(name) : usual;
  };
  scene.tank = {given("tank-x", scene.tank.x), given("tank-y", scene.tank.y),
                given("tank-z", scene.tank.z)};
  for (int axis = 0; axis < 3; ++axis) {
    if (scene.tank[axis] > 1e5 * scene.spacing)
      throw InputError("the tank is more than 100,000 spacings long; give the particles' spacing");
    for (const Drop& drop : scene.drops) {
      if (drop.position[axis] >= 0 && drop.position[axis] <= float(scene.tank[axis]) * (1 + 1e-6))
        continue;
      throw InputError("particle {} has {} = {:g}, outside the tank, which goes from 0 to {:g}",
                       &drop - scene.drops.data() + 1, "xyz"[axis], drop.position[axis],
                       scene.tank[axis]);
    }
  }
}

// What the job's units are in SI. Sound is ten times as fast as the flow can become.
struct Units {
  explicit Units(const Scene& scene) : length(kReach * scene.spacing) {
    for (const Drop& drop : scene.drops) {
      const double fall = 2 * kGravity * (drop.position.z + scene.spacing);
      speed = std::max(speed, 10 * std::sqrt(fall + drop.velocity.dot(drop.velocity)));
    }
    pressure = kWaterDensity * speed * speed;
  }

  double length, speed = 0, pressure;
};

// Sums over all particles and all their mirror images, with no grid.
void check_last_step(Run& run, const SphJob& job) {
  constexpr double kSmoothing = 0.5, kMostPairs = 5e7;
  const auto all = run.view(job.before, job.count);
  const Vector3 tank = Vector3::of(job.tank);
  double worst_force = 0, worst_compression = 0, worst_move = 0;
  const size_t stride = 1 + double(job.count) * job.count / kMostPairs;
  for (size_t i = 0; i < all.size(); i += stride) {
    const SphParticle& own = all[i];
    Vector3 force{0, 0, -job.gravity};
    double compression = 0, force_scale = job.gravity, compression_scale = 1e-12;
    for (const SphParticle& other : all) {
      const Vector3 direct = Vector3::of(own.position) - Vector3::of(other.position);
      for (int image = 0; image < 27 && direct.dot(direct) < 1; ++image) {
        const std::array walls{image % 3, image / 3 % 3, image / 9};
        const auto mirror = [&](Vector3 v, Vector3 far) {
          const auto one = [&](int k) {
            return walls[k] == 0 ? v[k] : 2 * (walls[k] - 1) * far[k] - v[k];
          };
          return Vector3{one(0), one(1), one(2)};
        };
        const Vector3 apart = Vector3::of(own.position) - mirror(Vector3::of(other.position), tank);
        const Vector3 speed = Vector3::of(own.velocity) - mirror(Vector3::of(other.velocity), {});
        const double q = apart.length() / kSmoothing;
        if (q >= 2) continue;
        const Vector3 gradient = apart * (job.mass * 21 / (16 * std::numbers::pi) * -5 *
                                          std::pow(1 - q / 2, 3) / std::pow(kSmoothing, 5));
        const double own_density = 1.0 + own.excess, density = 1.0 + other.excess;
        const double mu = kSmoothing * std::min(speed.dot(apart), 0.0) /
                          (apart.dot(apart) + 0.01 * kSmoothing * kSmoothing);
        const double term =
            (std::max(own.excess, 0.0F) + std::max(other.excess, 0.0F)) / (own_density * density) -
            job.viscosity * mu / ((own_density + density) / 2);
        force = force - gradient * term;
        compression += speed.dot(gradient);
        force_scale += gradient.length() * term;
        compression_scale += gradient.length() * speed.length();
      }
    }
    keep_worst(
        worst_force,
        (Vector3::of(run.view(job.accelerations, job.count)[i]) - force).length() / force_scale);
    keep_worst(worst_compression, std::abs(run.view(job.compressions, job.count)[i] - compression) /
                                      compression_scale);
    const Vector3 velocity =
        Vector3::of(own.velocity) * (1 - job.drag * job.time_step) + force * job.time_step;
    const Vector3 free = Vector3::of(own.position) + velocity * job.time_step;
    const Vector3 ends = Vector3::of(run.view(job.particles, job.count)[i].position);
    for (int k = 0; k < 3; ++k)
      keep_worst(worst_move, std::abs(ends[k] - std::clamp(free[k], 0.0, tank[k])) / tank[k]);
  }
  run.expect_at_most("error of the forces / their terms", worst_force, 1e-3);
  run.expect_at_most("error of the compressions / their terms", worst_compression, 1e-3);
  run.expect_at_most("error of the new positions / the tank", worst_move, 1e-6);
}

// At rest, the pressure is the weight of the water above.
void check_rest(Run& run, const Scene& scene) {
  const double depth = kRestLayers * scene.spacing, bottom = kWaterDensity * kGravity * depth;
  double squares = 0, fastest = 0;
  for (const Drop& drop : scene.drops) {
    squares += std::pow(drop.pressure / bottom - (1 - drop.position.z / depth), 2);
    fastest = std::max(fastest, drop.velocity.length());
  }
  run.expect_at_most("RMS of pressure - rho g depth / that at the bottom",
                     std::sqrt(squares / scene.drops.size()), 0.06);
  run.expect_at_most("greatest speed / that of a wave", fastest / std::sqrt(kGravity * depth),
                     0.01);
}

// From the side, coloured by pressure.
Image draw(Scene scene) {
  const double scale = 800 / std::max(scene.tank.x, scene.tank.z);
  Image picture =
      blank_picture(1 + scale * scene.tank.x, 1 + scale * scene.tank.z, {255, 255, 255});
  const double most = std::max(1e-9, std::ranges::max(scene.drops, {}, &Drop::pressure).pressure);
  std::ranges::sort(scene.drops, {}, [](const Drop& drop) { return -drop.position.y; });
  for (const Drop& drop : scene.drops) {
    const double level = std::max(drop.pressure, 0.0) / most;
    draw_dot(picture, scale * drop.position.x, scale * (scene.tank.z - drop.position.z),
             std::min(0.45 * scale * scene.spacing, 100.0),
             {uint8_t(120 - 120 * level), uint8_t(200 - 180 * level), uint8_t(255 - 130 * level)});
  }
  return picture;
}

SphJob load(Run& run, const Scene& scene, const Units& units) {
  SphJob job{};
  job.count = scene.drops.size();
  job.steps = run.whole("steps");
  job.tank = (scene.tank * (1 / units.length)).rounded();
  job.mass = std::pow(kReach, -3);
  job.gravity = kGravity * units.length / (units.speed * units.speed);
  job.time_step = kTimeStep;
  job.viscosity = run.number("viscosity");
  if (scene.comes_to_rest) {
    // Critical damping of the column's slowest sound wave, for long enough to leave a thousandth.
    const double frequency = std::numbers::pi / 2 / (kRestLayers / kReach);
    job.drag = 2 * frequency;
    job.steps = std::max<int>(job.steps, 10 / frequency / kTimeStep);
  }
  std::vector<SphParticle> particles;
  particles.reserve(job.count);
  for (const Drop& drop : scene.drops) {
    particles.push_back(
        {(drop.position * (1 / units.length)).rounded(), float(drop.pressure / units.pressure),
         (drop.velocity * (1 / units.speed)).rounded(), uint32_t(particles.size())});
  }
  job.particles = run.upload(particles);
  job.before = run.allocate<SphParticle>(job.count);
  job.compressions = run.allocate<float>(job.count);
  job.accelerations = run.allocate<Float3>(job.count);
  return job;
}

void run(Run& run) {
  const auto file = run.input("particles");
  Scene scene = file.empty() ? make_scene(run) : read_scene(run, file);
  fit_tank(run, scene);
  const Units units(scene);
  SphJob job = load(run, scene, units);
  run.execute(job, double(job.count) * job.steps);
  if (job.is_crowded != 0) {
    throw InputError(
        "a particle has more than {} neighbours, so they are not {:g} m apart; give their spacing",
        SPH_MOST_NEIGHBOURS - 2, scene.spacing);
  }

  for (const SphParticle& particle : run.view(job.particles, job.count)) {
    scene.drops.at(particle.number) = {Vector3::of(particle.position) * units.length,
                                       Vector3::of(particle.velocity) * units.speed,
                                       std::max(particle.excess, 0.0F) * units.pressure};
  }
  run.show("particles", job.count);
  run.show("seconds simulated", job.steps * kTimeStep * units.length / units.speed);
  run.save_image("picture", [&] { return draw(scene); });
  run.save("particles", [&] {
    std::vector<float> cells;
    for (const auto& [p, v, pressure] : scene.drops) {
      for (const double cell : {p.x, p.y, p.z, v.x, v.y, v.z, pressure}) cells.push_back(cell);
    }
    return format_table(cells, 7, "x,y,z,vx,vy,vz,pressure");
  });
  if (!run.is_checked()) return;
  check_last_step(run, job);
  if (scene.comes_to_rest) check_rest(run, scene);
}

Workload describe() {
  return {
      .summary = "water in a tank, by smoothed particles whose neighbours are found in Z-order",
      .unit = "particle step",
      .reference = "sums over all pairs, and hydrostatic pressure",
      .inputs = {{"particles",
                  "CSV of x, y, z (up), and optionally vx, vy, vz and the pressure, in SI units"}},
      .outputs = {{"picture", "the tank from the side, darker with pressure", true},
                  {"particles", "all seven columns after the last step, in the same order"}},
      .parameters = {{"particles", "about how many to make up", 8, 1e6, {100, 3000, 12'000}},
                     {"steps", "of time", 1, 1e7, {2, 3, 12}},
                     {"spacing", "between particles at rest, in metres", 1e-6, 1e3, {0.02}},
                     {"viscosity", "Monaghan's alpha", 0, 1, {0.1}},
                     {"tank-x", "its length in metres; 0 to fit the particles", 0, 1e6, {0}},
                     {"tank-y", "its width, likewise", 0, 1e6, {0}},
                     {"tank-z", "its height; 0 for well above the water", 0, 1e6, {0}}},
      .choices = {{"scene", {"dam", "rest"}}},
      .run = run};
}

}  // namespace paag::workloads::sph
