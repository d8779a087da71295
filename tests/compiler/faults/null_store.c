struct Node {
  struct Node* next;
  int value;
};

int main(void) {
  struct Node* node = 0;
  node->value = 1;  // FAULT
  return 0;
}
