// The calling convention at work: parameters, calls and returns. docs/compiler.md states the ABI.

#include <llvm/CodeGen/CallingConvLower.h>
#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/Target/TargetMachine.h>

#include "compiler/backend/PaagBuiltins.h"
#include "compiler/backend/PaagISelLowering.h"
#include "compiler/backend/PaagRegisterInfo.h"

namespace llvm {
namespace {

#include "compiler/backend/PaagGenCallingConv.inc"

using Call = TargetLowering::CallLoweringInfo;
using Places = SmallVector<CCValAssign, 16>;

constexpr std::array<MCPhysReg, 8> ArgumentRegisters{Paag::R1, Paag::R2, Paag::R3, Paag::R4,
                                                     Paag::R5, Paag::R6, Paag::R7, Paag::R8};

SDValue readIncoming(MCRegister reg, MVT type, SDValue chain, const SDLoc& location,
                     SelectionDAG& dag) {
  return dag.getCopyFromReg(chain, location,
                            dag.getMachineFunction().addLiveIn(reg, &Paag::GPRRegClass), type);
}

// Stores the unnamed registers just below the stack arguments, so that va_arg walks one array.
SDValue saveVariadicRegisters(const CCState& state, SDValue chain, const SDLoc& location,
                              SelectionDAG& dag) {
  MachineFunction& function = dag.getMachineFunction();
  const auto unnamed =
      ArrayRef(ArgumentRegisters).drop_front(state.getFirstUnallocated(ArgumentRegisters));
  const auto bytes = static_cast<int64_t>(4 * unnamed.size());
  const int64_t offset = unnamed.empty() ? static_cast<int64_t>(state.getStackSize()) : -bytes;
  const int area = function.getFrameInfo().CreateFixedObject(
      std::max<int64_t>(bytes, 4), offset, /*IsImmutable=*/false, /*isAliased=*/true);
  function.getInfo<PaagFunctionInfo>()->firstVariadicArgument = area;

  SmallVector<SDValue, 8> stores{chain};
  for (const auto [index, reg] : enumerate(unnamed)) {
    const SDValue address = dag.getObjectPtrOffset(location, dag.getFrameIndex(area, MVT::i32),
                                                   TypeSize::getFixed(4 * index));
    stores.push_back(dag.getStore(chain, location,
                                  readIncoming(reg, MVT::i32, chain, location, dag), address,
                                  MachinePointerInfo::getUnknownStack(function)));
  }
  return dag.getTokenFactor(location, stores);
}

void refuse(const Call& call, const Twine& message) {
  call.DAG.getContext()->diagnose(DiagnosticInfoUnsupported(
      call.DAG.getMachineFunction().getFunction(), message, call.DL.getDebugLoc()));
}

// Refuses a call of a built-in function that does not pass and return so many words.
bool checkWords(Call& call, size_t arguments, size_t returned, SmallVectorImpl<SDValue>& results) {
  call.IsTailCall = false;
  const auto areWords = [](const auto& values, size_t count) {
    return values.size() == count && all_of(values, [](auto& one) { return one.VT == MVT::i32; });
  };
  if (areWords(call.Outs, arguments) && areWords(call.Ins, returned)) return true;
  refuse(call, "'" + cast<GlobalAddressSDNode>(call.Callee)->getGlobal()->getName() +
                   "' is built in with another type; include <paag.h> or <paag_pixels.h>");
  for (const ISD::InputArg& result : call.Ins) results.push_back(call.DAG.getUNDEF(result.VT));
  return false;
}

SDValue lowerPacked(unsigned opcode, Call& call, SmallVectorImpl<SDValue>& results) {
  SelectionDAG& dag = call.DAG;
  const unsigned sources = dag.getTarget().getMCInstrInfo()->get(opcode).getNumOperands() - 1;
  if (!checkWords(call, sources, 1, results)) return call.Chain;
  SmallVector<SDValue, 4> operands{dag.getTargetConstant(opcode, call.DL, MVT::i32)};
  append_range(operands, call.OutVals);
  results.push_back(dag.getNode(PaagISD::PACKED, call.DL, MVT::i32, operands));
  return call.Chain;
}

SDValue lowerBuiltin(const PaagBuiltin& builtin, Call& call, SmallVectorImpl<SDValue>& results) {
  SelectionDAG& dag = call.DAG;
  if (!checkWords(call, builtin.kind == PaagBuiltin::Send ? 1 : 0,
                  builtin.kind == PaagBuiltin::Receive ? 1 : 0, results)) {
    return call.Chain;
  }

  if (builtin.kind == PaagBuiltin::Barrier) {
    return dag.getNode(PaagISD::BARRIER, call.DL, MVT::Other, call.Chain);
  }
  const SDValue channel = dag.getTargetConstant(builtin.channel, call.DL, MVT::i32);
  if (builtin.kind == PaagBuiltin::Send) {
    return dag.getNode(PaagISD::SEND, call.DL, MVT::Other, call.Chain, call.OutVals[0], channel);
  }
  results.push_back(dag.getNode(PaagISD::RECEIVE, call.DL, dag.getVTList(MVT::i32, MVT::Other),
                                call.Chain, channel));
  return results.back().getValue(1);
}

// A tail call gives the caller's frame up first, so nothing in it may be an argument.
bool canBeTailCall(const Call& call, const CCState& state) {
  return state.getStackSize() == 0 && !call.DAG.getMachineFunction().getFunction().isVarArg();
}

// The library has no line tables, so a fault in it is reported at the caller's line, which takes
// the caller's frame.
bool mayCallLibrary(const CallBase* call) {
  if (call == nullptr) return true;  // a helper that the code generator chose
  const auto* callee = dyn_cast<GlobalValue>(call->getCalledOperand());
  return callee != nullptr && callee->isDeclaration();
}

SDValue storeStackArguments(const Call& call, const Places& places, SDValue chain) {
  SelectionDAG& dag = call.DAG;
  SmallVector<SDValue, 8> stores;
  for (const auto [place, value] : zip(places, call.OutVals)) {
    if (!place.isMemLoc()) continue;
    const SDValue address =
        dag.getObjectPtrOffset(call.DL, dag.getCopyFromReg(chain, call.DL, Paag::SP, MVT::i32),
                               TypeSize::getFixed(place.getLocMemOffset()));
    stores.push_back(dag.getStore(
        chain, call.DL, value, address,
        MachinePointerInfo::getStack(dag.getMachineFunction(), place.getLocMemOffset())));
  }
  return stores.empty() ? chain : dag.getTokenFactor(call.DL, stores);
}

// Fills the registers that a call or a return reads, and gives that node's operands: the chain,
// `leading`, the registers, and the glue that keeps other code from coming between.
SmallVector<SDValue, 16> passInRegisters(SDValue chain, ArrayRef<SDValue> leading,
                                         const Places& places, ArrayRef<SDValue> values,
                                         const SDLoc& location, SelectionDAG& dag) {
  SmallVector<SDValue, 16> operands{chain};
  append_range(operands, leading);
  SDValue glue;
  for (const auto [place, value] : zip(places, values)) {
    if (!place.isRegLoc()) continue;
    operands[0] = dag.getCopyToReg(operands[0], location, place.getLocReg(), value, glue);
    glue = operands[0].getValue(1);
    operands.push_back(dag.getRegister(place.getLocReg(), place.getLocVT()));
  }
  if (glue) operands.push_back(glue);
  return operands;
}

SDValue calleeOperand(const Call& call) {
  if (const auto* global = dyn_cast<GlobalAddressSDNode>(call.Callee)) {
    // A weak function may be missing, and the call must then fault as one through null does.
    if (global->getGlobal()->hasExternalWeakLinkage()) return call.Callee;
    return call.DAG.getTargetGlobalAddress(global->getGlobal(), call.DL, MVT::i32,
                                           global->getOffset());
  }
  if (const auto* helper = dyn_cast<ExternalSymbolSDNode>(call.Callee)) {
    return call.DAG.getTargetExternalSymbol(helper->getSymbol(), MVT::i32);
  }
  return call.Callee;
}

SDValue readResults(const Call& call, SDValue chain, SmallVectorImpl<SDValue>& results) {
  SelectionDAG& dag = call.DAG;
  Places places;
  CCState(call.CallConv, call.IsVarArg, dag.getMachineFunction(), places, *dag.getContext())
      .AnalyzeCallResult(call.Ins, RetCC_Paag);
  SDValue glue = chain.getValue(1);
  for (const CCValAssign& place : places) {
    results.push_back(
        dag.getCopyFromReg(chain, call.DL, place.getLocReg(), place.getLocVT(), glue));
    chain = results.back().getValue(1);
    glue = results.back().getValue(2);
  }
  return chain;
}

}  // namespace

SDValue PaagTargetLowering::LowerFormalArguments(SDValue chain, CallingConv::ID convention,
                                                 bool isVariadic,
                                                 const SmallVectorImpl<ISD::InputArg>& parameters,
                                                 const SDLoc& location, SelectionDAG& dag,
                                                 SmallVectorImpl<SDValue>& values) const {
  MachineFunction& function = dag.getMachineFunction();
  Places places;
  CCState state(convention, isVariadic, function, places, *dag.getContext());
  state.AnalyzeFormalArguments(parameters, CC_Paag);

  for (const CCValAssign& place : places) {
    if (place.isRegLoc()) {
      values.push_back(readIncoming(place.getLocReg(), place.getLocVT(), chain, location, dag));
      continue;
    }
    const int object =
        function.getFrameInfo().CreateFixedObject(4, place.getLocMemOffset(), /*IsImmutable=*/true);
    values.push_back(dag.getLoad(place.getLocVT(), location, chain,
                                 dag.getFrameIndex(object, MVT::i32),
                                 MachinePointerInfo::getFixedStack(function, object)));
  }
  return isVariadic ? saveVariadicRegisters(state, chain, location, dag) : chain;
}

SDValue PaagTargetLowering::LowerCall(CallLoweringInfo& call,
                                      SmallVectorImpl<SDValue>& results) const {
  if (const auto* callee = dyn_cast<GlobalAddressSDNode>(call.Callee)) {
    if (const PaagBuiltin* builtin = findPaagBuiltin(callee->getGlobal()->getName())) {
      return lowerBuiltin(*builtin, call, results);
    }
    if (const auto opcode = findPaagPackedOpcode(callee->getGlobal()->getName())) {
      return lowerPacked(*opcode, call, results);
    }
  }

  SelectionDAG& dag = call.DAG;
  MachineFunction& function = dag.getMachineFunction();
  Places places;
  CCState state(call.CallConv, call.IsVarArg, function, places, *dag.getContext());
  state.AnalyzeCallOperands(call.Outs, CC_Paag);

  const bool mustTail = call.CB != nullptr && call.CB->isMustTailCall();
  call.IsTailCall =
      call.IsTailCall && canBeTailCall(call, state) && (mustTail || !mayCallLibrary(call.CB));
  if (mustTail && !call.IsTailCall) {
    refuse(call, "a musttail call can pass at most 8 words");
  }

  SDValue chain = call.Chain;
  if (!call.IsTailCall) {
    chain = dag.getCALLSEQ_START(chain, state.getStackSize(), 0, call.DL);
    chain = storeStackArguments(call, places, chain);
  }
  const SDValue preserved = dag.getRegisterMask(
      function.getSubtarget().getRegisterInfo()->getCallPreservedMask(function, call.CallConv));
  const auto operands =
      passInRegisters(chain, {calleeOperand(call), preserved}, places, call.OutVals, call.DL, dag);

  if (call.IsTailCall) {
    function.getFrameInfo().setHasTailCall();
    return dag.getNode(PaagISD::TAIL_CALL, call.DL, MVT::Other, operands);
  }
  chain = dag.getNode(PaagISD::CALL, call.DL, dag.getVTList(MVT::Other, MVT::Glue), operands);
  chain = dag.getCALLSEQ_END(chain, state.getStackSize(), 0, chain.getValue(1), call.DL);
  return readResults(call, chain, results);
}

bool PaagTargetLowering::mayBeEmittedAsTailCall(const CallInst* call) const {
  return call->isTailCall() && !mayCallLibrary(call);
}

bool PaagTargetLowering::CanLowerReturn(CallingConv::ID /*convention*/,
                                        MachineFunction& /*function*/, bool /*isVariadic*/,
                                        const SmallVectorImpl<ISD::OutputArg>& results,
                                        LLVMContext& /*context*/) const {
  return results.size() <= ArgumentRegisters.size();
}

SDValue PaagTargetLowering::LowerReturn(SDValue chain, CallingConv::ID convention, bool isVariadic,
                                        const SmallVectorImpl<ISD::OutputArg>& results,
                                        const SmallVectorImpl<SDValue>& values,
                                        const SDLoc& location, SelectionDAG& dag) const {
  Places places;
  CCState(convention, isVariadic, dag.getMachineFunction(), places, *dag.getContext())
      .AnalyzeReturn(results, RetCC_Paag);
  return dag.getNode(PaagISD::RETURN, location, MVT::Other,
                     passInRegisters(chain, {}, places, values, location, dag));
}

}  // namespace llvm
