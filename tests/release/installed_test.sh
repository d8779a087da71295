#!/usr/bin/env bash
# Uses an installed PAAG as docs/installing.md says. Usage: installed_test.sh PREFIX
# It needs nothing of the project's tree but this folder.
set -euo pipefail
prefix=$(realpath "$1")
outside=$(realpath "$(dirname "$0")/outside")
examples=$prefix/share/doc/paag/examples
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
trap 'echo "installed_test.sh:$LINENO: failed: $BASH_COMMAND" >&2' ERR
export PATH=$prefix/bin:$PATH XDG_CACHE_HOME=$PWD SYSTEMC_DISABLE_COPYRIGHT_MESSAGE=1

expect() {
  [[ $2 == "$3" ]] || { echo "$1 is '$2', not '$3'" >&2 && exit 1; }
}

for program in "$prefix"/bin/paag-*; do
  name=${program##*/}
  [[ $("$name" --version) =~ ^$name\ [0-9]+\.[0-9]+\.[0-9]+ ]]
  [[ $("$name" --help) == "usage: $name "*$'\nexamples:\n  '*"$name "* ]]
  MANPATH=$prefix/share/man MANWIDTH=200 man --warnings "$name" >page 2>warnings
  expect "what man says of $name" "$(<warnings)" ''
  [[ $(<page) == *NAME*"$name - "*SYNOPSIS*DESCRIPTION*OPTIONS*--version*EXAMPLES* ]]
done

# Every page of the manual that another leads to is there.
while IFS=: read -r page link; do
  [[ -s ${page%/*}/$link ]]
done < <(grep --recursive --include='*.md' --only-matching --perl-regexp '\]\(\K[^:)#]*\.md' "$examples/..")

for program in spheres edges; do paag-cc -O2 "$examples/$program.c" -o $program.elf; done
paag-sim -q spheres.elf --out picture=photo.png
for mode in simd mimd; do
  expect "the main job's output" \
    "$(paag-sim -q edges.elf --mode=$mode --in src=photo.png --out dst=$mode.png)" \
    '921600 bytes in 640x480 pixels'
done
cmp simd.png mimd.png

printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >mesh.obj
paag-render -q mesh.obj -o mesh.png --size 32x32
paag-cosim --emit-rtl rtl
[[ -s mesh.png && -s rtl/paag_chip.sv ]]

cp "$examples"/tutorial/blur.{c,toml} .
sed --in-place 's/^pes = .*/pes = ["4x4"]/' blur.toml
paag-sweep -q blur.toml -o sweep
expect "the sweep's points that ended well" "$(grep --count '^blur,4x4,[0-9]*,0,' sweep/results.csv)" 2
paag-workload -q stream >/dev/null
paag-parac "$examples/parac/blur.parac" -o parac
[[ -s parac/blur.cl ]]

# clinfo builds a kernel to learn this.
OCL_ICD_VENDORS=$prefix/lib/paag/lib/paag.icd clinfo --raw >opencl.txt
grep --quiet --extended-regexp 'CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE +[0-9]+$' opencl.txt

device=$prefix/lib/paag/lib/openvx-device
paag-cc -O2 -I"$device" "$examples/openvx/emboss.c" "$device"/*.o -o emboss.elf

cmake -S "$outside" -B with-cmake -G Ninja -DCMAKE_PREFIX_PATH="$prefix" -DEXAMPLES="$examples" >/dev/null
cmake --build with-cmake

# COMPILER SOURCE PACKAGE
build_with_pkg_config() {
  local flags name=${2##*/}
  read -ra flags < <(PKG_CONFIG_PATH=$prefix/lib/pkgconfig pkg-config --cflags --libs "$3")
  "$1" "$2" "${flags[@]}" -o "with-pkg-config/${name%.*}"
}
mkdir with-pkg-config
build_with_pkg_config cc "$outside/invert.c" paag-vxu
build_with_pkg_config cc "$outside/triangle.c" paag-gl
build_with_pkg_config c++ "$examples/platform/platform.cpp" paag-systemc

for way in with-cmake with-pkg-config; do
  expect "the complement of 55, $way" "$($way/invert)" 200
  expect "the triangle's colour, $way" "$($way/triangle)" '255 0 255'
  [[ $($way/platform 50 with-cmake/squares.elf) == *" $((4096 * 4097 * 8193 / 6));"* ]]
done
