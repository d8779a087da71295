#!/usr/bin/env bash
# One echo's place and brightness on the screen, from scans in files.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# Only the second of four bearings' quarters has echoes, and only in the first of two turns.
mkdir scans
convert -size 20x64 xc:black +antialias -fill white -draw 'rectangle 0,16 19,31' scans/9.png
convert -size 20x64 xc:black scans/10.png
echo '[.ShellClassInfo]' >scans/desktop.ini
passes afterglow --in scans=scans -o screen.png -- width=64 turns=1 persistence=2
green() { convert screen.png -format "%[fx:int(255*p{$1}.g+0.5)]" info:; }
# Bearing 24 of 64 is 2 - 24/64 turns old; the picture shows the glow to the power 0.7.
wanted=$(awk 'BEGIN { print int(255 * exp(-0.7 * (2 - 24 / 64) / 2)) }')
[[ $(green 47,48) == "$wanted" ]] || fail "the south-east is $(green 47,48), not $wanted"
[[ $(green 47,16)$(green 16,16)$(green 16,47) == 000 ]] || fail "echoes in the wrong quarter"

convert -size 37x101 -seed 1 xc: +noise Random odd.png
passes afterglow --in scans=odd.png --pes 7x7 -- width=32 frames=256 turns=1
passes afterglow --in scans=odd.png --mode simd -- width=96 frames=5

cp odd.png scans/3.png
convert -size 20x3 xc:black flat.png
refuses 'all must be of one size' afterglow --in scans=scans
refuses 'has 3 rows' afterglow --in scans=flat.png
refuses 'not a multiple of 32' afterglow -- width=100
