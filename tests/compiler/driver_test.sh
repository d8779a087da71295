#!/usr/bin/env bash
# paag-cc as a user meets it. Each test_NAME is a test of its own.
# usage: driver_test.sh BIN LLVM_BIN NAME
set -euo pipefail
bin=$1
PATH=$bin:$2:$PATH
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT
trap 'echo "failed at line $LINENO" >&2' ERR
set -E

echo 'int twice(int); int main(void) { return twice(21); }' >main.c
echo 'int twice(int n) { return 2 * n; }' >twice.c

has_status() {
  local status=0
  "${@:2}" 2>said || status=$?
  ((status == $1)) || { echo "'${*:2}' gave $status: $(<said)" && false; }
}

refuses() {
  has_status 125 paag-cc "${@:2}"
  grep -qF -- "$1" said || { echo "no '$1' in: $(<said)" && false; }
}

instructions() { paag-cc -S -o - "$@" | sed -nE 's/\s*#.*//; /^\t[a-z]/ { s/\.L\w+//; p }'; }

test_separate_compilation() {
  paag-cc -c main.c twice.c
  paag-cc main.o twice.o
  has_status 42 paag-sim a.out
  mkdir lib
  llvm-ar rcs lib/libtwice.a twice.o
  paag-cc -Llib -ltwice main.c -lm -o archive.elf
  has_status 42 paag-sim archive.elf
}

test_link_time_optimisation() {
  paag-cc -O2 -flto -c main.c twice.c
  llvm-ar rcs libtwice.a twice.o
  for rest in twice.o libtwice.a; do
    paag-cc main.o $rest
    has_status 42 paag-sim a.out
    [[ $(llvm-nm a.out) != *' twice'* ]]
  done
  paag-cc -fno-lto main.o twice.o
  [[ $(llvm-nm a.out) == *' twice'* ]]
  refuses "main.c:1: undefined symbol 'twice'" main.o

  # What the host, assembly, plain objects and the library name must stay, and weak ones give way.
  cat >named.c <<'END'
#include <stdio.h>
int for_host, calls;
int for_object(void) { return 1; }
int for_asm(void) { return 2; }
__attribute__((weak)) int replaced(void) { return 100; }
int puts(const char* text) { return ++*(volatile int*)&calls; }
int via_object(void), via_asm(void);
__asm__(".text; .globl via_asm; via_asm: jump for_asm");
static inline void say(const char* format) { printf(format); }
int main(void) { say("hello\n"); return via_object() + via_asm() + replaced() + 8 * calls; }
END
  echo 'int for_object(void); int via_object(void) { return for_object(); }
        int replaced(void) { return 4; }' >plain.c
  paag-cc -c plain.c
  paag-cc -w -O2 -flto named.c plain.o
  has_status 15 paag-sim a.out
  [[ $(llvm-nm a.out) == *'B for_host'* ]]
}

test_cmake_project() {
  echo '#include <vector>
        extern "C" int twice(int), seven(void);
        int main() { return twice(std::vector(3, seven()).back()) != 14; }' >app.cpp
  printf '.globl seven\nseven: movi r1, 7; ret\n' >seven.s
  cat >CMakeLists.txt <<'END'
cmake_minimum_required(VERSION 3.25)
project(app C CXX ASM)
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_library(twice twice.c seven.s)
add_executable(app app.cpp)
target_compile_features(app PRIVATE cxx_std_20)
target_link_libraries(app twice m)
enable_testing()
add_test(NAME runs COMMAND app)
END
  cmake -G Ninja -B out --toolchain "$bin/../sysroot/paag.cmake" -DCMAKE_BUILD_TYPE=Release \
    -DCMAKE_NINJA_FORCE_RESPONSE_FILE=ON
  cmake --build out
  ctest --test-dir out --no-tests=error
  [[ $(llvm-nm out/app.elf) == *' main'* && $(llvm-nm out/app.elf) != *' twice'* ]]
}

test_link_errors() {
  printf 'extern int gone;\nint* pointer = &gone;\nint shared = 1;\n' >one.c
  printf '\nint shared = 2;\n' >two.c
  printf '.data\n.globl table\ntable: .word lost\n.text\n.globl twice\ntwice: ret\n' >three.s
  refuses "one.c:2, in 'pointer': undefined symbol 'gone'" -O2 main.c twice.c one.c two.c three.s
  grep -q "two.c:2, in 'shared': duplicate symbol 'shared'.* at one.c:3" said
  grep -q "three.s:3, in 'table': undefined symbol 'lost'" said
  grep -q "three.s:6: duplicate symbol 'twice'.* at twice.c:1" said
}

test_assembly() {
  paag-cc -O2 -g -S twice.c
  paag-cc main.c twice.s -o printed.elf
  has_status 42 paag-sim printed.elf
  printf '.globl twice\ntwice: muli r1, r1, FACTOR\nret\n' >macro.S
  paag-cc -DFACTOR=3 main.c macro.S -o macro.elf
  has_status 63 paag-sim macro.elf
}

test_inline_assembly() {
  cat >inline.c <<'END'
register char* stack __asm__("sp");
int cell = 30;
int main(void) {
  register int fixed __asm__("r40") = 5;
  int loaded;
  __asm__("ld.w %0, %1; addi %0, %0, %2; add %0, %0, r40"
          : "=&r"(loaded) : "m"(cell), "i"(7), "r"(fixed) : "r9", "west");
  __asm__ goto("bnez %0, %l1" : : "r"(stack) : : done);
  return 0;
done:
  return loaded;
}
END
  for level in -O0 -O2; do
    paag-cc $level -mllvm -verify-machineinstrs inline.c
    has_status 42 paag-sim a.out
  done
  echo 'void f(void) { __asm__("frob r1"); }' >bad.c
  refuses 'bad.c:1:24: error:' -c bad.c
  echo 'void f(int n) { register int e __asm__("east") = n; __asm__("" : : "r"(e)); }' >bad.c
  refuses "cannot live in the channel 'east'" -c bad.c
}

test_long_inline_assembly() {
  cat >long.c <<'END'
int main(int count, char** words) {
  if (count == 1) __asm__ volatile(".rept %1; addi %0, %0, 1; .endr" : "+r"(count) : "i"(TIMES));
  return count == 1 + TIMES ? 42 : 0;
}
END
  for level in -O0 -O2; do
    paag-cc $level -DTIMES=8000 long.c
    has_status 42 paag-sim a.out
    refuses "a branch in '.text.main' cannot reach over inline assembly" $level -DTIMES=9000 long.c
  done
  refuses 'long.c:2:' -DTIMES=9000000 long.c
}

test_preprocessor() {
  [[ $(echo '__paag__ A B' | paag-cc -E -P -DA=2 -DB -UB -x c -) == '1 2 B' ]]
  mkdir headers
  echo '#define VALUE 1' >headers/own.h
  printf '#include <own.h>\nint value = VALUE;\n' >uses.c
  paag-cc -Iheaders -MD -c uses.c -o renamed.o
  grep -q '^renamed.o: uses.c headers/own.h' renamed.d
  [[ $(paag-cc -Iheaders -MM uses.c) == 'uses.o: uses.c headers/own.h' ]]
}

test_no_host_headers() {
  [[ -f /usr/include/gconv.h ]]
  export CPATH=/usr/include
  for language in c c++; do
    echo '#include <gconv.h>' | refuses "'gconv.h' file not found" -x $language -fsyntax-only -
  done
}

test_types() {
  paag-cc -fsyntax-only -x c - <<'END'
#include <stddef.h>
#include <stdint.h>
_Static_assert((char)-1 < 0 && sizeof(long) == 4 && sizeof(void*) == 4, "");
_Static_assert(_Alignof(long long) == 8 && sizeof(long double) == 8, "");
_Static_assert(_Generic((int32_t)0, int: 1) && _Generic((size_t)0, unsigned: 1), "");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "");
END
}

test_debug_information() {
  cat >loop.c <<'END'
int step(int);
int sum(const int* values, int count) {
  int total = 0;
  for (int i = 0; i < count; i++) total += values[i] > 3 ? step(values[i] * i) : values[i + 1];
  return total;
}
END
  [[ $(instructions -O2 -g0 loop.c) == *'call	step'* ]]
  diff <(instructions -O2 -g0 loop.c) <(instructions -O2 loop.c)
  diff <(instructions -O2 -g0 loop.c) <(instructions -O2 -g loop.c)
  paag-cc -c loop.c -o default.o
  paag-cc -c loop.c -g0 -o none.o
  [[ $(llvm-readelf -S default.o) == *.debug_line* ]]
  [[ $(llvm-readelf -S none.o) == *.debug_frame* && $(llvm-readelf -S none.o) != *.debug_line* ]]
}

test_globals_survive() {
  echo 'int unused_input; int main(void) { return 0; }' >input.c
  paag-cc -O2 input.c
  [[ $(llvm-nm a.out) == *unused_input* ]]
}

test_scratchpad() {
  cat >tile.c <<'END'
#define IN_SCRATCHPAD __attribute__((section(".scratchpad")))
IN_SCRATCHPAD char tag[3];
IN_SCRATCHPAD int unused[100];
int main(void) {
  static IN_SCRATCHPAD int tile[1000];
  return (unsigned)tag < (unsigned)tile;
}
END
  paag-cc tile.c
  [[ $(llvm-nm a.out) == *'70000fa0 B tag'* && $(llvm-nm a.out) == *'70000fa3 A __scratchpad_end'* ]]
  [[ $(llvm-readelf -l a.out) != *0x7000* ]]
  echo '__attribute__((section(".scratchpad"))) int seed = 5;' >bad.c
  refuses "'seed' is in the scratchpad, so it can have no initialiser" -c bad.c
  printf '.section .scratchpad\n.word 5\n' >bad.s
  refuses 'nothing loads a scratchpad' main.c twice.c bad.s
}

# The slower the load, the more independent work goes between it and its use.
test_config() {
  echo 'int f(int* p, int a, int b, int* q) { *q = *p + 1; return (((a ^ b) + 9) | b) - a; }' >f.c
  printf '[pe]\nload_latency = 8\n' >slow.toml
  gap() { instructions -O2 f.c "$@" | awk '/ld.w/ { load = NR } /, 1$/ { print NR - load }'; }
  (($(gap --config slow.toml) > $(gap)))
  printf '[pe]\nload_latncy = 8\n' >typo.toml
  refuses "did you mean 'pe.load_latency'" --config typo.toml -c twice.c
  refuses 'missing.toml' --config=missing.toml -c twice.c
}

test_refusals() {
  refuses 'no input files'
  refuses "'missing.c'" missing.c
  refuses "unknown option '--frobnicate'" --frobnicate main.c
  refuses "'-o' needs a value" main.c -o
  refuses "invalid value 'c42'" -std=c42 main.c
  refuses 'no exceptions' -fexceptions main.c
  refuses 'libnone.a' main.c -lnone
  refuses 'makes one for each input' -c main.c twice.c -o both.o
  refuses "'main.c' is an input" main.c twice.c -o main.c
  refuses "cannot write 'nowhere/a.elf'" main.c twice.c -o nowhere/a.elf
  refuses 'twice' main.c
  echo 'plain text' >notes.txt
  refuses 'notes.txt' main.c twice.c notes.txt
  [[ ! -e a.out ]]
}

test_vast_arrays() {
  echo 'char a[3000000000u] = {1};' >vast.c
  refuses "'.data.a' does not fit" -c vast.c
  echo 'char a[] = {[0 ... 3000000000u] = 1};' >vast.c
  refuses 'the limit is 16 GiB' -c vast.c
  echo 'struct S { int x = 1; } a[500000000];' >vast.cc
  refuses 'the limit is 16 GiB' -c vast.cc
}

test_deep_nesting() {
  chain() {
    echo 'int pick(int n) {'
    seq "$1" | sed 's/.*/if (n == &) return & % 100; else/'
    echo 'return 0; } int main(void) { return pick(9942); }'
  }
  chain 10000 >deep.c
  paag-cc -O0 deep.c
  has_status 42 paag-sim a.out
  chain 200000 >deep.c
  refuses 'the source nests too deeply' -c deep.c
}

test_failure_keeps_output() {
  printf 'int f(void) {\n  return missing;\n}\n#error stop\n' >bad.c
  for stage in -E -S -c ''; do
    echo earlier >output
    refuses 'bad.c:4:2: error: stop' $stage bad.c -o output
    [[ $(<output) == earlier ]]
  done
  grep -q "bad.c:2:10: error: use of undeclared identifier 'missing'" said
}

test_warnings() {
  echo 'int f(void) { int idle; return 0; }' >idle.c
  has_status 0 paag-cc -Wall -c idle.c
  grep -q 'warning: unused variable' said
  has_status 0 paag-cc -Wall -w -c idle.c
  [[ ! -s said ]]
  refuses 'error: unused variable' -Wall -Werror -c idle.c
  [[ $(paag-cc --help) == usage:* && $(paag-cc --version) == 'paag-cc '[0-9]* ]]
}

"test_$3"
