#!/usr/bin/env bash
# libpaag-gl as a C programmer meets it. Usage: library_test.sh BUILD_DIR
# shellcheck source=tests/render/common.sh
source "$(dirname "$0")/common.sh"

# It has all of OpenGL 1.1 and OSMesa, and shows nothing else.
{
  sed '/OpenGL 1.2$/,$d' /usr/include/GL/gl.h | grep -o 'GLAPIENTRY gl\w*' | cut -d' ' -f2
  grep -o '^OSMesa\w*' /usr/include/GL/osmesa.h
  echo sc_main
} | sort -u >declared
nm --dynamic --defined-only --just-symbols "$build/lib/libpaag-gl.so" | sort >defined
diff declared defined || fail "the library's names are not the headers'"

cat >program.c <<'EOF'
#include <GL/osmesa.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  static GLubyte frame[8][8][4];
  const int side = atoi(argv[1]);
  OSMesaContext context = OSMesaCreateContext(OSMESA_RGBA, NULL);
  if (!OSMesaMakeCurrent(context, frame, GL_UNSIGNED_BYTE, side, side)) return 3;
  if (argv[2][0] == 'b') glBitmap(0, 0, 0, 0, 0, 0, NULL);
  if (argv[2][0] == 's') glEnable(GL_LINE_SMOOTH);
  if (argv[2][0] == 't') glTexImage2D(GL_TEXTURE_2D, 0, 4, 2048, 2048, 0, GL_RGBA, GL_BYTE, NULL);
  ((void (*)(int, int, int))OSMesaGetProcAddress("glColor3ub"))(10, 20, 30);
  glRectf(0, 0, 1, 1);
  glFinish();
  printf("error %#x, pixels %d %d\n", glGetError(), frame[3][3][2], frame[4][4][2]);
  return OSMesaGetProcAddress("glob") != NULL;
}
EOF
link=(-L"$build/lib" "-Wl,-rpath,$build/lib" -lpaag-gl)
cc program.c -o program "${link[@]}"
cc program.c -o misordered -lGL "${link[@]}"

with() { expect "$2" "$3" env PAAG_OPTIONS="$1" "${@:4}"; }
with '' 0 '^error 0, pixels 0 30$' ./program 8 plain
with "--stats 'a run.json'" 0 'pixels 0 30' ./program 8 plain
grep --quiet '"primitives": 2' 'a run.json' || fail "the statistics lack the library's section"
with -q 0 'glBitmap: GL_INVALID_OPERATION: this library leaves out' ./program 8 bitmap
with '' 0 'error 0x502' ./program 8 smooth
with '' 0 'libGL.so.1 takes .* link with -lpaag-gl before it' ./misordered 8 plain
with '' 3 'the width must be from 1 to 4096' ./program 4097 plain
with '--pess 2x2' 3 "PAAG_OPTIONS: .*did you mean '--pes'" ./program 8 plain
with '--stats no/such.json' 3 'no/such.json' ./program 8 plain
with '--set pe.scratchpad_kib=1' 3 'raise pe.scratchpad_kib' ./program 8 plain
with '--set memory.heap_mib=8' 0 'GL_OUT_OF_MEMORY: the texture needs' ./program 8 texture
with '--max-cycles 2000' 124 'cycle bound at cycle 2,000' ./program 8 plain
