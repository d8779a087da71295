#include "tools/debugger/debugger.h"

#include <llvm/LineEditor/LineEditor.h>
#include <unistd.h>

#include <csignal>
#include <iostream>

#include "runtime/device/console.h"
#include "support/byte_order_mark.h"
#include "support/error.h"
#include "tools/debugger/commands.h"
#include "tools/debugger/words.h"

namespace paag::debugger {
namespace {

constexpr const char* kPrompt = "(paag) ";

// A terminal gets editing and a history. A script's lines are repeated, to make a transcript.
class Prompter {
 public:
  Prompter() {
    if (isatty(STDIN_FILENO) == 0) return;
    std::error_code ignored;
    const std::filesystem::path folder = cache_folder();
    std::filesystem::create_directories(folder, ignored);
    editor_.emplace("paag-sim", folder.empty() ? "/dev/null" : (folder / "debug-history").string(),
                    stdin, stderr, stderr);
    editor_->setPrompt(kPrompt);
  }

  bool is_terminal() const { return editor_.has_value(); }

  std::optional<std::string> next_line() {
    std::fflush(stdout);
    if (editor_) {
      std::signal(SIGINT, SIG_IGN);
      return editor_->readLine();
    }
    std::signal(SIGINT, SIG_DFL);
    for (std::string text; std::getline(std::cin, text);) {
      llvm::StringRef line = without_byte_order_mark(text);
      line = line.trim();
      if (line.empty() || line.starts_with("#")) continue;
      tell("{}{}", kPrompt, std::string_view(line));
      return line.str();
    }
    return std::nullopt;
  }

 private:
  std::optional<llvm::LineEditor> editor_;
};

}  // namespace

int debug(const RunTool& tool, const Options& options) {
  if (options.run.check_races || options.recording.is_wanted())
    throw InputError(
        "--debug goes with none of --check-races, --trace and --report; run those apart");
  Console console(stdout, stderr, {});
  Device loaded(options.settings, options.run, RunTool::read_program(options), console);
  RunTool::prepare(loaded, options);
  Origin origin(options.settings, options.run, loaded, loaded.load_arguments(options.arguments));
  Commands commands(origin, console, options.quiet);

  Prompter prompter;
  if (prompter.is_terminal())
    tell("{} is at cycle 0; 'help' lists the commands", origin.program.name());
  bool has_refused = false;
  while (!commands.has_quit()) {
    const std::optional<std::string> line = prompter.next_line();
    if (!line) break;
    try {
      commands.obey(*line);
    } catch (const InputError& error) {
      tell("{}: {}", tool.name, error.what());
      has_refused |= !prompter.is_terminal();
    }
  }
  std::signal(SIGINT, SIG_DFL);

  int status = 0;
  if (Replay& run = commands.run(); run.ending()) {
    Device& device = run.run_out();
    status = tool.conclude(device, options, run.ending()->result, name_of(options.run.engine),
                           commands.seconds());
  } else if (!options.outputs.empty() || !options.statistics_file.empty()) {
    tool.say("the run did not reach its end, so --out and --stats saved nothing");
  }
  return has_refused ? kRefusedStatus : status;
}

}  // namespace paag::debugger
