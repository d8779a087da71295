#include "tools/paag-render/model.h"

#include <assimp/DefaultIOSystem.h>
#include <assimp/GltfMaterial.h>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <algorithm>
#include <assimp/Importer.hpp>
#include <cmath>
#include <functional>
#include <map>
#include <set>
#include <span>

#include "support/byte_order_mark.h"
#include "support/error.h"
#include "support/extension.h"
#include "support/files.h"
#include "support/isolation.h"
#include "support/text.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

// Faces that meet at a sharper angle than this, in degrees, get normals of their own.
constexpr float kCrease = 80;

constexpr size_t kMostMeshBytes = size_t{1024} * kMiB;

// The mesh library takes the blanks at the end of a line for part of the file's name before them.
std::string without_last_blanks(std::string name) {
  return name.erase(name.find_last_not_of(" \t") + 1);
}

// The mesh library goes on without a file of materials that it cannot open, and says nothing.
class WatchedFiles : public Assimp::DefaultIOSystem {
 public:
  explicit WatchedFiles(std::vector<std::string>& missing) : missing_(missing) {}

  Assimp::IOStream* Open(const char* name, const char* mode) override {
    const std::string file = without_last_blanks(name);
    Assimp::IOStream* stream = fs::is_regular_file(file)
                                   ? without_mark(file, DefaultIOSystem::Open(file.c_str(), mode))
                                   : nullptr;
    if (extension_of(file) != ".mtl") return stream;
    if (stream == nullptr) missing_.emplace_back(file);
    if (stream != nullptr) missing_.clear();  // it tries several places for one
    return stream;
  }

 private:
  // The library takes a byte-order mark for part of the first line, and so loses a vertex.
  static Assimp::IOStream* without_mark(const fs::path& file, Assimp::IOStream* opened) {
    std::unique_ptr<Assimp::IOStream> stream(opened);
    if (!stream || extension_of(file) == ".bin") return stream.release();
    std::string first(kByteOrderMark.size(), '\0');
    stream->Read(first.data(), 1, first.size());
    if (first != kByteOrderMark) {
      stream->Seek(0, aiOrigin_SET);
      return stream.release();
    }
    const size_t size = stream->FileSize() - kByteOrderMark.size();
    auto* bytes = new uint8_t[size];
    return new Assimp::MemoryIOStream(bytes, stream->Read(bytes, 1, size), true);
  }

  std::vector<std::string>& missing_;
};

// Gives its extension, in lower case.
std::string check_file(const fs::path& path) {
  std::string extension = extension_of(path);
  if (!std::set<std::string>{".obj", ".gltf", ".glb", ".ply", ".stl"}.contains(extension)) {
    throw InputError("cannot tell the format of '{}'; give an .obj, .gltf, .glb, .ply or .stl file",
                     path.string());
  }
  if (read_file(path, kMostMeshBytes).empty()) throw InputError("'{}' is empty", path.string());
  return extension;
}

// The mesh library aborts or never ends on some damaged files, so a child process tries first.
void try_reading(Assimp::Importer& importer, const fs::path& path) {
  const auto read = [&] {
    importer.ReadFile(path, aiProcess_ValidateDataStructure);
    return "";
  };
  if (!try_in_child(2 + fs::file_size(path) / (kMiB / 4), read)) {
    throw InputError("'{}' is truncated or damaged", path.string());
  }
}

bool is_finite(const aiVector3D& v) {
  return std::isfinite(v.x) && std::isfinite(v.y) && std::isfinite(v.z);
}

std::span<aiMesh*> meshes_of(const aiScene& scene) { return {scene.mMeshes, scene.mNumMeshes}; }
std::span<aiFace> faces_of(const aiMesh& mesh) { return {mesh.mFaces, mesh.mNumFaces}; }
std::span<aiVector3D> vertices_of(const aiMesh& mesh) {
  return {mesh.mVertices, mesh.mNumVertices};
}

// The library's later steps sort by position, which a NaN would upset. A face with one collapses.
size_t collapse_broken_faces(const aiScene& scene) {
  size_t broken = 0;
  for (const aiMesh* mesh : meshes_of(scene)) {
    for (const aiFace& face : faces_of(*mesh)) {
      const std::span indices(face.mIndices, face.mNumIndices);
      const auto is_sound = [&](unsigned index) { return is_finite(mesh->mVertices[index]); };
      if (std::ranges::all_of(indices, is_sound)) continue;
      std::ranges::fill(indices, indices.front());
      ++broken;
    }
    const auto sound = std::ranges::find_if(vertices_of(*mesh), is_finite);
    const aiVector3D stand_in = sound == vertices_of(*mesh).end() ? aiVector3D() : *sound;
    std::ranges::replace_if(vertices_of(*mesh), std::not_fn(is_finite), stand_in);
  }
  return broken;
}

// In doubles, since the squares of a model's own units may not fit a float.
void fit_unit_sphere(const aiScene& scene, Model& model) {
  using Place = aiVector3t<double>;
  Place least(HUGE_VAL), most(-HUGE_VAL);
  const auto for_each_vertex = [&](const auto& visit) {
    for (const aiMesh* mesh : meshes_of(scene)) std::ranges::for_each(vertices_of(*mesh), visit);
  };
  for_each_vertex([&](const aiVector3D& vertex) {
    for (int axis = 0; axis < 3; ++axis) {
      least[axis] = std::min<double>(least[axis], vertex[axis]);
      most[axis] = std::max<double>(most[axis], vertex[axis]);
    }
  });
  const Place centre = (least + most) / 2.0;
  const auto offset = [&](const aiVector3D& v) { return Place(v.x, v.y, v.z) - centre; };
  double radius = 0;
  for_each_vertex([&](const aiVector3D& v) { radius = std::max(radius, offset(v).Length()); });
  model.centre = {centre.x, centre.y, centre.z};
  model.radius = radius > 0 ? radius : 1;
  for_each_vertex([&](aiVector3D& v) {
    const Place place = offset(v) / model.radius;
    v.Set(place.x, place.y, place.z);
  });
}

class Reader {
 public:
  Reader(const fs::path& path, const aiScene& scene, Model& model)
      : path_(path), scene_(scene), model_(model) {}

  void add(const aiMesh& mesh) {
    Model::Part part;
    part.corners = mesh.mFaces[0].mNumIndices;
    for (const aiFace& face : faces_of(mesh)) {
      const std::span indices(face.mIndices, face.mNumIndices);
      if (std::ssize(indices) != part.corners || part.corners > 3) continue;
      part.indices.insert(part.indices.end(), indices.begin(), indices.end());
    }
    if (part.indices.empty()) return;
    part.material = material(*scene_.mMaterials[mesh.mMaterialIndex]);
    if (!mesh.HasTextureCoords(0)) part.material.texture.reset();
    // Plain white, which files without a material get, would lose its shape under the light.
    if (!part.material.texture && !mesh.HasVertexColors(0) &&
        part.material.diffuse == Model::Colour{1, 1, 1, 1}) {
      part.material.diffuse = {0.7F, 0.7F, 0.7F, 1};
    }
    for (unsigned i = 0; i < mesh.mNumVertices; ++i) {
      part.positions.push_back({mesh.mVertices[i].x, mesh.mVertices[i].y, mesh.mVertices[i].z});
      if (mesh.HasNormals()) {
        const aiVector3D normal = aiVector3D(mesh.mNormals[i]).NormalizeSafe();
        part.normals.push_back({normal.x, normal.y, normal.z});
      }
      if (const aiColor4D* colours = mesh.mColors[0]) {
        part.colours.push_back({colours[i].r, colours[i].g, colours[i].b, colours[i].a});
      }
      if (part.material.texture) {
        part.coordinates.push_back({mesh.mTextureCoords[0][i].x, mesh.mTextureCoords[0][i].y});
      }
    }
    model_.parts.push_back(std::move(part));
  }

 private:
  Model::Material material(const aiMaterial& given) {
    Model::Material made;
    aiColor3D colour;
    if (given.Get(AI_MATKEY_COLOR_DIFFUSE, colour) == AI_SUCCESS) {
      made.diffuse = {colour.r, colour.g, colour.b, 1};
    }
    given.Get(AI_MATKEY_OPACITY, made.diffuse[3]);
    given.Get(AI_MATKEY_SHININESS, made.shininess);
    if (made.shininess > 0 && given.Get(AI_MATKEY_COLOR_SPECULAR, colour) == AI_SUCCESS) {
      made.specular = {colour.r, colour.g, colour.b, 1};
    }

    aiString text;
    made.blended = made.diffuse[3] < 1;
    if (given.Get(AI_MATKEY_GLTF_ALPHAMODE, text) == AI_SUCCESS) {
      made.blended = text == aiString("BLEND");
      if (text == aiString("MASK")) {
        given.Get(AI_MATKEY_GLTF_ALPHACUTOFF, made.alpha_cutoff.emplace(0.5F));
      }
    }
    std::array<aiTextureMapMode, 3> modes{};
    if (given.GetTexture(aiTextureType_DIFFUSE, 0, &text, nullptr, nullptr, nullptr, nullptr,
                         modes.data()) == AI_SUCCESS) {
      made.texture = texture(without_last_blanks(text.C_Str()));
    }
    for (int axis = 0; axis < 2; ++axis) {
      if (modes[axis] == aiTextureMapMode_Clamp) made.wrap[axis] = Model::Wrap::Clamp;
      if (modes[axis] == aiTextureMapMode_Mirror) made.wrap[axis] = Model::Wrap::Mirror;
    }
    return made;
  }

  std::optional<size_t> texture(std::string name) {
    const auto [known, is_new] = textures_.try_emplace(name);
    if (!is_new) return known->second;
    try {
      // A height of 0 marks the bytes of an image file, which is all that these formats embed.
      if (const aiTexture* within = scene_.GetEmbeddedTexture(name.c_str())) {
        const std::string file(reinterpret_cast<const char*>(within->pcData), within->mWidth);
        model_.textures.push_back(decode_image(file, path_.string() + " " + name));
      } else {
        std::ranges::replace(name, '\\', '/');
        model_.textures.push_back(read_image((path_.parent_path() / name).lexically_normal()));
      }
      known->second = model_.textures.size() - 1;
    } catch (const InputError& error) {
      model_.warnings.push_back(fmt::format("{}; going on without that texture", error.what()));
    }
    return known->second;
  }

  const fs::path& path_;
  const aiScene& scene_;
  Model& model_;
  std::map<std::string, std::optional<size_t>> textures_;
};

}  // namespace

Model read_model(const fs::path& path) {
  // The normals in STL files are often wrong; the order of the corners says the same.
  const unsigned normals = check_file(path) == ".stl"
                               ? aiProcess_ForceGenNormals | aiProcess_GenNormals
                               : aiProcess_GenSmoothNormals;
  std::vector<std::string> missing;
  Assimp::Importer importer;
  importer.SetIOHandler(new WatchedFiles(missing));
  importer.SetPropertyFloat(AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, kCrease);
  const auto checked = [&](const aiScene* scene) -> const aiScene& {
    if (scene != nullptr) return *scene;
    throw InputError("'{}' is not a sound mesh: {}", path.string(), importer.GetErrorString());
  };

  try_reading(importer, path);
  const aiScene& read = checked(importer.ReadFile(path, aiProcess_ValidateDataStructure));
  Model model;
  size_t broken = collapse_broken_faces(read);
  const aiScene& placed = checked(importer.ApplyPostProcessing(aiProcess_PreTransformVertices));
  broken += collapse_broken_faces(placed);
  fit_unit_sphere(placed, model);
  const aiScene& scene = checked(importer.ApplyPostProcessing(
      aiProcess_Triangulate | aiProcess_SortByPType | normals | aiProcess_JoinIdenticalVertices |
      aiProcess_ImproveCacheLocality));

  if (!missing.empty()) {
    model.warnings.push_back(
        fmt::format("cannot read '{}'; going on without its materials", missing.front()));
  }
  if (broken != 0) {
    model.warnings.push_back(
        fmt::format("leaving out {} of the faces of '{}', whose vertices are not all finite",
                    with_commas(broken), path.string()));
  }
  Reader reader(path, scene, model);
  for (const aiMesh* mesh : meshes_of(scene)) {
    if (mesh->HasFaces()) reader.add(*mesh);
  }
  if (model.parts.empty()) throw InputError("'{}' has nothing to draw", path.string());
  return model;
}

}  // namespace paag
