#!/usr/bin/env bash
# A sweep that is stopped at any moment loses no finished row, and repeats none.
# shellcheck source=tests/sweep/common.sh
source "$(dirname "$0")/common.sh"

cat >sweep.toml <<'END'
[[workload]]
command = "./counted {dram.latency}"
[axes]
dram.latency = { from = 1, to = 24 }
END
expect 0 '24 new' paag-sweep sweep.toml -o whole
# From here on, only the sweep's own folder remembers.
forget() { rm -rf "$XDG_CACHE_HOME/paag/results"; }
finished() { find parts/runs -name '*.json' ! -name stats.json -printf '%f\n' | sed 's/.json$//'; }

# The runs of finished rows must not start again.
RANDOM=1
: >started
mkdir -p parts/runs
for _ in {1..8}; do
  forget
  finished >keys
  before=$(wc -l <started)
  paag-sweep -q sweep.toml -o parts -j 2 &
  await 'a run' has_started $((before + 1 + RANDOM % 4))
  sleep "0.0$((RANDOM % 10))$((RANDOM % 10))"
  kill -KILL $! 2>/dev/null || true
  wait $! 2>/dev/null || true
  grep --fixed-strings --file keys whole/results.csv | cut -d, -f2 >known || true
  if tail -n +$((before + 1)) started | grep --line-regexp --file known; then fail 'those rows ran again'; fi
  (($(finished | wc -l) < 19)) || break
done
known=$(finished | wc -l)
((known > 0)) || fail 'no run finished before a kill'
forget
expect 0 "$((24 - known)) new, $known known" paag-sweep sweep.toml -o parts
cmp whole/results.csv parts/results.csv

# A record that a power cut has emptied is made again.
forget
: >"parts/runs/$(finished | sed -n 1p).json"
expect 0 '1 new, 23 known' paag-sweep sweep.toml -o parts

# SIGTERM, as Ctrl-C does, leaves the finished rows in all three files and nothing running.
forget
: >started
echo 3 >hold
paag-sweep sweep.toml -o stopped -j 1 2>log &
await 'the fourth run' has_started 4
expect 125 'another paag-sweep is at work' paag-sweep sweep.toml -o stopped
child=$(pgrep --parent $!)
kill -TERM $!
status=0
wait $! || status=$?
[[ $status == 143 && ! -e /proc/$child ]] || fail "status $status: $(cat log)"
holds stopped 'length == 3'
cmp stopped/results.csv <(head -4 whole/results.csv)
grep --quiet 'was interrupted' stopped/report.html
