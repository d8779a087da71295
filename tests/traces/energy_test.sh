#!/usr/bin/env bash
# Energy and area against figures worked out on paper. Usage: energy_test.sh BUILD_FOLDER
# shellcheck source=tests/traces/common.sh
source "$(dirname "$0")/common.sh"
# shellcheck disable=SC2016
near='def near($x): (. - $x | fabs) <= 1e-5 * $x;'

# The example of docs/energy.md, in picojoules.
assemble_small_program
paag-sim small.elf -q --stats small.json
read -r gates flip_flops < <(awk -F, 'NR > 1 && !/counters/ { g += $2 * $3; f += $2 * $4 } END { print g, f }' \
  "$here/../../rtl_cosim/synthesis/counts.csv")
# shellcheck disable=SC2016
holds small.json "$near"'
  .area.mm2 as $area | (($area * 1e6 - 0.798 * $gates - 4.522 * $flip_flops) / 0.41) as $bits |
  {arithmetic: 8.2, registers: 54.0597, control: 13.3, instruction_caches: 52.9856,
   data_caches: 24.4569, scratchpads: 0, channels: 0, network: (36 * ($area | sqrt)),
   shared_cache: 340.366, dram: 10400,
   leakage: (224e-6 * (17.4 * $gates + 79.1 * $flip_flops + 1.1 * $bits))} as $paper |
  .cycles == 224 and .energy.estimate and .area.estimate and .energy.node == "45 nm" and
  (.energy.joules * 1e12 | near($paper | add)) and
  (.energy.components | keys == ($paper | keys) and
    all(to_entries[]; .key as $key | .value * 1e12 | near($paper[$key])))' \
  --argjson gates "$gates" --argjson flip_flops "$flip_flops"

# Twice the scratchpad is 16 × 16 KiB more, of 0.41 µm² a bit.
paag-sim small.elf -q --stats large.json --set pe.scratchpad_kib=32
holds large.json "$near .area.mm2 - \$small[0].area.mm2 | near(0.85983232)" --slurpfile small small.json
# 16 KiB in 8 ways: 10 × 2^0.475 × (0.5^0.56 + 4^0.56) × (1 + 7 × 0.064).
paag-sim small.elf -q --stats large.json --set pe.dcache_kib=16 --set pe.dcache_ways=8
holds large.json "$near .energy.components.data_caches * 1e12 | near(57.3953)"

# The parts add up, and a SIMD row fetches once for its lanes.
paag-cc -O2 "$here/relay.c" -o relay.elf
for mode in mimd simd; do
  paag-sim relay.elf -q --mode=$mode --pes 5x6 --stats $mode.json
  # shellcheck disable=SC2016
  holds $mode.json "$near"'
    .energy as $energy | .area.mm2 as $area | .events as $events |
    ($energy.serial_joules + $energy.launch_joules | near($energy.joules)) and
    ($energy.components | add | near($energy.joules)) and (.area.components | add | near($area)) and
    (.launches[0].joules | near($energy.launch_joules)) and
    ($energy.components.control | near(1.9e-12 * $events.issues)) and
    (.launches[0] | .instructions / (.instructions + .stalls.masked)) == .lane_utilisation'
done
# shellcheck disable=SC2016
holds simd.json '.lane_utilisation < 0.9 and $mimd[0].lane_utilisation == 1 and
  .energy.components.control < 0.7 * $mimd[0].energy.components.control' --slurpfile mimd mimd.json

# The printed table reads back, also as Windows saves it, and each figure counts.
paag-sim --print-technology >table.toml
{
  printf '\xef\xbb\xbf'
  sed 's/$/\r/' table.toml
} >'täble.toml'
paag-sim --technology 'täble.toml' --print-technology | cmp - table.toml
figures=0
while read -r name; do
  sed "s/^$name = .*/$name = 1/" table.toml >edited.toml
  paag-sim relay.elf -q --pes 5x6 --technology edited.toml --stats edited.json
  # shellcheck disable=SC2016
  holds edited.json '.energy.node == "45 nm, edited" and .cycles == $mimd[0].cycles and
    .energy.joules != $mimd[0].energy.joules' --slurpfile mimd mimd.json
  ((++figures))
done < <(sed -nE 's/^(\w+_\w+) = .*/\1/p' table.toml)
((figures == 20)) || fail "$figures figures were tried"

refuses() {
  printf '%b\n' "$2" >bad.toml
  expect 125 "$1" paag-sim small.elf --technology bad.toml
}
refuses "bad.toml:2: unknown figure 'dram.bite_pj'; did you mean 'dram.byte_pj'" '[dram]\nbite_pj = 1'
for value in -1 nan inf '"1"' true; do
  refuses 'dram.byte_pj must be a number from 0' "dram.byte_pj = $value"
done
refuses 'from 0 to 2' 'sram.capacity_exponent = 400'
refuses 'version 1 only' 'version = 2'
refuses 'a name in quotes' 'node = 28'
refuses 'bad.toml:1: ' '[dram'
