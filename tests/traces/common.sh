# shellcheck shell=bash
here=$(realpath "$(dirname "$0")")
# shellcheck source=tests/render/common.sh
source "$here/../render/common.sh"

# holds FILE.json FILTER [OPTIONS OF jq]
holds() { jq --exit-status "${@:3}" "$2" "$1" >/dev/null || fail "$1 does not have: $2"; }

same_counters() {
  cmp <(jq 'del(.host)' "$1") <(jq 'del(.host)' "$2") || fail "$1 and $2 have other counters"
}

# Its seven instructions share a line, and its word their row of DRAM. By docs/timing.md the fetch
# takes 116 + 2 cycles and the load 96, so they issue at 118, 119, 122, 123, 124, 221 and 223.
assemble_small_program() {
  cat >small.s <<'END'
.globl _start
_start:
  movi r1, 6
  mul r2, r1, r1
  fadd r3, r2, r2
  la r4, word
  ld.w r5, [r4]
  end
.data
word: .word 0x1234
END
  paag-cc -nostdlib small.s -o small.elf
}
