// The 64 operand numbers: 60 registers, shared by integers and floats, and 4 neighbour channels.

class PaagRegister<int number, string name, list<string> others = []>
    : Register<name, others>, DwarfRegNum<[number]> {
  let Namespace = "Paag";
  let HWEncoding = number;
}

let isConstant = true in
def ZERO : PaagRegister<0, "zero", ["r0"]>;
foreach number = 1...55 in
  def R#number : PaagRegister<number, "r"#number>;
def FP : PaagRegister<56, "fp", ["r56"]>;
def TP : PaagRegister<57, "tp", ["r57"]>;
def SP : PaagRegister<58, "sp", ["r58"]>;
def LR : PaagRegister<59, "lr", ["r59"]>;
def NORTH : PaagRegister<60, "north">;
def EAST : PaagRegister<61, "east">;
def SOUTH : PaagRegister<62, "south">;
def WEST : PaagRegister<63, "west">;

def GPR : RegisterClass<"Paag", [i32, f32], 32,
                        (add (sequence "R%u", 1, 55), FP, LR, TP, SP, ZERO,
                             NORTH, EAST, SOUTH, WEST)> {
  let DiagnosticString = "expected a register or a channel";
}
