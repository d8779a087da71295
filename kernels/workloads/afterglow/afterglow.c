/* A plan position indicator with a phosphor's afterglow. In each frame the whole screen fades, and
   the sector that the beam has swept is painted from the polar echoes. */
#include <math.h>
#include <paag_pixels.h>

#include "kernels/lib/blocks/share.h"
#include "kernels/workloads/afterglow/job.h"

AfterglowJob job;

typedef uint32_t __attribute__((may_alias)) Pair; /* of pixels */

#define FETCHED 128 /* the pixels of a span whose sources come with its row */

/* The scratchpad has three slots, each with those sources and a row: while one fades, the next
   comes in and the last goes out. The frame's echoes follow, if they fit. */
INLINE char* slot_at(int slot) {
  return (char*)paag_scratchpad_rest().data +
         slot * (FETCHED * sizeof(AfterglowSource) + 2 * job.width);
}

/* Rows are dealt to the PEs in turn, since a sector covers few. A PE's spans lie together. */
INLINE AfterglowSpan* spans_of(int frame, int pe) {
  return job.spans + 2 * job.width * frame + pe * divide_up(job.width, paag_count());
}

INLINE int frame_of_spoke(int spoke) { return spoke * job.frames_per_turn / job.spokes; }

/* The pixels to the left of the round screen, in that row. */
INLINE int margin_of(int y) {
  const float radius = 0.5f * job.width, north = radius - y - 0.5f;
  return (int)(radius - sqrtf(radius * radius - north * north)) & -(AFTERGLOW_STEP / 2);
}

/* In turns from north, within the first quarter: Taylor's series around the nearest eighth. */
INLINE float bearing(float east, float north) {
  const bool is_north = east < 0.4142f * north, is_east = north < 0.4142f * east;
  const float across = is_north ? east : is_east ? -north : east - north;
  const float along = is_north ? north : is_east ? east : east + north;
  const float tangent = across / along;
  float sum = 0;
  UNROLLED for (int n = 15; n > 0; n -= 2) sum = 1.0f / n - sum * (tangent * tangent);
  return (is_north ? 0 : is_east ? 0.25f : 0.125f) + sum * tangent * 0.159154943f;
}

/* A sector is convex, so its part of a row is one span. Mirror images share the costly part. */
static void map_rows(int y) {
  const int width = job.width, mirror_y = width - 1 - y;
  const float radius = 0.5f * width, north = radius - y - 0.5f;
  const float bins_per_pixel = job.bins / radius;
  const int pes = paag_count();
  AfterglowSpan* spans[] = {spans_of(0, y % pes) + y / pes,
                            spans_of(0, mirror_y % pes) + mirror_y / pes};
  for (int x = width / 2; x < width; ++x) {
    const float east = x + 0.5f - radius, range = sqrtf(east * east + north * north);
    if (range >= radius) break;
    const int bin = min_of(range * bins_per_pixel, job.bins - 1);
    const float angle = bearing(east, north),
                angles[] = {angle, 1 - angle, 0.5f - angle, 0.5f + angle};
    UNROLLED for (int i = 0; i < 4; ++i) {
      const int column = i & 1 ? width - 1 - x : x, row = i & 2 ? mirror_y : y;
      const int spoke = min_of(angles[i] * job.spokes, job.spokes - 1);
      job.sources[row * width + column] = (AfterglowSource){spoke, bin};
      AfterglowSpan* span = spans[i / 2] + 2 * width * frame_of_spoke(spoke);
      span->begin = span->end == 0 ? column : min_of(span->begin, column);
      span->end = max_of(span->end, column + 1);
    }
  }
}

static void map_screen(void*) {
  FOR_SHARE(spoke, job.spokes) {
    const float age =
        (frame_of_spoke(spoke) + 1.0f) / job.frames_per_turn - (float)spoke / job.spokes;
    job.gains[spoke] = 257 * 65536.0f * expf(-age / job.persistence);
  }
  for (int y = paag_id(); y < job.width / 2; y += paag_count()) map_rows(y);
}

INLINE void fade(Pair* pairs, const Pair* end, uint32_t factors) {
  for (; pairs != end; pairs += AFTERGLOW_STEP / 2) {
    UNROLLED for (int i = 0; i < AFTERGLOW_STEP / 2; ++i) pairs[i] =
        paag_mulh_u16(pairs[i], factors);
  }
}

INLINE void paint(uint16_t* pixels, int count, const AfterglowSource* sources,
                  const uint8_t* echoes) {
  const uint32_t* gains = job.gains;
  const int bins = job.bins;
  for (int i = 0; i < count; ++i) {
    const AfterglowSource source = sources[i];
    const uint32_t glow = echoes[source.spoke * bins + source.bin] * gains[source.spoke] >> 16;
    pixels[i] = max_of(pixels[i], glow);
  }
}

/* A row on its way through the scratchpad. */
typedef struct {
  int y, slot, margin, first_painted, painted;
  AfterglowSource* sources;
  Pair* pairs;
  paag_ticket ticket;
} Row;

INLINE Row fetch_row(int y, int slot, AfterglowSpan span) {
  AfterglowSource* sources = (AfterglowSource*)slot_at(slot);
  Row row = {
      y, slot, margin_of(y), span.begin, span.end - span.begin, sources, (Pair*)(sources + FETCHED),
      0};
  paag_dma_get_unfenced(sources, job.sources + y * job.width + span.begin,
                        min_of(row.painted, FETCHED) * sizeof(AfterglowSource));
  row.ticket =
      paag_dma_get_unfenced(row.pairs + row.margin / 2, job.screen + y * job.width + row.margin,
                            2 * (job.width - 2 * row.margin));
  return row;
}

static void show_frame(const uint8_t* echoes, const AfterglowSpan* spans, uint32_t factors) {
  const int width = job.width;
  paag_ticket going = 0;
  for (Row next = fetch_row(paag_id(), 0, *spans); next.y < width;) {
    const Row row = next;
    paag_dma_wait_unfenced(row.ticket); /* and so for the row that last had the next slot */
    next.y += paag_count();
    if (next.y < width) next = fetch_row(next.y, row.slot == 2 ? 0 : row.slot + 1, *++spans);

    Pair* pairs = row.pairs;
    fade(pairs + row.margin / 2, pairs + (width - row.margin) / 2, factors);
    uint16_t* painted = (uint16_t*)pairs + row.first_painted;
    paint(painted, min_of(row.painted, FETCHED), row.sources, echoes);
    paint(painted + FETCHED, row.painted - FETCHED,
          job.sources + row.y * width + row.first_painted + FETCHED, echoes);
    going = paag_dma_put_unfenced(job.screen + row.y * width + row.margin, pairs + row.margin / 2,
                                  2 * (width - 2 * row.margin));
  }
  paag_dma_wait_unfenced(going);
}

/* Every PE needs nearly every line of the sector, so one transfer spares it many misses. Gives what
   to use for `echoes`. */
static const uint8_t* fetch_sector(const uint8_t* echoes, int frame) {
  const int begin = divide_up(frame * job.spokes, job.frames_per_turn) * job.bins;
  const int end = divide_up((frame + 1) * job.spokes, job.frames_per_turn) * job.bins;
  if (slot_at(3) + (end - begin) > slot_at(0) + paag_scratchpad_rest().size) return echoes;
  paag_dma_get_unfenced(slot_at(3), echoes + begin, end - begin);
  return (uint8_t*)slot_at(3) - begin;
}

static void show_frames(void*) {
  const uint32_t factor = 65536 * expf(-1 / (job.persistence * job.frames_per_turn)) + 0.5f;
  for (int turn = 0; turn < job.turns; ++turn) {
    const uint8_t* echoes = job.echoes + turn % job.scans * job.spokes * job.bins;
    for (int frame = 0; frame < job.frames_per_turn; ++frame) {
      if (paag_id() < job.width) {
        show_frame(fetch_sector(echoes, frame), spans_of(frame, paag_id()), factor * 0x10001);
      }
      paag_barrier(); /* a display could now read the whole frame */
    }
  }
}

int main(void) {
  const size_t needed = slot_at(3) - slot_at(0);
  if (needed > paag_scratchpad_rest().size) {
    __paag_refuse("this width needs a pe.scratchpad_kib of %d\n", divide_up(needed, 1024));
  }
  launch_on_each_pe(map_screen, 0);
  launch_on_each_pe(show_frames, 0);
  return 0;
}
