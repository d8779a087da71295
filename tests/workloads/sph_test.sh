#!/usr/bin/env bash
# The user's own particles.
# shellcheck source=tests/workloads/meshes.sh
source "$(dirname "$0")/meshes.sh"
tank=(tank-x=1 tank-y=1 tank-z=1)

# A lone particle falls freely, and keeps its speed sideways.
printf 'x,y,z,vx,vy,vz\n0.5,0.5,0.5,0.25,0,0\n' >lone.csv
passes sph --in particles=lone.csv --out particles=fallen.csv -- "${tank[@]}" steps=100
IFS=, read -r x _ z _ _ vz _ < <(tail -1 fallen.csv)
seconds=$(figure 'seconds simulated')
near "$vz" "-9.81 * $seconds" 1e-4
near "$x" "0.5 + 0.25 * $seconds" 1e-4
near "$z" "0.5 - 9.81 / 2 * $seconds^2" 1e-3

# Two that meet head on turn back, and keep their momentum.
printf '0.47,0.5,0.5,1,0,0\n0.53,0.5,0.5,-0.5,0,0\n' >pair.csv
as_saved pair.csv
passes sph --in particles=pair.csv --out particles=after.csv -- "${tank[@]}" steps=150
near "$(awk -F, 'NR > 1 { sum += $4 } END { print sum }' after.csv)" 0.5 1e-4
awk -F, 'NR == 2 { first = $4 } NR == 3 { exit !(first < $4) }' after.csv || fail 'they pass through each other'
passes sph --in particles=sävéd-pair.csv --out particles=same.csv --mode simd -- "${tank[@]}" steps=150
cmp after.csv same.csv

# What it saves, it takes again.
passes sph --out particles=dam.csv -o dam.png
passes sph --in particles=dam.csv -- tank-x=0.5

printf '1,2\n' >flat.csv
refuses 'has 2 columns' sph --in particles=flat.csv
refuses 'particle 2 has x = 0.53, outside the tank' sph --in particles=pair.csv -- tank-x=0.5
passes sph --out particles=many.csv -- particles=200 steps=1
refuses 'give their spacing' sph --in particles=many.csv -- spacing=1 steps=1
