int main(void) {
  *(int*)0x60000000 = 1;  // FAULT
  return 0;
}
