// Bad input is refused, and a failed run is explained. Neither touches an existing output.
#include "runtime/device/image.h"
#include "tests/tools/shell.h"

namespace paag {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;

constexpr const char* kCopy = R"(#include <paag.h>
paag_image src, dst; paag_buffer from, to; int number = 1;
int main(int argc, char** argv) { dst = src; to = from; return argc - 1; })";

class Failures : public ShellTest {
 protected:
  void expect_refused(const std::string& arguments, const std::string& message) {
    write("old.png", "old");
    const Ran ran = shell("paag-sim " + arguments);
    EXPECT_EQ(ran.status, 125) << arguments;
    EXPECT_THAT(ran.err, HasSubstr(message));
    EXPECT_EQ(std::ranges::count(ran.err, '\n'), 1) << ran.err;
    EXPECT_TRUE(read("old.png") == "old");
  }

  // `statement` is line 7 of kernel.c. Every worker runs it, in each mode, optimised or not.
  void expect_stop(const std::string& statement, int status, const std::string& pattern) {
    for (const char* level : {"-O0", "-O2"}) {
      compile(
          "#include <paag.h>\n#include <stdio.h>\n#include <stdlib.h>\n#include <string.h>\n"
          "paag_buffer out; int* volatile null; volatile int large = 1 << 20, sink;\n"
          "void work(void* p) {\n" +
              statement + "\n}\nint main(void) { paag_parallel(work, 0); puts(\"passed\"); }",
          level + std::string(" -w"));
      for (const std::string mode : {"simd", "mimd"}) {
        SCOPED_TRACE(fmt::format("{} {} {}", statement, level, mode));
        write("old.bin", "old");
        const Ran ran = shell(
            "paag-sim kernel.elf --max-cycles 300000 --out out=old.bin "
            "--stats run.json --mode=" +
            mode);
        EXPECT_EQ(ran.status, status);
        EXPECT_THAT(ran.err, ContainsRegex("^paag-sim: [a-z ]+ at cycle [0-9,]+: " + pattern));
        EXPECT_EQ(ran.out, "");
        EXPECT_EQ(read("old.bin"), "old");
        EXPECT_THAT(read("run.json"), HasSubstr(fmt::format("\"status\": {},", status)));
      }
    }
  }
};

TEST_F(Failures, BadProgramsAreRefused) {
  compile(kCopy);
  succeed(
      "head -c 300 kernel.elf >cut.elf; : >empty.elf; paag-cc -c kernel.c; cp kernel.elf new.elf;"
      "printf '\\2' | dd of=new.elf bs=1 seek=36 conv=notrunc");
  expect_refused("cut.elf", "'cut.elf' is truncated or damaged");
  expect_refused("empty.elf", "is not an ELF file");
  expect_refused("kernel.c", "is not an ELF file");
  expect_refused("/bin/sh", "for another machine");
  expect_refused("kernel.o", "is not an executable");
  expect_refused("new.elf", "uses ISA version 2");
  expect_refused("absent.elf", "cannot read 'absent.elf': No such file");
  expect_refused(".", "Is a directory");
  expect_refused("", "give one program");
}

TEST_F(Failures, BadOptionsAreRefused) {
  compile(kCopy);
  expect_refused("kernel.elf --mode=simt", "--mode must be simd or mimd, not 'simt'");
  expect_refused("kernel.elf --mod=simd", "unknown option '--mod'; did you mean '--mode'?");
  expect_refused("kernel.elf --pes 65x1", "from 1 to 64");
  expect_refused("kernel.elf --pes 16", "such as 4x4");
  expect_refused("kernel.elf --threads 9", "--threads must be from 1 to 8");
  expect_refused("kernel.elf --max-cycles 0", "--max-cycles must be");
  expect_refused("kernel.elf --set pe.dcach_kib=8", "did you mean 'pe.dcache_kib'?");
  expect_refused("kernel.elf --set dram.latency", "KEY=VALUE");
  expect_refused("kernel.elf --config absent.toml", "cannot read 'absent.toml'");
  expect_refused("kernel.elf --pes 64x64 --set memory.stack_kib=1024", "the most is 512");
}

TEST_F(Failures, BadBindingsAreRefused) {
  compile(kCopy);
  Image noise{64, 64, 3, {}};
  for (int i = 0; i < 64 * 64 * 3; ++i) noise.samples += static_cast<char>(i * i / 7);
  for (const std::string format : {"png", "jpg", "ppm", "tif"}) {
    const std::string bytes = encode_image(noise, "a." + format);
    write("cut." + format, bytes.substr(0, bytes.size() / 2));
    expect_refused("kernel.elf --out dst=old.png --in src=cut." + format, "'cut." + format + "'");
  }
  write("huge.pgm", "P5 100000 100000 255 ");
  write("big.bin", std::string(2 << 20, 'x'));
  expect_refused("kernel.elf --in src=huge.pgm", "huge.pgm");
  expect_refused("kernel.elf --in src=kernel.c", "not a readable PNG, JPEG, PNM or TIFF");
  expect_refused("kernel.elf --in from=big.bin --set memory.heap_mib=1", "memory.heap_mib = 1");
  expect_refused("kernel.elf --in scr=cut.png", "no global variable 'scr'");
  expect_refused("kernel.elf --out dts=old.png", "no global variable 'dts'");
  expect_refused("kernel.elf --in number=kernel.c", "neither a paag_image nor a paag_buffer");
  expect_refused("kernel.elf --in from=kernel.c --in from=kernel.c", "'from' twice");
  expect_refused("kernel.elf --out dst=edges.webp", "cannot tell the image format");
  expect_refused("kernel.elf --out to=absent/out.bin", "cannot write 'absent/out.bin'");
  expect_refused("kernel.elf --out to=old.png --stats ./old.png", "named twice");
  expect_refused("kernel.elf --in from=old.png --stats old.png", "named twice");
  expect_refused("kernel.elf --out to=old.png --out dst=new.png", "left no image in 'dst'");
}

TEST_F(Failures, OutputsAreSavedOnlyOnSuccess) {
  compile(kCopy);
  write("in.bin", std::string("a\0b", 3));
  write("out.bin", "old");
  EXPECT_EQ(shell("paag-sim kernel.elf --in from=in.bin --out to=out.bin -- a b").status, 2);
  EXPECT_EQ(read("out.bin"), "old");
  succeed("paag-sim kernel.elf --in from=in.bin --out to=out.bin");
  EXPECT_EQ(read("out.bin"), read("in.bin"));
}

TEST_F(Failures, BadAccessesFault) {
  const std::string place = ".* \\(kernel.c:7\\)\n$";
  expect_stop("if (paag_id() == 6) sink = *null;", 122,
              "PE\\(1,2\\) reads 4 bytes at 0x0, through a null" + place);
  expect_stop("*(int*)0 = 1;", 122, "PE\\(0,0\\) writes 4 bytes at 0x0" + place);
  expect_stop("*(char*)0xdeadbeef = 1;", 122, ".* at 0xdeadbeef, where there is no memory" + place);
  expect_stop("sink = ((int*)&out)[large];", 122, ".* where there is no memory" + place);
  expect_stop("*(volatile char*)\"text\" = 1;", 122, ".* read-only" + place);
  expect_stop("sink = *(int*)((char*)&out + large % 3);", 122, ".* not aligned" + place);
  expect_stop("memset(null, 0, large);", 122, ".*\\(in memset, called from kernel.c:7\\)");
}

TEST_F(Failures, OtherFaultsSayWhere) {
  const std::string place = ".* \\(kernel.c:7\\)\n$";
  expect_stop("volatile char big[large]; big[0] = 1;", 122,
              ".*stack overflow.*memory.stack_kib" + place);
  expect_stop("volatile char frame[999]; frame[0] = 1; work(p); sink = frame[0];", 122,
              ".*stack overflow.*\\(kernel.c:[67]\\)");
  expect_stop("__asm__ volatile(\".long 0xffffffff\");", 122,
              ".*illegal instruction 0xffffffff" + place);
  expect_stop("((void (*)(void))null)(); sink = 1;", 122, ".*jumps to 0x0" + place);
  expect_stop("if (paag_id() == 15) abort();", 122, "PE\\(3,3\\) aborts .*kernel.c:7");
  expect_stop("paag_parallel(work, 0); sink = 1;", 122, ".*inside a launch.*kernel.c:7");
  expect_stop("paag_send(PAAG_NORTH, 1);", 122,
              "PE\\(0,.\\) sends north, off the array's edge" + place);
  expect_stop("if (paag_id() == 0) paag_send(PAAG_EAST, 1);", 122,
              "PE\\(0,1\\) leaves 1 word from the west unread.*kernel.c:9");
}

TEST_F(Failures, HangsSayWhoWaitsForWhat) {
  expect_stop("if (paag_id() == 1) sink = paag_recv(PAAG_WEST);", 123,
              "PE\\(0,1\\) reads west \\(kernel.c:7\\), but PE\\(0,0\\) has ended\n$");
  expect_stop("if (paag_id() != 5) paag_barrier();", 123,
              "PE\\(0,0\\) waits at a barrier \\(kernel.c:7\\), but PE\\(1,1\\) has ended\n");
  expect_stop("if (paag_id() < 2) sink = paag_recv(paag_id() ? PAAG_WEST : PAAG_EAST);", 123,
              "PE\\(0,0\\) reads east \\(kernel.c:7\\)\n  PE\\(0,1\\) reads west");
  expect_stop("while (paag_id() == 9) sink++;", 124, "PE\\(2,1\\) is running \\(kernel.c:7\\)\n$");
}

TEST_F(Failures, CtrlCSaysWhereThePesAre) {
  compile("#include <stdio.h>\nint main(void) {\n  puts(\"started\");\n  for (;;) {}\n}");
  const Ran ran = shell(
      "paag-sim kernel.elf >log & until [ -s log ]; do sleep 0.05; done; "
      "sleep 0.1; kill -INT $!; wait $!");
  EXPECT_EQ(ran.status, 130);
  EXPECT_THAT(ran.err, ContainsRegex("interrupt at cycle .* is running \\(kernel.c:4\\)"));
}

TEST_F(Failures, OutputAfterAFaultIsDropped) {
  compile(R"(#include <paag.h>
#include <stdio.h>
void work(void* p) {
  if (paag_id() == 0) puts("before");
  paag_barrier();
  if (paag_id() == 15) __builtin_trap();
  puts("after");
}
int main(void) { paag_parallel(work, 0); })");
  EXPECT_EQ(shell("paag-sim kernel.elf").out, "before\n");
}

TEST_F(Failures, TheProgramReachesNoHostFile) {
  compile(R"(#include <stdio.h>
int main(void) { return fopen("kernel.c", "r") || fopen("new", "w") || remove("kernel.c") == 0; })");
  succeed("paag-sim kernel.elf && test -e kernel.c && ! test -e new");
}

}  // namespace
}  // namespace paag
