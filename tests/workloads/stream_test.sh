#!/usr/bin/env bash
# The user's own numbers, and through them what paag-workload does for every workload.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

printf '3\n-1\n7.5\n0\n7.5\n' >clean.csv
printf '\xef\xbb\xbf"height"\r\n# a note\r\n3\r\n-1\r\n\r\n"7.5"\r\n 0 \r\n+75e-1' >'sävéd.csv'
printf '3 -1\t7.5  0 7.5\n' >row.txt
printf '"a, 1";b;c;d;e\n;;;;\n3;-1;7.5;0;7.5;\n' >sheet.csv
for file in clean.csv sävéd.csv row.txt sheet.csv; do
  passes stream --in "values=$file" -o sums.csv --out kept=kept.csv --stats stats.json -- threshold=0
  printed 'sum: 17'
  printed 'minimum: -1'
  printed 'index of the maximum: 2'
  holds sums.csv 3 2 9.5 9.5 17
  holds kept.csv 3 7.5 7.5
done
jq -e '.workload | .passed and .work == 5 and .size == "own" and .figures.maximum == 7.5' stats.json

# A sum that overflows is a wrong result.
printf '3e38\n3e38\n' >huge.csv
ends 1 stream --in values=huge.csv -o lost.csv --stats stats.json
grep -q 'stream fails its check: error of the sums' err || fail "no reason"
[[ ! -e lost.csv ]] || fail "a wrong result was saved"
jq -e '.status == 1 and .workload.passed == false' stats.json
ends 0 stream --in values=huge.csv --check none --stats stats.json
jq -e '.workload.passed == null' stats.json
ends 124 stream --max-cycles 1000

passes stream --seed 5 && mv out first
passes stream --seed 5 && cmp out first
passes stream --seed 6 && { ! cmp -s out first || fail "the seed changes nothing"; }
passes stream --pes 2x3 --check rtl -- count=1000
grep -q 'the RTL agrees' out || fail "the RTL did not run"
ends 0 stream --help
grep -q -- '--in values=FILE' out || fail "no help"

printf '1,2\n3\n' >ragged.csv
printf '1\nnan\n' >nan.csv
printf '1,,2\n' >gap.csv
: >empty.csv
printf '#DIV/0!\n1\n' >failed.csv
printf '"1,234"\n"1,235"\n' >thousands.csv
refuses "failed.csv:1: '#DIV/0!' is not a number" stream --in values=failed.csv
refuses "thousands.csv:1: '1,234' is not a number" stream --in values=thousands.csv
refuses 'name one workload'
refuses "did you mean 'stream'" straem
refuses 'ragged.csv:2: each row must have 2 numbers' stream --in values=ragged.csv
refuses "nan.csv:2: 'nan' is not a finite number" stream --in values=nan.csv
refuses "gap.csv:1: '' is not a number" stream --in values=gap.csv
refuses 'has no numbers' stream --in values=empty.csv
refuses "cannot read 'missing.csv'" stream --in values=missing.csv
refuses "'value' is no input of stream; give values" stream --in value=clean.csv
refuses "'sums' is given two files" stream -o a.csv --out sums=b.csv
refuses 'named twice' stream --in values=clean.csv --stats clean.csv
refuses 'cannot write' stream -o missing/a.csv
refuses "'huge' is no value of --size; give one of small, medium, large" stream --size huge
refuses "'cuont' is no parameter of stream" stream -- cuont=5
refuses 'count must be from 1 to' stream -- count=0
refuses 'count must be a whole number' stream -- count=1.5
refuses 'more than is left of memory.heap_mib' stream --size large --set memory.heap_mib=1
