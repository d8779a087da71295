#include "sim/translate/translator.h"

#include "sim/translate/host_compiler.h"
#include "sim/translate/streak_planner.h"
#include "sim/translate/trace_planner.h"
#include "support/error.h"

namespace paag {
namespace {

// A block joins a hot neighbour's trace if it has run this share as often. Drafts are cheap
// in MIMD.
constexpr uint32_t warm_share(Mode mode) { return mode == Mode::Simd ? 16 : 64; }

// Going from one trace to another costs a few interpreted instructions. After this many times the
// hot count, it pays to translate them as one.
constexpr uint32_t kArrivalsBeforeJoining = 128;

// A delegated instruction joins a trace if it has run this share as often as the trace's root.
constexpr uint32_t kBusyShare = 8;

// Any translation costs as much as this many more instructions.
constexpr uint32_t kOverhead = 12;

// New streaks must repay a translation between them, and each this share of it.
constexpr uint32_t kStreakShare = 16;

}  // namespace

Translator::Translator(const Settings& settings, const Code& code, Mode mode,
                       TranslationOptions::Thresholds thresholds, HostCompiler& compiler)
    : settings_(settings),
      code_(code),
      timing_(settings),
      mode_(mode),
      hot_count_(thresholds.hot_count),
      refine_count_(thresholds.refine_count),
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

const Translator::Entry* Translator::translate_if_due(Address pc, const Scoreboard& scoreboard,
                                                      const Entry* found) {
  if (found != nullptr) {
    if (joins_[Code::index_of(pc)]++ == 0) translate(pc, scoreboard, found->trace);
    return find(pc, scoreboard);
  }
  if (profile_.runs(pc) < hot_count_) return nullptr;
  profile_.cool(pc, hot_count_ / 2);
  if (!profile_.is_leader(pc) || !profile_.can_translate(pc)) return nullptr;
  translate(pc, scoreboard, nullptr);
  return find(pc, scoreboard);
}

// Gives the instructions that the new ones would have taken.
uint64_t Translator::add_streaks(const Trace& trace, uint64_t least, std::vector<Streak>& streaks) {
  uint64_t taken = 0;
  for (uint32_t head = 0; head < trace.blocks.size(); ++head) {
    const auto starts_here = [head](const Streak& streak) { return streak.blocks.front() == head; };
    const uint64_t runs = trace.blocks[head].usage.runs;
    if (runs < hot_count_ || std::ranges::any_of(streaks, starts_here)) continue;
    std::optional<Streak> streak = plan_streak(code_, settings_, trace, head);
    if (!streak || runs * streak->strides.size() < least) continue;
    taken += runs * streak->strides.size();
    streaks.push_back(std::move(*streak));
  }
  return taken;
}

void Translator::review(const Trace& trace) {
  const uint64_t price = uint64_t{refine_count_} * (trace.instructions + kOverhead);
  if (trace.issues < trace.issues_at_review + price) return;
  Trace& own = *traces_[trace.number];
  own.issues_at_review = trace.issues;
  std::vector<Streak> streaks = trace.streaks;
  if (add_streaks(trace, price / kStreakShare, streaks) < price && trace.is_refined) return;

  // Sequencers may stand at its exits, which come out the same.
  Trace again = trace;
  again.streaks = std::move(streaks);
  again.is_refined = true;
  again.exits.clear();
  compiler_.compile(again, code_, settings_);
  PAAG_CHECK(again.exits.size() == trace.exits.size());
  own.streaks = std::move(again.streaks);
  own.is_refined = true;
  own.function = again.function;
}

// A rare atomic or barrier often closes an outer loop, and a trace that went on past it would take
// in the whole kernel, which is slow to refine.
bool Translator::is_busy(Address pc, bool is_joining) const {
  uint64_t runs = profile_.runs(pc);
  for (uint32_t i = first_entry_[Code::index_of(pc)]; i != 0; i = entries_[i].next)
    runs += entries_[i].trace->blocks[entries_[i].block].usage.runs;
  return runs >= uint64_t{hot_count_} * (is_joining ? kArrivalsBeforeJoining : 1) / kBusyShare;
}

void Translator::translate(Address root, const Scoreboard& scoreboard, const Trace* outgrown) {
  const auto wanted = [&](Address pc) {
    if (is_delegated(code_.at(pc)) && !is_busy(pc, outgrown != nullptr)) return false;
    if (first_entry_[Code::index_of(pc)] != 0) return outgrown != nullptr;
    return profile_.runs(pc) > hot_count_ / warm_share(mode_);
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
    entries_.push_back({{trace.get(), block}, first, hot_count_ * kArrivalsBeforeJoining});
    first = entries_.size() - 1;
  }
  traces_.push_back(std::move(trace));
}

}  // namespace paag
