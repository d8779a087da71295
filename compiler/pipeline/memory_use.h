// Which of a loop's accesses may touch the same bytes, in one iteration or in two.
//
// Caches are not coherent and channels order no memory, so no stage may read or write what another
// writes. The one exception is a load that is over before the store begins.
#pragma once

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/Module.h>

#include <memory>
#include <string>
#include <vector>

namespace paag::pipeline {

struct Access {
  llvm::Instruction* inst;
  llvm::Value* pointer;
  std::optional<int64_t> size;
  bool writes;
  // Where the pointer starts from. Those that the loop itself loads or makes may point anywhere.
  llvm::SmallVector<llvm::Value*, 2> roots = {};
  std::optional<int64_t> stride = {};  // bytes from one iteration to the next
  bool first_pe_only = false;          // it may be in serial code's scratchpad, for all we can tell
};

struct Conflict {
  int one, other;     // accesses
  bool carried;       // between different iterations
  bool is_overwrite;  // `one` loads, and `other` stores there in that iteration or later ones only
  // If there is one, it is not carried after all whenever this 64-bit number is not negative.
  const llvm::SCEV* room = nullptr;
};

// All that is accessed from one pointer: base + [low, high), as 64-bit numbers.
struct Extent {
  llvm::Value* base;
  const llvm::SCEV* low;
  const llvm::SCEV* high;
};

// Whether it can be worked out before the loop starts.
bool is_known_before(const llvm::Loop& loop, const llvm::SCEV* value,
                     llvm::ScalarEvolution& evolution);

// While it lives, the loop uses copies, made before it, of the loads from fixed addresses that no
// conflict involves. So a pointer or a count in a global is known even beside stores of bytes.
class MemoryUse {
 public:
  MemoryUse(llvm::Loop& loop, llvm::FunctionAnalysisManager& analyses);
  MemoryUse(const MemoryUse&) = delete;
  MemoryUse& operator=(const MemoryUse&) = delete;
  ~MemoryUse();

  llvm::ScalarEvolution& evolution() const { return *evolution_; }

  // Whether the loop no longer uses it.
  bool is_hoisted(const llvm::Instruction* inst) const { return copies_.contains(inst); }

  std::string explain(const Conflict& conflict) const;

  std::vector<Access> accesses;
  std::vector<Conflict> conflicts;

  // What all this takes for granted, and must be checked before each run.
  std::vector<Extent> extents;
  llvm::SetVector<std::pair<int, int>> apart;  // extents
  llvm::SetVector<llvm::Value*> not_in_scratchpad;

 private:
  void hoist(const llvm::SmallPtrSetImpl<const llvm::Instruction*>& excluded);
  void undo_hoisting();
  void find_accesses();
  void trace(Access& access);
  void find_conflicts();
  bool may_alias(const Access& one, const Access& other) const;
  std::optional<Conflict> compare(int one, int other) const;
  const llvm::SCEV* room_between_iterations(const llvm::SCEV* address, int64_t size) const;
  const llvm::SCEV* span_of(const llvm::SCEVAddRecExpr& series) const;
  std::optional<Extent> extent_of(const Access& access) const;
  std::optional<Extent> range_of(const llvm::SCEV* offset) const;

  llvm::Loop& loop_;
  llvm::Function& function_;
  llvm::FunctionAnalysisManager& analyses_;
  llvm::Type* wide_ = llvm::Type::getInt64Ty(function_.getContext());
  std::unique_ptr<llvm::ScalarEvolution> evolution_;
  llvm::MapVector<const llvm::Instruction*, llvm::Instruction*> copies_;
  std::vector<std::tuple<llvm::User*, unsigned, llvm::Instruction*>> redirected_;  // operands
};

}  // namespace paag::pipeline
