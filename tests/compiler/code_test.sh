#!/usr/bin/env bash
# Compiles SOURCE with its OPTIONS line, and matches the instructions with its CHECK lines.
# usage: code_test.sh BIN FILECHECK SOURCE
set -euo pipefail
bin=$1 filecheck=$2 source=$3

read -ra options < <(sed -n 's|^// OPTIONS: ||p' "$source")
"$bin/paag-cc" "${options[@]}" -mllvm -verify-machineinstrs -S -g0 -fno-verbose-asm "$source" -o - |
  grep -vE '^\s*([.][a-z]|#|$)' | "$filecheck" "$source"
