// Frames against Mesa's and against each other, and the session under the library.
#include <llvm/Support/JSON.h>

#include <set>

#include "runtime/device/image.h"
#include "runtime/device/session.h"
#include "support/error.h"
#include "tests/render/scenes.h"
#include "tests/tools/shell.h"

namespace paag {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

constexpr size_t kFeatureSheets = 11;

class Rendering : public ShellTest {
 protected:
  std::map<std::string, Image> draw(const std::string& program, const std::string& size_and_scenes,
                                    const std::string& options = "") {
    succeed(fmt::format("rm -rf frames; PAAG_OPTIONS='--stats run.json {}' {} frames {}", options,
                        program, size_and_scenes));
    std::map<std::string, Image> frames;
    for (const fs::directory_entry& file : fs::directory_iterator(path("frames"))) {
      frames[file.path().stem()] = read_image(file);
    }
    return frames;
  }

  llvm::json::Object statistics() const {
    return *llvm::cantFail(llvm::json::parse(read("run.json"))).getAsObject();
  }
  int64_t cycles() const { return statistics().getInteger("cycles").value(); }

  int64_t pes_of(llvm::StringRef stage) const {
    const llvm::json::Object all = statistics();
    for (const llvm::json::Value& one : *all.getObject("opengl")->getArray("stages")) {
      if (one.getAsObject()->getString("name") == stage) {
        return one.getAsObject()->getInteger("pes").value();
      }
    }
    return -1;
  }

  // The share of pixels with every channel within 2 of Mesa's.
  void expect_like_mesa(const std::string& scenes, size_t count, double least_share) {
    const auto theirs = draw("scenes-mesa", "640 480 " + scenes);
    const auto ours = draw("scenes-paag", "640 480 " + scenes);
    ASSERT_EQ(theirs.size(), count);
    for (const auto& [name, expected] : theirs) {
      const Image& frame = ours.at(name);
      size_t near = 0;
      std::set<std::array<uint8_t, 4>> colours;
      for (size_t pixel = 0; pixel < frame.width * frame.height; ++pixel) {
        const auto a = rgba(frame, pixel), b = rgba(expected, pixel);
        near += std::ranges::equal(a, b, [](int x, int y) { return std::abs(x - y) <= 2; });
        if (pixel % 7 == 0) colours.insert(b);
      }
      const double share = static_cast<double>(near) / (frame.width * frame.height);
      fmt::print("{}: {:.4f}% of pixels are near Mesa's\n", name, 100 * share);
      EXPECT_GE(share, least_share) << name;
      EXPECT_TRUE(colours.size() > 30 || name == "seams") << name << " shows next to nothing";
    }
  }

  // An image file drops the channels that it does not need.
  static std::array<uint8_t, 4> rgba(const Image& image, size_t pixel) {
    const auto* samples = reinterpret_cast<const uint8_t*>(&image.samples[pixel * image.channels]);
    const int step = image.channels > 2 ? 1 : 0;
    return {samples[0], samples[step], samples[2 * step],
            image.channels % 2 == 0 ? samples[image.channels - 1] : uint8_t{255}};
  }
};

TEST_F(Rendering, PicturesAreMesas) {
  expect_like_mesa("gears spider bunny near layers shadows", 6, 0.9995);
}

TEST_F(Rendering, EachFeatureIsMesas) { expect_like_mesa("features", kFeatureSheets, 0.9995); }

TEST_F(Rendering, QueriesAndErrorsAreMesas) {
  const std::string expected = succeed("scenes-mesa frames 16 8 transcript");
  EXPECT_GT(std::ranges::count(expected, '\n'), 700);
  EXPECT_EQ(succeed("scenes-paag frames 16 8 transcript"), expected);
}

// Twelve meshes each add 1 to the red of what they cover.
TEST_F(Rendering, SharedEdgesLeaveNoGapAndCoverNothingTwice) {
  for (const char* size : {"56 28", "211 97", "4096 31", "33 1500"}) {
    const Image frame = draw("scenes-paag", fmt::format("{} seams", size)).at("seams");
    for (size_t pixel = 0; pixel < frame.width * frame.height; ++pixel) {
      ASSERT_EQ(rgba(frame, pixel)[0], 12) << size << ", pixel " << pixel;
    }
  }
}

TEST_F(Rendering, EveryMappingAndArrayGivesTheSameFrames) {
  const std::string scenes = "131 77 features near shadows";
  const auto expected = draw("scenes-paag", scenes, "--pes 1x1");
  ASSERT_EQ(expected.size(), kFeatureSheets + 2);
  for (const char* options :
       {"--pes 5x7", "--pes 2x3 --mode=simd", "--pes 1x2 --threads 8",
        "--mapping=pipeline --pes 1x1", "--mapping=pipeline --pes 3x1",
        "--mapping=pipeline --pes 3x3 --set channel.depth=1 --set pe.scratchpad_kib=2",
        "--mapping=combined --pes 3x5 --threads 2",
        "--mapping=combined --pes 2x2 --set memory.line_bytes=128"}) {
    for (const auto& [name, frame] : draw("scenes-paag", scenes, options)) {
      EXPECT_TRUE(frame == expected.at(name)) << name << " with " << options;
    }
  }
}

TEST_F(Rendering, BothEnginesTakeTheSameCycles) {
  for (const std::string options : {"--mapping=combined", "--mode=simd"}) {
    const auto fast = draw("scenes-paag", "40 30 gears", options);
    const int64_t fast_cycles = cycles();
    EXPECT_TRUE(draw("scenes-paag", "40 30 gears", options + " --engine=reference") == fast);
    EXPECT_EQ(cycles(), fast_cycles) << options;
  }
}

TEST_F(Rendering, StagesGetPesByTheirLoad) {
  draw("scenes-paag", "320 240 near", "--mapping=combined");
  EXPECT_GE(pes_of("shade"), 2 * pes_of("merge"));
  draw("scenes-paag", "32 24 near", "--mapping=pipeline");
  for (const char* stage : {"transform", "light", "set-up", "shade"}) EXPECT_EQ(pes_of(stage), 1);
  EXPECT_EQ(pes_of("bin"), 0);
}

TEST_F(Rendering, TheBunnyKeepsItsCycles) {
  const auto cycles_on = [&](const char* pes) {
    succeed(fmt::format(
        "paag-render /usr/share/glmark2/models/bunny.obj -o {0}.ppm --pes {0} --stats run.json",
        pes));
    return cycles();
  };
  const int64_t alone = cycles_on("1x1"), sixteen = cycles_on("4x4");
  EXPECT_LE(sixteen, 5'000'000);
  EXPECT_GE(alone, 14 * sixteen);
  EXPECT_GE(alone, 48 * cycles_on("8x8"));
  succeed("cmp 1x1.ppm 4x4.ppm && cmp 1x1.ppm 8x8.ppm");
}

class Sessions : public ShellTest {
 protected:
  std::unique_ptr<Session> start(std::vector<std::string> words) {
    compile(R"(#include <paag.h>
               int main(void) {
                 for (uintptr_t answer = 0;;) answer = 2 * *(int*)paag_next_job(answer);
               })");
    return std::make_unique<Session>("doubler", read("kernel.elf"),
                                     parse_options(std::move(words)));
  }
};

TEST_F(Sessions, FreedMemoryComesBackZeroedAndNeverOverlaps) {
  const auto session = start({"--set", "memory.heap_mib=4"});
  scenes::Random random(1);
  std::vector<DeviceBuffer> buffers(20);
  for (int step = 0; step < 2000; ++step) {
    const uint8_t slot = random.below(buffers.size());
    DeviceBuffer& buffer = buffers[slot];
    ASSERT_EQ(std::count(buffer.data(), buffer.data() + buffer.size(), slot + 1), buffer.size());
    buffer = session->allocate(random.below(50'000), "a buffer");
    ASSERT_EQ(buffer.address() % 64, 0);
    ASSERT_EQ(std::count(buffer.data(), buffer.data() + buffer.size(), 0), buffer.size());
    std::fill_n(buffer.data(), buffer.size(), slot + 1);
  }
  EXPECT_THROW(session->allocate(5 * kMiB, "too much"), InputError);
}

TEST_F(Sessions, AFaultEndsAllJobsAndShowsInTheStatistics) {
  const auto session = start({"--stats", path("run.json")});
  session->set_section([](llvm::json::OStream& json) { json.attribute("own", 7); });
  const DeviceBuffer number = session->upload<int>(std::array{21}, "a number");
  EXPECT_EQ(session->run(number.address()).answer, 42);
  for (const Address job : {Address{0}, number.address()}) {
    EXPECT_THAT([&] { session->run(job); },
                testing::ThrowsMessage<DeviceStopped>(HasSubstr("kernel.c:3")));
  }
  session->finish();
  EXPECT_THAT(read("run.json"),
              testing::AllOf(HasSubstr("\"status\": 122"), HasSubstr("\"own\": 7")));
}

}  // namespace
}  // namespace paag
