// The examples give the host's results on every shape, in both modes and under both engines.
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/JSON.h>

#include <deque>
#include <random>

#include "runtime/device/image.h"
#include "tests/tools/shell.h"

namespace paag {
namespace {

using llvm::json::Object;
using testing::HasSubstr;

class Examples : public ShellTest {
 protected:
  Object statistics(const std::string& file) {
    return std::move(*llvm::cantFail(llvm::json::parse(read(file))).getAsObject());
  }

  // Calls check(workers, standard output) after each run.
  template <class Check>
  void run_everywhere(const std::string& options, Check check) {
    for (const auto& [pes, workers] : {std::pair{"1x1", 1}, {"1x7", 7}, {"3x5", 15}, {"4x4", 16}}) {
      for (const char* mode : {"simd", "mimd"}) {
        std::deque<Object> counters;
        for (const char* engine : {"fast", "reference"}) {
          const std::string command =
              fmt::format("paag-sim kernel.elf --pes {} --mode={} --engine={} --stats run.json {}",
                          pes, mode, engine, options);
          SCOPED_TRACE(command);
          check(workers, succeed(command));
          EXPECT_TRUE(counters.emplace_back(statistics("run.json")).erase("host"));
        }
        EXPECT_TRUE(counters[0] == counters[1]) << pes << ' ' << mode;
      }
    }
  }

  Image save_noise(uint32_t width, uint32_t height, uint32_t channels) {
    Image image{width, height, channels, std::string(size_t{width} * height * channels, 0)};
    std::mt19937 random(width);
    for (char& sample : image.samples) sample = static_cast<char>(100 + random() % 80);
    write("in.png", encode_image(image, "in.png"));
    return image;
  }
};

Image sobel(const Image& image) {
  Image edges = image;
  const int channels = image.channels;
  const int line = image.width * channels;
  for (int i = 0; i < std::ssize(image.samples); ++i) {
    if (channels == 4 && i % 4 == 3) continue;
    const bool inner = i >= line && i < std::ssize(image.samples) - line && i % line >= channels &&
                       i % line < line - channels;
    int across = 0;
    int down = 0;
    for (int tap = 0; inner && tap < 9; ++tap) {
      const int dx = tap % 3 - 1;
      const int dy = tap / 3 - 1;
      const int sample = static_cast<uint8_t>(image.samples[i + dy * line + dx * channels]);
      across += dx * (2 - std::abs(dy)) * sample;
      down += dy * (2 - std::abs(dx)) * sample;
    }
    edges.samples[i] = static_cast<char>(std::min(255, std::abs(across) + std::abs(down)));
  }
  return edges;
}

TEST_F(Examples, EdgesMatchTheFormula) {
  compile_example("edges");
  for (const auto& [width, height, channels] :
       {std::tuple{67, 63, 3}, {31, 5, 1}, {3, 9, 4}, {1, 1, 1}}) {
    const Image expected = sobel(save_noise(width, height, channels));
    run_everywhere("--in src=in.png --out dst=out.png", [&](int /*workers*/, const std::string&) {
      EXPECT_TRUE(read_image(path("out.png")) == expected);
    });
  }
}

TEST_F(Examples, EdgesAreTheSameInManyClusters) {
  compile_example("edges");
  const Image expected = sobel(save_noise(23, 301, 3));
  for (const char* pes : {"5x9", "16x16", "64x64"}) {
    for (const char* mode : {"simd", "mimd"}) {
      succeed(fmt::format(
          "paag-sim kernel.elf --in src=in.png --out dst=out.png --pes {} --mode={}", pes, mode));
      EXPECT_TRUE(read_image(path("out.png")) == expected) << pes << ' ' << mode;
    }
  }
}

TEST_F(Examples, EdgesScaleAndAreCheap) {
  compile_example("edges");
  const size_t bytes = save_noise(512, 512, 3).samples.size();
  const auto launch_cycles = [&](const std::string& pes) {
    succeed("paag-sim kernel.elf --in src=in.png --stats run.json --pes " + pes);
    return statistics("run.json").getInteger("launch_cycles").value();
  };
  const int64_t alone = launch_cycles("1x1");
  EXPECT_LE(alone, 50 * bytes);
  EXPECT_GE(alone, 14 * launch_cycles("4x4"));
}

TEST_F(Examples, TheCascadeMatchesASerialLoop) {
  constexpr int kSamples = 300;
  succeed(
      fmt::format("sed 's/SAMPLES = [0-9]*/SAMPLES = {}/' \"$SOURCE/examples/cascade.c\" >kernel.c"
                  " && paag-cc -O2 kernel.c -o kernel.elf",
                  kSamples));
  std::vector<int> signal(kSamples);
  for (int time = 0; time < kSamples; ++time) signal[time] = time % 700 * 1000;
  for (int filter = 0; filter < 128; ++filter) {
    int level = 0;
    for (int& sample : signal)
      sample = level += static_cast<int>(std::floor((sample - level) * 0.75));
  }
  uint32_t digest = 0;
  for (const int sample : signal) digest = digest * 31 + sample;
  run_everywhere("", [&](int /*workers*/, const std::string& out) {
    EXPECT_EQ(out, fmt::format("{} samples, digest {:08x}\n", kSamples, digest));
  });
}

TEST_F(Examples, LocksAndFlagsFinish) {
  compile_example("locks");
  run_everywhere("", [](int workers, const std::string& out) {
    EXPECT_EQ(out, fmt::format("spin lock {0}, ticket lock {0}, flag {1}\n",
                               10 * workers * (workers + 1) / 2, 7 * workers));
  });
  const Object run = statistics("run.json");
  const Object& region = *run.getArray("regions")->front().getAsObject();
  EXPECT_EQ(region.getString("name"), "spin lock");
  EXPECT_EQ(region.getInteger("entries"), 16);
}

TEST_F(Examples, HelloRunsOnTheLargestArray) {
  compile_example("hello");
  for (const std::string mode : {"simd", "mimd"}) {
    const std::string out = succeed("paag-sim kernel.elf --pes 64x64 --mode=" + mode);
    EXPECT_EQ(std::ranges::count(out, '\n'), 4096 + 1);
    EXPECT_THAT(out, HasSubstr("\nworker 4095 is PE(63,63)\n"));
  }
}

TEST_F(Examples, StatisticsHaveTheDocumentedShape) {
  compile_example("hello");
  const Ran ran = shell("paag-sim kernel.elf --mode=simd --set dram.latency=90 --stats run.json");
  EXPECT_THAT(ran.err,
              testing::ContainsRegex("serial +[0-9,]+ .*greet \\(simd\\) +[0-9,]+ .*issuing"));
  const Object run = statistics("run.json");
  const Object& launch = *run.getArray("launches")->front().getAsObject();
  EXPECT_EQ(run.getInteger("version"), 1);
  EXPECT_EQ(run.getInteger("status"), 0);
  EXPECT_EQ(launch.getString("name"), "greet");
  EXPECT_EQ(launch.getString("mode"), "simd");
  EXPECT_EQ(run.getInteger("cycles"),
            *launch.getInteger("cycles") + *run.getInteger("serial_cycles"));
  EXPECT_GT(run.getInteger("instructions"), launch.getInteger("instructions"));
  EXPECT_EQ(run.getObject("config")->getObject("dram")->getInteger("latency"), 90);
  EXPECT_EQ(run.getObject("host")->getString("engine"), "fast");
  EXPECT_EQ(run.getArray("pes")->size(), 16);
}

TEST_F(Examples, TheDemoDrawsAPictureAndFindsItsEdges) {
  const std::string out = succeed("PAAG_RESULTS=$PWD \"$SOURCE/scripts/demo\"");
  EXPECT_THAT(out,
              testing::ContainsRegex("16 PEs SIMD( +[0-9.]+){4}\n  16 PEs MIMD( +[0-9.]+){4}\n"));
  EXPECT_TRUE(read_image(path("edges.png")) == sobel(read_image(path("spheres.png"))));
}

// The benchmark itself compares each kernel's digest with QEMU's.
TEST_F(Examples, TheBenchmarkKernelsMatchQemu) {
  EXPECT_THAT(succeed("PERCENT=1 REPEATS=1 \"$SOURCE/bench/run\""), HasSubstr("geometric mean"));
}

// A block fenced as `console` shows commands, after "$ ", and what they print.
TEST_F(Examples, TheManualsCommandsPrintWhatItShows) {
  succeed("ln -s \"$SOURCE/examples\" . && mkdir build && ln -s \"$PAAG_BIN\" build/bin");
  int commands = 0;
  for (const char* page :
       {"/README.md", "/docs/running.md", "/docs/debugging.md", "/docs/tutorial.md"}) {
    const std::string text = read_file(PAAG_SOURCE_DIR + std::string(page));
    std::string printed;
    bool in_block = false;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      if (line.starts_with("```")) {
        in_block = line == "```console";
      } else if (in_block && line.starts_with("$ ")) {
        printed = shell("(" + line.substr(2).str() + ") 2>&1").out;
        ++commands;
      } else if (in_block) {
        EXPECT_THAT(printed, HasSubstr(line.split(" simulated in").first.str())) << page;
      }
    }
  }
  EXPECT_GT(commands, 4);
}

}  // namespace
}  // namespace paag
