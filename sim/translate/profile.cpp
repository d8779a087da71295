#include "sim/translate/profile.h"

#include <algorithm>
#include <utility>

#include "sim/translate/trace.h"

namespace paag {
namespace {

constexpr size_t kMostTargets = 64;

}  // namespace

bool Profile::can_translate(Address pc) const {
  const Instruction& inst = code_.at(pc);
  if (code_.is_breakpoint(pc) || (inst.uses_channels() && inst.checks_stack())) return false;
  if (inst.unit == Unit::Branch)
    return !inst.uses_channels() && (inst.indirect || code_.contains(inst.target));
  if (inst.accesses_cache()) return !inst.uses_channels() || mode_ == Mode::Mimd;
  return computes(inst.unit) || is_delegated(inst);
}

std::vector<bool>& Profile::leaders() {
  if (leaders_.size() == code_.size()) return leaders_;
  leaders_.resize(code_.size());
  for (Address pc = std::exchange(scanned_end_, code_.end()); pc < code_.end(); pc += kWordBytes) {
    const Instruction& inst = code_.at(pc);
    const bool alone =
        (inst.uses_channels() && mode_ == Mode::Simd) || is_delegated(inst) || !can_translate(pc);
    if (alone) leaders_[Code::index_of(pc)] = true;
    if (alone || inst.unit == Unit::Branch) leaders_[Code::index_of(pc) + 1] = true;
    if (code_.contains(inst.target)) leaders_[Code::index_of(inst.target)] = true;
  }
  return leaders_;
}

bool Profile::add_indirect_jump(Address from, Address to) {
  std::vector<Address>& targets = indirect_targets_[from];
  if (std::ranges::find(targets, to) != targets.end()) return false;
  if (targets.size() < kMostTargets) targets.push_back(to);
  if (is_leader(to)) return false;
  leaders()[Code::index_of(to)] = true;
  return true;
}

}  // namespace paag
