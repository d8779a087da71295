// The functions by which kernels/opencl/ asks the compiler for what it cannot write itself.
#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Module.h>

#include <vector>

#include "compiler/driver/clang_target.h"
#include "kernels/abi/opencl.h"

namespace paag::opencl {

inline constexpr llvm::StringLiteral kValueFunction = "__cl_value";  // of an opencl_value
inline constexpr llvm::StringLiteral kItemFunction = "__cl_item";    // of a dimension

// A call of one of these is a meeting: every item of the group arrives, and it is made once.
inline constexpr llvm::StringLiteral kMeetingPrefix = "__cl_group_";
inline constexpr llvm::StringLiteral kBarrierFunction = "__cl_group_barrier";

inline llvm::StringRef callee_of(const llvm::Value& value) {
  const auto* call = llvm::dyn_cast<llvm::CallInst>(&value);
  const llvm::Function* callee = call == nullptr ? nullptr : call->getCalledFunction();
  return callee == nullptr ? "" : callee->getName();
}

// The calls of the functions whose names start so.
inline std::vector<llvm::CallInst*> calls_in(llvm::Function& function, llvm::StringRef prefix) {
  std::vector<llvm::CallInst*> calls;
  for (llvm::Instruction& inst : instructions(function)) {
    if (callee_of(inst).starts_with(prefix)) calls.push_back(llvm::cast<llvm::CallInst>(&inst));
  }
  return calls;
}

// Which value or dimension a call asks for.
inline unsigned question_of(const llvm::CallInst& call) {
  return llvm::cast<llvm::ConstantInt>(call.getArgOperand(0))->getZExtValue();
}

inline llvm::Value* ask_value(llvm::IRBuilder<>& builder, unsigned which) {
  llvm::Module& module = *builder.GetInsertBlock()->getModule();
  llvm::Type* word = builder.getInt32Ty();
  return builder.CreateCall(module.getOrInsertFunction(kValueFunction, word, word),
                            builder.getInt32(which));
}

inline llvm::AllocaInst* new_variable(llvm::Function& function, llvm::Type* type) {
  return llvm::IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(type);
}

inline void replace(llvm::Instruction& old, llvm::Value* value) {
  old.replaceAllUsesWith(value);
  old.eraseFromParent();
}

// Throws InputError, at the line of the user's source from which `inst` comes.
[[noreturn]] void refuse_at(const llvm::Instruction& inst, const std::string& cause);

}  // namespace paag::opencl
