// The resident program: it starts each job that the host hands it.
#include <paag.h>

#include "kernels/render/primitives.h"
#include "kernels/render/worker.h"

using paag::render::Job;
using paag::render::Phase;
using paag::render::Share;

// Names for the launches in the statistics.
extern "C" {
void render_vertices(void* job) { paag::render::work(job); }
void render_primitives(void* job) { paag::render::work(job); }
void render_tiles(void* job) { paag::render::work(job); }
void render_stream(void* job) { paag::render::work(job); }
}

int main() {
  constexpr void (*kEntries[])(void*) = {render_vertices, render_primitives, render_tiles,
                                         render_stream};
  for (;;) {
    Job& job = *reinterpret_cast<Job*>(paag_next_job(0));
    paag_partition partition{};
    partition.entry = kEntries[static_cast<int>(job.phase)];
    partition.argument = &job;
    if (job.chain_length > 1 || job.phase == Phase::Stream) {
      partition.mode = PAAG_MIMD;
      partition.threads = 1;
    }
    paag_launch(&partition, 1);
    if (job.phase >= Phase::Tiles && job.share != Share::Sample) return_borrowed(job.batch->pool);
  }
}
