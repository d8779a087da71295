int main(void) {
  int (*callee)(void) = 0;
  return callee() + 1;  // FAULT
}
