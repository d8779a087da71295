# shellcheck shell=bash
# For the tests that are scripts: a folder of their own, and the build in $1.
set -euo pipefail
build=$1
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
export PATH=$build/bin:$PATH XDG_CACHE_HOME=$folder/cache

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# expect STATUS PATTERN COMMAND...: the pattern is for all that the command prints.
expect() {
  local status=0
  timeout 120 "${@:3}" >said 2>&1 || status=$?
  [[ $status == "$1" ]] || fail "${*:3} gave status $status: $(cat said)"
  grep --quiet --extended-regexp -- "$2" said || fail "${*:3} did not say '$2': $(cat said)"
}
