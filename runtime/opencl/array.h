// The one simulated array that all of a process's contexts share.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/opencl/binary.h"
#include "runtime/device/session.h"
#include "runtime/opencl/pieces.h"

namespace paag::opencl {

// Prints a line of ours on standard error.
void say(std::string_view message);

// The device as the environment describes it.
struct Configuration {
  Options options;
  bool has_double = false;

  uint32_t threads() const { return options.run.mode == Mode::Mimd ? options.run.threads : 1; }
  uint32_t workers() const { return options.settings.pe_count() * threads(); }
  uint32_t scratchpad_share() const;
  uint32_t most_local_bytes() const;
  uint64_t heap_bytes() const { return uint64_t{options.settings.memory_heap_mib} * kMiB; }
  uint64_t most_buffer_bytes() const { return heap_bytes() / 2; }
};

// Null, after one message, if the environment's description is refused.
const Configuration* configuration();

// Device memory that is aligned for any type.
struct Allocation {
  DeviceBuffer block;
  Address address = 0;
  uint8_t* bytes = nullptr;
};

// A kernel with its arguments, ready to run.
struct KernelRun {
  const KernelInfo* kernel = nullptr;
  OpenclLaunch launch{};
  std::string arguments;
  std::vector<Allocation> areas;  // for what does not fit the scratchpads
};

class Array {
 public:
  explicit Array(const Configuration& chosen);

  Cycle now() const { return now_; }
  uint64_t nanoseconds(Cycle cycle) const;

  // These two throw InputError.
  Allocation allocate(uint64_t size, std::string_view what);
  KernelRun prepare(const Binary& binary, const KernelInfo& kernel, const Range& range,
                    uint32_t local_bytes);

  // Throws DeviceStopped.
  LaunchRecord run(const KernelRun& run);

  void count_transfer(uint64_t to_device, uint64_t from_device) {
    bytes_to_device_ += to_device;
    bytes_from_device_ += from_device;
  }

  void finish() { session_.finish(); }

 private:
  struct Totals {
    uint64_t launches = 0;
    uint64_t work_items = 0;
    uint64_t pieces = 0;
    Cycle cycles = 0;
    uint64_t launches_beyond_scratchpad = 0;
  };

  Address load(const Binary& binary, const KernelInfo& kernel);
  uint32_t lanes_for(const KernelInfo& kernel) const;
  void write_statistics(llvm::json::OStream& json) const;

  const Configuration& configuration_;
  Session session_;
  Allocation launch_;
  Allocation printed_;
  std::string c_library_;
  std::map<std::pair<uint64_t, std::string>, Address> entries_;  // by binary and symbol
  Cycle now_ = 0;
  std::map<std::string, Totals> totals_;
  uint64_t bytes_to_device_ = 0;
  uint64_t bytes_from_device_ = 0;
};

// Made by the first call, which may throw InputError, and finished when the process exits.
Array& the_array();

}  // namespace paag::opencl
