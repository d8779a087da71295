#include "tests/rtl/campaign/trials.h"

#include <algorithm>
#include <regex>

#include "asm/assembler.h"
#include "asm/linker/linker.h"
#include "rtl_cosim/campaign/shrink.h"
#include "support/error.h"
#include "support/text.h"
#include "tests/random/contention_program.h"
#include "tests/random/probe_program.h"

namespace paag {
namespace {

// Probe programs are long, and by here they have been through their list many times.
constexpr uint64_t kProbesBelow = 1000;

// A prime, so that every machine gets every kind. The last ones are the probes.
constexpr uint64_t kKinds = 13;
constexpr uint64_t kProbeKinds = 3;
constexpr uint64_t kThreadedKind = 6;

Mix mix_of(uint64_t number) {
  switch (number % kKinds) {
    case 0:
      return with_random_features(number);
    case 1:
      return {.compute = 2, .barriers = 8, .locks = 3, .meetings = 8};
    case 2:
      return {.compute = 2, .channels = 16};
    case 3:
      return {.compute = 2, .memory = 20, .atomics = 4, .system = 3};
    case 4:
      return {.divergence = 10, .calls = 4, .meetings = 2, .switches = 3};
    case 5:
      return with_random_features(number, {.mishaps = 1});
    case kThreadedKind:
      return {.memory = 16,
              .atomics = 4,
              .meetings = 1,
              .messages = 2,
              .remote = 1,
              .dma = 3,
              .threads = 8};
    case 7:
      return {.compute = 2, .messages = 10, .remote = 8, .scratchpad = true, .threads = 2};
    case 8:
      return {.compute = 2, .memory = 8, .remote = 3, .dma = 12, .scratchpad = true};
    case 9:
      return {.meetings = 6, .switches = 4, .messages = 2, .threads = 3, .partitions = 4};
    case 10:
      return {.compute = 20};
    default:
      return with_random_features(number);
  }
}

Settings with(std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
  Settings settings;
  for (const auto& [key, value] : changes) apply_setting(settings, key, value);
  return settings;
}

// The least latencies that the RTL can have.
Settings random_machine(uint64_t seed) {
  Settings s = random_settings(seed);
  s.pe_load_latency += 1;
  s.pe_multiply_latency += 1;
  s.pe_float_latency += 3;
  s.pe_divide_latency += 17;
  s.pe_float_divide_latency += 15;
  s.pe_branch_penalty += 2;
  s.column_latency += 1;
  s.cluster_launch_latency += 3;
  s.cluster_barrier_latency += 1;
  s.cluster_switch_latency += 1;
  s.bank_latency += 1;
  return s;
}

// The first line of a report, without its numbers.
std::string kind_of(const std::string& mismatch) {
  std::string kind = mismatch.substr(0, mismatch.find('\n'));
  std::erase_if(kind, [](char letter) { return std::isxdigit(letter) != 0 || letter == ','; });
  return kind;
}

}  // namespace

Settings machine_named(const std::string& name) {
  if (name == "odd" || name == "clusters" || name.ends_with(".toml")) {
    Settings settings;
    apply_settings_file(settings,
                        name.ends_with(".toml") ? name : PAAG_MACHINES "/" + name + ".toml");
    return settings;
  }
  // clang-format off
  if (name == "tight") {
    return with({{"array.rows", "2"}, {"array.cols", "2"}, {"pe.multiply_latency", "2"},
                 {"pe.icache_kib", "1"}, {"pe.icache_ways", "1"}, {"pe.dcache_kib", "1"},
                 {"pe.dcache_ways", "1"}, {"channel.depth", "1"}, {"cluster.launch_latency", "4"},
                 {"cluster.barrier_latency", "2"}, {"cluster.host_latency", "1"}, {"simd.slice", "1"},
                 {"cluster.epoch", "97"}, {"bank.kib", "1"}, {"bank.ways", "1"}, {"bank.latency", "2"},
                 {"bank.miss_slots", "1"}, {"dram.latency", "1"}, {"memory.line_bytes", "16"},
                 {"cluster.rows", "1"}, {"cluster.cols", "2"}, {"cluster.span_latency", "0"},
                 {"cluster.switch_latency", "2"}, {"pe.threads", "2"}, {"pe.thread_slice", "1"},
                 {"pe.mailbox_slots", "1"}, {"pe.scratchpad_kib", "1"}, {"dma.queue", "1"},
                 {"dma.slots", "1"}, {"router.latency", "1"}, {"router.buffer_slots", "1"},
                 {"bank.remote_slots", "1"}});
  }
  if (name == "small") {
    return with({{"array.rows", "1"}, {"array.cols", "2"}, {"pe.icache_kib", "1"},
                 {"pe.dcache_kib", "1"}, {"pe.dcache_ways", "2"}, {"channel.depth", "2"},
                 {"cluster.host_latency", "5"}, {"simd.slice", "20"}, {"cluster.epoch", "97"},
                 {"bank.kib", "2"}, {"bank.ways", "2"}, {"dram.latency", "10"},
                 {"pe.threads", "3"}, {"pe.thread_slice", "20"}, {"pe.scratchpad_kib", "1"},
                 {"dma.queue", "2"}, {"dma.slots", "4"}, {"bank.miss_slots", "8"},
                 {"bank.remote_slots", "2"}});
  }
  // clang-format on
  std::smatch parts;
  if (std::regex_match(name, parts, std::regex(R"((\d+)x(\d+))")))
    return with({{"array.rows", parts.str(1)}, {"array.cols", parts.str(2)}});
  if (std::regex_match(name, parts, std::regex(R"(random-(\d{1,9}))")))
    return random_machine(std::stoul(parts.str(1)));
  throw InputError(
      "there is no machine '{}'; name RxC, clusters, odd, tight, small, random-SEED or FILE.toml",
      name);
}

RandomProgram numbered_program(uint64_t number, const Settings& machine) {
  const uint64_t kinds_after = kKinds - 1 - number % kKinds;
  if (kinds_after < kProbeKinds && number < kProbesBelow)
    return probe_program(number / kKinds * kProbeKinds + kinds_after);
  if (number % (2 * kKinds) == kThreadedKind) return contention_program(number, machine);
  Mix mix = mix_of(number);
  mix.pieces = 12;
  mix.rounds = 2;
  return random_program(number, mix, machine);
}

uint32_t default_threads(uint64_t number, const Settings& machine) {
  return number % kKinds == kThreadedKind ? std::min(2U, machine.usable_threads()) : 1;
}

Program assemble_program(const std::string& text) {
  return {"program.elf", link({{"program.o", assemble(text, "program.s")}})};
}

Verdict Trial::run(const std::string& text, RtlObserver* observer) const {
  CosimOptions options{.check = check, .observer = observer};
  options.run.mode = mode;
  options.run.threads = threads;
  options.run.engine = Engine::Fast;
  options.run.max_cycles = max_cycles;
  if (translates) options.run.translation.mimd = options.run.translation.simd = {2, 50};
  return cosimulate(rtl, settings, assemble_program(text), options);
}

std::string Trial::shrink(RandomProgram program) const {
  const Verdict whole = run(program.text());
  const std::string kind = kind_of(whole.mismatch);
  Trial bounded = *this;  // leaving out a line can make a loop endless
  bounded.max_cycles = std::min(max_cycles, whole.result.statistics.cycles + 10'000);
  const auto fails = [&](const Pieces& pieces) {
    try {
      const RandomProgram smaller{program.head, pieces, program.tail};
      return kind_of(bounded.run(smaller.text()).mismatch) == kind;
    } catch (const InputError&) {
      return false;  // a label is missing
    }
  };
  program.pieces = paag::shrink(program.pieces, fails);
  const Pieces lines = split_into_lines({program.text()});
  program = {};
  program.pieces = paag::shrink(lines, fails);
  return program.text();
}

}  // namespace paag
