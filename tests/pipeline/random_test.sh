#!/usr/bin/env bash
# Random marked loops must print on every array what the host's compiler, which ignores the pragma,
# makes them print. usage: random_test.sh BIN FIRST_SEED COUNT
set -euo pipefail
bin=$1 first=$2 count=$3
here=$(dirname "$0")
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

batch=10
levels=(-O2 -O3 -O1 "-Os -g")
for ((seed = first; seed < first + count; seed += batch)); do
  "$bin/random_loops" "$seed" "$batch" >"$work/loops.c"
  cc -w -ffp-contract=off -I "$here" "$work/loops.c" -o "$work/host"
  "$work/host" >"$work/expected"
  read -ra level <<<"${levels[seed / batch % ${#levels[@]}]}"
  "$bin/paag-cc" "${level[@]}" -Wno-everything -ffp-contract=off -fverify-intermediate-code \
    -I "$here" "$work/loops.c" -o "$work/elf" 2>>"$work/report" || {
    tail "$work/report"
    exit 1
  }
  while read -ra machine; do
    if ! "$bin/paag-sim" "$work/elf" "${machine[@]}" 2>"$work/summary" | diff "$work/expected" -; then
      echo "seeds from $seed, ${level[*]}, ${machine[*]}"
      cat "$work/summary"
      exit 1
    fi
  done <<'END'
--pes 1x1
--pes 2x1 --set channel.depth=1
--pes 2x3 --mode=simd
--pes 9x1 --threads 3
--pes 4x4 --set pe.dcache_kib=1
--pes 5x7 --set channel.depth=64 --check-races
END
done

pipelined=$(grep -Ec 'remark: pipeline of [0-9]+ stages' "$work/report")
replicated=$(grep -c 'iterations are independent' "$work/report")
echo "Of $count loops, $pipelined were cut into stages and $replicated replicated."
((pipelined * 2 >= count && replicated * 20 >= count))
