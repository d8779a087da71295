#!/usr/bin/env bash
# Runs blocks.c on several machines. Usage: blocks_test.sh BIN TOP_FOLDER
# shellcheck source=tests/workloads/common.sh
source "$(dirname "$0")/common.sh"

paag-cc -O2 -std=gnu23 -Wall -Werror -I"$1" "$1/tests/workloads/blocks.c" -o blocks.elf
paag-sim -q blocks.elf --pes 1x1
paag-sim -q blocks.elf --pes 3x5 --mode simd
paag-sim -q blocks.elf --pes 2x3 --threads 3
paag-sim -q blocks.elf --pes 2x2 --check-races
