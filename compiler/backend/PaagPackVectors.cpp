// Computes vectors of bytes and halves a word at a time, with the packed instructions. What has no
// such form is left to the type legaliser, which goes element by element. No vector type is legal,
// so the calling convention does not depend on this pass.

#include <llvm/ADT/PostOrderIterator.h>
#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/Analysis/InstSimplifyFolder.h>
#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/Pass.h>
#include <llvm/Transforms/Utils/Local.h>

#include "compiler/backend/PaagBuiltins.h"
#include "compiler/backend/PaagPasses.h"

namespace llvm {
namespace {

using Words = SmallVector<Value*, 4>;  // none: there is no packed form

// 0 for a type that is not whole words of bytes or halves.
unsigned wordCount(const Type* type) {
  const auto* vector = dyn_cast<FixedVectorType>(type);
  if (vector == nullptr || !(type->isIntOrIntVectorTy(8) || type->isIntOrIntVectorTy(16))) return 0;
  const unsigned bits = vector->getPrimitiveSizeInBits();
  return bits % 32 == 0 ? bits / 32 : 0;
}

class Packer {
 public:
  explicit Packer(Function& function)
      : function(function),
        builder(function.getContext(), InstSimplifyFolder(function.getDataLayout())) {}

  bool run() {
    SmallVector<Instruction*> order;
    for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
      append_range(order, make_pointer_range(*block));
    }
    for (Instruction* inst : order) visit(*inst);
    for (auto [phi, parts] : phis) {
      for (auto [value, block] : zip(phi->incoming_values(), phi->blocks())) {
        builder.SetInsertPoint(block->getTerminator());
        const Words incoming = wordsOf(value);
        for (auto [part, word] : zip(parts, incoming)) {
          // A block that comes twice must bring one value.
          auto* join = cast<PHINode>(part);
          const int earlier = join->getBasicBlockIndex(block);
          join->addIncoming(earlier < 0 ? word : join->getIncomingValue(earlier), block);
        }
      }
    }
    SmallVector<WeakTrackingVH> maybeDead;
    for (auto [inst, value] : replacements) {
      if (value != nullptr) inst->replaceAllUsesWith(value);
      for (Value* used : concat<Value*>(SmallVector<Value*>(inst->operand_values()),
                                        SmallVector<Value*>{value})) {
        if (isa_and_nonnull<Instruction>(used)) maybeDead.emplace_back(used);
      }
      inst->eraseFromParent();
    }
    RecursivelyDeleteTriviallyDeadInstructionsPermissive(maybeDead);
    return !replacements.empty();
  }

 private:
  void visit(Instruction& inst) {
    builder.SetInsertPoint(&inst);
    if (auto* store = dyn_cast<StoreInst>(&inst)) {
      if (!store->isSimple() || wordCount(store->getValueOperand()->getType()) == 0) return;
      for (auto [index, word] : enumerate(wordsOf(store->getValueOperand()))) {
        builder.CreateAlignedStore(word, wordAddress(store->getPointerOperand(), index),
                                   commonAlignment(store->getAlign(), 4 * index));
      }
      replacements.emplace_back(store, nullptr);
    } else if (isa<ExtractElementInst>(inst)) {
      if (const auto bit = placeOfElement(inst.getOperand(0), inst.getOperand(1))) {
        Value* word = builder.CreateLShr(wordsOf(inst.getOperand(0))[*bit / 32], *bit % 32);
        // Always a new instruction: a simpler value might itself be replaced.
        replacements.emplace_back(&inst, builder.Insert(new TruncInst(word, inst.getType())));
      }
    } else if (wordCount(inst.getType()) != 0) {
      const Words words = lower(inst);
      if (words.empty()) return;
      if (isa<PHINode>(inst)) builder.SetInsertPoint(inst.getParent()->getFirstInsertionPt());
      Value* all = PoisonValue::get(FixedVectorType::get(builder.getInt32Ty(), words.size()));
      for (auto [index, word] : enumerate(words)) {
        all = builder.CreateInsertElement(all, word, index);
      }
      replacements.emplace_back(&inst, builder.Insert(new BitCastInst(all, inst.getType())));
      packed[&inst] = words;
    }
  }

  Words lower(Instruction& inst) {
    const unsigned count = wordCount(inst.getType());
    Value* first = inst.getNumOperands() > 0 ? inst.getOperand(0) : nullptr;
    Words words;
    switch (inst.getOpcode()) {
      case Instruction::PHI:
        // Nothing can be put on the edge from an asm goto.
        if (any_of(cast<PHINode>(inst).incoming_values(), IsaPred<CallBrInst>)) return {};
        while (words.size() < count) words.push_back(builder.CreatePHI(builder.getInt32Ty(), 2));
        phis.emplace_back(cast<PHINode>(&inst), words);
        return words;
      case Instruction::Load:
        for (unsigned index = 0; cast<LoadInst>(inst).isSimple() && index < count; ++index) {
          words.push_back(builder.CreateAlignedLoad(
              builder.getInt32Ty(), wordAddress(first, index),
              commonAlignment(cast<LoadInst>(inst).getAlign(), uint64_t{4} * index)));
        }
        return words;
      case Instruction::BitCast:
        return wordCount(first->getType()) != 0 ? wordsOf(first) : split(first, count);
      case Instruction::SExt:
        return masks(first, inst.getType());
      case Instruction::Select:
        return lowerSelect(cast<SelectInst>(inst));
      case Instruction::InsertElement:
        return lowerInsert(inst);
      case Instruction::ZExt:
      case Instruction::Trunc:
      case Instruction::ShuffleVector:
        return wordCount(first->getType()) != 0 ? lowerMove(inst) : Words();
      default:
        return lowerArithmetic(inst);
    }
  }

  Words lowerArithmetic(Instruction& inst) {
    const bool bytes = inst.getType()->isIntOrIntVectorTy(8);
    const auto each = [&](StringRef name, bool flipSigns = false) {
      return zipWords(inst, [&](Value* a, Value* b) {
        Value* signs = flipSigns ? signBits(bytes) : builder.getInt32(0);
        Value* result = call(name + suffix(bytes), {flip(a, signs), flip(b, signs)});
        return flip(result, signs);
      });
    };
    if (inst.isBitwiseLogicOp()) {
      const auto opcode = cast<BinaryOperator>(inst).getOpcode();
      return zipWords(inst, [&](Value* a, Value* b) { return builder.CreateBinOp(opcode, a, b); });
    }
    if (inst.isShift()) return lowerShift(inst, bytes);
    if (inst.getOpcode() == Instruction::Add) return each("add");
    if (inst.getOpcode() == Instruction::Sub) return each("sub");
    if (inst.getOpcode() == Instruction::Mul && !bytes) {
      return zipWords(
          inst, [&](Value* a, Value* b) { return call("mad_s16", {a, b, builder.getInt32(0)}); });
    }
    if (const auto* extreme = dyn_cast<MinMaxIntrinsic>(&inst)) {
      return each(ICmpInst::isLT(extreme->getPredicate()) ? "min" : "max",
                  extreme->isSigned() == bytes);
    }
    if (const auto* sum = dyn_cast<SaturatingInst>(&inst); sum != nullptr) {
      if (sum->isSigned() == bytes) return {};
      return each(sum->getBinaryOp() == Instruction::Add ? "addsat" : "subsat");
    }
    const auto* other = dyn_cast<IntrinsicInst>(&inst);
    if (other == nullptr || other->getIntrinsicID() != Intrinsic::abs || bytes) return {};
    return map_to_vector<4>(wordsOf(inst.getOperand(0)),
                            [&](Value* word) { return call("abs_s16", word); });
  }

  // Bytes have no shifts, but a word's shift and a mask do those without a sign.
  Words lowerShift(Instruction& inst, bool bytes) {
    const bool left = inst.getOpcode() == Instruction::Shl;
    const bool logical = inst.isLogicalShift();
    Value* count = getSplatValue(inst.getOperand(1));
    if (count == nullptr || (bytes && !logical)) return {};
    count = builder.CreateZExt(count, builder.getInt32Ty());
    const auto shift = [&](Value* word) {
      return left ? builder.CreateShl(word, count) : builder.CreateLShr(word, count);
    };
    return map_to_vector<4>(wordsOf(inst.getOperand(0)), [&](Value* word) -> Value* {
      if (!bytes) return call(left ? "shl_s16" : logical ? "shr_u16" : "shr_s16", {word, count});
      Value* kept = builder.CreateAnd(shift(builder.getInt32(0xff)), 0xff);
      return builder.CreateAnd(shift(word), builder.CreateMul(kept, builder.getInt32(0x01010101)));
    });
  }

  // All ones where the comparison holds, if it is of vectors of this type.
  Words masks(Value* condition, Type* type) {
    auto* comparison = dyn_cast<ICmpInst>(condition);
    if (comparison == nullptr || comparison->getOperand(0)->getType() != type) return {};
    const bool bytes = type->isIntOrIntVectorTy(8);
    const CmpInst::Predicate holds = comparison->getPredicate();
    const bool negate = holds == CmpInst::ICMP_NE || CmpInst::isNonStrictPredicate(holds);
    const bool flipSigns = comparison->isRelational() && comparison->isSigned() == bytes;
    Value* signs = flipSigns ? signBits(bytes) : builder.getInt32(0);
    return zipWords(*comparison, [&](Value* a, Value* b) {
      if (ICmpInst::isGT(holds) || ICmpInst::isLE(holds)) std::swap(a, b);
      Value* mask = call(StringRef(comparison->isEquality() ? "eq" : "lt") + suffix(bytes),
                         {flip(a, signs), flip(b, signs)});
      return negate ? builder.CreateNot(mask) : mask;
    });
  }

  Words lowerSelect(SelectInst& select) {
    Value* condition = select.getCondition();
    const bool whole = !condition->getType()->isVectorTy();
    Words words = whole ? Words(wordCount(select.getType())) : masks(condition, select.getType());
    if (words.empty()) return {};
    const Words yes = wordsOf(select.getTrueValue());
    const Words no = wordsOf(select.getFalseValue());
    for (auto [word, a, b] : zip(words, yes, no)) {
      word = whole ? builder.CreateSelect(condition, a, b) : call("bitsel", {word, a, b});
    }
    return words;
  }

  Words lowerInsert(Instruction& insert) {
    const auto bit = placeOfElement(&insert, insert.getOperand(2));
    if (!bit) return {};
    Words words = wordsOf(insert.getOperand(0));
    Value*& word = words[*bit / 32];
    const uint32_t field = maskTrailingOnes<uint32_t>(insert.getType()->getScalarSizeInBits());
    Value* element = builder.CreateZExt(defined(insert.getOperand(1)), builder.getInt32Ty());
    word = builder.CreateOr(builder.CreateAnd(word, ~(field << *bit % 32)),
                            builder.CreateShl(element, *bit % 32));
    return words;
  }

  // Shuffling, widening with zeros and truncating all just move bytes.
  Words lowerMove(Instruction& inst) {
    Words sources = wordsOf(inst.getOperand(0));
    SmallVector<int, 64> bytes;  // of `sources`; -1 for a zero
    const int total = static_cast<int>(4 * wordCount(inst.getType()));
    if (auto* shuffle = dyn_cast<ShuffleVectorInst>(&inst)) {
      append_range(sources, wordsOf(inst.getOperand(1)));
      narrowShuffleMaskElts(inst.getType()->isIntOrIntVectorTy(8) ? 1 : 2,
                            shuffle->getShuffleMask(), bytes);
    } else {
      for (int place = 0; place < total; ++place) {
        bytes.push_back(isa<TruncInst>(inst) ? 2 * place : place % 2 == 0 ? place / 2 : -1);
      }
    }
    Words words;
    for (int place = 0; place < total; place += 4) {
      words.push_back(gather(sources, ArrayRef(bytes).slice(place, 4)));
    }
    return words;
  }

  Value* gather(ArrayRef<Value*> sources, ArrayRef<int> bytes) {
    Words used;
    std::array<uint32_t, 2> choices{0x8888, 0x8888};  // for each pair of `used`
    for (auto [place, byte] : enumerate(bytes)) {
      if (byte < 0) continue;
      if (!is_contained(used, sources[byte / 4])) used.push_back(sources[byte / 4]);
      const size_t slot = find(used, sources[byte / 4]) - used.begin();
      choices[slot / 2] ^= (8 ^ (slot % 2 * 4 + byte % 4)) << 4 * place;
    }
    if (choices[0] == 0x3210) return used[0];
    Value* word = builder.getInt32(0);
    if (used.size() % 2 != 0) used.push_back(word);
    for (size_t slot = 0; slot < used.size(); slot += 2) {
      word = builder.CreateOr(
          call("permute", {used[slot], used[slot + 1], builder.getInt32(choices[slot / 2])}), word);
    }
    return word;
  }

  static std::optional<unsigned> placeOfElement(const Value* vector, const Value* index) {
    const auto* number = dyn_cast<ConstantInt>(index);
    const unsigned bits = vector->getType()->getScalarSizeInBits();
    const unsigned count = wordCount(vector->getType());
    if (number == nullptr || count == 0 || number->uge(32 * count / bits)) return std::nullopt;
    return number->getZExtValue() * bits;
  }

  Words wordsOf(Value* vector) {
    const auto found = packed.find(vector);
    return found != packed.end() ? found->second
                                 : split(defined(vector), wordCount(vector->getType()));
  }

  // One undefined element must not spoil the others of its word.
  Value* defined(Value* value) {
    auto* constant = dyn_cast<Constant>(value);
    if (constant == nullptr) return builder.CreateFreeze(value);
    if (isa<UndefValue>(constant)) return Constant::getNullValue(value->getType());
    return Constant::replaceUndefsWith(constant,
                                       Constant::getNullValue(value->getType()->getScalarType()));
  }

  Words split(Value* value, unsigned count) {
    Value* all = builder.CreateBitCast(value, FixedVectorType::get(builder.getInt32Ty(), count));
    return map_to_vector<4>(
        seq(count), [&](unsigned index) { return builder.CreateExtractElement(all, index); });
  }

  Words zipWords(Instruction& inst, function_ref<Value*(Value*, Value*)> combine) {
    Words words = wordsOf(inst.getOperand(0));
    const Words others = wordsOf(inst.getOperand(1));
    for (auto [word, other] : zip(words, others)) word = combine(word, other);
    return words;
  }

  // The instructions compare bytes without signs and halves with them. Flipping the top bits gives
  // the other order.
  Value* signBits(bool bytes) { return builder.getInt32(bytes ? 0x80808080 : 0x80008000); }
  Value* flip(Value* word, Value* bits) { return builder.CreateXor(word, bits); }
  static const char* suffix(bool bytes) { return bytes ? "_u8" : "_s16"; }

  Value* wordAddress(Value* base, uint64_t index) {
    return builder.CreateConstGEP1_32(builder.getInt32Ty(), base, index);
  }

  Value* call(const Twine& name, ArrayRef<Value*> operands) {
    const SmallVector<Type*, 3> types(operands.size(), builder.getInt32Ty());
    FunctionCallee callee = function.getParent()->getOrInsertFunction(
        ("__paag_" + name).str(), FunctionType::get(types[0], types, false));
    describePaagPackedBuiltin(*cast<Function>(callee.getCallee()));
    return builder.CreateCall(callee, operands);
  }

  Function& function;
  IRBuilder<InstSimplifyFolder> builder;
  DenseMap<Value*, Words> packed;
  SmallVector<std::pair<PHINode*, Words>> phis;
  SmallVector<std::pair<Instruction*, Value*>> replacements;
};

class PaagPackVectors final : public FunctionPass {
 public:
  PaagPackVectors() : FunctionPass(id) {}

  StringRef getPassName() const override { return "Paag pack vectors"; }
  void getAnalysisUsage(AnalysisUsage& usage) const override { usage.setPreservesCFG(); }
  bool runOnFunction(Function& function) override { return Packer(function).run(); }

 private:
  static inline char id;
};

}  // namespace

FunctionPass* createPaagPackVectorsPass() { return new PaagPackVectors(); }

}  // namespace llvm
