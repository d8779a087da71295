// What must happen to a module before the optimiser sees it.

#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

#include "asm/PaagInstPrinter.h"
#include "compiler/backend/PaagBuiltins.h"
#include "compiler/backend/PaagPasses.h"
#include "compiler/backend/PaagRegisterInfo.h"

namespace llvm {
namespace {

// Channel accesses keep their order, but variables may stay in registers across them.
void describeBuiltin(Function& function, const PaagBuiltin& builtin) {
  function.setDoesNotThrow();
  if (builtin.kind == PaagBuiltin::Barrier) {
    function.setConvergent();
  } else {
    function.setOnlyAccessesInaccessibleMemory();
  }
}

// The optimiser would delete the path to a bare `unreachable`, and the program that took it would
// go on to do something else.
void trapAt(UnreachableInst& end) {
  const auto* call = dyn_cast_or_null<CallInst>(end.getPrevNonDebugInstruction());
  if (call != nullptr && call->doesNotReturn()) return;
  IRBuilder<>(&end).CreateIntrinsic(Intrinsic::trap, {}, {})->setCannotMerge();
}

// Filling or reading such a variable would be a send or a receive that the source does not show.
void refuseChannelVariables(const CallBase& call) {
  const auto* assembly = cast<InlineAsm>(call.getCalledOperand());
  for (const InlineAsm::ConstraintInfo& constraint : assembly->ParseConstraints()) {
    if (constraint.Type == InlineAsm::isClobber) continue;
    for (const MCPhysReg channel : Paag::Channels) {
      const std::string name = PaagInstPrinter::getRegisterName(channel);
      if (!is_contained(constraint.Codes, "{" + name + "}")) continue;
      call.getContext().diagnose(
          DiagnosticInfoInlineAsm(call, "a variable cannot live in the channel '" + name +
                                            "'; name the channel in the text of a volatile asm"));
    }
  }
}

struct PaagPrepareModule : PassInfoMixin<PaagPrepareModule> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module& module, ModuleAnalysisManager& /*analyses*/) {
    for (Function& function : module) {
      if (const PaagBuiltin* builtin = findPaagBuiltin(function.getName())) {
        describeBuiltin(function, *builtin);
      }
      for (Instruction& inst : instructions(function)) {
        if (auto* end = dyn_cast<UnreachableInst>(&inst)) trapAt(*end);
        const auto* call = dyn_cast<CallBase>(&inst);
        if (call != nullptr && call->isInlineAsm()) refuseChannelVariables(*call);
      }
    }
    return PreservedAnalyses::none();
  }
};

}  // namespace

void addPaagPrepareModulePass(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager& passes, OptimizationLevel) { passes.addPass(PaagPrepareModule()); });
}

}  // namespace llvm
