#include "tools/debugger/commands.h"

#include <llvm/ADT/StringExtras.h>

#include "support/error.h"
#include "support/files.h"
#include "support/text.h"
#include "tools/debugger/words.h"

namespace paag::debugger {
namespace {

using Stride = Pilot::Stride;

constexpr uint64_t kUsualWords = 8;
constexpr uint64_t kUsualInstructions = 8;

uint64_t read_count(std::string_view text, uint64_t usual = 1) {
  const uint64_t count = text.empty() ? usual : read_number(text);
  if (count == 0) throw InputError("the count must be 1 or more");
  return std::min(count, kMostCycles);
}

}  // namespace

// clang-format off
std::span<const Commands::Command> Commands::all() {
  static constexpr Command kAll[] = {
    {"break", "b", "PLACE [on ROW,COL]", "stop at FUNCTION, FILE:LINE, LINE, *ADDRESS or cycle N",
     [](Commands& self, Text text) { self.add_breakpoint(text); }},
    {"watch", "", "EXPRESSION [on ROW,COL]", "stop after each write to a variable or an address",
     [](Commands& self, Text text) { self.add_watchpoint(text); }},
    {"breakpoints", "watchpoints", "", "list both kinds",
     [](Commands& self, Text) { self.list_breakpoints(); }},
    {"delete", "d", "[NUMBER]", "delete one, or all",
     [](Commands& self, Text text) { self.delete_breakpoints(text); }},
    {"continue", "c run r", "", "run to the next breakpoint, or the end",
     [](Commands& self, Text) { self.pilot_->run(); }, true},
    {"step", "s", "[N]", "run to the worker's next line",
     [](Commands& self, Text text) { self.pilot_->step(Stride::Line, read_count(text)); }, true},
    {"next", "n", "[N]", "the same, but not into calls",
     [](Commands& self, Text text) { self.pilot_->step(Stride::LineOverCalls, read_count(text)); }, true},
    {"stepi", "si", "[N]", "run to the worker's next instruction",
     [](Commands& self, Text text) { self.pilot_->step(Stride::Instruction, read_count(text)); }, true},
    {"finish", "", "", "run until the worker's innermost function has returned",
     [](Commands& self, Text) { self.pilot_->step(Stride::Return, 1); }, true},
    {"cycle", "", "[N]", "go forward one cycle, or N",
     [](Commands& self, Text text) { self.pilot_->go_to(self.run().now() + read_count(text)); }, true},
    {"back", "", "[N]", "go back one cycle, or N",
     [](Commands& self, Text text) {
       self.pilot_->go_to(self.run().now() - std::min(self.run().now(), read_count(text)));
     }, true},
    {"goto", "", "CYCLE", "go to that cycle, earlier or later",
     [](Commands& self, Text text) { self.pilot_->go_to(read_number(text)); }},
    {"reverse-continue", "rc", "", "go back to the last breakpoint, or the start",
     [](Commands& self, Text) { self.pilot_->run_back(); }, true},
    {"reverse-step", "rs", "", "go back to the worker's last line",
     [](Commands& self, Text) { self.pilot_->step_back(Stride::Line); }, true},
    {"reverse-stepi", "rsi", "", "go back to the worker's last instruction",
     [](Commands& self, Text) { self.pilot_->step_back(Stride::Instruction); }, true},
    {"pes", "threads", "", "list what each worker does",
     [](Commands& self, Text) { self.view().show_workers(); }},
    {"pe", "", "[ROW,COL [THREAD]]", "choose the worker; say where it is",
     [](Commands& self, Text text) { self.choose_worker(text); }},
    {"backtrace", "bt where", "", "list its calls",
     [](Commands& self, Text) { self.view().show_backtrace(); }},
    {"frame", "f", "NUMBER", "choose the call whose variables and source are shown",
     [](Commands& self, Text text) { self.choose_frame(text); }},
    {"registers", "regs", "", "show its registers",
     [](Commands& self, Text) { self.view().show_registers(); }},
    {"print", "p", "EXPRESSION", "show a value; print/x, /d, /u, /f and /c choose how",
     [](Commands& self, Text text) { self.view().show_value(text, self.style_); }},
    {"locals", "", "", "show the arguments and local variables",
     [](Commands& self, Text) { self.view().show_locals(); }},
    {"globals", "", "", "show the global variables",
     [](Commands& self, Text) { self.view().show_globals(); }},
    {"memory", "x", "EXPRESSION [WORDS]", "show the words at an address",
     [](Commands& self, Text text) { self.examine(text); }},
    {"channels", "", "", "show the words in the PE's channels, mailbox and outbox",
     [](Commands& self, Text) { self.view().show_channels(); }},
    {"lanes", "", "", "show the lane mask of its SIMD row, and where each lane is",
     [](Commands& self, Text) { self.view().show_lanes(); }},
    {"counters", "", "", "show the PE's counters so far",
     [](Commands& self, Text) { self.view().show_counters(); }},
    {"list", "l", "[PLACE]", "show the source",
     [](Commands& self, Text text) { self.list(text); }},
    {"disassemble", "disas", "[PLACE [N]]", "show the instructions",
     [](Commands& self, Text text) { self.disassemble(text); }},
    {"input", "", "FILE", "start again, with this as the program's standard input",
     [](Commands& self, Text text) { self.set_input(text); }},
    {"help", "h", "[COMMAND]", "list the commands", help},
    {"quit", "q exit", "", "end the session",
     [](Commands& self, Text) { self.has_quit_ = true; }},
  };
  return kAll;
}
// clang-format on

Commands::Commands(Origin& origin, Host& console, bool quiet)
    : origin_(origin), console_(console), quiet_(quiet), source_(origin.program) {
  pilot_.emplace(origin_, source_, console_, quiet_);
}

const Commands::Command& Commands::named(Text name) {
  std::vector<Text> names;
  for (const Command& command : all()) {
    if (name == command.name ||
        (!name.empty() &&
         llvm::is_contained(llvm::split(command.aliases, ' '), llvm::StringRef(name))))
      return command;
    names.push_back(command.name);
  }
  const std::string nearest = suggestion(name, names);
  throw InputError("there is no command '{}'{}", name,
                   nearest.empty() ? "; 'help' lists them" : nearest);
}

void Commands::obey(Text line) {
  const std::string typed(llvm::StringRef(line).trim().empty() ? last_step_ : line);
  last_step_.clear();
  Text text = typed;
  Text word = take_word(text);
  if (word.empty()) return;
  if (word == "info" && !text.empty()) word = take_word(text);  // as gdb's users type it
  const auto [name, style] = llvm::StringRef(word).split('/');
  const Command& command = named(name);
  const bool lacks_words =
      text.empty() && !command.arguments.empty() && !command.arguments.starts_with('[');
  const bool is_odd_style = !style.empty() && (command.name != "print" || style.size() > 1 ||
                                               !llvm::StringRef("xdufc").contains(style));
  if (lacks_words || is_odd_style || (!text.empty() && command.arguments.empty()))
    throw InputError("the command is '{}': {}", usage_of(command), command.help);
  style_ = style.empty() ? '\0' : style.front();
  const auto start = std::chrono::steady_clock::now();
  command.action(*this, text);
  busy_ += std::chrono::steady_clock::now() - start;
  if (command.repeats) last_step_ = typed;
}

std::string Commands::usage_of(const Command& command) {
  return fmt::format("{}{}{}", command.name, command.arguments.empty() ? "" : " ",
                     command.arguments);
}

void Commands::help(Commands& /*self*/, Text topic) {
  for (const Command& command : topic.empty() ? all() : std::span(&named(topic), 1)) {
    tell("{:<31}{}{}", usage_of(command), command.help,
         command.aliases.empty() ? "" : fmt::format(" (also: {})", command.aliases));
  }
}

// A bare line is one of the file that the worker is in, or else of main's.
std::vector<Address> Commands::find(Text place) {
  Line line;
  if (const View now = view(); now.has_work()) line = now.frames().at(pilot_->frame).site.line;
  const auto& symbols = origin_.program.symbols();
  const auto main = std::ranges::find(symbols, "main", &Program::Symbol::name);
  if (line.number == 0 && main != symbols.end()) line = source_.line_at(main->address);
  return source_.find(place, line.path);
}

std::optional<uint32_t> Commands::take_pe(Text& text) const {
  const auto [before, pe] = llvm::StringRef(text).rsplit(" on ");
  text = before.trim();
  if (pe.empty()) return std::nullopt;
  return read_pe(pe.trim(), origin_.settings);
}

void Commands::add(Breakpoint breakpoint, std::optional<uint32_t> pe) {
  breakpoint.pe = pe;
  if (pe) breakpoint.description += " on " + name_of(run().machine().pes[*pe].coord);
  breakpoint.description = fmt::format("{} {} {}", breakpoint.watched ? "watchpoint" : "breakpoint",
                                       ++breakpoints_made_, breakpoint.description);
  tell("{}", breakpoint.description);
  pilot_->breakpoints.emplace(breakpoints_made_, std::move(breakpoint));
}

void Commands::add_breakpoint(Text text) {
  if (Text rest = text; take_word(rest) == "cycle" && !rest.empty()) {
    const Cycle cycle = std::min(read_number(rest), kMostCycles);
    return add({.description = "at cycle " + with_commas(cycle), .cycle = cycle}, std::nullopt);
  }
  const std::optional<uint32_t> pe = take_pe(text);
  std::vector<Address> code = find(text);
  std::ranges::sort(code);
  const std::string site = source_.sites_at(code.front()).front().describe();
  const std::string more = code.size() > 1 ? fmt::format(", at {} addresses", code.size()) : "";
  add({.description = "in " + site + more, .code = code}, pe);
}

void Commands::add_watchpoint(Text text) {
  const std::optional<uint32_t> pe = take_pe(text);
  const std::string name = (llvm::isDigit(text.front()) ? "*" : "") + std::string(text);
  const Value value = view().values().evaluate(name);
  if (!value.address || value.type->size == 0)
    throw InputError("'{}' is not in memory, so it cannot be watched; at -O0 variables are", text);
  add({.description = fmt::format("of {}, {} byte{} at {:#x}", name, with_commas(value.type->size),
                                  value.type->size == 1 ? "" : "s", *value.address),
       .watched = value,
       .name = name},
      pe);
}

void Commands::list_breakpoints() const {
  if (pilot_->breakpoints.empty()) tell("there are no breakpoints");
  for (const auto& [number, breakpoint] : pilot_->breakpoints) tell("{}", breakpoint.description);
}

void Commands::delete_breakpoints(Text text) {
  if (text.empty()) return pilot_->breakpoints.clear();
  if (pilot_->breakpoints.erase(read_number(text)) == 0)
    throw InputError("there is no breakpoint {}; 'breakpoints' lists them", text);
}

void Commands::choose_worker(Text text) {
  if (!text.empty()) {
    const uint32_t pe = read_pe(take_word(text), origin_.settings);
    if (text.starts_with("thread")) take_word(text);
    const uint64_t thread = text.empty() ? 0 : read_number(text);
    if (thread >= origin_.settings.usable_threads())
      throw InputError("a PE's threads are 0 to {}", origin_.settings.usable_threads() - 1);
    pilot_->chosen = {pe, static_cast<uint32_t>(thread)};
    pilot_->frame = 0;
  }
  view().show_position();
}

void Commands::choose_frame(Text text) {
  const std::vector<CallFrame> frames = view().frames();
  const uint64_t number = read_number(text);
  if (number >= frames.size()) throw InputError("the frames are 0 to {}", frames.size() - 1);
  pilot_->frame = number;
  tell("#{} {}", number, frames[number].site.describe());
  view().show_line(frames[number].site.line, true);
}

void Commands::examine(Text text) {
  const View now = view();
  Values values = now.values();
  const Address address = values.address_in(values.evaluate(take_word(text)));
  now.show_memory(address, read_count(text, kUsualWords));
}

void Commands::list(Text text) {
  view().show_source(text.empty() ? view().frames().at(pilot_->frame).site.line
                                  : source_.line_at(find(text).front()));
}

void Commands::disassemble(Text text) {
  const Text place = take_word(text);
  view().show_code(place.empty() ? view().frames().at(pilot_->frame).site.pc : find(place).front(),
                   read_count(text, kUsualInstructions));
}

void Commands::set_input(Text file) {
  std::string input = read_file(file);
  auto breakpoints = std::move(pilot_->breakpoints);
  console_.launch_ended();
  origin_.input = std::move(input);
  pilot_.emplace(origin_, source_, console_, quiet_).breakpoints = std::move(breakpoints);
  view().show_position();
}

}  // namespace paag::debugger
