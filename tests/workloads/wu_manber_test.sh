#!/usr/bin/env bash
# Matches found by hand and by grep, for each size of block.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

printf 'ushers say shehe' >text
printf '\xef\xbb\xbfhe\r\nshe\r\n\r\nhers\r\nhe\r\nhis' >patterns
passes wu-manber --in text=text --in patterns=patterns -o found
holds found 1:she 2:he 2:hers 11:she 12:he 14:he

# None of these overlaps itself or another, so grep finds them all. They cross tiles' borders.
seq 10000 16000 >numbers
for words in '7' '23 45' '123 4567' '1234 15999' '10000 16000'; do
  tr ' ' '\n' <<<"$words" >patterns
  passes wu-manber --in text=numbers --in patterns=patterns -o found --mode simd
  while read -r pattern; do grep -boF "$pattern" numbers; done <patterns | sort -n | cmp - found
done

printf 'a%.0s' {1..4000} >same
head -c 100 same >long
passes wu-manber --in text=same --in patterns=long
printed 'matches: 3901'
passes wu-manber --in text=text --in patterns=long
printed 'matches: 0'

: >empty
refuses 'needs both' wu-manber --in text=text
refuses "'empty' has 0 patterns" wu-manber --in text=text --in patterns=empty
