// Integer, regular, with a miss for every line of the second matrix.
#define ROUNDS 64
typedef unsigned Element;
#include "matmul.h"
