// The code generator's own passes.
#pragma once

#include <llvm/Support/CodeGen.h>

namespace llvm {

class FunctionPass;
class PassBuilder;
class Target;
class TargetMachine;

void addPaagPrepareModulePass(PassBuilder& builder);
void addPaagSplitPairsPass(PassBuilder& builder);
FunctionPass* createPaagPackVectorsPass();
FunctionPass* createPaagKeepLoopSumsPass();
FunctionPass* createPaagISelDag(TargetMachine& machine, CodeGenOptLevel level);
FunctionPass* createPaagBlockLayoutPass();
FunctionPass* createPaagChannelOperandsPass();
void registerPaagAsmPrinter(Target& target);

}  // namespace llvm
