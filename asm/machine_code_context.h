// The target's descriptions and the LLVM context that the assembler and disassembler work in.
#pragma once

#include <llvm/MC/MCAsmInfo.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/MCTargetOptions.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/SourceMgr.h>

#include <memory>

#include "asm/PaagTarget.h"

namespace paag {

struct MachineCodeContext {
  const llvm::Target& target = llvm::getThePaagTarget();
  const llvm::Triple triple{llvm::PaagTriple};
  const llvm::MCTargetOptions options;
  const std::unique_ptr<llvm::MCRegisterInfo> registers{target.createMCRegInfo(triple.str())};
  const std::unique_ptr<llvm::MCInstrInfo> instructions{target.createMCInstrInfo()};
  const std::unique_ptr<llvm::MCAsmInfo> syntax{
      target.createMCAsmInfo(*registers, triple.str(), options)};
  const std::unique_ptr<llvm::MCSubtargetInfo> subtarget{
      target.createMCSubtargetInfo(triple.str(), "", "")};
  llvm::SourceMgr sources;
  llvm::MCContext context{triple,          syntax.get(), registers.get(),
                          subtarget.get(), &sources,     &options};
};

}  // namespace paag
