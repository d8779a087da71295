// The machine as clang's front end sees it: types, macros and the operands of inline assembly.
#pragma once

#include <cstdint>
#include <memory>

namespace clang {
class TargetInfo;
class TargetOptions;
}  // namespace clang

namespace paag {

// OpenCL's address spaces in the IR. The numbers are those of libclc's bitcode.
enum AddressSpace : uint8_t { kPrivate = 0, kGlobal = 1, kLocal = 3, kConstant = 4 };

// The caller owns the result, through clang's reference count.
clang::TargetInfo* make_clang_target(std::shared_ptr<clang::TargetOptions> options);

}  // namespace paag
