#!/usr/bin/env bash
# Workloads that are commands: OpenVX, rendering, the suite and scripts; and the example sweeps.
# shellcheck source=tests/sweep/common.sh
source "$(dirname "$0")/common.sh"

mkdir "it's é \$(here)" && cd "it's é \$(here)"
printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n' >mesh.obj
cat >libraries.toml <<'END'
[[workload]]
command = "vx-frame motion 64x16"
[[workload]]
name = "mesh"
command = "paag-render mesh.obj -o frame.png --size 16x16"
[[workload]]
suite = "stream"
options = "--size small"
[[workload]]
elf = "../sum.elf"
options = "--in data=mesh.obj --out data={out}/copy"
[axes]
pes = "1x2"
END
expect 0 '4 new' paag-sweep libraries.toml -o out
PAAG_OPTIONS='--pes 1x2 --stats alone.json' vx-frame motion 64x16 >/dev/null
holds out ".[0].cycles == $(jq .cycles alone.json) and all(.pe_count == 2) and .[2].cycles_per_item > 0"
copy=out/runs/$(jq --raw-output '.rows[3].run' out/results.json)/copy
cmp mesh.obj "$copy"

# Of the files that a command names, those that it reads count, and those that it writes do not.
expect 0 '0 new' paag-sweep libraries.toml -o out
rm -r "${copy%/copy}"
expect 0 '1 new' paag-sweep libraries.toml -o out
echo 'f 3 2 1' >>mesh.obj
expect 0 '2 new' paag-sweep libraries.toml -o out
expect 0 '0 new' paag-sweep libraries.toml -o out
sed -i 's/"stream"/"steam"/' libraries.toml
expect 125 "did you mean 'stream'" paag-sweep libraries.toml -o out
cd ..

mkdir frames
echo 1 >frames/a
cat >scripts.toml <<'END'
[[workload]]
name = "declared"
command = ["sh", "-c", "./counted $(cat)"]
stdin = "label"
inputs = ["frames", "counted"]
[[workload]]
name = "silent"
command = "true"
[[workload]]
name = "crashes"
command = ["sh", "-c", "echo last words >&2; kill -SEGV $$"]
[[workload]]
name = "hangs"
command = ["sh", "-c", "sleep 100 & echo $! >sleeper; wait"]
timeout = 1
[[workload]]
name = "hides"
command = ["sh", "-c", "./counted x; true"]
options = "--max-cycles 9"
[[workload]]
name = "meddles"
command = ["sh", "-c", "echo >>edited; ./counted x"]
inputs = "edited"
END
touch edited
echo piped >label
expect 1 '6 new.*5 failed' paag-sweep scripts.toml -o scripts -j 6
holds scripts 'map(.status) == [0, 125, 139, 137, 124, 125]'
holds scripts '[.[1:][].reason] | join("|") |
  test("no --stats.*\\|.*Segmentation.*last words\\|.*timeout of 1 s\\|.*cycle bound.*\\|.*edited. changed")'
has_ended() { [[ ! -e /proc/$1 || $(cut -d' ' -f3 "/proc/$1/stat") == Z ]]; }
await 'the end of what the command started' has_ended "$(cat sleeper)"
grep --quiet piped started || fail 'standard input'
sed -i '6,$d' scripts.toml
expect 0 '0 new' paag-sweep scripts.toml -o scripts
echo 2 >frames/b
expect 0 '1 new' paag-sweep scripts.toml -o scripts
echo '# edited' >>counted
expect 0 '1 new' paag-sweep scripts.toml -o scripts

cp -r "$tests/../examples" .
echo 'P2 1 1 255 0' >examples/sweeps/photo.png
for file in examples/sweeps/*.toml; do expect 0 'points|runs' paag-sweep "$file" --list; done

# With a tenth of the items on four other paths, 4 lanes take 1 - 0.1⁴ + 4 (1 - 0.975⁴) = 1.385 paths
# in the mean. A path is most of an item's cycles, but not all.
printf '[[workload]]\nsource = "examples/sweeps/crossover.c"\narguments = "diverge 10"\n[axes]\nmode = ["simd", "mimd"]\n' >diverge.toml
expect 0 '2 new' paag-sweep diverge.toml -o diverge
holds diverge '.[0].launch_cycles / .[1].launch_cycles | . > 1.25 and . < 1.385'
