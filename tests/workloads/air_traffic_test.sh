#!/usr/bin/env bash
# An encounter worked out by hand, across the 180th meridian.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# a and b fly head-on along the equator at 0.002 degrees a second. They are 1.3 degrees apart at
# time 1000, so they meet at 1325, and are within 5 miles (0.083 degrees) from 1304.2. c flies
# above b. d is heard once.
awk 'BEGIN {
  print "time,icao24,lat,lon,callsign,baroaltitude\r"
  print "1000,d,0,180,,10000\r"
  for (t = 40; t >= 0; t -= 10) {
    printf "%d,a,0,%.4f,AAA1  ,10000\r\n", 1000 + t, 179.35 + 0.002 * t
    printf "%d,b,0,%.4f,,10000\r\n", 1000 + t, -179.35 - 0.002 * t
    printf "%d,c,0,%.4f,,10305\r\n", 1000 + t, -179.35 - 0.002 * t
    printf "%d,e,,,,\r\n", 1000 + t
  } }' >reports.csv
passes air-traffic --in reports=reports.csv --out conflicts=found.csv -o map.png -- look-ahead=270
printed 'conflicts: 1'
grep -q '^1040,a,b,270.0,' found.csv || fail "not the last scan alone: $(cat found.csv)"
passes air-traffic --in reports=reports.csv --out conflicts=found.csv -- look-ahead=400
awk -F, 'NR > 1 { n++; bad += ($1 + $4 - 1325) ^ 2 > 1 || $5 > 0.05 } END { exit n != 3 || bad }' \
  found.csv || fail "not three warnings of the meeting: $(cat found.csv)"
passes air-traffic --in reports=reports.csv -- look-ahead=400 vertical=1100
printed 'conflicts: 9'
sed '1s/^time/Time,LastPosUpdate/; 2,$s/^/2000,/; 2i# a note' reports.csv >stale.csv
passes air-traffic --in reports=stale.csv --out conflicts=same.csv -- look-ahead=400
cmp found.csv same.csv
passes air-traffic --pes 1x2 -- flights=200 scans=3 horizontal=60 vertical=5000

sed '1s/lat/latitude/' reports.csv >heading.csv
sed '2s/,180,/,200,/' reports.csv >far.csv
sed '2s/^1000/99999999/' reports.csv >late.csv
refuses "heading.csv:1: no column is headed 'lat'" air-traffic --in reports=heading.csv
refuses 'far.csv:2: lon is 200' air-traffic --in reports=far.csv
refuses 'give a longer period' air-traffic --in reports=late.csv
