# Where serial code and every worker begin.

.include "frames.inc"

function _start
  .cfi_undefined lr
  la r1, __tls_size
  bnez r1, .Lmake_thread_locals
.Lrun:
  rds r2, entry
  rds r1, argument
  beqz r2, .Lserial
  callr r2
  end

.Lserial:
  call __paag_run_main

# They lie at the top of the stack: a copy of the image, then zeros. Both are whole words.
.Lmake_thread_locals:
  la r2, __tls_alignment
  neg r2, r2
  sub tp, sp, r1
  and tp, tp, r2
  mov sp, tp
  la r2, __tls_image
  la r3, __tls_image_size
1:
  addi r1, r1, -4
  movi r4, 0
  bgeu r1, r3, 2f
  ldx.w r4, [r2, r1]
2:
  stx.w r4, [tp, r1]
  bnez r1, 1b
  jump .Lrun
end_function _start
