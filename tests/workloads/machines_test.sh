#!/usr/bin/env bash
# A workload's small input passes on several machines in both modes, and with each of its choices.
# Usage: machines_test.sh BIN FOLDER
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"
name=${1//_/-}

# Methods are different programs, so each gets every machine.
choices=$(paag-workload --list | grep "^$name " | { grep -Eo '\[[a-z_-]+=[^]]*\]' || true; } | tr -d '[]')
mapfile -t methods < <(sed -n '/^method=/s/|/\nmethod=/gp' <<<"$choices")
for method in "${methods[@]:-}"; do
  for pes in 1x1 3x5 4x4 8x8; do
    for mode in mimd simd; do passes "$name" --pes $pes --mode $mode -- ${method:+"$method"}; done
  done
  passes "$name" --pes 2x3 --threads 3 --seed 2 -- ${method:+"$method"}
  passes "$name" --pes 2x2 --check-races --seed 3 -- ${method:+"$method"}
done

for choice in $choices; do
  [[ $choice != method=* ]] || continue
  IFS='=|' read -ra words <<<"$choice"
  for word in "${words[@]:2}"; do
    for mode in mimd simd; do passes "$name" --pes 3x5 --mode $mode -- "${words[0]}=$word"; done
  done
done
