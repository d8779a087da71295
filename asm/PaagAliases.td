// Other spellings of instructions. Those marked 0 are read but never printed.

def : InstAlias<"nop", (ADD ZERO, ZERO, ZERO), 2>;
def : InstAlias<"mov\t$d, $a", (ADD GPR:$d, GPR:$a, ZERO)>;
def : InstAlias<"neg\t$d, $a", (SUB GPR:$d, ZERO, GPR:$a)>;
def : InstAlias<"not\t$d, $a", (XORI GPR:$d, GPR:$a, -1)>;
def : InstAlias<"beqz\t$a, $label", (BEQ GPR:$a, ZERO, target14:$label)>;
def : InstAlias<"bnez\t$a, $label", (BNE GPR:$a, ZERO, target14:$label)>;

foreach swap = [["bgt", "BLT"], ["ble", "BGE"], ["bgtu", "BLTU"], ["bleu", "BGEU"]] in
  def : InstAlias<swap[0] # "\t$a, $b, $label",
                  (!cast<Instruction>(swap[1]) GPR:$b, GPR:$a, target14:$label), 0>;

foreach swap = [["sgt", "SLT"], ["sle", "SGE"], ["sgtu", "SLTU"], ["sleu", "SGEU"],
                ["fgt", "FLT"], ["fge", "FLE"]] in
  def : InstAlias<swap[0] # "\t$d, $a, $b",
                  (!cast<Instruction>(swap[1]) GPR:$d, GPR:$b, GPR:$a), 0>;

foreach name = ["LDB", "LDH", "LDW", "LDBU", "LDHU", "STB", "STH", "STW"] in {
  defvar offset = !cast<PaagInstruction>(name);
  defvar indexed = !cast<PaagInstruction>(name # "X");
  def : InstAlias<offset.Mnemonic # "\t$d, [$a]", (offset GPR:$d, GPR:$a, 0)>;
  def : InstAlias<indexed.Mnemonic # "\t$d, [$a, $b]", (indexed GPR:$d, GPR:$a, GPR:$b, 0)>;
}

// The parser turns each of these into one or two instructions.
class Macro<string mnemonic, Operand operand> : Instruction {
  let Namespace = "Paag";
  let OutOperandList = (outs GPR:$d);
  let InOperandList = (ins operand:$value);
  let AsmString = mnemonic # "\t$d, $value";
  let Size = 8;
  let isPseudo = true;
  let hasNoSchedulingInfo = true;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

def word : Number<"Word", -2147483648, 4294967295>;
def address : Operand<i32> {
  let ParserMatchClass = OperandKind<"Address", "isAddress", "a symbol or an address">;
}

def MACRO_LI : Macro<"li", word>;
def MACRO_LA : Macro<"la", address>;
