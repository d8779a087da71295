// The OpenCL C compiler. The OpenCL driver runs it for each build.

#include <llvm/Support/ErrorHandling.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <span>

#include "compiler/driver/front_end.h"
#include "compiler/opencl/compile.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"
#include "tools/memory_limit.h"

namespace {

using paag::InputError;
using paag::opencl::Compilation;

constexpr const char* kUsage = R"(usage: paag-clc [OPTIONS] FILE... -o OUTPUT

Compiles OpenCL C 1.2 (.cl, or - for standard input) and links it with objects and libraries into
a binary for clCreateProgramWithBinary. The OpenCL driver runs it for each build.

options:
  -o FILE              the output; - for standard output
  --emit=WHAT          executable (the default), object, library, assembly or llvm
  --double             allow double, which is computed in software
  -D NAME[=VALUE], -I DIR, -w, -Werror, -cl-...
                       as for clBuildProgram
  --help, --version

examples:
  paag-clc blur.cl -o blur.clbin
  paag-clc --emit=assembly -cl-fast-relaxed-math blur.cl -o -
)";

int refuse(const char* message) {
  if (*message != '\0') std::fprintf(stderr, "paag-clc: %s\n", message);
  return paag::kRefusedStatus;
}

Compilation::Output output_named(const std::string& name) {
  const std::map<std::string, Compilation::Output> outputs{{"executable", Compilation::Executable},
                                                           {"object", Compilation::Object},
                                                           {"library", Compilation::Library},
                                                           {"assembly", Compilation::Assembly},
                                                           {"llvm", Compilation::Ir}};
  if (outputs.contains(name)) return outputs.at(name);
  throw InputError("cannot emit '{}'; choose executable, object, library, assembly or llvm", name);
}

void run(std::span<char*> words) {
  Compilation job;
  job.sysroot = paag::installation_folder() / "sysroot";
  std::string output;
  for (size_t i = 0; i < words.size(); ++i) {
    std::string word = words[i];
    if (word == "--help" || word == "--version") {
      std::fputs(word == "--help" ? kUsage : "paag-clc " PAAG_VERSION "\n", stdout);
      return;
    }
    if (word == "-o" || word == "-D" || word == "-U" || word == "-I") {
      if (++i == words.size()) throw InputError("'{}' needs a value", word);
      word += words[i];
    }
    if (word.starts_with("-o")) {
      output = word.substr(2);
    } else if (word.starts_with("--emit=")) {
      job.output = output_named(word.substr(word.find('=') + 1));
    } else if (word == "--double") {
      job.has_double = true;
    } else {
      (word.starts_with('-') && word != "-" ? job.clang_options : job.inputs).push_back(word);
    }
  }
  if (output.empty()) throw InputError("name the output with -o; see --help");
  for (const std::string& input : job.inputs) {
    if (std::error_code missing; std::filesystem::equivalent(input, output, missing)) {
      throw InputError("'{}' is an input; name another output with -o", output);
    }
  }
  paag::write_file(output == "-" ? "/dev/stdout" : output, compile(job));
}

}  // namespace

int main(int argc, char** argv) {
  llvm::install_fatal_error_handler(
      [](void*, const char* reason, bool) { std::_Exit(refuse(reason)); });
  paag::limit_memory();
  unsetenv("CPATH");  // it names the host's headers
  try {
    run(std::span(argv, argc).subspan(1));
    return 0;
  } catch (const paag::CompileError&) {
    return refuse("");
  } catch (const std::exception& error) {
    return refuse(error.what());
  }
}
