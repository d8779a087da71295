# void paag_parallel(void (*body)(void *), void *arg)

.include "frames.inc"

# This PE's worker uses the same registers as the caller, and `launch` keeps only sp.
function paag_parallel
  addi sp, sp, -KEPT_BYTES
  .cfi_def_cfa_offset KEPT_BYTES
  each_kept_register st.w, sp
  .cfi_offset lr, KEPT_LR - KEPT_BYTES
  bnez r1, 1f
  trap  # workers would take a null body for serial code, and each run main
1:
  launch zero, r1, r2, zero
  each_kept_register ld.w, sp
  addi sp, sp, KEPT_BYTES
  .cfi_def_cfa_offset 0
  ret
end_function paag_parallel
