#include "compiler/driver/clang_target.h"

#include <clang/Basic/Builtins.h>
#include <clang/Basic/MacroBuilder.h>
#include <clang/Basic/TargetInfo.h>
#include <llvm/MC/MCRegister.h>

#include "asm/PaagEnums.h"
#include "asm/PaagInstPrinter.h"
#include "asm/PaagTarget.h"
#include "kernels/abi/machine.h"

namespace paag {
namespace {

// TargetInfo::TargetOpts must be set, but is private to the factory of clang's own targets. An
// explicit instantiation may name a private member.
std::shared_ptr<clang::TargetOptions>& options_of(clang::TargetInfo& target);

template <auto Member>
struct OptionsAccess {
  friend std::shared_ptr<clang::TargetOptions>& options_of(clang::TargetInfo& target) {
    return target.*Member;
  }
};
template struct OptionsAccess<&clang::TargetInfo::TargetOpts>;

class PaagTargetInfo final : public clang::TargetInfo {
 public:
  PaagTargetInfo() : TargetInfo(llvm::Triple(llvm::PaagTriple)) {
    BigEndian = false;
    resetDataLayout(llvm::PaagDataLayout);
    SizeType = WIntType = UnsignedInt;
    PtrDiffType = IntPtrType = SignedInt;
    SuitableAlign = DefaultAlignForAttributeAligned = MaxVectorAlign = 64;
    MaxAtomicInlineWidth = 32;
    MaxAtomicPromoteWidth = 64;
    for (unsigned reg = 1; reg < llvm::Paag::NUM_TARGET_REGS; ++reg) {
      register_names_.push_back(llvm::PaagInstPrinter::getRegisterName(reg));
    }
  }

  void adjust(clang::DiagnosticsEngine& diagnostics, clang::LangOptions& language) override {
    TargetInfo::adjust(diagnostics, language);
    if (!language.OpenCL) return;
    spaces_[static_cast<size_t>(clang::LangAS::opencl_global)] = kGlobal;
    spaces_[static_cast<size_t>(clang::LangAS::opencl_local)] = kLocal;
    spaces_[static_cast<size_t>(clang::LangAS::opencl_constant)] = kConstant;
    AddrSpaceMap = &spaces_;
    UseAddrSpaceMapMangling = true;
    MaxVectorAlign = 0;  // each is aligned to its size
    setCommandLineOpenCLOpts();
  }

  void getTargetDefines(const clang::LangOptions& language,
                        clang::MacroBuilder& macros) const override {
    macros.defineMacro("__paag__");
    macros.defineMacro("__paag_isa__", llvm::Twine(PAAG_ISA_VERSION));
    macros.defineMacro("__FP_FAST_FMAF");
    if (language.CPlusPlus) macros.defineMacro("_DEFAULT_SOURCE");  // libc++ needs all of newlib
    for (const int bytes : {1, 2, 4}) {
      macros.defineMacro("__GCC_HAVE_SYNC_COMPARE_AND_SWAP_" + llvm::Twine(bytes));
    }
  }

  llvm::ArrayRef<clang::Builtin::Info> getTargetBuiltins() const override { return {}; }
  BuiltinVaListKind getBuiltinVaListKind() const override { return VoidPtrBuiltinVaList; }
  bool isCLZForZeroUndef() const override { return false; }
  bool hasSjLjLowering() const override { return true; }
  bool hasBitIntType() const override { return true; }

  llvm::ArrayRef<const char*> getGCCRegNames() const override { return register_names_; }
  llvm::ArrayRef<GCCRegAlias> getGCCRegAliases() const override { return {}; }
  std::string_view getClobbers() const override { return ""; }

  // There are only the constraints that every target has.
  bool validateAsmConstraint(const char*& /*name*/, ConstraintInfo& /*info*/) const override {
    return false;
  }

  bool validateGlobalRegisterVariable(llvm::StringRef name, unsigned bits,
                                      bool& wrong_size) const override {
    wrong_size = bits != 32;
    return name == "sp" || name == "tp";
  }

 private:
  std::vector<const char*> register_names_;
  clang::LangASMap spaces_{};
};

}  // namespace

clang::TargetInfo* make_clang_target(std::shared_ptr<clang::TargetOptions> options) {
  auto* target = new PaagTargetInfo();
  options_of(*target) = std::move(options);
  return target;
}

}  // namespace paag
