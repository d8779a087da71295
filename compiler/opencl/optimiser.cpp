#include "compiler/opencl/optimiser.h"

#include <llvm/Analysis/AliasAnalysis.h>
#include <llvm/IR/LegacyPassManager.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Transforms/Scalar/LoopIdiomRecognize.h>

#include "asm/PaagTarget.h"
#include "compiler/backend/PaagBackend.h"
#include "compiler/driver/clang_target.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// OpenCL's address spaces do not overlap, and nothing writes to the constant one.
struct AddressSpaceAliases : AnalysisInfoMixin<AddressSpaceAliases> {
  struct Result : AAResultBase {
    Result() : AAResultBase() {}

    static unsigned space_of(const MemoryLocation& place) {
      return place.Ptr->getType()->getPointerAddressSpace();
    }
    static AliasResult alias(const MemoryLocation& one, const MemoryLocation& other,
                             AAQueryInfo& /*query*/, const Instruction* /*context*/) {
      return space_of(one) == space_of(other) ? AliasResult::MayAlias : AliasResult::NoAlias;
    }
    static ModRefInfo getModRefInfoMask(const MemoryLocation& place, AAQueryInfo& /*query*/,
                                        bool /*ignore_locals*/) {
      return space_of(place) == kConstant ? ModRefInfo::NoModRef : ModRefInfo::ModRef;
    }
    static bool invalidate(Function& /*function*/, const PreservedAnalyses& /*preserved*/,
                           FunctionAnalysisManager::Invalidator& /*invalidator*/) {
      return false;
    }
  };

  static Result run(Function& /*function*/, FunctionAnalysisManager& /*analyses*/) { return {}; }
  static inline AnalysisKey Key;
};

// An access that is moved out of a loop loses its line, but a fault in it must still name that.
// With loops round all of a kernel, this is common.
class LineKeeper {
 public:
  explicit LineKeeper(PassInstrumentationCallbacks& callbacks) {
    callbacks.registerBeforeNonSkippedPassCallback([this](StringRef pass, const Any& unit) {
      if (pass == "LICMPass") note(*any_cast<const Loop*>(unit));
    });
    callbacks.registerAfterPassCallback(
        [this](StringRef, const Any&, const PreservedAnalyses&) { restore(); });
  }

 private:
  void note(const Loop& loop) {
    for (BasicBlock* block : loop.blocks()) {
      for (Instruction& inst : *block) {
        if (isa<LoadInst, StoreInst>(inst)) accesses_.emplace_back(&inst, inst.getDebugLoc());
      }
    }
  }

  void restore() {
    for (const auto& [handle, line] : std::exchange(accesses_, {})) {
      if (auto* access = cast_or_null<Instruction>(handle)) access->setDebugLoc(line);
    }
  }

  std::vector<std::pair<WeakVH, DebugLoc>> accesses_;
};

}  // namespace

Optimiser::Optimiser() {
  registerPaagBackend();
  DisableLIRP::All = true;  // loops over items are too short for a call of memcpy to pay
  TargetOptions options;
  options.FunctionSections = options.DataSections = true;
  machine_.reset(getThePaagTarget().createTargetMachine(PaagTriple, "", "", options, Reloc::Static,
                                                        std::nullopt, CodeGenOptLevel::Aggressive));
}

void Optimiser::tidy(Module& module) {
  run(module,
      "always-inline,globaldce,"
      "cgscc(inline,function(sroa,early-cse,simplifycfg,instcombine<no-verify-fixpoint>,"
      "loop(loop-rotate,indvars,loop-unroll-full),sroa,early-cse,"
      "instcombine<no-verify-fixpoint>,simplifycfg),function-attrs),globaldce");
}

void Optimiser::optimise(Module& module) { run(module, "globaldce,default<O3>"); }

void Optimiser::run(Module& module, StringRef pipeline) {
  PipelineTuningOptions tuning;
  tuning.LoopVectorization = tuning.SLPVectorization = false;
  PassInstrumentationCallbacks callbacks;
  LineKeeper lines(callbacks);
  LoopAnalysisManager loops;
  FunctionAnalysisManager functions;
  CGSCCAnalysisManager components;
  ModuleAnalysisManager modules;
  PassBuilder builder(machine_.get(), tuning, std::nullopt, &callbacks);
  functions.registerPass([] { return AddressSpaceAliases(); });
  functions.registerPass([&] {
    AAManager aliases = builder.buildDefaultAAPipeline();
    aliases.registerFunctionAnalysis<AddressSpaceAliases>();
    return aliases;
  });
  builder.registerModuleAnalyses(modules);
  builder.registerCGSCCAnalyses(components);
  builder.registerFunctionAnalyses(functions);
  builder.registerLoopAnalyses(loops);
  builder.crossRegisterProxies(loops, functions, components, modules);
  ModulePassManager passes;
  PAAG_CHECK(!errorToBool(builder.parsePassPipeline(passes, pipeline)));
  passes.run(module, modules);
}

std::string Optimiser::emit(Module& module, CodeGenFileType type) {
  SmallString<0> bytes;
  raw_svector_ostream stream(bytes);
  legacy::PassManager passes;
  PAAG_CHECK(!machine_->addPassesToEmitFile(passes, stream, nullptr, type));
  passes.run(module);
  return std::string(bytes);
}

}  // namespace paag::opencl
