#include "sim/control/witnesses.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "sim/machine.h"
#include "support/text.h"

namespace paag {
namespace {

class Inquiry {
 public:
  Inquiry(Machine& machine, Cycle cycle) : machine_(machine), workers_(machine.pes.size()) {
    for (Pe& pe : machine.pes) {
      if (pe.partition == nullptr) continue;
      pe.driver->settle();
      for (uint32_t thread = 0; thread < pe.partition->record.threads; ++thread) {
        workers_[pe.index].push_back(pe.driver->witness({pe.driver->lane_of(pe), thread}, cycle));
      }
    }
  }

  std::vector<Witness> witnesses() {
    std::vector<Witness> found;
    for (const auto& threads : workers_) {
      for (const std::optional<Witness>& witness : threads) {
        if (witness)
          found.emplace_back(*witness).remark =
              witness->at_barrier ? why_not_met(*witness) : why_no_word(*witness);
      }
    }
    std::ranges::stable_partition(found, [](const Witness& one) { return !one.remark.empty(); });
    return found;
  }

 private:
  std::string why_no_word(const Witness& witness) {
    if (!witness.awaited) return why_not_sent(witness);
    if (!Place::whole(machine_.settings).contains(*witness.awaited))
      return ", but the array ends there";
    const auto& threads = workers_[machine_.pe_at(*witness.awaited).index];
    if (std::ranges::any_of(threads, [](const auto& thread) { return thread.has_value(); }))
      return "";
    const char* absence = threads.empty() ? "has ended or is in no partition" : "has ended";
    return fmt::format(", but {} {}", name_of(*witness.awaited),
                       machine_.controller.in_launch() ? absence : "runs only in a launch");
  }

  // Its message may be held up behind any other.
  std::string why_not_sent(const Witness& witness) {
    const Channel& outbox = machine_.pe_at(witness.pe).outbox;
    if (machine_.code.at(witness.thread.pc).op != Op::Send || outbox.words() == 0) return "";
    std::string remark;
    for (const Place place :
         {Place::from_word(outbox.first().label), Place::whole(machine_.settings)}) {
      place.for_each([&](PeCoord pe) {
        if (!remark.empty() || machine_.pe_at(pe).mailbox.writable_from() != kNever) return;
        remark = fmt::format(", but the mailbox of {} is full", name_of(pe));
      });
    }
    return remark;
  }

  std::string why_not_met(const Witness& witness) {
    const Instruction& inst = machine_.code.at(witness.thread.pc);
    const Place scope =
        machine_.pe_at(witness.pe).partition->gathering_of(witness.pe, inst.scope()).scope;
    const auto [known, is_new] = remarks_.try_emplace({scope.word(), inst.immediate});
    std::string& remark = known->second;
    if (!is_new) return remark;
    scope.for_each([&](PeCoord coord) {
      const auto& threads = workers_[machine_.pe_at(coord).index];
      for (uint32_t thread = 0; thread < threads.size() && remark.empty(); ++thread) {
        const std::optional<Witness>& other = threads[thread];
        const std::string who =
            name_of(coord) + (threads.size() > 1 ? fmt::format(" thread {}", thread) : "");
        if (!other) {
          remark = fmt::format(", but {} has ended", who);
        } else if (other->at_barrier &&
                   machine_.code.at(other->thread.pc).immediate != inst.immediate) {
          remark = fmt::format(", but {} {}", who, other->action);
        }
      }
    });
    return remark;
  }

  Machine& machine_;
  std::vector<std::vector<std::optional<Witness>>> workers_;  // by PE and thread; none has ended
  std::map<std::pair<uint32_t, uint32_t>, std::string> remarks_;  // by scope and kind of meeting
};

}  // namespace

std::vector<Witness> find_witnesses(Machine& machine, Cycle cycle) {
  return Inquiry(machine, cycle).witnesses();
}

}  // namespace paag
