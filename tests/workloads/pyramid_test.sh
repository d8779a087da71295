#!/usr/bin/env bash
# The user's images: a pyramid rebuilds its image exactly, and fusion takes what is sharp.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

convert rose: rose.png
passes pyramid --in image=rose.png -o same.png -- method=enhance gain=1 levels=12
same_pixels same.png rose.png
passes pyramid --in image=rose.png -- method=enhance gain=8 levels=6

convert rose.png -region 35x46+0+0 -blur 0x2 left.png
convert rose.png -region 35x46+35+0 -blur 0x2 right.png
passes pyramid --in image=left.png --in second=right.png -o fused.png
error_of() { { compare -metric MAE "$1" rose.png null: 2>&1 || true; } | grep -Eo '^[0-9]+'; }
((2 * $(error_of fused.png) < $(error_of left.png))) || fail "the fused image is not sharper"

passes pyramid -- width=1 height=1
convert rose.png -crop 60x40+0+0 small.png
refuses 'they must be alike' pyramid --in image=rose.png --in second=small.png
refuses 'method=fuse takes' pyramid --in image=rose.png
