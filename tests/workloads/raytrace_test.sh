#!/usr/bin/env bash
# The user's own meshes, and trees that are hard to build.
# shellcheck source=tests/workloads/meshes.sh
source "$(dirname "$0")/meshes.sh"

write_box box.obj 3 100 100 100 102 102 102
as_saved box.obj
passes raytrace --in mesh=box.obj -o box.ppm -- width=33 height=17 azimuth=0 elevation=0
printed 'triangles: 110'
passes raytrace --in mesh=sävéd-box.obj -o saved.ppm --pes 3x5 --mode simd -- width=33 height=17 azimuth=0 elevation=0
cmp box.ppm saved.ppm
# The middle is the front face, of grey 0.6, at 0.7 / 1.36 to the light; the first pixel is sky.
sample() { tail -c $((3 * 33 * 17)) box.ppm | od -An -tu1 -j "$1" -N 1; }
near "$(sample $((3 * (8 * 33 + 16))))" '255 * 0.6 * (0.3 + 0.7 * 0.7 / sqrt(1.85))' 0.01
near "$(sample 2)" '255 * 0.9' 0.01

# Long triangles through one point cannot be parted, and must not fill the memory.
awk 'BEGIN { for (i = 1; i <= 300; i++) {
  print "v 0 0 0\nv", sin(i), cos(2.3 * i), sin(0.7 * i) "\nv", sin(i) + 0.05, cos(2.3 * i), sin(0.7 * i) + 0.05 "\nf -3 -2 -1" } }' >star.obj
passes raytrace --in mesh=star.obj -- width=24 height=24
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >one.obj
passes raytrace --in mesh=one.obj -- width=1 height=1 bounces=0

printf 'v 0 0 0\nv 1 0 0\nl 1 2\n' >line.obj
refuses 'has no triangles' raytrace --in mesh=line.obj
refuses 'cannot tell the format' raytrace --in mesh=out
