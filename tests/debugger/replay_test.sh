#!/usr/bin/env bash
# Debugging changes no counter, and a cycle looks the same however it is reached and under either
# engine. Usage: replay_test.sh BIN
# shellcheck source=tests/debugger/common.sh
source "$(dirname "$0")/common.sh"

# Long enough to be translated, with a line that is seldom reached.
cat >hot.c <<'END'
#include <paag.h>
paag_buffer seed, result;
unsigned sums[64], rare;
static void work(void* unused) {
  unsigned sum = ((char*)seed.data)[paag_id() % 4];
  for (int i = 0; i < 12000; ++i) {
    sums[paag_id()] = sum = sum * 5 + (sum & 4 ? i : sums[paag_id()] >> 3);
    if (i % 4000 == 3999)
      __atomic_fetch_add(&rare, 1, __ATOMIC_RELAXED);
  }
}
int main(void) {
  paag_parallel(work, 0);
  result = (paag_buffer){sums, sizeof sums};
}
END
paag-cc -O2 -g hot.c -o hot.elf
echo abcd >seed
look='pes; pe 1,1; registers; counters'
RANDOM=1
for options in --mode=mimd --mode=simd --threads=2; do
  run=(hot.elf --pes 2x3 --in seed=seed "$options")
  paag-sim -q "${run[@]}" --stats plain.json --out result=plain.bin
  cycles=$(jq .cycles plain.json)

  moves=('cycle 777' 'back 333' 'stepi 5' step next reverse-stepi reverse-step 'pe 1,1' pes lanes 'p sums')
  script='break 9; continue; watch rare; continue'
  for _ in {1..20}; do script+="; ${moves[RANDOM % ${#moves[@]}]}"; done
  debug "$script; delete; continue; back 5000" "${run[@]}" --stats debugged.json --out result=debugged.bin
  cmp <(jq 'del(.host)' plain.json) <(jq 'del(.host)' debugged.json) || fail "a counter differs with $options"
  cmp plain.bin debugged.bin || fail "the result differs with $options"

  middle=$((cycles / 3 + RANDOM))
  debug "goto $middle; $look" "${run[@]}" --engine=reference
  sed -n '/(paag) pes/,$p' transcript >expected
  debug "break 9; c; goto $((middle + 999)); step; goto $middle; $look" "${run[@]}"
  sed -n '/(paag) pes/,$p' transcript | diff expected - || fail "cycle $middle differs with $options"

  # Breakpoints are met in translated loops, and at the same cycles on the way back.
  debug 'break 9 on 1,2; c; c; c; rc; rc' "${run[@]}"
  mapfile -t at < <(stops)
  ((at[0] < at[1] && at[1] < at[2] && at[3] == at[1] && at[4] == at[0])) || fail "the way back differs"
  debug 'break 9 on 1,2; watch result; c; c; c' "${run[@]}"
  [[ $(stops | xargs) == "${at[*]:0:3}" ]] || fail 'the interpreter stops elsewhere'
done

# Damaged debug information costs names and lines, not the session.
read -r first size < <(llvm-readelf-19 -SW hot.elf | sed -n 's/.* \.debug_info *[A-Z]* *[0-9a-f]* \([0-9a-f]*\) \([0-9a-f]*\).*/0x\1 0x\2/p')
for _ in {1..12}; do
  cp hot.elf damaged.elf
  for _ in 1 2 3; do
    printf '%b' "\\x$(printf %x $((RANDOM % 256)))" |
      dd of=damaged.elf bs=1 seek=$((first + RANDOM % size)) conv=notrunc status=none
  done
  debug 'break work; c; backtrace; locals; globals' damaged.elf --in seed=seed
  said 'breakpoint 1'
done
