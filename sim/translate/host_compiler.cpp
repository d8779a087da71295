#include "sim/translate/host_compiler.h"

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
    host.setCodeGenOptLevel(llvm::CodeGenOptLevel::Less);
    host.setRelocationModel(llvm::Reloc::PIC_).setCodeModel(llvm::CodeModel::Small);
    host.getOptions().AllowFPOpFusion = llvm::FPOpFusion::Strict;
    host.getOptions().EnableIPRA = true;
    machine = or_exit(host.createTargetMachine());
    linker = or_exit(orc::LLJITBuilder()
                         .setJITTargetMachineBuilder(host)
                         .setPlatformSetUp(orc::setUpInactivePlatform)
                         .create());
  }

  // The IR spells out all that a translation takes from the program, the settings and this build.
  std::string key_for(const llvm::Module& module) const {
    std::string description;
    llvm::raw_string_ostream(description)
        << PAAG_VERSION " " LLVM_VERSION_STRING " " << machine->getTargetCPU() << ' '
        << machine->getTargetFeatureString() << module;
    return TranslationCache::key_for(description);
  }

  std::unique_ptr<llvm::TargetMachine> machine;
  std::unique_ptr<orc::LLJIT> linker;
  std::map<std::string, Trace::Function> linked;
};

HostCompiler::HostCompiler(const std::filesystem::path& cache_folder) : cache_(cache_folder) {}
HostCompiler::~HostCompiler() = default;

void HostCompiler::compile(Trace& trace, const Code& code, const Settings& settings) {
  if (!jit_) jit_ = std::make_unique<Jit>();
  llvm::LLVMContext context;
  llvm::Module module("trace", context);
  module.setDataLayout(jit_->machine->createDataLayout());
  module.setTargetTriple(jit_->machine->getTargetTriple().str());
  llvm::Function* function =
      (trace.mode == Mode::Simd ? emit_simd : emit_mimd)(module, trace, code, settings);

  const std::string key = jit_->key_for(module);
  Trace::Function& linked = jit_->linked[key];
  if (linked == nullptr) {
    const std::string name = "trace_" + key;
    function->setName(name);
    std::optional<std::string> object = cache_.find(key);
    ++(object ? report_.from_cache : report_.compiled);
    if (!object) {
      object = or_exit(orc::SimpleCompiler(*jit_->machine)(module))->getBuffer();
      cache_.keep(key, *object);
    }
    or_exit(jit_->linker->addObjectFile(llvm::MemoryBuffer::getMemBufferCopy(*object)));
    linked = or_exit(jit_->linker->lookup(name)).toPtr<Trace::Function>();
  }
  trace.function = linked;
}

}  // namespace paag
