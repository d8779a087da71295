// Fits the pipelines of `#pragma paag pipeline` to the array that the program finds itself on.

#include "kernels/abi/pipeline.h"

#include <paag.h>

#include "machine.h"

typedef struct {
  const struct paag_pipeline* pipeline;
  void* context;
  uint32_t copies, share, extra;  // the first `extra` copies have one iteration more than `share`
} Run;

static uint32_t least(uint32_t a, uint32_t b) { return a < b ? a : b; }

// Its name is that of the launch in the statistics.
static void pipeline(void* argument) {
  const Run* run = argument;
  const uint32_t stages = run->pipeline->stages;
  const uint32_t step = paag_snake_step(paag_row(), paag_col(), paag_cols());
  const uint32_t copy = step / stages;
  if (copy >= run->copies) return;
  const uint32_t first = copy * run->share + least(copy, run->extra);
  const uint32_t last = first + run->share - (copy >= run->extra);
  paag_stage* const* routes = &run->pipeline->code[step % stages * PAAG_ROUTES];
  routes[paag_route(step, stages, paag_cols())](run->context, first, last);
}

// `last` numbers the last of independent iterations, and is otherwise 0. Gives 0 if the caller must
// run the loop itself.
int __paag_run_pipeline(const struct paag_pipeline* choice, void* context, uint32_t last,
                        uint32_t most_copies) {
  if (READ_SPECIAL(entry) != 0) return 0;
  const uint32_t pes = paag_rows() * paag_cols();
  while (choice != NULL && choice->stages > pes) choice = choice->fewer;
  if (choice == NULL) return 0;
  const uint32_t copies = least(pes / choice->stages, most_copies);
  const uint32_t used = copies * choice->stages;
  if (used == 1) return 0;

  Run run = {choice, context, copies, (last + 1) / copies, (last + 1) % copies};
  const paag_partition partition = {.entry = pipeline,
                                    .argument = &run,
                                    .rows = paag_snake_row(used - 1, paag_cols()) + 1,
                                    .cols = least(used, paag_cols()),
                                    .mode = PAAG_MIMD,
                                    .threads = 1};
  paag_launch(&partition, 1);
  return 1;
}
