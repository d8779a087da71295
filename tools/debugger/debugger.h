// paag-sim --debug: the commands, and the loop that reads them.
#pragma once

#include "tools/run_tool.h"

namespace paag::debugger {

// Takes commands from standard input until it ends or says quit. Gives the exit status.
int debug(const RunTool& tool, const Options& options);

}  // namespace paag::debugger
