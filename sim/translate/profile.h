// What the interpreter has seen of the program in one mode.
#pragma once

#include <span>
#include <unordered_map>
#include <vector>

#include "sim/pe/code.h"
#include "sim/run.h"

namespace paag {

class Profile {
 public:
  Profile(const Code& code, Mode mode) : code_(code), mode_(mode) { cover_code(); }
  void cover_code() {
    runs_.resize(code_.size());
    refetches_.resize(code_.size());
  }

  uint32_t runs(Address pc) const { return runs_[Code::index_of(pc)]; }
  void count_run(Address pc) { ++runs_[Code::index_of(pc)]; }
  void cool(Address pc, uint32_t runs) { runs_[Code::index_of(pc)] = runs; }

  // A block runs translated only if all its lines are held, so it should not reach into a line that
  // the instruction cache keeps losing.
  void count_refetch(Address pc) { ++refetches_[Code::index_of(pc)]; }
  bool is_often_fetched(Address pc) const { return refetches_[Code::index_of(pc)] > runs(pc) / 32; }

  // The rest is left to the interpreter.
  bool can_translate(Address pc) const;

  // Whether control can reach `pc` other than from a plain instruction before it. SIMD lanes wait
  // only at such places, so no block may hold one but at its start.
  bool is_leader(Address pc) { return leaders()[Code::index_of(pc)]; }

  // Returns whether `to` has just become a leader.
  bool add_indirect_jump(Address from, Address to);
  std::span<const Address> targets_of(Address from) { return indirect_targets_[from]; }

 private:
  std::vector<bool>& leaders();

  const Code& code_;
  Mode mode_;
  std::vector<uint32_t> runs_;
  std::vector<uint32_t> refetches_;
  std::vector<bool> leaders_;
  Address scanned_end_ = PAAG_TEXT_BASE;
  std::unordered_map<Address, std::vector<Address>> indirect_targets_;
};

}  // namespace paag
