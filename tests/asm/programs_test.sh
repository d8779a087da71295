#!/usr/bin/env bash
# Runs paag-as and paag-objdump as a user does. Usage: programs_test.sh BIN_FOLDER
set -euo pipefail

PATH=$1:$PATH
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# refused MESSAGE COMMAND...
refused() {
  local status=0
  "${@:2}" 2>message || status=$?
  if [[ $status != 125 ]] || ! grep -qF -- "$1" message; then
    echo "'${*:2}' gave status $status and: $(<message)"
    exit 1
  fi
}

mkdir source
echo '.set answer, 42' >source/constants.s
printf '.include "constants.s"\nmovi r1, answer\n' >source/good.s
paag-as -g source/good.s
paag-objdump -d good.o | grep -F '7810002a  movi r1, 42'

cp good.o before.o
printf 'nop\nmovi r1\n' >bad.s
refused 'paag-as: bad.s:2:1: error: too few operands' paag-as bad.s -o good.o
cmp good.o before.o

printf '.include "loop.s"\n.include "loop.s"\n' >loop.s
refused 'does a file include itself?' paag-as loop.s
# No count says how much these macros expand to.
printf '.macro grow n\n.if \\n\ngrow \\n-1\ngrow \\n-1\n.endif\n%9999s\n.endm\ngrow 18\n' '' >grow.s
refused 'grow.s: repetitions and macros may expand to 64 MiB' paag-as grow.s
for directive in '.space 1 << 31' '.zero 1 << 40' '.org 1 << 29; .org 5 << 28; .org 1 << 31'; do
  echo "$directive" >vast.s
  refused "'.text' does not fit" paag-as vast.s
done
refused "cannot read 'missing.s'" paag-as missing.s
refused 'is the source' paag-as source/good.s -o source/good.s
refused "cannot write 'nowhere/good.o'" paag-as source/good.s -o nowhere/good.o
refused "'good.o' has a zero byte" paag-as good.o -o other.o
truncate --size 1000000 zeros
echo '.include "zeros"' >binary.s
refused "'zeros' has a zero byte" paag-as binary.s
echo '.incbin "zeros"' >binary.s
paag-as binary.s
truncate --size $((2 ** 31 + 1)) zeros
refused "'zeros' is larger than 2 GiB" paag-as binary.s
refused 'give one file' paag-as
refused "'--fast'" paag-as --fast bad.s
refused "'bad.s' is not an ELF file" paag-objdump -d bad.s
