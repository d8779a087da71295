// paag-render: draws a mesh on the array, and tells what that cost.
#include <GL/osmesa.h>

#include <charconv>
#include <chrono>
#include <cmath>
#include <numeric>

#include "runtime/opengl/renderer.h"
#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/paag-render/viewer.h"
#include "tools/run_tool.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

constexpr ExtraOption kExtraOptions[]{
    {"output,o", "FILE.png", "the frame; also .jpg, .ppm or .tif"},
    {"size", "WxH", "its pixels, up to 4096x4096 (640x480)"},
    {"camera", "AZIMUTH,ELEVATION", "degrees to the right of the model's +z, and up (20,15)"},
    {"zoom", "FACTOR", "moves the camera closer; at 1 the model just fits (1)"},
    {"fov", "DEGREES", "the vertical field of view (35)"},
    {"light", "AZIMUTH,ELEVATION", "degrees to the right of the camera, and up (-30,40)"},
    {"background", "R,G,B", "from 0 to 255 (31,36,46)"},
    {"faces", "both|front", "front culls those that face away (both)"},
    {"turntable", "N", "N frames around the model, as FILE-000.png and so on"}};

constexpr RunTool kTool{
    .name = "paag-render",
    .purpose = "Draws an OBJ, glTF, PLY or STL file with the 3D pipeline on the array.",
    .examples = R"(  paag-render bunny.obj -o bunny.png
  paag-render spider.obj -o spider.png --turntable 36 --pes 8x8 --mapping=combined
)",
    .extra_options = kExtraOptions,
    .usage = "MODEL -o FILE.png [OPTIONS]"};

struct Range {
  double least, most;
  bool whole = false;
};

// Leaves the values as they are if the option is not given.
template <class... Values>
void read_numbers(const Options& options, const std::string& name, Range range, char separator,
                  Values&... values) {
  const auto given = options.extra.find(name);
  if (given == options.extra.end()) return;
  const std::string text = given->second + separator;
  const char* next = text.c_str();
  const auto read = [&](auto& value) {
    double number = 0;
    const auto [end, error] = std::from_chars(next, text.c_str() + text.size(), number);
    if (error != std::errc() || *end != separator ||
        !(number >= range.least && number <= range.most) ||
        (range.whole && number != std::floor(number))) {
      return false;
    }
    next = end + 1;
    value = number;
    return true;
  };
  if ((read(values) && ...) && *next == '\0') return;
  const auto option = std::ranges::find(kExtraOptions, name, &ExtraOption::name);
  throw InputError("--{} takes {}, {}from {} to {}, not '{}'", name, option->value_name,
                   range.whole ? "whole and " : "", range.least, range.most, given->second);
}

View read_view(const Options& options) {
  constexpr Range kDegrees{-360, 360};
  View view;
  read_numbers(options, "size", {1, render::kLargestSide, true}, 'x', view.width, view.height);
  read_numbers(options, "camera", kDegrees, ',', view.camera.azimuth, view.camera.elevation);
  read_numbers(options, "light", kDegrees, ',', view.light.azimuth, view.light.elevation);
  read_numbers(options, "zoom", {0.01, 100}, ',', view.zoom);
  read_numbers(options, "fov", {1, 170}, ',', view.field_of_view);
  if (options.extra.contains("background")) {
    auto& [red, green, blue, alpha] = view.background;
    read_numbers(options, "background", {0, UINT8_MAX, true}, ',', red, green, blue);
    for (float* part : {&red, &green, &blue}) *part /= UINT8_MAX;
  }
  if (const auto faces = options.extra.find("faces"); faces != options.extra.end()) {
    view.culled = faces->second == "front";
    if (!view.culled && faces->second != "both") {
      throw InputError("--faces must be both or front, not '{}'", faces->second);
    }
  }
  return view;
}

// One for each frame.
std::vector<fs::path> read_destinations(const Options& options) {
  constexpr int kMostFrames = 1000;
  if (options.files.size() != 1 || !options.extra.contains("output")) {
    throw InputError("give one model and a frame to write, as in: {}", kTool.usage);
  }
  if (!options.inputs.empty() || !options.outputs.empty() || !options.arguments.empty()) {
    throw InputError("--in, --out and -- are for paag-sim");
  }
  const fs::path output = options.extra.at("output");
  check_image_extension(output);
  int frames = 0;
  read_numbers(options, "turntable", {1, kMostFrames, true}, ',', frames);
  std::vector<fs::path> files(std::max(frames, 1), output);
  for (int frame = 0; frame < frames; ++frame) {
    files[frame].replace_filename(
        fmt::format("{}-{:03}{}", output.stem().string(), frame, output.extension().string()));
  }
  check_result_files(options, files, {options.files.front()});
  return files;
}

std::string summary(const gl::Renderer& renderer, const Settings& settings, size_t frames,
                    double seconds) {
  // Beyond this share of its bandwidth, DRAM limits the frame more than any stage does.
  constexpr double kBusyDram = 0.7;
  const gl::RenderStatistics& statistics = renderer.statistics();
  const auto each = [&](uint64_t total) { return with_commas(total / frames); };
  const double work = std::accumulate(statistics.loads.begin(), statistics.loads.end(), 0.0);
  std::string text =
      fmt::format("{} vertices and {} primitives a frame, on {}x{} PEs, mapping {}\n",
                  each(statistics.vertices), each(statistics.primitives), settings.array_rows,
                  settings.array_cols, name_of(renderer.mapping()));
  text += fmt::format("  {:<10} {:>16} {:>6} {:>5}\n", "stage", "cycles a frame", "share", "PEs");
  for (size_t stage = 0; stage < render::kStageCount; ++stage) {
    if (statistics.pes[stage] == 0) continue;
    text += fmt::format("  {:<10} {:>16} {:>5.0f}% {:>5}\n", gl::kStageNames[stage],
                        each(statistics.loads[stage]), 100 * statistics.loads[stage] / work,
                        statistics.pes[stage]);
  }
  const double dram = static_cast<double>(statistics.counters[Counter::DramReadBytes] +
                                          statistics.counters[Counter::DramWriteBytes]) /
                      settings.dram_bytes_per_cycle / statistics.cycles;
  text += fmt::format("  {} cycles a frame: {:.1f} frames/s at {} MHz\n", each(statistics.cycles),
                      1e6 * settings.array_clock_mhz * frames / statistics.cycles,
                      settings.array_clock_mhz);
  text += fmt::format("  bottleneck: {}; DRAM is {:.0f}% busy\n",
                      dram > kBusyDram ? "memory" : gl::kStageNames[statistics.bottleneck()],
                      100 * dram);
  return text + fmt::format("  simulated in {:.2f} s a frame\n", seconds / frames);
}

int render_model(const Options& options) {
  View view = read_view(options);
  const std::vector<fs::path> destinations = read_destinations(options);
  const Model model = read_model(options.files.front());
  for (const std::string& warning : model.warnings) kTool.say(warning);

  gl::Renderer& renderer = gl::Renderer::instance(&options);
  Image frame{static_cast<uint32_t>(view.width), static_cast<uint32_t>(view.height), 3, {}};
  frame.samples.resize(frame.width * frame.height * frame.channels);
  const std::unique_ptr<osmesa_context, void (*)(OSMesaContext)> context(
      OSMesaCreateContext(OSMESA_RGB, nullptr), OSMesaDestroyContext);
  if (OSMesaMakeCurrent(context.get(), frame.samples.data(), GL_UNSIGNED_BYTE, view.width,
                        view.height) == GL_FALSE) {
    return kRefusedStatus;
  }
  OSMesaPixelStore(OSMESA_Y_UP, GL_FALSE);

  const Viewer viewer(model);
  std::chrono::duration<double> simulating{};
  for (const fs::path& destination : destinations) {
    const auto start = std::chrono::steady_clock::now();
    viewer.draw(view);
    glFinish();
    simulating += std::chrono::steady_clock::now() - start;
    if (glGetError() != GL_NO_ERROR) return kRefusedStatus;  // the library has said why
    write_file(destination, encode_image(frame, destination));
    view.camera.azimuth += 360.0F / destinations.size();
  }
  if (!options.quiet) {
    fmt::print(stderr, "paag-render: {}",
               summary(renderer, options.settings, destinations.size(), simulating.count()));
  }
  return renderer.session().finish();
}

}  // namespace
}  // namespace paag

int main(int argc, char** argv) { return paag::kTool.main(argc, argv, paag::render_model); }
