#include "runtime/opencl/array.h"

#include <llvm/Support/JSON.h>

#include <cstdlib>
#include <cstring>
#include <numeric>

#include "asm/linker/linker.h"
#include "kernels/abi/machine.h"
#include "opencl_resident_elf.h"
#include "runtime/opencl/print.h"
#include "support/error.h"
#include "support/files.h"
#include "support/installation.h"

namespace paag::opencl {
namespace {

static_assert(sizeof(OpenclLaunch) <= OPENCL_ARGUMENTS_OFFSET);

constexpr uint32_t kLeastLocalBytes = 32 * kKiB;  // that OpenCL 1.2 allows a device

Configuration read_configuration() {
  Configuration chosen{options_from_environment()};
  chosen.options.run.loads_code = true;
  const char* const text = std::getenv("PAAG_OPENCL_DOUBLE");
  const std::string_view has_double = text == nullptr ? "" : text;
  chosen.has_double = has_double == "1";
  if (!chosen.has_double && has_double != "0" && !has_double.empty()) {
    throw InputError("PAAG_OPENCL_DOUBLE is '{}'; give 1 or 0", has_double);
  }
  return chosen;
}

}  // namespace

void say(std::string_view message) { fmt::print(stderr, "paag-opencl: {}\n", message); }

uint32_t Configuration::scratchpad_share() const {
  return options.settings.scratchpad_bytes() / threads() / kMostAlignment * kMostAlignment;
}

uint32_t Configuration::most_local_bytes() const {
  return std::max(scratchpad_share(), kLeastLocalBytes);
}

const Configuration* configuration() {
  static const Configuration* const chosen = []() -> Configuration* {
    try {
      return new Configuration(read_configuration());
    } catch (const InputError& error) {
      say(error.what());
      return nullptr;
    }
  }();
  return chosen;
}

Array& the_array() {
  static Array* const array = [] {
    auto* made = new Array(*configuration());
    std::atexit([] {
      try {
        the_array().finish();
      } catch (const InputError& error) {
        say(error.what());
      }
    });
    return made;
  }();
  return *array;
}

Array::Array(const Configuration& chosen)
    : configuration_(chosen),
      session_("opencl", opencl_resident_elf(), chosen.options),
      launch_(allocate(OPENCL_ARGUMENTS_OFFSET + kMostArgumentBytes, "a kernel's arguments")) {
  session_.set_section([this](llvm::json::OStream& json) { write_statistics(json); });
}

Allocation Array::allocate(uint64_t size, std::string_view what) {
  Allocation made{session_.allocate(size + kMostAlignment, what)};
  made.address = round_up(made.block.address(), kMostAlignment);
  made.bytes = made.block.data() + (made.address - made.block.address());
  return made;
}

uint64_t Array::nanoseconds(Cycle cycle) const {
  return cycle * 1000 / configuration_.options.settings.array_clock_mhz;
}

// Each kernel is linked alone, at the next free address, when it is first enqueued.
Address Array::load(const Binary& binary, const KernelInfo& kernel) {
  Address& entry = entries_[{binary.checksum, kernel.symbol}];
  if (entry != 0) return entry;
  if (c_library_.empty()) c_library_ = read_file(installation_folder() / "sysroot/lib/libc.a");
  const LinkPlacement placement{session_.device().program().next_code_address(), kernel.symbol};
  return entry = session_.load(
             kernel.name,
             link({{kernel.name, binary.code}, {"libc.a", c_library_}}, {}, placement));
}

// Workers are numbered along the array's rows, so every team must lie in one row of a cluster.
uint32_t Array::lanes_for(const KernelInfo& kernel) const {
  const Options& options = configuration_.options;
  if (!kernel.interleaves || options.run.mode != Mode::Simd) return 1;
  const uint32_t columns = options.settings.array_cols;
  return std::gcd(columns, std::min(columns, options.settings.cluster_cols));
}

KernelRun Array::prepare(const Binary& binary, const KernelInfo& kernel, const Range& range,
                         uint32_t local_bytes) {
  KernelRun run;
  run.kernel = &kernel;
  const uint32_t share = configuration_.scratchpad_share();
  run.launch = cut_into_pieces(range, kernel.cutting, configuration_.workers(), lanes_for(kernel),
                               kernel.saved_bytes == 0 ? UINT32_MAX : share / kernel.saved_bytes);
  run.launch.entry = load(binary, kernel);

  uint32_t used = 0;
  const auto place = [&](uint64_t bytes, std::string_view what) -> OpenclArea {
    bytes = round_up(bytes, kMostAlignment);
    if (bytes <= share - used) {
      return {PAAG_SCRATCHPAD_BASE + std::exchange(used, used + bytes), share, 0};
    }
    const uint32_t workers = std::min(configuration_.workers(), run.launch.piece_count);
    const Allocation& area = run.areas.emplace_back(
        allocate(bytes * workers, fmt::format("{} of '{}'", what, kernel.name)));
    return {area.address, 0, static_cast<uint32_t>(bytes)};
  };
  run.launch.local_memory = place(local_bytes, "the local memory");
  run.launch.saved_memory =
      place(kernel.saved_bytes * volume_of(std::to_array(run.launch.extent)), "the private memory");

  if (kernel.prints && printed_.bytes == nullptr) {
    printed_ = allocate(OPENCL_PRINT_WORDS * kWordBytes, "the buffer of printf");
  }
  run.launch.values[OPENCL_PRINT_BUFFER] = printed_.address;
  return run;
}

LaunchRecord Array::run(const KernelRun& run) {
  std::memcpy(launch_.bytes, &run.launch, sizeof run.launch);
  std::ranges::copy(run.arguments, launch_.bytes + OPENCL_ARGUMENTS_OFFSET);
  const auto print = [&] {
    if (!run.kernel->prints) return;
    if (!print_records({reinterpret_cast<uint32_t*>(printed_.bytes), OPENCL_PRINT_WORDS},
                       session_.memory())) {
      say(fmt::format("'{}' filled the {} bytes of printf's buffer, and the rest is lost",
                      run.kernel->name, OPENCL_PRINT_WORDS * kWordBytes));
    }
  };
  JobResult result;
  try {
    result = session_.run(launch_.address);
  } catch (const DeviceStopped&) {
    print();
    throw;
  }
  print();
  now_ = result.begin + result.cycles;

  const LaunchRecord& record = result.launches.front();
  const uint32_t* const global = run.launch.values + OPENCL_GLOBAL_SIZE;
  Totals& totals = totals_[run.kernel->name];
  ++totals.launches;
  totals.work_items += volume_of({global[0], global[1], global[2]});
  totals.pieces += run.launch.piece_count;
  totals.cycles += record.cycles;
  totals.launches_beyond_scratchpad += run.areas.empty() ? 0 : 1;
  return record;
}

void Array::write_statistics(llvm::json::OStream& json) const {
  json.attribute("bytes_to_device", bytes_to_device_);
  json.attribute("bytes_from_device", bytes_from_device_);
  json.attributeObject("kernels", [&] {
    for (const auto& [name, totals] : totals_) {
      json.attribute(name, llvm::json::Object{
                               {"launches", totals.launches},
                               {"work_items", totals.work_items},
                               {"pieces", totals.pieces},
                               {"cycles", totals.cycles},
                               {"launches_beyond_scratchpad", totals.launches_beyond_scratchpad}});
    }
  });
}

}  // namespace paag::opencl
