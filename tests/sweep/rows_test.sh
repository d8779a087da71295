#!/usr/bin/env bash
# The rows of a sweep: their numbers, their failures, and when they come from the cache.
# shellcheck source=tests/sweep/common.sh disable=SC2016
source "$(dirname "$0")/common.sh"

printf abcdefgh >data.bin
cat >grid.toml <<'END'
constraints = ["mode == 'mimd' or threads == 1"]
[[workload]]
elf = "sum.elf"
options = "--in data=data.bin"
arguments = "400"
items = 400
[axes]
pes = ["1x1", "2x2"]
mode = ["simd", "mimd"]
threads = [1, 2]
END
expect 0 '6 points .*: 6 new, 0 known' paag-sweep grid.toml -o grid
[[ $(head -1 grid/results.csv) == workload,pes,mode,threads,status,cycles,launch_cycles,* ]] || fail 'the columns'
paag-sim -q sum.elf --in data=data.bin --pes 2x2 --threads 2 --stats alone.json -- 400
holds grid "$(cat alone.json) as \$alone | .[5] | .pes == \"2x2\" and .threads == 2 and
  [.cycles, .launch_cycles, .\"stalls.fetch\"] == (\$alone | [.cycles, .launch_cycles, .stalls.fetch]) and
  (.joules / \$alone.energy.joules - 1 | fabs) < 1e-9 and (.area_mm2 / \$alone.area.mm2 - 1 | fabs) < 1e-9"
holds grid '(map(select(.pes == "1x1").launch_cycles) | min) as $one | all(.speedup * .launch_cycles / $one - 1 | fabs < 1e-9)'
holds grid 'all(.cycles_per_item == .launch_cycles / 400)'
holds grid 'map([.cycles, .joules, .area_mm2]) as $all | all([.cycles, .joules, .area_mm2] as $own |
  .pareto == if any($all[]; . != $own and ([., $own] | transpose | all(.[0] <= .[1]))) then 0 else 1 end)'
eval "$(jq --raw-output '.rows[5].command | sub(" -- "; " --stats again.json -- ")' grid/results.json)" 2>/dev/null
holds grid ".[5].cycles == $(jq .cycles again.json)"

# The cache serves another folder and another spelling, until something that matters changes.
expect 0 '0 new, 6 known' paag-sweep grid.toml -o copy -j 1
cmp grid/results.csv copy/results.csv
{ printf '\xef\xbb\xbf' && cat grid.toml && echo 'dram.latency = [80]'; } | sed 's/$/\r/' >windows.toml
expect 0 '0 new, 6 known' paag-sweep windows.toml -o copy
sed -i '/^threads/d; /^constraints/d; /^mode/d' grid.toml
touch data.bin
expect 0 '0 new, 2 known' paag-sweep grid.toml -o grid
expect 0 '2 new' paag-sweep grid.toml -o grid --fresh
printf more >>data.bin
expect 0 '2 new' paag-sweep grid.toml -o grid
paag-cc -O1 "$tests/sweep/sum.c" -o sum.elf
expect 0 '2 new' paag-sweep grid.toml -o grid
mkdir -p other/bin
cp "$build"/bin/paag-{sweep,sim} other/bin
expect 0 '0 new' other/bin/paag-sweep grid.toml -o grid
printf x >>other/bin/paag-sim
expect 0 '2 new' other/bin/paag-sweep grid.toml -o grid

echo 'dram.latency = 300' >slow.toml
printf '[[workload]]\nelf = "sum.elf"\n[axes]\nconfig = ["slow.toml"]\n' >config.toml
expect 0 '1 new' paag-sweep config.toml -o config
slow=$(jq '.rows[0].cycles' config/results.json)
echo 'dram.latency = 30' >slow.toml
expect 0 '1 new' paag-sweep config.toml -o config
holds config ".[0].cycles < $slow"

printf '[dram]\nbyte_pj = 1\n' >cheap.toml
paag-sim --print-technology >usual.toml
printf '[[workload]]\nelf = "sum.elf"\noptions = "-q"\n[axes]\ntechnology = ["usual.toml", "cheap.toml"]\n' >node.toml
expect 0 '2 new' paag-sweep node.toml -o node
holds node '.[1] | ."joules.dram" / .dram_bytes / 1e-12 - 1 | fabs < 1e-6'

# Compiler flags, and compiling for each machine.
cp "$tests/sweep/sum.c" .
touch extra.h
cat >flags.toml <<'END'
[[workload]]
source = "sum.c"
cflags = "-I. -w"
recompile = true
[axes]
cflags = ["-O0", "-O3", "-DROUNDS=oops -Dint=@"]
define.ROUNDS = [1, 20]
END
sed -i '1i #include "extra.h"' sum.c
expect 1 '2 failed' paag-sweep flags.toml -o flags
holds flags 'map(.instructions) | .[1] > 2 * .[0] and .[1] > 2 * .[3]'
holds flags '.[4] | .status == 125 and (.reason | test("does not compile: .*error")) and .cycles == null'
grep --quiet "^sum,'-O0,1,0," flags/results.csv || fail 'a spreadsheet would take -O0 for a formula'
printf '[[workload]]\nsource = "sum.c"\nrecompile = true\n[axes]\npe.float_latency = [1, 30]\n' >latency.toml
expect 0 '2 new' paag-sweep latency.toml -o latency
paag-cc -O2 sum.c --config <(echo 'pe.float_latency = 30') -o scheduled.elf
cmp scheduled.elf "$(jq --raw-output '.rows[1].command | split(" ")[1]' latency/results.json)"
expect 0 '0 new' paag-sweep latency.toml -o latency
echo '#define ROUNDS 2' >extra.h
expect 0 '2 new' paag-sweep latency.toml -o latency

# Failures are rows, and the others go on.
cat >failing.toml <<'END'
[[workload]]
name = "faults"
elf = "sum.elf"
arguments = "10 4"
axes.pes = ["1x1", "2x2"]
[[workload]]
name = "misfit"
elf = "sum.elf"
axes = { threads = 4, pe.threads = 2 }
[[workload]]
name = "bounded"
elf = "sum.elf"
options = "--max-cycles 100"
END
expect 1 'faults failed at pes=2x2: paag-sim: fault' paag-sweep failing.toml -o failing
holds failing 'map(.status) == [0, 122, 125, 124] and map(.cycles != null) == [true, false, false, false]'
holds failing '(.[1].reason | test("fault at cycle.*sum.c:14")) and (.[2].reason | test("pe.threads is 2"))'
expect 1 '1 new, 3 known' paag-sweep failing.toml -o failing

# What can be refused is, before anything runs.
refused() {
  printf '[[workload]]\ncommand = "./counted first"\n[[workload]]\n%b\n' "$2" >bad.toml
  expect 125 "$1" paag-sweep bad.toml -o bad
  [[ ! -e bad && ! -s started ]] || fail "'$2' was refused too late"
}
refused "bad.toml:6: unknown axis 'dram.latncy'; did you mean 'dram.latency'" 'elf = "sum.elf"\n[axes]\ndram.latncy = [1]'
refused "cannot read '.*/sun.elf'" 'elf = "sun.elf"'
refused "cannot read '.*/b.png'" 'elf = "sum.elf"\noptions = "--in data={param.f}"\naxes.param.f = ["data.bin", "b.png"]'
refused "did you mean '--pes'" 'elf = "sum.elf"\noptions = "--pez 2x2"'
refused "did you mean './counted'" 'name = "x"\ncommand = "counted"'
expect 125 'give a folder' paag-sweep grid.toml
expect 125 'from 1 to' paag-sweep grid.toml -o grid -j 0
expect 125 'cannot write in' paag-sweep grid.toml -o sum.c
expect 0 '^sum pes=2x2$' paag-sweep grid.toml --list

# A search tries each machine on all workloads, whatever -j is.
cat >search.toml <<'END'
[[workload]]
elf = "sum.elf"
[[workload]]
name = "longer"
elf = "sum.elf"
arguments = "3000"
[axes]
array.rows = { from = 1, to = 8 }
pe.icache_kib = [1, 2, 4, 8]
[search]
budget = 17
batch = 3
END
expect 0 '16 new' paag-sweep search.toml -o search -j 3
holds search 'group_by([."array.rows", ."pe.icache_kib"]) | length == 8 and all(length == 2)'
holds search 'group_by([."array.rows", ."pe.icache_kib"]) | min_by(.[0].cycles * .[1].cycles) | all(.pareto_of_means == 1)'
expect 0 '0 new, 16 known' paag-sweep search.toml -o retraced -j 1
cmp search/results.json retraced/results.json
cat <(echo 'objectives = "joules.drams"') search.toml >misspelt.toml
expect 125 "did you mean 'joules.dram'" paag-sweep misspelt.toml -o retraced
sed -i 's/^.search.$/[sample]/; s/budget = 17/points = 2/; /batch/d' search.toml
expect 0 '4 points' paag-sweep search.toml -o sample
holds sample 'map([."array.rows", ."pe.icache_kib"]) | .[:2] == .[2:]'
