#!/usr/bin/env bash
# At every level of optimisation, SOURCE must print on the simulator what it prints on the host.
# usage: program_test.sh BIN HOST_COMPILER SOURCE
set -euo pipefail
bin=$1 host_compiler=$2 source=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

options=(-w -ffp-contract=off)
[[ $source == *.c ]] || options+=(-std=c++20)

"$host_compiler" "${options[@]}" -O1 -foptimize-sibling-calls "$source" -lm -o "$work/host"
"$work/host" >"$work/expected"
[[ -s $work/expected ]]
levels=(-O0 -O1 -O2 -O3 -Os '-O2 -flto')
if grep -q '^// SLOW TO COMPILE' "$source"; then levels=(-O0 '-O2 -flto'); fi
for level in "${levels[@]}"; do
  echo "$level"
  # shellcheck disable=SC2086  # a level may be two options
  "$bin/paag-cc" "${options[@]}" $level -mllvm -verify-machineinstrs "$source" -o "$work/elf"
  "$bin/paag-sim" "$work/elf" --pes 1x1 | diff "$work/expected" -
done
