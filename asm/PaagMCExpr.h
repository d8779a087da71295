// The parts of an address that fit an instruction: %hi(x), %lo(x) and %tpoff(x).
#pragma once

#include <llvm/MC/MCExpr.h>
#include <llvm/Support/Casting.h>

#include <optional>

namespace llvm {

// The address of a thread-local variable counts from tp, so %hi and %lo also serve those that are
// too far from tp for %tpoff.
class PaagMCExpr final : public MCTargetExpr {
 public:
  enum Part : uint8_t {
    High,          // for movhi
    Low,           // signed; completes High, as the immediate of addi, ld or st
    ThreadOffset,  // the whole of an offset from tp, in 14 bits
  };

  static const PaagMCExpr* create(Part part, const MCExpr* whole, MCContext& context);
  static std::optional<Part> partNamed(StringRef name);

  Part getPart() const { return part; }

  void printImpl(raw_ostream& out, const MCAsmInfo* info) const override;
  bool evaluateAsRelocatableImpl(MCValue& result, const MCAssembler* assembler,
                                 const MCFixup* fixup) const override;
  void visitUsedExpr(MCStreamer& streamer) const override;
  MCFragment* findAssociatedFragment() const override { return whole->findAssociatedFragment(); }
  void fixELFSymbolsInTLSFixups(MCAssembler& /*assembler*/) const override {}

  static bool classof(const MCExpr* expr) { return expr->getKind() == MCExpr::Target; }

 private:
  PaagMCExpr(Part part, const MCExpr* whole) : part(part), whole(whole) {}

  Part part;
  const MCExpr* whole;
};

}  // namespace llvm
