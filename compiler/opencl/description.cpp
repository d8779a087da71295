#include "compiler/opencl/description.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

#include "support/error.h"

namespace paag::opencl {
namespace {

using namespace llvm;

uint32_t number_at(const MDNode& list, unsigned index) {
  return mdconst::extract<ConstantInt>(list.getOperand(index))->getZExtValue();
}

// The node has a value of the type, and whether that is signed.
std::string hinted_type(const MDNode& hint) {
  Type* type = cast<ValueAsMetadata>(hint.getOperand(0))->getType();
  const unsigned size = Log2_32(type->getScalarSizeInBits() / 8);
  std::string name = std::array{"", "half", "float", "double"}.at(size);
  if (type->isIntOrIntVectorTy()) {
    name = std::string(number_at(hint, 1) == 0 ? "u" : "") +
           std::array{"char", "short", "int", "long"}.at(size);
  }
  const auto* vector = dyn_cast<FixedVectorType>(type);
  return vector == nullptr ? name : name + std::to_string(vector->getNumElements());
}

std::string attributes_of(const Function& kernel) {
  std::vector<std::string> attributes;
  for (const char* name : {"reqd_work_group_size", "work_group_size_hint"}) {
    if (const MDNode* size = kernel.getMetadata(name)) {
      attributes.push_back(fmt::format("{}({},{},{})", name, number_at(*size, 0),
                                       number_at(*size, 1), number_at(*size, 2)));
    }
  }
  if (const MDNode* hint = kernel.getMetadata("vec_type_hint")) {
    attributes.push_back(fmt::format("vec_type_hint({})", hinted_type(*hint)));
  }
  return join(attributes, " ");
}

}  // namespace

KernelInfo describe_kernel(const Function& kernel) {
  KernelInfo info;
  info.name = kernel.getName();
  info.attributes = attributes_of(kernel);
  if (const MDNode* size = kernel.getMetadata("reqd_work_group_size")) {
    info.required_size = {number_at(*size, 0), number_at(*size, 1), number_at(*size, 2)};
  }
  uint64_t end = 0;
  for (const Argument& parameter : kernel.args()) {
    const unsigned index = parameter.getArgNo();
    const auto text = [&](const char* list) {
      return cast<MDString>(kernel.getMetadata(list)->getOperand(index))->getString().str();
    };
    Type* type = parameter.hasByValAttr() ? parameter.getParamByValType() : parameter.getType();
    const uint64_t size = kernel.getDataLayout().getTypeAllocSize(type);
    const uint64_t offset =
        alignTo(end, std::clamp<uint64_t>(PowerOf2Ceil(size), 1, kMostAlignment));
    end = offset + size;
    if (end > kMostArgumentBytes) {
      throw InputError("the arguments of '{}' take more than {} bytes; pass a buffer", info.name,
                       kMostArgumentBytes);
    }
    info.arguments.push_back({text("kernel_arg_name"), text("kernel_arg_type"),
                              text("kernel_arg_type_qual"),
                              static_cast<KernelArgument::Space>(
                                  number_at(*kernel.getMetadata("kernel_arg_addr_space"), index)),
                              static_cast<uint32_t>(offset), static_cast<uint32_t>(size)});
  }
  return info;
}

}  // namespace paag::opencl
