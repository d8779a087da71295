// The instruction set, for the assembler, the compiler and the simulator to include.

include "llvm/Target/Target.td"
include "isa/PaagRegisters.td"
include "isa/PaagOperands.td"
include "isa/PaagFormats.td"
include "isa/PaagInstructions.td"
include "isa/PaagPackedInstructions.td"
