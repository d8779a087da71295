#include "runtime/openvx/array.h"

#include <VX/vx_paag.h>
#include <llvm/ADT/SmallVector.h>
#include <llvm/Support/JSON.h>

#include <cstdio>
#include <unordered_map>

#include "openvx_elf.h"
#include "runtime/device/session.h"
#include "runtime/openvx/api.h"
#include "runtime/openvx/storage.h"
#include "support/error.h"
#include "support/files.h"

namespace paag::vx {
namespace {

constexpr char kDriver[] = "paag_vx_rows";

struct Array {
  explicit Array(std::string_view elf) : session("openvx", elf, options_from_environment()) {
    for (const Program::Symbol& symbol : session.device().program().symbols()) {
      if (!symbol.is_global_data) functions[symbol.name].push_back({symbol.address, symbol.size});
    }
  }

  Session session;
  std::unordered_map<std::string, std::vector<DeviceSymbol>> functions;
  std::vector<std::shared_ptr<GraphRecord>> records;
  Cycle clock = 0;
  bool stopped = false;
};

// Never destroyed, so that an application's static destructors may still release objects.
Array* the_array = nullptr;
std::string applications_elf;

// An application need not have a log callback, and must not miss these.
void complain(const std::exception& error) { std::fprintf(stderr, "openvx: %s\n", error.what()); }

void write_frame(llvm::json::OStream& json, const FrameCost& frame) {
  json.attribute("cycles", frame.cycles);
  json.attribute("launch_cycles", frame.launch_cycles);
  json.attribute("dram_bytes", frame.dram_bytes);
  json.attributeArray("nodes", [&] {
    for (const NodeCost& node : frame.nodes) {
      json.object([&] {
        json.attribute("name", llvm::json::fixUTF8(node.title));
        json.attribute("charged", node.charged);
        json.attribute("cycles", node.cycles);
      });
    }
  });
}

void write_graph(llvm::json::OStream& json, const GraphRecord& record) {
  json.attribute("name", llvm::json::fixUTF8(record.name));
  json.attribute("mapping", kStrategyNames[static_cast<int>(record.strategy)]);
  llvm::SmallVector<llvm::StringRef> lines;
  llvm::StringRef(record.placement).split(lines, '\n', -1, false);
  json.attributeArray("placement", [&] {
    for (const llvm::StringRef line : lines) json.value(llvm::json::fixUTF8(line));
  });
  json.attributeArray("frames", [&] {
    for (const FrameCost& frame : record.frames) json.object([&] { write_frame(json, frame); });
  });
}

void write_statistics(llvm::json::OStream& json) {
  json.attributeArray("graphs", [&] {
    for (const auto& record : the_array->records) json.object([&] { write_graph(json, *record); });
  });
}

void finish() {
  const std::scoped_lock lock(library_mutex());
  try {
    the_array->session.finish();
  } catch (const std::exception& error) {
    complain(error);
  }
}

}  // namespace

void start_array() {
  if (the_array) return;
  try {
    the_array = new Array(applications_elf.empty() ? openvx_elf() : applications_elf);
  } catch (const InputError& error) {
    complain(error);
    throw;
  }
  the_array->session.set_section(write_statistics);
  std::atexit(finish);
  run_on_array({});  // so that no frame pays for the program's start
}

const Settings& array_settings() { return the_array->session.options().settings; }

Strategy default_strategy() {
  const std::string_view name = name_of(the_array->session.options().mapping);
  return static_cast<Strategy>(std::ranges::find(kStrategyNames, name) - kStrategyNames.begin());
}

const std::vector<DeviceSymbol>& copies_of(const std::string& name) {
  const auto found = the_array->functions.find(name);
  if (found != the_array->functions.end()) return found->second;
  throw Error{VX_ERROR_INVALID_LINK, "the program on the array has no function '" + name +
                                         "'; mark it PAAG_VX_STEP, and see vxUseDeviceProgramPAAG"};
}

JobCost run_on_array(std::vector<paag_vx_launch> launches) {
  launches.push_back({});
  try {
    const DeviceBuffer list = the_array->session.upload<paag_vx_launch>(launches, "a job");
    const JobResult result = the_array->session.run(list.address());
    the_array->clock = result.begin + result.cycles;
    JobCost cost;
    cost.dram_bytes =
        result.counters[Counter::DramReadBytes] + result.counters[Counter::DramWriteBytes];
    for (const LaunchRecord& launch : result.launches) {
      cost.launches.push_back({launch.begin, launch.begin + launch.cycles});
    }
    return cost;
  } catch (const DeviceStopped& stop) {
    if (!std::exchange(the_array->stopped, true)) complain(stop);
    throw Error{VX_FAILURE, stop.what()};
  }
}

Cycle array_clock() { return the_array->clock; }

bool keeps_statistics() { return !the_array->session.options().statistics_file.empty(); }

void add_to_statistics(std::shared_ptr<GraphRecord> record) {
  the_array->records.push_back(std::move(record));
}

void copy_grid(const Grid& to, const Grid& from, const GridSize& size) {
  const ptrdiff_t element = size.element_bytes;
  const bool packed = to.stride_x == element && from.stride_x == element;
  for (size_t y = 0; y < size.height; ++y) {
    for (size_t x = 0; x < (packed ? 1 : size.width); ++x) {
      std::memmove(to.at(x, y), from.at(x, y), packed ? size.width * element : element);
    }
  }
}

Storage::Storage(uint64_t size, bool transient) : size_(size), transient_(transient) {
  if (size <= uint64_t{array_settings().memory_heap_mib} * kMiB) return;
  throw Error{
      VX_ERROR_NO_MEMORY,
      fmt::format("{} bytes are more than the array's memory; raise memory.heap_mib", size)};
}

Storage::~Storage() = default;

DeviceBuffer& Storage::buffer() {
  try {
    if (!buffer_)
      buffer_ = std::make_unique<DeviceBuffer>(the_array->session.allocate(size_, "an object"));
  } catch (const InputError& error) {
    throw Error{VX_ERROR_NO_MEMORY, error.what()};
  }
  return *buffer_;
}

uint32_t Storage::address() { return buffer().address(); }

uint8_t* Storage::host_bytes() {
  if (!application) return buffer().data();
  require(application->grid.first != nullptr, VX_ERROR_NO_MEMORY, "the object's handle is null");
  return application->grid.first;
}

Grid Storage::own_grid() {
  host_bytes();
  return {buffer().data(), static_cast<ptrdiff_t>(application->size.element_bytes),
          application->stride};
}

void Storage::hand_to_application() {
  if (application) return;
  application = {{host_bytes()}, {1, 1, size_}, 0};
  handed_over_ = std::move(buffer_);
}

void Storage::copy_from_application() {
  if (application) copy_grid(own_grid(), application->grid, application->size);
}

void Storage::copy_to_application() {
  if (application) copy_grid(application->grid, own_grid(), application->size);
}

}  // namespace paag::vx

using namespace paag::vx;

vx_status vxUseDeviceProgramPAAG(const char* elf_file) {
  return guarded(nullptr, [&]() -> vx_status {
    require_pointer(elf_file);
    try {
      if (the_array)
        throw paag::InputError("{}: a device program must come before the first context", elf_file);
      const paag::Program program(elf_file, paag::read_file(elf_file));
      const auto& symbols = program.symbols();
      if (std::ranges::find(symbols, kDriver, &paag::Program::Symbol::name) == symbols.end()) {
        throw paag::InputError("{}: link it with the objects in lib/openvx-device", elf_file);
      }
      applications_elf = program.elf();
      return VX_SUCCESS;
    } catch (const paag::InputError& error) {
      complain(error);
      return VX_ERROR_INVALID_MODULE;
    }
  });
}
