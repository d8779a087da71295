# One workload's two rows of the table in workloads.md, from the --stats of its six runs: MIMD and
# then SIMD, each on 1, 16 and 64 PEs.

def percent: "\(. * 100 | round)%";
def tenths: . * 10 | round | "\(. / 10 | floor).\(. % 10)";

def with_commas:
  if . < 1000 then tostring else "\(. / 1000 | floor | with_commas),\(. % 1000 + 1000 | tostring | .[1:])" end;

def three_digits:
  (2 - (log10 | floor)) as $places
  | if $places > 0 then (. * pow(10; $places) | round) / pow(10; $places) else round end
  | if . < 1000 then tostring else with_commas end;

def cost: .launch_cycles / .workload.work | three_digits;

def energy:
  .energy.launch_joules / .workload.work
  | if . < 1e-9 then "\(. * 1e12 | three_digits) pJ"
    elif . < 1e-6 then "\(. * 1e9 | three_digits) nJ"
    else "\(. * 1e6 | three_digits) µJ" end;

def limit:
  (.launch_cycles * (.pes | length)) as $slots
  | (([.launches[].events | .dram_read_bytes + .dram_write_bytes] | add)
     / .launch_cycles / .config.dram.bytes_per_cycle) as $dram
  | ([.launches[].stalls | to_entries[]] | group_by(.key)
     | map({key: .[0].key, share: ((map(.value) | add) / $slots)}) | max_by(.share)) as $stall
  | if $dram >= 0.7 then "DRAM \($dram | percent)"
    else "issuing \(([.launches[].instructions] | add) / $slots | percent)"
         + if $stall.share >= 0.05 then ", \($stall.key) \($stall.share | percent)" else "" end
    end;

if any(.workload.passed != true) then error("\(.[0].workload.name) has not passed") else . end
| (.[0].workload | [
    "[\(.name)](../kernels/workloads/\(.name | gsub("-"; "_"))/README.md)"
      + (.parameters.method | if . then ", \(.)" else "" end),
    .unit
  ]) as $heading
| ([.[0, 3] | .launch_cycles / .workload.work] | min) as $fastest
| def speedup: $fastest * .workload.work / .launch_cycles | tenths;
  ($heading + ["MIMD"] + [.[0:3]]), (["", "", "SIMD"] + [.[3:6]])
| .[0:3] + (.[3] | [(.[0, 1] | cost), (.[1, 2] | speedup), (.[1] | energy, (.lane_utilisation | percent)), (.[1, 2] | limit)])
| "| \(join(" | ")) |"
