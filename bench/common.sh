# What the benchmarks share. Each calls `prepare` first.
# shellcheck shell=bash
set -euo pipefail
export LC_ALL=C
root=$(cd "$(dirname "$0")/.." && pwd)

# TARGET...: builds them, unless PAAG_BIN names programs that are built, and enters a scratch folder.
prepare() {
  if [[ -z ${PAAG_BIN:-} ]]; then
    "$root/scripts/install-packages" test
    "$root/scripts/build" "$@" >&2
  fi
  bin=$(realpath "${PAAG_BIN:-$root/build/bin}")
  PATH=$bin:$PATH
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work"
  export XDG_CACHE_HOME=$work/cache
}

# COMMAND...: prints the least CPU seconds of REPEATS runs, and the most MiB. The caches start cold
# unless WARM is set. The command's output is left in the file `output`.
cost_of() {
  local TIMEFORMAT='%3U %3S' repeat
  rm -f costs
  for ((repeat = 0; repeat < ${REPEATS:-3}; repeat++)); do
    [[ -n ${WARM:-} ]] || rm -rf "$XDG_CACHE_HOME"
    { time /usr/bin/time -o memory -f %M "$@" >output 2>&3; } 3>&2 2>seconds || return
    echo "$(<seconds) $(<memory)" >>costs
  done
  awk 'NR == 1 || $1 + $2 < least { least = $1 + $2 } $3 > most { most = $3 }
    END { print least, int(most / 1024) }' costs
}

cpu_seconds() { cost_of "$@" | cut -d ' ' -f 1; }

# ARGUMENTS OF clang...: builds a program for QEMU, as one worker.
riscv_cc() {
  clang-19 --target=riscv32-unknown-elf -march=rv32imf -mabi=ilp32f -mno-relax \
    -fno-math-errno -nostdlib -fuse-ld=lld -I "$root/bench/riscv" "$@"
}

riscv_kernel() { riscv_cc -ffreestanding "$root/bench/riscv/start.c" "$@"; }
