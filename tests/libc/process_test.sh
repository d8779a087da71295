#!/usr/bin/env bash
# Checks how process.c begins, reads and ends. Usage: process_test.sh PAAG_SIM ELF MODE
set -euo pipefail

simulate=("$1" "$2" --mode="$3" --pes 2x2 --)
source=$(dirname "$0")/process.c
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# expect STATUS OUTPUT MESSAGE_PATTERN ARGUMENTS...
expect() {
  local status=0 output
  output=$("${simulate[@]}" "${@:4}" 2>"$work/messages") || status=$?
  if [[ $status != "$1" || $output != "$2" || $(<"$work/messages") != *$3* ]]; then
    echo "'${*:4}' gave status $status and '$output', not $1 and '$2' with '$3' in:"
    cat "$work/messages"
    exit 1
  fi
}

place_of() {
  echo "process.c:$(grep -n "line of the $1" "$source" | cut -d: -f1)"
}

expect 3 'constructors 12 handler destructor' '' exit
expect 122 'unfinished line' "assertion \"paag_id() == 0\" failed*$(place_of assertion)" assert
expect 122 '' "$(place_of fault)" fault
expect 122 '' "$(place_of 'null body')" null-body
expect 7 'sum 4321, then -2' '' read < <(printf '1 20 300 4000')

echo private >"$work/file"
expect 7 'no files' '' open "$work/file"
[[ $(<"$work/file") == private ]]
