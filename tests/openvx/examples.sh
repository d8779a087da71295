#!/usr/bin/env bash
# Runs the OpenVX examples as a user would. Usage: examples.sh BIN_FOLDER
set -euo pipefail
PATH=$1:$PATH
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"
set -x

# A white square on black has its outline for edges, and keeps its shape down the pyramid.
convert -size 160x120 xc:black +antialias -fill white -draw 'rectangle 40,30 99,89' square.png
white() { convert "$1" -crop "$2" -format '%[fx:round(mean*w*h)]' info:; }
PAAG_OPTIONS='--stats run.json --mapping=pipeline' vx-edges square.png edges.png
(($(white edges.png 160x120+0+0) > 220 && $(white edges.png 160x120+0+0) < 250))
(($(white edges.png 54x54+43+33) == 0))
jq --exit-status '.openvx.graphs[0] | .mapping == "pipeline" and (.placement | any(test("PE\\(0,1\\)"))) and
  (.frames[0] | .launch_cycles == (.nodes | map(.cycles) | add) and .cycles > .launch_cycles and
   .nodes[0].name == "node 0 (gaussian_3x3)" and .nodes[0].charged)' run.json
vx-pyramid square.png levels.png
(($(white levels.png 80x60+160+0) > 890 && $(white levels.png 80x60+160+0) < 910))

PAAG_OPTIONS='--stats host.json' openvx_framework_tests --gtest_filter='*.AHostKernel*'
jq --exit-status '[.openvx.graphs[0].frames[0].nodes[].charged] == [true, false, true]' host.json

# The square's corners move as it does.
convert square.png -roll +5+3 moved.png
vx-track paths.png square.png moved.png | grep 'moved.png: 4 points'
convert paths.png txt: | grep --extended-regexp '^4[45],3[23]:.*#FF0000'

# Whole graphs move under half of the bytes and are faster, and the default is near the best.
convert -seed 1 -size 640x480 plasma: -depth 8 photo.pgm
convert photo.pgm -roll +4+0 next.pgm
vx-mappings photo.pgm next.pgm | awk '
  { print }
  $2 == "data" { cycles = best = $3; bytes = $4 }
  $2 == "pipeline" || $2 == "combined" { if ($3 < best) best = $3 }
  $2 == "auto" && $3 < cycles && $3 <= 1.1 * best && $4 < bytes / 2 { good++ }
  END { exit good != 3 }'

if PAAG_OPTIONS='--mapping=fast' vx-edges square.png edges.png 2>error.txt; then exit 1; fi
grep 'mapping' error.txt
