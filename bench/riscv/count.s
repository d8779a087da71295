# The entry of a program whose instructions count themselves in gp. The count goes to standard error,
# as a binary word.
        .globl start_counting
start_counting:
        li gp, 0
        call main
        mv s0, a0
        sw gp, -4(sp)
        li a0, 2
        addi a1, sp, -4
        li a2, 4
        li a7, 64               # write
        ecall
        mv a0, s0
        li a7, 93               # exit
        ecall
