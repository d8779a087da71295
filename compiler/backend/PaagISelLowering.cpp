#include "compiler/backend/PaagISelLowering.h"

#include <llvm/CodeGen/MachineFrameInfo.h>
#include <llvm/CodeGen/SelectionDAG.h>
#include <llvm/IR/IRBuilder.h>

#include "compiler/backend/PaagRegisterInfo.h"

namespace llvm {
namespace {

SDValue addressOf(SDValue symbol, const SDLoc& location, SelectionDAG& dag) {
  return dag.getNode(PaagISD::ADDRESS, location, MVT::i32, symbol);
}

SDValue lowerGlobal(SDValue op, SelectionDAG& dag) {
  const auto* global = cast<GlobalAddressSDNode>(op);
  const SDLoc location(op);
  return addressOf(
      dag.getTargetGlobalAddress(global->getGlobal(), location, MVT::i32, global->getOffset()),
      location, dag);
}

// Frames are not chained, so only the function's own addresses are known; outer ones read as null.
SDValue lowerFrameQuery(SDValue op, SelectionDAG& dag) {
  const SDLoc location(op);
  if (op.getConstantOperandVal(0) != 0) return dag.getConstant(0, location, MVT::i32);
  MachineFunction& function = dag.getMachineFunction();
  Register reg = Paag::FP;
  if (op.getOpcode() == ISD::FRAMEADDR) {
    function.getFrameInfo().setFrameAddressIsTaken(true);
  } else {
    function.getFrameInfo().setReturnAddressIsTaken(true);
    reg = function.addLiveIn(Paag::LR, &Paag::GPRRegClass);
  }
  return dag.getCopyFromReg(dag.getEntryNode(), location, reg, MVT::i32);
}

SDValue lowerVaStart(SDValue op, SelectionDAG& dag) {
  const int first = dag.getMachineFunction().getInfo<PaagFunctionInfo>()->firstVariadicArgument;
  return dag.getStore(op.getOperand(0), SDLoc(op), dag.getFrameIndex(first, MVT::i32),
                      op.getOperand(1),
                      MachinePointerInfo(cast<SrcValueSDNode>(op.getOperand(2))->getValue()));
}

// Arguments are packed word after word, whatever their types' alignment.
SDValue lowerVaArg(SDValue op, SelectionDAG& dag) {
  const SDLoc location(op);
  const SDValue list = op.getOperand(1);
  const MachinePointerInfo listInfo(cast<SrcValueSDNode>(op.getOperand(2))->getValue());
  const SDValue word = dag.getLoad(MVT::i32, location, op.getOperand(0), list, listInfo);
  const SDValue next = dag.getObjectPtrOffset(location, word, TypeSize::getFixed(4));
  const SDValue chain = dag.getStore(word.getValue(1), location, next, list, listInfo);
  return dag.getLoad(op.getValueType(), location, chain, word, MachinePointerInfo());
}

SDValue lowerFence(SDValue op, SelectionDAG& dag) {
  const SDLoc location(op);
  SDValue chain = op.getOperand(0);
  if (op.getConstantOperandVal(2) == SyncScope::SingleThread) {
    return dag.getNode(ISD::MEMBARRIER, location, MVT::Other, chain);
  }
  const auto ordering = static_cast<AtomicOrdering>(op.getConstantOperandVal(1));
  if (isReleaseOrStronger(ordering)) {
    chain = dag.getNode(PaagISD::RELEASE, location, MVT::Other, chain);
  }
  if (isAcquireOrStronger(ordering)) {
    chain = dag.getNode(PaagISD::ACQUIRE, location, MVT::Other, chain);
  }
  return chain;
}

// a - b * n, as in a remainder, is a mad with -n.
SDValue subtractByAdding(const SDNode& difference, SelectionDAG& dag) {
  const SDValue product = difference.getOperand(1);
  if (product.getOpcode() != ISD::MUL || product.getValueType() != MVT::i32 ||
      !product.hasOneUse() || !isa<ConstantSDNode>(product.getOperand(1))) {
    return {};
  }
  const SDLoc location(&difference);
  const APInt& factor = product.getConstantOperandAPInt(1);
  if (factor.isPowerOf2()) return {};  // the combiner would turn it back
  const SDValue negated = dag.getNode(ISD::MUL, location, MVT::i32, product.getOperand(0),
                                      dag.getConstant(-factor, location, MVT::i32));
  return dag.getNode(ISD::ADD, location, MVT::i32, negated, difference.getOperand(0));
}

}  // namespace

PaagTargetLowering::PaagTargetLowering(const TargetMachine& machine,
                                       const TargetRegisterInfo& registers)
    : TargetLowering(machine) {
  addRegisterClass(MVT::i32, &Paag::GPRRegClass);
  addRegisterClass(MVT::f32, &Paag::GPRRegClass);
  computeRegisterProperties(&registers);

  setStackPointerRegisterToSaveRestore(Paag::SP);
  setBooleanContents(ZeroOrOneBooleanContent);
  setMinFunctionAlignment(Align(4));
  setMinimumJumpTableEntries(5);
  setMaxAtomicSizeInBitsSupported(32);
  setTargetDAGCombine({ISD::ADD, ISD::SUB});
  MaxStoresPerMemcpy = MaxStoresPerMemset = 16;

  setOperationAction({ISD::GlobalAddress, ISD::GlobalTLSAddress, ISD::BlockAddress,
                      ISD::ConstantPool, ISD::JumpTable, ISD::FRAMEADDR, ISD::RETURNADDR},
                     MVT::i32, Custom);
  setOperationAction({ISD::VASTART, ISD::VAARG, ISD::ATOMIC_FENCE}, MVT::Other, Custom);
  setOperationAction({ISD::VACOPY, ISD::VAEND, ISD::STACKSAVE, ISD::STACKRESTORE, ISD::BR_JT},
                     MVT::Other, Expand);
  setOperationAction(ISD::DYNAMIC_STACKALLOC, MVT::i32, Expand);
  setOperationAction({ISD::BR_CC, ISD::SELECT_CC}, {MVT::i32, MVT::f32}, Expand);
  setOperationAction(ISD::TRAP, MVT::Other, Legal);
  setIntegerActions();
  setFloatActions();
}

void PaagTargetLowering::setIntegerActions() {
  setOperationAction({ISD::SMIN, ISD::SMAX, ISD::UMIN, ISD::UMAX, ISD::ABS}, MVT::i32, Legal);
  setOperationAction(
      {ISD::SDIVREM, ISD::UDIVREM, ISD::SMUL_LOHI, ISD::UMUL_LOHI, ISD::ROTR, ISD::ATOMIC_LOAD_SUB},
      MVT::i32, Expand);
  setOperationAction({ISD::SHL_PARTS, ISD::SRL_PARTS, ISD::SRA_PARTS}, MVT::i32, Custom);
  setOperationAction(ISD::SIGN_EXTEND_INREG, MVT::i1, Expand);
  setLoadExtAction({ISD::EXTLOAD, ISD::SEXTLOAD, ISD::ZEXTLOAD}, MVT::i32, MVT::i1, Promote);

  // The library stops at 64 bits; LLVM writes wider operations out.
  setMaxDivRemBitWidthSupported(64);
  setMaxLargeFPConvertBitWidthSupported(64);
  setLibcallName({RTLIB::SHL_I128, RTLIB::SRL_I128, RTLIB::SRA_I128, RTLIB::MUL_I128,
                  RTLIB::MULO_I32, RTLIB::MULO_I64, RTLIB::MULO_I128},
                 nullptr);
}

void PaagTargetLowering::setFloatActions() {
  setOperationAction({ISD::ConstantFP, ISD::FMA, ISD::FMINNUM, ISD::FMAXNUM, ISD::FRINT,
                      ISD::FNEARBYINT, ISD::FROUNDEVEN, ISD::FTRUNC, ISD::FFLOOR, ISD::FCEIL},
                     MVT::f32, Legal);
  setOperationAction({ISD::FREM, ISD::FSIN, ISD::FCOS, ISD::FSINCOS, ISD::FPOW, ISD::FP16_TO_FP,
                      ISD::FP_TO_FP16, ISD::BF16_TO_FP, ISD::FP_TO_BF16},
                     MVT::f32, Expand);
  setCondCodeAction(
      {ISD::SETOGT, ISD::SETOGE, ISD::SETONE, ISD::SETUEQ, ISD::SETUGT, ISD::SETUGE, ISD::SETULT,
       ISD::SETULE, ISD::SETUNE, ISD::SETGT, ISD::SETGE, ISD::SETNE, ISD::SETO, ISD::SETUO},
      MVT::f32, Expand);
  for (const MVT narrow : {MVT::f16, MVT::bf16}) {
    setLoadExtAction(ISD::EXTLOAD, MVT::f32, narrow, Expand);
    setTruncStoreAction(MVT::f32, narrow, Expand);
  }
}

SDValue PaagTargetLowering::LowerOperation(SDValue op, SelectionDAG& dag) const {
  const SDLoc location(op);
  switch (op.getOpcode()) {
    case ISD::GlobalAddress:
      return lowerGlobal(op, dag);
    case ISD::GlobalTLSAddress:  // the linker gives such a symbol its offset from tp
      return dag.getNode(ISD::ADD, location, MVT::i32, dag.getRegister(Paag::TP, MVT::i32),
                         lowerGlobal(op, dag));
    case ISD::BlockAddress: {
      const auto* label = cast<BlockAddressSDNode>(op);
      return addressOf(
          dag.getTargetBlockAddress(label->getBlockAddress(), MVT::i32, label->getOffset()),
          location, dag);
    }
    case ISD::ConstantPool: {
      const auto* entry = cast<ConstantPoolSDNode>(op);
      return addressOf(dag.getTargetConstantPool(entry->getConstVal(), MVT::i32, entry->getAlign(),
                                                 entry->getOffset()),
                       location, dag);
    }
    case ISD::JumpTable:
      return addressOf(dag.getTargetJumpTable(cast<JumpTableSDNode>(op)->getIndex(), MVT::i32),
                       location, dag);
    case ISD::FRAMEADDR:
    case ISD::RETURNADDR:
      return lowerFrameQuery(op, dag);
    case ISD::VASTART:
      return lowerVaStart(op, dag);
    case ISD::VAARG:
      return lowerVaArg(op, dag);
    case ISD::ATOMIC_FENCE:
      return lowerFence(op, dag);
    case ISD::SHL_PARTS:
    case ISD::SRL_PARTS:
    case ISD::SRA_PARTS: {
      SDValue low;
      SDValue high;
      expandShiftParts(op.getNode(), low, high, dag);
      return dag.getMergeValues({low, high}, location);
    }
    default:
      report_fatal_error("no lowering for " + Twine(op->getOperationName(&dag)));
  }
}

// An offset goes into a global's relocation, unless other offsets can share the plain address.
SDValue PaagTargetLowering::PerformDAGCombine(SDNode* node, DAGCombinerInfo& combiner) const {
  if (node->getOpcode() == ISD::SUB) return subtractByAdding(*node, combiner.DAG);
  if (node->getOpcode() != ISD::ADD) return {};
  const SDValue address = node->getOperand(0);
  const auto* offset = dyn_cast<ConstantSDNode>(node->getOperand(1));
  if (offset == nullptr || address.getOpcode() != PaagISD::ADDRESS) return {};
  const auto* global = dyn_cast<GlobalAddressSDNode>(address.getOperand(0));
  if (global == nullptr || (!address.hasOneUse() && isInt<14>(offset->getSExtValue()))) return {};

  const SDLoc location(node);
  return addressOf(
      combiner.DAG.getTargetGlobalAddress(global->getGlobal(), location, MVT::i32,
                                          global->getOffset() + offset->getSExtValue()),
      location, combiner.DAG);
}

EVT PaagTargetLowering::getSetCCResultType(const DataLayout& /*layout*/, LLVMContext& /*context*/,
                                           EVT type) const {
  return type.isVector() ? type.changeVectorElementTypeToInteger() : MVT::i32;
}

bool PaagTargetLowering::isLegalAddressingMode(const DataLayout& layout, const AddrMode& mode,
                                               Type* type, unsigned /*addressSpace*/,
                                               Instruction* /*access*/) const {
  if (mode.BaseGV != nullptr || mode.ScalableOffset != 0) return false;
  if (mode.Scale == 0 || (mode.Scale == 1 && !mode.HasBaseReg)) return isInt<14>(mode.BaseOffs);
  // The later words of a wide value would need both an index and an offset.
  if (type->isSized() && layout.getTypeStoreSize(type) > 4) return false;
  return mode.BaseOffs == 0 && is_contained({1, 2, 4, 8}, mode.Scale);
}

bool PaagTargetLowering::isTruncateFree(Type* from, Type* to) const {
  return from->isIntegerTy(64) && to->isIntegerTy(32);
}

bool PaagTargetLowering::isTruncateFree(EVT from, EVT to) const {
  return from == MVT::i64 && to == MVT::i32;
}

bool PaagTargetLowering::isZExtFree(SDValue value, EVT to) const {
  const auto* load = dyn_cast<LoadSDNode>(value);
  return load != nullptr && to == MVT::i32 && load->getExtensionType() != ISD::SEXTLOAD &&
         (load->getMemoryVT() == MVT::i8 || load->getMemoryVT() == MVT::i16);
}

// Atomics execute one after another at their homes, so seq_cst needs no more than acq_rel.
Instruction* PaagTargetLowering::emitLeadingFence(IRBuilderBase& builder, Instruction* access,
                                                  AtomicOrdering ordering) const {
  if (!access->hasAtomicStore() || !isReleaseOrStronger(ordering)) return nullptr;
  return builder.CreateFence(AtomicOrdering::Release);
}

Instruction* PaagTargetLowering::emitTrailingFence(IRBuilderBase& builder, Instruction* access,
                                                   AtomicOrdering ordering) const {
  if (!access->hasAtomicLoad() || !isAcquireOrStronger(ordering)) return nullptr;
  return builder.CreateFence(AtomicOrdering::Acquire);
}

TargetLowering::AtomicExpansionKind PaagTargetLowering::shouldExpandAtomicRMWInIR(
    AtomicRMWInst* update) const {
  using Update = AtomicRMWInst;
  const bool hasWordForm =
      is_contained({Update::Add, Update::Sub, Update::And, Update::Or, Update::Xor, Update::Min,
                    Update::Max, Update::UMin, Update::UMax},
                   update->getOperation());
  const bool native =
      update->getOperation() == Update::Xchg || (hasWordForm && update->getType()->isIntegerTy(32));
  return native ? AtomicExpansionKind::None : AtomicExpansionKind::CmpXChg;
}

std::pair<unsigned, const TargetRegisterClass*> PaagTargetLowering::getRegForInlineAsmConstraint(
    const TargetRegisterInfo* registers, StringRef constraint, MVT type) const {
  if (constraint == "r") return {0, &Paag::GPRRegClass};
  return TargetLowering::getRegForInlineAsmConstraint(registers, constraint, type);
}

// For global register variables. The front end admits only these two, which are never allocated.
Register PaagTargetLowering::getRegisterByName(const char* name, LLT /*type*/,
                                               const MachineFunction& /*function*/) const {
  return StringRef(name) == "tp" ? Paag::TP : Paag::SP;
}

}  // namespace llvm
