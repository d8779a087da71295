#!/usr/bin/env bash
# Every command of paag-sim --debug, on values that subject.c fixes. Usage: commands_test.sh BIN
# shellcheck source=tests/debugger/common.sh
source "$(dirname "$0")/common.sh"
paag-cc -g -O0 subject.c -o plain.elf
paag-cc -O2 subject.c -o fast.elf
n=$'\n'
at() { echo "$1 (subject.c:$(line "$2"))"; }

debug "break $(line deepest); continue; continue; continue; backtrace; locals; frame 2; print n; list" plain.elf
said "*#0 $(at factorial_of deepest)" "#1 $(at factorial_of recurs)" "#2 $(at factorial_of recurs)" \
  "#3 $(at main starts)${n}n = 2" 'n = 4' "> $(printf %4d "$(line recurs)")    return n * factorial_of"

debug "break subject.c:$(line starts); c; step; finish; next; print factorial; next; reverse-step; step 2" plain.elf
said "$(at main starts)" "$(at factorial_of deepest)" "$(at main starts)" "$(at main launches)" \
  'factorial = 24' "$(at main prints)" "$(at main launches)" 'subject.c:'$(($(line prints) + 1))

debug "break work on 1,2; c; next; next; print result; delete; next 9" plain.elf
said "PE(1,2) is running in $(at work begins)" "PE(1,2) is running in $(at work calls)" \
  "PE(1,2) is running in $(at work stores)" 'result = 36' 'PE(1,2) has no work'

debug "break square on 0,3; c; bt; print/x squares[2]; globals; reverse-continue" fast.elf
said "*#0 $(at square multiplies), inlined" "#1 $(at work calls)" 'factorial = 24' 'compile with -g' 'cycle 0:'

debug 'globals; p first.next->weight; p *first.next; p/x first.high; p/u grid[0][0]; p/c 65; p/f 0x3fc00000
  p (&grid[1][0])[2]; memory grid 2; x first.label 1' plain.elf
said 'first = {colour = RED, low = 1, high = 2, weight = -1.5, label = 0x' '"head"' \
  'grid = {{1, 2, 3}, {4, 5, 6.5}}' 'squares = {0 (64 times)}' 'weight = 0.25' \
  '{colour = GREEN, low = -2, high = 17,' 'high = 0x2' '= 1065353216' "= 65 'A'" '= 1.5' '= 6.5' \
  ': 0x3f800000 0x40000000' ': 0x64616568'

# The first argument is in r1, and a PE's stores stay in its cache.
debug "break square on 2,1; c; registers; p \$r1; delete 1; break $(line counts) on 2,1; c; p squares[9]
  pe 0,0; p squares[9]; breakpoints" plain.elf
said 'r1 0x00000009' 'r1 = 9' 'squares[9] = 81' 'memory has 0' 'squares[9] = 0' 'the cache of PE(2,1) has 81' \
  "breakpoint 2 in $(at work counts) on PE(2,1)"

debug 'watch squares on 1,1; c; delete; watch pad; watch copied; c; c; c; rc; delete; watch arrivals; rc' plain.elf
said "PE(1,1) in $(at work stores) writes squares[5]: 0 -> 25" 'writes pad[2] of PE(0,1): 0 -> 44' \
  "$(at talk receives) writes pad[0]: 0 -> 102" "$(at talk transfers) starts DMA into copied" \
  'writes pad[0]: 0 -> 102' "$(at work counts) writes arrivals: "
address=$(sed -n 's/.* of copied, 16 bytes at //p' transcript)
debug "watch $address; c" plain.elf
said "starts DMA into *$address"

debug "break $(line receives); c; channels; lanes; pe 0,0; channels" plain.elf
said 'from west: 0x11, 0x22' 'mailbox: 0x33 from PE(0,0)' 'runs in MIMD' 'to east: 0x11, 0x22'

debug "break $(line odd) on 1,1; c; lanes; next; p own; pe 1,0; p own" plain.elf --mode=simd
said 'lane mask 0101' 'PE(1,0) is masked' "* PE(1,1) is running in $(at work odd)" 'own = 12' 'own = 7'

debug "break $(line stores) on 0,1; c; c; c; p id; pe 0,1 0; p id" plain.elf --threads 3 --pes 1x2
said 'PE(0,1) thread' 'PE(0,1) thread' 'PE(0,1) thread' 'PE(0,1) thread 0' 'id = 3'

debug 'break cycle 1,500; c; cycle; cycle 9; back; back 500; goto 2000; rc; counters' plain.elf
[[ $(stops | xargs) == '1500 1501 1510 1509 1009 2000 1500' ]] || fail 'the cycles are wrong'
[[ $(tr -d , <transcript | awk '/(operations|stalls)\./ { sum += $1 } END { print sum }') == 1500 ]] ||
  fail 'instructions and stalls do not add up to the cycles'

# A stop is in the very cycle in which the instruction issues, as the program's own clock tells.
cat >clock.s <<'END'
.globl _start
_start:
  movi r2, 7
  div r3, r2, r2
here:
  rds r1, cycle
  mul r4, r2, r2
  add r5, r4, r4
  end
END
paag-cc -nostdlib clock.s -o clock.elf
debug "break here; c; disassemble; stepi; p \$r1; si; reverse-stepi; disas *0x10000 1" clock.elf
mapfile -t cycles < <(stops)
said '> 0x10008  rds r1, cycle' '> 0x1000c  mul' "r1 = ${cycles[0]}$n" '> 0x10010  add' '> 0x1000c  mul' 'movi r2, 7'
((cycles[1] == cycles[0] + 1 && cycles[2] == cycles[1] + 3 && cycles[3] == cycles[1])) ||
  fail 'a multiply takes 3 cycles'

cat >names.cpp <<'END'
namespace img {
float level = 2.5;
template <class T> T twice(T v) { return v + v; }
}
int main() { return img::twice(0) + img::twice(img::level) != 5; }
END
paag-cc -g names.cpp -o names.elf
debug 'break twice; break img::twice<float>; c; c; print v; print img::level' names.elf
said 'at 2 addresses' 'img::twice<int>' 'breakpoint 2' 'img::twice<float>' 'v = 2.5' 'img::level = 2.5'

status=122 debug 'c; bt; p how; p last.next; back; c' plain.elf -- fault
said 'fault at cycle' "PE(0,2) is running in $(at fail faults)" "#0 $(at fail faults)" 'next = 0x0' 'fault at cycle'
status=123 debug 'c; pes' plain.elf -- hang
said 'deadlock at cycle' "* PE(0,2): reads west in $(at fail hangs), but PE(0,1) has ended"
status=124 debug 'c' plain.elf --max-cycles 30000 -- spin
said 'cycle bound at cycle 30,000'

# Input is read again, and output is not made again.
echo 5 >number
status=5 debug 'input number; c; goto 10; c; back 9999; quit; bad' plain.elf
[[ $(<output) == "given 5${n}worked" ]] || fail "the output is '$(<output)'"
debug 'c' plain.elf
said "'input FILE'"

status=125 debug 'brake; break squar; break 9999; break subjet.c:3; p gird; p grid[; p first.no; pe 4,0; goto x
  rc; delete 7; bt 1; x 0; watch; input missing; p/q 1; frame 9; step 0; c; c; bt' plain.elf
said "did you mean 'break'" "did you mean 'square'" 'no code at line 9999' "did you mean 'subject.c'" \
  "did you mean 'grid'" 'is missing' "no member 'no'" 'from 0,0 to 3,3' 'not a number' 'the first cycle' \
  'no breakpoint 7' "the command is 'backtrace'" 'no memory at 0x0' "'watch EXPRESSION" 'missing' \
  "'print EXPRESSION'" 'frames are 0 to' '1 or more' 'has ended' 'has no work'
status=125 debug '' plain.elf --check-races
said 'run those apart'

# A script as an editor on Windows saves it.
debug $'\xef\xbb\xbf# a comment\r\nbreak main\r\n\r\ninfo breakpoints\r\nc\r' plain.elf
said 'breakpoint 1 in main' 'breakpoint 1 in main' 'is running in main'

# Ctrl-C comes back to the prompt.
mkfifo pipe
paag-sim --debug -q plain.elf -- spin <pipe 2>transcript &
exec 3>pipe
printf 'break %d\nc\ndelete\nc\n' "$(line hangs)" >&3
until [[ $(grep -c '^(paag) c' transcript) == 2 ]]; do sleep 0.1; done
sleep 0.5
kill -INT $!
echo pes >&3
exec 3>&-
wait $! || fail 'Ctrl-C ended the session'
said interrupted 'PE(0,2): is running'

debug 'help step; help' plain.elf
while read -r command _; do
  grep -qE "^ *$command( |/|\$)" commands_used || fail "no test uses '$command'"
  grep -qE "\`${command}[ \`]" "$here/../../docs/debugging.md" || fail "the manual lacks '$command'"
done < <(grep -v '^(paag) ' transcript)
