#!/usr/bin/env bash
# The example platform runs the array on a memory of its own. Usage: platform_test.sh BUILD_FOLDER
set -euo pipefail
# When SystemC changes threads, AddressSanitizer drops the frames that it keeps off the stack.
export ASAN_OPTIONS=${ASAN_OPTIONS:-}:detect_stack_use_after_return=0
build=$(realpath "$1")
examples=$(realpath "$(dirname "$0")/../../examples")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export XDG_CACHE_HOME=$PWD SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1

platform() {
  "$build/examples/paag-example-platform" "$1" squares.elf "${@:2}" --stats run.json >output
}

expect() {
  [[ $2 == "$3" ]] || { echo "$1 is $2, not $3" >&2 && exit 1; }
}

"$build/bin/paag-cc" -O2 "$examples/platform/squares.c" -o squares.elf
sum=$((4096 * 4097 * (2 * 4096 + 1) / 6))

# A small bank has to write lines back while the program runs.
for options in '' '--pes=5x9 --mode=simd --set=bank.kib=1' '--threads=4 --set=cluster.epoch=100'; do
  read -ra words <<<"$options"
  platform 50 "${words[@]}"
  cycles=$(jq .cycles run.json)
  read -r _ got _ _ _ _ time unit <output
  expect "the sum with '$options'" "$got" "$sum;"
  expect 'the time of the done signal' "$time $unit" "$cycles ns"
done

# One PE waits for each of the 512 lines of numbers, and at most for every line that it reads.
for latency in 50 250; do
  platform $latency --pes 1x1
  cp run.json $latency.json
done
more=$(($(jq .cycles 250.json) - $(jq .cycles 50.json)))
reads=$(($(jq .events.dram_read_bytes 50.json) / 32))
expect "that 200 ns more cost $more cycles" $((more >= 200 * 512 && more <= 200 * reads)) 1
