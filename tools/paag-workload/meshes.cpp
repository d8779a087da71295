#include "tools/paag-workload/meshes.h"

#include <numeric>

#include "tools/paag-render/model.h"
#include "tools/paag-workload/pictures.h"

namespace paag::workloads {

// By the formula of Van Oosterom and Strackee.
double Facet::solid_angle(Vector3 eye) const {
  const Vector3 p = (a - eye).unit(), q = (b - eye).unit(), r = (c - eye).unit();
  return 2 * std::atan2(p.dot(q.cross(r)), 1 + p.dot(q) + q.dot(r) + r.dot(p));
}

Mesh read_mesh(const std::filesystem::path& path) {
  const Model model = read_model(path);
  for (const std::string& warning : model.warnings) {
    fmt::print(stderr, "paag-workload: {}\n", warning);
  }
  const Vector3 centre{model.centre[0], model.centre[1], model.centre[2]};
  Mesh mesh;
  for (const Model::Part& part : model.parts) {
    const auto corner = [&](size_t index) {
      const Model::Vector& place = part.positions[part.indices[index]];
      return Vector3{place[0], place[1], place[2]} * model.radius + centre;
    };
    for (size_t i = 0; part.corners == 3 && i + 2 < part.indices.size(); i += 3) {
      const Model::Colour& colour =
          part.colours.empty() ? part.material.diffuse : part.colours[part.indices[i]];
      const Facet facet{corner(i), corner(i + 1), corner(i + 2), {colour[0], colour[1], colour[2]}};
      if (facet.area() > 1e-6 * facet.longest_edge() * facet.longest_edge()) mesh.push_back(facet);
    }
  }
  if (mesh.empty()) throw InputError("'{}' has no triangles", path.string());
  return mesh;
}

void add_grid(Mesh& mesh, int across, int up, const std::function<Vector3(int, int)>& point) {
  for (int i = 0; i < across; ++i) {
    for (int j = 0; j < up; ++j) {
      mesh.push_back({point(i, j), point(i + 1, j), point(i, j + 1)});
      mesh.push_back({point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)});
    }
  }
}

void add_wedge(Mesh& mesh, int divisions, const std::function<Vector3(int, int)>& point) {
  for (int i = 0; i < divisions; ++i) {
    for (int j = 0; i + j < divisions; ++j) {
      mesh.push_back({point(i, j), point(i + 1, j), point(i, j + 1)});
      if (i + j + 1 < divisions)
        mesh.push_back({point(i + 1, j), point(i + 1, j + 1), point(i, j + 1)});
    }
  }
}

Ball ball_around(const Mesh& mesh) {
  Vector3 low = mesh.front().a, high = low;
  for (const Facet& facet : mesh) {
    for (const Vector3 p : {facet.a, facet.b, facet.c}) {
      low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
      high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
  }
  Ball ball{(low + high) * 0.5, 0};
  for (const Facet& facet : mesh) {
    for (const Vector3 p : {facet.a, facet.b, facet.c})
      ball.radius = std::max(ball.radius, (p - ball.centre).length());
  }
  return ball;
}

double volume_of(const Mesh& mesh) {
  double volume = 0;
  for (const Facet& facet : mesh) volume += facet.area_vector().dot(facet.a - mesh.front().a) / 3;
  return volume;
}

Image mesh_picture(const Mesh& mesh, std::span<const double> values) {
  constexpr uint32_t kSide = 640;
  const Vector3 to_eye = Vector3{0.6, -1, 0.55}.unit();
  const Vector3 right = Vector3{0, 0, 1}.cross(to_eye).unit(), up = to_eye.cross(right);
  const Ball ball = ball_around(mesh);
  const auto [least, most] = std::ranges::minmax(values);
  std::vector<size_t> order(mesh.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::sort(order, {}, [&](size_t i) { return mesh[i].centroid().dot(to_eye); });

  Image picture = blank_picture(kSide, kSide, {255, 255, 255});
  for (const size_t i : order) {
    const double facing = mesh[i].area_vector().unit().dot(to_eye);
    if (facing <= 0) continue;
    const Facet flat = mesh[i].moved([&](Vector3 p) {
      const Vector3 offset = (p - ball.centre) * (0.48 * kSide / ball.radius);
      return Vector3{kSide / 2.0 + offset.dot(right), kSide / 2.0 - offset.dot(up)};
    });
    const double level = most > least ? (values[i] - least) / (most - least) : 0.5;
    const auto sample = [&](double peak) {
      return uint8_t((0.8 + 0.2 * facing) * std::max(40.0, 255 - 430 * std::abs(level - peak)));
    };
    // Lines from one corner, so close together that they leave no gap.
    const int lines = 1 + 3 * flat.longest_edge();
    for (int line = 0; line <= lines; ++line) {
      const Vector3 end = flat.b + (flat.c - flat.b) * (double(line) / lines);
      draw_line(picture, flat.a.x, flat.a.y, end.x, end.y, {sample(0.9), sample(0.5), sample(0.1)});
    }
    for (const auto& [from, to] : {std::pair(flat.a, flat.b), {flat.b, flat.c}, {flat.c, flat.a}})
      draw_line(picture, from.x, from.y, to.x, to.y, {60, 60, 60});
  }
  return picture;
}

}  // namespace paag::workloads
