#include "tools/debugger/pilot.h"

#include <algorithm>
#include <set>

#include "support/error.h"
#include "support/text.h"
#include "tools/debugger/words.h"

namespace paag::debugger {
namespace {

// Cycles times PEs between two looks at Ctrl-C.
constexpr Cycle kLongestAdvance = 1 << 21;

constexpr size_t kMostWrites = 8;  // shown for one cycle

Cycle stop_of(const Breakpoint& breakpoint, const Issue& issue) {
  if (breakpoint.pe && *breakpoint.pe != issue.worker.pe) return kNever;
  if (const std::optional<Value>& watched = breakpoint.watched)
    return issue.written.overlaps(*watched->address, watched->type->size) ? issue.cycle + 1
                                                                          : kNever;
  return std::ranges::binary_search(breakpoint.code, issue.pc) ? issue.cycle : kNever;
}

}  // namespace

Pilot::Pilot(const Origin& origin, Source& source, Host& console, bool quiet)
    : origin_(origin), source_(source), quiet_(quiet), shown_(origin, origin.options, &console) {}

Scout& Pilot::full_scout() {
  return full_scout_ ? *full_scout_ : full_scout_.emplace(origin_, Scout::Interest{});
}

// Null if they need none.
Scout* Pilot::scout_for_breakpoints() {
  Scout::Interest interest;
  for (const auto& [number, breakpoint] : breakpoints) {
    std::ranges::copy(breakpoint.code, std::back_inserter(interest.code));
    if (const std::optional<Value>& watched = breakpoint.watched)
      interest.bytes.emplace_back(*watched->address, watched->type->size);
  }
  if (interest.is_everything()) return nullptr;
  std::ranges::sort(interest.code);
  if (!sparse_scout_ || sparse_scout_->interest() != interest)
    sparse_scout_.emplace(origin_, std::move(interest));
  return &*sparse_scout_;
}

// An instruction can ask for two stops: before it, and after its write. `now` decides.
Cycle Pilot::breakpoint_stop(const Issue& issue) const {
  const Cycle now = shown_.now();
  Cycle nearest = kNever;
  for (const auto& [number, breakpoint] : breakpoints) {
    const Cycle stop = stop_of(breakpoint, issue);
    if (stop == kNever || stop == now) continue;
    nearest = nearest == kNever || (stop > now) == (stop < nearest) ? stop : nearest;
  }
  return nearest;
}

bool Pilot::is_patient(Cycle cycle) {
  is_interrupted_ |= !(*progress_)(cycle);
  return !is_interrupted_;
}

// False if it was interrupted.
bool Pilot::advance(Cycle cycle) {
  const Cycle stride = std::max<Cycle>(kLongestAdvance / origin_.settings.pe_count(), 1);
  if (cycle < shown_.now()) shown_.go_to(0);
  while (shown_.now() < cycle && !shown_.is_at_end() && is_patient(shown_.now()))
    shown_.go_to(std::min(cycle, shown_.now() + stride));
  return !is_interrupted_;
}

void Pilot::begin_move(bool is_forward) {
  if (is_forward && shown_.is_at_end())
    throw InputError("the run has ended; 'back', 'goto' and the reverse commands go into it again");
  if (!is_forward && shown_.now() == 0) throw InputError("this is the first cycle");
  progress_.emplace(quiet_);
  is_interrupted_ = false;
  frame = 0;
}

void Pilot::go_to(Cycle cycle) {
  if (cycle != shown_.now()) begin_move(cycle > shown_.now());
  end_move({cycle, {}}, false);
}

void Pilot::run() {
  begin_move(true);
  Scout::Find find;
  for (const auto& [number, breakpoint] : breakpoints) {
    if (breakpoint.cycle > shown_.now()) find.stop = std::min(find.stop, breakpoint.cycle);
  }
  if (Scout* scout = scout_for_breakpoints()) {
    Scout::Find hit = scout->find_next(
        shown_.now(), find.stop, [this](const Issue& issue) { return breakpoint_stop(issue); },
        [this](Cycle clear) { return advance(clear); });
    if (hit.stop != kNever) find = std::move(hit);
  }
  end_move(find, true);
}

void Pilot::run_back() {
  begin_move(false);
  Scout::Find find{0, {}};
  for (const auto& [number, breakpoint] : breakpoints) {
    if (breakpoint.cycle < shown_.now()) find.stop = std::max(find.stop, breakpoint.cycle);
  }
  if (Scout* scout = scout_for_breakpoints()) {
    Scout::Find hit = scout->find_last(
        shown_.now(), find.stop, [this](const Issue& issue) { return breakpoint_stop(issue); },
        [this](Cycle cycle) { return is_patient(cycle); });
    if (hit.stop != kNever) find = std::move(hit);
  }
  end_move(find, true);
}

// For the instructions of one worker, the first of which is at `from`.
Scout::Test Pilot::step_test(Stride stride, uint64_t count, Address from) {
  struct Walk {
    std::vector<Site> start;
    int calls = 0;
    bool has_begun = false;
  };
  return [this, stride, count, walk = Walk{source_.sites_at(from)}](const Issue& issue) mutable {
    const auto is_new_line = [&] {
      if (!source_.starts_statement(issue.pc)) return false;
      if (stride == Stride::Line) return source_.line_at(issue.pc) != walk.start.front().line;
      // What is inlined into the line belongs to it.
      const std::vector<Site> sites = source_.sites_at(issue.pc);
      const size_t deeper = sites.size() - std::min(sites.size(), walk.start.size());
      return walk.calls < 0 || sites[deeper].line != walk.start.front().line;
    };
    bool arrives = std::exchange(walk.has_begun, true);
    if (stride == Stride::Return) {
      // An inlined function is left when its scope is.
      arrives &= walk.calls < 0 || (walk.calls == 0 && walk.start.size() > 1 &&
                                    source_.sites_at(issue.pc).size() < walk.start.size());
    } else if (stride != Stride::Instruction) {
      arrives = arrives && (stride == Stride::Line || walk.calls <= 0) && is_new_line();
    }
    if (arrives && count <= 1) return issue.cycle;
    if (arrives) --count;
    if (arrives && stride != Stride::Instruction) walk = {source_.sites_at(issue.pc), 0, true};
    if (issue.op == Op::Call) walk.calls = std::max(walk.calls, 0) + 1;
    if (issue.op == Op::Return) --walk.calls;
    return issue.op == Op::End ? issue.cycle + 1 : kNever;
  };
}

void Pilot::step(Stride stride, uint64_t count) {
  begin_move(true);
  const Witness witness = view().witness();
  const Scout::Test arrives = step_test(stride, count, witness.thread.pc);
  // At a meeting, its instruction has issued already.
  if (witness.at_barrier)
    arrives({0, chosen, witness.thread.pc, Op::Barrier, Unit::System, true, {}});
  // Serial code and the first worker share a PE.
  const bool in_launch = shown_.machine().controller.in_launch();
  bool has_begun = witness.at_barrier;
  const auto test = [&](const Issue& issue) {
    if (issue.worker != chosen || issue.in_launch != in_launch) return kNever;
    const Cycle stop = breakpoint_stop(issue);
    const bool is_here = !std::exchange(has_begun, true) && stop == issue.cycle;
    return std::min(arrives(issue), is_here ? kNever : stop);
  };
  end_move(full_scout().find_next(shown_.now(), kNever, test,
                                  [this](Cycle clear) { return advance(clear); }),
           true);
  if (stride == Stride::Instruction && view().has_work())
    view().show_code(view().witness().thread.pc, 1);
}

void Pilot::step_back(Stride stride) {
  begin_move(false);
  const bool in_launch = shown_.machine().controller.in_launch();
  const auto is_own = [&](const Issue& issue) {
    return issue.worker == chosen && (issue.in_launch == in_launch || chosen != Worker{});
  };
  const auto patience = [this](Cycle cycle) { return is_patient(cycle); };
  const auto last_before = [&](Cycle cycle, const std::function<bool(Address)>& counts) {
    return full_scout().find_last(
        cycle, 0,
        [&](const Issue& issue) {
          return is_own(issue) && counts(issue.pc) ? issue.cycle : kNever;
        },
        patience);
  };
  const auto is_other_than = [this](Line line) {
    return [this, line](Address pc) {
      return source_.starts_statement(pc) && source_.line_at(pc) != line;
    };
  };
  const Line here = view().has_work() ? source_.line_at(view().witness().thread.pc) : Line{};
  Scout::Find find = stride == Stride::Instruction
                         ? last_before(shown_.now(), [](Address /*pc*/) { return true; })
                         : last_before(shown_.now(), is_other_than(here));
  if (find.stop == kNever && !is_interrupted_)
    throw InputError("{} has run nothing earlier", view().name_of(chosen));
  if (stride != Stride::Instruction && !is_interrupted_) {
    // A line may have several statements, and a step stops at the first.
    const Line line = source_.line_at(find.issues.front().pc);
    const Cycle before = last_before(find.stop, is_other_than(line)).stop;
    const auto starts_it = [&](const Issue& issue) {
      return is_own(issue) && source_.starts_statement(issue.pc) ? issue.cycle : kNever;
    };
    if (before != kNever) find = full_scout().find_next(before, find.stop, starts_it, patience);
  }
  end_move({find.stop, {}}, false);
  if (stride == Stride::Instruction && view().has_work())
    view().show_code(view().witness().thread.pc, 1);
}

void Pilot::end_move(const Scout::Find& find, bool at_breakpoints) {
  std::map<uint64_t, std::vector<Issue>> hits;
  for (const auto& [number, breakpoint] : breakpoints) {
    if (at_breakpoints && find.stop != kNever && breakpoint.cycle == find.stop) hits[number];
    for (const Issue& issue : find.issues) {
      if (stop_of(breakpoint, issue) == find.stop) hits[number].push_back(issue);
    }
  }
  // A write is told from the cycle before, in which the old value still stands.
  if (!is_interrupted_ && !hits.empty()) advance(std::max<Cycle>(find.stop, 1) - 1);
  if (is_interrupted_ || shown_.is_at_end()) hits.clear();
  std::set<Worker> workers;
  for (auto& [number, issues] : hits) {
    std::ranges::sort(issues, {}, &Issue::worker);
    for (const Issue& issue : issues) workers.insert(issue.worker);
    const Breakpoint& breakpoint = breakpoints.at(number);
    if (breakpoint.watched) {
      for (const Issue& issue : std::span(issues).first(std::min(issues.size(), kMostWrites)))
        announce_write(number, breakpoint, issue);
      if (issues.size() > kMostWrites) tell("  and {} more writes", issues.size() - kMostWrites);
    } else {
      tell("breakpoint {}{}", number,
           issues.size() > 1 ? fmt::format(", for {} workers", with_commas(issues.size())) : "");
    }
  }
  if (!workers.empty() && !workers.contains(chosen)) chosen = *workers.begin();
  if (is_interrupted_ || !advance(find.stop)) tell("interrupted");
  if (shown_.has_read_input() && origin_.input.empty() && !std::exchange(has_noted_input_, true))
    tell("the program has read its standard input, which is empty; 'input FILE' gives it one");
  if (shown_.is_at_end()) return announce_end();
  if (!shown_.machine().controller.in_launch()) chosen = {};
  view().show_position();
}

void Pilot::announce_write(uint64_t number, const Breakpoint& breakpoint, const Issue& issue) {
  const Written& written = issue.written;
  const View now = view();
  const std::string who = fmt::format("watchpoint {}: {} in {}", number, now.name_of(issue.worker),
                                      source_.sites_at(issue.pc).front().describe());
  if (issue.op == Op::Host) return tell("{} reads input into {}", who, breakpoint.name);
  if (issue.op == Op::DmaGet || issue.op == Op::DmaPut)
    return tell("{} starts DMA into {}", who, breakpoint.name);
  std::string name = breakpoint.name;
  const Value part = Values::part_with(*breakpoint.watched, written.address, written.bytes, name);
  const auto text_with = [&](std::optional<uint32_t> word) {
    const auto read = [&](Address address) -> std::optional<uint8_t> {
      const uint32_t offset = address - written.address;
      return word && offset < written.bytes ? *word >> 8 * offset
                                            : now.peek(written.owner, address);
    };
    return Values(source_, std::nullopt, read).format(part);
  };
  if (written.owner != issue.worker.pe) name += " of " + now.name_of({written.owner, 0});
  tell("{} writes {}: {} -> {}", who, name,
       text_with(issue.unit == Unit::Store ? std::nullopt : std::optional(written.old_value)),
       text_with(written.value));
}

void Pilot::announce_end() {
  const Replay::Ending ending = *shown_.ending();
  const Stop& stop = ending.result.stop;
  chosen = {};
  if (stop.cause == Stop::Cause::Exit) {
    return tell("cycle {}: the program has exited with status {}", with_commas(shown_.now()),
                stop.exit_status);
  }
  tell("{}", ending.explanation);
  shown_.go_to(ending.last);
  if (!stop.witnesses.empty()) {
    const Witness& first = stop.witnesses.front();
    chosen = {shown_.machine().pe_at(first.pe).index, first.thread_number.value_or(0)};
  }
  view().show_position();
}

}  // namespace paag::debugger
