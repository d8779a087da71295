#!/usr/bin/env bash
# What docs/limits.md rules out is refused at little cost. Usage: limits_test.sh BUILD_DIR
examples=$(realpath "$(dirname "$0")/../../examples")
# shellcheck source=tests/render/common.sh
source "$(dirname "$0")/../render/common.sh"

# PATTERN COMMAND...: one that read or wrote all that it was asked to would need far more memory.
refused() {
  expect 125 "$1" /usr/bin/time --quiet --format %M --output kib "${@:2}"
  (($(<kib) < 500 * 1024)) || fail "${*:2} took $(<kib) KiB to refuse"
}

paag-cc -O2 "$examples/edges.c" -o edges.elf
truncate --size $((2 ** 31 + 1)) huge.{elf,o,s,c,png}
for command in 'paag-sim huge.elf' 'paag-objdump huge.o' 'paag-as huge.s' 'paag-cc huge.o' \
  'paag-cc huge.c' 'paag-sim edges.elf --in src=huge.png'; do
  read -ra words <<<"$command"
  refused 'larger than 2,147,483,648 bytes|too large' "${words[@]}"
done
truncate --size $((2 ** 30 + 1)) huge.obj
refused 'larger than 1,073,741,824 bytes' paag-render huge.obj -o frame.png
refused 'larger than 1,048,576 bytes' paag-sim edges.elf --config /dev/zero
printf 'a.%.0s' {1..100000} | sed 's/$/a = 1/' >deep.toml
refused 'up to 10,000 dots' paag-sim edges.elf --config deep.toml
refused 'up to 10,000 dots' paag-sim edges.elf --technology deep.toml
refused 'up to 10,000 dots' paag-sweep deep.toml --list
printf 'a.%.0s' {1..10000} | sed 's/$/a = 1/' >deepest.toml
refused 'unknown setting' paag-sim edges.elf --config deepest.toml

printf 'P5\n16385 16384\n255\n' >wide.pgm
refused '16385x16384 pixels; the most is' paag-sim edges.elf --in src=wide.pgm
refused 'from 1x1 to 64x64|from 1 to 64' paag-sim edges.elf --pes 65x1
refused 'threads' paag-sim edges.elf --threads 9

for source in '.data; .zero 4000000000' '.bss; .zero 0x100000004' '.data; .p2align 31; .byte 1'; do
  echo "$source" >large.s
  refused 'does not fit' paag-as large.s
done
for variable in 'a[1 << 29]' 'a[0x1c000001] = {1}'; do
  echo "int $variable; int main(void) { return a[5]; }" >large.c
  refused 'does not fit' paag-cc large.c
done
