# shellcheck shell=bash
# What the tests of paag-workload share. They run in an empty folder.
# shellcheck source=tests/rtl/common.sh
source "$(dirname "$0")/../rtl/common.sh"
cd "$work" || exit

# ends STATUS ARGUMENT...: runs paag-workload, and leaves what it printed in `out` and `err`.
ends() {
  local status=0
  paag-workload "${@:2}" >out 2>err || status=$?
  ((status == $1)) || fail "status $status, not $1, from: ${*:2}"
}

passes() {
  ends 0 "$@"
  grep -q '^passed: ' out || fail "no verdict from: $*"
}

# refuses PATTERN ARGUMENT...
refuses() {
  ends 125 "${@:2}"
  grep -Eq -- "$1" err || fail "no '$1' from: ${*:2}"
}

# The last run printed this whole line.
printed() {
  grep -Fqx -- "$1" out || fail "no line '$1' in: $(cat out)"
}

# holds FILE WORD...: the file has just these, parted by commas or line ends.
holds() {
  [[ $(tr ',\n' '  ' <"$1") == "${*:2} " ]] || fail "$1 does not hold '${*:2}' but: $(cat "$1")"
}
