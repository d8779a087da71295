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

# same_pixels IMAGE IMAGE [FUZZ]
same_pixels() {
  compare -metric AE -fuzz "${3:-0}" "$1" "$2" null: 2>err || fail "$1 and $2 differ"
}

# between NAME LOW HIGH: a figure of the last run.
between() {
  awk -F ': ' -v name="$1" -v low="$2" -v high="$3" \
    '$1 == name && $2 >= low && $2 <= high { found = 1 } END { exit !found }' out ||
    fail "$1 is not from $2 to $3 in: $(cat out)"
}
