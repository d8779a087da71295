#include "rtl_cosim/campaign/situations.h"

#include <fmt/core.h>

namespace paag {
namespace {

constexpr std::array<std::string_view, kSituationCount> kNames = {
    "a thread steps aside at a load",
    "a thread steps aside at an atomic",
    "a thread steps aside at a remote access",
    "a thread steps aside at a channel",
    "a thread steps aside at an empty mailbox",
    "a thread steps aside at a full outbox",
    "a thread steps aside for DMA",
    "a thread steps aside after a meeting",
    "a thread ends before another",
    "a thread steps aside after msg.poll",
    "a thread steps aside at the end of its slice",
    "a PE goes from MIMD to SIMD",
    "a PE goes from SIMD to MIMD",
    "a PE with several threads switches",
    "PEs issue in both modes in one cycle",
};

}  // namespace

void Situations::leave(Thread& thread) {
  const Op op = thread.last.op;
  if (op == Op::Barrier || op == Op::Reduce) return count(Situation::AsideAfterMeeting);
  if (op == Op::Switch) return count(Situation::SwitchWithThreads);
  if (op == Op::End) return count(Situation::AsideAfterEnd);
  if (op == Op::Poll) return count(Situation::AsideAfterPoll);
  thread.passed_over = true;
}

// Where there are two possible causes, neither counts.
void Situations::come_back(const Thread& thread, const Instruction& inst) {
  std::vector<Situation> causes;
  if (thread.last_was_turning_point) causes.push_back(Situation::AsideAfterSlice);
  if (inst.uses_channels()) causes.push_back(Situation::AsideAtChannel);
  if (inst.unit == Unit::Load) causes.push_back(Situation::AsideAtLoad);
  if (inst.unit == Unit::Atomic) causes.push_back(Situation::AsideAtAtomic);
  if (inst.op == Op::RemoteLoad || inst.op == Op::RemoteStore)
    causes.push_back(Situation::AsideAtRemote);
  if (inst.op == Op::Receive) causes.push_back(Situation::AsideAtMailbox);
  if (inst.op == Op::Send) causes.push_back(Situation::AsideAtOutbox);
  if (uses_dma(inst.op) || inst.op == Op::End) causes.push_back(Situation::AsideAtDma);
  if (causes.size() == 1) count(causes.front());
}

void Situations::retired(const RtlRetirement& retirement) {
  if (retirement.cycle < previous_.cycle) pes_.clear();  // another run
  if (retirement.cycle == previous_.cycle && retirement.simd != previous_.simd)
    count(Situation::ModesSideBySide);
  previous_ = retirement;

  const Instruction inst = decode(retirement.word, retirement.pc);
  Pe& pe = pes_[retirement.pe];
  // A launch begins with thread 0.
  if (retirement.thread != pe.running &&
      (retirement.thread != 0 || pe.threads[0].last.op != Op::End))
    leave(pe.threads[pe.running]);
  pe.running = retirement.thread;

  Thread& thread = pe.threads[retirement.thread];
  if (thread.passed_over) come_back(thread, inst);
  if (thread.last.op == Op::Switch && thread.simd != retirement.simd)
    count(retirement.simd ? Situation::SwitchToSimd : Situation::SwitchToMimd);
  thread = {inst, inst.is_turning_point(retirement.pc), retirement.simd};
}

std::vector<std::string_view> Situations::unseen() const {
  std::vector<std::string_view> names;
  for (size_t i = 0; i < kSituationCount; ++i)
    if (counts_.at(i) == 0) names.push_back(kNames.at(i));
  return names;
}

std::string Situations::table() const {
  std::string text = "situation,times\n";
  for (size_t i = 0; i < kSituationCount; ++i)
    text += fmt::format("{},{}\n", kNames.at(i), counts_.at(i));
  return text;
}

}  // namespace paag
