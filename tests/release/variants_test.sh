#!/usr/bin/env bash
# Files as editors really save them give what a clean one gives. Usage: variants_test.sh BUILD_DIR
examples=$(realpath "$(dirname "$0")/../../examples")
# shellcheck source=tests/render/common.sh
source "$(dirname "$0")/../render/common.sh"
mkdir 'größe 画像'

# FILE COMMAND...: the command takes the file last, and prints the result.
same_in_every_form() {
  local file=$1 other="größe 画像/é $1" form
  "${@:2}" "$file" >clean
  [[ -s clean ]] || fail "$file gave nothing"
  for form in '' 's/$/\r/' '1s/^/\xef\xbb\xbf/' '1s/^/\xef\xbb\xbf/; s/$/\r/'; do
    printf %s "$(sed "$form" "$file")" | sed '$s/\r$//' >"$other" # with no end to its last line
    "${@:2}" "$other" | cmp - clean || fail "$file differs after '$form'"
  done
}

printf '[pe]\n# a comment\ndcache_kib = 8\ndcache_policy = "fifo"\n' >machine.toml
same_in_every_form machine.toml paag-sim --print-config --config
grep --quiet 'dcache_kib = 8' clean

printf '[[workload]]\nname = "a"\nsuite = "stream"\n[axes]\npes = ["1x1", "2x2"]\n' >sweep.toml
same_in_every_form sweep.toml paag-sweep --list

run() { paag-cc "$1" -o program.elf && paag-sim -q program.elf; }
printf '#include <stdio.h>\n#define SUM 1 + \\\n  2\nint main(void) { printf("%%d\\n", SUM); }\n' >sum.c
same_in_every_form sum.c run
[[ $(<clean) == 3 ]]

list() { "${@:1:$#-1}" "${!#}" -o object.o && paag-objdump object.o; }
printf '.macro two r\n  movi \\r, 2\n.endm\nmain: two r1 // a comment\n  ret\n' | tee two.s >two.S
same_in_every_form two.s list paag-as
same_in_every_form two.S list paag-cc -c
echo '.include "größe 画像/é two.s"' >including.s
expect 125 'cannot start with a byte-order mark' paag-as including.s

kernel() { paag-clc --emit=assembly "$1" -o - | grep --extended-regexp '^\s+[a-z]'; }
printf '#define K \\\n 3\n__kernel void f(__global int* p) {\n  p[get_global_id(0)] *= K;\n}\n' >times.cl
same_in_every_form times.cl kernel
cp times.cl TIMES.CL
kernel TIMES.CL | cmp - clean

translate() { rm -rf out && paag-parac -I"$examples/parac" "$1" -o out && grep --invert-match erosion out/*.cl; }
cp "$examples/parac/erosion.parac" .
same_in_every_form erosion.parac translate

draw() { paag-render -q --pes 1x1 --size 24x24 "$1" -o frame.ppm && cat frame.ppm; }
printf 'v 9 9 9\nv 0 0 0\nv 1.5 0 0\nv 0 1 0\nv 0 0 1\nf 2 3 4\n' >mesh.obj
printf '%s\n' ply 'format ascii 1.0' 'element vertex 3' 'property float '{x,y,z} 'element face 1' \
  'property list uchar int vertex_indices' end_header '0 0 0' '1.5 0 0' '0 1 0' '3 0 1 2' >mesh.ply
printf '%s\n' 'solid t' 'facet normal 0 0 1' 'outer loop' 'vertex '{'0 0 0','1.5 0 0','0 1 0'} \
  endloop endfacet 'endsolid t' >mesh.stl
cp /usr/share/assimp/models/glTF2/BoxTextured-glTF-Embedded/BoxTextured.gltf mesh.gltf
for mesh in mesh.{obj,ply,stl,gltf}; do same_in_every_form "$mesh" draw; done

printf 'mtllib red.mtl\nusemtl red\n' | cat - mesh.obj >red.obj
printf 'newmtl red\nKd 1 0 0\nmap_Kd grey.pgm\n' >red.mtl
echo 'P2 1 1 255 128' >grey.pgm
draw red.obj >clean
sed --in-place 's/$/ \t/' red.obj red.mtl
draw red.obj 2>&1 | cmp - clean || fail 'blanks at the ends of lines'

# tests/tools/images_test.cpp has the binary forms of images.
paag-cc -O2 "$examples/edges.c" -o edges.elf
printf 'P2\r\n# typed by hand\r\n2 1\r\n255\r\n65 66' >typed.pgm
paag-sim -q edges.elf --in src=typed.pgm --out src=copy.pgm >/dev/null
[[ $(tail --bytes 2 copy.pgm) == AB ]] || fail 'the image in text'

# Standard output may be a file that holds more.
{ echo before && paag-clc --emit=assembly times.cl -o - && echo after; } >all
[[ $(<all) == before*f:*after ]] || fail 'standard output was replaced'
