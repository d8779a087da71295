// Which PE runs which of the pipeline's stages.
#pragma once

#include <array>
#include <span>
#include <string_view>
#include <vector>

#include "kernels/abi/render.h"

namespace paag::gl {

inline constexpr std::array<std::string_view, render::kStageCount> kStageNames{
    "transform", "light", "assemble", "bin", "gather", "set-up", "rasterise", "shade", "merge"};

// Cycles, summed over the PEs.
using StageLoads = std::array<uint64_t, render::kStageCount>;

// Equal chains of neighbouring PEs, one after the other along the snake.
struct Chains {
  std::vector<render::Role> roles;  // of one chain's PEs
  int count = 1;

  int pes_running(render::Stage stage) const;
};

std::span<const render::Stage> stages_of(render::Phase phase);

// Every PE runs all the phase's stages.
Chains data_parallel(render::Phase phase, int pes);

// One chain with a PE for each stage; on a smaller array, the most even cut.
Chains operation_parallel(render::Phase phase, int pes, const StageLoads& loads);

// The cut into two parts or more, with the replicas and the number of chains, that promises the
// most work a cycle.
Chains combined(render::Phase phase, int pes, const StageLoads& loads);

}  // namespace paag::gl
