#include <stdio.h>

int main(void) {
  FILE* file = tmpfile();
  for (int i = 0; i < 1000; i++) fprintf(file, "%d\n", i * i);
  printf("%ld bytes\n", ftell(file));
  fseek(file, 10, SEEK_END);
  fputs("end", file);
  rewind(file);
  long sum = 0;
  for (int number; fscanf(file, "%d", &number) == 1;) sum += number;
  char tail[8];
  fseek(file, -5, SEEK_END);
  const int got = fread(tail, 1, sizeof tail, file);
  printf("%ld %d %d %.3s %d\n", sum, got, tail[0], tail + 2, feof(file) != 0);
  fclose(file);

  char name[L_tmpnam], line[16];
  tmpnam(name);
  printf("%d", fopen(name, "r") == NULL);
  for (int i = 0; i < 30; i++) {
    file = fopen(name, i == 25 ? "w" : "a");
    fputc('a' + i % 26, file);
    fclose(file);
  }
  file = fopen(name, "r");
  printf(" %d", fopen(name, "wx") == NULL);
  printf(" %d", remove(name));
  printf(" %d", remove(name));
  printf(" %s\n", fgets(line, sizeof line, file));
  return 0;
}
