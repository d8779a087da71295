// A mesh file, ready to draw: centred on the origin, and within a sphere of radius 1.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "runtime/device/image.h"

namespace paag {

struct Model {
  using Vector = std::array<float, 3>;
  using Colour = std::array<float, 4>;
  enum class Wrap : uint8_t { Repeat, Clamp, Mirror };

  struct Material {
    Colour diffuse{0.8F, 0.8F, 0.8F, 1};
    Colour specular{0, 0, 0, 1};
    float shininess = 0;
    std::optional<size_t> texture;
    std::array<Wrap, 2> wrap{};
    bool blended = false;
    std::optional<float> alpha_cutoff;
  };

  // All but `positions` and `indices` may be empty.
  struct Part {
    Material material;
    int corners = 3;  // 1 for points, 2 for lines
    std::vector<Vector> positions, normals;
    std::vector<Colour> colours;
    std::vector<std::array<float, 2>> coordinates;
    std::vector<uint32_t> indices;
  };

  // Where the origin lies in the file's own units, and how long 1 is there.
  std::array<double, 3> centre{};
  double radius = 1;

  std::vector<Part> parts;
  std::vector<Image> textures;
  std::vector<std::string> warnings;  // about what had to be left out
};

// Throws InputError.
Model read_model(const std::filesystem::path& path);

}  // namespace paag
