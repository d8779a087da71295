// Link-time optimisation. An object made with -flto holds ordinary code, and its IR besides, so
// any archiver takes it and link errors are found as without.
#pragma once

#include <string>

#include "asm/linker/linker.h"

namespace llvm {
class PassBuilder;
}

namespace paag {

// Makes the compiler keep the optimised IR in the object.
void keep_ir_in_object(llvm::PassBuilder& builder);

// Merges and optimises the objects' IR, and gives one object. Throws InputError.
std::string optimise_together(const WholeProgram& program);

}  // namespace paag
