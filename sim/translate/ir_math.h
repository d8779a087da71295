// The primitives of isa/semantics.h as LLVM IR, on one value or on a vector of SIMD lanes.
#pragma once

#include <llvm/IR/IRBuilder.h>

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
    llvm::Type* wide = word_->getWithNewBitWidth(64);
    llvm::Value* product = ir_->CreateMul(ir_->CreateIntCast(a, wide, is_signed),
                                          ir_->CreateIntCast(b, wide, is_signed));
    return wrap(ir_->CreateTrunc(ir_->CreateLShr(product, 32), word_));
  }
  Word divide(Word a, Word b, bool is_signed) const {
    return wrap(is_signed ? ir_->CreateSDiv(a, b) : ir_->CreateUDiv(a, b));
  }
  Word leading_zeros(Word a) const { return on_words(Id::ctlz, {a, ir_->getFalse()}); }
  Word trailing_zeros(Word a) const { return on_words(Id::cttz, {a, ir_->getFalse()}); }
  Word count_ones(Word a) const { return on_words(Id::ctpop, {a}); }
  Word swap_bytes(Word a) const { return on_words(Id::bswap, {a}); }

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
