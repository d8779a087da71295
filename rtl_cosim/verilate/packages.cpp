#include "rtl_cosim/verilate/packages.h"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <map>
#include <utility>
#include <vector>

#include "isa/instruction.h"
#include "kernels/abi/machine.h"
#include "sim/counters.h"
#include "sim/memory/access.h"

namespace paag {
namespace {

using Names = std::vector<std::string>;

// pe_load_latency and PE_LOAD_LATENCY as PeLoadLatency.
std::string camel_case(std::string_view name) {
  std::string text;
  bool starts_word = true;
  for (const char letter : name) {
    if (letter != '_')
      text += static_cast<char>(starts_word ? std::toupper(letter) : std::tolower(letter));
    starts_word = letter == '_';
  }
  return text;
}

// The compiler spells the enumerator at the end of this function's name.
template <auto Value>
const char* signature_with() {
  return __PRETTY_FUNCTION__;
}

// A scoped enumerator gets the prefix; PAAG_SPECIAL_ID becomes SpecialId.
std::string name_in(std::string_view signature, std::string_view prefix) {
  signature.remove_suffix(1);
  const std::string_view name = signature.substr(signature.find_last_of(": ") + 1);
  constexpr std::string_view kAbiPrefix = "PAAG_";
  if (name.starts_with(kAbiPrefix)) return camel_case(name.substr(kAbiPrefix.size()));
  return fmt::format("{}{}", prefix, name);
}

template <auto Last>
Names names_up_to(std::string_view prefix = "") {
  return [prefix]<size_t... Index>(std::index_sequence<Index...>) {
    return Names{name_in(signature_with<static_cast<decltype(Last)>(Index)>(), prefix)...};
  }(std::make_index_sequence<static_cast<size_t>(Last) + 1>());
}

std::string enumeration(std::string_view type, const Names& names) {
  return fmt::format("  typedef enum logic [{}:0] {{\n    {}\n  }} {};\n\n",
                     std::bit_width(names.size() - 1) - 1, fmt::join(names, ",\n    "), type);
}

std::string package(std::string_view name, std::string_view origin, std::string_view body) {
  return fmt::format("// Generated from {}.\npackage {};\n\n{}\nendpackage\n", origin, name, body);
}

// The low byte of an instruction, with a ? for each bit that belongs to an operand.
std::string function_pattern(const Encoding& encoding) {
  std::string pattern = fmt::format("{:08b}", encoding.function);
  const uint32_t word = uint32_t{encoding.major} << 26 | encoding.function;
  for (size_t bit = 0; bit < pattern.size(); ++bit) {
    if (encoding_of(word ^ 1U << bit) == &encoding) pattern[pattern.size() - 1 - bit] = '?';
  }
  return pattern;
}

constexpr std::string_view kDecodeTable = R"(  typedef struct packed {{
    op_e        op;
    unit_e      unit;
    format_e    format;
    logic [1:0] size;
  }} encoding_t;

  function automatic encoding_t encoding_of(logic [5:0] major, logic [7:0] low_byte);
    /*verilator no_inline_task*/
    encoding_of = '{{OpIllegal, UnitSystem, FormatBare, 0}};
    unique case (major)
{}      default: ;
    endcase
  endfunction
)";

}  // namespace

std::string config_package(const Settings& settings) {
  std::string body;
  for (const SettingInfo& info : all_settings()) {
    const bool off_chip = info.section == "dram" || info.field == &Settings::memory_heap_mib;
    const bool of_policies =
        info.section == "prefetch" || info.field == &Settings::pe_dcache_policy;
    if (off_chip || of_policies) continue;
    const uint32_t value =
        info.field == &Settings::pe_threads ? settings.usable_threads() : settings.*info.field;
    body += fmt::format("  localparam int unsigned {}{} = {};  // {}\n", camel_case(info.section),
                        camel_case(info.name), value, info.unit);
  }
  return package("paag_config_pkg", "config/settings.def", body);
}

std::string isa_package() {
  const Names ops = names_up_to<Op::Illegal>("Op");
  const Names units = names_up_to<Unit::System>("Unit");
  const Names formats = names_up_to<Format::Jump>("Format");
  std::map<int, std::string> by_major;
  for (const Encoding& encoding : all_encodings()) {
    by_major[encoding.major] += fmt::format(
        "        8'b{}: encoding_of = '{{{}, {}, {}, {}}};  // {}\n", function_pattern(encoding),
        ops.at(static_cast<size_t>(encoding.op)), units.at(static_cast<size_t>(encoding.unit)),
        formats.at(static_cast<size_t>(encoding.format)), encoding.access_bytes / 2,
        encoding.mnemonic);
  }
  std::string rows;
  for (const auto& [major, cases] : by_major) {
    rows += fmt::format("      {}: unique casez (low_byte)\n{}        default: ;\n      endcase\n",
                        major, cases);
  }
  const std::string constants = fmt::format(
      "  localparam logic [31:0] TextBase = 32'h{:x};\n"
      "  localparam logic [31:0] TextLimit = 32'h{:x};\n"
      "  localparam logic [31:0] PageBytes = {};\n"
      "  localparam logic [31:0] ScratchpadBase = 32'h{:x};\n"
      "  localparam logic [5:0] StackPointer = {};\n"
      "  localparam logic [5:0] LinkRegister = {};\n"
      "  localparam logic [5:0] FirstChannel = {};\n\n",
      +PAAG_TEXT_BASE, +PAAG_TEXT_LIMIT, +PAAG_PAGE_BYTES, +PAAG_SCRATCHPAD_BASE, kStackPointer,
      kLinkRegister, kFirstChannel);
  return package("paag_isa_pkg", "the tables of isa/ and kernels/abi/machine.h",
                 constants + enumeration("op_e", ops) + enumeration("unit_e", units) +
                     enumeration("format_e", formats) +
                     enumeration("special_e", names_up_to<PAAG_SPECIAL_END>()) +
                     enumeration("launch_mode_e", names_up_to<PAAG_LAUNCH_MIMD>()) +
                     enumeration("scope_e", names_up_to<Scope::Column>("Scope")) +
                     enumeration("meeting_e", names_up_to<Meeting::ToMimd>("Meeting")) +
                     enumeration("access_e", names_up_to<Access::WriteWhole>("Access")) +
                     fmt::format(kDecodeTable, rows));
}

std::string counter_package() {
  return package("paag_counter_pkg", "sim/counters.def",
                 enumeration("counter_e", names_up_to<kCounters.back().counter>("Counter")) +
                     fmt::format("  localparam int unsigned Counters = {};\n", kCounters.size()));
}

}  // namespace paag
