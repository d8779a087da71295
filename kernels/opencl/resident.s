# The OpenCL driver's resident program. Each job is the address of an OpenclLaunch, whose kernel
# has been loaded beside this code.

.equ HOST_NEXT_JOB, 6

.text
.globl _start
.type _start, @function
_start:
  rds r2, entry
  rds r1, argument
  beqz r2, .Lserial
  jumpr r2  # a kernel's entry ends its worker

.Lserial:
  rds r1, scratchpad  # from this the simulator guesses that scratchpads are in use
.Lnext_job:
  movi r1, HOST_NEXT_JOB
  host r2, r1, zero, zero
  ld.w r1, [r2, 0]
  launch zero, r1, r2, zero
  jump .Lnext_job
