// The OpenCL C of a program. Each loop has a kernel that checks every access, and may have one for
// its interior. Both take what parac_runtime.h passes.
#pragma once

#include "compiler/parac/emit/text.h"
#include "compiler/parac/optimise/plan.h"

namespace paag::parac {

struct DeviceCode {
  std::string text;
  std::vector<const Matrix*> checked;  // a fault names a matrix by its place here
};

DeviceCode write_device_code(const std::vector<Plan>& plans, const Target& target);

// Of the launching function; the kernels add _checked and _interior.
std::string loop_name(const std::vector<Plan>& plans, size_t index);

// Opens a kernel, and declares `total` for a reduction.
void begin_kernel(Text& out, const std::string& name, const Loop& loop, int lanes,
                  const Target& target);
void end_kernel(Text& out, const Loop& loop, int lanes);

void write_interior_kernel(Text& out, const std::string& name, const Plan& plan,
                           const Target& target);

}  // namespace paag::parac
