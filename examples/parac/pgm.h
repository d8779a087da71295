// The examples' pictures: 8-bit binary PGM files, as `convert in.png -depth 8 in.pgm` writes them.
#pragma once

#include <stdio.h>
#include <stdlib.h>

typedef struct {
  int rows, columns;
  unsigned char* pixels;
} Picture;

static inline void give_up(const char* subject, const char* problem) {
  fprintf(stderr, "%s: %s\n", subject, problem);
  exit(EXIT_FAILURE);
}

// The header's next number, after any comments; 0 if there is none.
static inline int read_number(FILE* file) {
  char mark[2];
  while (fscanf(file, " %1[#]%*[^\n]", mark) == 1) continue;
  int number;
  return fscanf(file, "%5d", &number) == 1 ? number : 0;
}

static inline Picture read_picture(const char* path) {
  FILE* file = fopen(path, "rb");
  if (!file) give_up(path, "cannot open it");
  const int is_binary = fgetc(file) == 'P' && fgetc(file) == '5';
  Picture picture;
  picture.columns = read_number(file);
  picture.rows = read_number(file);
  if (!is_binary || picture.rows < 1 || picture.columns < 1 || read_number(file) != 255 ||
      fgetc(file) == EOF) {
    give_up(path, "not an 8-bit binary PGM file; make one with: convert IN -depth 8 OUT.pgm");
  }
  const size_t size = (size_t)picture.rows * picture.columns;
  picture.pixels = malloc(size);
  if (!picture.pixels || fread(picture.pixels, 1, size, file) != size) give_up(path, "cut short");
  fclose(file);
  return picture;
}

static inline void write_picture(const char* path, int rows, int columns, const void* pixels) {
  FILE* file = fopen(path, "wb");
  if (!file || fprintf(file, "P5\n%d %d\n255\n", columns, rows) < 0 ||
      fwrite(pixels, columns, rows, file) != (size_t)rows || fclose(file) != 0) {
    give_up(path, "cannot write it");
  }
}
