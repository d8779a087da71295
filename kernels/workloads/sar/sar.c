/* Chirp scaling: four transforms, and between them three phases that are quadratic along a row. */
#include <math.h>

#include "kernels/lib/blocks/fft.h"
#include "kernels/lib/blocks/transfer.h"
#include "kernels/workloads/sar/job.h"

SarJob job;

enum { BATCH = 4, LONGEST_BLOCK = 256 };

typedef enum { SCALE_CHIRPS, COMPRESS_RANGE, COMPRESS_AZIMUTH } Phase;

/* In turns: constant + linear u + square u^2. */
typedef struct {
  float constant, linear, square;
} Chirp;

INLINE int signed_frequency(int bin, int bins) { return 2 * bin < bins ? bin : bin - bins; }

/* For a row of one Doppler frequency. u counts samples from the middle, or in COMPRESS_RANGE is the
   bin of a range frequency. Times are in samples. */
static Chirp chirp_of(Phase phase, int row) {
  const float doppler = signed_frequency(row, job.pulses) * job.pulse_rate / job.pulses;
  const float sine = job.wavelength * doppler / (2 * job.speed), cosine = sqrtf(1 - sine * sine);
  const float shortfall = sine * sine / (1 + cosine); /* 1 - cosine, without cancellation */
  const float stretch = shortfall / cosine;
  const float spacing = SAR_LIGHT_SPEED / (2 * job.sampling_rate);
  const float delay = job.range / spacing, migration = delay * stretch;
  const float carrier = 2 * spacing / job.wavelength; /* turns a sample */
  const float sent = job.chirp_rate / job.sampling_rate / job.sampling_rate;
  const float rate = sent / (1 - sent * delay * sine * sine / (carrier * cosine * cosine * cosine));

  if (phase == SCALE_CHIRPS) {
    const float square = rate * stretch / 2;
    return (Chirp){square * migration * migration, -2 * square * migration, square};
  }
  if (phase == COMPRESS_RANGE) {
    return (Chirp){0, migration / job.samples, cosine / (2 * rate) / job.samples / job.samples};
  }
  return (Chirp){-carrier * delay * shortfall, -carrier * shortfall,
                 -rate * shortfall / (2 * cosine * cosine)};
}

INLINE void turn_block(const Complex* restrict from, Complex* restrict to, int count, Chirp chirp,
                       float u, float gain) {
  for (const Complex* end = from + count; from < end; from += BATCH, to += BATCH, u += BATCH) {
    UNROLLED for (int i = 0; i < BATCH; ++i) {
      const Complex turned = times(
          from[i], phasor(chirp.constant + (u + i) * (chirp.linear + (u + i) * chirp.square)));
      to[i] = (Complex){turned.re * gain, turned.im * gain};
    }
  }
}

/* `gain` makes up for the transforms, which do not scale. */
static void apply(Phase phase, Complex* values, float gain) {
  const paag_buffer pad = scratchpad_share();
  const int fits = 1 << (31 - __builtin_clz(pad.size / (4 * sizeof(Complex))));
  /* No block crosses the middle of a row, where frequencies wrap. */
  const int block = min_of(min_of(fits, LONGEST_BLOCK), job.samples / 2);
  const int bytes = block * sizeof(Complex);
  const Range own = share_in_steps(job.samples * job.pulses, block);
  Reader reader =
      start_reading(values + own.begin, (own.end - own.begin) * sizeof(Complex), pad.data, bytes);
  Writer writer = start_writing(values + own.begin, (char*)pad.data + 2 * bytes, bytes);
  for (int at = own.begin; read_block(&reader); at += block) {
    const int column = at & (job.samples - 1);
    const int u =
        phase == COMPRESS_RANGE ? signed_frequency(column, job.samples) : column - job.samples / 2;
    turn_block((Complex*)reader.current, (Complex*)writer.current, block,
               chirp_of(phase, at / job.samples), u, gain);
    write_block(&writer, bytes);
  }
  finish_writing(&writer);
  paag_barrier();
}

static void focus(void* given) {
  FftData values = *(FftData*)given;
  fft(&values, job.pulses, job.samples, -1);
  apply(SCALE_CHIRPS, values.data, 1.0F / job.pulses);
  fft(&values, job.samples, 1, -1);
  apply(COMPRESS_RANGE, values.data, 1.0F / job.samples);
  fft(&values, job.samples, 1, 1);
  apply(COMPRESS_AZIMUTH, values.data, 1);
  fft(&values, job.pulses, job.samples, 1);
  if (paag_id() == 0) job.values = (float*)values.data;
}

int main(void) {
  const int points = job.samples * job.pulses;
  launch_on_each_pe(focus,
                    &(FftData){(Complex*)job.values, allocate(points, sizeof(Complex)), points});
}
