# shellcheck shell=bash
# What the debugger's tests share. Their argument is the folder of the programs.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
here=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export XDG_CACHE_HOME=$PWD
cp "$here/subject.c" .

fail() {
  cat transcript >&2
  echo "FAILED: $*" >&2
  exit 1
}

# The number of the line of subject.c whose comment is this word.
line() { grep -n "// $1\$" subject.c | cut -d: -f1; }

# debug 'COMMAND; COMMAND' ARGUMENTS... must end with $status, by default 0.
debug() {
  local got=0
  tr ';' '\n' <<<"$1" >>commands_used
  tr ';' '\n' <<<"$1" | paag-sim --debug -q "${@:2}" >output 2>transcript || got=$?
  ((got == ${status:-0})) || fail "status $got"
}

# The last session said these, in this order.
said() {
  local rest part
  rest=$(grep -v '^(paag) ' transcript)$'\n'
  for part; do
    [[ $rest == *"$part"* ]] || fail "'$part' is missing, or out of order"
    rest=${rest#*"$part"}
  done
}

# The cycles at which it stopped.
stops() { sed -n 's/^cycle \([0-9,]*\):.*/\1/p' transcript | tr -d ,; }
