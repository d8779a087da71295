// What must happen to a module before the optimiser sees it.

#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

#include "asm/PaagInstPrinter.h"
#include "asm/PaagTarget.h"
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

// The optimiser would delete the path to a bare `unreachable`, or to the return of a noreturn
// function, and the program that took it would go on to do something else.
void trapAt(Instruction& end) {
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

bool meetsOtherWorkers(const InlineAsm& assembly) {
  const StringRef text = assembly.getAsmString();
  return text.contains("barrier") || text.contains("reduce.") || text.contains("switch.");
}

// __builtin_setjmp's buffer has five words, too few for the library's setjmp. The second is the
// target's own, and points to a full jmp_buf in the frame, which lives as long as a jump is valid.
void lowerToLibraryJump(CallInst& call) {
  constexpr unsigned JumpBufferWords = 32;
  Module& module = *call.getModule();
  IRBuilder<> builder(&call);
  Type* word = builder.getInt32Ty();
  Type* pointer = builder.getPtrTy();
  Value* link = builder.CreateConstGEP1_32(pointer, call.getArgOperand(0), 1);

  if (call.getIntrinsicID() == Intrinsic::eh_sjlj_setjmp) {
    Value* state = IRBuilder<>(&call.getFunction()->getEntryBlock().front())
                       .CreateAlloca(ArrayType::get(word, JumpBufferWords));
    builder.CreateStore(state, link);
    CallInst* save = builder.CreateCall(module.getOrInsertFunction("setjmp", word, pointer), state);
    save->setCanReturnTwice();
    call.replaceAllUsesWith(save);
  } else {
    builder
        .CreateCall(module.getOrInsertFunction("longjmp", builder.getVoidTy(), pointer, word),
                    {builder.CreateLoad(pointer, link), builder.getInt32(1)})
        ->setDoesNotReturn();
  }
  call.eraseFromParent();
}

// A structure is passed as the address of a copy. Spelt out, the copy keeps its alignment when the
// callee is inlined, and the optimiser can drop it if the callee only reads.
void copyStructures(CallBase& call) {
  for (Use& argument : call.args()) {
    const unsigned number = argument.getOperandNo();
    if (!call.isByValArgument(number)) continue;
    if (call.isMustTailCall()) {
      call.getContext().diagnose(DiagnosticInfoUnsupported(
          *call.getFunction(), "a musttail call can pass no structure by value",
          call.getDebugLoc()));
    }
    Type* type = call.getParamByValType(number);
    const Align alignment = call.getParamAlign(number).valueOrOne();
    AllocaInst* copy = IRBuilder<>(&call.getFunction()->getEntryBlock().front()).CreateAlloca(type);
    copy->setAlignment(std::max(alignment, copy->getAlign()));
    IRBuilder<> builder(&call);
    ConstantInt* bytes = builder.getInt64(call.getDataLayout().getTypeAllocSize(type));
    builder.CreateLifetimeStart(copy, bytes);
    builder.CreateMemCpy(copy, alignment, argument, alignment, bytes);
    argument.set(copy);
    call.removeParamAttr(number, Attribute::ByVal);
    call.addParamAttr(number, Attribute::NoAlias);
    if (auto* plain = dyn_cast<CallInst>(&call)) {
      plain->setTailCall(false);
      IRBuilder<>(call.getNextNode()).CreateLifetimeEnd(copy, bytes);
    }
  }
}

void receiveCopies(Function& function) {
  for (Argument& parameter : function.args()) {
    if (!parameter.hasByValAttr()) continue;
    const uint64_t bytes = function.getDataLayout().getTypeAllocSize(parameter.getParamByValType());
    parameter.removeAttr(Attribute::ByVal);
    parameter.addAttr(Attribute::NoAlias);
    if (bytes != 0) function.addDereferenceableParamAttr(parameter.getArgNo(), bytes);
  }
}

void prepare(Instruction& inst) {
  if (isa<UnreachableInst>(inst) ||
      (isa<ReturnInst>(inst) && inst.getFunction()->doesNotReturn())) {
    trapAt(inst);
  }
  auto* call = dyn_cast<CallBase>(&inst);
  if (call == nullptr) return;
  copyStructures(*call);
  if (call->isInlineAsm()) {
    refuseChannelVariables(*call);
    if (meetsOtherWorkers(*cast<InlineAsm>(call->getCalledOperand()))) call->setConvergent();
  }
  if (is_contained({Intrinsic::eh_sjlj_setjmp, Intrinsic::eh_sjlj_longjmp},
                   call->getIntrinsicID())) {
    lowerToLibraryJump(*cast<CallInst>(call));
  }
}

// Nothing loads or clears a scratchpad, so the optimiser must assume no first value.
void describeScratchpadVariable(GlobalVariable& variable) {
  if (!variable.getInitializer()->isNullValue() || variable.isThreadLocal()) {
    variable.getContext().emitError(
        "'" + demangle(variable.getName()) +
        "' is in the scratchpad, so it can have no initialiser and cannot be thread-local; "
        "set it on each PE that uses it");
    variable.setInitializer(Constant::getNullValue(variable.getValueType()));
  }
  variable.setExternallyInitialized(true);
}

struct PaagPrepareModule : PassInfoMixin<PaagPrepareModule> {
  static bool isRequired() { return true; }

  static PreservedAnalyses run(Module& module, ModuleAnalysisManager& /*analyses*/) {
    for (GlobalVariable& variable : module.globals()) {
      if (variable.hasInitializer() && isPaagScratchpadSection(variable.getSection())) {
        describeScratchpadVariable(variable);
      }
    }
    for (Function& function : module) {
      if (const PaagBuiltin* builtin = findPaagBuiltin(function.getName())) {
        describeBuiltin(function, *builtin);
      }
      if (findPaagPackedOpcode(function.getName())) describePaagPackedBuiltin(function);
      for (Instruction& inst : make_early_inc_range(instructions(function))) prepare(inst);
    }
    for (Function& function : module) receiveCopies(function);
    return PreservedAnalyses::none();
  }
};

}  // namespace

void addPaagPrepareModulePass(PassBuilder& builder) {
  builder.registerPipelineStartEPCallback(
      [](ModulePassManager& passes, OptimizationLevel) { passes.addPass(PaagPrepareModule()); });
}

}  // namespace llvm
