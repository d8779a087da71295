// The code generator's pseudo-instructions. They stand here so that every table numbers opcodes alike.

// What a function's epilogue leaves alone, and so can hold the target of a tail call.
def TailGPR : RegisterClass<"Paag", [i32, f32], 32, (sequence "R%u", 1, 30)>;

class Pseudo<Unit unit, dag outs, dag ins> : Instruction, Sched<[unit]> {
  let Namespace = "Paag";
  let OutOperandList = outs;
  let InOperandList = ins;
  let Size = 4;
  let isPseudo = true;
  let isCodeGenOnly = true;
  let hasSideEffects = false;
  let mayLoad = false;
  let mayStore = false;
}

let Defs = [SP], Uses = [SP] in {
  def ADJCALLSTACKDOWN : Pseudo<AluUnit, (outs), (ins i32imm:$bytes, i32imm:$unused)>;
  def ADJCALLSTACKUP : Pseudo<AluUnit, (outs), (ins i32imm:$bytes, i32imm:$unused)>;
}

// movhi and addi. As one, they leave loops together and are redone rather than spilled.
let Size = 8, isReMaterializable = true in
def MOVE_WORD : Pseudo<AluUnit, (outs GPR:$word), (ins i32imm:$high, i32imm:$low)>;

let isCall = true, Defs = [LR] in
def CALL_SYMBOL : Pseudo<BranchUnit, (outs), (ins i32imm:$callee)>;

let isCall = true, isReturn = true, isTerminator = true, isBarrier = true, Uses = [SP] in {
  def TAIL_SYMBOL : Pseudo<BranchUnit, (outs), (ins i32imm:$callee)>;
  def TAIL_REGISTER : Pseudo<BranchUnit, (outs), (ins TailGPR:$callee)>;
}

// LLVM would treat a channel operand as a value to copy or drop, so until the last pass the
// channel's register is a plain number and the access is a side effect.
let hasSideEffects = true in {
  def RECEIVE : Pseudo<AluUnit, (outs GPR:$word), (ins i32imm:$channel)>;
  def SEND : Pseudo<AluUnit, (outs), (ins GPR:$word, i32imm:$channel)>;
}
