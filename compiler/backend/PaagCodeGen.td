// What the code generator adds to the assembler's description of the target.

include "asm/PaagTarget.td"
include "compiler/backend/PaagCallingConv.td"
include "compiler/backend/PaagPatterns.td"
include "compiler/backend/PaagSchedule.td"
