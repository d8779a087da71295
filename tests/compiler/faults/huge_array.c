int main(int count, char** arguments) {
  volatile char bytes[count << 30];  // FAULT
  bytes[0] = arguments[0][0];
  return bytes[0];
}
