# Two partitions from assembly: two SIMD lanes feed two MIMD PEs, whose two threads each add up
# what comes. A message brings the total to serial code. The exit status is 0 if it is right.
#
#   paag-cc -nostdlib partitions.s -o partitions.elf
#   paag-sim partitions.elf --pes 2x2

.set SIMD, 1
.set MIMD, 2
.set TWO_THREADS, 2 << 2
.set MORE_FOLLOW, 1 << 6
.set AT, 1 << 7                         # a place follows, from bit 8
.set UPPER_PAIR, 1 << 12                # two columns of row 0
.set LOWER_PAIR, 1 << 6 | 1 << 12       # of row 1
.set WORDS, 100

        .globl _start
_start: rds r1, entry                   # 0 in serial code
        beqz r1, main
        jumpr r1

main:   la r1, source
        li r2, SIMD | MORE_FOLLOW | AT | (UPPER_PAIR << 8)
        launch zero, r1, zero, r2
        la r1, sink
        li r2, MIMD | TWO_THREADS | AT | (LOWER_PAIR << 8)
        launch zero, r1, zero, r2       # starts both, and waits for both
        msg.recv r1                     # mailboxes outlast a launch
        li r2, 2 * WORDS * (WORDS + 1) / 2
        sne r1, r1, r2
        host zero, zero, r1, zero       # exit

source: li r1, WORDS
1:      mov south, r1
        addi r1, r1, -1
        bnez r1, 1b
        end

sink:   li r1, WORDS / 2                # the threads share the channel
        li r2, 0
1:      add r2, r2, north
        addi r1, r1, -1
        bnez r1, 1b
        reduce.add r2
        rds r1, id
        bnez r1, 2f
        rds r2, result
        msg.send zero, r2               # place 0 is the first PE
2:      end
