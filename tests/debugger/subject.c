/* What the debugger's tests look at. They find lines by the words in the comments. */
#include <paag.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

typedef struct Node {
  enum { RED, GREEN } colour;
  int low : 3;
  unsigned high : 5;
  double weight;
  const char* label;
  struct Node* next;
} Node;

Node last = {GREEN, -2, 17, 0.25, "tail"}, first = {RED, 1, 2, -1.5, "head", &last};
float grid[2][3] = {{1, 2, 3}, {4, 5, 6.5F}};
int squares[64], copied[4], factorial;
atomic_int arrivals;
_Thread_local int own = 7;
PAAG_SCRATCHPAD int pad[4];

static int factorial_of(int n) {
  if (n <= 1) return 1;            // deepest
  return n * factorial_of(n - 1);  // recurs
}

static int square(int value) {
  const int product = value * value;  // multiplies
  return product;                     // returns
}

static void work(void* unused) {
  const int id = paag_id();        // begins
  const int result = square(id);   // calls
  squares[id] = result;            // stores
  atomic_fetch_add(&arrivals, 1);  // counts
  if (id % 2 == 1) {
    own += id;  // odd
  }
  paag_barrier();  // meets
}

static void talk(void* unused) {
  if (paag_id() == 0) {
    paag_send(PAAG_EAST, 0x11);
    paag_send(PAAG_EAST, 0x22);
    paag_msg_send(paag_pe(0, 1), 0x33);
    paag_remote_store(paag_pe(0, 1), &pad[2], 44);
  }
  paag_barrier();
  if (paag_id() == 1) {
    pad[0] = paag_recv(PAAG_WEST) + paag_recv(PAAG_WEST) + paag_msg_recv();  // receives
    paag_dma_wait(paag_dma_put(copied, pad, sizeof pad));                    // transfers
  }
}

static void fail(void* how) {
  if (paag_id() != 2) return;
  if (strcmp(how, "hang") == 0) paag_recv(PAAG_WEST);    // hangs
  if (strcmp(how, "fault") == 0) last.next->weight = 1;  // faults
  while (strcmp(how, "spin") == 0) own += 1;
}

int main(int argc, char** argv) {
  int given = 0;
  if (argc > 1) paag_launch(&(paag_partition){.entry = fail, .argument = argv[1], .threads = 1}, 1);
  if (scanf("%d", &given) == 1) printf("given %d\n", given);
  factorial = factorial_of(4);  // starts
  paag_parallel(work, NULL);    // launches
  puts("worked");               // prints
  paag_launch(&(paag_partition){.entry = talk, .threads = 1}, 1);
  return given;
}
