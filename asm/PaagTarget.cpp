#include "asm/PaagTarget.h"

#include <llvm/MC/MCAsmInfoELF.h>
#include <llvm/MC/MCDwarf.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>

#include <mutex>

#include "asm/PaagEnums.h"
#include "asm/PaagInstPrinter.h"
#include "asm/PaagMCParts.h"

#define GET_REGINFO_MC_DESC
#include "asm/PaagGenRegisterInfo.inc"

#define GET_INSTRINFO_MC_DESC
#include "asm/PaagGenInstrInfo.inc"

namespace llvm {
namespace {

class PaagMCAsmInfo final : public MCAsmInfoELF {
 public:
  explicit PaagMCAsmInfo(const MCRegisterInfo& registers) {
    MinInstAlignment = 4;
    MaxInstLength = 8;  // li and la
    SupportsDebugInformation = true;
    UsesCFIWithoutEH = true;
    UsesELFSectionDirectiveForBSS = true;
    addInitialFrameState(
        MCCFIInstruction::cfiDefCfa(nullptr, registers.getDwarfRegNum(Paag::SP, true), 0));
  }
};

MCAsmInfo* createAsmInfo(const MCRegisterInfo& registers, const Triple& /*triple*/,
                         const MCTargetOptions& /*options*/) {
  return new PaagMCAsmInfo(registers);
}

MCRegisterInfo* createRegisterInfo(const Triple& /*triple*/) {
  auto* info = new MCRegisterInfo;
  InitPaagMCRegisterInfo(info, Paag::LR);
  return info;
}

MCInstrInfo* createInstrInfo() {
  auto* info = new MCInstrInfo;
  InitPaagMCInstrInfo(info);
  return info;
}

// Every PE has every instruction, so the MC layer knows no processors and no features.
MCSubtargetInfo* createSubtargetInfo(const Triple& triple, StringRef /*cpu*/,
                                     StringRef /*features*/) {
  return new MCSubtargetInfo(triple, "", "", "", {}, {}, nullptr, nullptr, nullptr, nullptr,
                             nullptr, nullptr);
}

MCInstPrinter* createPrinter(const Triple& /*triple*/, unsigned /*variant*/, const MCAsmInfo& info,
                             const MCInstrInfo& instructions, const MCRegisterInfo& registers) {
  return new PaagInstPrinter(info, instructions, registers);
}

void registerTarget(Target& target) {
  TargetRegistry::RegisterTarget(target, "paag", "PAAG processing element", "Paag",
                                 [](Triple::ArchType arch) { return arch == Triple::UnknownArch; });
  TargetRegistry::RegisterMCAsmInfo(target, createAsmInfo);
  TargetRegistry::RegisterMCRegInfo(target, createRegisterInfo);
  TargetRegistry::RegisterMCInstrInfo(target, createInstrInfo);
  TargetRegistry::RegisterMCSubtargetInfo(target, createSubtargetInfo);
  TargetRegistry::RegisterMCInstPrinter(target, createPrinter);
  registerPaagAsmBackend(target);
  registerPaagAsmParser(target);
  registerPaagCodeEmitter(target);
  registerPaagDisassembler(target);
}

}  // namespace

Target& getThePaagTarget() {
  static Target target;
  static std::once_flag registered;
  std::call_once(registered, [] { registerTarget(target); });
  return target;
}

}  // namespace llvm
