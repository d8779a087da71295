#!/usr/bin/env bash
# What paag-cc says about marked loops, and where they then run. usage: reports_test.sh BIN
set -euo pipefail
PATH=$1:$PATH
here=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
set -E

# Clang prints whatever differs from the expectations in the comments.
for source in reports.c bad_pragmas.c; do
  diff /dev/null <(paag-cc -O2 -c -Xclang -verify "$here/$source" 2>&1 || true)
done

# The program checks its results; its launches show which loops ran as pipelines.
paag-cc -O2 -g -w "$here/running.c" -o running.elf
for shape in 1x1 1x3 4x4; do paag-sim running.elf --pes $shape --check-races --stats $shape.json; done
launched() { jq --compact-output '[.launches[].name]' "$1.json"; }
[[ $(launched 1x1) == '["on_workers"]' ]]
[[ $(launched 1x3) == '["pipeline","pipeline","pipeline","pipeline","on_workers"]' ]]
[[ $(launched 4x4) == '["pipeline","pipeline","pipeline","pipeline","pipeline","on_workers"]' ]]

status=0
paag-sim running.elf -- null 2>said || status=$?
((status == 122))
grep -q "running.c:$(grep -n 'null faults here' "$here/running.c" | cut -d: -f1)" said

paag-cc -O2 -flto -w "$here/running.c" -o whole.elf
paag-sim whole.elf --stats whole.json
[[ $(launched whole) == "$(launched 4x4)" ]]

example=$here/../../examples/pipelines/tone_map.c
paag-cc -c "$example" 2>said
grep -qF 'this loop runs serially: pipelines need -O1 or higher' said
for option in -w -fno-pipelines; do [[ -z $(paag-cc -O2 -c $option "$example" 2>&1) ]]; done
paag-cc -E "$example" | grep -F '#pragma paag pipeline stages(4)' >/dev/null

paag-cc -O2 -c -w --pipeline-dot=drawings "$example"
dot -Tsvg drawings/tone_map-*.dot >picture.svg
(($(grep -c 'class="cluster"' picture.svg) == 4))
grep -qF '(bottleneck)' picture.svg

# A slower divider shows in the estimate.
printf '[pe]\nfloat_divide_latency = 100\n' >slow.toml
paag-cc -O2 -c --config slow.toml "$example" 2>said
grep -Eq 'against 6[0-9][0-9]\.[0-9] on one PE' said
