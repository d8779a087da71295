// The code generator as LLVM sees it: its options, and the order of its passes.

#include <llvm/CodeGen/Passes.h>
#include <llvm/CodeGen/TargetLoweringObjectFileImpl.h>
#include <llvm/CodeGen/TargetPassConfig.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCSectionELF.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Target/TargetMachine.h>

#include <mutex>

#include "asm/PaagTarget.h"
#include "compiler/backend/PaagBackend.h"
#include "compiler/backend/PaagPasses.h"
#include "compiler/backend/PaagSubtarget.h"
#include "compiler/backend/PaagTargetTransformInfo.h"

namespace llvm {
namespace {

class PaagPassConfig final : public TargetPassConfig {
 public:
  PaagPassConfig(LLVMTargetMachine& machine, PassManagerBase& passes)
      : TargetPassConfig(machine, passes) {
    substitutePass(&PostRASchedulerID, &PostMachineSchedulerID);
    // SIMD lanes that run different copies of a join block do not meet there.
    disablePass(&EarlyTailDuplicateID);
    disablePass(&TailDuplicateID);
    // A shared tail costs a taken jump, and a fault in it has no one source line.
    setEnableTailMerge(false);
  }

  void addIRPasses() override {
    addPass(createAtomicExpandLegacyPass());
    if (getOptLevel() != CodeGenOptLevel::None) {
      addPass(createPaagPackVectorsPass());
      addPass(createPaagKeepLoopSumsPass());
    }
    TargetPassConfig::addIRPasses();
  }

  bool addInstSelector() override {
    addPass(createPaagISelDag(*TM, getOptLevel()));
    return false;
  }

  void addBlockPlacement() override { addPass(createPaagBlockLayoutPass()); }

  void addPreEmitPass() override {
    addPass(createPaagChannelOperandsPass());
    addPass(&BranchRelaxationPassID);
  }
};

class PaagObjectFile final : public TargetLoweringObjectFileELF {
  // A section for each scratchpad variable lets the linker drop the unused ones.
  MCSection* getExplicitSectionGlobal(const GlobalObject* global, SectionKind kind,
                                      const TargetMachine& machine) const override {
    if (!isPaagScratchpadSection(global->getSection())) {
      return TargetLoweringObjectFileELF::getExplicitSectionGlobal(global, kind, machine);
    }
    const Comdat* group = global->getComdat();
    return getContext().getELFSection(global->getSection() + "." + global->getName(),
                                      ELF::SHT_NOBITS, ELF::SHF_ALLOC | ELF::SHF_WRITE, 0,
                                      group != nullptr ? group->getName() : "", group != nullptr);
  }
};

TargetOptions withPaagRules(TargetOptions options) {
  options.TrapUnreachable = true;
  options.NoTrapAfterNoreturn = false;
  options.ForceDwarfFrameSection = true;  // the simulator walks the stack to place a fault
  options.EnableCFIFixup = true;
  options.EmulatedTLS = false;
  return options;
}

class PaagTargetMachine final : public LLVMTargetMachine {
 public:
  PaagTargetMachine(const Target& target, const Triple& triple, StringRef cpu, StringRef features,
                    const TargetOptions& options, std::optional<Reloc::Model> /*relocation*/,
                    std::optional<CodeModel::Model> /*codeModel*/, CodeGenOptLevel level,
                    bool /*jit*/)
      : LLVMTargetMachine(target, PaagDataLayout, triple, cpu, features, withPaagRules(options),
                          Reloc::Static, CodeModel::Small, level),
        subtarget(*this) {
    initAsmInfo();
  }

  const PaagSubtarget* getSubtargetImpl(const Function& /*function*/) const override {
    return &subtarget;
  }

  TargetLoweringObjectFile* getObjFileLowering() const override { return objectFile.get(); }

  // OpenCL's address spaces are all the one flat memory.
  bool isNoopAddrSpaceCast(unsigned /*from*/, unsigned /*to*/) const override { return true; }

  TargetPassConfig* createPassConfig(PassManagerBase& passes) override {
    return new PaagPassConfig(*this, passes);
  }

  TargetTransformInfo getTargetTransformInfo(const Function& function) const override {
    return {PaagTTIImpl(*this, function)};
  }

  MachineFunctionInfo* createMachineFunctionInfo(
      BumpPtrAllocator& allocator, const Function& /*function*/,
      const TargetSubtargetInfo* /*subtarget*/) const override {
    return new (allocator.Allocate<PaagFunctionInfo>()) PaagFunctionInfo();
  }

  void registerPassBuilderCallbacks(PassBuilder& builder) override {
    addPaagPrepareModulePass(builder);
    addPaagSplitPairsPass(builder);
  }

 private:
  std::unique_ptr<TargetLoweringObjectFile> objectFile = std::make_unique<PaagObjectFile>();
  PaagSubtarget subtarget;
};

}  // namespace

void registerPaagBackend() {
  static std::once_flag once;
  std::call_once(once, [] {
    const RegisterTargetMachine<PaagTargetMachine> registration(getThePaagTarget());
    registerPaagAsmPrinter(getThePaagTarget());
  });
}

}  // namespace llvm
