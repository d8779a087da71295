#include "compiler/opencl/built_ins.h"

#include <llvm/Bitcode/BitcodeReader.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/Linker/Linker.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Transforms/Utils/LowerAtomic.h>

#include "asm/elf_file.h"
#include "compiler/opencl/binary.h"
#include "compiler/opencl/primitives.h"
#include "support/error.h"
#include "support/files.h"

namespace paag::opencl {
namespace {

using namespace llvm;

// libclc would have everything inlined. Longer functions than these are left to the inliner. A call
// passes a vector element by element, so those get more room.
constexpr unsigned kLongestInlinedScalar = 24;
constexpr unsigned kLongestInlinedVector = 400;

void link_needed(Module& module, MemoryBufferRef bitcode) {
  const std::string name = bitcode.getBufferIdentifier().str();
  auto library = checked(getLazyBitcodeModule(bitcode, module.getContext()), name);
  // libclc's was made for a GPU with the same types.
  library->setTargetTriple(module.getTargetTriple());
  library->setDataLayout(module.getDataLayout());
  if (NamedMDNode* flags = library->getModuleFlagsMetadata()) flags->eraseFromParent();
  if (Linker::linkModules(module, std::move(library), Linker::LinkOnlyNeeded)) {
    throw InputError("cannot link the built-in functions of '{}'", name);
  }
}

void link_own_library(Module& module, const std::filesystem::path& path) {
  link_needed(module, {read_binary(read_file(path), path.native()).code, path.native()});
}

void adopt_from_libclc(Function& function) {
  for (const char* attribute : {"target-features", "frame-pointer", "no-builtins"}) {
    function.removeFnAttr(attribute);
  }
  const bool has_vectors = any_of(function.getFunctionType()->subtypes(), IsaPred<VectorType>);
  if (function.getInstructionCount() >
      (has_vectors ? kLongestInlinedVector : kLongestInlinedScalar)) {
    function.removeFnAttr(Attribute::AlwaysInline);
  }
}

// The record of kernels/abi/opencl.h, which __cl_print copies to the buffer.
void lower_printf(CallInst& call) {
  IRBuilder<> builder(&call);
  Module& module = *call.getModule();
  Type* word = builder.getInt32Ty();
  std::string letters;
  std::vector<Value*> words{builder.CreatePtrToInt(call.getArgOperand(0), word), nullptr};
  const auto add = [&](Value* value) {
    Type* type = value->getType();
    if (type->isPointerTy()) value = builder.CreatePtrToInt(value, word);
    const unsigned bits = value->getType()->getPrimitiveSizeInBits();
    if (bits == 0) refuse_at(call, "printf takes only numbers, vectors and pointers");
    value = builder.CreateBitCast(value, builder.getIntNTy(bits));
    words.push_back(builder.CreateZExtOrTrunc(value, word));
    if (bits == 64) words.push_back(builder.CreateTrunc(builder.CreateLShr(value, 32), word));
    letters += static_cast<char>(type->isDoubleTy()  ? OPENCL_PRINT_DOUBLE
                                 : type->isFloatTy() ? OPENCL_PRINT_FLOAT
                                 : bits == 64        ? OPENCL_PRINT_LONG
                                                     : OPENCL_PRINT_WORD);
  };
  for (Value* argument : drop_begin(call.args())) {
    const auto* vector = dyn_cast<FixedVectorType>(argument->getType());
    if (vector == nullptr) add(argument);
    for (unsigned i = 0; vector != nullptr && i < vector->getNumElements(); ++i) {
      add(builder.CreateExtractElement(argument, i));
    }
  }
  words[1] = builder.CreatePtrToInt(builder.CreateGlobalString(letters), word);

  Value* record = new_variable(*call.getFunction(), ArrayType::get(word, words.size()));
  builder.CreateLifetimeStart(record);
  for (const auto& [i, value] : enumerate(words)) {
    builder.CreateStore(value, builder.CreateConstGEP1_32(word, record, i));
  }
  Value* result = builder.CreateCall(
      module.getOrInsertFunction("__cl_print", word, word, builder.getPtrTy(), word),
      {ask_value(builder, OPENCL_PRINT_BUFFER), record, builder.getInt32(words.size())});
  builder.CreateLifetimeEnd(record);
  replace(call, result);
}

void refuse_undefined(const Module& module) {
  for (const GlobalValue& global : module.global_values()) {
    const StringRef name = global.getName();
    if (!global.isDeclaration() || name.starts_with("llvm.") || name.starts_with("__cl_")) continue;
    const bool is_for_images = name.contains("ocl_image") || name.contains("sampler_initializer");
    const std::string cause = is_for_images
                                  ? "the device has no images or samplers; use a buffer"
                                  : fmt::format("'{}' is used but never defined", demangle(name));
    for (const User* user : global.users()) {
      if (const auto* inst = dyn_cast<Instruction>(user)) refuse_at(*inst, cause);
    }
    if (!global.use_empty()) throw InputError("{}", cause);
  }
}

// OpenCL 1.2's atomics order nothing else. Local memory has one worker, so it needs none. A
// volatile word of global memory goes to its home, or a loop that polls it would never see a
// change.
void lower_access(Instruction& inst) {
  constexpr AtomicOrdering kRelaxed = AtomicOrdering::Monotonic;
  if (auto* update = dyn_cast<AtomicRMWInst>(&inst)) {
    update->setOrdering(kRelaxed);
    if (update->getPointerAddressSpace() == kLocal) lowerAtomicRMWInst(update);
  } else if (auto* exchange = dyn_cast<AtomicCmpXchgInst>(&inst)) {
    exchange->setSuccessOrdering(kRelaxed);
    exchange->setFailureOrdering(kRelaxed);
    if (exchange->getPointerAddressSpace() == kLocal) lowerAtomicCmpXchgInst(exchange);
  } else if (isa<LoadInst, StoreInst>(inst) && inst.isVolatile() &&
             getLoadStoreAddressSpace(&inst) == kGlobal && getLoadStoreAlignment(&inst) >= 4 &&
             (getLoadStoreType(&inst)->isIntegerTy(32) || getLoadStoreType(&inst)->isFloatTy())) {
    if (auto* load = dyn_cast<LoadInst>(&inst)) load->setAtomic(kRelaxed);
    if (auto* store = dyn_cast<StoreInst>(&inst)) store->setAtomic(kRelaxed);
  }
}

Value* convert_half(IRBuilder<>& builder, Value* value, Type* to) {
  if (auto* vector = dyn_cast<FixedVectorType>(to)) {
    Value* result = PoisonValue::get(to);
    for (uint64_t i = 0; i < vector->getNumElements(); ++i) {
      Value* element =
          convert_half(builder, builder.CreateExtractElement(value, i), to->getScalarType());
      result = builder.CreateInsertElement(result, element, i);
    }
    return result;
  }
  const auto call = [&](const char* name, Type* result, Value* from) {
    Module& module = *builder.GetInsertBlock()->getModule();
    return builder.CreateCall(module.getOrInsertFunction(name, result, from->getType()), from);
  };
  Type* bits = builder.getInt16Ty();
  if (to->isHalfTy()) {
    const char* name = value->getType()->isFloatTy() ? "__cl_float_to_half" : "__cl_double_to_half";
    return builder.CreateBitCast(call(name, bits, value), to);
  }
  CallInst* number =
      call("__cl_from_half", builder.getFloatTy(), builder.CreateBitCast(value, bits));
  number->addParamAttr(0, Attribute::ZExt);
  return builder.CreateFPExt(number, to);
}

void lower_half(Instruction& inst) {
  if (!isa<FPExtInst, FPTruncInst>(inst)) return;
  const Value& narrow = isa<FPExtInst>(inst) ? *inst.getOperand(0) : inst;
  if (!narrow.getType()->getScalarType()->isHalfTy()) return;
  IRBuilder<> builder(&inst);
  replace(inst, convert_half(builder, inst.getOperand(0), inst.getType()));
}

}  // namespace

void refuse_at(const Instruction& inst, const std::string& cause) {
  const DILocation* place = inst.getDebugLoc().get();
  if (place == nullptr) throw InputError("{}", cause);
  throw InputError("{}:{}:{}: error: {}", place->getFilename().str(), place->getLine(),
                   place->getColumn(), cause);
}

void link_built_ins(Module& module, const std::filesystem::path& sysroot) {
  for (Function& function : module) {
    for (CallInst* call : calls_in(function, "printf")) {
      if (callee_of(*call) == "printf") lower_printf(*call);
    }
  }
  link_own_library(module, sysroot / "lib/opencl-built-ins.clbin");

  // Reading libclc's index takes as long as the rest of a small program's build.
  const auto is_missing = [](const Function& function) {
    return function.isDeclaration() && function.getName().starts_with("_Z");
  };
  if (any_of(module, is_missing)) {
    const std::string path = sysroot / "lib/libclc.bc";
    const auto file =
        MemoryBuffer::getFile(path, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    if (!file) throw InputError("cannot read '{}': {}", path, file.getError().message());
    link_needed(module, **file);
  }
  for (Function& function : module) {
    if (function.hasLinkOnceLinkage()) adopt_from_libclc(function);
  }
  refuse_undefined(module);
}

void link_worker_code(Module& module, const std::filesystem::path& sysroot) {
  for (Function& function : module) {
    for (Instruction& inst : make_early_inc_range(instructions(function))) lower_access(inst);
    for (Instruction& inst : make_early_inc_range(instructions(function))) lower_half(inst);
  }
  link_own_library(module, sysroot / "lib/opencl-worker.clbin");
}

}  // namespace paag::opencl
