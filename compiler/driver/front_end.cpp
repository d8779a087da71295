#include "compiler/driver/front_end.h"

#include <clang/Driver/Compilation.h>
#include <clang/Driver/Driver.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/FrontendAction.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/FrontendTool/Utils.h>
#include <llvm/Support/CommandLine.h>

#include "asm/PaagTarget.h"
#include "compiler/backend/PaagBackend.h"
#include "compiler/driver/clang_target.h"
#include "compiler/driver/link_time.h"
#include "compiler/driver/variable_lines.h"
#include "support/error.h"

namespace paag {
namespace {

constexpr const char* kProgram = "paag-cc";

std::vector<const char*> as_argv(const std::vector<std::string>& arguments) {
  std::vector<const char*> argv{kProgram};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  return argv;
}

// Has clang's driver translate its options into those of the compiler proper.
void read_options(const std::vector<std::string>& arguments, clang::CompilerInvocation& result) {
  const std::vector<const char*> argv = as_argv(arguments);
  const llvm::IntrusiveRefCntPtr options(clang::CreateAndPopulateDiagOpts(argv).release());
  clang::TextDiagnosticPrinter printer(llvm::errs(), options.get());
  printer.setPrefix(kProgram);
  const auto diagnostics = clang::CompilerInstance::createDiagnostics(options.get(), &printer,
                                                                      /*ShouldOwnClient=*/false);

  clang::driver::Driver driver(kProgram, llvm::PaagTriple, *diagnostics);
  const std::unique_ptr<clang::driver::Compilation> plan(driver.BuildCompilation(argv));
  if (!plan || plan->containsError() || diagnostics->hasErrorOccurred()) throw CompileError();
  const clang::driver::JobList& jobs = plan->getJobs();
  if (jobs.size() != 1 || llvm::StringRef(jobs.begin()->getArguments().front()) != "-cc1") {
    throw InputError("these options need a tool other than the compiler; see --help");
  }
  const llvm::ArrayRef proper = llvm::ArrayRef(jobs.begin()->getArguments()).drop_front();
  if (!clang::CompilerInvocation::CreateFromArgs(result, proper, *diagnostics, kProgram)) {
    throw CompileError();
  }
}

void apply_llvm_options(const std::vector<std::string>& arguments) {
  if (arguments.empty()) return;
  const std::vector<const char*> argv = as_argv(arguments);
  llvm::cl::ResetAllOptionOccurrences();
  if (!llvm::cl::ParseCommandLineOptions(static_cast<int>(argv.size()), argv.data(), "",
                                         &llvm::errs())) {
    throw CompileError();
  }
}

// Clang's own action for -E writes to a file, and removes an existing one on failure.
class PreprocessAction final : public clang::PreprocessorFrontendAction {
  void ExecuteAction() override {
    clang::CompilerInstance& compiler = getCompilerInstance();
    clang::DoPrintPreprocessedInput(compiler.getPreprocessor(), compiler.takeOutputStream().get(),
                                    compiler.getPreprocessorOutputOpts());
  }
};

std::unique_ptr<clang::FrontendAction> make_action(clang::CompilerInstance& compiler) {
  const clang::FrontendOptions& options = compiler.getFrontendOpts();
  if (options.ProgramAction == clang::frontend::PrintPreprocessedInput) {
    return std::make_unique<PreprocessAction>();
  }
  if (options.ProgramAction == clang::frontend::GeneratePCH) {
    throw InputError("'{}' is a header; include it in a source file",
                     options.Inputs.front().getFile().str());
  }
  std::unique_ptr<clang::FrontendAction> action = clang::CreateFrontendAction(compiler);
  if (action) note_variable_lines(compiler, *action);
  return action;
}

}  // namespace

std::vector<std::string> default_clang_options() {
  return {
      "--no-default-config",
      std::string("-resource-dir=") + PAAG_CLANG_RESOURCE_DIR,
      "-nostdlibinc",
      "-Qunused-arguments",
      "-gline-tables-only",
      "-fno-delete-null-pointer-checks",
      "-fomit-frame-pointer",
      "-ffunction-sections",
      "-fdata-sections",
      "-fno-addrsig",
      "-fno-math-errno",
      "-fno-exceptions",
      "-fno-rtti",
  };
}

std::optional<std::string> run_clang(const ClangJob& job) {
  llvm::registerPaagBackend();
  llvm::SmallString<0> output;
  clang::CompilerInstance compiler;
  read_options(job.arguments, compiler.getInvocation());
  apply_llvm_options(compiler.getFrontendOpts().LLVMArgs);
  compiler.getFrontendOpts().DisableFree = false;
  compiler.getCodeGenOpts().DisableFree = false;
  llvm::append_range(compiler.getCodeGenOpts().DefaultFunctionAttrs, job.function_attributes);
  if (job.keep_ir) compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back(keep_ir_in_object);

  // CompilerInstance::ExecuteAction would do these steps, but it insists on a target of its own.
  compiler.createDiagnostics();
  compiler.setTarget(make_clang_target(compiler.getInvocation().TargetOpts));
  compiler.getTarget().adjust(compiler.getDiagnostics(), compiler.getLangOpts());
  compiler.setOutputStream(std::make_unique<llvm::raw_svector_ostream>(output));
  const std::unique_ptr<clang::FrontendAction> action = make_action(compiler);
  if (!action || !action->BeginSourceFile(compiler, compiler.getFrontendOpts().Inputs.front())) {
    throw CompileError();
  }
  add_pipeline_pragma(compiler, *action, job.pipelines);
  const bool failed = llvm::errorToBool(action->Execute());
  action->EndSourceFile();
  compiler.getDiagnosticClient().finish();
  if (failed || compiler.getDiagnostics().hasErrorOccurred()) throw CompileError();

  if (compiler.takeOutputStream()) return std::nullopt;  // the action had no use for it
  return std::string(output);
}

}  // namespace paag
