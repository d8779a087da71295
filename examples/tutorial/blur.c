// The kernel of docs/tutorial.md: each sample is mixed with those above and below it.
//
//   paag-cc -O2 blur.c -o blur.elf
//   paag-sim blur.elf --in src=photo.png --out dst=blurred.png
#include <paag.h>
#include <stdlib.h>

paag_image src, dst;

static void blur(void* unused) {
  (void)unused;
  const int line = src.width * src.channels, rows = src.height - 2;
  const uint8_t* from = src.pixels + line;
  uint8_t* to = dst.pixels + line;
#ifdef INTERLEAVED
  const int begin = paag_id(), end = rows * line, step = paag_count();
#else
  const int begin = rows * paag_id() / paag_count() * line;
  const int end = rows * (paag_id() + 1) / paag_count() * line, step = 1;
#endif
  for (int i = begin; i < end; i += step) {
    to[i] = (from[i - line] + 2 * from[i] + from[i + line]) / 4;
  }
}

int main(void) {
  dst = src;
  dst.pixels = calloc(src.height, src.width * src.channels);
  if (src.pixels == NULL || dst.pixels == NULL) return 1;
  paag_parallel(blur, NULL);
  return 0;
}
