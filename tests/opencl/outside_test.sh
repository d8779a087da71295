#!/usr/bin/env bash
# The driver and paag-clc as users meet them. Usage: outside_test.sh BUILD_FOLDER
set -euo pipefail
build=$1
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export OCL_ICD_VENDORS=$build/lib/paag.icd XDG_CACHE_HOME=$work/cache
unset PAAG_OPTIONS PAAG_OPENCL_DOUBLE

# Usage: says STATUS PATTERN COMMAND...
says() {
  local status=0
  "${@:3}" >said 2>&1 || status=$?
  if ((status != $1)) || ! grep -qE -- "$2" said; then
    echo "'${*:3}' gave status $status, not $1 with '$2':" && cat said && exit 1
  fi
}

dot=$build/bin/opencl-dot
clc=$build/bin/paag-clc
says 0 'Device Name +PAAG 4x4 MIMD' clinfo
says 1 '^0$' grep -cE '<.*(error|size mismatch)' <(clinfo)
says 0 'Max compute units +30' env PAAG_OPTIONS='--pes 3x5 --threads 2' clinfo
says 0 'cl_khr_fp64' env PAAG_OPENCL_DOUBLE=1 clinfo
says 1 '^0$' grep -c ' _Z' <(nm --dynamic --defined-only "$build/lib/libpaag-opencl.so")

# At 500 MHz a cycle is 2 ns. The engines agree, and a kept build runs as a fresh one does.
says 0 'right' env PAAG_OPTIONS='--set array.clock_mhz=500 --stats fast.json' "$dot"
says 0 "right\) in $((2 * $(jq '.launches[0].cycles' fast.json))) ns" \
  env PAAG_OPTIONS='--set array.clock_mhz=500 --engine=reference' TMPDIR=/nonexistent "$dot"
says 0 true jq '.launches[0].name == "product" and .opencl.kernels.product.work_items == 65536 and
  .opencl.bytes_to_device == 4 * 65537 and .opencl.bytes_from_device == 4' fast.json
says 0 'right' env PAAG_OPTIONS=--check-races "$dot"
says 1 'PAAG_OPTIONS: .*--pez' env PAAG_OPTIONS='--pez 2x2' "$dot"
says 124 'cycle bound.*program.cl:' env PAAG_OPTIONS='--max-cycles 5000' "$dot"

echo 'kernel void k(global double* x) { *x = exp(*x); }' >'dé.cl'
says 125 'dé.cl:1:22: error' "$clc" dé.cl -o out
says 0 '__muldf3' "$clc" --double --emit=assembly dé.cl -o -
says 125 'is an input' "$clc" --double dé.cl -o ./dé.cl
says 125 'no OpenCL binary' "$clc" fast.json -o out
[[ ! -e out ]]
