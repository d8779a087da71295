#include "compiler/driver/variable_lines.h"

#include <clang/AST/Decl.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

namespace paag {
namespace {

struct VariableLines : llvm::PassInfoMixin<VariableLines> {
  clang::CodeGenAction* action;

  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& /*analyses*/) {
    if (module.debug_compile_units().empty()) return llvm::PreservedAnalyses::all();
    llvm::DICompileUnit* unit = *module.debug_compile_units_begin();
    llvm::DIBuilder builder(module, /*AllowUnresolved=*/false, unit);
    for (llvm::GlobalVariable& variable : module.globals()) {
      const clang::Decl* source =
          action->getCodeGenerator()->GetDeclForMangledName(variable.getName());
      if (variable.isDeclaration() || source == nullptr) continue;
      const clang::PresumedLoc place =
          action->getCompilerInstance().getSourceManager().getPresumedLoc(source->getLocation());
      if (place.isInvalid()) continue;
      variable.addDebugInfo(builder.createGlobalVariableExpression(
          unit, variable.getName(), "",
          builder.createFile(place.getFilename(), unit->getDirectory()), place.getLine(),
          builder.createUnspecifiedType("unknown"), variable.hasLocalLinkage()));
    }
    builder.finalize();
    return llvm::PreservedAnalyses::all();
  }
};

}  // namespace

void note_variable_lines(clang::CompilerInstance& compiler, clang::FrontendAction& action) {
  clang::CodeGenOptions& options = compiler.getCodeGenOpts();
  auto* generating = dynamic_cast<clang::CodeGenAction*>(&action);
  const bool from_ir =
      compiler.getFrontendOpts().Inputs.front().getKind().getLanguage() == clang::Language::LLVM_IR;
  if (generating == nullptr || from_ir ||
      options.getDebugInfo() != llvm::codegenoptions::DebugLineTablesOnly) {
    return;
  }
  options.ClearASTBeforeBackend = false;
  options.PassBuilderCallbacks.emplace_back([generating](llvm::PassBuilder& builder) {
    builder.registerPipelineStartEPCallback(
        [generating](llvm::ModulePassManager& passes, llvm::OptimizationLevel) {
          passes.addPass(VariableLines{{}, generating});
        });
  });
}

}  // namespace paag
