#!/usr/bin/env bash
# The user's rasters, cut from one scene a known way apart.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# In the second, everything lies 5 to the right and 3 up. 16 bits of faint detail on a high mean.
convert rose: -resize 200% -colorspace gray -depth 16 +level 90%,91% scene.tif
convert scene.tif -crop 100x80+10+4 +repage reference.tif
convert scene.tif -crop 100x80+5+7 +repage moved.tif
passes correlation --in reference=reference.tif --in moved=moved.tif -o surface.png
between 'shift in x' 4.9 5.1
between 'shift in y' -3.1 -2.9
between correlation 0.99999 1.00001
passes correlation -- side=16 places=1

convert -size 100x80 xc:gray -depth 16 flat.tif
convert rose: -resize 200% bytes.png
refuses 'is flat' correlation --in reference=reference.tif --in moved=flat.tif
refuses 'one raster has 8 bits' correlation --in reference=reference.tif --in moved=bytes.png
refuses 'need 84x84 pixels' correlation --in reference=reference.tif --in moved=moved.tif -- side=64
refuses 'multiple of 16' correlation -- side=20
