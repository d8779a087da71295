// The primitives of isa/semantics.h as LLVM IR, on one value or on a vector of SIMD lanes.
#pragma once

#include <llvm/IR/IRBuilder.h>

#include <type_traits>

#include "isa/elements.h"

namespace paag {

class IrMath {
 public:
  using Builder = llvm::IRBuilder<>;

  struct Value {
    Builder* ir;
    llvm::Value* value;
    operator llvm::Value*() const { return value; }
  };

  struct Truth : Value {
    Truth operator!() const { return {{ir, ir->CreateNot(value)}}; }
  };

  struct Word : Value {
    Word operator+(Word b) const { return {{ir, ir->CreateAdd(value, b)}}; }
    Word operator-(Word b) const { return {{ir, ir->CreateSub(value, b)}}; }
    Word operator*(Word b) const { return {{ir, ir->CreateMul(value, b)}}; }
    Word operator&(Word b) const { return {{ir, ir->CreateAnd(value, b)}}; }
    Word operator|(Word b) const { return {{ir, ir->CreateOr(value, b)}}; }
    Word operator^(Word b) const { return {{ir, ir->CreateXor(value, b)}}; }
    Word operator~() const { return {{ir, ir->CreateNot(value)}}; }
    Word operator<<(Word b) const { return {{ir, ir->CreateShl(value, b)}}; }
    Word operator>>(Word b) const { return {{ir, ir->CreateLShr(value, b)}}; }
    Truth operator==(Word b) const { return {{ir, ir->CreateICmpEQ(value, b)}}; }
    Truth operator<(Word b) const { return {{ir, ir->CreateICmpULT(value, b)}}; }
  };

  struct Real : Value {
    Real operator+(Real b) const { return {{ir, ir->CreateFAdd(value, b)}}; }
    Real operator-(Real b) const { return {{ir, ir->CreateFSub(value, b)}}; }
    Real operator*(Real b) const { return {{ir, ir->CreateFMul(value, b)}}; }
    Real operator/(Real b) const { return {{ir, ir->CreateFDiv(value, b)}}; }
    Real operator-() const { return {{ir, ir->CreateFNeg(value)}}; }
    Truth operator==(Real b) const { return {{ir, ir->CreateFCmpOEQ(value, b)}}; }
    Truth operator<(Real b) const { return {{ir, ir->CreateFCmpOLT(value, b)}}; }
    Truth operator<=(Real b) const { return {{ir, ir->CreateFCmpOLE(value, b)}}; }
  };

  IrMath(Builder& ir, llvm::Type* word_type)
      : ir_(&ir), word_(word_type), real_(word_type->getWithNewType(ir.getFloatTy())) {}

  Word wrap(llvm::Value* value) const { return {{ir_, value}}; }
  Word word(uint32_t value) const { return wrap(llvm::ConstantInt::get(word_, value)); }
  Real real(Word bits) const { return {{ir_, ir_->CreateBitCast(bits, real_)}}; }
  Word bits(Real value) const { return wrap(ir_->CreateBitCast(value, word_)); }
  Word one_if(Truth truth) const { return wrap(ir_->CreateZExt(truth, word_)); }
  template <class Either>
  Either select(Truth truth, Either yes, Either no) const {
    return {{ir_, ir_->CreateSelect(truth, yes, no)}};
  }

  Truth less_signed(Word a, Word b) const { return {{ir_, ir_->CreateICmpSLT(a, b)}}; }
  Word shift_signed(Word a, Word count) const { return wrap(ir_->CreateAShr(a, count.value)); }
  Word rotate_left(Word a, Word count) const { return on_words(Id::fshl, {a, a, count}); }
  Word multiply_high(Word a, Word b, bool is_signed) const {
    return wrap(high_product(a, b, is_signed));
  }
  Word divide(Word a, Word b, bool is_signed) const {
    return wrap(is_signed ? ir_->CreateSDiv(a, b) : ir_->CreateUDiv(a, b));
  }
  Word leading_zeros(Word a) const { return on_words(Id::ctlz, {a, ir_->getFalse()}); }
  Word trailing_zeros(Word a) const { return on_words(Id::cttz, {a, ir_->getFalse()}); }
  Word count_ones(Word a) const { return on_words(Id::ctpop, {a}); }
  Word swap_bytes(Word a) const { return on_words(Id::bswap, {a}); }
  Word funnel_right(Word high, Word low, Word count) const {
    return on_words(Id::fshr, {high, low, count});
  }

  template <class Element>
  Word each(Each what, Word a, Word b) const {
    constexpr unsigned kBits = 8 * sizeof(Element);
    return joined(on_elements(what, split(a, kBits), split(b, kBits), std::is_signed_v<Element>));
  }
  Word pick_bytes(Word a, Word b, const BytePicks& picks) const {
    const int bytes = static_cast<int>(total_bits() / 8);
    llvm::SmallVector<int, 64> mask;
    for (int first = 0; first < bytes; first += 4) {
      for (const int pick : picks) mask.push_back(first + pick % 4 + pick / 4 * bytes);
    }
    return joined(ir_->CreateShuffleVector(split(a, 8), split(b, 8), mask));
  }

  Truth is_nan(Real a) const { return {{ir_, ir_->CreateFCmpUNO(a, a)}}; }
  Real square_root(Real a) const { return on_reals(Id::sqrt, {a}); }
  Real fused(Real a, Real b, Real c) const { return on_reals(Id::fma, {a, b, c}); }
  Real round_even(Real a) const { return on_reals(Id::nearbyint, {a}); }
  Real round_to_zero(Real a) const { return on_reals(Id::trunc, {a}); }
  Real round_down(Real a) const { return on_reals(Id::floor, {a}); }
  Real round_up(Real a) const { return on_reals(Id::ceil, {a}); }
  Real to_real(Word a, bool is_signed) const {
    return {{ir_, is_signed ? ir_->CreateSIToFP(a, real_) : ir_->CreateUIToFP(a, real_)}};
  }
  Word saturate(Real a, bool is_signed) const {
    return on_words(is_signed ? Id::fptosi_sat : Id::fptoui_sat, {a});
  }

 private:
  using Id = llvm::Intrinsic::IndependentIntrinsics;

  unsigned total_bits() const { return word_->getPrimitiveSizeInBits(); }
  llvm::Value* split(Word words, unsigned bits) const {
    auto* type = llvm::FixedVectorType::get(ir_->getIntNTy(bits), total_bits() / bits);
    return ir_->CreateBitCast(words, type);
  }
  Word joined(llvm::Value* elements) const { return wrap(ir_->CreateBitCast(elements, word_)); }

  llvm::Value* high_product(llvm::Value* a, llvm::Value* b, bool is_signed) const {
    const unsigned bits = a->getType()->getScalarSizeInBits();
    llvm::Type* wide = a->getType()->getWithNewBitWidth(2 * bits);
    llvm::Value* wide_a = ir_->CreateIntCast(a, wide, is_signed);
    llvm::Value* product = ir_->CreateMul(wide_a, ir_->CreateIntCast(b, wide, is_signed));
    return ir_->CreateTrunc(ir_->CreateLShr(product, bits), a->getType());
  }

  llvm::Value* on_elements(Each what, llvm::Value* a, llvm::Value* b, bool is_signed) const {
    const auto by_sign = [&](Id with, Id without) {
      return ir_->CreateBinaryIntrinsic(is_signed ? with : without, a, b);
    };
    const auto mask = [&](llvm::CmpInst::Predicate holds) {
      return ir_->CreateSExt(ir_->CreateICmp(holds, a, b), a->getType());
    };
    using llvm::CmpInst;
    switch (what) {
        // clang-format off
      case Each::Add:          return ir_->CreateAdd(a, b);
      case Each::Sub:          return ir_->CreateSub(a, b);
      case Each::AddSaturated: return by_sign(Id::sadd_sat, Id::uadd_sat);
      case Each::SubSaturated: return by_sign(Id::ssub_sat, Id::usub_sat);
      case Each::Mul:          return ir_->CreateMul(a, b);
      case Each::MulHigh:      return high_product(a, b, is_signed);
      case Each::Min:          return by_sign(Id::smin, Id::umin);
      case Each::Max:          return by_sign(Id::smax, Id::umax);
      case Each::Equal:        return mask(CmpInst::ICMP_EQ);
      case Each::Less:         return mask(is_signed ? CmpInst::ICMP_SLT : CmpInst::ICMP_ULT);
      case Each::ShiftLeft:    return ir_->CreateShl(a, b);
      default:                 return is_signed ? ir_->CreateAShr(a, b) : ir_->CreateLShr(a, b);
        // clang-format on
    }
  }

  Word on_words(Id id, llvm::ArrayRef<llvm::Value*> operands) const {
    return wrap(ir_->CreateIntrinsic(word_, id, operands));
  }
  Real on_reals(Id id, llvm::ArrayRef<llvm::Value*> operands) const {
    return {{ir_, ir_->CreateIntrinsic(real_, id, operands)}};
  }

  Builder* ir_;
  llvm::Type* word_;
  llvm::Type* real_;
};

}  // namespace paag
