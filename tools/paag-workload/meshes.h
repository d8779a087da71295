// Triangles as workloads take them in, make them up and draw them.
#pragma once

#include <numbers>

#include "kernels/abi/geometry.h"
#include "tools/paag-workload/workload.h"

namespace paag::workloads {

// The references compute in double.
struct Vector3 {
  static Vector3 of(Float3 given) { return {given.x, given.y, given.z}; }
  Float3 rounded() const { return {float(x), float(y), float(z)}; }

  double operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
  Vector3 operator+(Vector3 b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector3 operator-(Vector3 b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector3 operator*(double k) const { return {x * k, y * k, z * k}; }
  double dot(Vector3 b) const { return x * b.x + y * b.y + z * b.z; }
  Vector3 cross(Vector3 b) const {
    return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
  }
  double length() const { return std::sqrt(dot(*this)); }
  Vector3 unit() const { return *this * (1 / length()); }

  double x = 0, y = 0, z = 0;
};

struct Facet {
  static Facet of(const Triangle3& given) {
    return {Vector3::of(given.a), Vector3::of(given.b), Vector3::of(given.c)};
  }
  Triangle3 rounded() const { return {a.rounded(), b.rounded(), c.rounded()}; }

  Vector3 centroid() const { return (a + b + c) * (1.0 / 3); }
  Vector3 area_vector() const { return (b - a).cross(c - a) * 0.5; }
  double area() const { return area_vector().length(); }
  double longest_edge() const {
    return std::max({(b - a).length(), (c - b).length(), (a - c).length()});
  }

  // As seen from `eye`: positive from behind.
  double solid_angle(Vector3 eye = {}) const;

  void flip() { std::swap(b, c); }
  Facet moved(const std::function<Vector3(Vector3)>& move) const {
    return {move(a), move(b), move(c), colour};
  }

  Vector3 a, b, c;
  Vector3 colour{0.8, 0.8, 0.8};
};

using Mesh = std::vector<Facet>;

// What paag-render reads, in the file's own units, without triangles of no area. Throws InputError.
Mesh read_mesh(const std::filesystem::path& path);

// Adds the surface that point(i, j) spans for i up to `across` and j up to `up`. It faces the side
// from which i runs to the right and j upwards.
void add_grid(Mesh& mesh, int across, int up, const std::function<Vector3(int, int)>& point);

// The same for the triangle in which i + j is at most `divisions`.
void add_wedge(Mesh& mesh, int divisions, const std::function<Vector3(int, int)>& point);

// A sphere that holds the mesh, about the middle of its bounding box.
struct Ball {
  Vector3 centre;
  double radius;
};
Ball ball_around(const Mesh& mesh);

// Of a closed mesh; negative if it faces inwards.
double volume_of(const Mesh& mesh);

// The triangles that face the eye, with z up, coloured from blue to red by their values.
Image mesh_picture(const Mesh& mesh, std::span<const double> values);

}  // namespace paag::workloads
