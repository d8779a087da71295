#!/usr/bin/env bash
# Sweeps through a real Slurm, whose three daemons run from this test's folder, on loopback.
# shellcheck source=tests/sweep/common.sh
source "$(dirname "$0")/common.sh"
PATH=$PATH:/usr/sbin

if ! getent ahosts "$(uname -n)" >/dev/null || [[ ! -d /sys/fs/cgroup ]]; then
  echo "Skipped: Slurm's daemons need /sys, and an address for '$(uname -n)' in /etc/hosts."
  exit 77
fi

daemons=()
stop_slurm() {
  rm -f "$folder/hold"
  if ((${#daemons[@]} == 3)); then
    timeout 10 scancel --me || true
    for _ in {1..100}; do
      if [[ -z $(timeout 10 squeue --noheader 2>/dev/null) ]]; then break; fi
      sleep 0.2
    done
  fi
  kill "${daemons[@]}" 2>/dev/null || true
  wait
  rm -rf "$folder"
}
trap stop_slurm EXIT

# Two ports that nobody listens on, below those that the kernel hands out.
port=$((20000 + $$ % 5000 * 2))
while grep --quiet --extended-regexp "$(printf ':(%04X|%04X) ' $port $((port + 1)))" /proc/net/tcp; do ((port += 2)); done
mkdir -p slurm/{state,spool}
export SLURM_CONF=$folder/slurm/slurm.conf
cat >"$SLURM_CONF" <<END
ClusterName=test
SlurmctldHost=localhost(127.0.0.1)
SlurmctldPort=$port
SlurmdPort=$((port + 1))
CommunicationParameters=NoCtldInAddrAny,NoInAddrAny
SlurmUser=$(id -un)
SlurmdUser=$(id -un)
AuthInfo=socket=$folder/slurm/munge.socket
StateSaveLocation=$folder/slurm/state
SlurmdSpoolDir=$folder/slurm/spool
SlurmctldPidFile=$folder/slurm/slurmctld.pid
SlurmdPidFile=$folder/slurm/slurmd.pid
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
NodeName=node NodeHostname=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=node Default=YES
END
(umask 077 && head -c 128 /dev/urandom >slurm/munge.key)
munged --foreground --force "--socket=$folder/slurm/munge.socket" "--key-file=$folder/slurm/munge.key" \
  "--pid-file=$folder/slurm/munged.pid" "--seed-file=$folder/slurm/munge.seed" 2>slurm/munged.log &
daemons+=($!)
await munged test -S slurm/munge.socket
slurmctld -D >slurm/slurmctld.log 2>&1 &
daemons+=($!)
slurmd -D -N node >slurm/slurmd.log 2>&1 &
daemons+=($!)
is_idle() { [[ $(sinfo --noheader --format=%t) == idle ]]; }
await 'the node' is_idle

# None of these names may be read by a shell or by sbatch.
odd=$'it\'s "100%j" $(touch pwned) `touch pwned`; é\n#SBATCH --hold'
mkdir "$odd"
cp sum.elf "$odd/$odd.elf"
cat >"$odd/sweep.toml" <<END
[[workload]]
elf = $(jq --null-input --arg name "$odd.elf" '$name')
arguments = "300 4"
[[workload]]
command = "vx-frame motion 64x16"
[axes]
pes = ["1x1", "1x2", "2x2"]
mode = ["simd", "mimd"]
[slurm]
tasks = 3
options = "--partition=main --time=5"
END
expect 1 '12 new.* 2 failed' paag-sweep "$odd/sweep.toml" -o "$odd/remote" --slurm
expect 1 '12 new.* 2 failed' paag-sweep "$odd/sweep.toml" -o local --fresh
cmp local/results.csv "$odd/remote/results.csv"
cmp local/results.json "$odd/remote/results.json"
[[ $(scontrol show jobs | grep --count 'ArrayTaskId=') == 3 ]] || fail 'no array of three tasks ran'
[[ -z $(find . -name pwned) ]] || fail 'a name was run as a command'

# Killed, a sweep leaves its array at work. Started again, it takes up that array's rows.
cat >held.toml <<'END'
[[workload]]
command = "./counted {dram.latency}"
[axes]
dram.latency = [1, 2, 3, 4]
[slurm]
tasks = 1
END
echo 1 >hold
paag-sweep -q held.toml -o held --slurm &
await 'the second run' has_started 2
kill -KILL $!
wait $! 2>/dev/null || true
paag-sweep held.toml -o held --slurm 2>log &
await 'the sweep to wait' grep 'waiting for an earlier array' log
rm hold
wait $!
[[ $(xargs <started) == '1 2 3 4' ]] || fail "these ran: $(xargs <started)"
holds held 'map(.status) == [0, 0, 0, 0]'

# What a cancelled task did not finish is marked, and is run the next time.
echo 5 >hold
paag-sweep -q held.toml -o held --slurm --fresh 2>log &
await 'the second run' has_started 6
scancel --me
if wait $!; then fail 'the lost points were not noticed'; fi
holds held '.[0].status == 0 and (.[2:] | all(.reason | test("Slurm task ended first.*CANCELLED")))'
rm -r "$XDG_CACHE_HOME/paag/results"

# An interrupt cancels the array.
paag-sweep -q held.toml -o held --slurm 2>log &
await 'a run' has_started 7
kill -TERM $!
wait $! || true
await 'the array to be cancelled' is_idle
rm hold
expect 0 '3 new, 1 known' paag-sweep held.toml -o held --slurm

echo 'options = "--partition=none"' >>held.toml
expect 125 'invalid partition' paag-sweep held.toml -o held --slurm --fresh
