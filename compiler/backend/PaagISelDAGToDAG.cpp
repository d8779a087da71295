// Instruction selection: the patterns of PaagPatterns.td, and constants and addresses.

#include <llvm/CodeGen/FunctionLoweringInfo.h>
#include <llvm/CodeGen/SelectionDAGISel.h>
#include <llvm/IR/CFG.h>

#include "compiler/backend/PaagPasses.h"
#include "compiler/backend/PaagSubtarget.h"

namespace llvm {
namespace {

class PaagDAGToDAGISel final : public SelectionDAGISel {
 public:
  using SelectionDAGISel::SelectionDAGISel;

  void Select(SDNode* node) override;
  bool SelectInlineAsmMemoryOperand(const SDValue& address, InlineAsm::ConstraintCode constraint,
                                    std::vector<SDValue>& operands) override;

 private:
#include "compiler/backend/PaagGenDAGISel.inc"

  bool selectOffsetAddress(SDValue address, SDValue& base, SDValue& offset);
  bool selectIndexedAddress(SDValue address, SDValue& base, SDValue& index, SDValue& scale);

  SDValue selectPacked(const SDNode& node);
  SDValue materialize(const APInt& bits, EVT type, const SDLoc& location);
  SDValue addressPart(SDValue symbol, Paag::AddressPart part);
  bool hasSmallOffset(SDValue address) const;
  bool isStackAddress(SDValue address) const;

  bool isInTightLoop() const {
    const BasicBlock* block = FuncInfo->MBB->getBasicBlock();
    return block != nullptr && is_contained(successors(block), block);
  }

  SDValue immediate(int64_t value, const SDLoc& location) {
    return CurDAG->getTargetConstant(value, location, MVT::i32);
  }
  SDValue build(unsigned opcode, const SDLoc& location, EVT type, ArrayRef<SDValue> operands) {
    return {CurDAG->getMachineNode(opcode, location, type, operands), 0};
  }
};

void PaagDAGToDAGISel::Select(SDNode* node) {
  if (node->isMachineOpcode()) {
    node->setNodeId(-1);
    return;
  }
  const SDLoc location(node);
  const SDValue value(node, 0);
  SDValue selected;
  if (node->getOpcode() == ISD::Constant) {
    selected = materialize(node->getAsAPIntVal(), MVT::i32, location);
  } else if (node->getOpcode() == ISD::ConstantFP) {
    const APFloat& real = cast<ConstantFPSDNode>(node)->getValueAPF();
    selected = materialize(real.bitcastToAPInt(), MVT::f32, location);
  } else if (node->getOpcode() == PaagISD::ADDRESS) {
    const SDValue symbol = node->getOperand(0);
    selected =
        build(Paag::MOVE_WORD, location, MVT::i32,
              {addressPart(symbol, Paag::HighAddress), addressPart(symbol, Paag::LowAddress)});
  } else if (isStackAddress(value)) {
    SDValue base;
    SDValue offset;
    selectOffsetAddress(value, base, offset);
    selected = build(Paag::ADDI, location, MVT::i32, {base, offset});
  } else if (node->getOpcode() == PaagISD::PACKED) {
    selected = selectPacked(*node);
  } else {
    SelectCode(node);
    return;
  }
  ReplaceNode(node, selected.getNode());
}

SDValue PaagDAGToDAGISel::selectPacked(const SDNode& node) {
  const SDLoc location(&node);
  unsigned opcode = node.getConstantOperandVal(0);
  SmallVector<SDValue, 3> sources(drop_begin(node.ops()));
  const auto* count = dyn_cast<ConstantSDNode>(sources.back());
  for (const auto& [byRegister, byNumber] :
       {std::pair{Paag::SHL_S16, Paag::SHLI_S16}, std::pair{Paag::SHR_U16, Paag::SHRI_U16},
        std::pair{Paag::SHR_S16, Paag::SHRI_S16}}) {
    if (count == nullptr || opcode != byRegister) continue;
    opcode = byNumber;
    sources.back() = immediate(count->getSExtValue() & 15, location);
  }
  return build(opcode, location, MVT::i32, sources);
}

SDValue PaagDAGToDAGISel::materialize(const APInt& bits, EVT type, const SDLoc& location) {
  const auto word = static_cast<int32_t>(bits.getSExtValue());
  if (word == 0) return CurDAG->getCopyFromReg(CurDAG->getEntryNode(), location, Paag::ZERO, type);
  if (isInt<20>(word)) return build(Paag::MOVI, location, type, immediate(word, location));
  const SDValue high = immediate(Paag::highPart(word), location);
  if (Paag::lowPart(word) == 0) return build(Paag::MOVHI, location, type, high);
  return build(Paag::MOVE_WORD, location, type, {high, immediate(Paag::lowPart(word), location)});
}

SDValue PaagDAGToDAGISel::addressPart(SDValue symbol, Paag::AddressPart part) {
  if (const auto* global = dyn_cast<GlobalAddressSDNode>(symbol)) {
    return CurDAG->getTargetGlobalAddress(global->getGlobal(), SDLoc(symbol), MVT::i32,
                                          global->getOffset(), part);
  }
  if (const auto* label = dyn_cast<BlockAddressSDNode>(symbol)) {
    return CurDAG->getTargetBlockAddress(label->getBlockAddress(), MVT::i32, label->getOffset(),
                                         part);
  }
  if (const auto* entry = dyn_cast<ConstantPoolSDNode>(symbol)) {
    return CurDAG->getTargetConstantPool(entry->getConstVal(), MVT::i32, entry->getAlign(),
                                         entry->getOffset(), part);
  }
  return CurDAG->getTargetJumpTable(cast<JumpTableSDNode>(symbol)->getIndex(), MVT::i32, part);
}

bool PaagDAGToDAGISel::hasSmallOffset(SDValue address) const {
  return CurDAG->isBaseWithConstantOffset(address) &&
         isInt<14>(cast<ConstantSDNode>(address.getOperand(1))->getSExtValue());
}

bool PaagDAGToDAGISel::isStackAddress(SDValue address) const {
  return address.getOpcode() == ISD::FrameIndex ||
         (hasSmallOffset(address) && address.getOperand(0).getOpcode() == ISD::FrameIndex);
}

// Every address has this form, at worst with an offset of 0.
bool PaagDAGToDAGISel::selectOffsetAddress(SDValue address, SDValue& base, SDValue& offset) {
  const SDLoc location(address);
  if (address.getOpcode() == PaagISD::ADDRESS) {
    const SDValue symbol = address.getOperand(0);
    base = build(Paag::MOVHI, location, MVT::i32, addressPart(symbol, Paag::HighAddress));
    offset = addressPart(symbol, Paag::LowAddress);
    return true;
  }
  int64_t displacement = 0;
  base = address;
  if (hasSmallOffset(address)) {
    base = address.getOperand(0);
    displacement = cast<ConstantSDNode>(address.getOperand(1))->getSExtValue();
  }
  if (const auto* object = dyn_cast<FrameIndexSDNode>(base)) {
    base = CurDAG->getTargetFrameIndex(object->getIndex(), MVT::i32);
  }
  offset = immediate(displacement, location);
  return true;
}

bool PaagDAGToDAGISel::selectIndexedAddress(SDValue address, SDValue& base, SDValue& index,
                                            SDValue& scale) {
  const bool isSum = address.getOpcode() == ISD::ADD ||
                     (address.getOpcode() == ISD::OR && CurDAG->isADDLike(address));
  if (!isSum || hasSmallOffset(address)) return false;

  const auto isScaled = [](SDValue term) {
    return term.getOpcode() == ISD::SHL && isa<ConstantSDNode>(term.getOperand(1)) &&
           term.getConstantOperandVal(1) <= 3;
  };
  base = address.getOperand(0);
  index = address.getOperand(1);
  if (isScaled(base) && !isScaled(index)) std::swap(base, index);
  int64_t shift = 0;
  if (isScaled(index)) {
    shift = static_cast<int64_t>(index.getConstantOperandVal(1));
    index = index.getOperand(0);
  }
  scale = immediate(shift, SDLoc(address));
  return true;
}

// The address goes in a register, which suits ld, st and amo alike.
bool PaagDAGToDAGISel::SelectInlineAsmMemoryOperand(const SDValue& address,
                                                    InlineAsm::ConstraintCode /*constraint*/,
                                                    std::vector<SDValue>& operands) {
  operands.push_back(address);
  return false;
}

}  // namespace

FunctionPass* createPaagISelDag(TargetMachine& machine, CodeGenOptLevel level) {
  static char id;
  return new SelectionDAGISelLegacy(id, std::make_unique<PaagDAGToDAGISel>(machine, level));
}

}  // namespace llvm
