// Arguments and results. Wider values arrive here cut into words, the low word first.

def InArgumentRegisters : CCAssignToReg<[R1, R2, R3, R4, R5, R6, R7, R8]>;

def CC_Paag : CallingConv<[InArgumentRegisters, CCAssignToStack<4, 4>]>;
def RetCC_Paag : CallingConv<[InArgumentRegisters]>;
