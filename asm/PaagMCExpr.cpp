#include "asm/PaagMCExpr.h"

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCValue.h>

#include <array>

namespace llvm {

static constexpr std::array<StringRef, 3> PartNames = {"hi", "lo", "tpoff"};

const PaagMCExpr* PaagMCExpr::create(Part part, const MCExpr* whole, MCContext& context) {
  return new (context) PaagMCExpr(part, whole);
}

std::optional<PaagMCExpr::Part> PaagMCExpr::partNamed(StringRef name) {
  const auto* found = find(PartNames, name);
  if (found == PartNames.end()) return std::nullopt;
  return static_cast<Part>(found - PartNames.begin());
}

void PaagMCExpr::printImpl(raw_ostream& out, const MCAsmInfo* info) const {
  out << '%' << PartNames[part] << '(';
  whole->print(out, info, /*InParens=*/true);
  out << ')';
}

// The fixup takes the part, so only a fixup may evaluate this.
bool PaagMCExpr::evaluateAsRelocatableImpl(MCValue& result, const MCAssembler* assembler,
                                           const MCFixup* fixup) const {
  return fixup != nullptr && whole->evaluateAsRelocatable(result, assembler, fixup);
}

void PaagMCExpr::visitUsedExpr(MCStreamer& streamer) const { streamer.visitUsedExpr(*whole); }

}  // namespace llvm
