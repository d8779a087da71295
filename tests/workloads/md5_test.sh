#!/usr/bin/env bash
# Digests from md5sum, and keys whose letters reach past each word of the block.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

digest() { printf %s "$1" | md5sum; }
{ digest cab && digest cat && digest bbb | tr a-f A-F; } | sed 's/$/\r/' >digests
passes md5 --in digests=digests -o keys -- letters=3 length=3
printed 'digests found: 2'
printf '%s  cab\n%s  bbb\n' "$(digest cab | cut -c-32)" "$(digest bbb | cut -c-32)" | cmp - keys
for length in 1 4 8 12; do passes md5 --pes 1x3 -- letters=2 length=$length; done

echo 12345 >short
refuses "short:1: '12345' is not an MD5 digest" md5 --in digests=short
refuses 'there may be 1,000,000,000 at most' md5 -- letters=62 length=8
