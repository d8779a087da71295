#!/usr/bin/env bash
# TIFF files as they come, the user's kernel, and a raster that memory cannot hold.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

convert rose: -depth 16 -resize 150% -compress none rose.tif
echo 1 >identity.csv
printf '0,0,0\n0,0,0\n1,0,0\n' >corner.csv
for form in '-compress lzw' '-define tiff:tile-geometry=32x16' '-interlace plane' \
  '-define tiff:endian=msb -define tiff:rows-per-strip=7' '-depth 8' '-colorspace gray'; do
  # shellcheck disable=SC2086 # each form is several words
  convert rose.tif $form in.tif
  passes raster-filter --in raster=in.tif --in kernel=identity.csv -o out.tif --pes 2x2 -- piece=48
  same_pixels in.tif out.tif
done

# The weight at the lower left takes each result from there.
for depth in 8 16; do
  convert rose.tif -depth $depth in.tif
  passes raster-filter --in raster=in.tif --in kernel=corner.csv -o out.tif -- piece=32
  same_pixels 'out.tif[50x50+1+0]' 'in.tif[50x50+0+1]'
  passes raster-filter --pes 2x3 -- bits=$depth radius=7 filter=sharpen width=70 height=40 piece=37
  passes raster-filter --pes 2x3 -- bits=$depth radius=3 filter=mean width=3 height=40
done
convert rose: -colors 16 -type palette palette.tif
passes raster-filter --in raster=palette.tif --in kernel=identity.csv -o out.png
same_pixels palette.tif out.png 1%

passes raster-filter --set memory.heap_mib=1 -- width=1200 height=1000 piece=400 radius=1 bits=8

convert rose: -define quantum:format=floating-point -depth 32 -compress lzw float.tif
printf '1,1\n1,1\n' >even.csv
echo 100 >heavy.csv
head -c 300 rose.tif >cut.tif
refuses 'unsigned samples of 8 or 16 bits' raster-filter --in raster=float.tif
refuses 'cut.tif' raster-filter --in raster=cut.tif
refuses 'both must be odd' raster-filter --in kernel=even.csv
refuses 'scale them' raster-filter --in kernel=heavy.csv
