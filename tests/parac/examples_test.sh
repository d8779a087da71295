#!/usr/bin/env bash
# The examples equal plain C, and language.parac passes. Usage: examples_test.sh BUILD paag|pocl
# shellcheck source=tests/parac/common.sh
source "$(dirname "$0")/common.sh"
device=$2

if [[ $device == pocl && ! -d /sys/devices/system/cpu ]]; then
  echo 'Skipped: PoCL needs /sys.'
  exit 77
fi

cc -O1 -ffp-contract=off -I"$examples" "$here/reference.c" -o reference
./reference noise 67 401 wide.pgm
./reference noise 3 5 tiny.pgm

# Usage: check NAME PICTURE [RUN OPTIONS]
check() {
  local more=()
  if [[ $1 == laplacian ]]; then more=(small.pgm); fi
  ./reference "$1" "$2" wanted.pgm "${more[@]/#/wanted-}"
  PAAG_OPTIONS=${3:-} "on_$device" "./$1" "$2" got.pgm "${more[@]}"
  cmp got.pgm wanted.pgm || fail "$*"
  if [[ $1 == laplacian ]]; then cmp small.pgm wanted-small.pgm || fail "$*"; fi
}

for name in blur laplacian sharpen unsharp erosion dilation; do
  make_program "$examples/$name.parac"
  check $name wide.pgm
  check $name tiny.pgm
  if [[ $device == paag ]]; then
    check $name wide.pgm "--mode=simd --pes 3x5"
    check $name wide.pgm "--pes 1x1 --threads 2"
  fi
done

{ printf 'P5\n# as GIMP saves it\n#\n' && tail --lines +2 tiny.pgm; } >commented.pgm
check dilation tiny.pgm
"on_$device" ./dilation commented.pgm got.pgm
cmp got.pgm wanted.pgm || fail 'comments in a PGM file'

if [[ $device == paag ]]; then
  for target in paag cpu; do
    make_program "$here/language.parac" --target $target
    verdict=$(PAAG_OPTIONS="--pes 1x1" on_paag ./language) || true
    [[ $verdict == passed ]] || fail "language.parac for $target: $verdict"
  done
fi
