// Data parallelism: Sobel's edge detector, with a band of the image's rows for each PE.
//
//   paag-cc -O2 edges.c -o edges.elf
//   paag-sim edges.elf --mode=simd --in src=photo.png --out dst=edges.png
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>

paag_image src, dst;

static void find_edges(void* unused) {
  (void)unused;
  const int pixel = src.channels, line = src.width * pixel, inner_rows = src.height - 2;
  const int begin = inner_rows * paag_id() / paag_count();
  const int end = inner_rows * (paag_id() + 1) / paag_count();
  for (int y = begin; y < end; y++) {
    const uint8_t *top = src.pixels + y * line, *middle = top + line, *bottom = middle + line;
    uint8_t* result = dst.pixels + (y + 1) * line + pixel;
    for (int west = 0; west < line - 2 * pixel; west++) {
      const int centre = west + pixel, east = centre + pixel;
      const int falling = bottom[east] - top[west], rising = top[east] - bottom[west];
      const int across = falling + rising + 2 * (middle[east] - middle[west]);
      const int down = falling - rising + 2 * (bottom[centre] - top[centre]);
      const int strength = abs(across) + abs(down);
      result[west] = strength < 255 ? strength : 255;
    }
  }
}

int main(void) {
  if (src.pixels == NULL) {
    fputs("edges: give an image, with --in src=FILE\n", stderr);
    return 1;
  }
  const int bytes = src.width * src.height * src.channels;
  dst = src;
  dst.pixels = calloc(bytes, 1);
  if (dst.pixels == NULL) abort();
  paag_parallel(find_edges, NULL);

  // Transparency is no picture to find edges in.
  if (src.channels == 4) {
    for (int alpha = 3; alpha < bytes; alpha += 4) dst.pixels[alpha] = src.pixels[alpha];
  }
  printf("%d bytes in %dx%d pixels\n", bytes, src.width, src.height);
  return 0;
}
