#include "sim/translate/profile.h"

#include <algorithm>
#include <utility>

namespace paag {
namespace {

constexpr size_t kMostTargets = 64;

}  // namespace

bool can_translate(const Code& code, Address pc) {
  const Instruction& inst = code.at(pc);
  if (code.is_breakpoint(pc)) return false;
  if (inst.uses_channels()) return computes(inst.unit) && !inst.checks_stack();
  if (inst.unit == Unit::Branch) return inst.indirect || code.contains(inst.target);
  return computes(inst.unit) || inst.accesses_cache();
}

std::vector<bool>& Profile::leaders() {
  if (leaders_.size() == code_.size()) return leaders_;
  leaders_.resize(code_.size());
  for (Address pc = std::exchange(scanned_end_, code_.end()); pc < code_.end(); pc += kWordBytes) {
    const Instruction& inst = code_.at(pc);
    const bool alone = inst.uses_channels() || !can_translate(code_, pc);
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
