#!/usr/bin/env bash
# The user's matrices, and shapes that end inside a tile or a chain.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

printf '1,2,3\n4,5,6\n' >a.csv
printf '7 8\n9 10\n11 12\n' >b.txt
for method in tiled systolic; do
  passes matmul --in a=a.csv --in b=b.txt -o c.csv -- method=$method
  holds c.csv 58 64 139 154
  passes matmul --pes 2x2 -- method=$method m=1 k=1 n=1
  passes matmul --pes 2x3 -- method=$method m=301 k=33 n=25
  passes matmul --pes 5x2 --mode simd -- method=$method m=9 k=257 n=13
done
passes matmul --pes 2x2 --set channel.depth=1 --set pe.scratchpad_kib=2 -- method=systolic m=20 k=21
refuses 'has 3 columns, so .* must have as many rows, not 2' matmul --in a=a.csv --in b=a.csv
refuses 'give both' matmul --in a=a.csv
ends 122 matmul --set pe.scratchpad_kib=8
grep -q 'raise pe.scratchpad_kib' err || fail "no way out"
