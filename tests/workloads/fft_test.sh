#!/usr/bin/env bash
# The user's signals, and every way to cut a transform into passes.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

printf 'volts\n1\n2\n3\n' >real.csv
passes fft --in signal=real.csv --out spectrum=spectrum.csv -- length=4
holds spectrum.csv real imaginary 6 0 -2 -2 2 0 -2 2
passes fft --in signal=spectrum.csv --out spectrum=back.cf32 -- length=4 direction=backward
[[ $(od -An -tf4 -w32 back.cf32 | xargs) == '4 0 8 0 12 0 0 0' ]] || fail "no round trip"
passes fft --in signal=back.cf32 -- length=2 height=2 method=2d

convert -size 50x20 pattern:checkerboard board.png
passes fft --in image=board.png -o spectrum.png -- method=2d
[[ $(identify -format %wx%h spectrum.png) == 64x32 ]] || fail "the image was not filled up"

for length in 1 2 8 16 128 512 2048 16384 65536; do
  passes fft --pes 2x3 -- length=$length height=1 batch=3
done
for shape in 2:256 4:2 32:1024; do
  passes fft --pes 2x3 -- method=2d length=${shape%:*} height=${shape#*:} batch=3
done
passes fft --set pe.scratchpad_kib=1 -- method=2d
passes fft --set pe.scratchpad_kib=64 -- method=2d

printf 'seven b' >short.cf32
refuses 'not pairs of floats' fft --in signal=short.cf32
refuses 'length must be a power of two, such as 1024, not 1000' fft -- length=1000
refuses 'more than the limit' fft -- length=65536 height=65536
refuses 'cannot tell the image format' fft -o spectrum.csv
