// The code generator's pseudo-instructions. They stand here so that every table numbers opcodes alike.
