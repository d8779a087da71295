#!/usr/bin/env bash
# A machine with a closed form, and models that LIBSVM's own program reads.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# Two samples with the kernel value 1/2 get the weights 1 / (1 - 1/2) and its negative.
printf -- '-1 1:1\n+1 1:2\n' >pair
passes svm --in training=pair --out model=model -- cost=10 gamma=0.69314718
awk '/:/ { sum += ($1 - ($2 == "1:2" ? 2 : -2)) ^ 2; n++ } END { exit !(n == 2 && sum < 1e-9) }' model ||
  fail "wrong weights: $(cat model)"

# Four classes in a chequerboard, with repeated samples, some of which disagree.
points() {
  awk -v n="$1" -v step="$2" 'BEGIN { for (i = 0; i < n; i++) {
    x = i * step % 1; y = i * 0.569840 % 1
    print 2 * int(2 * x) + int(2 * y) - 1, "1:" x, "3:" y } }'
}
{ points 90 0.754877 && points 3 0.754877 && echo '2 1:0 3:0'; } >training
points 50 0.414213 >queries
passes svm --in training=training --in queries=queries -o ours --out model=model -- gamma=8 cost=4
svm-predict -q queries model theirs
cmp ours theirs
passes svm --mode simd --pes 2x3 -- features=77 samples=30 queries=5

printf '1 1:1\n1 1:2\n' >alike
refuses 'from 2 to 64 different labels, and have 1' svm --in training=alike
refuses 'has not converged in 3 iterations' svm -- iterations=3
