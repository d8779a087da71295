# shellcheck shell=bash
# What the tests of paag-sweep share. Their argument is the build folder.
tests=$(realpath "$(dirname "$0")/..")
# shellcheck source=tests/render/common.sh
source "$tests/render/common.sh"

paag-cc -O2 "$tests/sweep/sum.c" -o sum.elf

# holds DIR FILTER: jq's filter must be true of the sweep's rows.
holds() {
  jq --exit-status ".rows | $2" "$1/results.json" >/dev/null ||
    fail "not true of $1: $2"$'\n'"$(cut -c-250 "$1/results.csv")"
}

# await WHAT COMMAND...: until it succeeds.
await() {
  for _ in {1..1200}; do
    if "${@:2}" >/dev/null 2>&1; then return; fi
    sleep 0.05
  done
  fail "waited in vain for $1"
}

# ./counted LABEL: notes the label in the file "started", and runs sum.elf. If the file "hold" has a
# number, the runs after that many wait until it is gone.
cat >counted <<'END'
#!/bin/bash
echo "$1" >>started
while [[ -e hold ]] && (($(wc -l <started) > $(cat hold))); do sleep 0.05; done
eval "exec paag-sim sum.elf $PAAG_OPTIONS"
END
chmod +x counted
touch started

has_started() { (($(wc -l <started) >= $1)); }
