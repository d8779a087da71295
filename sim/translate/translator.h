// Decides what to translate for one mode, and finds the translation for a sequencer's state.
#pragma once

#include <memory>
#include <vector>

#include "sim/translate/profile.h"
#include "sim/translate/trace.h"

namespace paag {

class HostCompiler;

class Translator {
 public:
  struct Entry {
    const Trace* trace;
    uint32_t block;
  };

  Translator(const Settings& settings, const Code& code, Mode mode,
             TranslationOptions::Thresholds thresholds, HostCompiler& compiler);

  // The code has grown.
  void cover_code();

  // Whether enter() is worth calling at `pc`, which the interpreter would otherwise attempt.
  bool is_promising(Address pc) {
    return first_entry_[Code::index_of(pc)] != 0 || profile_.runs(pc) >= hot_count_;
  }
  void count_run(Address pc) { profile_.count_run(pc); }
  void count_refetch(Address pc) { profile_.count_refetch(pc); }
  void count_indirect_jump(Address from, Address to);

  // A block that starts here in this state, translated now if it has become hot; or null. The
  // result is valid until the next call.
  const Entry* enter(Address pc, const Scoreboard& scoreboard) {
    Listed* entry = find(pc, scoreboard);
    if (entry != nullptr && --entry->arrivals_before_joining != 0) return entry;
    return translate_if_due(pc, scoreboard, entry);
  }

  // Sequencers settle and call this every so many cycles. It refines a trace that has earned
  // that, which changes nothing but its function.
  Cycle review_interval() const { return Cycle{4} * hot_count_; }
  void review(const Trace& trace);

 private:
  struct Listed : Entry {
    uint32_t next;  // another entry at this address
    uint32_t arrivals_before_joining;
  };

  Listed* find(Address pc, const Scoreboard& scoreboard) {
    for (uint32_t i = first_entry_[Code::index_of(pc)]; i != 0; i = entries_[i].next) {
      Listed& entry = entries_[i];
      if (scoreboard.matches(entry.trace->blocks[entry.block].pending)) return &entry;
    }
    return nullptr;
  }
  const Entry* translate_if_due(Address pc, const Scoreboard& scoreboard, const Entry* found);
  bool is_busy(Address pc, bool is_joining) const;
  void translate(Address root, const Scoreboard& scoreboard, const Trace* outgrown);
  uint64_t add_streaks(const Trace& trace, uint64_t least, std::vector<Streak>& streaks);
  void withdraw_traces_across(Address pc);

  const Settings& settings_;
  const Code& code_;
  PipelineTiming timing_;
  Mode mode_;
  uint32_t hot_count_;
  uint32_t refine_count_;
  HostCompiler& compiler_;
  Profile profile_;
  std::vector<std::unique_ptr<Trace>> traces_;
  std::vector<uint32_t> first_entry_;  // by instruction; 0 for none
  std::vector<Listed> entries_{1};
  std::vector<uint8_t> joins_;  // by instruction: how often traces were joined there
};

}  // namespace paag
