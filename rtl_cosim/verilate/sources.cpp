#include "rtl_cosim/verilate/sources.h"

#include <algorithm>

#include "rtl_cosim/verilate/packages.h"
#include "support/error.h"
#include "support/files.h"
#include "support/types.h"

namespace paag {
namespace {

namespace fs = std::filesystem;

constexpr uint32_t kMostPes = 64;

// Each has bits in flip-flops, which reset or `acquire` clears in one cycle.
constexpr uint32_t kMostDataCacheLines = 4096;
constexpr uint32_t kMostBankSets = 8192;

constexpr const char* kPeFile = "paag_pe.sv";

struct Least {
  uint32_t Settings::* field;
  uint32_t cycles;
  std::string_view stages;
};

constexpr Least kLeast[] = {
    {&Settings::pe_load_latency, 2, "a load looks up its tag, then reads its data"},
    {&Settings::pe_multiply_latency, 2, "the multiplier has two stages"},
    {&Settings::pe_float_latency, 4, "the float unit has four stages"},
    {&Settings::pe_divide_latency, 18, "the divider takes that many steps"},
    {&Settings::pe_float_divide_latency, 16, "the float divider takes that many steps"},
    {&Settings::pe_branch_penalty, 2, "fetch and decode come before an attempt"},
    {&Settings::column_latency, 2, "a request is registered, then coalesced and ordered"},
    {&Settings::bank_latency, 2, "the bank looks up a tag, then reads the line"},
    {&Settings::cluster_launch_latency, 4, "the ends are counted, then pipelines are filled"},
    {&Settings::cluster_barrier_latency, 2, "the arrivals are counted, then the barrier opens"},
    {&Settings::cluster_switch_latency, 2, "the other sequencers' pipelines are filled"},
};

const SettingInfo& info_of(uint32_t Settings::* field) {
  return *std::ranges::find(all_settings(), field, &SettingInfo::field);
}

void refuse_above(uint64_t most_bytes, std::string_view key, uint32_t kib, std::string_view given) {
  if (uint64_t{kib} * kKiB <= most_bytes) return;
  throw InputError("{} = {} is too large for the RTL; with this {} the most is {}", key, kib, given,
                   most_bytes / kKiB);
}

void refuse_what_logic_cannot_do(const Settings& settings) {
  if (settings.pe_count() > kMostPes) {
    throw InputError("--pes {}x{} is too large for the RTL, which has at most {} PEs",
                     settings.array_rows, settings.array_cols, kMostPes);
  }
  if (settings.pe_dcache_policy != Settings().pe_dcache_policy) {
    const SettingInfo& policy = info_of(&Settings::pe_dcache_policy);
    throw InputError("{} = {} exists in the model alone; the RTL has {}. Run it with paag-sim",
                     policy.key, policy.text(settings), policy.text(Settings()));
  }
  const uint64_t line = settings.memory_line_bytes;
  refuse_above(kMostDataCacheLines * line, "pe.dcache_kib", settings.pe_dcache_kib,
               "memory.line_bytes");
  refuse_above(kMostBankSets * line * settings.bank_ways, "bank.kib", settings.bank_kib,
               "memory.line_bytes and bank.ways");
  for (const auto& [field, cycles, stages] : kLeast) {
    if (settings.*field >= cycles) continue;
    throw InputError("the RTL needs {} of at least {}, not {}: {}", info_of(field).key, cycles,
                     settings.*field, stages);
  }
}

}  // namespace

RtlSources rtl_sources(const Settings& settings) {
  refuse_what_logic_cannot_do(settings);
  return {
      {"paag_config_pkg.sv", config_package(settings)},
      {"paag_isa_pkg.sv", isa_package()},
      {"paag_counter_pkg.sv", counter_package()},
#include "rtl_cosim/rtl.inc"
  };
}

void replace_pe(RtlSources& sources, const fs::path& folder) {
  if (std::error_code error; !fs::is_regular_file(folder / kPeFile, error)) {
    throw InputError("--rtl needs a folder with a {}, and '{}' is none; --emit-rtl writes ours",
                     kPeFile, folder.string());
  }
  sources.erase(kPeFile);
  for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
    const fs::path extension = file.path().extension();
    if (extension != ".sv" && extension != ".svh" && extension != ".v") continue;

    // The folder may have come from --emit-rtl, with other settings.
    const std::string text = read_file(file);
    const auto [ours, is_new] = sources.emplace(file.path().filename(), text);
    if (!is_new && ours->second != text && ours->first != "paag_config_pkg.sv") {
      throw InputError(
          "'{}' differs from our file of that name, but --rtl replaces only {}; give your "
          "module and its file another name",
          file.path().string(), kPeFile);
    }
  }
}

void write_sources(const RtlSources& sources, const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw InputError("cannot make the folder '{}': {}", folder.string(), error.message());
  for (const auto& [name, text] : sources) write_file(folder / name, text);
}

}  // namespace paag
