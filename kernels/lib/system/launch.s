# void __paag_start(void (*entry)(void *), void *argument, uint32_t partition): one `launch`.

.include "frames.inc"

# This PE's worker uses the same registers as the caller, and `launch` keeps only sp.
function __paag_start
  addi sp, sp, -KEPT_BYTES
  .cfi_def_cfa_offset KEPT_BYTES
  each_kept_register st.w, sp
  .cfi_offset lr, KEPT_LR - KEPT_BYTES
  launch zero, r1, r2, r3
  each_kept_register ld.w, sp
  addi sp, sp, KEPT_BYTES
  .cfi_def_cfa_offset 0
  ret
end_function __paag_start
