// --in and --out: files behind a program's paag_image and paag_buffer variables.
#pragma once

#include <span>

#include "runtime/device/device.h"
#include "runtime/device/options.h"

namespace paag {

// All throw InputError.
void load_inputs(Device& device, std::span<const Binding> inputs);

// Refuses before the run what save_outputs would refuse whatever the program does.
void check_outputs(const Device& device, std::span<const Binding> outputs);

// Writes no file unless every output is sound.
void save_outputs(Device& device, std::span<const Binding> outputs);

}  // namespace paag
