// Merge sort of a linked list through a comparison function, and a search tree.
#define ROUNDS 400
#include "bench/kernels/kernel.h"

enum { ITEMS = 1500 };

typedef struct Item {
  struct Item *next, *below[2];
  short key, rank;
} Item;

static Item items[ITEMS];

static int by_key(const Item* a, const Item* b) { return a->key - b->key; }
static int by_rank(const Item* a, const Item* b) { return a->rank - b->rank; }

static Item* sort(Item* list, int count, int (*compare)(const Item*, const Item*)) {
  if (count == 1) return list->next = NULL, list;
  Item* rest = list;
  for (int i = 0; i < count / 2; i++) rest = rest->next;
  Item *a = sort(list, count / 2, compare), *b = sort(rest, count - count / 2, compare);
  Item** end = &list;
  for (; a != NULL && b != NULL; end = &(*end)->next) {
    if (compare(a, b) <= 0) {
      *end = a, a = a->next;
    } else {
      *end = b, b = b->next;
    }
  }
  *end = a != NULL ? a : b;
  return list;
}

static uint32_t depths(const Item* tree, int depth) {
  if (tree == NULL) return 0;
  return depth + depths(tree->below[0], depth + 1) + depths(tree->below[1], depth + 1);
}

static void prepare(void) {}

static uint32_t work(int round) {
  for (int i = 0; i < ITEMS; i++) {
    const uint32_t dice = scramble(i + round * ITEMS);
    items[i] = (Item){.next = &items[i + 1], .key = dice >> 17, .rank = dice % 32768};
  }
  Item* tree = NULL;
  for (Item* item = sort(sort(items, ITEMS, by_key), ITEMS, by_rank); item; item = item->next) {
    Item** place = &tree;
    while (*place != NULL) place = &(*place)->below[item->key > (*place)->key];
    *place = item;
  }
  return depths(tree, 1);
}
