#include "compiler/driver/link_time.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/ModuleSummaryIndex.h>
#include <llvm/IR/Verifier.h>
#include <llvm/LTO/LTOBackend.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Transforms/IPO/EmbedBitcodePass.h>
#include <llvm/Transforms/IPO/Internalize.h>

#include "asm/elf_file.h"
#include "compiler/backend/PaagBackend.h"
#include "support/error.h"

namespace paag {
namespace {

// Warnings were given when each file was compiled.
void collect_errors(const llvm::DiagnosticInfo* diagnostic, void* errors) {
  if (diagnostic->getSeverity() != llvm::DS_Error) return;
  llvm::raw_string_ostream text(*static_cast<std::string*>(errors));
  llvm::DiagnosticPrinterRawOStream printer(text);
  diagnostic->print(printer);
}

std::unique_ptr<llvm::Module> read_part(const WholeProgram::Part& part,
                                        llvm::LLVMContext& context) {
  auto module = checked(llvm::parseBitcodeFile({part.ir, part.name}, context), part.name);
  if (llvm::verifyModule(*module)) refuse_damaged(part.name, "its IR is not valid");
  for (const std::string& name : part.replaced) {
    // Weak, it gives way to the program's own definition.
    llvm::GlobalValue* global = module->getNamedValue(name);
    if (global != nullptr && !global->isDeclaration()) {
      global->setLinkage(llvm::GlobalValue::WeakAnyLinkage);
    }
  }
  // An inline function must last until it is known whether other code needs it.
  for (llvm::GlobalValue& global : module->global_values()) {
    if (!global.hasLinkOnceLinkage()) continue;
    global.setLinkage(llvm::GlobalValue::getWeakLinkage(global.hasLinkOnceODRLinkage()));
  }
  return module;
}

std::string all_assembly(const llvm::Module& module) {
  std::string text = module.getModuleInlineAsm();
  for (const llvm::Function& function : module) {
    for (const llvm::Instruction& inst : instructions(function)) {
      const auto* call = llvm::dyn_cast<llvm::CallBase>(&inst);
      if (call == nullptr || !call->isInlineAsm()) continue;
      text += llvm::cast<llvm::InlineAsm>(call->getCalledOperand())->getAsmString() + '\n';
    }
  }
  return text;
}

// The optimiser may change or drop whatever nothing outside its view can name.
void hide_the_rest(llvm::Module& module, const WholeProgram& program) {
  const std::string assembly = all_assembly(module);
  const auto is_visible = [&](const llvm::GlobalValue& global) {
    return program.visible.contains(global.getName().str()) ||
           llvm::StringRef(assembly).contains(global.getName());
  };
  llvm::internalizeModule(module, is_visible);
}

}  // namespace

void keep_ir_in_object(llvm::PassBuilder& builder) {
  builder.registerOptimizerLastEPCallback(
      [](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
        passes.addPass(llvm::EmbedBitcodePass(/*IsThinLTO=*/false, /*EmitLTOSummary=*/false));
      });
}

std::string optimise_together(const WholeProgram& program) {
  llvm::registerPaagBackend();
  std::string errors;
  llvm::LLVMContext context;
  context.setDiagnosticHandlerCallBack(collect_errors, &errors);
  context.enableDebugTypeODRUniquing();
  const auto check = [&] {
    if (errors.empty()) return;
    throw InputError("cannot optimise at link time: {}; link with -fno-lto", errors);
  };

  llvm::Module whole("whole program", context);
  llvm::Linker merger(whole);
  for (const WholeProgram::Part& part : program.parts) {
    merger.linkInModule(read_part(part, context));
    check();
  }
  hide_the_rest(whole, program);

  llvm::lto::Config config;
  config.RelocModel = llvm::Reloc::Static;
  config.Options.FunctionSections = config.Options.DataSections = true;
  config.Options.UseInitArray = true;
  config.PTO.LoopVectorization = config.PTO.SLPVectorization = false;
  llvm::SmallString<0> object;
  const auto open_output = [&](unsigned /*task*/, const llvm::Twine& /*name*/) {
    return std::make_unique<llvm::CachedFileStream>(
        std::make_unique<llvm::raw_svector_ostream>(object));
  };
  llvm::ModuleSummaryIndex no_summary(/*HaveGVs=*/false);
  errors += toString(llvm::lto::backend(config, open_output, 1, whole, no_summary));
  check();
  return std::string(object);
}

}  // namespace paag
