add_library(paag_elf STATIC elf_file.cpp relocation.cpp)
target_link_libraries(paag_elf PUBLIC paag_llvm paag_support)

add_library(paag_mc STATIC
  PaagAsmBackend.cpp PaagAsmParser.cpp PaagDisassembler.cpp PaagExpansionGuard.cpp
  PaagInstPrinter.cpp PaagMCCodeEmitter.cpp PaagMCExpr.cpp PaagTarget.cpp
  assembler.cpp disassembler.cpp listing.cpp)
target_link_libraries(paag_mc PUBLIC paag_elf)
target_precompile_headers(paag_mc PRIVATE
  <llvm/MC/MCContext.h> <llvm/MC/MCStreamer.h> <llvm/MC/TargetRegistry.h>)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenRegisterInfo.inc -gen-register-info)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenInstrInfo.inc -gen-instr-info)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenAsmMatcher.inc -gen-asm-matcher)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenAsmWriter.inc -gen-asm-writer)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenMCCodeEmitter.inc -gen-emitter)
paag_tablegen(paag_mc PaagTarget.td asm/PaagGenDisassemblerTables.inc -gen-disassembler)

add_library(paag_linker STATIC
  linker/executable.cpp linker/input_object.cpp linker/layout.cpp linker/linker.cpp
  linker/problems.cpp linker/program.cpp)
target_link_libraries(paag_linker PUBLIC paag_elf)
target_precompile_headers(paag_linker PRIVATE <llvm/Object/Archive.h> <llvm/Object/ELF.h>)
