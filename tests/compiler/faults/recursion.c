static int endless(volatile int* outer) {  // FAULT
  volatile int own = *outer;
  return endless(&own) + own;
}

int main(int count, char** arguments) { return endless(&count) + (arguments == 0); }
