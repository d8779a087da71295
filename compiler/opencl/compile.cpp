#include "compiler/opencl/compile.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/IR/DiagnosticPrinter.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Linker/Linker.h>

#include "asm/elf_file.h"
#include "compiler/driver/front_end.h"
#include "compiler/opencl/built_ins.h"
#include "compiler/opencl/extensions.h"
#include "compiler/opencl/kernel.h"
#include "compiler/opencl/optimiser.h"
#include "support/error.h"
#include "support/extension.h"
#include "support/files.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// Unoptimised, but with what the optimiser will want to know.
std::string translate(const Compilation& job, const std::string& source) {
  std::string extensions = "-cl-ext=-all";
  const std::string names = language_extensions(job.has_double);
  for (const StringRef name : split(names, ' ')) extensions += ",+" + name.str();
  ClangJob clang{default_clang_options(), {}};
  append_values(clang.arguments, "-cl-std=CL1.2", "-D__OPENCL_VERSION__=120", "-cl-kernel-arg-info",
                "-Xclang", extensions, "-O2", "-Xclang", "-disable-llvm-passes");
  // Without double, clang would warn of each literal that has no f.
  if (!job.has_double) clang.arguments.emplace_back("-cl-single-precision-constant");
  append_range(clang.arguments, job.clang_options);
  append_values(clang.arguments, "-emit-llvm", "-c", "-x", "cl", source);
  return run_clang(clang).value_or("");
}

std::string bitcode_of(const Compilation& job, const std::string& input) {
  if (input == "-" || extension_of(input) == ".cl") return translate(job, input);
  if (extension_of(input) == ".bc") return read_file(input);
  Binary binary = read_binary(read_file(input), "'" + input + "'");
  if (binary.kind == Binary::Executable) {
    throw InputError("'{}' is already linked; make it with --emit=object", input);
  }
  return std::move(binary.code);
}

// LLVM's linker and code generator report through this.
void print_diagnostic(const DiagnosticInfo* diagnostic, void* failed) {
  if (diagnostic->getSeverity() != DS_Error) return;
  DiagnosticPrinterRawOStream printer(errs() << "error: ");
  diagnostic->print(printer);
  errs() << '\n';
  *static_cast<bool*>(failed) = true;
}

std::unique_ptr<Module> link_inputs(const Compilation& job, LLVMContext& context) {
  std::unique_ptr<Module> whole;
  for (const std::string& input : job.inputs) {
    auto part = checked(parseBitcodeFile({bitcode_of(job, input), input}, context), input);
    if (!whole) {
      whole = std::move(part);
    } else if (Linker::linkModules(*whole, std::move(part))) {
      throw CompileError();
    }
  }
  return whole;
}

std::vector<KernelInfo> lower_kernels(Module& module, const Compilation& job,
                                      Optimiser& optimiser) {
  link_built_ins(module, job.sysroot);
  std::vector<Kernel> kernels = Kernel::all_in(module);
  optimiser.tidy(module);
  for (Kernel& kernel : kernels) kernel.make_loops();
  link_worker_code(module, job.sysroot);
  for (Function& function : module) {
    if (!function.isDeclaration()) function.setLinkage(GlobalValue::InternalLinkage);
  }
  std::vector<KernelInfo> infos;
  for (Kernel& kernel : kernels) {
    kernel.make_entry();
    infos.push_back(kernel.info());
  }
  PAAG_CHECK(!verifyModule(module, &errs()));
  optimiser.optimise(module);
  return infos;
}

}  // namespace

std::string compile(const Compilation& job) {
  if (job.inputs.empty()) throw InputError("no input files; see --help");
  LLVMContext context;
  bool failed = false;
  context.setDiagnosticHandlerCallBack(print_diagnostic, &failed);
  const std::unique_ptr<Module> module = link_inputs(job, context);

  Binary binary;
  raw_string_ostream code(binary.code);
  if (job.output < Compilation::Executable) {
    WriteBitcodeToFile(*module, code);
  } else {
    Optimiser optimiser;
    binary.kernels = lower_kernels(*module, job, optimiser);
    if (job.output == Compilation::Ir) {
      code << *module;
    } else {
      code << optimiser.emit(*module, job.output == Compilation::Assembly
                                          ? CodeGenFileType::AssemblyFile
                                          : CodeGenFileType::ObjectFile);
    }
  }
  if (failed) throw CompileError();
  if (job.output > Compilation::Executable) return binary.code;
  binary.kind = static_cast<Binary::Kind>(job.output);
  return write_binary(binary);
}

}  // namespace paag::opencl
