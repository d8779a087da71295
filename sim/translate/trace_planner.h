// Chooses the blocks of a trace, and works out their timing.
#pragma once

#include <functional>

#include "sim/translate/profile.h"
#include "sim/translate/trace.h"

namespace paag {

// The blocks that can be reached from `root`, entered with `pending`, through places that `wanted`
// accepts. The busiest come first, up to a limit that keeps translation quick.
std::vector<Block> plan_blocks(const Code& code, const PipelineTiming& timing, Profile& profile,
                               Mode mode, Address root, const Scoreboard::Pending& pending,
                               const std::function<bool(Address)>& wanted);

// The exit at which instruction `index` of a block is about to issue, its operands ready.
Exit exit_before(const Code& code, const PipelineTiming& timing, const Trace& trace, uint32_t block,
                 size_t index, Exit::Kind kind);

}  // namespace paag
