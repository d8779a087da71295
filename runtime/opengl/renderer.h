// The array as the process's one graphics processor: it runs batches under the chosen mapping.
#pragma once

#include "runtime/device/session.h"
#include "runtime/opengl/chains.h"

namespace paag::gl {

// Zeroed device memory that is given out in pieces, and freed all at once.
class Arena {
 public:
  template <class T>
  struct Piece {
    Address address;
    T* data;
  };

  explicit Arena(Session& session) : session_(session) {}

  // Throws InputError.
  template <class T>
  Piece<T> take(uint64_t count = 1) {
    const Piece<uint8_t> bytes = take_bytes(count * sizeof(T), alignof(T));
    return {bytes.address, reinterpret_cast<T*>(bytes.data)};
  }
  Piece<uint8_t> take_bytes(uint64_t size, uint32_t alignment);

  template <class T>
  Address copy(std::span<const T> values) {
    const Piece<T> piece = take<T>(values.size());
    std::ranges::copy(values, piece.data);
    return piece.address;
  }

  uint64_t size() const { return size_; }
  void clear();

 private:
  Session& session_;
  std::vector<DeviceBuffer> blocks_;
  uint32_t used_ = 0;  // of the last block
  uint64_t size_ = 0;
};

struct RenderStatistics {
  uint64_t batches = 0, vertices = 0, primitives = 0;
  Cycle cycles = 0;
  Counters counters;
  StageLoads loads{};

  // Each job's load divided by the workers that shared it.
  std::array<double, render::kStageCount> cycles_a_worker{};

  // In the last job that ran the stage.
  std::array<int, render::kStageCount> pes{};

  render::Stage bottleneck() const;
};

class Renderer {
 public:
  // The first call starts the array, with `options` or else PAAG_OPTIONS, and has --stats written
  // at exit. Throws InputError.
  static Renderer& instance(const Options* options = nullptr);

  Session& session() { return session_; }
  Mapping mapping() const;
  const RenderStatistics& statistics() const { return statistics_; }

  // `batch` has its planes, size and clear; `draws` ends with the totals. Throws InputError and
  // DeviceStopped.
  void run(render::Batch batch, std::span<const render::Draw> draws, Arena& arena);

 private:
  explicit Renderer(const Options& options);

  void choose_tiles(render::Batch& batch) const;
  void make_bins(render::Batch& batch, uint32_t primitives, Arena& arena);
  StageLoads run_job(Address batch, render::Phase phase, render::Share share, const Chains& chains,
                     Arena& arena);
  void write_statistics(llvm::json::OStream& json) const;

  Session session_;
  int pes_;
  int threads_;  // of each PE, where it runs all stages
  DeviceBuffer flags_;
  uint32_t pool_bytes_ = 0;  // what the hungriest batch has needed
  StageLoads stream_loads_{};
  RenderStatistics statistics_;
};

}  // namespace paag::gl
