// The numbers by which LLVM knows registers (Paag::R1), their class and opcodes (Paag::ADD).
#pragma once

#include <cstdint>

#define GET_REGINFO_ENUM
#include "asm/PaagGenRegisterInfo.inc"

#define GET_INSTRINFO_ENUM
#include "asm/PaagGenInstrInfo.inc"
