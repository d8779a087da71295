// Which instructions compute which SelectionDAG nodes. Constants and addresses of stack objects are
// selected in PaagISelDAGToDAG.cpp.

// The nodes of PaagISelLowering.h

def CallProfile : SDTypeProfile<0, -1, [SDTCisVT<0, i32>]>;
def TwoWords : SDTypeProfile<0, 2, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>;
defvar OrdersMemory = [SDNPHasChain, SDNPSideEffect, SDNPMayLoad, SDNPMayStore];

def callseq_start : SDNode<"ISD::CALLSEQ_START", TwoWords, [SDNPHasChain, SDNPOutGlue]>;
def callseq_end : SDNode<"ISD::CALLSEQ_END", TwoWords, [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue]>;
def paag_call : SDNode<"PaagISD::CALL", CallProfile,
                       [SDNPHasChain, SDNPOptInGlue, SDNPOutGlue, SDNPVariadic]>;
def paag_tail_call : SDNode<"PaagISD::TAIL_CALL", CallProfile,
                            [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def paag_return : SDNode<"PaagISD::RETURN", SDTNone, [SDNPHasChain, SDNPOptInGlue, SDNPVariadic]>;
def paag_acquire : SDNode<"PaagISD::ACQUIRE", SDTNone, OrdersMemory>;
def paag_release : SDNode<"PaagISD::RELEASE", SDTNone, OrdersMemory>;
def paag_barrier : SDNode<"PaagISD::BARRIER", SDTNone, OrdersMemory>;
def paag_send : SDNode<"PaagISD::SEND", TwoWords, [SDNPHasChain, SDNPSideEffect]>;
def paag_receive : SDNode<"PaagISD::RECEIVE",
                          SDTypeProfile<1, 1, [SDTCisVT<0, i32>, SDTCisVT<1, i32>]>,
                          [SDNPHasChain, SDNPSideEffect]>;

// Operands

def imm6 : ImmLeaf<i32, [{ return isInt<6>(Imm); }]>;
def imm14 : ImmLeaf<i32, [{ return isInt<14>(Imm); }]>;
def shift_count : ImmLeaf<i32, [{ return isUInt<5>(Imm); }]>;
def index_scale : ImmLeaf<i32, [{ return isUInt<2>(Imm); }]>;
def keeps_count : ImmLeaf<i32, [{ return (Imm & 31) == 31; }]>;

// `x > n` is `x >= n + 1`. Minus one is left out, since as an unsigned number it has no successor.
def below_imm6 : ImmLeaf<i32, [{ return Imm != -1 && isInt<6>(Imm + 1); }]>;
def below_imm14 : ImmLeaf<i32, [{ return Imm != -1 && isInt<14>(Imm + 1); }]>;
def successor : SDNodeXForm<imm, [{
  return CurDAG->getTargetConstant(N->getSExtValue() + 1, SDLoc(N), MVT::i32);
}]>;

def offset_address : ComplexPattern<iPTR, 2, "selectOffsetAddress", [], [], 5>;
def indexed_address : ComplexPattern<iPTR, 3, "selectIndexedAddress", [], [], 15>;

def disjoint_or : PatFrag<(ops node:$a, node:$b), (or node:$a, node:$b),
                          [{ return CurDAG->isADDLike(SDValue(N, 0)); }]>;
def any_add : PatFrags<(ops node:$a, node:$b),
                       [(add node:$a, node:$b), (disjoint_or node:$a, node:$b)]>;
def private_mul : PatFrag<(ops node:$a, node:$b), (mul node:$a, node:$b),
                          [{ return N->hasOneUse(); }]>;

class UnaryPat<SDPatternOperator node, Instruction inst, ValueType from = i32, ValueType to = from>
    : Pat<(to (node from:$a)), (inst $a)>;
class BinaryPat<SDPatternOperator node, Instruction inst, ValueType from = i32, ValueType to = from>
    : Pat<(to (node from:$a, from:$b)), (inst $a, $b)>;
class SwappedPat<SDPatternOperator node, Instruction inst, ValueType from = i32>
    : Pat<(i32 (node from:$a, from:$b)), (inst $b, $a)>;

multiclass WithImmediate<SDPatternOperator node, Instruction inst> {
  def : BinaryPat<node, inst>;
  def : Pat<(i32 (node i32:$a, imm14:$n)), (!cast<Instruction>(inst # "I") $a, imm:$n)>;
}

multiclass ShiftPats<SDPatternOperator node, Instruction inst> {
  def : BinaryPat<node, inst>;
  def : Pat<(node i32:$a, (and i32:$b, keeps_count)), (inst $a, $b)>;
  def : Pat<(node i32:$a, shift_count:$n), (!cast<Instruction>(inst # "I") $a, imm:$n)>;
}

// Integers

defm : WithImmediate<add, ADD>;
defm : WithImmediate<and, AND>;
defm : WithImmediate<or, OR>;
defm : WithImmediate<xor, XOR>;
defm : WithImmediate<mul, MUL>;
defm : WithImmediate<smin, MIN>;
defm : WithImmediate<smax, MAX>;
defm : WithImmediate<umin, MINU>;
defm : ShiftPats<shl, SHL>;
defm : ShiftPats<srl, SHR>;
defm : ShiftPats<sra, SAR>;
defm : ShiftPats<rotl, ROL>;

def : BinaryPat<sub, SUB>;
def : BinaryPat<umax, MAXU>;
def : BinaryPat<mulhs, MULH>;
def : BinaryPat<mulhu, MULHU>;
def : BinaryPat<sdiv, DIV>;
def : BinaryPat<udiv, DIVU>;
def : BinaryPat<srem, REM>;
def : BinaryPat<urem, REMU>;
def : UnaryPat<abs, ABS>;
def : UnaryPat<ctlz, CLZ>;
def : UnaryPat<cttz, CTZ>;
def : UnaryPat<ctpop, POPC>;
def : UnaryPat<bswap, BSWAP>;

def : Pat<(sub imm14:$n, i32:$a), (RSUBI $a, imm:$n)>;
def : Pat<(and i32:$a, (not i32:$b)), (ANDN $a, $b)>;
def : Pat<(and i32:$a, 0xffff), (ZEXTH $a)>;
def : Pat<(sext_inreg i32:$a, i8), (SEXTB $a)>;
def : Pat<(sext_inreg i32:$a, i16), (SEXTH $a)>;
def : Pat<(any_add i32:$a, (shl i32:$b, index_scale:$s)), (ADDS $a, $b, imm:$s)>;
def : Pat<(any_add (private_mul i32:$a, i32:$b), i32:$c), (MAD $a, $b, $c)>;

// There even constant operands wait in registers, so one instruction always beats two.
def InTightLoop : Predicate<"isInTightLoop()">;
let Predicates = [InTightLoop], AddedComplexity = 10 in
def : Pat<(any_add (private_mul i32:$a, i32:$b), i32:$c), (MAD $a, $b, $c)>;

foreach scale = 1...3 in {
  defvar factor = !add(!shl(1, scale), 1);
  def : Pat<(mul i32:$a, factor), (ADDS $a, $a, scale)>;
}

// The packed instructions that plain C can name

foreach number = 1...2 in {
  def : Pat<(and (srl i32:$a, (i32 !mul(number, 8))), 255), (BYTE $a, number)>;
}

multiclass ClampPats<int least, int most, Instruction inst> {
  def : Pat<(smin (smax i32:$a, least), most), (inst $a)>;
  def : Pat<(smax (smin i32:$a, most), least), (inst $a)>;
}
defm : ClampPats<0, 255, SAT_U8>;
defm : ClampPats<-32768, 32767, SAT_S16>;
def : Pat<(umin (smax i32:$a, 0), 255), (SAT_U8 $a)>;

def : Pat<(or (and i32:$a, i32:$b), (and (not i32:$a), i32:$c)), (BITSEL $a, $b, $c)>;
def : Pat<(xor (and (xor i32:$b, i32:$c), i32:$a), i32:$c), (BITSEL $a, $b, $c)>;
def : Pat<(or (and i32:$a, 0xffff), (shl i32:$b, (i32 16))), (EVEN_U16 $a, $b)>;

// Comparisons

defm : WithImmediate<seteq, SEQ>;
defm : WithImmediate<setne, SNE>;
defm : WithImmediate<setlt, SLT>;
defm : WithImmediate<setult, SLTU>;
def : BinaryPat<setge, SGE>;
def : BinaryPat<setuge, SGEU>;
def : SwappedPat<setgt, SLT>;
def : SwappedPat<setugt, SLTU>;
def : SwappedPat<setle, SGE>;
def : SwappedPat<setule, SGEU>;
def : Pat<(i32 (setgt i32:$a, -1)), (SGE $a, (i32 ZERO))>;

// PaagTargetLowering has the other conditions rewritten in terms of these.
foreach node = [seteq, setoeq] in def : BinaryPat<node, FEQ, f32, i32>;
foreach node = [setlt, setolt] in def : BinaryPat<node, FLT, f32, i32>;
foreach node = [setle, setole] in def : BinaryPat<node, FLE, f32, i32>;

foreach type = [i32, f32] in {
  def : Pat<(select i32:$a, type:$b, type:$c), (SEL $a, $b, $c)>;
  def : Pat<(select (i32 (setne i32:$a, 0)), type:$b, type:$c), (SEL $a, $b, $c)>;
  def : Pat<(select (i32 (seteq i32:$a, 0)), type:$b, type:$c), (SEL $a, $c, $b)>;
  def : Pat<(select (i32 (setgt i32:$a, below_imm14:$n)), type:$b, type:$c),
            (SEL (i32 (SLTI $a, (successor imm:$n))), $c, $b)>;
  def : Pat<(select (i32 (setugt i32:$a, below_imm14:$n)), type:$b, type:$c),
            (SEL (i32 (SLTUI $a, (successor imm:$n))), $c, $b)>;
}

// Floats

def : BinaryPat<fadd, FADD, f32>;
def : BinaryPat<fsub, FSUB, f32>;
def : BinaryPat<fmul, FMUL, f32>;
def : BinaryPat<fdiv, FDIV, f32>;
def : BinaryPat<fminnum, FMIN, f32>;
def : BinaryPat<fmaxnum, FMAX, f32>;
def : BinaryPat<fcopysign, FSIGN, f32>;
def : UnaryPat<fneg, FNEG, f32>;
def : UnaryPat<fabs, FABS, f32>;
def : UnaryPat<fsqrt, FSQRT, f32>;
def : UnaryPat<ftrunc, FTRUNC, f32>;
def : UnaryPat<ffloor, FFLOOR, f32>;
def : UnaryPat<fceil, FCEIL, f32>;
foreach node = [frint, fnearbyint, froundeven] in def : UnaryPat<node, FRINT, f32>;
def : UnaryPat<sint_to_fp, ITOF, i32, f32>;
def : UnaryPat<uint_to_fp, UTOF, i32, f32>;
def : UnaryPat<fp_to_sint, FTOI, f32, i32>;
def : UnaryPat<fp_to_uint, FTOU, f32, i32>;

def : Pat<(fma f32:$a, f32:$b, f32:$c), (FMA $a, $b, $c)>;
def : Pat<(fma f32:$a, f32:$b, (fneg f32:$c)), (FMS $a, $b, $c)>;
def : Pat<(fma (fneg f32:$a), f32:$b, f32:$c), (FNMA $a, $b, $c)>;

def : Pat<(f32 (bitconvert i32:$a)), (COPY_TO_REGCLASS $a, GPR)>;
def : Pat<(i32 (bitconvert f32:$a)), (COPY_TO_REGCLASS $a, GPR)>;

// Memory

multiclass LoadPats<SDPatternOperator node, Instruction inst, ValueType type = i32> {
  def : Pat<(type (node (offset_address i32:$a, i32:$n))), (inst $a, $n)>;
  def : Pat<(type (node (indexed_address i32:$a, i32:$b, i32:$s))),
            (!cast<Instruction>(inst # "X") $a, $b, $s)>;
}

multiclass StorePats<SDPatternOperator node, Instruction inst, ValueType type = i32> {
  def : Pat<(node type:$c, (offset_address i32:$a, i32:$n)), (inst $c, $a, $n)>;
  def : Pat<(node type:$c, (indexed_address i32:$a, i32:$b, i32:$s)),
            (!cast<Instruction>(inst # "X") $c, $a, $b, $s)>;
}

defm : LoadPats<sextloadi8, LDB>;
defm : LoadPats<sextloadi16, LDH>;
foreach node = [zextloadi8, extloadi8] in defm : LoadPats<node, LDBU>;
foreach node = [zextloadi16, extloadi16] in defm : LoadPats<node, LDHU>;
defm : StorePats<truncstorei8, STB>;
defm : StorePats<truncstorei16, STH>;
foreach type = [i32, f32] in {
  defm : LoadPats<load, LDW, type>;
  defm : StorePats<store, STW, type>;
}

// Atomics. By now all are relaxed, with fences around them, and stores have become swaps.

multiclass SizedAtomicPats<string prefix, int width> {
  def : UnaryPat<!cast<PatFrag>("atomic_load_" # width), !cast<Instruction>(prefix # "_LOAD")>;
  def : BinaryPat<!cast<PatFrag>("atomic_swap_i" # width), !cast<Instruction>(prefix # "_SWAP")>;
  def : Pat<(i32 (!cast<PatFrag>("atomic_cmp_swap_i" # width) i32:$a, i32:$b, i32:$c)),
            (!cast<Instruction>(prefix # "_CAS") $a, $b, $c)>;
}

defm : SizedAtomicPats<"AMOB", 8>;
defm : SizedAtomicPats<"AMOH", 16>;
defm : SizedAtomicPats<"AMOW", 32>;
def : BinaryPat<atomic_load_add_i32, AMOW_ADD>;
def : BinaryPat<atomic_load_and_i32, AMOW_AND>;
def : BinaryPat<atomic_load_or_i32, AMOW_OR>;
def : BinaryPat<atomic_load_xor_i32, AMOW_XOR>;
def : BinaryPat<atomic_load_min_i32, AMOW_MIN>;
def : BinaryPat<atomic_load_max_i32, AMOW_MAX>;
def : BinaryPat<atomic_load_umin_i32, AMOW_MINU>;
def : BinaryPat<atomic_load_umax_i32, AMOW_MAXU>;

// Control

multiclass BranchPats<PatFrag node, Instruction inst> {
  def : Pat<(brcond (i32 (node i32:$a, i32:$b)), bb:$to), (inst $a, $b, bb:$to)>;
  def : Pat<(brcond (i32 (node i32:$a, imm6:$n)), bb:$to),
            (!cast<Instruction>(inst # "I") $a, imm:$n, bb:$to)>;
}

multiclass SwappedBranchPats<PatFrag node, Instruction inst, Instruction with_successor> {
  def : Pat<(brcond (i32 (node i32:$a, i32:$b)), bb:$to), (inst $b, $a, bb:$to)>;
  def : Pat<(brcond (i32 (node i32:$a, below_imm6:$n)), bb:$to),
            (with_successor $a, (successor imm:$n), bb:$to)>;
}

defm : BranchPats<seteq, BEQ>;
defm : BranchPats<setne, BNE>;
defm : BranchPats<setlt, BLT>;
defm : BranchPats<setge, BGE>;
defm : BranchPats<setult, BLTU>;
defm : BranchPats<setuge, BGEU>;
defm : SwappedBranchPats<setgt, BLT, BGEI>;
defm : SwappedBranchPats<setle, BGE, BLTI>;
defm : SwappedBranchPats<setugt, BLTU, BGEUI>;
defm : SwappedBranchPats<setule, BGEU, BLTUI>;
def : Pat<(brcond (i32 (setgt i32:$a, -1)), bb:$to), (BGEI $a, 0, bb:$to)>;
def : Pat<(brcond i32:$a, bb:$to), (BNEI $a, 0, bb:$to)>;
def : Pat<(brcond (xor i32:$a, 1), bb:$to), (BEQI $a, 0, bb:$to)>;

def : Pat<(br bb:$to), (JUMP bb:$to)>;
def : Pat<(brind i32:$a), (JUMPR $a)>;
def : Pat<(paag_return), (RET)>;
def : Pat<(paag_call i32:$callee), (CALLR $callee)>;
def : Pat<(paag_tail_call TailGPR:$callee), (TAIL_REGISTER TailGPR:$callee)>;
foreach symbol = [tglobaladdr, texternalsym] in {
  def : Pat<(paag_call symbol:$callee), (CALL_SYMBOL symbol:$callee)>;
  def : Pat<(paag_tail_call symbol:$callee), (TAIL_SYMBOL symbol:$callee)>;
}
def : Pat<(callseq_start timm:$bytes, timm:$unused), (ADJCALLSTACKDOWN timm:$bytes, timm:$unused)>;
def : Pat<(callseq_end timm:$bytes, timm:$unused), (ADJCALLSTACKUP timm:$bytes, timm:$unused)>;

// The system

def : Pat<(trap), (TRAP)>;
def : Pat<(paag_acquire), (ACQUIRE)>;
def : Pat<(paag_release), (RELEASE)>;
def : Pat<(paag_barrier), (BARRIER)>;
def : Pat<(paag_receive timm:$channel), (RECEIVE timm:$channel)>;
def : Pat<(paag_send i32:$word, timm:$channel), (SEND $word, timm:$channel)>;
