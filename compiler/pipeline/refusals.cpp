#include "compiler/pipeline/refusals.h"

#include <llvm/Analysis/ValueTracking.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Support/Regex.h>

#include "compiler/backend/PaagBuiltins.h"
#include "compiler/pipeline/marked_loop.h"

namespace paag::pipeline {

using namespace llvm;

namespace {

constexpr size_t kMostInstructions = 5000;
constexpr uint64_t kMostFrameBytes = 16 * 1024;  // a worker's stack is far smaller than main's
constexpr int kMostRunsOfLines = 5;

// Ways of finishing the sentence "line 12 ...".
class Obstacles {
 public:
  std::optional<std::string> of(const Instruction& inst) {
    if (inst.isAtomic()) return "is an atomic operation";
    if (inst.isVolatile()) return "makes a volatile access";
    if (isa<IndirectBrInst, CallBrInst>(inst)) return "is a computed or assembly goto";
    if (isa<VAArgInst>(inst)) return "takes a variadic argument";
    if (const auto* variable = dyn_cast<AllocaInst>(&inst)) {
      if (!variable->isStaticAlloca()) return "makes an array of variable length";
      frame_bytes_ += *variable->getAllocationSize(inst.getDataLayout());
      if (frame_bytes_ > kMostFrameBytes) return "needs more stack than a worker may have";
    }
    const auto* call = dyn_cast<CallBase>(&inst);
    return call != nullptr ? of_call(*call) : std::nullopt;
  }

 private:
  std::optional<std::string> of_call(const CallBase& call) {
    if (const auto* assembly = dyn_cast<InlineAsm>(call.getCalledOperand())) {
      static const Regex of_this_pe("[[:<:]](rds|tp|sp|fp|lr|north|east|south|west)[[:>:]]",
                                    Regex::IgnoreCase);
      if (!assembly->hasSideEffects() && call.doesNotAccessMemory() &&
          !of_this_pe.match(assembly->getAsmString())) {
        return std::nullopt;
      }
      return "has assembly with side effects, or asks about its PE";
    }
    const Function* callee = call.getCalledFunction();
    if (callee == nullptr) return "calls through a pointer";
    switch (callee->getIntrinsicID()) {
      case Intrinsic::threadlocal_address:
        return "uses a thread-local variable; take its address before the loop";
      case Intrinsic::stacksave:
      case Intrinsic::stackrestore:
        return "makes an array of variable length";
      case Intrinsic::frameaddress:
      case Intrinsic::returnaddress:
      case Intrinsic::read_register:
      case Intrinsic::thread_pointer:
      case Intrinsic::vastart:
        return "asks about its frame or its PE";
      case Intrinsic::assume:
      case Intrinsic::experimental_noalias_scope_decl:
        return std::nullopt;
      default:
        break;
    }
    if (findPaagBuiltin(callee->getName()) != nullptr) return "uses a channel or a barrier";
    const std::string calls = fmt::format("calls '{}', which ", demangle(callee->getName()));
    if (!call.onlyAccessesArgMemory() || call.isConvergent()) {
      return calls + "may have effects, or use memory, beyond its arguments";
    }
    if (checked_.contains(callee)) return std::nullopt;
    if (!entered_.insert(callee).second) return calls + "is recursive";
    for (const Instruction& inst : instructions(*callee)) {
      if (const auto obstacle = of(inst)) return calls + *obstacle;
    }
    checked_.insert(callee);
    return std::nullopt;
  }

  SmallPtrSet<const Function*, 8> entered_, checked_;
  uint64_t frame_bytes_ = 0;
};

}  // namespace

void check_movable(const Loop& loop) {
  if (size_of(loop) > kMostInstructions) {
    throw Refusal("it has {} operations, and the limit is {}", size_of(loop), kMostInstructions);
  }
  Obstacles obstacles;
  for (const BasicBlock* block : loop.blocks()) {
    for (const Instruction& inst : *block) {
      if (const auto obstacle = obstacles.of(inst)) {
        throw Refusal("{} {}", line_of(inst, loop), *obstacle);
      }
    }
  }
  if (loop.hasNoExitBlocks()) throw Refusal("it never ends");
  if (!loop.isLoopSimplifyForm()) throw Refusal("a computed or assembly goto enters it");
}

unsigned line_number(const Instruction& inst, const Loop& loop) {
  const auto callers = [](const DILocation* place) {
    SmallVector<unsigned> lines;
    for (; place != nullptr; place = place->getInlinedAt()) lines.push_back(place->getLine());
    return lines;
  };
  const SmallVector<unsigned> lines = callers(inst.getDebugLoc());
  const size_t depth = callers(loop.getStartLoc()).size();
  return depth > 0 && lines.size() >= depth ? lines[lines.size() - depth] : 0;
}

std::string line_of(const Instruction& inst, const Loop& loop) {
  const unsigned line = line_number(inst, loop);
  return line == 0 ? "an operation" : fmt::format("line {}", line);
}

std::string name_of_lines(const std::set<unsigned>& lines) {
  if (lines.empty()) return "work with no line";
  if (count_if(lines, [&](unsigned line) { return !lines.contains(line - 1); }) >
      kMostRunsOfLines) {
    return fmt::format("{} lines from {} to {}", lines.size(), *lines.begin(), *lines.rbegin());
  }
  std::string text = lines.size() == 1 ? "line" : "lines";
  for (const unsigned line : lines) {
    if (!lines.contains(line - 1)) {
      text += fmt::format("{} {}", line == *lines.begin() ? "" : ",", line);
    } else if (!lines.contains(line + 1)) {
      text += fmt::format("-{}", line);
    }
  }
  return text;
}

std::string variable_name(const Value& value, const std::string& otherwise) {
  if (const auto* load = dyn_cast<LoadInst>(&value)) {
    return variable_name(*getUnderlyingObject(load->getPointerOperand()), otherwise);
  }
  if (const auto* variable = dyn_cast<PHINode>(&value)) {
    for (const Value* start : variable->incoming_values()) {
      if (start->getName().contains(".promoted") && isa<LoadInst>(start))
        return variable_name(*start, otherwise);
    }
  }
  // Clang calls a static variable FUNCTION.NAME. LLVM adds ".i" to what it inlines, and a number,
  // ".addr" or ".sroa" to a variable that it keeps in a register.
  static const Regex in_register(R"(^([^.]+)(\.i[0-9]*)*\.([0-9]|addr|sroa))");
  static const Regex global(R"(([^.0-9][^.]*)(\.[0-9]+)*$)");
  static const Regex local("^([^.]+)");
  if (!isa<PHINode, GlobalValue, Argument, AllocaInst>(value)) return otherwise;
  const Regex& form = isa<PHINode>(value) ? in_register : isa<GlobalValue>(value) ? global : local;
  SmallVector<StringRef> parts;
  return form.match(value.getName(), &parts) ? fmt::format("'{}'", demangle(parts[1])) : otherwise;
}

}  // namespace paag::pipeline
