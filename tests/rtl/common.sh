# shellcheck shell=bash
# What the tests of paag-cosim share. Their first argument is the folder of the programs.
set -euo pipefail
PATH=$(realpath "$1"):$PATH
shift
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "FAILED: $*" >&2
  cat "$work/err" >&2
  exit 1
}

# A grey picture with edges in it.
write_picture() {
  {
    echo "P2 $1 $2 255"
    for ((i = 0; i < $1 * $2; i++)); do echo $((i * i % 251)); done
  } >"$3"
}
