// The machine as SystemC modules, in a simulation context of its own.
#pragma once

#include <memory>

#include "sim/engine/driver.h"
#include "sim/run.h"

namespace paag {

class Machine;

// SystemC's state is global, so models take turns: one waits while another advances.
std::unique_ptr<Driver> make_systemc_model(Machine& machine, Engine engine);

}  // namespace paag
