#include "compiler/opencl/kernel.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/Analysis/TargetLibraryInfo.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/ReplaceConstant.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include "compiler/backend/PaagBackend.h"
#include "compiler/opencl/column_loops.h"
#include "compiler/opencl/description.h"
#include "compiler/opencl/item_loops.h"
#include "compiler/opencl/primitives.h"
#include "support/error.h"

namespace paag::opencl {
namespace {

using namespace llvm;

constexpr StringLiteral kWorkerFunction = "__cl_worker";
constexpr StringLiteral kPieceFunction = "__cl_run_piece";

// A function that calls `callee`, and whose own instructions belong to the first line of `kernel`.
CallInst* make_caller(const Function& kernel, const Twine& name, FunctionType* type,
                      Function* callee, function_ref<std::vector<Value*>(Function&)> arguments) {
  Function* caller = Function::Create(type, Function::ExternalLinkage, name, callee->getParent());
  caller->addFnAttrs(AttrBuilder(caller->getContext(), kernel.getAttributes().getFnAttrs()));
  caller->removeFnAttr(Attribute::Memory);
  IRBuilder<> builder(BasicBlock::Create(caller->getContext(), "", caller));
  if (const DISubprogram* original = kernel.getSubprogram()) {
    DISubprogram* scope = MDNode::replaceWithDistinct(original->clone());
    caller->setSubprogram(scope);
    builder.SetCurrentDebugLocation(
        DILocation::get(caller->getContext(), scope->getLine(), 0, scope));
  }
  CallInst* call = builder.CreateCall(callee, arguments(*caller));
  builder.CreateRetVoid();
  return call;
}

void inline_call(CallInst& call) {
  InlineFunctionInfo effects;
  PAAG_CHECK(InlineFunction(call, effects).isSuccess());
}

void refuse_recursion(Module& module) {
  CallGraph graph(module);
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component) {
    if (!component.hasCycle()) continue;
    for (const auto& [call, callee] : *component->front()) {
      if (!is_contained(*component, callee)) continue;
      refuse_at(cast<Instruction>(**call), "OpenCL C has no recursion; use a loop");
    }
  }
}

// The functions from which one of those that `is_wanted` picks is reached.
SetVector<Function*> callers_of(Module& module, function_ref<bool(const Function&)> is_wanted) {
  SetVector<Function*> found;
  for (Function& function : module) {
    if (is_wanted(function)) found.insert(&function);
  }
  for (size_t i = 0; i < found.size(); ++i) {
    for (User* user : found[i]->users()) {
      if (auto* call = dyn_cast<CallInst>(user)) found.insert(call->getFunction());
    }
  }
  return found;
}

bool is_meeting(const Function& function) { return function.getName().starts_with(kMeetingPrefix); }

// Clang takes every function for one that may hold a barrier, and gives kernels a convention that
// only GPUs have.
void make_ordinary(Function& function) {
  if (function.isIntrinsic() || is_meeting(function)) return;
  function.setCallingConv(CallingConv::C);
  function.setNotConvergent();
  for (User* user : function.users()) {
    if (auto* call = dyn_cast<CallInst>(user)) {
      call->setCallingConv(CallingConv::C);
      call->setNotConvergent();
    }
  }
}

}  // namespace

std::vector<Kernel> Kernel::all_in(Module& module) {
  refuse_recursion(module);
  const auto is_kernel = [](const Function& function) {
    return function.getCallingConv() == CallingConv::SPIR_KERNEL && !function.isDeclaration();
  };
  const auto is_question = [](const Function& function) {
    return is_contained({kValueFunction, kItemFunction}, function.getName());
  };
  for (Function* function : callers_of(module, [&](const Function& used) {
         return is_kernel(used) || is_question(used) || is_meeting(used);
       })) {
    if (function->isDeclaration()) continue;
    function->removeFnAttr(Attribute::OptimizeNone);
    function->removeFnAttr(Attribute::NoInline);
    function->addFnAttr(Attribute::AlwaysInline);
  }
  // Across a barrier, other items do write through a pointer that is `restrict`.
  for (Function* function : callers_of(module, is_meeting)) {
    for (Argument& parameter : function->args()) parameter.removeAttr(Attribute::NoAlias);
  }

  const auto sources = to_vector(make_pointer_range(make_filter_range(module, is_kernel)));
  for (Function& function : module) {
    make_ordinary(function);
    if (!is_question(function)) continue;
    function.setDoesNotAccessMemory();
    function.setDoesNotThrow();
    function.setWillReturn();
    function.setSpeculatable();
  }
  for (GlobalValue& global : module.global_values()) {
    if (!global.isDeclaration() && !global.hasAppendingLinkage()) {
      global.setLinkage(GlobalValue::InternalLinkage);
    }
  }
  std::vector<Kernel> kernels;
  for (Function* source : sources) kernels.push_back(Kernel(*source));
  return kernels;
}

// The call copies each structure, so that an item may change its own.
Kernel::Kernel(Function& source) : info_(describe_kernel(source)) {
  source.setName("");
  CallInst* call =
      make_caller(source, "__cl_piece", source.getFunctionType(), &source, [](Function& caller) {
        const auto all = make_pointer_range(caller.args());
        return std::vector<Value*>(all.begin(), all.end());
      });
  call->setAttributes(source.getAttributes().removeFnAttributes(source.getContext()));
  piece_ = call->getFunction();
  for (Argument& parameter : source.args()) {
    Argument* own = piece_->getArg(parameter.getArgNo());
    if (parameter.hasByValAttr() || parameter.hasNoAliasAttr()) own->addAttr(Attribute::NoAlias);
    if (parameter.hasByValAttr()) own->addAttr(Attribute::ReadOnly);
    if (parameter.hasAttribute(Attribute::Alignment)) {
      own->addAttr(parameter.getAttribute(Attribute::Alignment));
    }
  }
}

void Kernel::place_local_variables() {
  Module& module = *piece_->getParent();
  IRBuilder<> builder(&*piece_->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  uint64_t end = 0;
  for (GlobalVariable& variable : module.globals()) {
    if (variable.getAddressSpace() != kLocal) continue;
    convertUsersOfConstantsToInstructions({&variable}, piece_);
    const auto is_here = [&](Use& use) {
      const auto* inst = dyn_cast<Instruction>(use.getUser());
      return inst != nullptr && inst->getFunction() == piece_;
    };
    if (none_of(variable.uses(), is_here)) continue;
    const uint64_t offset = alignTo(end, variable.getAlign().valueOrOne());
    end = offset + module.getDataLayout().getTypeAllocSize(variable.getValueType());
    builder.SetInsertPoint(&piece_->getEntryBlock().front());
    Value* base =
        builder.CreateIntToPtr(ask_value(builder, OPENCL_LOCAL_MEMORY), variable.getType());
    variable.replaceUsesWithIf(
        builder.CreateConstInBoundsGEP1_32(builder.getInt8Ty(), base, offset), is_here);
  }
  info_.local_bytes = std::min<uint64_t>(end, UINT32_MAX);
}

void Kernel::choose_cutting() {
  for (const CallInst* call : calls_in(*piece_, kValueFunction)) {
    const unsigned which = question_of(*call);
    if (which >= OPENCL_GROUP_ID && which < OPENCL_FIRST_GLOBAL_ID) {
      info_.cutting = OPENCL_WITHIN_GROUPS;
    }
    info_.prints |= which == OPENCL_PRINT_BUFFER;
  }
  if (info_.local_bytes != 0 || !calls_in(*piece_, kMeetingPrefix).empty() ||
      is_contained(map_range(info_.arguments, std::mem_fn(&KernelArgument::space)),
                   KernelArgument::Local)) {
    info_.cutting = OPENCL_WHOLE_GROUPS;
  }
}

void Kernel::make_loops() {
  place_local_variables();
  choose_cutting();
  const bool walks_rows = info_.required_size[0] != 1 && keep_step_in_column_loops(*piece_);
  // Each lane has a cache of its own. Neighbouring items that share lines do better on one lane.
  info_.interleaves = walks_rows && info_.cutting != OPENCL_WHOLE_GROUPS;
  uint32_t stack_bytes = 0;
  for (const Instruction& inst : piece_->getEntryBlock()) {
    const auto* variable = dyn_cast<AllocaInst>(&inst);
    if (variable != nullptr) stack_bytes += *variable->getAllocationSize(piece_->getDataLayout());
  }
  info_.saved_bytes = make_item_loops(*piece_);
  info_.private_bytes = std::max(stack_bytes, info_.saved_bytes);

  IRBuilder<> types(piece_->getContext());
  piece_->getParent()->getOrInsertFunction(kWorkerFunction, types.getVoidTy(), types.getPtrTy(),
                                           types.getInt32Ty(), types.getInt1Ty());
}

std::vector<Value*> Kernel::load_arguments(Instruction& before, Value* launch) const {
  IRBuilder<> builder(&before);
  IRBuilder<> once(&*before.getFunction()->getEntryBlock().getFirstNonPHIOrDbgOrAlloca());
  std::vector<Value*> values;
  for (const auto& [argument, parameter] : zip(info_.arguments, piece_->args())) {
    Value* value = once.CreateConstInBoundsGEP1_32(once.getInt8Ty(), launch,
                                                   OPENCL_ARGUMENTS_OFFSET + argument.offset);
    Type* type = parameter.getType();
    if (argument.space == KernelArgument::Local) {  // the host gives its offset
      value = builder.CreateIntToPtr(builder.CreateAdd(ask_value(builder, OPENCL_LOCAL_MEMORY),
                                                       once.CreateLoad(once.getInt32Ty(), value)),
                                     type);
    } else if (argument.space != KernelArgument::Private || !type->isPointerTy() ||
               type->getPointerAddressSpace() != kPrivate) {
      value = once.CreateLoad(type, value);
    }
    values.push_back(value);
  }
  return values;
}

void Kernel::make_entry() {
  Module& module = *piece_->getParent();
  IRBuilder<> builder(module.getContext());
  // The code generator may itself call memcpy and its kin.
  LibFunc unused{};
  const bool is_taken = TargetLibraryInfoImpl().getLibFunc(info_.name, unused);
  CallInst* start =
      make_caller(*piece_, info_.name + (is_taken ? ".kernel" : ""),
                  FunctionType::get(builder.getVoidTy(), {builder.getPtrTy()}, false),
                  module.getFunction(kWorkerFunction), [&](Function& caller) {
                    return std::vector<Value*>{caller.getArg(0), builder.getInt32(info_.cutting),
                                               builder.getInt1(info_.interleaves)};
                  });
  Function& entry = *start->getFunction();
  entry.removeFnAttr(Attribute::AlwaysInline);
  entry.addFnAttr(PaagEndsWorkerAttribute);
  info_.symbol = entry.getName();
  inline_call(*start);

  CallInst& place = *calls_in(entry, kPieceFunction).front();
  builder.SetInsertPoint(&place);
  std::vector<Value*> values;
  for (unsigned which = 0; which < OPENCL_VALUES; ++which) {
    Type* word = builder.getInt32Ty();
    values.push_back(
        builder.CreateLoad(word, builder.CreateConstGEP1_32(word, place.getArgOperand(0), which)));
  }
  for (const auto& [dimension, size] : enumerate(info_.required_size)) {
    if (size == 0) continue;
    values[OPENCL_LOCAL_SIZE + dimension] = builder.getInt32(size);
    if (info_.cutting == OPENCL_WHOLE_GROUPS)
      values[OPENCL_ITEMS + dimension] = builder.getInt32(size);
  }
  CallInst* run = builder.CreateCall(piece_, load_arguments(place, entry.getArg(0)));
  place.eraseFromParent();
  inline_call(*run);
  piece_->eraseFromParent();
  for (CallInst* call : calls_in(entry, kValueFunction)) replace(*call, values[question_of(*call)]);
}

}  // namespace paag::opencl
