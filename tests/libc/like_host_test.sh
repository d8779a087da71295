#!/usr/bin/env bash
# Serial code must print what the host prints, and so must each worker, in whole lines.
# Usage: like_host_test.sh HOST_PROGRAM PAAG_SIM ELF MODE
set -euo pipefail

rows=2 cols=3
expected=$("$1")
[[ -n $expected ]]
lines=$(wc -l <<<"$expected")
actual=$("$2" "$3" -q --mode="$4" --pes "${rows}x$cols")

diff <(echo "$expected") <(head -n "$lines" <<<"$actual")
diff <(for ((worker = 0; worker < rows * cols; worker++)); do echo "$expected"; done | sort) \
  <(tail -n +"$((lines + 1))" <<<"$actual" | sort)
