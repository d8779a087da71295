#include "compiler/driver/command_line.h"

#include <clang/Driver/Options.h>
#include <clang/Driver/Types.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/Path.h>

#include <algorithm>

#include "support/error.h"

namespace paag {

const char* const kCompilerUsage = R"(usage: paag-cc [OPTIONS] FILE... [-o OUTPUT]

Compiles C and C++ (.c, .cpp) and assembly (.s, .S), and links them with objects (.o), archives (.a)
and the C library into a program for paag-sim.

options:
  -o FILE              the output; a.out, or named after each source with -c and -S
  -c, -S, -E           stop at objects, at assembly, after preprocessing
  -O0 .. -O3, -Os      optimise; -O0 by default
  -g, -g0              full debug information; none. Line tables by default
  -I DIR, -D NAME[=VALUE], -U NAME
  -L DIR, -l NAME      link DIR/libNAME.a; -lm and -lc are implied
  -std=STANDARD, -w, -W..., -f..., -M...
                       as in clang
  -flto                optimise across the files so compiled, when they are linked
  --config FILE.toml   schedule for that machine's latencies
  -ffuse-channels      let one instruction wait on several channels at once
  -fno-pipelines       ignore #pragma paag pipeline
  --pipeline-dot=DIR   draw each pipeline in DIR/SOURCE-LINE.dot
  --help, --version

examples:
  paag-cc -O2 edges.c -o edges.elf
  paag-cc -O2 -c filter.cpp && paag-cc -O2 main.c filter.o -o filter.elf
)";

namespace {

namespace options = clang::driver::options;
namespace types = clang::driver::types;
using llvm::opt::Arg;

const llvm::opt::Visibility kClangOptions(options::ClangOption);

CompilerInput classify(const std::string& path, const std::string& language) {
  const types::ID type =
      language.empty() ? types::lookupTypeForExtension(llvm::sys::path::extension(path).substr(1))
                       : types::lookupTypeForTypeSpecifier(language.c_str());
  switch (type) {
    case types::TY_C:
    case types::TY_PP_C:
    case types::TY_CXX:
    case types::TY_PP_CXX:
    case types::TY_CHeader:
    case types::TY_CXXHeader:
    case types::TY_LLVM_IR:
    case types::TY_LLVM_BC:
      return {CompilerInput::Source, path, language};
    case types::TY_PP_Asm:
      return {CompilerInput::Assembly, path};
    case types::TY_Asm:
      return {CompilerInput::PreprocessedAssembly, path, language};
    default:
      break;
  }
  if (!language.empty()) {
    throw InputError("cannot compile '-x {}'; use c, c++, assembler or assembler-with-cpp",
                     language);
  }
  if (path == "-") throw InputError("name the language of standard input, as in '-x c -'");
  return {CompilerInput::Binary, path};
}

// Why an option of clang's cannot work here, or null if it can.
const char* objection(const Arg& arg) {
  switch (arg.getOption().getID()) {
    case options::OPT_target:
    case options::OPT_march_EQ:
    case options::OPT_mcpu_EQ:
    case options::OPT_m64:
      return "there is one target; describe the machine with --config";
    case options::OPT_fexceptions:
    case options::OPT_fcxx_exceptions:
      return "the machine's C++ has no exceptions";
    case options::OPT_shared:
    case options::OPT_r:
      return "the linker makes only whole programs";
    case options::OPT_Wl_COMMA:
    case options::OPT_Xlinker:
    case options::OPT_T:
    case options::OPT_e:
      return arg.containsValue("--gc-sections") ? nullptr : "the linker takes no options";
    default:
      return nullptr;
  }
}

class Parser {
 public:
  explicit Parser(std::span<const char* const> arguments) {
    unsigned missing_index = 0;
    unsigned missing_count = 0;
    args_ = table_.ParseArgs({arguments.data(), arguments.size()}, missing_index, missing_count,
                             kClangOptions);
    if (missing_count != 0) throw InputError("'{}' needs a value", arguments[missing_index]);
    for (const Arg* arg : args_) {
      if (const char* reason = objection(*arg)) {
        throw InputError("cannot honour '{}': {}", arg->getAsString(args_), reason);
      }
      if (!take_own(*arg)) pass_to_clang(*arg);
    }
  }

  CommandLine result() const { return command_; }

 private:
  bool take_own(const Arg& arg) {
    switch (arg.getOption().getID()) {
      case options::OPT_INPUT:
        command_.inputs.push_back(classify(arg.getValue(), language_));
        break;
      case options::OPT_l:
        command_.inputs.push_back({CompilerInput::Library, arg.getValue()});
        break;
      case options::OPT_L:
        command_.library_folders.emplace_back(arg.getValue());
        break;
      case options::OPT_x:
        language_ = arg.containsValue("none") ? "" : arg.getValue();
        break;
      case options::OPT_o:
        command_.output = arg.getValue();
        break;
      case options::OPT_config:
        command_.config = arg.getValue();
        break;
      case options::OPT_E:
        stop_at(Stage::Preprocess);
        break;
      case options::OPT_fsyntax_only:
        stop_at(Stage::Check);
        break;
      case options::OPT_S:
        stop_at(Stage::Assembly);
        break;
      case options::OPT_c:
        stop_at(Stage::Object);
        break;
      case options::OPT_flto_EQ:
      case options::OPT_fno_lto:
        command_.link_time_optimisation = arg.getOption().matches(options::OPT_flto_EQ);
        break;
      case options::OPT_nostdlib:
      case options::OPT_nodefaultlibs:
        command_.standard_library = false;
        break;
      case options::OPT_help:
        command_.help = true;
        break;
      case options::OPT__version:
        command_.version = true;
        break;
      case options::OPT_UNKNOWN:
        take_unknown(arg.getAsString(args_));
        break;
      case options::OPT_Wl_COMMA:  // --gc-sections, which the linker always does
      case options::OPT_Xlinker:
        break;
      default:
        return false;
    }
    return true;
  }

  void take_unknown(const std::string& text) {
    if (text == "-ffuse-channels") {
      command_.fuse_channels = true;
      return;
    }
    if (text == "-fpipelines" || text == "-fno-pipelines") {
      command_.pipelines = text == "-fpipelines";
      return;
    }
    if (const auto [name, folder] = llvm::StringRef(text).split('='); name == "--pipeline-dot") {
      if (folder.empty()) throw InputError("name a folder, as in '--pipeline-dot=DIR'");
      command_.pipeline_dot = folder;
      return;
    }
    std::string nearest;
    if (table_.findNearest(text, nearest, kClangOptions) <= 1) {
      throw InputError("unknown option '{}'; did you mean '{}'?", text, nearest);
    }
    throw InputError("unknown option '{}'; see --help", text);
  }

  void pass_to_clang(const Arg& arg) {
    const llvm::opt::Option& option = arg.getOption();
    if (option.matches(options::OPT_M) || option.matches(options::OPT_MM)) {
      stop_at(Stage::Preprocess);
    }
    if (option.matches(options::OPT_emit_llvm)) command_.emit_llvm = true;
    if (option.matches(options::OPT_nostdinc)) command_.standard_headers = false;
    if (option.matches(options::OPT_I)) command_.include_folders.emplace_back(arg.getValue());
    if (option.matches(options::OPT_g_Group)) {
      command_.line_tables = !option.matches(options::OPT_g0);
    }
    llvm::opt::ArgStringList words;
    arg.render(args_, words);
    command_.clang_options.insert(command_.clang_options.end(), words.begin(), words.end());
  }

  void stop_at(Stage stage) { command_.stage = std::min(command_.stage, stage); }

  const llvm::opt::OptTable& table_ = clang::driver::getDriverOptTable();
  llvm::opt::InputArgList args_;
  CommandLine command_;
  std::string language_;
};

}  // namespace

CommandLine parse_command_line(std::span<const char* const> arguments) {
  return Parser(arguments).result();
}

}  // namespace paag
