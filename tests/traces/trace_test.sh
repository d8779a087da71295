#!/usr/bin/env bash
# --trace in its three formats. Usage: trace_test.sh BUILD_FOLDER
# shellcheck source=tests/traces/common.sh
source "$(dirname "$0")/common.sh"

assemble_small_program
paag-sim small.elf -q --trace small.log
diff <(grep -v '^#' small.log | cut -f 1,2,5,6,8,9 | tr '\t' '|') - <<'END'
118|0,0|movi r1, 6|00000006|small.s:3|fetch=118
119|0,0|mul r2, r1, r1|00000024|small.s:4|
122|0,0|fadd r3, r2, r2|00000048|small.s:5|operand=2
123|0,0|movhi r4, 17|00011000|small.s:6|
124|0,0|addi r4, r4, 0|00011000|small.s:6|
221|0,0|ld.w r5, [r4]|00001234|small.s:7|memory=96
223|0,0|end|00000000|small.s:8|operand=1
END
paag-sim small.elf -q --trace small.json
holds small.json '[.traceEvents[] | select(.ph == "B" or .ph == "E") | [(.ts * 1000 | round), .name, .args[]?]] ==
  [[0, "_start"], [0, "fetch", "small.s:3"], [118, null], [125, "memory", "small.s:7"], [221, null], [224, null, 7]]'
paag-sim small.elf -q --trace small.VCD --trace-pes 0,0
result=$(awk '$5 == "result" { print $4 }' small.VCD)
sed -n '/^#221/,/^#222/p' small.VCD | grep -qx "b1001000110100 $result" || fail "the load's value is not in the waves"

paag-cc -O2 "$here/relay.c" -o relay.elf
for options in --mode=mimd '--mode=simd --pes=3x6' '--engine=reference --check-races'; do
  read -ra run <<<"relay.elf -q $options"
  paag-sim "${run[@]}" --stats plain.json
  for file in run.log run.json; do
    paag-sim "${run[@]}" --stats traced.json --trace $file
    same_counters plain.json traced.json
  done
  (($(grep -vc '^#' run.log) == $(jq .instructions plain.json))) || fail "the log lacks instructions"
  grep -v '^#' run.log | sort --check --stable --key=1,1n

  # Slices nest, and a PE's instructions and waits are those that it counted.
  # shellcheck disable=SC2016
  holds run.json '$stats[0] as $stats |
    (.traceEvents | map(select(.cat == "launch") | [.name, (.ts, .dur | . * 1000 | round)]) ==
      ($stats.launches | map([.name, .begin, .cycles]))) and
    any(.traceEvents[]; .name == "<img src=x>&\"name\"") and
    (.traceEvents | map(select(.ph == "B" or .ph == "E")) | group_by(.tid) | map(
      reduce .[] as $event ({open: [], instructions: 0};
        if $event.ph == "B" then .open += [$event]
        else .[.open[-1].name] += (($event.ts - .open[-1].ts) * 1000 | round) |
          .instructions += $event.args.instructions | .open |= .[:-1] end) |
      [.open, .instructions, .fetch, .memory, .channel // 0, .barrier // 0]) ==
      ($stats.pes | map([[], .instructions, (.stalls | .fetch, .memory, .channel, .barrier)])))' \
    --slurpfile stats plain.json

  # A part of the run is that part of the whole.
  first=$(jq '.launches[0] | .begin + (.cycles / 2 | floor)' plain.json)
  paag-sim "${run[@]}" --trace part.log --trace-cycles "$first:$((first + 999))" --trace-pes 2,2:1,1
  (($(wc -l <part.log) > 100)) || fail "the part is nearly empty"
  cmp <(grep -v '^#' part.log | cut -f 1-8) \
    <(awk -F '\t' -v first="$first" '$1 >= first && $1 < first + 1000 && $2 ~ /^[12],[12]$/' run.log | cut -f 1-8)
done

# A run that stops, or never reaches the cycles, leaves a whole file.
expect 124 'cycle bound' paag-sim relay.elf --max-cycles 200 --trace run.json
holds run.json '[.traceEvents[] | select(.ph == "E") | .ts] | max == 0.2'
paag-sim relay.elf -q --trace run.json --trace-cycles 99999999:
holds run.json 'all(.traceEvents[]; .ph == "M")'

# It is streamed: the first lines of an endless run arrive.
mkfifo pipe.log
timeout 60 paag-sim relay.elf -q --trace pipe.log -- 1000000000 &
(($(head -n 5000 pipe.log | wc -l) == 5000)) || fail "nothing came through the pipe"
wait

echo kept >old.log
refuses() { expect 125 "$1" paag-sim relay.elf "${@:2}"; }
refuses 'must end in .json' --trace run.csv
refuses 'run those apart' --trace old.log --debug
refuses 'need --trace' --trace-pes 0,0
refuses 'FIRST:LAST' --trace old.log --trace-cycles 9:1
refuses 'from 0,0 to 3,3' --trace old.log --trace-pes 0,4
refuses 'ROW,COL' --trace old.log --trace-pes 2x2
refuses 'named twice' --trace run.json --stats ./run.json
refuses 'cannot write' --trace missing/run.log
refuses 'no global variable' --trace old.log --in nothing=old.log.in
[[ $(<old.log) == kept ]] || fail "a refused run has overwritten a trace"
ln -s /dev/full full.log
refuses 'No space left' --trace full.log --stats saved.json
holds saved.json '.status == 0'
