#include "sim/translate/translator.h"

#include "sim/translate/host_compiler.h"
#include "sim/translate/trace_planner.h"

namespace paag {
namespace {

// A block joins a hot neighbour's trace if it has run this share as often.
constexpr uint32_t kWarmShare = 128;

// Going from one trace to another costs a few interpreted instructions. After this many times the
// hot count, it pays to translate them as one.
constexpr uint32_t kArrivalsBeforeJoining = 64;

}  // namespace

Translator::Translator(const Settings& settings, const Code& code, Mode mode, uint32_t hot_count,
                       HostCompiler& compiler)
    : settings_(settings),
      code_(code),
      timing_(settings),
      mode_(mode),
      hot_count_(hot_count),
      compiler_(compiler),
      profile_(code, mode),
      first_entry_(code.size()),
      joins_(code.size()) {}

void Translator::cover_code() {
  profile_.cover_code();
  first_entry_.resize(code_.size());
  joins_.resize(code_.size());
}

void Translator::count_indirect_jump(Address from, Address to) {
  if (profile_.add_indirect_jump(from, to) && mode_ == Mode::Simd) withdraw_traces_across(to);
}

// A lane may now wait at `pc`, and a block that runs across it would not pick the lane up.
void Translator::withdraw_traces_across(Address pc) {
  const auto crosses = [pc](const Block& block) { return block.pc < pc && pc < block.end(); };
  for (const auto& trace : traces_) {
    if (std::ranges::none_of(trace->blocks, crosses)) continue;
    for (const Block& block : trace->blocks) first_entry_[Code::index_of(block.pc)] = 0;
  }
}

Translator::Listed* Translator::find(Address pc, const Scoreboard& scoreboard) {
  for (uint32_t i = first_entry_[Code::index_of(pc)]; i != 0; i = entries_[i].next) {
    Listed& entry = entries_[i];
    if (scoreboard.matches(entry.trace->blocks[entry.block].pending)) return &entry;
  }
  return nullptr;
}

const Translator::Entry* Translator::enter(Address pc, const Scoreboard& scoreboard) {
  if (Listed* entry = find(pc, scoreboard)) {
    if (++entry->arrivals != hot_count_ * kArrivalsBeforeJoining) return entry;
    if (joins_[Code::index_of(pc)]++ == 0) translate(pc, scoreboard, entry->trace);
    return find(pc, scoreboard);
  }
  if (profile_.runs(pc) < hot_count_) return nullptr;
  profile_.cool(pc, hot_count_ / 2);
  if (!profile_.is_leader(pc) || !profile_.can_translate(pc)) return nullptr;
  translate(pc, scoreboard, nullptr);
  return find(pc, scoreboard);
}

void Translator::translate(Address root, const Scoreboard& scoreboard, const Trace* outgrown) {
  const auto wanted = [&](Address pc) {
    if (first_entry_[Code::index_of(pc)] != 0) return outgrown != nullptr;
    return profile_.runs(pc) > hot_count_ / kWarmShare;
  };
  auto trace = std::make_unique<Trace>();
  trace->number = traces_.size();
  trace->mode = mode_;
  trace->width = mode_ == Mode::Simd ? vector_width(settings_.simd_width()) : 1;
  trace->blocks = plan_blocks(code_, timing_, profile_, mode_, root, scoreboard.pending(), wanted);
  for (const Block& block : trace->blocks) trace->instructions += block.issue_cycles.size();
  if (outgrown != nullptr && trace->instructions <= outgrown->instructions) return;

  compiler_.compile(*trace, code_, settings_);
  for (uint32_t block = 0; block < trace->blocks.size(); ++block) {
    uint32_t& first = first_entry_[Code::index_of(trace->blocks[block].pc)];
    entries_.push_back({{trace.get(), block}, first, 0});
    first = entries_.size() - 1;
  }
  traces_.push_back(std::move(trace));
}

}  // namespace paag
