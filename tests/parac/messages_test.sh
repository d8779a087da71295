#!/usr/bin/env bash
# Each mistake gets its message, at its line; and the tool treats files with care.
# Usage: messages_test.sh BUILD
# shellcheck source=tests/parac/common.sh
source "$(dirname "$0")/common.sh"
parac=$build/bin/paag-parac

# Writes case.parac around these lines, and sets `line` to the number of their last.
write_case() {
  {
    printf '#define M 10\n#define N 20\nvoid takes_more(parac_matrix int &m[M + 1][N]);\n'
    printf 'int main(int n, char** p) {\n  n += 2;\n'
    printf '  parac_matrix int a[M][N], b[M][N];\n  parac_vector short v[N];\n'
    printf '%b\n' "${1//LOOP/parac_iterator it(iter_element; 0:M:1; 0:N:1)}"
  } >case.parac
  line=$(wc -l <case.parac)
  echo '}' >>case.parac
}

# Usage: refuses STATUS MESSAGE COMMAND...
refuses() {
  local status=0
  "${@:3}" 2>message || status=$?
  if ((status != $1)) || ! grep -qF -- "$2" message; then
    fail "wanted status $1 and '$2', but got $status and: $(cat message)"
  fi
}

at_line() { grep -q "case.parac:$line:.* error: " message || fail "not at line $line: $(cat message)"; }

while IFS= read -r entry; do
  write_case "${entry#* | }"
  refuses 125 "${entry%% | *}" "$parac" case.parac -o refused
  at_line
done < <(grep -v '^#' "$here/mistakes.txt")
[[ ! -e refused ]] || fail "a refused program left files"

while IFS= read -r entry; do
  write_case "${entry#* | }"
  make_program case.parac
  refuses 1 "${entry%% | *}" on_paag ./case
  at_line
done < <(grep -v '^#' "$here/faults.txt")
mkdir no-drivers
refuses 1 "there is no OpenCL device" env OCL_ICD_VENDORS="$PWD/no-drivers" ./case

for link in 'if (n) n++; else' 'for (;;)'; do
  write_case "$(for _ in {1..20000}; do echo -n "$link "; done) n++;"
  refuses 125 "nested too deeply" "$parac" case.parac -o refused
done

# A file as an editor on Windows saves it gives the same translation.
mkdir clean "sävéd"
cp "$here/language.parac" clean/
{
  printf '\xef\xbb\xbf'
  sed 's/$/\r/' clean/language.parac
} >"sävéd/language.parac"
for folder in clean "sävéd"; do (cd "$folder" && "$parac" language.parac -o .); done
for file in language.c language.cl; do cmp "clean/$file" "sävéd/$file"; done

echo 'int mine;' >clean/language.c
refuses 125 "did not write 'clean/language.c'" "$parac" clean/language.parac -o clean
[[ $(<clean/language.c) == 'int mine;' ]] || fail "the user's file was replaced"
refuses 125 "unknown optimisation 'fusion'" "$parac" case.parac -o out --without fusion
refuses 125 "unknown target" "$parac" case.parac -o out --target fpga
refuses 125 "-o DIR" "$parac" case.parac

# The choices follow the access patterns and the machine.
explain() { "$parac" "$examples/$1.parac" -o out --explain "${@:2}"; }
[[ $(explain blur) == *"fused with line"*"tiles of"* ]] || fail "$(explain blur)"
[[ $(explain blur --without fuse --without tile) != *@(fused|tiles)* ]] || fail "--without"
printf '[pe]\nscratchpad_kib = 2\n' >small.toml
explain blur --config small.toml >/dev/null
sizes=$(sed -n 's/.*__local uchar .*_tile\[\([0-9 *]*\)\].*/\1/p' out/blur.cl | paste -sd +)
bytes=$((sizes))
((bytes > 1024 && bytes <= 2048)) || fail "the tiles take $bytes bytes of 2 KiB"
