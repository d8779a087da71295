#include "tools/debugger/view.h"

#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <map>

#include "asm/disassembler.h"
#include "sim/control/witnesses.h"
#include "support/error.h"
#include "support/text.h"
#include "tools/debugger/words.h"

namespace paag::debugger {
namespace {

constexpr uint32_t kLinesAround = 4;
constexpr uint32_t kWordsInLine = 4;
constexpr uint32_t kRegistersInLine = 5;

// A word that is on its way has its slot already.
std::string describe_queue(const Channel& queue, Cycle now, bool has_senders = false) {
  std::vector<std::string> words;
  const ChannelRing::Slot* slot = &queue.first();
  for (uint32_t left = queue.words(); left != 0; --left, slot = slot->next) {
    std::string& word = words.emplace_back(fmt::format("{:#x}", slot->word));
    if (has_senders) {
      word += " from " + name_of(Place::from_word(slot->label).first());
    }
    if (slot->readable_from > now)
      word += fmt::format(" (arrives in cycle {})", with_commas(slot->readable_from));
  }
  return words.empty() ? "empty" : fmt::format("{}", fmt::join(words, ", "));
}

}  // namespace

View::View(Machine& machine, Cycle now, Source& source, Worker chosen, size_t frame)
    : machine_(machine),
      now_(now),
      source_(source),
      chosen_(chosen),
      pe_(machine.pes[chosen.pe]),
      frame_(frame) {
  if (pe_.partition == nullptr || chosen.thread >= pe_.partition->record.threads) return;
  pe_.driver->settle();
  witness_ = pe_.driver->witness({pe_.driver->lane_of(pe_), chosen.thread}, now);
}

std::string View::name_of(Worker worker) const {
  const Pe& pe = machine_.pes[worker.pe];
  const bool has_several =
      worker.thread != 0 || (pe.partition != nullptr && pe.partition->record.threads > 1);
  return paag::name_of(pe.coord) + (has_several ? fmt::format(" thread {}", worker.thread) : "");
}

const Witness& View::witness() const {
  if (witness_) return *witness_;
  throw InputError("{} has no work in cycle {}; 'pes' lists those that have", name_of(chosen_),
                   with_commas(now_));
}

std::optional<uint8_t> View::peek(uint32_t pe, Address address) const {
  const DataCache& cache = machine_.pes[pe].dcache;
  if (address - PAAG_SCRATCHPAD_BASE < machine_.settings.scratchpad_bytes())
    return cache.scratchpad()[address - PAAG_SCRATCHPAD_BASE];
  if (!machine_.memory.readable(address)) return std::nullopt;
  return cache.peek(address, machine_.memory);
}

std::optional<uint32_t> View::peek_word(Address address) const {
  static const Type kWord{Type::Unsigned, kWordBytes};
  const auto read = [this](Address byte) { return peek(chosen_.pe, byte); };
  return Values(source_, std::nullopt, read).bits_of({&kWord, address});
}

// The library's frames below main, or below a launch's body, are left out.
std::vector<CallFrame> View::frames() const {
  const Program& program = source_.program();
  const std::string start = program.function_at(program.entry());
  std::vector<CallFrame> found;
  for (const ThreadState& thread : source_.map().frames(
           witness().thread, [this](Address address) { return peek_word(address); })) {
    const bool is_caller = !found.empty();
    if (is_caller && program.function_at(thread.pc) == start) break;
    for (Site& site : source_.sites_at(thread.pc))
      found.push_back({std::move(site), thread, is_caller});
    if (found.back().site.function == "main") break;
  }
  return found;
}

CallFrame View::chosen_frame() const { return frames().at(frame_); }

Values View::values() const {
  return {source_, has_work() ? std::optional(chosen_frame()) : std::nullopt,
          [this](Address address) { return peek(chosen_.pe, address); }};
}

std::string View::describe(const Witness& witness) const {
  return fmt::format("{} in {}{}", witness.action,
                     source_.sites_at(witness.thread.pc).front().describe(), witness.remark);
}

void View::show_position() const {
  tell("cycle {}: {} {}", with_commas(now_), name_of(chosen_),
       has_work() ? describe(witness()) : "has no work");
  if (has_work()) show_line(source_.line_at(witness().thread.pc), true);
}

void View::show_line(Line line, bool is_marked) const {
  if (const std::optional<std::string_view> text = source_.text_of(line))
    tell("{}{:5}{}{}", is_marked ? '>' : ' ', line.number, text->empty() ? "" : "  ", *text);
}

// Neighbours that do the same share a line.
void View::show_workers() const {
  std::map<Worker, std::string> doings;
  for (const Witness& witness : find_witnesses(machine_, now_))
    doings[{machine_.pe_at(witness.pe).index, witness.thread_number.value_or(0)}] =
        describe(witness);
  if (doings.empty()) tell("no PE has work");
  for (auto first = doings.begin(); first != doings.end();) {
    auto last = first;
    for (auto next = std::next(last); next != doings.end() && next->second == first->second;
         last = next++) {
      const bool follows = next->first.thread != 0
                               ? next->first == Worker{last->first.pe, last->first.thread + 1}
                               : next->first.pe == last->first.pe + 1;
      if (!follows) break;
    }
    tell("{} {}{}: {}", first->first <= chosen_ && chosen_ <= last->first ? '*' : ' ',
         name_of(first->first), last == first ? "" : " to " + name_of(last->first), first->second);
    first = std::next(last);
  }
}

void View::show_registers() const {
  const ThreadState& thread = witness().thread;
  std::vector<std::string> cells{fmt::format("{:>4} {:#010x}", "pc", thread.pc)};
  for (Register number = 1; number < kFirstChannel; ++number)
    cells.push_back(fmt::format("{:>4} {:#010x}", register_name(number), thread.registers[number]));
  for (size_t first = 0; first < cells.size(); first += kRegistersInLine)
    tell("{}", fmt::join(std::span(cells).subspan(first, kRegistersInLine), " "));
}

void View::show_backtrace() const {
  const std::vector<CallFrame> all = frames();
  for (size_t number = 0; number < all.size(); ++number) {
    const bool is_inlined =
        !all[number].site.scopes.empty() && all[number].site.scopes.back()->call_line != 0;
    tell("{}#{} {}{}", number == frame_ ? '*' : ' ', number, all[number].site.describe(),
         is_inlined ? ", inlined" : "");
  }
  if (all.size() >= SourceMap::kMostFrames) tell(" any further callers are not shown");
}

void View::show_locals() const {
  const CallFrame frame = chosen_frame();
  const Values reader = values();
  bool has_any = false;
  for (const CodeScope* scope : llvm::reverse(frame.site.scopes)) {
    for (const Variable& variable : scope->variables) {
      tell("{} = {}", variable.name, reader.format(reader.value_of(variable)));
      has_any = true;
    }
  }
  if (!has_any) {
    tell("{} has no local variables that are known{}", frame.site.function,
         source_.info().has_types() ? "" : "; compile with -g");
  }
}

void View::show_globals() const {
  const Values reader = values();
  const std::vector<Variable>& globals = source_.info().globals();
  std::multimap<std::string_view, Value> sorted;
  for (const Variable& global : globals) sorted.emplace(global.name, reader.value_of(global));
  for (const Program::Symbol& symbol : source_.program().symbols()) {
    if (globals.empty() && source_.info().functions().empty() && symbol.is_global_data &&
        symbol.size != 0)
      sorted.emplace(symbol.name, Value{source_.info().untyped(symbol.size), symbol.address});
  }
  for (const auto& [name, value] : sorted) tell("{} = {}", name, reader.format(value));
  if (sorted.empty()) {
    tell("the program has no global variables");
  } else if (!source_.info().has_types()) {
    tell("these are shown as integers; compile with -g for their types");
  }
}

// Caches are not coherent, and that is what the user may be looking for.
void View::show_value(std::string_view expression, char style) const {
  Values reader = values();
  const Value value = reader.evaluate(expression);
  const std::string seen = reader.format(value, style);
  tell("{} = {}", expression, seen);
  if (!value.address || !machine_.memory.readable(*value.address, value.type->size)) return;
  const auto text_from = [&](const Values::ByteReader& read) {
    return Values(source_, std::nullopt, read).format(value, style);
  };
  const std::string at_home = text_from([&](Address address) {
    return machine_.memory.readable(address) ? *machine_.memory.at(address)
                                             : peek(chosen_.pe, address);
  });
  // A stack is its worker's own.
  if (at_home != seen && *value.address < machine_.memory.stacks_floor())
    tell("  that is in this PE's cache; memory has {}", at_home);
  for (const Pe& other : machine_.pes) {
    if (!other.dcache.holds(*value.address)) continue;
    const std::string cached =
        text_from([&](Address address) { return peek(other.index, address); });
    if (cached != seen && cached != at_home)
      return tell("  the cache of {} has {}", paag::name_of(other.coord), cached);
  }
}

void View::show_memory(Address address, uint64_t words) const {
  for (uint64_t first = 0; first < words; first += kWordsInLine) {
    std::string line = fmt::format("{:#010x}:", address);
    for (uint64_t i = first; i < std::min(words, first + kWordsInLine); ++i) {
      const std::optional<uint32_t> word = peek_word(address);
      if (!word && i != first) tell("{}", line);
      if (!word) throw InputError("there is no memory at {:#x}", address);
      line += fmt::format(" {:#010x}", *word);
      address += kWordBytes;
    }
    tell("{}", line);
  }
}

void View::show_channels() const {
  for (const Direction side : {kNorth, kEast, kSouth, kWest}) {
    if (pe_.outbound[side] == nullptr) continue;
    tell("from {}: {}", paag::name_of(side), describe_queue(pe_.inbound[side], now_));
    tell("to {}: {}", paag::name_of(side), describe_queue(*pe_.outbound[side], now_));
  }
  tell("mailbox: {}", describe_queue(pe_.mailbox, now_, true));
  tell("outbox: {}", describe_queue(pe_.outbox, now_));
}

void View::show_lanes() const {
  if (pe_.partition == nullptr) std::ignore = witness();
  Sequencer& sequencer = *pe_.driver;
  if (sequencer.row() == nullptr) return tell("{} runs in MIMD, with no lanes", name_of(chosen_));
  RowController row = *sequencer.row();
  if (row.group() == 0 && row.ready() != 0) row.choose_group();
  std::string mask;
  for (const uint32_t lane : Lanes{sequencer.lanes()})
    mask += (row.group() & lane_bit(lane)) != 0 ? '1' : '0';
  tell("lane mask {}, from west to east", mask);
  for (const uint32_t lane : Lanes{sequencer.lanes()}) {
    const uint32_t pe = pe_.index - sequencer.lane_of(pe_) + lane;
    std::optional<Witness> witness = sequencer.witness({lane, 0}, now_);
    if (witness && (row.ready() & ~row.group() & lane_bit(lane)) != 0)
      witness->action = "is masked";
    tell("{} {} {}", pe == chosen_.pe ? '*' : ' ', name_of({pe, 0}),
         witness ? describe(*witness) : "has ended");
  }
}

void View::show_counters() const {
  const Counters counters = machine_.counters_at(pe_, now_);
  for (const CounterInfo& info : kCounters) {
    if (counters[info.counter] != 0)
      tell("{:>15}  {}.{}", with_commas(counters[info.counter]), info.group, info.name);
  }
}

void View::show_source(Line line) const {
  if (line.number == 0) throw InputError("there is no source here; try 'disassemble'");
  if (!source_.text_of(line))
    throw InputError("cannot read line {} of '{}'", line.number, line.path);
  for (uint32_t number = line.number - std::min(line.number, kLinesAround);
       number <= line.number + kLinesAround; ++number) {
    show_line({line.path, number}, number == line.number);
  }
}

void View::show_code(Address pc, uint64_t count) const {
  const Disassembler disassembler;
  for (; count != 0 && machine_.code.contains(pc); --count, pc += kWordBytes) {
    const uint32_t word = read_value(machine_.memory.at(pc), kWordBytes);
    const auto instruction = disassembler.disassemble(word);
    std::string text = instruction ? instruction->text : fmt::format(".word {:#010x}", word);
    if (instruction && instruction->target_offset) {
      const Address target = pc + *instruction->target_offset;
      text =
          fmt::format("{:<28} # {:#x} in {}", text, target, source_.program().function_at(target));
    }
    tell("{} {:#x}  {}", has_work() && pc == witness().thread.pc ? '>' : ' ', pc, text);
  }
}

}  // namespace paag::debugger
