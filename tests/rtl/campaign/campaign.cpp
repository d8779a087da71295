// paag-campaign: numbered random programs through co-simulation. docs/verification.md is its
// manual.
#include <fmt/format.h>

#include <filesystem>
#include <iostream>

#include "rtl_cosim/campaign/coverage.h"
#include "support/files.h"
#include "support/text.h"
#include "tests/rtl/campaign/trials.h"
#include "tools/file_tool.h"

namespace paag {
namespace {

constexpr int kMostFailures = 3;
constexpr uint64_t kTranslateEvery = 17;  // translating takes longer than the RTL does

struct Plan {
  uint64_t first = 0;
  uint64_t programs = 10'000;
  std::vector<std::string> machines{"1x1", "2x3", "clusters", "odd", "tight"};
  uint64_t values_every = 4;
  bool needs_coverage = true;
  std::filesystem::path folder;
};

class Campaign {
 public:
  explicit Campaign(const Plan& plan) : plan_(plan) {}

  bool passes() {
    for (const std::string& machine : plan_.machines) rtl_sources(machine_named(machine));
    std::filesystem::create_directories(plan_.folder);
    for (size_t index = 0; index < plan_.machines.size() && failures_ < kMostFailures; ++index)
      run_machine(index);
    return report_coverage() && failures_ == 0;
  }

 private:
  // The machines take the programs in turn.
  void run_machine(size_t index) {
    const std::string& name = plan_.machines[index];
    const Settings settings = machine_named(name);
    const VerilatedRtl rtl(rtl_sources(settings),
                           {.note = [](std::string_view text) { std::cerr << text << '\n'; }});
    const int earlier_failures = failures_;
    uint64_t programs = 0;
    uint64_t instructions = 0;
    Cycle cycles = 0;
    for (uint64_t offset = index; offset < plan_.programs && failures_ < kMostFailures;
         offset += plan_.machines.size(), ++programs) {
      const uint64_t number = plan_.first + offset;
      const RandomProgram program = numbered_program(number, settings);
      for (const Mode mode : {Mode::Simd, Mode::Mimd}) {
        Trial trial{rtl,
                    settings,
                    mode,
                    Check::Cycles,
                    default_threads(number, settings),
                    number % kTranslateEvery == 0};
        Verdict verdict = trial.run(program.text(), &coverage_);
        cycles += verdict.result.statistics.cycles;
        instructions += verdict.result.statistics.total.instructions();
        if (verdict.mismatch.empty() && programs % plan_.values_every == 0) {
          trial.check = Check::Values;
          verdict = trial.run(program.text());
        }
        if (!verdict.mismatch.empty()) report_failure(trial, name, number);
      }
    }
    std::cout << fmt::format("{}: {} programs in both modes, {} cycles, {} instructions, {} differ",
                             name, with_commas(programs), with_commas(cycles),
                             with_commas(instructions), failures_ - earlier_failures)
              << '\n'
              << std::flush;
  }

  void report_failure(const Trial& trial, const std::string& machine, uint64_t number) {
    ++failures_;
    const char* mode = trial.mode == Mode::Simd ? "simd" : "mimd";
    const std::string stem =
        plan_.folder /
        fmt::format("{}-{}-{}", number, std::filesystem::path(machine).stem().string(), mode);
    std::cout << fmt::format("Program {} differs on {} in {}; shrinking it.\n", number, machine,
                             mode)
              << std::flush;
    const std::string text = trial.shrink(numbered_program(number, trial.settings));
    write_file(stem + ".s", text);
    write_file(stem + ".toml", to_toml(trial.settings));
    std::cout
        << trial.run(text).mismatch
        << fmt::format(
               "\nTo see it again:\n  paag-cc -nostdlib {0}.s -o {0}.elf\n"
               "  paag-cosim {0}.elf --config {0}.toml --mode={1} --threads {3} --check={2}\n\n",
               stem, mode, trial.check == Check::Cycles ? "cycles" : "values", trial.threads);
    if (trial.translates) {
      std::cout << fmt::format(
          "If that passes, the fault is in translated code, which needs:\n  paag-campaign --first "
          "{} --programs 1 --machine {} --allow-holes {}\n\n",
          number, machine, plan_.folder.string());
    }
    std::cout << std::flush;
  }

  bool report_coverage() const {
    const std::filesystem::path table = plan_.folder / "coverage.csv";
    write_file(table, coverage_.table());
    const std::vector<Bin> holes = coverage_.holes();
    const std::vector<Bin> surprises = coverage_.surprises();
    const size_t reachable =
        std::ranges::count_if(all_bins(), [](const Bin& bin) { return !bin.exclusion(); });
    std::cout << fmt::format("{} of {} reachable bins hit, {} excluded by rule: {}\n",
                             with_commas(reachable - holes.size()), with_commas(reachable),
                             with_commas(all_bins().size() - reachable), table.string());
    for (const Bin& bin : surprises)
      std::cout << fmt::format("hit, although {}: {}\n", bin.exclusion().value_or(""), bin.name());
    const std::vector<std::string_view> unseen = coverage_.situations().unseen();
    write_file(plan_.folder / "situations.csv", coverage_.situations().table());
    std::cout << fmt::format("{} of {} situations seen\n", kSituationCount - unseen.size(),
                             kSituationCount);
    if (!plan_.needs_coverage) return surprises.empty();
    for (size_t i = 0; i < holes.size() && i < 20; ++i)
      std::cout << "not hit: " << holes[i].name() << '\n';
    for (const std::string_view name : unseen) std::cout << "not seen: " << name << '\n';
    return holes.empty() && unseen.empty() && surprises.empty();
  }

  const Plan& plan_;
  Coverage coverage_;
  int failures_ = 0;
};

}  // namespace
}  // namespace paag

int main(int argc, char** argv) {
  namespace po = boost::program_options;
  paag::Plan plan;
  std::vector<std::string> machines;
  bool allow_holes = false;
  const auto count = [](uint64_t& field, uint64_t least) {
    return po::value<std::string>()->value_name("N")->notifier([&field, least](const auto& text) {
      const std::optional<uint64_t> number = paag::parse_count(text);
      if (number < least) throw paag::InputError("'{}' is no count from {} up", text, least);
      field = number.value_or(least);
    });
  };
  paag::FileTool tool{
      "paag-campaign", "[OPTIONS] FOLDER-FOR-RESULTS",
      "Compares the RTL with the model on random programs, and shrinks any that differs.",
      "  paag-campaign --programs 20 --machine small --allow-holes results\n"};
  tool.options.add_options()("programs", count(plan.programs, 1), "how many; default 10000")(
      "first", count(plan.first, 0), "the first program's number; default 0")(
      "machine", po::value(&machines)->value_name("NAME"),
      "RxC, clusters, odd, tight, small, random-SEED or FILE.toml; may be repeated; default 1x1, "
      "2x3, clusters, odd and tight")(
      "values-every", count(plan.values_every, 1),
      "every Nth program also runs under --check=values; default 4")(
      "allow-holes", po::bool_switch(&allow_holes), "pass even if a coverage bin is not hit");

  bool passed = true;
  const int status = tool.run(argc, argv, [&](const std::string& folder) {
    if (!machines.empty()) plan.machines = machines;
    plan.needs_coverage = !allow_holes;
    plan.folder = folder;
    passed = paag::Campaign(plan).passes();
  });
  return passed ? status : paag::kMismatchStatus;
}
