#!/usr/bin/env bash
# The user's own solids, and convergence.
# shellcheck source=tests/workloads/meshes.sh
source "$(dirname "$0")/meshes.sh"

passes bem -- problem=cavity divisions=3
coarse=$(figure 'RMS error of the displacement, relative')
passes bem -- problem=cavity divisions=6
awk "BEGIN { exit !($(figure 'RMS error of the displacement, relative') < $coarse / 2) }" || fail 'it does not converge'

# A block of 20 x 20 x 30 mm, in millimetres and away from the origin, on three sets of rollers.
write_box block.obj 3 100 0 0 120 20 30
rollers='x0,y0,z0,x1,y1,z1,hold x,hold y,hold z,x,y,z,pressure
100,0,0,100,20,30,1,0,0,0,0,0,0
100,0,0,120,0,30,0,1,0,0,0,0,0
100,0,0,120,20,0,0,0,1,0,0,0,0'
mean() { awk -F, -v z="$1" -v column="$2" 'NR > 1 && ($3 - z)^2 < 1e-6 { sum += $column; n++ } END { print sum / n }' "$3"; }

# A pressure shortens it by p L / E, and the floor pushes back as hard.
printf '%s\n100,0,30,120,20,30,0,0,0,0,0,0,50\n' "$rollers" >pressed.csv
as_saved pressed.csv
passes bem --in mesh=block.obj --in conditions=pressed.csv --out elements=result.csv -o block.png -- young=70000
near "$(mean 30 6 result.csv)" '-50 * 30 / 70000' 0.05
near "$(mean 0 9 result.csv)" 50 0.05
passes bem --in mesh=block.obj --in conditions=sävéd-pressed.csv --out elements=same.csv -- young=70000
cmp result.csv same.csv

# A given stretch needs E d / L.
printf '%s\n100,0,30,120,20,30,0,0,1,0,0,0.03,0\n' "$rollers" >pulled.csv
passes bem --in mesh=block.obj --in conditions=pulled.csv --out elements=result.csv -- young=70000
near "$(mean 30 9 result.csv)" '70000 * 0.03 / 30' 0.05

# As a cavity under pressure, its top rises.
echo '0,0,0,200,20,30,0,0,0,0,0,0,50' >inside.csv
passes bem --in mesh=block.obj --in conditions=inside.csv --out elements=result.csv -- unbounded=1
[[ $(mean 30 6 result.csv) != -* ]] || fail 'the cavity shrinks'

head -n -1 block.obj >open.obj
echo '0,0,0,1,1,1,1,1,1,0,0,0,0' >beside.csv
refuses 'needs both' bem --in mesh=block.obj
refuses 'must be closed' bem --in mesh=open.obj --in conditions=pressed.csv
refuses 'could drift' bem --in mesh=block.obj --in conditions=inside.csv
refuses "holds no triangle's centroid" bem --in mesh=block.obj --in conditions=beside.csv
