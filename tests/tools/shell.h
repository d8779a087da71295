// Runs the programs as a user does, in a folder of the test's own.
#pragma once

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>
#include <string>

#include "support/files.h"
#include "tests/sim/scratch.h"

namespace paag {

class ShellTest : public testing::Test {
 protected:
  struct Ran {
    int status;
    std::string out;
    std::string err;
  };

  // $SOURCE is the project's folder.
  Ran shell(const std::string& command) {
    const std::string line = fmt::format(
        "cd '{0}' && export PATH='{1}':\"$PATH\" PAAG_BIN='{1}' SOURCE='{2}' "
        "XDG_CACHE_HOME='{0}cache'"
        " && ( {3}\n) >.out 2>.err </dev/null",
        scratch_ / "", PAAG_BIN_DIR, PAAG_SOURCE_DIR, command);
    const int status = std::system(line.c_str());
    return {WEXITSTATUS(status), read(".out"), read(".err")};
  }

  std::string succeed(const std::string& command) {
    const Ran ran = shell(command);
    EXPECT_EQ(ran.status, 0) << command << '\n' << ran.err;
    return ran.out;
  }

  // Makes kernel.elf.
  void compile(const std::string& source, const std::string& flags = "-O2") {
    write("kernel.c", source);
    succeed("paag-cc " + flags + " kernel.c -o kernel.elf");
  }
  void compile_example(const std::string& name) {
    succeed("paag-cc -O2 -Wall -Wextra -Werror \"$SOURCE/examples/" + name + ".c\" -o kernel.elf");
  }

  std::string path(const std::string& name) const { return scratch_ / name; }
  std::string read(const std::string& name) const { return read_file(path(name)); }
  void write(const std::string& name, std::string_view bytes) const {
    write_file(path(name), bytes);
  }

 private:
  Scratch scratch_;
};

}  // namespace paag
