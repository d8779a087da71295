// Float, regular.
#define ROUNDS 64
typedef float Element;
#include "matmul.h"
