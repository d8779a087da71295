#!/usr/bin/env bash
# Neighbours worked out by hand, and the formats of samples.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

printf '1 1:0\n1 2:1\n2 1:3 2:4\n2 1:6 2:8\n' >clean
printf '\xef\xbb\xbf+1\r\n# a note\r\n1\t2:1.0 \r\n\r\n2 1:3 2:4e0 # another\r\n2 1:6 2:8' >sävéd
printf 'x,y,class\r\n0,0,1\r\n0,1,1\r\n3,4,2\r\n6,8,2\r\n' >table.csv
printf '1 1:0\n1 1:6 2:8\n' >queries
for file in clean sävéd table.csv; do
  passes knn --in "training=$file" --in queries=queries -o labels --out neighbours=near.csv -- k=2
  holds labels 1 2
  holds near.csv query rank sample distance 1 1 1 0 1 2 2 1 2 1 4 0 2 2 3 5
  printed 'accuracy, %: 50'
done
passes knn --mode simd -- features=301 samples=41 queries=7 k=41

printf '1 2:1 1:1\n' >falling
printf '1.5 1:1\n' >fraction
printf '1 99999:1\n' >wide
printf '1,2\n' >commas
printf '1,2\n' >narrow.csv
refuses "falling:1: '1:1' is not INDEX:VALUE" knn --in training=falling
refuses 'fraction:1: the label is 1.5' knn --in training=fraction
refuses 'wide:1: there may be 8,192 features' knn --in training=wide
refuses 'name a table FILE.csv' knn --in training=commas
refuses "has 3 columns, but 'narrow.csv' has 2" knn --in training=table.csv --in queries=narrow.csv
refuses 'only 4 samples' knn --in training=clean
refuses 'add --in training=FILE' knn --in queries=queries
