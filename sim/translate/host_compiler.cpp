#include "sim/translate/host_compiler.h"

#include <llvm/Bitcode/BitcodeWriter.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/ExecutionEngine/Orc/CompileUtils.h>
#include <llvm/ExecutionEngine/Orc/LLJIT.h>
#include <llvm/Support/TargetSelect.h>

#include <map>

#include "sim/translate/trace_emitter.h"

namespace paag {
namespace {

namespace orc = llvm::orc;

template <class Result>
auto or_exit(Result result) {
  return llvm::ExitOnError("paag: cannot translate for this host: ",
                           EXIT_FAILURE)(std::move(result));
}

}  // namespace

struct HostCompiler::Jit {
  Jit() {
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    auto host = or_exit(orc::JITTargetMachineBuilder::detectHost());
    host.setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    draft = or_exit(host.setCodeGenOptLevel(llvm::CodeGenOptLevel::None).createTargetMachine());
    host.getOptions().EnableIPRA = true;
    refined = or_exit(host.setCodeGenOptLevel(llvm::CodeGenOptLevel::Less).createTargetMachine());
    linker = or_exit(orc::LLJITBuilder()
                         .setJITTargetMachineBuilder(host)
                         .setPlatformSetUp(orc::setUpInactivePlatform)
                         .create());
  }

  // The IR spells out all that a translation takes from the program, the settings and this build.
  static std::string key_for(const llvm::Module& module, const llvm::TargetMachine& machine) {
    std::string description;
    llvm::raw_string_ostream text(description);
    text << PAAG_VERSION " " LLVM_VERSION_STRING " " << machine.getTargetCPU() << ' '
         << machine.getTargetFeatureString() << ' ' << static_cast<int>(machine.getOptLevel());
    llvm::WriteBitcodeToFile(module, text);
    return TranslationCache::key_for(description);
  }

  std::unique_ptr<llvm::TargetMachine> draft;
  std::unique_ptr<llvm::TargetMachine> refined;
  std::unique_ptr<orc::LLJIT> linker;
  std::map<std::string, Trace::Function> linked;
};

HostCompiler::HostCompiler(const std::filesystem::path& cache_folder) : cache_(cache_folder) {}
HostCompiler::~HostCompiler() = default;

void HostCompiler::compile(Trace& trace, const Code& code, const Settings& settings) {
  if (!jit_) jit_ = std::make_unique<Jit>();
  llvm::TargetMachine& machine = trace.is_refined ? *jit_->refined : *jit_->draft;
  llvm::LLVMContext context;
  llvm::Module module("trace", context);
  module.setDataLayout(machine.createDataLayout());
  module.setTargetTriple(machine.getTargetTriple().str());
  llvm::Function* function =
      (trace.mode == Mode::Simd ? emit_simd : emit_mimd)(module, trace, code, settings);

  const std::string key = Jit::key_for(module, machine);
  Trace::Function& linked = jit_->linked[key];
  if (linked == nullptr) {
    const std::string name = "trace_" + key;
    function->setName(name);
    std::optional<std::string> object = cache_.find(key);
    ++(object ? report_.from_cache : report_.compiled);
    if (!object) {
      object = or_exit(orc::SimpleCompiler(machine)(module))->getBuffer();
      cache_.keep(key, *object);
    }
    or_exit(jit_->linker->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(*object)));
    linked = or_exit(jit_->linker->lookup(name)).toPtr<Trace::Function>();
  }
  trace.function = linked;
  report_.streaks += trace.streaks.size();
}

}  // namespace paag
