// The LLVM target. The code generator's description includes this one, and adds no instruction,
// register or register class, so that its tables and the assembler's number them alike.

include "isa/Paag.td"
include "isa/PaagPseudos.td"
include "asm/PaagAliases.td"

def PaagInstrInfo : InstrInfo;

def PaagAsmParser : AsmParser {
  let ShouldEmitMatchRegisterAltName = true;
}

def Paag : Target {
  let InstructionSet = PaagInstrInfo;
  let AssemblyParsers = [PaagAsmParser];
  let AllowRegisterRenaming = true;
}
