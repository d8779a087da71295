// The debugger's commands.
#pragma once

#include <chrono>

#include "tools/debugger/pilot.h"

namespace paag::debugger {

class Commands {
 public:
  Commands(Origin& origin, Host& console, bool quiet);

  // Throws InputError. An empty line repeats a step.
  void obey(std::string_view line);

  bool has_quit() const { return has_quit_; }
  Replay& run() { return pilot_->shown(); }

  // Spent on commands, not on waiting for them.
  double seconds() const { return busy_.count(); }

 private:
  using Text = std::string_view;

  struct Command {
    Text name;
    Text aliases;
    Text arguments;  // empty if it takes none
    Text help;
    void (*action)(Commands&, Text);
    bool repeats = false;
  };

  static std::span<const Command> all();
  static const Command& named(Text name);
  static std::string usage_of(const Command& command);
  static void help(Commands& self, Text topic);

  void add_breakpoint(Text text);
  void add_watchpoint(Text text);
  void add(Breakpoint breakpoint, std::optional<uint32_t> pe);
  std::optional<uint32_t> take_pe(Text& text) const;
  void list_breakpoints() const;
  void delete_breakpoints(Text text);
  void choose_worker(Text text);
  void choose_frame(Text text);
  void examine(Text text);
  void list(Text text);
  void disassemble(Text text);
  void set_input(Text file);
  std::vector<Address> find(Text place);
  View view() { return pilot_->view(); }

  Origin& origin_;
  Host& console_;
  bool quiet_;
  Source source_;
  std::optional<Pilot> pilot_;
  uint64_t breakpoints_made_ = 0;
  char style_ = 0;  // after the command's slash
  std::string last_step_;
  bool has_quit_ = false;
  std::chrono::duration<double> busy_{};
};

}  // namespace paag::debugger
