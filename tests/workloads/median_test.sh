#!/usr/bin/env bash
# The user's images, down to one pixel.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

echo 'P2 4 1 255 10 200 30 40' >row.pgm
passes median --in image=row.pgm -o clean.pgm -- window=3
echo 'P2 4 1 255 10 30 40 40' >expected.pgm
same_pixels clean.pgm expected.pgm

convert rose: rose.png
passes median --in image=rose.png -o clean.png --pes 2x3 -- window=7
convert rose.png -virtual-pixel edge -statistic median 7x7 expected.png
same_pixels clean.png expected.png

passes median -- width=1 height=1
passes median --mode simd -- width=2 height=150 window=7
passes median --set pe.scratchpad_kib=1
