#include "runtime/device/session.h"

#include <fmt/core.h>
#include <llvm/Support/JSON.h>

#include <chrono>
#include <cstdlib>

#include "runtime/device/report.h"
#include "support/command_words.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

constexpr uint32_t kAlignment = 64;

uint64_t block_size(uint64_t size) { return round_up(std::max<uint64_t>(size, 1), kAlignment); }

RunOptions taking_jobs(const Options& options) {
  RunOptions run = options.run;
  run.takes_jobs = true;
  return run;
}

}  // namespace

Options options_from_environment() {
  const char* text = std::getenv("PAAG_OPTIONS");
  try {
    Options options = parse_options(split_words(text == nullptr ? "" : text));
    if (!options.files.empty()) throw InputError("'{}' is no option", options.files.front());
    if (!options.inputs.empty() || !options.outputs.empty() || !options.arguments.empty() ||
        options.help || options.version || options.print_config || options.print_technology ||
        options.debug) {
      throw InputError(
          "--in, --out, --debug, --help, --version, --print-config, --print-technology and -- are "
          "for paag-sim, not a library");
    }
    return options;
  } catch (const InputError& error) {
    throw InputError("PAAG_OPTIONS: {}", error.what());
  }
}

DeviceBuffer::~DeviceBuffer() {
  if (session_ != nullptr) session_->release(address_, block_size(size_));
}

void DeviceBuffer::swap(DeviceBuffer& other) noexcept {
  std::swap(session_, other.session_);
  std::swap(address_, other.address_);
  std::swap(size_, other.size_);
  std::swap(data_, other.data_);
}

Session::Session(std::string library, std::string_view elf, Options options)
    : library_(std::move(library)),
      options_(std::move(options)),
      console_(stdout, stderr, [](Cycle /*now*/) { return true; }),
      device_(options_.settings, taking_jobs(options_), Program(library_, std::string(elf)),
              console_) {
  check_result_files(options_);
  device_.record(options_.recording, options_.technology);
  if (options_.statistics_file.empty()) return;
  // The program may change its folder before it exits.
  options_.statistics_file = std::filesystem::absolute(options_.statistics_file);
}

Session::~Session() {
  try {
    finish();
  } catch (const std::exception& error) {
    fmt::print(stderr, "{}: {}\n", library_, error.what());
  }
}

DeviceBuffer Session::allocate(uint64_t size, std::string_view what) {
  const uint64_t needed = block_size(size);
  auto block =
      std::ranges::find_if(free_blocks_, [&](const auto& entry) { return entry.second >= needed; });
  DeviceBuffer buffer;
  if (block == free_blocks_.end()) {
    buffer.address_ = device_.allocate(needed, what);
  } else {
    const auto [address, available] = *block;
    free_blocks_.erase(block);
    if (available > needed) free_blocks_[address + needed] = available - needed;
    std::fill_n(device_.memory().at(address), needed, 0);
    buffer.address_ = address;
  }
  buffer.session_ = this;
  buffer.size_ = size;
  buffer.data_ = device_.memory().at(buffer.address_);
  return buffer;
}

void Session::release(Address address, uint32_t size) {
  if (const auto after = free_blocks_.extract(address + size)) size += after.mapped();
  const auto block = free_blocks_.emplace(address, size).first;
  if (block == free_blocks_.begin()) return;
  if (auto& [start, length] = *std::prev(block); start + length == address) {
    length += size;
    free_blocks_.erase(block);
  }
}

JobResult Session::run(uint32_t word) {
  if (!stopped_) {
    const auto start = std::chrono::steady_clock::now();
    JobResult result = device_.run_job(word);
    host_seconds_ +=
        std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    if (!result.stop) return result;
    const bool exited = result.stop->cause == Stop::Cause::Exit;
    stopped_.emplace(exited ? "the resident program exited" : device_.explain(*result.stop),
                     exit_status(*result.stop));
  }
  throw DeviceStopped(*stopped_);
}

int Session::finish() {
  if (std::exchange(finished_, true)) return 0;
  if (!stopped_) stopped_.emplace("the array has been shut down", kRefusedStatus);
  const RunResult result = device_.finish();
  if (result.stop.cause == Stop::Cause::Race) {
    fmt::print(stderr, "{}: {}\n", library_, device_.explain(result.stop));
  }
  Report report{options_, device_.program(), result, name_of(options_.run.engine), host_seconds_};
  report.more = [this](llvm::json::OStream& json) {
    if (section_) json.attributeObject(library_, [&] { section_(json); });
  };
  if (!options_.statistics_file.empty()) write_file(options_.statistics_file, report.json());
  device_.save_recording(result);
  return exit_status(result.stop);
}

}  // namespace paag
