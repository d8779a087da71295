# shellcheck shell=bash
# Sourced by the tests, whose first argument is the build folder. Leaves them in a scratch folder.
set -euo pipefail

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
export examples=$here/../../examples/parac
build=$(realpath "$1")
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export XDG_CACHE_HOME=$scratch/cache

# Usage: make_program FILE.parac [OPTION...]. Makes ./FILE.
make_program() {
  local name
  name=$(basename "$1" .parac)
  "$build/bin/paag-parac" "$@" -o out
  cc -Wall -Wextra -Wno-unused-parameter "${host_flags[@]}" -I"$(dirname "$1")" -I"$here" \
    "out/$name.c" -lOpenCL -lm -o "$name"
}
host_flags=(-Werror)

on_paag() { OCL_ICD_VENDORS=$build/lib/paag.icd "$@"; }
on_pocl() { OCL_ICD_VENDORS=/etc/OpenCL/vendors/pocl.icd "$@"; }

fail() {
  echo "FAILED: $*" >&2
  exit 1
}
