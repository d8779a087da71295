// Finds the loops of a trace that are worth running as streaks.
#pragma once

#include "config/settings.h"
#include "sim/pe/code.h"
#include "sim/translate/trace.h"

namespace paag {

// The streak that starts at block `head`, if that heads a loop which, by the blocks' usage, mostly
// goes round by one path.
std::optional<Streak> plan_streak(const Code& code, const Settings& settings, const Trace& trace,
                                  uint32_t head);

}  // namespace paag
