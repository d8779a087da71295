#include "runtime/opengl/renderer.h"

#include <llvm/Support/JSON.h>

#include <bit>
#include <cstdlib>
#include <utility>

#include "render_elf.h"
#include "support/error.h"

namespace paag::gl {
namespace {

using render::Phase;
using render::Share;

constexpr uint32_t kLineBytes = 32;
constexpr uint32_t kPixelBytes = 2 * kWordBytes;
constexpr uint32_t kSmallestTileShift = 3, kLargestTileShift = 5;
constexpr uint32_t kLeastPoolBytes = kMiB / 4;

// With fewer pieces of work than this for each worker, the last ones keep the others waiting.
constexpr uint32_t kTilesAWorker = 32;
constexpr uint32_t kChunksAWorker = 8;

// With fewer primitives, a tile's cost lies in its pixels, and counting its groups tells little.
constexpr uint32_t kHeavyBatch = 4096;

uint32_t divide_up(uint32_t value, uint32_t divisor) { return (value + divisor - 1) / divisor; }

}  // namespace

Arena::Piece<uint8_t> Arena::take_bytes(uint64_t size, uint32_t alignment) {
  constexpr uint64_t kBlockBytes = 64 * kKiB;
  used_ = round_up(used_, alignment);
  if (blocks_.empty() || used_ + size > blocks_.back().size()) {
    blocks_.push_back(session_.allocate(std::max(size, kBlockBytes), "what is to be drawn"));
    used_ = 0;
  }
  const uint32_t offset = std::exchange(used_, used_ + size);
  size_ += size;
  return {blocks_.back().address() + offset, blocks_.back().data() + offset};
}

void Arena::clear() {
  blocks_.clear();
  size_ = 0;
}

render::Stage RenderStatistics::bottleneck() const {
  return static_cast<render::Stage>(std::ranges::max_element(cycles_a_worker) -
                                    cycles_a_worker.begin());
}

Renderer& Renderer::instance(const Options* options) {
  // It is never destroyed, since a program's own static objects may hold contexts.
  static Renderer* const renderer = [&] {
    auto* made = new Renderer(options != nullptr ? *options : options_from_environment());
    std::atexit([] {
      try {
        instance().session_.finish();
      } catch (const InputError& error) {
        fmt::print(stderr, "paag-gl: {}\n", error.what());
      }
    });
    return made;
  }();
  return *renderer;
}

Renderer::Renderer(const Options& options)
    : session_("opengl", render_elf(), options),
      pes_(options.settings.array_rows * options.settings.array_cols),
      threads_(options.run.mode == Mode::Simd || mapping() == Mapping::Pipeline
                   ? 1
                   : options.run.threads) {
  constexpr uint32_t kLeastShare =
      render::kLeastPacketBytes + (kPixelBytes << 2 * kSmallestTileShift);
  if (options.settings.pe_scratchpad_kib * kKiB < kLeastShare * threads_) {
    throw InputError(
        "rendering needs {} KiB of scratchpad for each thread; raise pe.scratchpad_kib",
        kLeastShare / kKiB);
  }
  session_.set_section([this](llvm::json::OStream& json) { write_statistics(json); });
}

Mapping Renderer::mapping() const {
  const Mapping asked = session_.options().mapping;
  return asked == Mapping::Auto ? Mapping::Data : asked;
}

// The largest that leave half the scratchpad to packets and are enough to go round.
void Renderer::choose_tiles(render::Batch& batch) const {
  const uint32_t share = session_.options().settings.pe_scratchpad_kib * kKiB / threads_;
  const uint32_t workers = mapping() == Mapping::Pipeline ? 1 : pes_ * threads_;
  for (uint32_t shift = 2 * kLargestTileShift;; --shift) {
    batch.tile_height_shift = shift / 2;
    batch.tile_width_shift = shift - shift / 2;
    batch.tile_columns = divide_up(batch.width, 1 << batch.tile_width_shift);
    batch.tile_rows = divide_up(batch.height, 1 << batch.tile_height_shift);
    const uint32_t bytes = kPixelBytes << shift;
    const bool fits = bytes + std::max(bytes, render::kLeastPacketBytes) <= share;
    const bool enough = batch.tile_columns * batch.tile_rows >= kTilesAWorker * workers;
    if (fits && (enough || shift <= 2 * (kSmallestTileShift + 1))) return;
  }
}

void Renderer::make_bins(render::Batch& batch, uint32_t primitives, Arena& arena) {
  render::Bins& bins = batch.bins;
  const uint32_t groups =
      primitives / (pes_ * threads_ * kChunksAWorker * render::kGroupPrimitives);
  bins.chunk_primitives = std::clamp(groups, 1U, render::kChunkGroups) * render::kGroupPrimitives;
  bins.chunk_count = divide_up(primitives, bins.chunk_primitives);
  bins.flag_stride = round_up(bins.chunk_count, kLineBytes);
  bins.summary_shift = std::max(2, std::countr_zero(std::bit_ceil(bins.flag_stride / 32)));

  const uint64_t tiles = batch.tile_columns * batch.tile_rows;
  if (flags_.size() < tiles * bins.flag_stride) {
    flags_ = {};
    flags_ = session_.allocate(tiles * bins.flag_stride, "the table of tiles");
  }
  bins.flags = flags_.address();
  bins.shared_flags = arena.take_bytes(bins.flag_stride, kLineBytes).address;
  bins.summaries = arena.take<uint32_t>(tiles + 1).address;
  if (pes_ * threads_ > 1 && primitives > kHeavyBatch) {
    bins.weights = arena.take<uint32_t>(tiles + 1).address;
  }
  bins.groups =
      arena
          .take_bytes(uint64_t{bins.chunk_count} * render::kChunkGroups * render::kGroupBytes,
                      kLineBytes)
          .address;
  bins.extra_groups = arena.take<Address>(bins.chunk_count).address;
}

StageLoads Renderer::run_job(Address batch, Phase phase, Share share, const Chains& chains,
                             Arena& arena) {
  const int threads = chains.roles.size() > 1 ? 1 : threads_;
  const auto [address, job] = arena.take<render::Job>();
  job->batch = batch;
  job->phase = phase;
  job->share = share;
  job->scratchpad_share =
      session_.options().settings.pe_scratchpad_kib * kKiB / threads / kLineBytes * kLineBytes;
  job->chain_length = chains.roles.size();
  job->chain_count = chains.count;
  std::ranges::copy(chains.roles, job->roles);

  const JobResult result = session_.run(address);
  statistics_.cycles += result.cycles;
  statistics_.counters.add(result.counters);
  StageLoads loads{};
  for (const render::Stage stage : stages_of(phase)) {
    loads[stage] = job->stage_cycles[stage][0] + (uint64_t{job->stage_cycles[stage][1]} << 32);
    statistics_.loads[stage] += loads[stage];
    statistics_.pes[stage] = chains.pes_running(stage);
    statistics_.cycles_a_worker[stage] +=
        static_cast<double>(loads[stage]) / (statistics_.pes[stage] * threads);
  }
  return loads;
}

void Renderer::run(render::Batch batch, std::span<const render::Draw> draws, Arena& arena) {
  constexpr uint32_t kLeastVertexChunk = 8, kMostVertexChunk = 120;
  const uint32_t vertices = draws.back().first_vertex, primitives = draws.back().first_primitive;
  batch.draws = arena.copy(draws);
  batch.draw_count = draws.size() - 1;
  batch.vertex_chunk = std::clamp(vertices / (pes_ * threads_ * kChunksAWorker * 2),
                                  kLeastVertexChunk, kMostVertexChunk);
  choose_tiles(batch);
  if (mapping() != Mapping::Pipeline) make_bins(batch, primitives, arena);
  batch.pool.size = kLeastPoolBytes + pool_bytes_ + primitives * render::kLongVertexBytes;
  batch.pool.bytes = arena.take_bytes(batch.pool.size, kLineBytes).address;
  const auto [address, placed] = arena.take<render::Batch>();
  *placed = batch;

  // A batch that fails midway leaves flags set, and must not hand them on.
  DeviceBuffer flags = std::move(flags_);
  const auto run_phase = [&, address = address](Phase phase) {
    const Chains alike = data_parallel(phase, pes_);
    if (mapping() == Mapping::Data || phase == Phase::Primitives) {
      run_job(address, phase, Share::All, alike, arena);
    } else {
      const StageLoads loads = run_job(address, phase, Share::Sample, alike, arena);
      run_job(address, phase, Share::Rest, combined(phase, pes_, loads), arena);
    }
  };
  if (mapping() == Mapping::Pipeline) {
    stream_loads_ = run_job(address, Phase::Stream, Share::All,
                            operation_parallel(Phase::Stream, pes_, stream_loads_), arena);
  } else {
    if (primitives != 0) {
      run_phase(Phase::Vertices);
      run_phase(Phase::Primitives);
    }
    run_phase(Phase::Tiles);
  }

  flags_ = std::move(flags);
  ++statistics_.batches;
  statistics_.vertices += vertices;
  statistics_.primitives += primitives;
  if (placed->pool.exhausted != 0) {
    throw InputError("clipping has used up memory.heap_mib, so some primitives are missing");
  }
  pool_bytes_ = std::max(pool_bytes_, placed->pool.used);
}

void Renderer::write_statistics(llvm::json::OStream& json) const {
  json.attribute("mapping", std::string(name_of(mapping())));
  json.attribute("batches", statistics_.batches);
  json.attribute("vertices", statistics_.vertices);
  json.attribute("primitives", statistics_.primitives);
  json.attribute("bottleneck", std::string(kStageNames[statistics_.bottleneck()]));
  json.attributeArray("stages", [&] {
    for (size_t stage = 0; stage < render::kStageCount; ++stage) {
      json.object([&] {
        json.attribute("name", std::string(kStageNames[stage]));
        json.attribute("cycles", statistics_.loads[stage]);
        json.attribute("pes", statistics_.pes[stage]);
      });
    }
  });
}

}  // namespace paag::gl
