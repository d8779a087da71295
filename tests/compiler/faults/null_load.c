static int first(const int* values) {
  return values[0];  // FAULT
}

int main(void) { return first(0); }
