#include "compiler/pipeline/dependences.h"

#include <fmt/format.h>
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/PostDominators.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>
#include <llvm/IR/InstIterator.h>

#include "compiler/pipeline/refusals.h"

template <>
struct llvm::GraphTraits<paag::pipeline::Dependences::Node*> {
  using NodeRef = paag::pipeline::Dependences::Node*;
  using ChildIteratorType = std::vector<NodeRef>::iterator;
  static NodeRef getEntryNode(NodeRef root) { return root; }
  static ChildIteratorType child_begin(NodeRef node) { return node->follows.begin(); }
  static ChildIteratorType child_end(NodeRef node) { return node->follows.end(); }
};

namespace paag::pipeline {

using namespace llvm;

namespace {

void tie(Dependences::Node& one, Dependences::Node& other) {
  one.follows.push_back(&other);
  other.follows.push_back(&one);
}

// Whether it costs a stage less to work it out than to be told, given its operands.
bool is_counting(Instruction& inst, ScalarEvolution& evolution) {
  if (isa<ICmpInst, CastInst, GetElementPtrInst>(inst)) return inst.getType()->isIntOrPtrTy();
  if (!isa<PHINode, BinaryOperator>(inst) || !evolution.isSCEVable(inst.getType())) return false;
  const auto* series = dyn_cast<SCEVAddRecExpr>(evolution.getSCEV(&inst));
  return series != nullptr && series->isAffine();
}

}  // namespace

Dependences::Dependences(const Outline& outline, const MemoryUse& memory, const Loop& original,
                         FunctionAnalysisManager& analyses)
    : function_(outline.function()),
      loop_(**analyses.getResult<LoopAnalysis>(function_).begin()),
      original_(original),
      memory_(memory) {
  for (Instruction& inst : instructions(function_)) {
    index_[&inst] = nodes_.size();
    nodes_.push_back({&inst});
  }
  find_needs(analyses);
  find_repeated(analyses.getResult<ScalarEvolutionAnalysis>(function_));
  tie_accesses(outline, analyses.getResult<DominatorTreeAnalysis>(function_));
  tie_results();
  find_tasks();
}

void Dependences::find_needs(FunctionAnalysisManager& analyses) {
  const PostDominatorTree& joins = analyses.getResult<PostDominatorTreeAnalysis>(function_);
  for (const BasicBlock& block : function_) deciders_.try_emplace(&block);
  for (BasicBlock& block : function_) {
    for (const BasicBlock* next : successors(&block)) {
      for (const DomTreeNode* decided = joins[next]; decided != joins[&block]->getIDom();
           decided = decided->getIDom()) {
        auto& branches = deciders_[decided->getBlock()];
        if (!is_contained(branches, block.getTerminator()))
          branches.push_back(block.getTerminator());
      }
    }
  }
  for (Node& user : nodes_) {
    for (const Value* operand : user.inst->operands()) {
      if (const auto* source = dyn_cast<Instruction>(operand)) user.needs.push_back(&node(source));
    }
    for (const Instruction* branch : deciders(user.inst->getParent())) {
      user.needs.push_back(&node(branch));
    }
    if (const auto* choice = dyn_cast<PHINode>(user.inst)) {
      for (const BasicBlock* from : choice->blocks())
        user.needs.push_back(&node(from->getTerminator()));
    }
    user.follows = user.needs;
  }
}

void Dependences::find_repeated(ScalarEvolution& evolution) {
  for (Node& each : nodes_) {
    Instruction& inst = *each.inst;
    each.is_repeated = loop_.contains(&inst) ? inst.isTerminator() || is_counting(inst, evolution)
                                             : !isa<StoreInst>(inst);
  }
  const auto is_work = [&](const Value* operand) {
    const auto* source = dyn_cast<Instruction>(operand);
    return source != nullptr && !node(source).is_repeated;
  };
  for (bool changed = true; changed;) {
    changed = false;
    for (Node& each : nodes_) {
      if (each.is_repeated && !each.inst->isTerminator() &&
          any_of(each.inst->operands(), is_work)) {
        each.is_repeated = false;
        changed = true;
      }
    }
  }
}

// Whether a chain of needs, each always run before the next, leads from the load to the store. Then
// the store's stage has received a word that was sent after the load, whatever the cut.
bool Dependences::waits_for(Node& store, const Node& load, const DominatorTree& dominators) {
  const auto precedes = [&](const Instruction* one, const Instruction* other) {
    if (one->getParent() == other->getParent()) return one->comesBefore(other);
    return dominators.dominates(one->getParent(), other->getParent());
  };
  SmallSetVector<Node*, 16> chain;
  chain.insert(&store);
  for (size_t next = 0; next < chain.size(); ++next) {
    Node* link = chain[next];
    for (Node* need : link->needs) {
      if (!precedes(need->inst, link->inst)) continue;
      if (need == &load) return true;
      chain.insert(need);
    }
  }
  return false;
}

void Dependences::tie_accesses(const Outline& outline, const DominatorTree& dominators) {
  for (const Conflict& conflict : memory_.conflicts) {
    Instruction* one = outline.copy_of(memory_.accesses[conflict.one].inst);
    Instruction* other = outline.copy_of(memory_.accesses[conflict.other].inst);
    if (one == nullptr || other == nullptr || one == other) continue;
    if (conflict.is_overwrite && waits_for(node(other), node(one), dominators)) {
      // Nothing moves a volatile access past a channel's.
      cast<LoadInst>(one)->setVolatile(true);
      cast<StoreInst>(other)->setVolatile(true);
    } else {
      tie(node(one), node(other));
      ties_.push_back({&node(one), &node(other), &conflict});
    }
  }
  for (const Access& access : memory_.accesses) {
    const Instruction* inst = outline.copy_of(access.inst);
    if (!access.first_pe_only || inst == nullptr) continue;
    if (anchor_ != nullptr) tie(*anchor_, node(inst));
    anchor_ = &node(inst);
  }
  for (Node& each : nodes_) {
    if (anchor_ != nullptr && !each.is_repeated) each.follows.push_back(anchor_);
  }
}

// A result is stored by the stage that has it, so that it need not travel in every iteration.
void Dependences::tie_results() {
  const auto first_work = find_if(nodes_, [](const Node& each) { return !each.is_repeated; });
  if (first_work == nodes_.end() || !loop_.contains(first_work->inst)) {
    throw Refusal("it only counts");
  }
  for (Node& each : nodes_) {
    if (each.is_repeated || loop_.contains(each.inst)) continue;
    const auto* value = dyn_cast<Instruction>(cast<StoreInst>(each.inst)->getValueOperand());
    tie(each, value != nullptr && !node(value).is_repeated ? node(value) : *first_work);
  }
}

void Dependences::find_tasks() {
  // The tasks come in the order of the program's work. Its phis all stand first, and so come last.
  Node root{.is_repeated = true};
  for (Node& each : nodes_) root.follows.push_back(&each);
  std::ranges::stable_partition(root.follows,
                                [](const Node* each) { return !isa<PHINode>(each->inst); });
  for (auto component = scc_begin(&root); !component.isAtEnd(); ++component) {
    std::vector<Node*> members = *component;
    std::erase_if(members, [](const Node* member) { return member->is_repeated; });
    if (members.empty()) continue;
    std::ranges::sort(members);
    Task& task = tasks_.emplace_back();
    for (Node* member : members) {
      member->task = tasks_.size() - 1;
      task.instructions.push_back(member->inst);
      if (const unsigned line = line_number(*member->inst, original_)) task.lines.insert(line);
    }
    task.bond = bond_of(tasks_.size() - 1);
  }
}

std::string Dependences::bond_of(int task) const {
  std::vector<std::string> causes;
  const Tie* longest = nullptr;
  for (const Tie& each : ties_) {
    if (each.one->task != task) continue;
    if (longest == nullptr ||
        std::abs(each.one - each.other) > std::abs(longest->one - longest->other)) {
      longest = &each;
    }
  }
  if (longest != nullptr) causes.push_back(memory_.explain(*longest->conflict));
  if (anchor_ != nullptr && anchor_->task == task) {
    causes.push_back(line_of(*anchor_->inst, original_) +
                     " follows a pointer that may lead to the first PE's scratchpad");
  }

  std::set<std::string> carried;
  std::optional<std::string> inner;
  for (const Instruction* inst : tasks_[task].instructions) {
    const auto* variable = dyn_cast<PHINode>(inst);
    if (variable == nullptr) continue;
    const auto comes_later = [&](const BasicBlock* from) {
      return index_.at(from->getTerminator()) > index_.at(inst);
    };
    if (inst->getParent() == loop_.getHeader()) {
      carried.insert(variable_name(*inst, "a value"));
    } else if (any_of(variable->blocks(), comes_later)) {
      inner = variable_name(*inst, "a value");
    }
  }
  if (!carried.empty()) {
    causes.push_back(
        fmt::format("each iteration needs {} from the one before", fmt::join(carried, " and ")));
  }
  if (inner) causes.push_back(fmt::format("an inner loop carries {}", *inner));

  SmallVector<BasicBlock*> exiting;
  loop_.getExitingBlocks(exiting);
  for (const BasicBlock* block : exiting) {
    const auto* condition = dyn_cast<Instruction>(block->getTerminator()->getOperand(0));
    if (condition == nullptr || task_of(condition) != task) continue;
    causes.push_back(line_of(*condition, original_) + " decides whether the loop goes on");
    break;
  }
  return fmt::to_string(fmt::join(causes, "; "));
}

Slice Dependences::slice(Instructions wanted, function_ref<bool(int task)> is_own) const {
  Slice result;
  for (size_t next = 0; next < wanted.size(); ++next) {
    const Node& each = nodes_[index_.at(wanted[next])];
    if (each.is_repeated || is_own(each.task)) {
      result.executed.insert(each.inst);
      for (const Node* need : each.needs) wanted.insert(need->inst);
    } else {
      result.received.insert(each.inst);
      for (Instruction* branch : deciders(each.inst->getParent())) wanted.insert(branch);
    }
  }
  return result;
}

}  // namespace paag::pipeline
