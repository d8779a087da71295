// Every PE sends numbered words to every PE, after one multicast has told all how many. A word
// for a full mailbox holds up those behind it, so a PE that sends much must keep receiving: it
// polls.
//
//   paag-cc -O2 messages.c -o messages.elf
//   paag-sim messages.elf --pes 6x6 --set router.buffer_slots=1 --set pe.mailbox_slots=1 -- 10
#include <paag.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Exchange {
  int words_per_pair, in_order;
};

static void exchange(void* argument) {
  struct Exchange* shared = argument;
  const int pes = paag_count(), cols = paag_cols();
  if (paag_id() == 0) paag_msg_send(paag_array(), shared->words_per_pair);
  const int words = paag_msg_recv() * pes;
  paag_barrier();  // or a quick PE's first word could overtake the multicast

  uint32_t next_from[pes];
  memset(next_from, 0, sizeof next_from);
  int sent = 0, received = 0, in_order = 0;
  while (sent < words || received < words) {
    const int can = paag_msg_poll();
    if (can & PAAG_CAN_RECV) {
      paag_place sender;
      const uint32_t number = paag_msg_recv_with_sender(&sender);
      in_order += number == next_from[paag_place_row(sender) * cols + paag_place_col(sender)]++;
      received++;
    }
    if (can & PAAG_CAN_SEND && sent < words) {
      const int to = sent % pes;
      paag_msg_send(paag_pe(to / cols, to % cols), sent / pes);
      sent++;
    }
  }
  in_order = paag_reduce_add(PAAG_PARTITION, in_order);
  if (paag_id() == 0) shared->in_order = in_order;
}

int main(int argc, char** argv) {
  struct Exchange shared = {.words_per_pair = argc > 1 ? atoi(argv[1]) : 2};
  if (shared.words_per_pair < 1 || shared.words_per_pair > 100) {
    fputs("give from 1 to 100 words for each pair of PEs\n", stderr);
    return 1;
  }
  paag_launch(&(paag_partition){.entry = exchange, .argument = &shared, .threads = 1}, 1);
  const int pes = paag_rows() * paag_cols(), words = pes * pes * shared.words_per_pair;
  printf("%d of %d words came in order\n", shared.in_order, words);
  return shared.in_order != words;
}
