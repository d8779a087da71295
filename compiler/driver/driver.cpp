#include "compiler/driver/driver.h"

#include <algorithm>
#include <cstdio>

#include "asm/assembler.h"
#include "asm/linker/linker.h"
#include "compiler/backend/PaagBackend.h"
#include "compiler/driver/front_end.h"
#include "compiler/driver/link_time.h"
#include "config/settings.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

Settings machine_of(const CommandLine& command) {
  Settings machine;
  if (command.config) apply_settings_file(machine, *command.config);
  check_settings(machine);
  return machine;
}

std::vector<std::string> function_attributes(const CommandLine& command, const Settings& machine) {
  std::vector<std::string> attributes;
  if (command.fuse_channels) attributes.emplace_back(llvm::PaagFuseChannelsAttribute);
  if (!command.config) return attributes;

  // A divide blocks the PE, so no order of instructions hides its latency.
  for (const auto& [pipe, cycles] : {std::pair{"LoadPipe", machine.pe_load_latency},
                                     std::pair{"MultiplyPipe", machine.pe_multiply_latency},
                                     std::pair{"FloatPipe", machine.pe_float_latency}}) {
    attributes.push_back(fmt::format("{}{}={}", llvm::PaagLatencyAttribute, pipe, cycles));
  }
  return attributes;
}

const char* stage_option(Stage stage) {
  switch (stage) {
    case Stage::Preprocess:
      return "-E";
    case Stage::Check:
      return "-fsyntax-only";
    case Stage::Assembly:
      return "-S";
    default:
      return "-c";
  }
}

void write_output(const std::string& path, const std::string& bytes) {
  if (path != "-") {
    write_file(path, bytes);
  } else if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) != bytes.size() ||
             std::fflush(stdout) != 0) {
    throw InputError("cannot write to standard output");
  }
}

class Build {
 public:
  Build(const CommandLine& command, fs::path sysroot)
      : command_(command),
        sysroot_(std::move(sysroot)),
        machine_(machine_of(command)),
        attributes_(function_attributes(command, machine_)) {
    if (command.inputs.empty()) throw InputError("no input files; see --help");
    if (command.emit_llvm && command.stage == Stage::Executable) {
      throw InputError("-emit-llvm needs -c or -S");
    }
  }

  void link_program() const {
    const std::string output = command_.output.value_or("a.out");
    check_output(output);
    std::vector<LinkInput> parts;
    for_each_input([&](const CompilerInput& input) {
      if (input.kind == CompilerInput::Library) {
        if (const auto path = find_library(input.name)) parts.push_back({*path, read_file(*path)});
      } else if (input.kind == CompilerInput::Binary) {
        parts.push_back({input.name, read_file(input.name)});
      } else {
        parts.push_back({input.name, translate(input).value_or("")});
      }
    });
    if (command_.standard_library) {
      const fs::path library = sysroot_ / "lib/libc.a";
      parts.push_back({library.filename(), read_file(library)});
    }
    const bool optimise = command_.link_time_optimisation.value_or(true);
    write_output(output, link(parts, optimise ? optimise_together : LinkOptimiser()));
  }

  void translate_each() const {
    const auto files = std::ranges::count_if(
        command_.inputs, [](const auto& input) { return input.kind != CompilerInput::Library; });
    if (command_.output && files > 1) {
      throw InputError("-o names one file, but {} makes one for each input",
                       stage_option(command_.stage));
    }
    for_each_input([&](const CompilerInput& input) {
      if (input.kind == CompilerInput::Library) return;
      if (input.kind == CompilerInput::Binary) {
        throw InputError("'{}' is not a source file (.c, .cpp, .s, .S), so {} has no work to do",
                         input.name, stage_option(command_.stage));
      }
      const std::string output = output_for(input);
      check_output(output);
      if (const auto bytes = translate(input)) write_output(output, *bytes);
    });
  }

 private:
  // Goes on after a source with errors, so that one run shows them all.
  template <class Work>
  void for_each_input(Work work) const {
    bool failed = false;
    for (const CompilerInput& input : command_.inputs) {
      try {
        work(input);
      } catch (const CompileError&) {
        failed = true;
      }
    }
    if (failed) throw CompileError();
  }

  std::string output_for(const CompilerInput& input) const {
    if (command_.output) return *command_.output;
    if (command_.stage <= Stage::Check) return "-";
    const char* text = command_.emit_llvm ? ".ll" : ".s";
    const char* binary = command_.emit_llvm ? ".bc" : ".o";
    return fs::path(input.name)
        .filename()
        .replace_extension(command_.stage == Stage::Assembly ? text : binary);
  }

  void check_output(const std::string& output) const {
    if (output == "-") return;
    check_writable(output);
    for (const CompilerInput& input : command_.inputs) {
      std::error_code missing;
      if (fs::is_regular_file(output, missing) && fs::equivalent(input.name, output, missing)) {
        throw InputError("'{}' is an input; name another output with -o", output);
      }
    }
  }

  // Gives nothing for the libraries that are part of libc.a.
  std::optional<fs::path> find_library(const std::string& name) const {
    if (name == "c" || name == "m") return std::nullopt;
    const std::string file = "lib" + name + ".a";
    for (const fs::path folder : command_.library_folders) {
      if (std::error_code unreadable; fs::exists(folder / file, unreadable)) return folder / file;
    }
    throw InputError("cannot find {} for -l{}; name its folder with -L", file, name);
  }

  std::optional<std::string> translate(const CompilerInput& input) const {
    if (input.kind == CompilerInput::Source) return compile(input, command_.stage);
    std::optional<std::string> text = input.kind == CompilerInput::Assembly
                                          ? read_file(input.name == "-" ? "/dev/stdin" : input.name)
                                          : compile(input, Stage::Preprocess);
    if (!text || command_.stage == Stage::Preprocess || command_.stage == Stage::Assembly) {
      return text;
    }
    AssemblerOptions options{command_.line_tables, command_.include_folders};
    options.include_folders.push_back(fs::path(input.name).parent_path());
    std::string object = assemble(*text, input.name, options);
    if (command_.stage == Stage::Check) return std::nullopt;
    return object;
  }

  std::optional<std::string> compile(const CompilerInput& input, Stage stage) const {
    ClangJob job{default_clang_options(), attributes_};
    job.keep_ir = command_.link_time_optimisation.value_or(false) && !command_.emit_llvm;
    job.pipelines = {command_.pipelines, command_.pipeline_dot, machine_};
    std::vector<std::string>& arguments = job.arguments;
    arguments.insert(arguments.end(), command_.clang_options.begin(), command_.clang_options.end());
    if (command_.standard_headers) {
      arguments.insert(arguments.end(), {"-stdlib++-isystem", sysroot_ / "include/c++/v1",
                                         "-idirafter", sysroot_ / "include"});
    }
    // Clang does not write this file, but names the dependency file and its rule after it.
    if (command_.output) arguments.insert(arguments.end(), {"-o", *command_.output});
    if (!input.language.empty()) arguments.insert(arguments.end(), {"-x", input.language});
    arguments.insert(arguments.end(), {stage_option(stage), input.name});
    return run_clang(job);
  }

  const CommandLine& command_;
  fs::path sysroot_;
  Settings machine_;
  std::vector<std::string> attributes_;
};

}  // namespace

void build(const CommandLine& command, const fs::path& sysroot) {
  const Build work(command, sysroot);
  if (command.stage == Stage::Executable) {
    work.link_program();
  } else {
    work.translate_each();
  }
}

}  // namespace paag
