add_library(paag_backend STATIC
  PaagAsmPrinter.cpp
  PaagBlockLayout.cpp
  PaagBuiltins.cpp
  PaagCallLowering.cpp
  PaagChannelOperands.cpp
  PaagFrameLowering.cpp
  PaagISelDAGToDAG.cpp
  PaagISelLowering.cpp
  PaagInstrInfo.cpp
  PaagKeepLoopSums.cpp
  PaagPackVectors.cpp
  PaagPrepareModule.cpp
  PaagRegisterInfo.cpp
  PaagSplitPairs.cpp
  PaagSubtarget.cpp
  PaagTargetMachine.cpp)
paag_tablegen(paag_backend PaagCodeGen.td compiler/backend/PaagGenCallingConv.inc -gen-callingconv)
paag_tablegen(paag_backend PaagCodeGen.td compiler/backend/PaagGenDAGISel.inc -gen-dag-isel)
paag_tablegen(paag_backend PaagCodeGen.td compiler/backend/PaagGenSubtargetInfo.inc -gen-subtarget)
target_link_libraries(paag_backend PUBLIC paag_mc paag_llvm)
target_precompile_headers(paag_backend PRIVATE
  <llvm/CodeGen/MachineFrameInfo.h>
  <llvm/CodeGen/MachineFunctionPass.h>
  <llvm/CodeGen/SelectionDAG.h>
  <llvm/CodeGen/TargetInstrInfo.h>
  <llvm/CodeGen/TargetLowering.h>
  <llvm/Target/TargetMachine.h>)
