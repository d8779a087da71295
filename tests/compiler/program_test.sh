#!/usr/bin/env bash
# At every level of optimisation, SOURCE must print on the simulator what it prints on the host.
# usage: program_test.sh BIN HOST_COMPILER SOURCE
set -euo pipefail
bin=$1 host_compiler=$2 source=$3
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$host_compiler" -w -O1 -foptimize-sibling-calls -ffp-contract=off "$source" -lm -o "$work/host"
"$work/host" >"$work/expected"
[[ -s $work/expected ]]
for level in -O0 -O1 -O2 -O3 -Os; do
  echo "$level"
  "$bin/paag-cc" -w $level -ffp-contract=off -mllvm -verify-machineinstrs "$source" -o "$work/elf"
  "$bin/paag-sim" "$work/elf" --pes 1x1 | diff "$work/expected" -
done
