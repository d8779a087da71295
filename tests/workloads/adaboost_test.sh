#!/usr/bin/env bash
# Learning a bright square from folders of pictures, and finding it in a scene.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

mkdir squares others
noise=(-seed 1 -attenuate 0.3 +noise Gaussian -colorspace Gray -depth 8)
square=(-size 12x10 xc:gray20 -fill gray80 -draw 'rectangle 3,2 8,7')
convert "${square[@]}" -duplicate 9 -append +repage "${noise[@]}" -crop 12x10 +repage squares/%d.png
convert -size 120x100 -seed 1 xc: +noise Random -blur 0x2 -normalize -colorspace Gray -depth 8 \
  -crop 12x10 +repage others/%d.pgm
convert -size 61x43 xc:gray20 -fill gray80 -draw 'rectangle 33,22 38,27' -depth 8 scene.png
own=(--in positives=squares --in negatives=others)
passes adaboost "${own[@]}" --in scene=scene.png -o found.png --out boxes=boxes.csv \
  --out classifier=stumps.csv -- step=1 features=200
printed 'held-out accuracy, %: 100'
awk -F, 'NR > 1 { n += ($1 + $3 / 2 - 36) ^ 2 + ($2 + $4 / 2 - 25) ^ 2 <= 8 } END { exit n != 1 }' \
  boxes.csv || fail "no box around the square: $(cat boxes.csv)"
[[ $(wc -l <stumps.csv) == 7 ]] || fail "not six stumps"
passes adaboost "${own[@]}"
# These samples' weights do not fit in the scratchpad.
passes adaboost --pes 1x2 -- samples=2400 features=24 scene=0

refuses 'needs both' adaboost --in positives=squares
refuses 'resize all to one size' adaboost --in positives=squares --in negatives=scene.png
refuses 'at least 5 each' adaboost --in positives=squares/0.png --in negatives=others
refuses 'need --in scene=FILE' adaboost "${own[@]}" -o found.png
