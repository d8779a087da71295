#include "runtime/opencl/builds.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Program.h>

#include <array>

#include "runtime/opencl/array.h"
#include "sim/translate/translation_cache.h"
#include "support/byte_order_mark.h"
#include "support/command_words.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace paag::opencl {
namespace {

namespace fs = std::filesystem;

constexpr auto kMathOptions = std::to_array<std::string_view>(
    {"-cl-denorms-are-zero", "-cl-no-signed-zeros", "-cl-unsafe-math-optimizations",
     "-cl-finite-math-only", "-cl-fast-relaxed-math"});
constexpr auto kClangOptions = std::to_array<std::string_view>(
    {"-w", "-Werror", "-cl-single-precision-constant", "-cl-fp32-correctly-rounded-divide-sqrt",
     "-cl-mad-enable", "-cl-std=CL1.0", "-cl-std=CL1.1", "-cl-std=CL1.2"});
constexpr auto kIdleOptions = std::to_array<std::string_view>(
    {"-g", "-cl-opt-disable", "-cl-kernel-arg-info", "-cl-strict-aliasing"});

fs::path compiler_path() { return installation_folder() / "bin/paag-clc"; }

// Nothing if the result may depend on more than the key could say.
std::optional<std::string> cache_key(const Build& build, const std::vector<std::string>& options) {
  if (!build.source) return std::nullopt;
  for (const char* word : {"include", "import", "embed", "__DATE__", "__TIME"}) {
    if (llvm::StringRef(*build.source).contains(word)) return std::nullopt;
  }
  std::string description = llvm::join(options, llvm::StringRef("\0", 1));
  const fs::path libraries = installation_folder() / "sysroot/lib";
  for (const fs::path& file : {compiler_path(), libraries / "opencl-built-ins.clbin",
                               libraries / "opencl-worker.clbin", libraries / "libclc.bc"}) {
    std::error_code missing;
    description += fmt::format("\n{} {} {}", file.native(), fs::file_size(file, missing),
                               fs::last_write_time(file, missing).time_since_epoch().count());
  }
  return TranslationCache::key_for(description + '\n' + *build.source);
}

// Gives the arguments that name them.
std::vector<std::string> write_inputs(const Build& build, const fs::path& folder) {
  std::vector<std::string> arguments;
  for (const auto& [name, text] : build.headers) {
    const fs::path relative = fs::path(name).lexically_normal();
    if (!relative.has_filename() || relative.is_absolute() || *relative.begin() == "..") {
      throw InputError("cannot give a header the name '{}'; it must lead down from a folder", name);
    }
    fs::create_directories((folder / "headers" / relative).parent_path());
    write_file(folder / "headers" / relative, text);
  }
  if (!build.headers.empty()) arguments.push_back("-I" + (folder / "headers").native());
  for (const Binary* part : build.parts) {
    arguments.push_back(folder / fmt::format("part-{}", arguments.size()));
    write_file(arguments.back(), write_binary(*part));
  }
  const std::string source(without_byte_order_mark(build.source.value_or("")));
  write_file(folder / "source", "#line 1 \"program.cl\"\n" + source);
  if (build.source) arguments.emplace_back("-");
  return arguments;
}

// Gives the log, a zero byte and, but for errors, the binary.
std::string run_compiler(const Build& build, const std::vector<std::string>& options) {
  llvm::SmallString<0> made;
  if (const std::error_code error = llvm::sys::fs::createUniqueDirectory("paag-clc", made)) {
    throw InputError("cannot make a folder to build in: {}; set TMPDIR", error.message());
  }
  const auto tidy =
      llvm::make_scope_exit([&] { std::ignore = llvm::sys::fs::remove_directories(made); });
  const fs::path folder = made.c_str();
  const std::string compiler = compiler_path();
  const std::string source = folder / "source";
  const std::string log = folder / "log";
  const std::string output = folder / "binary";

  std::vector<llvm::StringRef> arguments{compiler, "-o", output};
  const std::vector<std::string> inputs = write_inputs(build, folder);
  llvm::append_range(arguments, inputs);
  llvm::append_range(arguments, options);
  std::string crash;
  bool failed_to_start = false;
  llvm::sys::ExecuteAndWait(compiler, arguments, std::nullopt, {source, log, log}, 0, 0, &crash,
                            &failed_to_start);
  if (failed_to_start) throw InputError("cannot run '{}': {}", compiler, crash);

  // The status is lost if the application ignores SIGCHLD, but the output is written last.
  std::string text = read_file(log);
  std::erase(text, '\0');
  if (fs::exists(output)) return text + '\0' + read_file(output);
  return text + (crash.empty() ? "" : "paag-clc: " + crash + '\n') + '\0';
}

}  // namespace

std::vector<std::string> read_compiler_options(const std::string& text) {
  const std::vector<std::string> words = split_words(text);
  std::vector<std::string> options;
  for (auto word = words.begin(); word != words.end(); ++word) {
    if (*word == "-D" || *word == "-U" || *word == "-I") {
      if (word + 1 == words.end()) throw InputError("'{}' needs a value", *word);
      options.push_back(*word + *(word + 1));
      ++word;
    } else if (word->starts_with("-D") || word->starts_with("-U") || word->starts_with("-I") ||
               llvm::is_contained(kMathOptions, *word) ||
               llvm::is_contained(kClangOptions, *word)) {
      options.push_back(*word);
    } else if (!llvm::is_contained(kIdleOptions, *word)) {
      throw InputError("'{}' is no compiler option of OpenCL 1.2; leave it out", *word);
    }
  }
  return options;
}

Binary::Kind read_linker_options(const std::string& text) {
  const std::vector<std::string> words = split_words(text);
  const bool is_library = llvm::is_contained(words, "-create-library");
  for (const std::string& word : words) {
    if (word != "-create-library" && (word != "-enable-link-options" || !is_library) &&
        !llvm::is_contained(kMathOptions, word)) {
      throw InputError("'{}' is no option for this link; leave it out", word);
    }
  }
  return is_library ? Binary::Library : Binary::Executable;
}

Built run_build(const Build& build) {
  std::vector<std::string> options = build.options;
  options.emplace_back(
      std::array{"--emit=object", "--emit=library", "--emit=executable"}[build.kind]);
  options.emplace_back("-fdebug-compilation-dir=.");  // a kept build serves every folder
  if (configuration()->has_double) options.emplace_back("--double");

  const fs::path folder = cache_folder();
  const TranslationCache cache(folder / "opencl");
  const std::optional<std::string> key = folder.empty() ? std::nullopt : cache_key(build, options);
  const std::optional<std::string> kept = key ? cache.find(*key) : std::nullopt;
  const std::string result = kept ? *kept : run_compiler(build, options);
  const auto [log, bytes] = llvm::StringRef(result).split('\0');
  if (bytes.empty()) {
    const bool wants_double = log.contains("requires cl_khr_fp64");
    return {nullptr,
            log.str() + (wants_double
                             ? "note: PAAG_OPENCL_DOUBLE=1 gives the device double, in software\n"
                             : "")};
  }
  if (key && !kept) cache.keep(*key, result);
  return {std::make_shared<Binary>(read_binary(bytes, "the compiler's output")), log.str()};
}

}  // namespace paag::opencl
