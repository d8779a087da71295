// Shows the machine as it stands between two cycles, and changes nothing.
#pragma once

#include "sim/machine.h"
#include "tools/debugger/scout.h"
#include "tools/debugger/values.h"

namespace paag::debugger {

// What needs the chosen worker to have work throws InputError if it has none.
class View {
 public:
  View(Machine& machine, Cycle now, Source& source, Worker chosen, size_t frame);

  // "PE(0,1)", with its thread if it has several.
  std::string name_of(Worker worker) const;

  bool has_work() const { return witness_.has_value(); }
  const Witness& witness() const;
  std::vector<CallFrame> frames() const;

  // The byte as that PE would load it.
  std::optional<uint8_t> peek(uint32_t pe, Address address) const;
  Values values() const;

  // What the worker does and where, and that line of the source.
  void show_position() const;
  void show_line(Line line, bool is_marked) const;

  void show_workers() const;
  void show_registers() const;
  void show_backtrace() const;
  void show_locals() const;
  void show_globals() const;
  void show_value(std::string_view expression, char style) const;
  void show_memory(Address address, uint64_t words) const;
  void show_channels() const;
  void show_lanes() const;
  void show_counters() const;
  void show_source(Line line) const;
  void show_code(Address pc, uint64_t count) const;

 private:
  std::optional<uint32_t> peek_word(Address address) const;
  std::string describe(const Witness& witness) const;
  CallFrame chosen_frame() const;

  Machine& machine_;
  Cycle now_;
  Source& source_;
  Worker chosen_;
  Pe& pe_;
  size_t frame_;
  std::optional<Witness> witness_;
};

}  // namespace paag::debugger
