# int setjmp(jmp_buf) and void longjmp(jmp_buf, int)

.include "frames.inc"

function setjmp
  each_kept_register st.w, r1
  movi r1, 0
  ret
end_function setjmp

function longjmp
  each_kept_register ld.w, r1
  seqi r1, r2, 0
  add r1, r1, r2
  ret
end_function longjmp
