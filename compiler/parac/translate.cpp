#include "compiler/parac/translate.h"

#include <filesystem>

#include "compiler/parac/emit/host_code.h"
#include "compiler/parac/front/parse.h"
#include "embedded/parac_runtime.h.h"
#include "support/error.h"

namespace paag::parac {

Translation translate(std::string_view source, const std::string& file_name,
                      const Options& options) {
  if (source.size() > kLargestSource) {
    throw InputError("{} has more than {} bytes; split it", file_name, kLargestSource);
  }
  std::vector<std::string> arguments;
  arguments.reserve(options.include_folders.size() + options.macros.size());
  std::string definitions;  // the host's C must see what the loops saw
  for (const std::string& folder : options.include_folders) arguments.push_back("-I" + folder);
  for (const std::string& macro : options.macros) {
    arguments.push_back("-D" + macro);
    const size_t equals = macro.find('=');
    definitions += fmt::format("#define {} {}\n", macro.substr(0, equals),
                               equals == std::string::npos ? "1" : macro.substr(equals + 1));
  }

  const ExprPool pool;
  Program program;
  try {
    parse(source, file_name, arguments, program);
    const std::vector<Plan> plans = plan_loops(program, options.target, options.optimisations);
    const DeviceCode device = write_device_code(plans, options.target);
    const std::string stem = std::filesystem::path(file_name).stem();
    const std::string notice = fmt::format("{} " PAAG_VERSION ". Do not edit.\n", kNotice);
    Translation translation;
    translation.files = {
        {stem + ".c", notice + write_host_code(source, file_name, definitions, program, plans,
                                               device, options.target)},
        {stem + ".cl", notice + device.text},
        {"parac_runtime.h", notice + std::string(kParacRuntime)}};
    for (const Plan& plan : plans) {
      translation.report += fmt::format("{}:{}: {}\n", file_name, plan.loop.line, describe(plan));
    }
    return translation;
  } catch (const Refusal& refusal) {
    throw InputError("{}:{}: error: {}", file_name, std::max(refusal.line, 1), refusal.what());
  }
}

}  // namespace paag::parac
