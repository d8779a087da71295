/* Reduction, scan and compaction in two passes over each worker's share. */
#include <math.h>

#include "kernels/lib/blocks/scan.h"
#include "kernels/lib/blocks/transfer.h"
#include "kernels/workloads/stream/job.h"

StreamJob job;

enum { BATCH = 8, LONGEST_BLOCK = 512 * sizeof(float) };

/* Kahan's sum, so that the error does not grow with the number of blocks. */
typedef struct {
  float value, lost;
} Sum;

INLINE void add_to(Sum* sum, float term) {
  const float corrected = term - sum->lost, next = sum->value + corrected;
  sum->lost = next - sum->value - corrected;
  sum->value = next;
}

typedef struct {
  float sum, least, greatest;
  int kept;
} Summary;

INLINE void summarise_value(Summary* summary, float value, float threshold) {
  summary->sum += value;
  summary->least = fminf(summary->least, value);
  summary->greatest = fmaxf(summary->greatest, value);
  summary->kept += value > threshold;
}

/* Also gives where the first block with the greatest value begins. */
static Summary summarise(Reader reader, int begin, int* best_block) {
  const float threshold = job.threshold;
  Summary summary = {0, INFINITY, -INFINITY, 0};
  Sum sum = {};
  for (int count; (count = read_block(&reader) / sizeof(float)); begin += count) {
    const float *value = (float*)reader.current, *end = value + count;
    const float greatest_before = summary.greatest;
    summary.sum = 0;
    for (; value + BATCH <= end; value += BATCH) {
      UNROLLED for (int i = 0; i < BATCH; ++i) summarise_value(&summary, value[i], threshold);
    }
    while (value < end) summarise_value(&summary, *value++, threshold);
    add_to(&sum, summary.sum);
    if (summary.greatest > greatest_before) *best_block = begin;
  }
  summary.sum = sum.value;
  return summary;
}

/* Every value is stored, and one that is not kept is overwritten: no lane has to branch. */
INLINE float* emit(int count, const float* restrict values, float* restrict sums,
                   float* restrict kept, float before, float* in_block, float threshold) {
  float batch[BATCH], running[BATCH];
  UNROLLED for (int i = 0; i < count; ++i) running[i] = *in_block += batch[i] = values[i];
  UNROLLED for (int i = 0; i < count; ++i) {
    *kept = batch[i];
    kept += batch[i] > threshold;
    sums[i] = before + running[i];
  }
  return kept;
}

static void scan_and_compact(Reader reader, Writer sums, Writer kept, float sum_before) {
  const float threshold = job.threshold;
  Sum sum = {sum_before, 0};
  for (int size; (size = read_block(&reader));) {
    const float *value = (float*)reader.current, *end = (float*)(reader.current + size);
    float *to = (float*)sums.current, *next_kept = (float*)kept.current, in_block = 0;
    for (; value + BATCH <= end; value += BATCH, to += BATCH) {
      next_kept = emit(BATCH, value, to, next_kept, sum.value, &in_block, threshold);
    }
    while (value < end)
      next_kept = emit(1, value++, to++, next_kept, sum.value, &in_block, threshold);
    add_to(&sum, in_block);
    write_block(&sums, size);
    write_block(&kept, (char*)next_kept - kept.current);
  }
}

static void stream(void*) {
  const Range own = share_in_steps(job.count, BATCH);
  const float* values = job.values + own.begin;
  const int size = (own.end - own.begin) * sizeof(float);
  const paag_buffer pad = scratchpad_share();
  const int block = min_of(pad.size / 6 & (pad.size < 6 * 32 ? -4 : -32), LONGEST_BLOCK);
  char* buffers = pad.data;

  int place = own.end;
  const Summary summary = summarise(start_reading(values, size, buffers, block), own.begin, &place);
  while (place < own.end && job.values[place] != summary.greatest) ++place;

  float sum;
  uint32_t kept_count;
  const float sum_before = scan_workers_float(summary.sum, &sum);
  const int kept_before = scan_workers(summary.kept, &kept_count);
  const float least = paag_reduce_fmin(PAAG_PARTITION, summary.least);
  const Best best = best_of_workers(summary.greatest, place);
  if (paag_id() == 0) {
    job.sum = sum;
    job.least = least;
    job.greatest = best.value;
    job.first_greatest = best.index;
    job.kept_count = kept_count;
  }

  scan_and_compact(start_reading(values, size, buffers, block),
                   start_writing(job.running_sums + own.begin, buffers + 2 * block, block),
                   start_writing(job.kept + kept_before, buffers + 4 * block, block), sum_before);
}

int main(void) { paag_parallel(stream, NULL); }
