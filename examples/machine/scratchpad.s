# DMA, remote access and a switch from assembly. In SIMD each PE fetches the diagonal of a matrix
# into its scratchpad. Then, in MIMD, each adds up the copy of the PE at the west end of its row.
# The exit status is 0 if every sum is right.
#
#   paag-cc -nostdlib scratchpad.s -o scratchpad.elf
#   paag-sim scratchpad.elf

.set SIMD, 1
.set SCRATCHPAD, 0x70000000

        .globl _start
_start: rds r1, entry                   # 0 in serial code
        bnez r1, worker
        la r1, worker
        li r2, SIMD
        launch zero, r1, zero, r2
        rds r1, result                  # of this PE's last reduction
        host zero, zero, r1, zero       # exit

worker: li r1, SCRATCHPAD
        la r2, matrix
        li r3, 3
        li r4, 4
        li r5, 16
        dma.shape r3, r4, r5            # 3 rows, 4 bytes apart here and 16 in memory
        dma.get r6, r1, r2, r4          # each of 4 bytes
        dma.wait r6
        switch.mimd                     # a barrier too: all copies are now there

        rds r2, place
        andi r2, r2, 63 << 6            # keeps the row
        li r4, 0
1:      remote.ld r5, [r1], r2
        add r4, r4, r5
        addi r1, r1, 4
        addi r3, r3, -1
        bnez r3, 1b
        snei r4, r4, 1 + 50 + 900
        reduce.or r4
        end

        .section .rodata
        .balign 4
matrix: .word 1, 2, 3
        .word 40, 50, 60
        .word 700, 800, 900
