#!/usr/bin/env bash
# TSPLIB files, and that the result does not depend on the machine.
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

# The border of a square of side 30, in no order.
{
  printf 'NAME: square\r\nTYPE : TSP\r\nDIMENSION : 12\r\nEDGE_WEIGHT_TYPE:EUC_2D\r\n'
  printf 'NODE_COORD_SECTION\r\n'
  printf '%s %s %s\r\n' 1 0 0 2 30 30 3 10 0 4 0 30 5 30 10 6 0 10 7 20 30 8 3e1 0 9 0 20 10 20 0 \
    11 10 30 12 30 20
  printf 'EOF\r\n'
} >square.tsp
passes genetic --in cities=square.tsp -o tour.png --out tour=square.tour -- optimum=120
printed 'shortest tour: 120'
order=$(grep -Ex '[0-9]+' square.tour | tr '\n' ' ')
[[ " $order$order" =~ ' 1 3 10 8 5 12 2 7 11 4 9 6 '|' 6 9 4 11 7 2 12 5 8 10 3 1 ' ]] ||
  fail "not around the square: $order"
ends 1 genetic --in cities=square.tsp -- optimum=110

passes genetic --out tour=first.tour -- excess=0
! grep -q 'generation that found it: 0' out || fail "breeding had no part in it"
passes genetic --out tour=second.tour --pes 3x5 --mode simd
cmp first.tour second.tour
# These tours do not fit in the scratchpad.
passes genetic --pes 1x2 --threads 8 -- cities=300 population=4 generations=1 excess=50

sed 's/EUC_2D/GEO/' square.tsp >globe.tsp
sed '/^12 /d' square.tsp >cut.tsp
refuses 'no other kind is supported' genetic --in cities=globe.tsp
refuses 'lists 11 cities' genetic --in cities=cut.tsp
