#!/usr/bin/env bash
# Compares random loops with plain C.
# Usage: random_test.sh BUILD paag|pocl FIRST_SEED COUNT [OPTION OF paag-parac...]
# shellcheck source=tests/parac/common.sh
source "$(dirname "$0")/common.sh"
device=$2 first=$3 end=$(($3 + $4))
shift 4

cc "$here/random_parac.c" -o generate
host_flags=(-w -ffp-contract=off)
for ((seed = first; seed < end; seed += 10)); do
  ./generate "$seed" $((end - seed < 10 ? end - seed : 10)) >random.parac
  make_program random.parac -I "$here" "$@"
  "on_$device" ./random || fail "the program for the seeds from $seed"
done
echo "Seeds $first to $((end - 1)) equal plain C."
