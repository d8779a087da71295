#!/usr/bin/env bash
# Runs programs on the RTL in both modes. Each must show no difference, and give the status, output,
# picture and statistics of paag-sim.
# Usage: examples_test.sh BIN FILE.c... -- RUN OPTIONS
# shellcheck source=tests/rtl/common.sh
source "$(dirname "$0")/common.sh"

programs=()
while [[ $1 != -- ]]; do
  programs+=("$1")
  shift
done
shift
write_picture 37 23 "$work/in.pgm"

for program in "${programs[@]}"; do
  paag-cc -O2 -g "$program" -o "$work/a.elf"
  for mode in mimd simd; do
    for tool in sim cosim; do
      mkdir -p "$work/$tool"
      rm -f "$work/$tool"/*
      files=(--stats "$work/stats.json")
      if grep -q '^paag_image src, dst' "$program"; then
        files+=(--in "src=$work/in.pgm" --out "dst=$work/$tool/out.png")
      fi
      status=0
      "paag-$tool" "$work/a.elf" --mode=$mode "${files[@]}" "$@" >"$work/$tool/out" 2>"$work/err" ||
        status=$?
      ((status == 0 || status == 124)) || fail "paag-$tool $program, $mode, has status $status"
      jq 'del(.host, .router_hops)' "$work/stats.json" >"$work/$tool/stats"
    done
    diff -r "$work/sim" "$work/cosim" || fail "$program, $mode, differs from paag-sim"
    [[ $(jq -r .host.engine "$work/stats.json") == rtl ]] || fail "the statistics are not the RTL's"
    echo "$(basename "$program") $mode: $(grep 'no difference in cycles' "$work/err")"
  done
done
