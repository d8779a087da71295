// The rows from which isa/instruction.cpp decodes.

include "isa/Paag.td"
include "llvm/TableGen/SearchableTable.td"

def PaagTarget : Target { let InstructionSet = InstrInfo<>; }

def kEncodings : GenericTable {
  let FilterClass = "PaagInstruction";
  let CppTypeName = "Encoding";
  let Fields = ["Mnemonic", "FormatName", "OperationName", "UnitName", "Major", "Function",
                "AccessBytes"];
  string TypeOf_FormatName = "code";
  string TypeOf_OperationName = "code";
  string TypeOf_UnitName = "code";
}
