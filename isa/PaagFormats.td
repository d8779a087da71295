// The instruction formats. Bits that a format does not use must be zero.

// A scheduling class: the unit that executes an instruction, which fixes its latency.
class Unit<string name> : SchedWrite { string Name = name; }
def AluUnit : Unit<"Alu">;
def MultiplyUnit : Unit<"Multiply">;
def DivideUnit : Unit<"Divide">;
def FloatUnit : Unit<"Float">;
def FloatDivideUnit : Unit<"FloatDivide">;
def LoadUnit : Unit<"Load">;
def StoreUnit : Unit<"Store">;
def AtomicUnit : Unit<"Atomic">;
def BranchUnit : Unit<"Branch">;
def SystemUnit : Unit<"System">;

// `operation` names the instruction's meaning in isa/operation.h.
class PaagInstruction<string format, string mnemonic, string operation, Unit unit, bits<6> major,
                      dag outs, dag ins, string operands> : Instruction, Sched<[unit]> {
  field bits<32> Inst;
  field bits<32> SoftFail = 0;
  let Inst{31-26} = major;
  let Namespace = "Paag";
  let Size = 4;
  let OutOperandList = outs;
  let InOperandList = ins;
  let AsmString = !if(!empty(operands), mnemonic, mnemonic # "\t" # operands);
  let hasSideEffects = !eq(unit, SystemUnit);
  let mayLoad = !or(!eq(unit, LoadUnit), !eq(unit, AtomicUnit));
  let mayStore = !or(!eq(unit, StoreUnit), !eq(unit, AtomicUnit));

  // The row of the simulator's decoding table.
  string Mnemonic = mnemonic;
  string FormatName = "Format::" # format;
  string OperationName = "Op::" # operation;
  string UnitName = "Unit::" # unit.Name;
  bits<6> Major = major;
  bits<8> Function = 0;
  bits<3> AccessBytes = 0;
}

//  31   26 25  20 19  14 13   8 7         0
// | major |  d   |  a   |  b   | function  |
class FunctionFormat<string format, string mnemonic, string operation, Unit unit, bits<6> major,
                     bits<8> function, dag outs, dag ins, string operands>
    : PaagInstruction<format, mnemonic, operation, unit, major, outs, ins, operands> {
  bits<6> d;
  bits<6> a;
  bits<6> b;
  let Inst{25-20} = d;
  let Inst{19-14} = a;
  let Inst{13-8} = b;
  let Inst{7-0} = function;
  let Function = function;
}

defvar CommutativeOperations = ["Add", "And", "Or", "Xor", "Min", "Max", "MinUnsigned",
                                "MaxUnsigned", "Equal", "NotEqual", "Mul", "MulHigh",
                                "MulHighUnsigned", "FloatAdd", "FloatMul", "FloatMin", "FloatMax",
                                "FloatEqual"];

class Binary<string mnemonic, string operation, Unit unit, bits<6> major, bits<8> function,
             string operands = "$d, $a, $b">
    : FunctionFormat<"Binary", mnemonic, operation, unit, major, function, (outs GPR:$d),
                     (ins GPR:$a, GPR:$b), operands> {
  let isCommutable = !and(!ne(unit, AtomicUnit),
                          !not(!empty(!filter(name, CommutativeOperations, !eq(name, operation)))));
}

let b = 0 in
class Unary<string mnemonic, string operation, Unit unit, bits<6> major, bits<8> function,
            string operands = "$d, $a">
    : FunctionFormat<"Unary", mnemonic, operation, unit, major, function, (outs GPR:$d),
                     (ins GPR:$a), operands>;

// The b field holds a number, not a register.
class Shift<string mnemonic, string operation, bits<6> major, bits<8> function>
    : FunctionFormat<"Shift", mnemonic, operation, AluUnit, major, function, (outs GPR:$d),
                     (ins GPR:$a, uimm6:$b), "$d, $a, $b">;

let a = 0 in
class Special<string mnemonic, string operation, bits<6> major, bits<8> function>
    : FunctionFormat<"Special", mnemonic, operation, SystemUnit, major, function, (outs GPR:$d),
                     (ins special:$b), "$d, $b">;

let d = 0, b = 0 in
class Source<string mnemonic, string operation, Unit unit, bits<6> major, bits<8> function>
    : FunctionFormat<"Source", mnemonic, operation, unit, major, function, (outs), (ins GPR:$a),
                     "$a">;

let d = 0 in
class Pair<string mnemonic, string operation, bits<6> major, bits<8> function>
    : FunctionFormat<"Pair", mnemonic, operation, SystemUnit, major, function, (outs),
                     (ins GPR:$a, GPR:$b), "$a, $b">;

let a = 0, b = 0 in
class Result<string mnemonic, string operation, bits<6> major, bits<8> function>
    : FunctionFormat<"Result", mnemonic, operation, SystemUnit, major, function, (outs GPR:$d),
                     (ins), "$d">;

let d = 0, a = 0, b = 0 in
class Bare<string mnemonic, string operation, Unit unit, bits<6> major, bits<8> function>
    : FunctionFormat<"Bare", mnemonic, operation, unit, major, function, (outs), (ins), "">;

//  31   26 25  20 19  14 13   8 7    2 1        0
// | major |  d   |  a   |  b   |  c   | function |
class Ternary<string mnemonic, string operation, Unit unit, bits<6> major, bits<2> function,
              string operands = "$d, $a, $b, $c">
    : FunctionFormat<"Ternary", mnemonic, operation, unit, major, {0, 0, 0, 0, 0, 0, function},
                     (outs GPR:$d), (ins GPR:$a, GPR:$b, GPR:$c), operands> {
  bits<6> c;
  let Inst{7-2} = c;
}

let d = 0 in
class Triple<string mnemonic, string operation, bits<6> major, bits<2> function,
             string operands = "$a, $b, $c">
    : FunctionFormat<"Triple", mnemonic, operation, SystemUnit, major, {0, 0, 0, 0, 0, 0, function},
                     (outs), (ins GPR:$a, GPR:$b, GPR:$c), operands> {
  bits<6> c;
  let Inst{7-2} = c;
}

//  31   26 25  20 19  14 13   8 7        2 1     0
// | major |  d   |  a   |  b   | function | scale |
class ScaledFormat<string format, string mnemonic, string operation, Unit unit, bits<6> major,
                   bits<6> function, dag outs, dag ins, string operands>
    : FunctionFormat<format, mnemonic, operation, unit, major, {function, 0, 0}, outs, ins,
                     operands> {
  bits<2> scale;
  let Inst{1-0} = scale;
}

class Scaled<string mnemonic, string operation, Unit unit, bits<6> major, bits<6> function,
             string operands = "$d, $a, $b, $scale">
    : ScaledFormat<"Scaled", mnemonic, operation, unit, major, function, (outs GPR:$d),
                   (ins GPR:$a, GPR:$b, uimm2:$scale), operands>;

class ScaledStore<string mnemonic, bits<6> major, bits<6> function>
    : ScaledFormat<"ScaledStore", mnemonic, "Store", StoreUnit, major, function, (outs),
                   (ins GPR:$d, GPR:$a, GPR:$b, uimm2:$scale), "$d, [$a, $b, $scale]">;

//  31   26 25  20 19  14 13               0
// | major |  d   |  a   |    immediate     |
class ImmediateFormat<string format, string mnemonic, string operation, Unit unit, bits<6> major,
                      dag outs, dag ins, string operands>
    : PaagInstruction<format, mnemonic, operation, unit, major, outs, ins, operands> {
  bits<6> d;
  bits<6> a;
  bits<14> imm;
  let Inst{25-20} = d;
  let Inst{19-14} = a;
  let Inst{13-0} = imm;
}

class Immediate<string mnemonic, string operation, Unit unit, bits<6> major,
                string operands = "$d, $a, $imm">
    : ImmediateFormat<"Immediate", mnemonic, operation, unit, major, (outs GPR:$d),
                      (ins GPR:$a, simm14:$imm), operands>;

class Store<string mnemonic, bits<6> major>
    : ImmediateFormat<"Store", mnemonic, "Store", StoreUnit, major, (outs),
                      (ins GPR:$d, GPR:$a, simm14:$imm), "$d, [$a, $imm]">;

// Compares a with d, a register or a signed number; the immediate counts words from the branch.
let isBranch = true, isTerminator = true in {
  class Branch<string mnemonic, string comparison, bits<6> major>
      : ImmediateFormat<"Branch", mnemonic, comparison, BranchUnit, major, (outs),
                        (ins GPR:$a, GPR:$d, target14:$imm), "$a, $d, $imm">;

  class BranchImmediate<string mnemonic, string comparison, bits<6> major>
      : ImmediateFormat<"BranchImmediate", mnemonic, comparison, BranchUnit, major, (outs),
                        (ins GPR:$a, simm6:$d, target14:$imm), "$a, $d, $imm">;
}

//  31   26 25  20 19                      0
// | major |  d   |        immediate        |
class Constant<string format, string mnemonic, Operand operand, bits<6> major>
    : PaagInstruction<format, mnemonic, "Add", AluUnit, major, (outs GPR:$d), (ins operand:$imm),
                      "$d, $imm"> {
  bits<6> d;
  bits<20> imm;
  let Inst{25-20} = d;
  let Inst{19-0} = imm;
  let isReMaterializable = true;
  let isAsCheapAsAMove = true;
  let isMoveImm = true;
}

//  31   26 25                             0
// | major |     words from this jump       |
class Jump<string mnemonic, string operation, bits<6> major>
    : PaagInstruction<"Jump", mnemonic, operation, BranchUnit, major, (outs), (ins target26:$imm),
                      "$imm"> {
  bits<26> imm;
  let Inst{25-0} = imm;
}
