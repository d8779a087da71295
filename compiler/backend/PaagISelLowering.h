// Rewrites a SelectionDAG in terms of what the machine can do. Calls and returns are in
// PaagCallLowering.cpp.
#pragma once

#include <llvm/CodeGen/MachineFunction.h>
#include <llvm/CodeGen/TargetLowering.h>

namespace llvm {

namespace PaagISD {

enum NodeType : uint16_t {
  ADDRESS = ISD::BUILTIN_OP_END + 1,  // of the symbol that is its operand
  CALL,
  TAIL_CALL,
  RETURN,
  ACQUIRE,
  RELEASE,
  BARRIER,
  RECEIVE,
  SEND,
  PACKED,  // an opcode of isa/PaagPackedInstructions.td, then its sources
};

}  // namespace PaagISD

struct PaagFunctionInfo final : MachineFunctionInfo {
  int firstVariadicArgument = 0;  // a frame index
};

class PaagTargetLowering final : public TargetLowering {
 public:
  PaagTargetLowering(const TargetMachine& machine, const TargetRegisterInfo& registers);

  SDValue LowerOperation(SDValue op, SelectionDAG& dag) const override;
  SDValue PerformDAGCombine(SDNode* node, DAGCombinerInfo& combiner) const override;
  EVT getSetCCResultType(const DataLayout& layout, LLVMContext& context, EVT type) const override;

  // Costs

  bool isLegalAddressingMode(const DataLayout& layout, const AddrMode& mode, Type* type,
                             unsigned addressSpace, Instruction* access) const override;
  bool isLegalAddImmediate(int64_t value) const override { return isInt<14>(value); }
  bool isLegalICmpImmediate(int64_t value) const override { return isInt<14>(value); }
  bool isOffsetFoldingLegal(const GlobalAddressSDNode* /*global*/) const override { return false; }
  bool isFPImmLegal(const APFloat& /*value*/, EVT type, bool /*forSize*/) const override {
    return type == MVT::f32;
  }
  bool isFMAFasterThanFMulAndFAdd(const MachineFunction& /*function*/, EVT type) const override {
    return type.getScalarType() == MVT::f32;
  }
  bool isCheapToSpeculateCtlz(Type* /*type*/) const override { return true; }
  bool isCheapToSpeculateCttz(Type* /*type*/) const override { return true; }
  bool hasAndNotCompare(SDValue value) const override { return !isa<ConstantSDNode>(value); }
  bool shouldConvertConstantLoadToIntImm(const APInt& value, Type* /*type*/) const override {
    return value.getBitWidth() <= 32;
  }
  bool isIntDivCheap(EVT type, AttributeList attributes) const override {
    return type == MVT::i32 && attributes.hasFnAttr(Attribute::MinSize);
  }
  bool isTruncateFree(Type* from, Type* to) const override;
  bool isTruncateFree(EVT from, EVT to) const override;
  bool isZExtFree(SDValue value, EVT to) const override;
  bool softPromoteHalfType() const override { return true; }

  // Atomics

  bool shouldInsertFencesForAtomic(const Instruction* /*access*/) const override { return true; }
  Instruction* emitLeadingFence(IRBuilderBase& builder, Instruction* access,
                                AtomicOrdering ordering) const override;
  Instruction* emitTrailingFence(IRBuilderBase& builder, Instruction* access,
                                 AtomicOrdering ordering) const override;
  AtomicExpansionKind shouldExpandAtomicRMWInIR(AtomicRMWInst* update) const override;
  AtomicExpansionKind shouldExpandAtomicStoreInIR(StoreInst* /*store*/) const override {
    return AtomicExpansionKind::Expand;  // to a swap
  }

  // Calls

  SDValue LowerFormalArguments(SDValue chain, CallingConv::ID convention, bool isVariadic,
                               const SmallVectorImpl<ISD::InputArg>& parameters,
                               const SDLoc& location, SelectionDAG& dag,
                               SmallVectorImpl<SDValue>& values) const override;
  SDValue LowerCall(CallLoweringInfo& call, SmallVectorImpl<SDValue>& results) const override;
  bool CanLowerReturn(CallingConv::ID convention, MachineFunction& function, bool isVariadic,
                      const SmallVectorImpl<ISD::OutputArg>& results,
                      LLVMContext& context) const override;
  SDValue LowerReturn(SDValue chain, CallingConv::ID convention, bool isVariadic,
                      const SmallVectorImpl<ISD::OutputArg>& results,
                      const SmallVectorImpl<SDValue>& values, const SDLoc& location,
                      SelectionDAG& dag) const override;
  bool mayBeEmittedAsTailCall(const CallInst* call) const override;

  // Inline assembly

  std::pair<unsigned, const TargetRegisterClass*> getRegForInlineAsmConstraint(
      const TargetRegisterInfo* registers, StringRef constraint, MVT type) const override;
  Register getRegisterByName(const char* name, LLT type,
                             const MachineFunction& function) const override;

 private:
  void setIntegerActions();
  void setFloatActions();
};

}  // namespace llvm
