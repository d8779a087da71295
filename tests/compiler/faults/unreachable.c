int main(int count, char** arguments) {
  if (count == 1) {
    __builtin_unreachable();  // FAULT
  }
  return arguments == 0;
}
