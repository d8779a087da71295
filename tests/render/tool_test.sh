#!/usr/bin/env bash
# paag-render on sound and broken files. Usage: tool_test.sh BUILD_DIR
# shellcheck source=tests/render/common.sh
source "$(dirname "$0")/common.sh"
models=/usr/share/assimp/models

draws() { expect 0 "$1" paag-render --size 64x48 -o frame.png "${@:2}"; }
refuses() { expect 125 "$1" paag-render "${@:2}"; }
pixel() { convert "$1" -format "%[hex:p{$2}]" info:; }
colours() { identify -format %k "$1"; }

for model in OBJ/spider.obj glTF2/BoxTextured-glTF/BoxTextured.gltf \
  glTF2/BoxTextured-glTF-Binary/BoxTextured.glb PLY/Wuson.ply STL/Spider_binary.stl; do
  draws 'frames/s at 1000 MHz' "$models/$model"
  grep --quiet 'bottleneck' said || fail "no bottleneck for $model"
  ! grep 'going on without' said || fail "$model lost something"
  (($(colours frame.png) > 30)) || fail "the frame of $model is nearly blank"
done

# A white square, far from the origin and tiny, seen and lit from the front: 0.3 + cos(angle).
printf 'v %s\n' '1000 0 0 1 1 1' '1000.5 0 0 1 1 1' '1000.5 0.5 0 1 1 1' '1000 0.5 0 1 1 1' >square.obj
echo 'f 1 2 3 4' >>square.obj
draws '2 primitives' square.obj --camera 0,0 --light 60,0 --background 1,2,3
[[ $(pixel frame.png 32,24) == CCCCCC && $(pixel frame.png 2,24) == 010203 ]] || fail "the square"
draws 'a frame' square.obj --camera 0,0 --light 60,0 --zoom 3
[[ $(pixel frame.png 2,24) == CCCCCC ]] || fail "--zoom"
draws 'a frame' square.obj --camera 0,0 --faces front --turntable 2
[[ $(colours frame-000.png) == 2 && $(colours frame-001.png) == 1 ]] || fail "--turntable"

# What can be drawn is, with a word about the rest.
{ cat square.obj && printf 'v nan 0 0 1 1 1\nf 1 2 5\nf 1 1 1\nf 1 2 2\n'; } >holes.obj
draws 'a frame' square.obj
mv frame.png square.png
draws 'leaving out 1 of the faces' holes.obj
cmp frame.png square.png || fail "NaN or degenerate faces changed the frame"
cp "$models/OBJ/spider.obj" .
draws "cannot read '.*spider.mtl'" spider.obj
cp "$models/OBJ/spider.mtl" .
draws "SpiderTex.jpg.*going on without that texture" spider.obj

rm frame.png
echo 'f 1 2 9' >>square.obj
: >empty.stl
refuses 'not a sound mesh' square.obj -o frame.png
refuses 'is empty' empty.stl -o frame.png
refuses 'absent.obj' absent.obj -o frame.png
refuses 'give an .obj' spider.mtl -o frame.png
refuses 'give one model and a frame' spider.obj
refuses 'image format' spider.obj -o frame.gif
refuses 'from 1 to 4096' spider.obj -o frame.png --size 4097x1
refuses 'AZIMUTH,ELEVATION' spider.obj -o frame.png --camera 10
refuses 'would overwrite' spider.obj -o frame.png --stats spider.obj
expect 124 'cycle bound' paag-render spider.obj -o frame.png --max-cycles 9999
[[ ! -e frame.png ]] || fail "a refused run left a frame"

# Files that end early are drawn or refused.
for model in PLY/cube.ply PLY/cube_binary.ply STL/sphereWithHole.stl STL/Spider_binary.stl \
  OBJ/box.obj glTF2/BoxTextured-glTF-Binary/BoxTextured.glb; do
  for percent in 5 30 60 90; do
    head --bytes $(($(stat --format %s "$models/$model") * percent / 100)) "$models/$model" >"cut.${model##*.}"
    status=0
    timeout 60 paag-render "cut.${model##*.}" --size 8x8 -o frame.png 2>said || status=$?
    [[ $status == 0 || $status == 125 ]] || fail "$percent% of $model gave $status: $(cat said)"
  done
done
