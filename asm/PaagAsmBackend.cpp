// Applies the fixups that the assembler can resolve, and writes the rest as ELF relocations.

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/MCAsmBackend.h>
#include <llvm/MC/MCAssembler.h>
#include <llvm/MC/MCCodeEmitter.h>
#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCELFObjectWriter.h>
#include <llvm/MC/MCFixupKindInfo.h>
#include <llvm/MC/MCSection.h>
#include <llvm/MC/MCSymbol.h>
#include <llvm/MC/MCValue.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/EndianStream.h>

#include "asm/PaagMCParts.h"

namespace llvm {
namespace {

using paag::Relocation;

std::optional<Relocation> relocationFor(MCFixupKind kind) {
  switch (kind) {
    case FK_NONE:
      return Relocation::None;
    case FK_Data_1:
      return Relocation::Byte;
    case FK_Data_2:
      return Relocation::Half;
    case FK_Data_4:
      return Relocation::Word;
    default:
      if (kind < FirstTargetFixupKind) return std::nullopt;
      return static_cast<Relocation>(kind - FirstTargetFixupKind);
  }
}

void checkSymbol(MCContext& context, const MCSymbolRefExpr& reference, SMLoc place) {
  const MCSymbol& symbol = reference.getSymbol();
  if (symbol.isTemporary() && symbol.isUndefined()) {
    context.reportError(place, "the local label '" + symbol.getName() + "' is not in this file");
  } else if (reference.getKind() != MCSymbolRefExpr::VK_None) {
    context.reportError(place, "a symbol takes no '@' suffix; use %hi, %lo or %tpoff");
  }
}

// The compiler lengthens its branches as needed, but it takes each line of assembly for 8 bytes.
std::string blameAssembly(const MCValue& target) {
  return ("a branch in '" + target.getSymA()->getSymbol().getSection().getName() +
          "' cannot reach over inline assembly that expands to 32 KiB or so; move that assembly "
          "to a noinline function of its own")
      .str();
}

class PaagELFObjectWriter final : public MCELFObjectTargetWriter {
 public:
  PaagELFObjectWriter()
      : MCELFObjectTargetWriter(/*Is64Bit_=*/false, ELF::ELFOSABI_NONE, PAAG_ELF_MACHINE,
                                /*HasRelocationAddend_=*/true) {}

  unsigned getRelocType(MCContext& context, const MCValue& target, const MCFixup& fixup,
                        bool isRelative) const override {
    if (target.getSymA() != nullptr) checkSymbol(context, *target.getSymA(), fixup.getLoc());
    std::optional<Relocation> relocation = relocationFor(fixup.getKind());
    if (isRelative && relocation == Relocation::Word) relocation = Relocation::RelativeWord;
    if (relocation && isRelative == field_of(*relocation).relative) {
      return static_cast<unsigned>(*relocation);
    }
    context.reportError(fixup.getLoc(), "the linker cannot work out this value; use .long");
    return static_cast<unsigned>(Relocation::None);
  }
};

class PaagAsmBackend final : public MCAsmBackend {
 public:
  PaagAsmBackend() : MCAsmBackend(endianness::little) {
    for (unsigned number = 0; number < fixupKinds.size(); ++number) {
      const paag::RelocationField& field = field_of(static_cast<Relocation>(number));
      fixupKinds[number] = {field.name, 0, field.bits,
                            field.relative ? unsigned{MCFixupKindInfo::FKF_IsPCRel} : 0U};
    }
  }

  std::unique_ptr<MCObjectTargetWriter> createObjectTargetWriter() const override {
    return std::make_unique<PaagELFObjectWriter>();
  }

  unsigned getNumFixupKinds() const override { return fixupKinds.size(); }

  const MCFixupKindInfo& getFixupKindInfo(MCFixupKind kind) const override {
    if (kind < FirstTargetFixupKind) return MCAsmBackend::getFixupKindInfo(kind);
    return fixupKinds.at(kind - FirstTargetFixupKind);
  }

  void applyFixup(const MCAssembler& assembler, const MCFixup& fixup, const MCValue& target,
                  MutableArrayRef<char> data, uint64_t value, bool isResolved,
                  const MCSubtargetInfo* /*subtarget*/) const override {
    if (!isResolved) return;
    char* place = data.data() + fixup.getOffset();
    if (fixup.getKind() == FK_Data_8) {
      support::endian::write64le(place, value);
    } else if (const auto relocation = relocationFor(fixup.getKind())) {
      const std::string cause = apply_relocation(*relocation, static_cast<int64_t>(value), place);
      if (cause.empty()) return;
      const bool isCompilers = relocation == Relocation::Branch14 && !fixup.getLoc().isValid();
      assembler.getContext().reportError(fixup.getLoc(),
                                         isCompilers ? blameAssembly(target) : cause);
    }
  }

  // Writing what can never be linked would take gigabytes, and LLVM goes on after a mere error.
  void finishLayout(const MCAssembler& assembler) const override {
    uint64_t contents = PAAG_TEXT_BASE;
    for (const MCSection& section : assembler) {
      const uint64_t size = assembler.getSectionAddressSize(section);
      if (!section.isVirtualSection()) contents = alignTo(contents, section.getAlign()) + size;
      if (size > UINT32_MAX || contents > PAAG_HEAP_LIMIT) {
        report_fatal_error("'" + section.getName() +
                               "' does not fit: a program's code and data "
                               "must end below address 0x" +
                               utohexstr(PAAG_HEAP_LIMIT),
                           /*gen_crash_diag=*/false);
      }
    }
  }

  bool writeNopData(raw_ostream& out, uint64_t count,
                    const MCSubtargetInfo* /*subtarget*/) const override {
    constexpr uint32_t Nop = 0x04000000;  // add zero, zero, zero
    out.write_zeros(count % 4);
    for (; count >= 4; count -= 4) support::endian::write(out, Nop, endianness::little);
    return true;
  }

 private:
  std::array<MCFixupKindInfo, paag::kRelocationCount> fixupKinds{};
};

MCAsmBackend* createBackend(const Target& /*target*/, const MCSubtargetInfo& /*subtarget*/,
                            const MCRegisterInfo& /*registers*/,
                            const MCTargetOptions& /*options*/) {
  return new PaagAsmBackend;
}

MCStreamer* createStreamer(const Triple& /*triple*/, MCContext& context,
                           std::unique_ptr<MCAsmBackend>&& backend,
                           std::unique_ptr<MCObjectWriter>&& writer,
                           std::unique_ptr<MCCodeEmitter>&& emitter) {
  static_cast<ELFObjectWriter&>(*writer).setELFHeaderEFlags(PAAG_ISA_VERSION);
  return createELFStreamer(context, std::move(backend), std::move(writer), std::move(emitter));
}

}  // namespace

void registerPaagAsmBackend(Target& target) {
  TargetRegistry::RegisterMCAsmBackend(target, createBackend);
  TargetRegistry::RegisterELFStreamer(target, createStreamer);
}

}  // namespace llvm
