// The one driver behind all mappings. A worker runs some consecutive stages: a packet for a later
// stage goes to the next PE of its chain, and one for its own is a call.
#include "kernels/render/worker.h"

#include "kernels/abi/machine.h"
#include "kernels/render/fragments.h"
#include "kernels/render/link.h"
#include "kernels/render/primitives.h"
#include "kernels/render/raster.h"
#include "kernels/render/vertices.h"

namespace paag::render {
namespace {

// The kinds of packet beside those for a Stage. Every PE of a chain passes them on.
enum Signal : uint8_t {
  kNextTile = kStageCount,
  kEnd,
};

// Charges the time since the last call to the stage that was then entered.
class StageClock {
 public:
  static constexpr Stage kWaiting = kStageCount;

  [[gnu::noinline]] void enter(Stage stage) {
    uint32_t now;
    asm volatile("rds %0, cycle" : "=r"(now) : : "memory");
    cycles_[stage_] += now - since_;
    since_ = now;
    stage_ = stage;
  }

  void report(Job& job) {
    enter(kWaiting);
    for (uint32_t stage = 0; stage < kStageCount; ++stage) {
      if (cycles_[stage] == 0) continue;
      const uint32_t low = cycles_[stage];
      const uint32_t sum = __atomic_add_fetch(&job.stage_cycles[stage][0], low, __ATOMIC_RELAXED);
      const uint32_t high = (cycles_[stage] >> 32) + (sum < low);
      if (high != 0) __atomic_fetch_add(&job.stage_cycles[stage][1], high, __ATOMIC_RELAXED);
    }
  }

 private:
  Stage stage_ = kWaiting;
  uint32_t since_ = 0;
  uint64_t cycles_[kStageCount + 1] = {};
};

class Worker {
 public:
  Worker(Job& job, uint32_t position, char* scratchpad)
      : job_(job),
        batch_(*job.batch),
        role_(job.roles[position]),
        is_last_(position + 1 == job.chain_length),
        streams_(job.phase == Phase::Stream),
        tile_(batch_, scratchpad) {
    char* next = scratchpad + TileBuffer::bytes(batch_);
    char* const end = scratchpad + job.scratchpad_share;
    const uint32_t space = end - next;
    const auto take = [&](uint32_t bytes) {
      auto* packet = reinterpret_cast<Packet*>(next);
      return Tray{packet, next += sizeof(Packet) + ((bytes - sizeof(Packet)) & -Link::kBurstBytes)};
    };
    // Shading reads one fragment past the last, so runs do not end the scratchpad.
    runs_ = take(space / 2);
    // A chain runs smoothly if one packet of primitives makes one of triangles.
    primitives_ =
        take(max<uint32_t>(space / (job.chain_length == 1 ? 6 : 12), sizeof(Packet) + kGroupBytes));
    triangles_ = take(end - next - kShortVertexBytes);  // the rest is for prefetch()
    if (job.phase == Phase::Primitives) {
      next = scratchpad + sizeof(Packet) + kChunkPrimitives * sizeof(Primitive);
      primitives_ = {reinterpret_cast<Packet*>(scratchpad), next};
      triangles_ = {reinterpret_cast<Packet*>(next), end};
    }
  }

  void run() {
    if (streams_ && role_.last == kMerge) clear_frame();
    if (role_.first == kTransform) {
      lead_vertices();
    } else if (job_.phase == Phase::Primitives) {
      lead_primitives();
    } else if (role_.first == kGather) {
      lead_tiles();
    } else {
      follow();
    }
    signal(kEnd, {});
    clock_.report(job_);
  }

 private:
  // Sharing out the work

  // The number of the next piece of this job's share.
  uint32_t claim() {
    const uint32_t turn = __atomic_fetch_add(&job_.claimed, 1, __ATOMIC_RELAXED);
    if (job_.share == Share::All) return turn;
    return job_.share == Share::Sample ? turn * kSampleStride
                                       : turn + turn / (kSampleStride - 1) + 1;
  }

  // Calls visit(draw, first, end) for each draw's part of a span of vertices or primitives.
  template <class Visit>
  PAAG_INLINE void for_each_part(uint32_t Draw::* start, uint32_t first, uint32_t count,
                                 Visit visit) const {
    const Draw* draw = batch_.draws;
    const uint32_t end = min(first + count, draw[batch_.draw_count].*start);
    for (uint32_t left = batch_.draw_count; left > 1;) {
      const uint32_t half = left / 2;
      if (draw[half].*start <= first) draw += half;
      left -= half;
    }
    for (; first < end; first = (++draw)->*start) {
      visit(*draw, first - draw->*start, min(end, draw[1].*start) - draw->*start);
    }
  }

  Window window_of(uint32_t row, uint32_t column) const {
    const uint32_t across = batch_.tile_width_shift, down = batch_.tile_height_shift;
    return {static_cast<uint16_t>(column << across), static_cast<uint16_t>(row << down),
            static_cast<uint16_t>(min((column + 1) << across, batch_.width)),
            static_cast<uint16_t>(min((row + 1) << down, batch_.height))};
  }

  // The first PE of a chain

  [[gnu::noinline]] void lead_vertices() {
    Packet& vertices = *runs_.packet;
    const uint32_t total = batch_.draws[batch_.draw_count].first_vertex;
    for (uint32_t first; (first = claim() * batch_.vertex_chunk) < total;) {
      for_each_part(&Draw::first_vertex, first, batch_.vertex_chunk,
                    [&](const Draw& draw, uint32_t next, uint32_t end) {
                      const uint32_t most =
                          (runs_.limit - vertices.begin<char>()) / draw.vertex_bytes;
                      for (; next < end; next += most) {
                        clock_.enter(kTransform);
                        vertices.range = {&draw, next, min(most, end - next)};
                        transform(vertices, triangles_.packet);
                        hand<kLight>(vertices);
                      }
                    });
    }
  }

  [[gnu::noinline]] void lead_primitives() {
    Binner binner(batch_);
    const auto bin = [&] {
      clock_.enter(kBin);
      binner.bin(*primitives_.packet);
      clock_.enter(kAssemble);
    };
    Assembler assembler(batch_.pool, primitives_, bin);
    const uint32_t size = batch_.bins.chunk_primitives;
    clock_.enter(kAssemble);
    for (uint32_t chunk; (chunk = claim()) < batch_.bins.chunk_count;) {
      binner.start_chunk(chunk);
      for_each_part(&Draw::first_primitive, chunk * size, size,
                    [&](const Draw& draw, uint32_t first, uint32_t end) {
                      assembler.assemble(draw, first, end, triangles_);
                    });
      assembler.flush();
    }
  }

  [[gnu::noinline]] void lead_tiles() {
    const uint32_t rows = batch_.tile_rows, columns = batch_.tile_columns;
    // The light tiles should come last. So there is a pass for each class of weight, if weights
    // are known, and each goes from the middle row outwards.
    static constexpr uint32_t kClasses[]{~0U, 36, 18, 8, 0};  // groups for each cell
    const uint32_t area_shift = batch_.tile_width_shift + batch_.tile_height_shift;
    const uint32_t* weights = batch_.bins.weights;
    const uint32_t passes = weights == nullptr ? 1 : sizeof kClasses / sizeof *kClasses - 1;
    for (uint32_t turn; (turn = claim()) < passes * rows * columns;) {
      const uint32_t line = turn / columns, column = turn - line * columns;
      const uint32_t pass = line / rows, rank = line - pass * rows;
      const uint32_t row = rank % 2 == 0 ? rows / 2 + rank / 2 : rows / 2 - 1 - rank / 2;
      if (weights != nullptr) {
        const uint32_t weight = (weights[row * columns + column] << 2 * kCellShift) >> area_shift;
        if (weight >= kClasses[pass] || weight < kClasses[pass + 1]) continue;
      }
      const Window window = window_of(row, column);
      signal(kNextTile, window);
      clock_.enter(kGather);
      Gatherer gatherer(batch_, row * columns + column, window);
      while (gatherer.gather(primitives_, triangles_.limit)) {
        hand<kSetUp>(*primitives_.packet);
        clock_.enter(kGather);
      }
    }
  }

  // The others

  // Of as many packets as a stage has replicas left, the last is this PE's. So all replicas work at
  // once, and the results leave in the order in which the packets came.
  [[gnu::noinline]] void follow() {
    for (uint32_t passed = 0;;) {
      clock_.enter(StageClock::kWaiting);
      const uint32_t kind = link_.await();
      Packet& packet = *(kind == kSetUp       ? primitives_
                         : kind == kRasterise ? triangles_
                                              : runs_)
                            .packet;
      link_.receive(packet);
      if (kind == kEnd) return;
      if (kind >= kStageCount) {
        signal(static_cast<Signal>(kind), packet.window);
      } else if (kind != role_.first || passed++ < role_.later_replicas) {
        link_.send(kind, packet);
      } else {
        passed = 0;
        // In a stream, other PEs have only just written the vertices.
        if (streams_ && role_.first <= kShade) paag_acquire();
        if (kind == kLight) run<kLight>(packet);
        if (kind == kAssemble) run<kAssemble>(packet);
        if (kind == kSetUp) run<kSetUp>(packet);
        if (kind == kRasterise) run<kRasterise>(packet);
        if (kind == kShade) run<kShade>(packet);
        if (kind == kMerge) run<kMerge>(packet);
      }
    }
  }

  [[gnu::noinline]] void signal(Signal signal, Window window) {
    if (!is_last_) {
      runs_.packet->window = window;
      runs_.packet->bytes = 0;
      send(signal, *runs_.packet);
    } else if (role_.last == kMerge && !streams_) {
      clock_.enter(kMerge);
      tile_.move_to(window);
    }
  }

  [[gnu::noinline]] void send(uint32_t kind, Packet& packet) {
    clock_.enter(StageClock::kWaiting);
    link_.send(kind, packet);
  }

  // Stages

  template <Stage kStage>
  PAAG_INLINE void hand(Packet& packet) {
    if (kStage <= role_.last) [[likely]] {
      run<kStage>(packet);
    } else {
      send(kStage, packet);
    }
  }

  template <Stage kStage>
  [[gnu::noinline]] void run(Packet& packet) {
    clock_.enter(kStage);
    if constexpr (kStage == kLight) {
      light(packet, triangles_.packet);
      const Draw& draw = *packet.range.draw;
      paag_dma_wait_unfenced(paag_dma_put_unfenced(
          draw.vertices + packet.range.first * draw.vertex_bytes, &packet + 1, packet.bytes));
      packet.bytes = 0;
      if (streams_) hand<kAssemble>(packet);
    } else if constexpr (kStage == kAssemble) {
      assemble_ready(packet.range);
    } else if constexpr (kStage == kSetUp) {
      for (const Primitive* next = packet.begin<Primitive>();; clock_.enter(kStage)) {
        next = set_up(packet, next, triangles_);
        if (triangles_.packet->bytes != 0) hand<kRasterise>(*triangles_.packet);
        if (next == packet.end<Primitive>()) break;
      }
    } else if constexpr (kStage == kRasterise) {
      for (Rasteriser rasteriser(packet);; clock_.enter(kStage)) {
        rasteriser.rasterise(runs_);
        if (runs_.packet->bytes != 0) hand<kShade>(*runs_.packet);
        if (rasteriser.done()) break;
      }
    } else if constexpr (kStage == kShade) {
      shade(packet);
      hand<kMerge>(packet);
    } else {
      const Target frame{batch_.colour.words, batch_.depth.words,
                         static_cast<int32_t>(batch_.stride)};
      merge(packet, streams_ ? frame : tile_.open());
    }
  }

  // Streaming

  [[gnu::noinline]] void clear_frame() {
    clock_.enter(kMerge);
    for (uint32_t row = 0; row < batch_.tile_rows; ++row) {
      for (uint32_t column = 0; column < batch_.tile_columns; ++column) {
        tile_.move_to(window_of(row, column));
      }
    }
    tile_.move_to({});
    tile_.wait();
  }

  // Assembles the primitives, in order, for which these are the last vertices to come.
  void assemble_ready(const VertexRange range) {
    const Draw& draw = *range.draw;
    if (range.first == 0) assembled_ = 0;
    const uint32_t first = assembled_;
    for (; draw.first_primitive + assembled_ < (&draw)[1].first_primitive; ++assembled_) {
      if (last_vertex_of(draw, assembled_) >= range.first + range.count) break;
    }
    if (assembled_ == first) return;

    const auto pass_on = [&] {
      Packet& packet = *primitives_.packet;
      if (packet.bytes == 0) return;
      packet.window = {0, 0, kLargestSide, kLargestSide};
      paag_release();
      hand<kSetUp>(packet);
      clock_.enter(kAssemble);
    };
    paag_acquire();
    Assembler assembler(batch_.pool, primitives_, pass_on);
    assembler.assemble(draw, first, assembled_);
    assembler.flush();
  }

  Job& job_;
  Batch& batch_;
  const Role role_;
  const bool is_last_;
  const bool streams_;
  Tray primitives_;
  Tray triangles_;  // spare for the stages before set-up
  Tray runs_;       // also for vertices and signals
  TileBuffer tile_;
  StageClock clock_;
  Link link_;
  uint32_t assembled_ = 0;  // of the present draw, in a stream
};

}  // namespace

void work(void* argument) {
  Job& job = *static_cast<Job*>(argument);
  if (Link::step() >= job.chain_length * job.chain_count) return;
  char* scratchpad =
      reinterpret_cast<char*>(PAAG_SCRATCHPAD_BASE) + paag_thread() * job.scratchpad_share;
  Worker(job, Link::step() % job.chain_length, scratchpad).run();
}

}  // namespace paag::render
