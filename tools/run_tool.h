// What the programs that run an ELF file share: options, files, messages and the exit status.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "runtime/device/device.h"
#include "runtime/device/options.h"
#include "runtime/device/progress.h"
#include "runtime/device/report.h"

namespace paag {

struct RunTool {
  static constexpr std::string_view kProgramUsage = "kernel.elf [OPTIONS] [-- ARGUMENTS OF main]";

  std::string_view name;
  std::string_view purpose;
  std::string_view examples;
  std::span<const ExtraOption> extra_options{};
  std::string_view usage = kProgramUsage;
  bool has_debugger = false;

  // Calls `work` unless the options only ask for information. Gives the exit status.
  int main(int argc, char** argv, const std::function<int(const Options&)>& work) const;

  static Program read_program(const Options& options);

  // Loads --in, and refuses now what would be refused after the run. `extra_output` is one more
  // file that the program will write, if any.
  static void prepare(Device& device, const Options& options,
                      const std::filesystem::path& extra_output = {});

  // The part of prepare() that needs no program: each file to write can be, and is named once.
  static void check_destinations(const Options& options,
                                 const std::filesystem::path& extra_output = {});

  // Saves --out and the results, and prints the summary or why the run failed (by default as
  // `device` explains it). Gives the exit status.
  int conclude(Device& device, const Options& options, const RunResult& result,
               std::string_view engine, double seconds, std::string_view explanation = {},
               const Report::Section& more = {}) const;

  void say(std::string_view message) const;
};

}  // namespace paag
