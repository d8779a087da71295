#include <optional>

#include "kernels/workloads/raytrace/job.h"
#include "tools/paag-workload/meshes.h"

namespace paag::workloads::raytrace {

using std::numbers::pi;

// A tube along a trefoil knot, in stripes.
Mesh make_knot(uint32_t triangles, Random& random) {
  const int around = std::max(3.0, std::sqrt(triangles / 20.0));
  const int length = std::max<int>(3, triangles / (2 * around));
  const double phase = random.uniform(0, 2 * pi);
  const auto spine = [&](double t) {
    const double reach = 2 + std::cos(3 * t + phase);
    return Vector3{reach * std::cos(2 * t), reach * std::sin(2 * t), 1.2 * std::sin(3 * t + phase)};
  };
  Mesh mesh;
  add_grid(mesh, length, around, [&](int i, int j) {
    const double t = 2 * pi * (i % length) / length, turn = 2 * pi * (j % around) / around;
    const Vector3 ahead = (spine(t + 1e-3) - spine(t - 1e-3)).unit();
    const Vector3 side = ahead.cross({0, 0, 1}).unit();
    return spine(t) + (side * std::cos(turn) + ahead.cross(side) * std::sin(turn)) * 0.55;
  });
  const Vector3 colour{random.uniform(0.7, 1), random.uniform(0.1, 0.5), random.uniform(0.1, 0.3)};
  for (size_t i = 0; i < mesh.size(); ++i) {
    if (i / (2 * around) * 24 / length % 2 == 0) mesh[i].colour = colour;
  }
  return mesh;
}

// The mesh fills the unit sphere, and stands on a floor that mirrors.
void set_scene(Run& run, Mesh mesh, RaytraceJob& job) {
  constexpr double kFloorReach = 1.8, kFloorMirror = 0.3;
  const Ball ball = ball_around(mesh);
  std::vector<Triangle3> triangles;
  std::vector<RaytraceSurface> surfaces;
  double floor = 0;
  for (Facet& facet : mesh) {
    facet = facet.moved([&](Vector3 p) { return (p - ball.centre) * (1 / ball.radius); });
    floor = std::min({floor, facet.a.y, facet.b.y, facet.c.y});
  }
  const size_t own = mesh.size();
  add_grid(mesh, 1, 1, [&](int i, int j) {
    return Vector3{kFloorReach * (2 * i - 1), floor - 0.005, kFloorReach * (2 * j - 1)};
  });
  const auto clamped = [](double value) { return float(value > 0 ? std::min(value, 1.0) : 0); };
  for (const Facet& facet : mesh) {
    surfaces.push_back({{clamped(facet.colour.x), clamped(facet.colour.y), clamped(facet.colour.z)},
                        triangles.size() < own ? 0 : float(kFloorMirror)});
    triangles.push_back(facet.rounded());
  }
  job.count = triangles.size();
  job.triangles = run.upload(triangles);
  job.surfaces = run.upload(surfaces);
}

void set_camera(Run& run, RaytraceJob& job) {
  constexpr double kDistance = 3.6, kHalfView = 0.34;
  const double azimuth = run.number("azimuth") * pi / 180,
               elevation = run.number("elevation") * pi / 180;
  const Vector3 back{std::sin(azimuth) * std::cos(elevation), std::sin(elevation),
                     std::cos(azimuth) * std::cos(elevation)};
  const Vector3 right = Vector3{0, 1, 0}.cross(back).unit(), down = right.cross(back);
  job.width = run.whole("width");
  job.height = run.whole("height");
  const double pixel = 2 * kHalfView / std::min(job.width, job.height);
  job.eye = (back * kDistance + down * 0.12).rounded();
  job.right = (right * pixel).rounded();
  job.down = (down * pixel).rounded();
  job.top_left =
      ((right * (1 - job.width) + down * (1 - job.height)) * (pixel / 2) - back).rounded();
  job.to_light = (back * 0.7 + right * -0.6 + Vector3{0, 1, 0}).unit().rounded();
}

// Tries every triangle for every ray.
class Reference {
 public:
  Reference(Run& run, const RaytraceJob& job)
      : job_(job), surfaces_(run.view(job.surfaces, job.count)) {
    for (const Triangle3& triangle : run.view(job.triangles, job.count)) {
      const Facet facet = Facet::of(triangle);
      planes_.push_back(
          {facet, facet.area_vector().unit(), facet.centroid(), facet.longest_edge()});
    }
  }

  // Nothing if a ray comes so close to an edge that rounding decides.
  std::optional<Vector3> colour_at(int x, int y) {
    is_in_doubt_ = false;
    const Vector3 direction =
        Vector3::of(job_.top_left) + Vector3::of(job_.right) * x + Vector3::of(job_.down) * y;
    const Vector3 colour = shade(Vector3::of(job_.eye), direction.unit(), job_.bounces);
    return is_in_doubt_ ? std::nullopt : std::optional(colour);
  }

 private:
  static constexpr double kRounding = 4e-6;

  struct Plane {
    Facet facet;
    Vector3 normal, centre;
    double reach;
  };

  std::pair<const Plane*, double> nearest(Vector3 origin, Vector3 direction) {
    const Plane* found = nullptr;
    double least = HUGE_VAL, least_in_doubt = HUGE_VAL;
    for (const Plane& plane : planes_) {
      const Vector3 aside = (plane.centre - origin).cross(direction);
      if (aside.dot(aside) > plane.reach * plane.reach) continue;
      const double slope = plane.normal.dot(direction);
      const double distance = plane.normal.dot(plane.centre - origin) / slope;
      // How far inside the nearest edge the ray passes.
      double inside = HUGE_VAL;
      const auto& [a, b, c, colour] = plane.facet;
      for (const auto& [from, to] : {std::pair(a, b), {b, c}, {c, a}}) {
        const double moment = (from - origin).cross(to - from).dot(direction);
        inside = std::min(inside, (slope < 0 ? -moment : moment) / (to - from).length());
      }
      if (inside < -kRounding || distance < -kRounding) continue;
      if (inside < kRounding || distance < kRounding || std::abs(distance - least) < kRounding)
        least_in_doubt = std::min(least_in_doubt, distance);
      if (inside >= 0 && distance > 0 && distance < least) {
        found = &plane;
        least = distance;
      }
    }
    is_in_doubt_ |= least_in_doubt < least + kRounding;
    return {found, least};
  }

  Vector3 shade(Vector3 origin, Vector3 direction, int bounces) {
    const auto [plane, distance] = nearest(origin, direction);
    if (plane == nullptr) return Vector3::of(job_.sky);
    const RaytraceSurface& surface = surfaces_[plane - planes_.data()];
    const Vector3 normal = plane->normal * (plane->normal.dot(direction) < 0 ? 1 : -1);
    const Vector3 point = origin + direction * distance + normal * job_.lift;
    const Vector3 to_light = Vector3::of(job_.to_light);
    const bool is_lit = normal.dot(to_light) > 0 && nearest(point, to_light).first == nullptr;
    const double light = job_.ambient + (is_lit ? (1 - job_.ambient) * normal.dot(to_light) : 0);
    const Vector3 matt = Vector3::of(surface.colour) * ((1 - surface.mirror) * light);
    if (bounces == 0 || surface.mirror == 0) return matt;
    const Vector3 mirrored = direction - normal * (2 * direction.dot(normal));
    return matt + shade(point, mirrored, bounces - 1) * surface.mirror;
  }

  const RaytraceJob& job_;
  std::span<const RaytraceSurface> surfaces_;
  std::vector<Plane> planes_;
  bool is_in_doubt_ = false;
};

void check(Run& run, const RaytraceJob& job, std::span<const uint8_t> samples) {
  constexpr uint32_t kMostPairs = 1e8;  // of a pixel and a triangle
  Reference reference(run, job);
  const uint32_t pixels = job.width * job.height;
  const uint32_t tried = std::min(pixels, std::max(kMostPairs / job.count, 200U));
  uint32_t compared = 0;
  double worst = 0;
  for (uint32_t i = 0; i < tried; ++i) {
    const uint32_t pixel = tried == pixels ? i : run.random().below(pixels);
    const std::optional<Vector3> colour = reference.colour_at(pixel % job.width, pixel / job.width);
    if (!colour) continue;
    ++compared;
    for (int k = 0; k < 3; ++k)
      worst = std::max(worst, std::abs(samples[3 * pixel + k] - 255 * (*colour)[k]));
  }
  run.expect_at_least("pixels compared", compared, tried / 2.0);
  run.expect_at_most("largest difference, of 255", worst, 1);
}

void run(Run& run) {
  RaytraceJob job{};
  const auto file = run.input("mesh");
  set_scene(run, file.empty() ? make_knot(run.whole("triangles"), run.random()) : read_mesh(file),
            job);
  set_camera(run, job);
  job.bounces = run.whole("bounces");
  job.sky = {0.55F, 0.7F, 0.9F};
  job.ambient = 0.3F;
  job.lift = 1e-4F;
  const uint64_t size = uint64_t{3} * job.width * job.height;
  job.pixels = run.allocate<uint8_t>(size);
  run.execute(job, 0);

  run.set_work(job.rays);
  run.show("triangles", job.count);
  run.show("nodes of the tree", job.nodes);
  const auto samples = run.view(job.pixels, size);
  run.save_image("picture", [&] {
    return Image{uint32_t(job.width), uint32_t(job.height), 3, {samples.begin(), samples.end()}};
  });
  if (run.is_checked()) check(run, job, samples);
}

Workload describe() {
  return {.summary = "ray tracing with shadows and a mirror, through a k-d tree that it builds",
          .unit = "ray",
          .reference = "tracing without the tree",
          .inputs = {{"mesh", "an OBJ, PLY, STL or glTF file, with y up"}},
          .outputs = {{"picture", "what the camera sees", true}},
          .parameters = {{"triangles", "about how many to make up", 18, 5e5, {150, 3000, 30'000}},
                         {"width", "of the picture", 1, 8192, {32, 224, 640}},
                         {"height", "of the picture", 1, 8192, {24, 168, 480}},
                         {"bounces", "off the mirror; 0 for none", 0, 1, {1}},
                         {"azimuth", "of the camera, in degrees", -360, 360, {20}},
                         {"elevation", "of the camera, in degrees", -89, 89, {22}}},
          .run = run};
}

}  // namespace paag::workloads::raytrace
