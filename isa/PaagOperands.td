// The operands that are not registers, and how the assembler reads, decodes and prints each.

// `predicate` is the method by which the parser's operand tells whether it is of this kind.
class OperandKind<string name, string predicate, string expected> : AsmOperandClass {
  let Name = name;
  let PredicateMethod = predicate;
  let RenderMethod = "addImmOperands";
  let DiagnosticString = "expected " # expected;
}

class Number<string name, int low, int high, string predicate = "isNumber", string others = "">
    : Operand<i32> {
  let ParserMatchClass = OperandKind<name, predicate # "<" # low # ", " # high # ">",
                                     "a number from " # low # " to " # high # others>;
}

class SignedNumber<int width, string predicate = "isNumber", string others = "">
    : Number<"SImm" # width, !sub(0, !shl(1, !sub(width, 1))), !sub(!shl(1, !sub(width, 1)), 1),
             predicate, others> {
  let DecoderMethod = "decodeSigned<" # width # ">";
}

class UnsignedNumber<int width, string predicate = "isNumber", string others = "">
    : Number<"UImm" # width, 0, !sub(!shl(1, width), 1), predicate, others>;

def simm6 : SignedNumber<6>;
def simm14 : SignedNumber<14, "isNumberOrLowPart", ", %lo(symbol) or %tpoff(symbol)">;
def simm20 : SignedNumber<20>;
def uimm2 : UnsignedNumber<2>;
def uimm6 : UnsignedNumber<6>;
def uimm20 : UnsignedNumber<20, "isNumberOrHighPart", " or %hi(symbol)">;

let RenderMethod = "addSpecialOperands" in
def SpecialKind : OperandKind<"Special", "isSpecial", "a special register, such as id or cycle">;
def special : Operand<i32> {
  let ParserMatchClass = SpecialKind;
  let DecoderMethod = "decodeSpecial";
  let PrintMethod = "printSpecial";
}

// As a number, a target counts bytes from the instruction; the field counts words.
def LabelKind : OperandKind<"Label", "isLabel", "a label">;
class CodeTarget<int width> : Operand<OtherVT> {
  let ParserMatchClass = LabelKind;
  let EncoderMethod = "encodeTarget<" # width # ">";
  let DecoderMethod = "decodeTarget<" # width # ">";
  let PrintMethod = "printTarget";
  let OperandType = "OPERAND_PCREL";
}
def target14 : CodeTarget<14>;
def target26 : CodeTarget<26>;
