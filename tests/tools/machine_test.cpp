// The examples of examples/machine, which check themselves, and what a user is told who misuses the
// same parts.
#include <llvm/Support/JSON.h>

#include "tests/tools/shell.h"

namespace paag {
namespace {

using llvm::json::Object;
using testing::ContainsRegex;

class Machine : public ShellTest {
 protected:
  // Runs kernel.elf, and gives its statistics but for the host's.
  Object run(const std::string& options) {
    printed_ = succeed("paag-sim kernel.elf --stats run.json " + options);
    Object statistics =
        std::move(*llvm::cantFail(llvm::json::parse(read("run.json"))).getAsObject());
    statistics.erase("host");
    return statistics;
  }

  static const Object& launch(const Object& statistics, size_t index) {
    return *(*statistics.getArray("launches"))[index].getAsObject();
  }
  static int64_t cycles(const Object& statistics, size_t launch_index) {
    return launch(statistics, launch_index).getInteger("cycles").value();
  }

  void expect_everywhere(const std::string& line) {
    for (const std::string options :
         {"--pes 2x2", "--pes 3x5 --threads 3", "--pes 5x9 --mode=simd",
          "--pes 4x3 --mode=simd --set cluster.rows=1 --set cluster.cols=2"}) {
      const Object fast = run(options);
      EXPECT_THAT(printed_, ContainsRegex(line)) << options;
      EXPECT_TRUE(run(options + " --engine=reference") == fast) << options;
    }
  }

  // Line 4 of kernel.c is the body of `work`, and line 5 that of main.
  void expect_stop(const std::string& work, const std::string& main, int status,
                   const std::string& pattern) {
    compile(
        fmt::format("#include <paag.h>\nPAAG_SCRATCHPAD int pad[4]; volatile int big = 64;\n"
                    "void idle(void* p) {{}}\nvoid work(void* p) {{ {} }}\n"
                    "int main(void) {{ {} }}",
                    work, main));
    for (const std::string mode : {"simd", "mimd"}) {
      const Ran ran = shell("paag-sim kernel.elf --max-cycles 300000 --mode=" + mode);
      EXPECT_EQ(ran.status, status) << work << main << mode;
      EXPECT_THAT(ran.err, ContainsRegex(pattern)) << work << main << mode;
    }
  }
  void expect_in_worker(const std::string& work, int status, const std::string& pattern) {
    expect_stop(work, "paag_parallel(work, 0);", status, pattern);
  }
  void expect_launch_refused(const std::string& partitions, const std::string& pattern) {
    expect_stop("",
                "paag_partition list[] = {" + partitions +
                    "}; paag_launch(list, sizeof list / sizeof *list);",
                122, pattern);
  }

  std::string printed_;
};

TEST_F(Machine, ASimdPartitionFeedsAMimdPipeline) {
  compile_example("machine/partitions");
  expect_everywhere("^96 of 96 numbers");
  const Object statistics = run("");
  EXPECT_EQ(launch(statistics, 0).getString("mode"), "simd");
  EXPECT_EQ(launch(statistics, 1).getString("mode"), "mimd");
  EXPECT_GT(cycles(statistics, 0) + cycles(statistics, 1), statistics.getInteger("launch_cycles"));
}

TEST_F(Machine, SwitchingGivesTheResultOfEitherMode) {
  uint32_t total = 0;
  for (uint32_t item = 0; item < 48; ++item) {
    uint32_t n = item;
    for (int round = 0; round < 16; ++round) n = (n ^ n >> 15) * 0x2c1b3c6d + 1;
    for (n %= 1000; n > 1; ++total) n = n % 2 == 1 ? 3 * n + 1 : n / 2;
  }
  compile_example("machine/switching");
  expect_everywhere(fmt::format("^SIMD {0}, MIMD {0}, switching {0}\n", total));
}

TEST_F(Machine, TheOtherExamplesFindThemselvesRight) {
  for (const auto& [name, line] : {std::pair{"dma", "^2880 of 2880"},
                                   {"messages", "came in order"},
                                   {"pi", "about 3.1"},
                                   {"reductions", "^12 of 12"},
                                   {"remote", "^128 of 128"},
                                   {"threads", "^64 of 64"}}) {
    SCOPED_TRACE(name);
    compile_example(std::string("machine/") + name);
    expect_everywhere(line);
    run("--pes 1x1");
  }
  for (const std::string name : {"partitions", "scratchpad"}) {
    succeed("paag-cc -nostdlib -o kernel.elf \"$SOURCE\"/examples/machine/" + name + ".s");
    expect_everywhere("^$");
  }
}

TEST_F(Machine, AllToAllTrafficSurvivesOneSlotBuffers) {
  compile_example("machine/messages");
  for (const auto& [machine, pes] :
       {std::pair{"--pes 4x4 --set cluster.rows=1 --set cluster.cols=1", 16},
        {"--pes 5x7 --set cluster.rows=2 --set cluster.cols=3", 35},
        {"--pes 9x9", 81}}) {
    for (const char* mode : {"simd", "mimd"}) {
      run(
          fmt::format("{} --mode={} --set router.buffer_slots=1 --set pe.mailbox_slots=1 "
                      "--set bank.remote_slots=1 -- 8",
                      machine, mode));
      EXPECT_EQ(printed_, fmt::format("{0} of {0} words came in order\n", pes * pes * 8));
    }
  }
}

TEST_F(Machine, ThreadsShortenALaunchThatWaits) {
  compile_example("machine/threads");
  const Object statistics = run("--threads 4 --set bank.latency=40");
  EXPECT_GT(cycles(statistics, 0), 2 * cycles(statistics, 1));
}

TEST_F(Machine, AComputeBoundKernelScalesTo32x32) {
  compile_example("machine/pi");
  const int64_t alone = cycles(run("--pes 1x1 -- 16000000"), 0);
  const std::string result = printed_;
  for (const std::string mode : {"simd", "mimd"}) {
    EXPECT_GE(alone, 0.9 * 1024 * cycles(run("--pes 32x32 --mode=" + mode + " -- 16000000"), 0));
    EXPECT_EQ(printed_, result);
  }
}

TEST_F(Machine, ALaunchThatDoesNotFitIsNamed) {
  expect_launch_refused("{idle, .row = 2, .rows = 3}",
                        R"(3x4 PEs from PE\(2,0\), which do not fit on the 4x4 array.*kernel.c:5)");
  expect_launch_refused("{idle, .col = 4}", R"(from PE\(0,4\), which do not fit on the 4x4)");
  expect_launch_refused("{idle, .rows = 68}", R"(^68x4 PEs from PE\(0,0\) do not fit.*kernel.c:5)");
  expect_launch_refused("{idle, .row = -1, .rows = 2}", R"(from PE\(-1,0\) do not fit the 4x4)");
  expect_launch_refused("{idle, .cols = -2}", "4x-2 PEs is empty");
  expect_launch_refused("{idle, .rows = 2}, {idle, .row = 1}", "overlap the partition");
  expect_launch_refused("{idle, .cols = 2, .mode = PAAG_SIMD}, {idle, .col = 2, .mode = PAAG_SIMD}",
                        "row controller");
  expect_launch_refused("{idle, .threads = 17}", "17 threads a PE; give 1 to 8");
  expect_launch_refused("{idle, .mode = 5}", "mode is 5; give PAAG_SIMD");
  expect_launch_refused("{0}", "the function to launch is null");

  compile(
      "#include <paag.h>\nvoid f(void* p) {}\n"
      "int main(void) { paag_launch(&(paag_partition){f, .threads = 3}, 1); }");
  EXPECT_THAT(shell("paag-sim kernel.elf --set pe.threads=2").err,
              ContainsRegex("3 threads a PE.*pe.threads is 2"));
}

TEST_F(Machine, ASendOffTheEdgeIsNamed) {
  expect_in_worker("if (paag_id() == 3) paag_send(PAAG_EAST, 1);", 122,
                   R"(PE\(0,3\) sends east.*edge.*kernel.c:4)");
  expect_in_worker("paag_msg_send(paag_pe(4, 1), 0);", 122, R"(PE\(4,1\).*4x4 array.*kernel.c:4)");
  expect_in_worker("paag_msg_send(paag_pe(0, big), 0);", 122,
                   "^PE\\(0,64\\) is not on the 4x4 array\npaag-sim: fault.*kernel.c:4");
  expect_in_worker("if (paag_id() == 0) paag_remote_load(paag_peer(paag_row() - 1, 0), pad);", 122,
                   R"(^PE\(-1,0\) is not on the 4x4 array)");
  expect_in_worker("paag_remote_load(paag_array(), pad);", 122, "16 PEs at once.*kernel.c:4");
}

TEST_F(Machine, AMismatchedMeetingIsNamed) {
  expect_in_worker("if (paag_id() != 5) paag_barrier();", 123,
                   R"(waits at a barrier \(kernel.c:4\), but PE\(1,1\) has ended)");
  expect_in_worker("if (paag_id() != 5) paag_barrier(); else paag_barrier_row();", 123,
                   R"(but PE\(1,1\) waits at a row barrier)");
  expect_in_worker(
      "if (paag_row() == 2) paag_reduce_min(PAAG_COL, 0); else paag_reduce_max(PAAG_COL, 0);", 123,
      R"(max.*, but PE\(2,0\) .*min)");
  expect_in_worker("paag_broadcast(PAAG_ROW, 4, 0);", 122, "no worker 4; the scope has 0 to 3");
  expect_stop("paag_switch(PAAG_SIMD);",
              "paag_launch(&(paag_partition){work, .mode = PAAG_MIMD, .threads = 2}, 1);", 122,
              "switches to SIMD with 2 threads");
  expect_stop("", "paag_switch(PAAG_SIMD);", 122, "serial code.*kernel.c:5");
}

TEST_F(Machine, WordsLeftInAChannelAreNamed) {
  expect_stop("paag_send(PAAG_SOUTH, 1); paag_send(PAAG_SOUTH, 2);",
              "paag_launch(&(paag_partition){work, .rows = 1, .cols = 1}, 1);", 122,
              R"(PE\(1,0\) leaves 2 words from the north unread)");
}

TEST_F(Machine, MisuseOfScratchpadsAndMailboxesIsNamed) {
  expect_in_worker("paag_dma_wait(paag_dma_get(pad, 0, 8));", 122, "DMA.*0x0.*kernel.c:4");
  expect_in_worker("paag_dma_wait(paag_dma_get((int*)&big, pad, 4));", 122,
                   "scratchpad.*kernel.c:4");
  expect_in_worker("paag_dma_wait(1);", 122, "ticket.*kernel.c:4");
  expect_in_worker("paag_remote_load(paag_here(), (int*)&big);", 122, "scratchpad.*kernel.c:4");
  expect_in_worker("__atomic_fetch_add(pad, 1, 0);", 122, "scratchpad.*kernel.c:4");
  expect_in_worker("if (paag_id() == 2) paag_msg_recv();", 123,
                   R"(PE\(0,2\) .*message.*kernel.c:4)");
  expect_in_worker(
      "while (paag_id() == 2) paag_msg_send(paag_pe(3, 3), 0);", 123,
      R"(PE\(0,2\) waits to send a message.*kernel.c:4.*the mailbox of PE\(3,3\) is full)");
}

// Only --stats makes the simulator keep each launch.
TEST_F(Machine, TheSummaryIsTheSameWithoutTheListOfLaunches) {
  compile(R"(#include <paag.h>
    void one(void* p) { paag_barrier(); }
    void other(void* p) { for (volatile int i = 0; i < 9; ++i); }
    int main(void) {
      const paag_partition both[] = {{one, .rows = 1, .cols = 4}, {other, .row = 1, .rows = 1, .cols = 4}};
      for (int i = 0; i < 50; ++i) paag_parallel(one, 0), paag_launch(both, 2);
    })");
  const auto summary = [&](const std::string& options) {
    return succeed("paag-sim kernel.elf " + options + " 2>&1 | grep -v 'simulated in'");
  };
  EXPECT_THAT(summary(""), testing::HasSubstr("one (mimd) x100"));
  EXPECT_EQ(summary(""), summary("--stats run.json"));
  EXPECT_EQ(summary("--max-cycles 9000"), summary("--max-cycles 9000 --stats run.json"));
}

TEST_F(Machine, TheCLibraryReadsAndWritesAScratchpad) {
  compile(
      "#include <paag.h>\n#include <unistd.h>\nPAAG_SCRATCHPAD char text[1000];\n"
      "int main(void) { int n = 0; for (int got; (got = read(0, text + n, 1000 - n)) > 0;) n += "
      "got;"
      " return write(1, text, n) != n; }");
  EXPECT_EQ(succeed("seq 200 | paag-sim kernel.elf"), succeed("seq 200"));
}

}  // namespace
}  // namespace paag
