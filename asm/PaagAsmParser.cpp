// Reads one instruction. LLVM's generic parser reads labels, directives and macros.

#include <llvm/MC/MCContext.h>
#include <llvm/MC/MCInstBuilder.h>
#include <llvm/MC/MCInstrInfo.h>
#include <llvm/MC/MCParser/MCAsmLexer.h>
#include <llvm/MC/MCParser/MCTargetAsmParser.h>
#include <llvm/MC/MCRegisterInfo.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/MC/MCSubtargetInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/Debug.h>
#include <llvm/Support/Format.h>

#include "asm/PaagEnums.h"
#include "asm/PaagExpansionGuard.h"
#include "asm/PaagOperand.h"

namespace llvm {
namespace {

#define GET_REGISTER_MATCHER
#include "asm/PaagGenAsmMatcher.inc"

MCRegister registerNamed(StringRef name) {
  const MCRegister reg = MatchRegisterName(name);
  return reg.isValid() ? reg : MCRegister(MatchRegisterAltName(name));
}

// A channel would send half a value, and sp would leave the stack.
bool holdsPartialValue(MCRegister reg) {
  return !is_contained({Paag::NORTH, Paag::EAST, Paag::SOUTH, Paag::WEST, Paag::SP}, reg);
}

// As everywhere in LLVM's parsers, a method that gives true has reported an error.
class PaagAsmParser final : public MCTargetAsmParser {
 public:
  enum PaagMatchResultTy : uint8_t {
    Match_First = FIRST_TARGET_MATCH_RESULT_TY,
#define GET_OPERAND_DIAGNOSTIC_TYPES
#include "asm/PaagGenAsmMatcher.inc"
  };

  PaagAsmParser(const MCSubtargetInfo& subtarget, MCAsmParser& parser,
                const MCInstrInfo& instructions, const MCTargetOptions& options)
      : MCTargetAsmParser(options, subtarget, instructions), guard(parser) {
    parser.addAliasForDirective(".half", ".2byte");
    parser.addAliasForDirective(".word", ".4byte");
  }

  ParseStatus tryParseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) override;
  bool parseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) override;
  ParseStatus parseDirective(AsmToken directive) override { return guard.check(directive); }
  bool ParseInstruction(ParseInstructionInfo& info, StringRef mnemonic, SMLoc start,
                        OperandVector& operands) override;
  bool MatchAndEmitInstruction(SMLoc start, unsigned& opcode, OperandVector& operands,
                               MCStreamer& out, uint64_t& culprit, bool inlineAsm) override;

 private:
#define GET_ASSEMBLER_HEADER
#include "asm/PaagGenAsmMatcher.inc"

  bool parseOperand(OperandVector& operands);
  bool parseValue(OperandVector& operands);
  bool parseAddressPart(const MCExpr*& value, SMLoc& end);
  bool reportMismatch(unsigned result, const OperandVector& operands, uint64_t culprit);
  SmallVector<MCInst, 2> expandMacro(const MCInst& inst);

  PaagExpansionGuard guard;
};

#define GET_MATCHER_IMPLEMENTATION
#define GET_MNEMONIC_SPELL_CHECKER
#include "asm/PaagGenAsmMatcher.inc"

ParseStatus PaagAsmParser::tryParseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) {
  start = getTok().getLoc();
  end = getTok().getEndLoc();
  reg = registerNamed(getTok().getString());
  if (!reg.isValid()) return ParseStatus::NoMatch;
  Lex();
  return ParseStatus::Success;
}

bool PaagAsmParser::parseRegister(MCRegister& reg, SMLoc& start, SMLoc& end) {
  return !tryParseRegister(reg, start, end).isSuccess() && Error(start, "expected a register");
}

bool PaagAsmParser::ParseInstruction(ParseInstructionInfo& /*info*/, StringRef mnemonic,
                                     SMLoc start, OperandVector& operands) {
  operands.push_back(std::make_unique<PaagOperand>(mnemonic, start));
  if (parseOptionalToken(AsmToken::EndOfStatement)) return false;
  do {
    if (parseOperand(operands)) return true;
  } while (parseOptionalToken(AsmToken::Comma));
  return parseToken(AsmToken::EndOfStatement, "expected ',' or the end of the line");
}

bool PaagAsmParser::parseOperand(OperandVector& operands) {
  if (getTok().isNot(AsmToken::LBrac)) return parseValue(operands);
  operands.push_back(std::make_unique<PaagOperand>("[", getTok().getLoc()));
  Lex();
  do {
    if (parseValue(operands)) return true;
  } while (parseOptionalToken(AsmToken::Comma));
  operands.push_back(std::make_unique<PaagOperand>("]", getTok().getLoc()));
  return parseToken(AsmToken::RBrac, "expected ',' or ']'");
}

bool PaagAsmParser::parseValue(OperandVector& operands) {
  const SMLoc start = getTok().getLoc();
  if (getTok().is(AsmToken::EndOfStatement)) return Error(start, "expected an operand");
  if (getTok().is(AsmToken::Real)) return Error(start, "expected a whole number");
  SMLoc end;
  const MCExpr* value = nullptr;
  if (getTok().is(AsmToken::Percent) ? parseAddressPart(value, end)
                                     : getParser().parseExpression(value, end)) {
    return true;
  }
  if (int64_t number = 0; value->evaluateAsAbsolute(number, getStreamer().getAssemblerPtr())) {
    value = MCConstantExpr::create(number, getContext());
  }
  const StringRef text(start.getPointer(), end.getPointer() - start.getPointer());
  operands.push_back(
      std::make_unique<PaagOperand>(text, SMRange(start, end), value, registerNamed(text)));
  return false;
}

bool PaagAsmParser::parseAddressPart(const MCExpr*& value, SMLoc& end) {
  Lex();
  const auto part = PaagMCExpr::partNamed(getTok().getString());
  if (!part) return TokError("expected %hi, %lo or %tpoff");
  Lex();
  if (parseToken(AsmToken::LParen, "expected '('") || getParser().parseExpression(value)) {
    return true;
  }
  value = PaagMCExpr::create(*part, value, getContext());
  end = getTok().getEndLoc();
  return parseToken(AsmToken::RParen, "expected ')'");
}

bool PaagAsmParser::MatchAndEmitInstruction(SMLoc start, unsigned& /*opcode*/,
                                            OperandVector& operands, MCStreamer& out,
                                            uint64_t& culprit, bool inlineAsm) {
  MCInst matched;
  const unsigned result = MatchInstructionImpl(operands, matched, culprit, inlineAsm);
  if (result != Match_Success) return reportMismatch(result, operands, culprit);
  SmallVector<MCInst, 2> sequence = expandMacro(matched);
  if (sequence.size() > 1 && !holdsPartialValue(matched.getOperand(0).getReg())) {
    return Error(operands[1]->getStartLoc(),
                 "this value takes two instructions, so build it in an ordinary register first");
  }
  for (MCInst& inst : sequence) {
    inst.setLoc(start);
    out.emitInstruction(inst, getSTI());
  }
  return false;
}

bool PaagAsmParser::reportMismatch(unsigned result, const OperandVector& operands,
                                   uint64_t culprit) {
  const StringRef mnemonic = static_cast<PaagOperand&>(*operands.front()).getToken();
  const SMLoc start = operands.front()->getStartLoc();
  if (result == Match_MnemonicFail) {
    return Error(start,
                 "unknown instruction '" + mnemonic + "'" +
                     PaagMnemonicSpellCheck(mnemonic, getAvailableFeatures(), /*VariantID=*/0));
  }
  if (culprit >= operands.size()) return Error(start, "too few operands for '" + mnemonic + "'");
  const auto& operand = static_cast<PaagOperand&>(*operands[culprit]);
  if (const char* expected = getMatchKindDiag(static_cast<PaagMatchResultTy>(result))) {
    return Error(operand.getStartLoc(), Twine(expected) + ", not '" + operand.getToken() + "'");
  }
  const bool wantsAddress =
      mnemonic.starts_with("ld") || mnemonic.starts_with("st") || mnemonic.starts_with("amo");
  return Error(operand.getStartLoc(), "'" + mnemonic + "' takes no '" + operand.getToken() +
                                          "' here" +
                                          (wantsAddress ? "; an address stands in [ ]" : ""));
}

SmallVector<MCInst, 2> PaagAsmParser::expandMacro(const MCInst& inst) {
  if (inst.getOpcode() != Paag::MACRO_LI && inst.getOpcode() != Paag::MACRO_LA) return {inst};
  const MCRegister destination = inst.getOperand(0).getReg();
  const MCOperand& value = inst.getOperand(1);
  MCOperand high;
  MCOperand low;
  if (value.isImm()) {
    const auto word = static_cast<int32_t>(value.getImm());
    if (isInt<20>(word)) return {MCInstBuilder(Paag::MOVI).addReg(destination).addImm(word)};
    high = MCOperand::createImm(paag::high_part(word));
    low = MCOperand::createImm(paag::low_part(word));
  } else {
    high =
        MCOperand::createExpr(PaagMCExpr::create(PaagMCExpr::High, value.getExpr(), getContext()));
    low = MCOperand::createExpr(PaagMCExpr::create(PaagMCExpr::Low, value.getExpr(), getContext()));
  }
  const MCInst first = MCInstBuilder(Paag::MOVHI).addReg(destination).addOperand(high);
  if (low.isImm() && low.getImm() == 0) return {first};
  return {first, MCInstBuilder(Paag::ADDI).addReg(destination).addReg(destination).addOperand(low)};
}

}  // namespace

void registerPaagAsmParser(Target& target) { RegisterMCAsmParser<PaagAsmParser>{target}; }

}  // namespace llvm
