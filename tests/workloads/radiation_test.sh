#!/usr/bin/env bash
# The user's own cavities, and the quadtree.
# shellcheck source=tests/workloads/meshes.sh
source "$(dirname "$0")/meshes.sh"

passes radiation --mode simd -o sphere.png --out walls=walls.png -- divisions=3 radius=0.6
awk "BEGIN { exit !($(figure 'share of pairs culled') > 0.05) }" || fail 'the quadtree culls too little'

# A spot much wider than the cube lights it evenly. With black walls, the sphere is then in a bath
# of that radiosity; with grey ones, it gets all but what the walls absorb.
write_box cube.obj 4 10 10 10 14 14 14
echo '12,12,12,1000,960' >even.csv
as_saved even.csv
sphere=(x=12 y=12 z=12 radius=1)
passes radiation --in cavity=cube.obj --in spots=even.csv -- "${sphere[@]}" albedo=0
near "$(figure 'mean flux')" '960 / 96' 0.02
passes radiation --in cavity=cube.obj --in spots=sävéd-even.csv --out fluxes=fluxes.csv -- "${sphere[@]}" albedo=0.5
near "$(figure 'mean flux')" '10 / (1 - 0.5 * (1 - 4 * 3.14159 / 96))' 0.02
near "$(awk -F, 'NR > 1 { sum += $4 } END { print sum / (NR - 1) }' fluxes.csv)" "$(figure 'mean flux')" 1e-5

# It may have openings.
head -n -20 cube.obj >open.obj
passes radiation --in cavity=open.obj --in spots=even.csv -- "${sphere[@]}"

awk '$1 == "v" && $2 == 12 && $3 == 12 && $4 == 14 { $4 = 13.8 } 1' cube.obj >dented.obj
refuses 'must be convex' radiation --in cavity=dented.obj --in spots=even.csv -- x=12 y=12 z=12 radius=0.1
refuses 'sphere must lie inside' radiation --in cavity=cube.obj --in spots=even.csv -- x=12 y=12 z=12 radius=2.5
refuses 'needs --in spots' radiation --in cavity=cube.obj
echo '0,0,0,0,1' >point.csv
refuses 'a radius and a power above 0' radiation --in spots=point.csv
