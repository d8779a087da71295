// Every instruction: mnemonic, meaning, unit and encoding.

defvar IntegerMajor = 1;
defvar FloatMajor = 2;
defvar ScaledMajor = 3;
defvar AtomicMajor = 4;
defvar ControlMajor = 5;
defvar TernaryMajor = 6;
defvar FusedMajor = 7;
defvar CompareSwapMajor = 8;
defvar MeetingMajor = 9;
defvar NetworkMajor = 10;
defvar TransferMajor = 11;

// Integers

def ADD   : Binary<"add",   "Add",           AluUnit,      IntegerMajor, 0>;
def SUB   : Binary<"sub",   "Sub",           AluUnit,      IntegerMajor, 1>;
def AND   : Binary<"and",   "And",           AluUnit,      IntegerMajor, 2>;
def OR    : Binary<"or",    "Or",            AluUnit,      IntegerMajor, 3>;
def XOR   : Binary<"xor",   "Xor",           AluUnit,      IntegerMajor, 4>;
def ANDN  : Binary<"andn",  "AndNot",        AluUnit,      IntegerMajor, 5>;
def SHL   : Binary<"shl",   "ShiftLeft",     AluUnit,      IntegerMajor, 6>;
def SHR   : Binary<"shr",   "ShiftRight",    AluUnit,      IntegerMajor, 7>;
def SAR   : Binary<"sar",   "ShiftSigned",   AluUnit,      IntegerMajor, 8>;
def ROL   : Binary<"rol",   "RotateLeft",    AluUnit,      IntegerMajor, 9>;
def MIN   : Binary<"min",   "Min",           AluUnit,      IntegerMajor, 10>;
def MAX   : Binary<"max",   "Max",           AluUnit,      IntegerMajor, 11>;
def MINU  : Binary<"minu",  "MinUnsigned",   AluUnit,      IntegerMajor, 12>;
def MAXU  : Binary<"maxu",  "MaxUnsigned",   AluUnit,      IntegerMajor, 13>;
def SEQ   : Binary<"seq",   "Equal",         AluUnit,      IntegerMajor, 16>;
def SNE   : Binary<"sne",   "NotEqual",      AluUnit,      IntegerMajor, 17>;
def SLT   : Binary<"slt",   "Less",          AluUnit,      IntegerMajor, 18>;
def SGE   : Binary<"sge",   "NotLess",       AluUnit,      IntegerMajor, 19>;
def SLTU  : Binary<"sltu",  "Below",         AluUnit,      IntegerMajor, 20>;
def SGEU  : Binary<"sgeu",  "NotBelow",      AluUnit,      IntegerMajor, 21>;
def MUL   : Binary<"mul",   "Mul",           MultiplyUnit, IntegerMajor, 24>;
def MULH  : Binary<"mulh",  "MulHigh",       MultiplyUnit, IntegerMajor, 25>;
def MULHU : Binary<"mulhu", "MulHighUnsigned", MultiplyUnit, IntegerMajor, 26>;
def DIV   : Binary<"div",   "Div",           DivideUnit,   IntegerMajor, 28>;
def DIVU  : Binary<"divu",  "DivUnsigned",   DivideUnit,   IntegerMajor, 29>;
def REM   : Binary<"rem",   "Rem",           DivideUnit,   IntegerMajor, 30>;
def REMU  : Binary<"remu",  "RemUnsigned",   DivideUnit,   IntegerMajor, 31>;

def ABS   : Unary<"abs",    "Abs",           AluUnit, IntegerMajor, 32>;
def CLZ   : Unary<"clz",    "LeadingZeros",  AluUnit, IntegerMajor, 33>;
def CTZ   : Unary<"ctz",    "TrailingZeros", AluUnit, IntegerMajor, 34>;
def POPC  : Unary<"popc",   "CountOnes",     AluUnit, IntegerMajor, 35>;
def BSWAP : Unary<"bswap",  "SwapBytes",     AluUnit, IntegerMajor, 36>;
def SEXTB : Unary<"sext.b", "ExtendByte",    AluUnit, IntegerMajor, 37>;
def SEXTH : Unary<"sext.h", "ExtendHalf",    AluUnit, IntegerMajor, 38>;
def ZEXTH : Unary<"zext.h", "LowHalf",       AluUnit, IntegerMajor, 39>;

def SHLI : Shift<"shli", "ShiftLeft",   IntegerMajor, 70>;
def SHRI : Shift<"shri", "ShiftRight",  IntegerMajor, 71>;
def SARI : Shift<"sari", "ShiftSigned", IntegerMajor, 72>;
def ROLI : Shift<"roli", "RotateLeft",  IntegerMajor, 73>;

def ADDI  : Immediate<"addi",  "Add",        AluUnit,      16>;
def RSUBI : Immediate<"rsubi", "ReverseSub", AluUnit,      17>;
def ANDI  : Immediate<"andi",  "And",        AluUnit,      18>;
def ORI   : Immediate<"ori",   "Or",         AluUnit,      19>;
def XORI  : Immediate<"xori",  "Xor",        AluUnit,      20>;
def MULI  : Immediate<"muli",  "Mul",        MultiplyUnit, 21>;
def MINI  : Immediate<"mini",  "Min",        AluUnit,      22>;
def MAXI  : Immediate<"maxi",  "Max",        AluUnit,      23>;
def SEQI  : Immediate<"seqi",  "Equal",      AluUnit,      24>;
def SNEI  : Immediate<"snei",  "NotEqual",   AluUnit,      25>;
def SLTI  : Immediate<"slti",  "Less",       AluUnit,      26>;
def SLTUI : Immediate<"sltui", "Below",      AluUnit,      27>;
def MINUI : Immediate<"minui", "MinUnsigned", AluUnit,     28>;

def MOVI  : Constant<"Constant",     "movi",  simm20, 30>;
def MOVHI : Constant<"HighConstant", "movhi", uimm20, 31>;

def ADDS : Scaled<"adds", "Add",     AluUnit,      ScaledMajor, 8>;
def SEL  : Ternary<"sel", "Select", AluUnit,      TernaryMajor, 0>;
def MAD  : Ternary<"mad", "MulAdd", MultiplyUnit, TernaryMajor, 1>;

// Floats

def FADD   : Binary<"fadd",  "FloatAdd",       FloatUnit,       FloatMajor, 0>;
def FSUB   : Binary<"fsub",  "FloatSub",       FloatUnit,       FloatMajor, 1>;
def FMUL   : Binary<"fmul",  "FloatMul",       FloatUnit,       FloatMajor, 2>;
def FDIV   : Binary<"fdiv",  "FloatDiv",       FloatDivideUnit, FloatMajor, 3>;
def FMIN   : Binary<"fmin",  "FloatMin",       AluUnit,         FloatMajor, 4>;
def FMAX   : Binary<"fmax",  "FloatMax",       AluUnit,         FloatMajor, 5>;
def FEQ    : Binary<"feq",   "FloatEqual",     AluUnit,         FloatMajor, 6>;
def FLT    : Binary<"flt",   "FloatLess",      AluUnit,         FloatMajor, 7>;
def FLE    : Binary<"fle",   "FloatLessEqual", AluUnit,         FloatMajor, 8>;
def FSIGN  : Binary<"fsign", "CopySign",       AluUnit,         FloatMajor, 9>;
def FNEG   : Unary<"fneg",   "FlipSign",       AluUnit,         FloatMajor, 32>;
def FABS   : Unary<"fabs",   "ClearSign",      AluUnit,         FloatMajor, 33>;
def FSQRT  : Unary<"fsqrt",  "FloatSqrt",      FloatDivideUnit, FloatMajor, 34>;
def ITOF   : Unary<"itof",   "IntToFloat",     FloatUnit,       FloatMajor, 36>;
def UTOF   : Unary<"utof",   "UnsignedToFloat", FloatUnit,      FloatMajor, 37>;
def FTOI   : Unary<"ftoi",   "FloatToInt",     FloatUnit,       FloatMajor, 38>;
def FTOU   : Unary<"ftou",   "FloatToUnsigned", FloatUnit,      FloatMajor, 39>;
def FRINT  : Unary<"frint",  "RoundEven",      FloatUnit,       FloatMajor, 40>;
def FTRUNC : Unary<"ftrunc", "RoundToZero",    FloatUnit,       FloatMajor, 41>;
def FFLOOR : Unary<"ffloor", "RoundDown",      FloatUnit,       FloatMajor, 42>;
def FCEIL  : Unary<"fceil",  "RoundUp",        FloatUnit,       FloatMajor, 43>;

def FMA  : Ternary<"fma",  "FloatMulAdd",    FloatUnit, FusedMajor, 0>;
def FMS  : Ternary<"fms",  "FloatMulSub",    FloatUnit, FusedMajor, 1>;
def FNMA : Ternary<"fnma", "FloatNegMulAdd", FloatUnit, FusedMajor, 2>;

// Memory: each access has a form with an offset and one with a scaled index.

multiclass Loads<string suffix, string operation, int bytes, int number> {
  let AccessBytes = bytes in {
    def "" : Immediate<"ld." # suffix, operation, LoadUnit, !add(32, number), "$d, [$a, $imm]">;
    def X : Scaled<"ldx." # suffix, operation, LoadUnit, ScaledMajor, number,
                   "$d, [$a, $b, $scale]">;
  }
}

multiclass Stores<string suffix, int bytes, int number> {
  let AccessBytes = bytes in {
    def "" : Store<"st." # suffix, !add(32, number)>;
    def X : ScaledStore<"stx." # suffix, ScaledMajor, number>;
  }
}

defm LDB  : Loads<"b",  "LoadSigned", 1, 0>;
defm LDH  : Loads<"h",  "LoadSigned", 2, 1>;
defm LDW  : Loads<"w",  "Load",       4, 2>;
defm LDBU : Loads<"bu", "Load",       1, 3>;
defm LDHU : Loads<"hu", "Load",       2, 4>;
defm STB  : Stores<"b", 1, 5>;
defm STH  : Stores<"h", 2, 6>;
defm STW  : Stores<"w", 4, 7>;

// Atomics: the home applies the operation to the old value and b, and d gets the old value.

multiclass SizedAtomics<string suffix, int bytes, int number> {
  let AccessBytes = bytes in {
    let mayStore = false in
    def _LOAD : Unary<"amo.load." # suffix, "Load", AtomicUnit, AtomicMajor, number, "$d, [$a]">;
    def _SWAP : Binary<"amo.swap." # suffix, "Replace", AtomicUnit, AtomicMajor, !add(4, number),
                       "$d, [$a], $b">;
    def _CAS : Ternary<"amo.cas." # suffix, "ReplaceIfEqual", AtomicUnit, CompareSwapMajor, number,
                       "$d, [$a], $b, $c">;
  }
}

defm AMOB : SizedAtomics<"b", 1, 0>;
defm AMOH : SizedAtomics<"h", 2, 1>;
defm AMOW : SizedAtomics<"w", 4, 2>;

let AccessBytes = 4 in
class WordAtomic<string name, string operation, bits<8> function>
    : Binary<"amo." # name # ".w", operation, AtomicUnit, AtomicMajor, function, "$d, [$a], $b">;

def AMOW_ADD  : WordAtomic<"add",  "Add",         8>;
def AMOW_AND  : WordAtomic<"and",  "And",         9>;
def AMOW_OR   : WordAtomic<"or",   "Or",          10>;
def AMOW_XOR  : WordAtomic<"xor",  "Xor",         11>;
def AMOW_MIN  : WordAtomic<"min",  "Min",         12>;
def AMOW_MAX  : WordAtomic<"max",  "Max",         13>;
def AMOW_MINU : WordAtomic<"minu", "MinUnsigned", 14>;
def AMOW_MAXU : WordAtomic<"maxu", "MaxUnsigned", 15>;

// Control

multiclass Branches<string mnemonic, string comparison, int number> {
  def "" : Branch<mnemonic, comparison, !add(40, number)>;
  def I : BranchImmediate<mnemonic # "i", comparison, !add(48, number)>;
}

defm BEQ  : Branches<"beq",  "Equal",    0>;
defm BNE  : Branches<"bne",  "NotEqual", 1>;
defm BLT  : Branches<"blt",  "Less",     2>;
defm BGE  : Branches<"bge",  "NotLess",  3>;
defm BLTU : Branches<"bltu", "Below",    4>;
defm BGEU : Branches<"bgeu", "NotBelow", 5>;

let isTerminator = true, isBarrier = true in {
  let isBranch = true in
  def JUMP : Jump<"jump", "Jump", 46>;
  let isBranch = true, isIndirectBranch = true in
  def JUMPR : Source<"jumpr", "Jump", BranchUnit, ControlMajor, 0>;
  let isReturn = true in
  def RET : Bare<"ret", "Return", BranchUnit, ControlMajor, 2>;
}

let isCall = true, Defs = [LR] in {
  def CALL : Jump<"call", "Call", 47>;
  def CALLR : Source<"callr", "Call", BranchUnit, ControlMajor, 1>;
}

// The system

def RDS  : Special<"rds", "ReadSpecial", ControlMajor, 8>;
def MARK : Source<"mark", "Mark", SystemUnit, ControlMajor, 9>;
def TRAP : Bare<"trap", "Trap", SystemUnit, ControlMajor, 10>;

let mayLoad = true, mayStore = true in {
  def ACQUIRE : Bare<"acquire", "Acquire", SystemUnit, ControlMajor, 16>;
  def RELEASE : Bare<"release", "Release", SystemUnit, ControlMajor, 17>;
  let isConvergent = true in
  def BARRIER : Bare<"barrier", "Barrier", SystemUnit, ControlMajor, 18>;
  def END     : Bare<"end", "End", SystemUnit, ControlMajor, 19>;
  def LAUNCH  : Ternary<"launch", "Launch", SystemUnit, TernaryMajor, 2>;
  def HOST    : Ternary<"host", "Host", SystemUnit, TernaryMajor, 3>;
}

// Meetings, in the order of Scope and Meeting in isa/operation.h

multiclass Reductions<string name, int meeting> {
  def "" : Source<"reduce." # name, "Reduce", SystemUnit, MeetingMajor, meeting>;
  def _ROW : Source<"reduce." # name # ".row", "Reduce", SystemUnit, MeetingMajor, !add(16, meeting)>;
  def _COL : Source<"reduce." # name # ".col", "Reduce", SystemUnit, MeetingMajor, !add(32, meeting)>;
}

let mayLoad = true, mayStore = true, isConvergent = true in {
  def BARRIER_ROW : Bare<"barrier.row", "Barrier", SystemUnit, MeetingMajor, 16>;
  def BARRIER_COL : Bare<"barrier.col", "Barrier", SystemUnit, MeetingMajor, 32>;
  defm REDUCE_ADD  : Reductions<"add",  1>;
  defm REDUCE_AND  : Reductions<"and",  2>;
  defm REDUCE_OR   : Reductions<"or",   3>;
  defm REDUCE_XOR  : Reductions<"xor",  4>;
  defm REDUCE_MIN  : Reductions<"min",  5>;
  defm REDUCE_MAX  : Reductions<"max",  6>;
  defm REDUCE_MINU : Reductions<"minu", 7>;
  defm REDUCE_MAXU : Reductions<"maxu", 8>;
  def SWITCH_SIMD : Bare<"switch.simd", "Switch", SystemUnit, MeetingMajor, 9>;
  def SWITCH_MIMD : Bare<"switch.mimd", "Switch", SystemUnit, MeetingMajor, 10>;
}

// Messages, other PEs' scratchpads and DMA

let mayLoad = true, mayStore = true in {
  def MSG_SEND  : Pair<"msg.send", "Send", NetworkMajor, 0>;
  def MSG_RECV  : Result<"msg.recv", "Receive", NetworkMajor, 1>;
  def MSG_POLL  : Result<"msg.poll", "Poll", NetworkMajor, 2>;
  def DMA_WAIT  : Source<"dma.wait", "DmaWait", SystemUnit, NetworkMajor, 4>;
  def REMOTE_LD : Binary<"remote.ld", "RemoteLoad", SystemUnit, NetworkMajor, 8, "$d, [$a], $b">;
  def DMA_GET   : Ternary<"dma.get", "DmaGet", SystemUnit, TransferMajor, 0>;
  def DMA_PUT   : Ternary<"dma.put", "DmaPut", SystemUnit, TransferMajor, 1>;
  def DMA_SHAPE : Triple<"dma.shape", "DmaShape", TransferMajor, 2>;
  def REMOTE_ST : Triple<"remote.st", "RemoteStore", TransferMajor, 3, "[$a], $b, $c">;
}
