# Macros for the functions that are written in assembly.

.macro function name
  .section .text.\name
  .globl \name
  .type \name, @function
\name:
  .cfi_startproc
.endm

.macro end_function name
  .cfi_endproc
  .size \name, . - \name
.endm

# Loads or stores, in KEPT_BYTES from `base`, the registers by which a caller goes on: r32 to lr.
.set KEPT_BYTES, 112
.set KEPT_LR, 108
.macro each_kept_register access, base
  .irp n, 32,33,34,35,36,37,38,39,40,41,42,43,44,45,46,47,48,49,50,51,52,53,54,55,56,57,58,59
    \access r\n, [\base, (\n - 32) * 4]
  .endr
.endm
