#!/usr/bin/env bash
# Each example must give its serial form's result on every array, and be as much faster as
# docs/pipelines.md says. Prints the rows of that page's table. usage: examples_test.sh BIN
set -euo pipefail
bin=$1
top=$(dirname "$0")/../..
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Prints the cycles an iteration. The first run of an example sets the result for the others.
run() {
  "$bin/paag-sim" "$work/$1.elf" "${@:2}" 2>"$work/summary" >"$work/output"
  [[ -e $work/expected ]] || head -n 1 "$work/output" >"$work/expected"
  head -n 1 "$work/output" | diff "$work/expected" - >&2 || exit 1
  awk 'NR == 2 { print $1 }' "$work/output"
}

check() {
  local name=$1 pes=$2 least_speedup=$3 source=$top/examples/pipelines/$1.c
  local level serial=() cycles=() shape fastest
  rm -f "$work/expected"
  for level in -O2 -O3; do
    "$bin/paag-cc" $level -fno-pipelines "$source" -o "$work/serial.elf"
    serial+=("$(run serial --pes 1x1)")
  done
  "$bin/paag-cc" -O2 -Wall -Wextra -Werror "$source" -o "$work/pipeline.elf" 2>"$work/report"
  serial+=("$(run pipeline --pes 1x1)")
  fastest=$(printf '%s\n' "${serial[@]}" | sort -n | head -n 1)
  for shape in 1x2 2x2 "$pes"; do cycles+=("$(run pipeline --pes "$shape")"); done
  run pipeline --pes 3x3 --mode=simd >/dev/null
  run pipeline --pes 9x5 --threads 2 >/dev/null
  awk -v least="$least_speedup" -v estimate="$(grep -Pom 1 'about \K[0-9.]+' "$work/report")" '{
    printf "| `%s.c` | %s | %s | %s | %s on %s | %.1f | %s |\n", $1, $2, $3, $4, $5, $6, $2 / $5, estimate
    exit $2 / $5 < least
  }' <<<"$name $fastest ${cycles[*]} $pes"
}

check equalizer 2x4 5
check alignment 2x4 5
check transcoder 2x4 5
check tone_map 4x4 11
