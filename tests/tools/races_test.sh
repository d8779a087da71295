#!/usr/bin/env bash
# --check-races names both lines of each planted race, and nothing in their mended forms or in the
# examples. Usage: races_test.sh BUILD_FOLDER
set -euo pipefail
PATH=$(realpath "$1")/bin:$PATH
here=$(realpath "$(dirname "$0")")
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
export XDG_CACHE_HOME=$PWD

fail() {
  echo "$1" >&2
  cat report >&2
  exit 1
}

paag-cc -O1 -g "$here/planted_races.c" -o races.elf
for options in --mode=mimd --mode=simd '--engine=reference --pes=2x6'; do
  read -ra words <<<"$options"
  for race in {1..11}; do
    status=0
    paag-sim races.elf --check-races "${words[@]}" -- "$race" 2>report || status=$?
    ((status == 122)) || fail "race $race with $options gave status $status"
    mapfile -t lines < <(grep -n "// $race\$" "$here/planted_races.c" | cut -d: -f1)
    grep -F "planted_races.c:${lines[0]})" report | grep -qF "planted_races.c:${lines[1]})" ||
      fail "race $race with $options does not name lines ${lines[*]}"
    paag-sim races.elf --check-races "${words[@]}" -- "$race" mended 2>report ||
      fail "race $race is reported with $options though it is mended"
  done
done
paag-sim races.elf --check-races -- 4 2>report || grep -q 'no release' report || fail 'no cause'
paag-sim races.elf --check-races -- 5 2>report || grep -q 'no acquire' report || fail 'no cause'

cat >library.c <<'END'
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void work(void* unused) {
  for (int round = 0; round < 3; ++round) {
    char* text = realloc(strdup("?"), 40 + paag_id());
    snprintf(text, 40, "%f %d %.2f", strtod("2.5", 0), rand(), paag_reduce_fadd(PAAG_ROW, 1));
    puts(text);
    free(text);
  }
}
int main(void) { paag_parallel(work, 0); }
END
paag-cc -O2 library.c -o library.elf
for options in --mode=simd --threads=2; do
  paag-sim library.elf --check-races $options >output 2>report || fail 'the C library has a race'
done

{
  printf 'P5 37 23 255\n'
  head -c $((37 * 23)) races.elf
} >picture.pgm
while read -r example; do
  paag-cc -O2 -g "$example" -o example.elf 2>report || fail "$example does not compile"
  words=(--pes 3x6)
  if grep -q 'paag_image src' "$example"; then words+=(--in src=picture.pgm); fi
  if [[ $example == */crossover.c ]]; then words+=(-- diverge 20); fi
  for mode in mimd simd; do
    # Checking changes no counter.
    paag-sim example.elf --mode=$mode --stats plain.json "${words[@]}" >output 2>report || fail "$example fails"
    paag-sim example.elf --mode=$mode --stats checked.json --check-races "${words[@]}" >output 2>report ||
      fail "$example has a race in $mode"
    cmp <(jq 'del(.host)' plain.json) <(jq 'del(.host)' checked.json)
  done
done < <(grep -rlE --include='*.c' --exclude-dir=openvx '<paag.h>|pragma paag' "$here/../../examples")
