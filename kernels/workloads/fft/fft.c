#include "kernels/lib/blocks/fft.h"

#include "kernels/workloads/fft/job.h"

FftJob job;

static void transform(void* given) {
  FftData values = *(FftData*)given;
  fft(&values, job.length, 1, job.sign);
  if (job.dimensions == 2) fft(&values, job.height, job.length, job.sign);
  if (paag_id() == 0) job.values = (float*)values.data;
}

int main(void) {
  const int points = job.length * job.height * job.batch;
  launch_on_each_pe(transform,
                    &(FftData){(Complex*)job.values, allocate(points, sizeof(Complex)), points});
}
