// Usage: scenes-paag FOLDER WIDTH HEIGHT SCENE...; likewise scenes-mesa.
// Writes FOLDER/SCENE.png for each scene. "features" stands for all of those, and "transcript"
// prints.
#include <GL/osmesa.h>
#include <fmt/core.h>

#include <span>
#include <vector>

#include "support/error.h"
#include "support/files.h"
#include "tests/render/scenes.h"

namespace paag::scenes {
namespace {

Image draw(Scene scene, uint32_t width, uint32_t height) {
  Image frame{width, height, 4, std::string(width * height * 4, '\0')};
  OSMesaContext context = OSMesaCreateContextExt(OSMESA_RGBA, 24, 8, 0, nullptr);
  if (context == nullptr || OSMesaMakeCurrent(context, frame.samples.data(), GL_UNSIGNED_BYTE,
                                              width, height) == GL_FALSE) {
    throw InputError("there is no context");
  }
  OSMesaPixelStore(OSMESA_Y_UP, GL_FALSE);
  // Mesa may give a new context the buffers of the last.
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT | GL_STENCIL_BUFFER_BIT);
  scene();
  glFinish();
  if (const GLenum error = glGetError()) throw InputError("the scene gave error {:#x}", error);
  OSMesaDestroyContext(context);
  return frame;
}

void run(std::span<char*> words) {
  if (words.size() < 4) throw InputError("give a folder, a width, a height and scenes");
  const std::filesystem::path folder = words[0];
  const uint32_t width = std::stoi(words[1]), height = std::stoi(words[2]);
  std::filesystem::create_directories(folder);
  const auto save = [&](const std::string& name, Scene scene) {
    const std::filesystem::path file = folder / (name + ".png");
    write_file(file, encode_image(draw(scene, width, height), file));
  };
  for (const std::string name : words.subspan(3)) {
    if (name == "transcript") {
      draw(print_transcript, width, height);
    } else if (name == "features") {
      for (const auto& [feature, scene] : features()) save(feature, scene);
    } else {
      save(name, pictures().contains(name) ? pictures().at(name) : features().at(name));
    }
  }
}

}  // namespace
}  // namespace paag::scenes

int main(int argc, char** argv) {
  try {
    paag::scenes::run({argv + 1, argv + argc});
    return 0;
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", argv[0], error.what());
    return 1;
  }
}
