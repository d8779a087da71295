// The dependence graph of an outlined loop, and the tasks that it falls into.
//
// Branches, counters and the loop's inputs belong to no task: each stage that needs one repeats it.
// Every other instruction is in the task of its strongly connected component.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>

#include <set>

#include "compiler/pipeline/outline.h"

namespace paag::pipeline {

using Instructions = llvm::SetVector<llvm::Instruction*>;

struct Task {
  std::vector<llvm::Instruction*> instructions;  // in program order
  std::set<unsigned> lines = {};
  std::string bond = {};  // the dependences that hold it together, if any
};

struct Slice {
  Instructions executed;
  Instructions received;
};

class Dependences {
 public:
  Dependences(const Outline& outline, const MemoryUse& memory, const llvm::Loop& original,
              llvm::FunctionAnalysisManager& analyses);

  const llvm::Loop& loop() const { return loop_; }

  // Each needs only earlier ones.
  const std::vector<Task>& tasks() const { return tasks_; }

  // -1 for one that is repeated.
  int task_of(const llvm::Instruction* inst) const { return nodes_[index_.at(inst)].task; }

  // Whether the first task must run on serial code's PE.
  bool is_anchored() const { return anchor_ != nullptr; }

  // What a stage that has the tasks for which `is_own` holds must do to come by `wanted`.
  Slice slice(Instructions wanted, llvm::function_ref<bool(int task)> is_own) const;

  // The branches that decide how often the block runs.
  llvm::ArrayRef<llvm::Instruction*> deciders(const llvm::BasicBlock* block) const {
    return deciders_.at(block);
  }

  struct Node {
    llvm::Instruction* inst = nullptr;
    bool is_repeated = false;
    int task = -1;
    std::vector<Node*> needs = {};    // operands and branches
    std::vector<Node*> follows = {};  // those, and what must be in its stage or an earlier one
  };

 private:
  struct Tie {
    Node* one;
    Node* other;
    const Conflict* conflict;
  };

  Node& node(const llvm::Instruction* inst) { return nodes_[index_.at(inst)]; }
  void find_needs(llvm::FunctionAnalysisManager& analyses);
  void find_repeated(llvm::ScalarEvolution& evolution);
  bool waits_for(Node& store, const Node& load, const llvm::DominatorTree& dominators);
  void tie_accesses(const Outline& outline, const llvm::DominatorTree& dominators);
  void tie_results();
  void find_tasks();

  std::string bond_of(int task) const;

  llvm::Function& function_;
  const llvm::Loop& loop_;
  const llvm::Loop& original_;
  const MemoryUse& memory_;
  std::vector<Node> nodes_;  // in program order
  llvm::DenseMap<const llvm::Instruction*, int> index_;
  llvm::DenseMap<const llvm::BasicBlock*, llvm::SmallVector<llvm::Instruction*, 2>> deciders_;
  std::vector<Tie> ties_;
  Node* anchor_ = nullptr;
  std::vector<Task> tasks_;
};

}  // namespace paag::pipeline
