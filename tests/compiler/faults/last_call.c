#include <string.h>

int main(int count, char** arguments) {
  return strlen(arguments[count]);  // FAULT
}
