#!/usr/bin/env bash
# --trace and --report through a host library. Usage: libraries_test.sh BUILD_FOLDER
# shellcheck source=tests/traces/common.sh
source "$(dirname "$0")/common.sh"

convert -seed 1 -size 64x48 plasma: -depth 8 photo.pgm
PAAG_OPTIONS='--pes 2x3 --stats plain.json' vx-edges photo.pgm edges.pgm
PAAG_OPTIONS='--pes 2x3 --stats stats.json --trace run.log --report run.html' vx-edges photo.pgm edges.pgm
same_counters plain.json stats.json
(($(grep -vc '^#' run.log) == $(jq .instructions stats.json))) || fail "the log lacks instructions"
grep -q "<td>PE(1,2)</td><td data-value=\"$(jq '.pes[5].instructions' stats.json)\">" run.html ||
  fail "the page lacks a PE's instructions"

PAAG_OPTIONS='--pes 2x3 --trace run.json' vx-edges photo.pgm edges.pgm
holds run.json "[.traceEvents[] | select(.cat == \"launch\")] | length == $(jq '.launches | length' stats.json)"

for options in --debug '--report missing/run.html' '--trace same.json --stats same.json'; do
  PAAG_OPTIONS=$options expect 1 'for paag-sim|cannot write|named twice' vx-edges photo.pgm edges.pgm
done
