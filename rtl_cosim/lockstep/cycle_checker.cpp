#include "rtl_cosim/lockstep/cycle_checker.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "rtl_cosim/lockstep/history.h"

namespace paag {
namespace {

constexpr const char* kNothing = "nothing in this cycle";

// The order of a cycle's events.
uint32_t rank_of(const Retirement& retirement) { return retirement.pe; }
uint32_t rank_of(const MemoryRequest& request) { return 2 * request.pe + (request.by_dma ? 1 : 0); }

// Takes the RTL's events up to `cycle` while they equal the model's. Gives the first pair that does
// not, in which a side with no event of that rank is null.
template <class RtlEvent, class Event>
std::pair<const RtlEvent*, const Event*> first_unequal(std::deque<RtlEvent>& rtl,
                                                       std::vector<Event>& model, Cycle cycle) {
  std::ranges::sort(model, {}, [](const Event& event) { return rank_of(event); });
  const auto next = [&] {
    return rtl.empty() || rtl.front().cycle > cycle ? nullptr : &rtl.front();
  };
  for (const Event& expected : model) {
    const RtlEvent* seen = next();
    if (seen == nullptr || rank_of(*seen) > rank_of(expected)) return {nullptr, &expected};
    if (rank_of(*seen) < rank_of(expected)) return {seen, nullptr};
    if (expected != static_cast<const Event&>(*seen)) return {seen, &expected};
    rtl.pop_front();
  }
  return {next(), nullptr};
}

std::string describe(const MemoryRequest* request) {
  constexpr std::array kVerbs{"reads", "modifies", "writes back part of", "writes back all of"};
  if (request == nullptr) return kNothing;
  return fmt::format("{}{} the line at {:#x}", request->by_dma ? "its DMA " : "",
                     kVerbs.at(static_cast<size_t>(request->access)), request->line);
}

}  // namespace

Observer& CycleChecker::model_observer(RtlChip& rtl) {
  model_.rtl = &rtl;
  return model_;
}

bool CycleChecker::ModelSide::cycle_ended(Cycle cycle) {
  while (rtl->announced() <= cycle && rtl->step()) {
  }
  if (rtl->announced() <= cycle) return false;  // it has broken a rule
  checker.compare(cycle);
  retirements.clear();
  requests.clear();
  return !checker.difference_;
}

void CycleChecker::compare_the_rest() {
  model_.retirements.clear();
  model_.requests.clear();
  compare(kNever);
}

void CycleChecker::compare(Cycle cycle) {
  if (const auto [rtl, model] = first_unequal(rtl_retired_, model_.retirements, cycle);
      rtl != nullptr || model != nullptr) {
    difference_ = between(rtl, model);
  } else if (const auto [seen, expected] = first_unequal(rtl_requested_, model_.requests, cycle);
             seen != nullptr || expected != nullptr) {
    difference_ = between(seen, expected);
  }
}

Difference CycleChecker::between(const RtlRetirement* rtl, const Retirement* model) const {
  const Retirement& either = model != nullptr ? *model : *rtl;
  const char* what = rtl == nullptr     ? "the model issues an instruction, and the RTL does not"
                     : model == nullptr ? "the RTL issues an instruction, and the model does not"
                     : rtl->thread != model->thread ? "they run different threads"
                     : rtl->pc != model->pc         ? "they issue different instructions"
                                                    : "the result differs";
  return {
      what,
      rtl != nullptr ? describe(*rtl, rtl->word) : kNothing,
      model != nullptr ? describe(*model, read_value(code_.at(model->pc), kWordBytes)) : kNothing,
      either.cycle,
      either.pe,
      either.pc};
}

Difference CycleChecker::between(const MemoryRequest* rtl, const MemoryRequest* model) {
  const MemoryRequest& either = model != nullptr ? *model : *rtl;
  return {"the request to memory differs", describe(rtl), describe(model), either.cycle, either.pe};
}

}  // namespace paag
