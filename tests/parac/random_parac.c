// Writes a ParaC program of random loops, each beside the same in plain C, that compares the two.
// Usage: random_parac FIRST_SEED COUNT

#include <stdio.h>
#include <stdlib.h>

static unsigned long long state;
static int is_parac;  // else the same dice give plain C
static int stride[2];
static const char* sources;

static int roll(int sides) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  return (int)((state >> 33) % sides);
}

static int between(int least, int most) { return least + roll(most - least + 1); }

static const char* one_of(const char* const* words, int count) { return words[roll(count)]; }
#define ONE_OF(...) \
  one_of((const char*[]){__VA_ARGS__}, sizeof(const char*[]){__VA_ARGS__} / sizeof(char*))

static void element(int reach) {
  const char name = sources[roll(2)];
  const int row = between(-reach, reach), column = between(-reach, reach);
  printf(is_parac ? "%c[%d * itx + %d][%d * ity + %d]" : "AT(%c, %d * itx + %d, %d * ity + %d)",
         name, stride[0], row, stride[1], column);
}

static void window(void) {
  const char name = sources[roll(2)];
  const int kind = roll(4), rows = between(1, 3), columns = between(1, 3), step = between(1, 2);
  const char* builtin =
      (const char*[]){"matrix_sum", "matrix_min", "matrix_max", "convolution"}[kind];
  if (is_parac) {
    printf("%s(%c[%d * itx - 1:%d:1][%d * ity - 2:%d:%d]", builtin, name, stride[0], rows,
           stride[1], columns, step);
    printf(kind == 3 && rows * columns > 1 ? ", w[0:%d][0:%d])"
           : kind == 3                     ? ", w[0][0])"
                                           : ")",
           rows, columns);
  } else {
    printf("WINDOW(%d, %c, %d * itx - 1, %d, %d * ity - 2, %d, %d)", kind, name, stride[0], rows,
           stride[1], columns, step);
  }
}

static void expression(int depth);
static void condition(int depth);

// Prints `form`, with an expression for each $, a condition for each @ and a number for each #.
static void expand(const char* form, int depth) {
  for (; *form; form++) {
    if (*form == '$') {
      expression(depth - 1);
    } else if (*form == '@') {
      condition(depth - 1);
    } else if (*form == '#') {
      printf("%d", between(1, 6));
    } else {
      putchar(*form);
    }
  }
}

static void condition(int depth) {
  expand(depth <= 0
             ? ONE_OF("itx == 0", "ity < #", "ity >= C / 2 - #", "itx != R - 1", "k > #", "$ < $")
             : ONE_OF("$ < $", "$ >= $", "$ == $", "($ & #)", "(@ && @)", "(@ || @)", "!(@)"),
         depth);
}

// No value passes 31 bits: leaves have 21, and each of three levels adds at most 3.
static void expression(int depth) {
  if (depth > 0) {
    expand(roll(6) ? ONE_OF("($ + $)", "($ - $)", "($ * #)", "($ >> #)", "($ << 2)", "($ & $)",
                            "($ | $)", "($ ^ $)", "(($ + $ + 1) / 2)", "($ / #)", "min($, $)",
                            "max($, $)", "abs($)", "(unsigned char)$", "(short)$", "(signed char)$",
                            "(unsigned short)$", "(@ ? $ : $)", "(@)", "-($)", "~$", "clip($)",
                            "min(max($, 0), 255)")
                   : ONE_OF("(int)($ * 0.37f + $)", "(int)((long long)$ * $ % 1000)",
                            "($ % (1 + abs($)))", "(int)((unsigned)$ >> 20)", "($ * 0.5f < $)"),
           depth);
    return;
  }
  const int kind = roll(16);
  if (kind < 10) {
    element(kind < 4 ? 0 : 2);
  } else if (kind < 13) {
    window();
  } else if (kind < 15) {
    expand(ONE_OF("#", "255", "k", "v", "v", "itx", "ity"), 0);
  } else {
    printf("curve(");
    element(0);
    printf(")");
  }
}

static void loop(const char* target, const char* rows, const char* columns, int cell[2]) {
  if (is_parac) {
    printf("  parac_iterator it(iter_element; 0:%s:1; 0:%s:1) parac_border_rule(edges) {\n", rows,
           columns);
  } else {
    printf("  for (int itx = 0; itx < %s; itx++) for (int ity = 0; ity < %s; ity++) {\n", rows,
           columns);
  }
  printf("    int v = 3;\n");
  expand(ONE_OF("", "    v = (short)$;\n", "    if (@) v = (unsigned char)$; else v += #;\n",
                "    for (int n = 0; n < 3; n++) v = (v + $) & 1023;\n"),
         2);
  if (*target == 'o' && roll(6) == 0) expand("    if (@) continue;\n", 1);
  for (int i = 0; i < cell[0] * cell[1]; i++) {
    if (roll(8) == 0) expand("    if (@)", 2);
    printf("    %s[%d * itx + %d][%d * ity + %d] = ", target, cell[0], i / cell[1], cell[1],
           i % cell[1]);
    expression(between(1, 3));
    printf(";\n");
  }
  printf("  }\n");
}

static void version(int seed, const char* const types[4], int keeps_middle) {
  state = seed * 977 + 5;
  const char* matrix = is_parac ? "parac_matrix " : "";
  printf(is_parac ? "#undef min\n#undef max\n" : "#define min least\n#define max most\n");
  printf(
      "static long long %s_%d(int k, SIZES %s%s a[R][C], %s%s b[R][C], %s%s kept[R][C], %s%s o[2 * "
      "R][3 * C]) {\n",
      is_parac ? "parac" : "plain", seed, matrix, types[0], matrix, types[1], matrix, types[2],
      matrix, types[3]);
  if (keeps_middle) {
    printf("#define t kept\n");
  } else {
    printf(is_parac ? "  parac_matrix %s t[R][C];\n" : "  %s t[R][C];\n  memset(t, 0, sizeof t);\n",
           types[2]);
  }
  if (is_parac) {
    printf("  parac_border_rule edges {\n");
    for (const char* name = "abt"; *name; name++) {
      for (int d = 1; d <= 2; d++) {
        printf(
            "    %1$c[-%2$d][*] = %1$c[%2$d][*] + 7; %1$c[+%2$d][*] = %1$c[R - 1][*];\n"
            "    %1$c[*][-%2$d] = 300; %1$c[*][+%2$d] = %1$c[*][C - 1 - %2$d];\n",
            *name, d);
      }
    }
    printf("  }\n");
  }
  sources = "ab";
  stride[0] = stride[1] = 1;
  loop("t", "R", "C", (int[]){1, 1});
  sources = roll(2) ? "tt" : "ta";
  const int scaled = roll(2);
  int cell[2] = {1, 1};
  if (scaled) {
    stride[0] = between(1, 2);
    stride[1] = between(1, 3);
    cell[0] = between(1, 2);
    cell[1] = between(1, 3);
  }
  loop("o", stride[0] == 1 ? "R" : "R / 2", (const char*[]){"C", "C / 2", "C / 3"}[stride[1] - 1],
       cell);
  const int kind = roll(6);
  if (kind > 2) {
    printf("  return 0;\n");
  } else if (is_parac) {
    printf("  return matrix_%s((short)o[1:R - 1][0:C:2]);\n",
           (const char*[]){"sum", "min", "max"}[kind]);
  } else {
    printf("  return FOLD(%d, R - 1, C, (short)o[1 + i][2 * j]);\n", kind);
  }
  printf("#undef t\n}\n");
}

static void test_case(int seed) {
  state = seed;
  const char* types[4];
  for (int i = 0; i < 4; i++) {
    types[i] = roll(2) ? "unsigned char" : ONE_OF("signed char", "short", "unsigned short");
  }
  if (roll(4) == 0) types[3] = ONE_OF("int", "float");
  const int rows = between(4, 70), columns = roll(4) ? between(4, 90) : between(300, 700);
  const int fixed_size = roll(2), keeps_middle = roll(3) == 0;
  if (fixed_size) {
    printf("#define SIZES\n#define R %d\n#define C %d\n", rows, columns);
  } else {
    printf("#define SIZES int R, int C,\n");
  }
  for (is_parac = 0; is_parac < 2; is_parac++) version(seed, types, keeps_middle);
  printf("#undef SIZES\n#undef R\n#undef C\n");
  printf("static int case_%1$d(void) { COMPARE(%1$d, %2$d, %3$d, %4$s, %5$s, %6$s, %7$s, %8$d",
         seed, rows, columns, types[0], types[1], types[2], types[3], roll(8));
  printf(fixed_size ? "); }\n\n" : ", %d, %d); }\n\n", rows, columns);
}

int main(int argc, char** argv) {
  if (argc != 3) return 2;
  const int first = atoi(argv[1]), end = first + atoi(argv[2]);
  printf("#include \"random_parac.h\"\n\n");
  for (int seed = first; seed < end; seed++) test_case(seed);
  printf("int main(void) {\n  int failures = 0;\n");
  for (int seed = first; seed < end; seed++) printf("  failures += case_%d();\n", seed);
  printf("  return failures != 0;\n}\n");
}
