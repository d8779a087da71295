// The examples in plain C, a pixel at a time. Usage: reference NAME IN.pgm OUT.pgm [SMALL.pgm]
// "reference noise ROWS COLUMNS OUT.pgm" makes an input.

#include <math.h>
#include <string.h>

#include "pgm.h"

static Picture in;

static int clamp(int value, int least, int most) {
  return value < least ? least : value > most ? most : value;
}

static int repeated(int row, int column) {
  return in.pixels[clamp(row, 0, in.rows - 1) * in.columns + clamp(column, 0, in.columns - 1)];
}

static int blur(int row, int column) {
  int sum = 8;
  for (int i = -1; i <= 1; i++) {
    for (int j = -1; j <= 1; j++)
      sum += (2 - abs(i)) * (2 - abs(j)) * repeated(row + i, column + j);
  }
  return sum / 16;
}

static int extreme(int row, int column, int sign) {
  int best = repeated(row, column);
  for (int i = 0; i < 9; i++) {
    const int pixel = repeated(row + i / 3 - 1, column + i % 3 - 1);
    if (sign * pixel > sign * best) best = pixel;
  }
  return best;
}

static int erosion(int row, int column) { return extreme(row, column, -1); }
static int dilation(int row, int column) { return extreme(row, column, 1); }

static const int kBinomial[5] = {1, 4, 6, 4, 1};

static int mirrored(int place, int size) {
  return place < 0 ? -place : place >= size ? 2 * size - 2 - place : place;
}

static int small(int row, int column) {
  row = clamp(row, 0, (in.rows - 1) / 2);
  column = clamp(column, 0, (in.columns - 1) / 2);
  int sum = 128;
  for (int i = 0; i < 5; i++) {
    for (int j = 0; j < 5; j++) {
      sum += kBinomial[i] * kBinomial[j] *
             repeated(mirrored(2 * row + i - 2, in.rows), mirrored(2 * column + j - 2, in.columns));
    }
  }
  return sum / 256;
}

static int laplacian(int row, int column) {
  int sum = 2;
  for (int i = 0; i < 4; i++) sum += small((row + i / 2) / 2, (column + i % 2) / 2);
  return clamp(repeated(row, column) - sum / 4 + 128, 0, 255);
}

static int is_outermost(int row, int column) {
  return row == 0 || column == 0 || row == in.rows - 1 || column == in.columns - 1;
}

static int edge(int row, int column) {
  int across = 0, down = 0;
  for (int i = -1; i <= 1; i++) {
    across += (2 - abs(i)) * (repeated(row + i, column + 1) - repeated(row + i, column - 1));
    down += (2 - abs(i)) * (repeated(row + 1, column + i) - repeated(row - 1, column + i));
  }
  return is_outermost(row, column) ? 0 : abs(across) + abs(down);
}

static int sharpen(int row, int column) {
  static float mean;
  if (mean == 0) {
    long long sum = 0;
    for (int i = 0; i < in.rows * in.columns; i++) sum += edge(i / in.columns, i % in.columns);
    mean = (float)sum / ((float)in.rows * in.columns) + 1;
  }
  const int pixel = repeated(row, column);
  if (is_outermost(row, column)) return pixel;
  const int peak = 4 * pixel - repeated(row - 1, column) - repeated(row + 1, column) -
                   repeated(row, column - 1) - repeated(row, column + 1);
  const float gain = edge(row, column) / (edge(row, column) + mean);
  return clamp(pixel + gain * peak + 0.5f, erosion(row, column), dilation(row, column));
}

// Every step is exact in float, so integers give the same.
static int unsharp(int row, int column) {
  int detail = 256 * repeated(row, column);
  for (int i = 0; i < 25; i++) {
    detail -= kBinomial[i / 5] * kBinomial[i % 5] * repeated(row + i / 5 - 2, column + i % 5 - 2);
  }
  if (abs(detail) < 2 * 256) return repeated(row, column);
  return clamp((512 * repeated(row, column) + 3 * detail + 256) / 512, 0, 255);
}

// Smooth stretches, sharp steps and grain.
static int noise(int row, int column) {
  static unsigned state = 1;
  state = state * 1664525 + 1013904223;
  return (3 * row + 5 * column + (int)(state >> ((row / 8 + column / 8) % 2 ? 24 : 30))) % 256;
}

static void paint(const char* path, int rows, int columns, int (*pixel)(int, int)) {
  unsigned char* pixels = malloc((size_t)rows * columns);
  for (int i = 0; i < rows * columns; i++) pixels[i] = pixel(i / columns, i % columns);
  write_picture(path, rows, columns, pixels);
  free(pixels);
}

int main(int argc, char** argv) {
  if (argc == 5 && strcmp(argv[1], "noise") == 0) {
    paint(argv[4], atoi(argv[2]), atoi(argv[3]), noise);
    return 0;
  }
  const struct {
    const char* name;
    int (*pixel)(int, int);
  } examples[] = {{"blur", blur},           {"erosion", erosion}, {"dilation", dilation},
                  {"laplacian", laplacian}, {"sharpen", sharpen}, {"unsharp", unsharp}};
  for (size_t i = 0; argc >= 4 && i < sizeof examples / sizeof examples[0]; i++) {
    if (strcmp(argv[1], examples[i].name) != 0) continue;
    in = read_picture(argv[2]);
    paint(argv[3], in.rows, in.columns, examples[i].pixel);
    if (argc == 5) paint(argv[4], (in.rows + 1) / 2, (in.columns + 1) / 2, small);
    return 0;
  }
  give_up(argv[0], "give NAME IN.pgm OUT.pgm");
}
