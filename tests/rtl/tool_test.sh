#!/usr/bin/env bash
# paag-cosim as its users meet it. Usage: tool_test.sh BIN CASE
# shellcheck source=tests/rtl/common.sh
source "$(dirname "$0")/common.sh"
tests=$(realpath "$(dirname "$0")")
cd "$work"

# expect STATUS PATTERN OPTION...
expect() {
  local status=0
  paag-cosim "${@:3}" >out 2>err || status=$?
  ((status == $1)) || fail "status $status, not $1, from: ${*:3}"
  grep -Eq -- "$2" err || fail "no '$2' from: ${*:3}"
}

said() {
  grep -Eq -- "$1" err || fail "no '$1'"
}

compile() {
  cat >"$1.c"
  paag-cc -O1 -g "$1.c" -o "$1.elf"
}

paag-cc -O2 -g "$tests/../../examples/hello.c" -o hello.elf

refusals() {
  expect 125 'give one program'
  expect 125 "--check must be cycles or values, not 'time'" hello.elf --check=time
  expect 125 'needs pe.branch_penalty of at least 2, not 1' hello.elf --set pe.branch_penalty=1
  expect 125 '"fifo" exists in the model alone' hello.elf --set pe.dcache_policy=fifo
  expect 125 'at most 64 PEs' hello.elf --pes 9x8
  expect 125 'bank.kib = 4096 is too large.*the most is 2048' hello.elf --set bank.kib=4096
  expect 125 'the most is 64' hello.elf --set pe.dcache_kib=128 --set memory.line_bytes=16
  expect 125 '--vcd-cycles needs --vcd' hello.elf --vcd-cycles 1:2
  expect 125 "FIRST:LAST, such as 5000:5200, not '9:1'" hello.elf --vcd a.vcd --vcd-cycles 9:1
  expect 125 "named twice" hello.elf --vcd hello.elf
  expect 125 "missing/a.vcd" hello.elf --vcd missing/a.vcd
  expect 125 'needs a folder with a paag_pe.sv' hello.elf --rtl missing
  XDG_CACHE_HOME=$work/hello.elf expect 125 'set XDG_CACHE_HOME to a writable folder' hello.elf

  paag-cosim --emit-rtl mine
  echo 'module paag_pe (' >mine/paag_pe.sv
  expect 125 "would overwrite 'mine/paag_pe.sv'" --emit-rtl mine
  expect 125 'the RTL does not build' hello.elf --pes 1x1 --rtl mine
  said 'Error: paag_pe.sv:[0-9]+'
  echo '// changed' >>mine/paag_lane.sv
  expect 125 "paag_lane.sv' differs from our file" hello.elf --pes 1x1 --rtl mine
}

stops() {
  compile stops <<'END'
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
static void wait_for_ever(void* unused) { paag_recv(PAAG_WEST); }
int main(int argc, char** argv) {
  if (argv[1][0] == 'f') return strlen(argv[2]);
  if (argv[1][0] == 'd') paag_parallel(wait_for_ever, 0);
  if (argv[1][0] == 'a') abort();
  int a, b;
  return scanf("%d %d", &a, &b) == 2 ? a * b : 1;
}
END
  for check in cycles values; do
    local run=(stops.elf --pes 2x3 --check="$check")
    expect 42 'no difference' "${run[@]}" -- multiply <<<'6 7'
    expect 122 'fault at cycle .*PE\(0,0\)' "${run[@]}" -- fault
    [[ $check == values ]] || said 'called from .*stops.c:7'
    expect 122 'PE\(0,0\) aborts' "${run[@]}" -- abort
    expect 123 'deadlock at cycle' "${run[@]}" -- deadlock
    expect 124 'cycle bound at cycle 700' "${run[@]}" --max-cycles 700 -- multiply
  done
}

# Two runs start on an empty cache; one builds, and the other waits for it.
waves_and_cache() {
  export XDG_CACHE_HOME=$work/cache
  paag-cosim hello.elf --pes 1x1 --vcd other.vcd >/dev/null 2>other &
  expect 0 'no difference' hello.elf --pes 1x1 --vcd a.vcd --vcd-cycles 100:149
  wait $! || fail "the other run failed"
  [[ $(cat err other | grep -c 'building the RTL') == 1 ]] || fail "not exactly one run built"
  [[ $(grep '^#' a.vcd | sed -n '1p;$p' | xargs) == '#200 #299' ]] || fail "wrong window of waves"
  grep -q 'scope module u_data_cache' a.vcd || fail "the waves lack the PE"

  expect 0 'no difference' hello.elf --pes 1x1 --vcd a.vcd --set dram.latency=9
  if grep -q 'building the RTL' err; then fail "DRAM is outside the RTL, yet it was built again"; fi

  expect 0 'no difference' hello.elf --pes 1x1 --trace rtl.log --report rtl.html
  paag-sim hello.elf --pes 1x1 -q --trace model.log --report model.html >out
  cmp rtl.log model.log || fail "the trace is not the model's"
  cmp rtl.html model.html || fail "the report is not the model's"
}

another_pe() {
  paag-cosim --emit-rtl ours
  mkdir mine
  sed '/^);/q' ours/paag_pe.sv | cat - "$tests/unpipelined_pe.svh" >mine/paag_pe.sv
  paag-cc -O2 -g "$tests/../../examples/locks.c" -o locks.elf
  compile channels <<'END'
#include <paag.h>
#include <stdio.h>
static void pass(void* sum) {
  for (int i = 1; i <= 50; i++) {
    if (paag_col() == 0) paag_send(PAAG_EAST, 100.0f / i);
    else *(int*)sum += paag_recv(PAAG_WEST) * i;
    if (i % 10 == 0) paag_barrier();
  }
}
int main(void) {
  int sum = 0;
  paag_parallel(pass, &sum);
  printf("%d\n", sum);
}
END
  for program in locks channels; do
    for mode in mimd simd; do
      expect 0 'no difference in values' $program.elf --pes 1x2 --mode=$mode --rtl mine --check=values
      paag-sim $program.elf -q --pes 1x2 --mode=$mode | cmp - out || fail "$program's output differs"
    done
  done
  expect 121 'mismatch at cycle [0-9]+ on PE\(0,0\)' locks.elf --pes 1x2 --rtl mine
  said '^  RTL: '
  said '^  model: '
}

# The report of a wrong result names the line, both values, and the instructions before it.
wrong_result() {
  paag-cosim --emit-rtl mine
  sed 's/module paag_lane/module wrong_lane/; s/value = alu_result;/value = inst_q.op == OpCountOnes ? 7 : alu_result;/' \
    mine/paag_lane.sv >mine/wrong_lane.sv
  sed -i 's/paag_lane u_lane/wrong_lane u_lane/' mine/paag_pe.sv
  compile bits <<'END'
volatile int bits = 0x111;
int main(void) {
  return __builtin_popcount(bits);
}
END
  for check in cycles values; do
    expect 121 'mismatch at cycle [0-9,]+ on PE\(0,0\) \(.*bits.c:3\)' bits.elf --pes 1x1 --rtl mine \
      --check=$check --stats stats.json
    said '^  RTL: .*0x0*7$'
    said '^  (model|expected): .*0x0*3$'
    said '^ +[0-9,]+  0x[0-9a-f]+  ld.w .* = 0x00000111$'
    [[ ! -e stats.json ]] || fail "a run with a mismatch has written statistics"
  done
}

"$1"
