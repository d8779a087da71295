#include "tools/paag-workload/device_run.h"

#include <llvm/Support/JSON.h>

#include <cstring>

#include "rtl_cosim/lockstep/cosimulate.h"
#include "runtime/device/console.h"
#include "support/files.h"
#include "support/text.h"

namespace paag::workloads {
namespace {

class PipedConsole : public Console {
 public:
  PipedConsole(const Pipes& pipes, Watcher watcher)
      : Console(stdout, stderr, std::move(watcher)), pipes_(pipes) {}

  void write(int worker, Stream stream, std::string_view text) override {
    if (stream == Stream::Output && pipes_.write) return pipes_.write(text);
    Console::write(worker, stream, text);
  }
  size_t read(std::span<char> buffer) override { return pipes_.read ? pipes_.read(buffer) : 0; }

 private:
  const Pipes& pipes_;
};

// Leaves the workload's host code when the program has no result to check.
struct Stopped {};

std::filesystem::path file_of(std::span<const Binding> bindings, std::string_view port) {
  const auto found = std::ranges::find(bindings, port, &Binding::symbol);
  return found == bindings.end() ? std::filesystem::path() : found->file;
}

// A workload's files are no globals of its program.
Options with_files(Options options, std::vector<Binding> inputs, std::vector<Binding> outputs) {
  options.inputs = std::move(inputs);
  options.outputs = std::move(outputs);
  return options;
}

class DeviceRun final : public Run {
 public:
  DeviceRun(const RunTool& tool, const Options& options, const Request& request)
      : tool_(tool),
        options_(with_files(options, {}, {})),
        request_(request),
        random_(request.seed),
        console_(pipes_, [this](Cycle now) { return (*progress_)(now); }),
        device_(options.settings, options.run,
                Program(request.entry.name, std::string(request.entry.elf)), console_) {
    RunTool::prepare(device_, options_);
  }

  double number(std::string_view parameter) const override {
    return request_.numbers.at(parameter);
  }
  std::string_view choice(std::string_view name) const override {
    return request_.choices.at(name);
  }
  std::filesystem::path input(std::string_view port) const override {
    return file_of(request_.inputs, port);
  }
  std::filesystem::path output(std::string_view port) const override {
    return file_of(request_.outputs, port);
  }
  Random& random() override { return random_; }
  void set_work(double work) override { work_ = work; }
  bool is_checked() const override { return request_.checking != Checking::None; }

  void expect(bool holds, std::string_view what_should_hold) override {
    ++expectations_;
    if (!holds && is_checked()) failures_.emplace_back(what_should_hold);
  }

  void show(std::string_view what, double value) override {
    figures_.emplace_back(what, value);
    fmt::print("{}: {:.{}g}\n", what, value, value == std::floor(value) ? 15 : 7);
  }

  void save(std::string_view port, const std::function<std::string()>& make) override {
    if (const auto file = output(port); !file.empty()) files_.emplace_back(file, make());
  }

  int conclude();

 private:
  uint32_t allocate_bytes(uint64_t size) override {
    return device_.allocate(round_up(std::max<uint64_t>(size, 1), 64), "the workload's data");
  }

  void* bytes_at(uint32_t address, uint64_t size) override {
    device_.copy_out(address, size, "the workload's data");  // refuses what is not there
    return device_.memory().at(address);
  }

  void execute_bytes(void* job, size_t size, const Pipes& pipes) override;
  void simulate();
  void write_section(llvm::json::OStream& json, bool has_passed) const;

  const RunTool& tool_;
  const Options options_;
  const Request& request_;
  Random random_;
  Pipes pipes_;
  std::optional<Progress> progress_;
  PipedConsole console_;
  Device device_;

  Verdict verdict_;
  double seconds_ = 0;
  double work_ = 0;
  int expectations_ = 0;
  std::vector<std::string> failures_;
  std::vector<std::pair<std::string, double>> figures_;
  std::vector<std::pair<std::filesystem::path, std::string>> files_;
};

void DeviceRun::execute_bytes(void* job, size_t size, const Pipes& pipes) {
  const Program::Symbol& symbol = device_.global("job");
  PAAG_CHECK(symbol.size == size && !progress_);
  pipes_ = pipes;
  std::memcpy(device_.memory().at(symbol.address), job, size);
  simulate();
  seconds_ = progress_->seconds();
  if (!verdict_.mismatch.empty() || exit_status(verdict_.result.stop) != 0) throw Stopped();
  std::memcpy(job, device_.memory().at(symbol.address), size);
}

void DeviceRun::simulate() {
  const Address arguments = device_.load_arguments({});
  if (request_.checking != Checking::Rtl) {
    progress_.emplace(options_.quiet);
    verdict_.result = device_.run(arguments);
    return;
  }
  const auto note = [&](std::string_view text) {
    if (!options_.quiet) tool_.say(text);
  };
  const VerilatedRtl rtl(rtl_sources(options_.settings), {.note = note});
  progress_.emplace(options_.quiet);
  verdict_ =
      cosimulate(rtl, options_.settings, device_, arguments, console_, {.run = options_.run});
}

void DeviceRun::write_section(llvm::json::OStream& json, bool has_passed) const {
  json.attribute("name", request_.entry.name);
  json.attribute("size", std::string(request_.inputs.empty() ? request_.size : "own"));
  json.attribute("seed", request_.seed);
  json.attributeObject("parameters", [&] {
    for (const auto& [name, word] : request_.choices) json.attribute(name, std::string(word));
    for (const auto& [name, value] : request_.numbers) json.attribute(name, value);
  });
  json.attribute("unit", std::string(request_.entry.workload.unit));
  json.attribute("work", work_);
  json.attribute("passed", is_checked() ? llvm::json::Value(has_passed) : nullptr);
  json.attributeObject("figures", [&] {
    for (const auto& [name, value] : figures_) {
      json.attribute(name, std::isfinite(value) ? llvm::json::Value(value) : nullptr);
    }
  });
}

int DeviceRun::conclude() {
  PAAG_CHECK(progress_);
  std::fflush(stdout);
  if (!verdict_.mismatch.empty()) {
    tool_.say(verdict_.mismatch);
    return kMismatchStatus;
  }
  RunResult& result = verdict_.result;
  const Workload& workload = request_.entry.workload;
  PAAG_CHECK(exit_status(result.stop) != 0 || !is_checked() || expectations_ > 0);
  if (!failures_.empty()) result.stop.exit_status = kFailedCheckStatus;
  const bool has_passed = exit_status(result.stop) == 0;
  if (has_passed) {
    for (const auto& [file, bytes] : files_) write_file(file, bytes);
  }

  const bool on_rtl = request_.checking == Checking::Rtl;
  const int status =
      tool_.conclude(device_, options_, result, on_rtl ? "rtl" : name_of(options_.run.engine),
                     seconds_, verdict_.stop, [&](llvm::json::OStream& json) {
                       json.attributeObject("workload", [&] { write_section(json, has_passed); });
                     });
  for (const std::string& failure : failures_) {
    tool_.say(fmt::format("{} fails its check: {}", request_.entry.name, failure));
  }
  if (!has_passed) return status;
  const Report report{options_, device_.program(), result, "", 0};
  fmt::print("cycles per {}: {:.4g}\n", workload.unit, report.launch_cycles() / work_);
  if (is_checked()) {
    fmt::print("passed: checked against {}{}\n", workload.reference,
               on_rtl ? "; the RTL agrees with the model in every cycle" : "");
  }
  return 0;
}

}  // namespace

int run_workload(const RunTool& tool, const Options& options, const Request& request) {
  RunTool::check_destinations(with_files(options, request.inputs, request.outputs));
  DeviceRun run(tool, options, request);
  try {
    request.entry.workload.run(run);
  } catch (const Stopped&) {  // NOLINT(bugprone-empty-catch): conclude() says why
  }
  return run.conclude();
}

}  // namespace paag::workloads
