#!/usr/bin/env bash
# Optimised or not, and without -g, SOURCE must fault at its line marked FAULT.
# usage: fault_test.sh BIN SOURCE
set -euo pipefail
bin=$1 source=$2
elf=$(mktemp)
trap 'rm -f "$elf"' EXIT

line=$(sed -n '/FAULT/=' "$source")
for level in -O0 -O2; do
  "$bin/paag-cc" -w $level "$source" -o "$elf"
  status=0
  report=$("$bin/paag-sim" "$elf" 2>&1) || status=$?
  echo "$level: status $status: $report"
  ((status == 122))
  grep -qw "${source##*/}:$line" <<<"$report"
done
