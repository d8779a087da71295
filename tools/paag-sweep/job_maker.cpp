#include "tools/paag-sweep/job_maker.h"

#include <llvm/ADT/StringExtras.h>

#include <array>

#include "runtime/device/options.h"
#include "support/command_words.h"
#include "support/error.h"
#include "support/installation.h"
#include "tools/paag-sweep/processes.h"

namespace paag::sweep {
namespace {

namespace fs = std::filesystem;

Words filled_in(Words words, const Lookup& lookup) {
  for (std::string& word : words) word = fill_in(word, lookup);
  return words;
}

// The workload's options, then its axes', which so override them.
Words run_options(const Space& space, PointNumber point) {
  Words options = filled_in(space.workload().options, space.values(point));
  for (const Axis& axis : space.workload().axes) {
    const std::string value = *space.value(point, axis.name);
    if (axis.kind == Axis::Kind::Option) append(options, {"--" + axis.name, value});
    if (axis.kind == Axis::Kind::Setting) append(options, {"--set", axis.name + "=" + value});
  }
  return options;
}

Options parse_run_options(const Workload& workload, const Words& words) {
  static constexpr std::array<ExtraOption, 4> kOfSuite{
      {{"size", "", ""}, {"seed", "", ""}, {"check", "", ""}, {"output,o", "", ""}}};
  Options options = parse_options(
      words,
      std::span(kOfSuite).first(workload.kind == Workload::Kind::Suite ? kOfSuite.size() : 0));
  if (!options.files.empty() || contains(words, "--")) {
    throw InputError("'{}' is no run option; the program's own words go in 'arguments'",
                     options.files.empty() ? "--" : options.files.front());
  }
  return options;
}

// What the option is given, as `--name VALUE` or `--name=VALUE`.
Words values_of(const Words& options, const std::string& name) {
  Words values;
  for (size_t i = 0; i < options.size(); ++i) {
    if (options[i] == name && i + 1 < options.size()) values.push_back(options[i + 1]);
    if (options[i].starts_with(name + "=")) values.push_back(options[i].substr(name.size() + 1));
  }
  return values;
}

// With no run options yet.
Words command_of(const Space& space, PointNumber point, const fs::path& compiled_elf) {
  const Workload& workload = space.workload();
  Words words = filled_in(workload.program, space.values(point));
  if (workload.kind == Workload::Kind::Source) words = {compiled_elf};
  if (workload.kind == Workload::Kind::Elf && words[0].starts_with('-')) words[0].insert(0, "./");
  if (workload.kind != Workload::Kind::Command) {
    words.insert(words.begin(),
                 workload.kind == Workload::Kind::Suite ? "paag-workload" : "paag-sim");
    if (!workload.arguments.empty()) words.emplace_back("--");
  }
  append(words, filled_in(workload.arguments, space.values(point)));
  words[0] = find_program(words[0], fs::current_path());
  return words;
}

}  // namespace

std::vector<Fingerprint> JobMaker::declared_inputs(const Space& space, PointNumber point) {
  const Workload& workload = space.workload();
  Words files = workload.inputs;
  if (workload.kind == Workload::Kind::Elf) append(files, workload.program);
  if (!workload.standard_input.empty()) files.push_back(workload.standard_input);
  files = filled_in(files, space.values(point));
  const Words options = run_options(space, point);
  append(files, values_of(options, "--config"));
  append(files, values_of(options, "--technology"));
  for (const std::string& binding : values_of(options, "--in"))
    files.push_back(binding.substr(binding.find('=') + 1));
  std::vector<Fingerprint> inputs;
  for (const std::string& file : files) inputs.push_back(fingerprints_.of(fs::absolute(file)));
  return inputs;
}

void JobMaker::check(const Space& space, PointNumber any_point) {
  const Workload& workload = space.workload();
  const auto check_files = [&](PointNumber point) {
    declared_inputs(space, point);
    const Words program = filled_in(workload.program, space.values(point));
    const Words command = command_of(space, point, "");
    if (workload.kind == Workload::Kind::Source) {
      for (const std::string& source : program) fingerprints_.of(fs::absolute(source));
    } else if (workload.kind == Workload::Kind::Suite) {
      if (suite_.empty()) {
        const Answer list = ask({command[0], "--list"});
        for (const llvm::StringRef line : llvm::split(list.text, '\n'))
          suite_.push_back(line.split(' ').first.str());
      }
      if (contains(suite_, program[0])) return;
      throw InputError("paag-workload has no '{}'{}", program[0],
                       hint(program[0], suite_, "see paag-workload --list"));
    }
  };
  try {
    parse_run_options(workload, filled_in(workload.options, space.values(any_point)));
    check_files(any_point);
    for (size_t axis = 0; axis < workload.axes.size(); ++axis) {
      const auto& [name, kind, values] = workload.axes[axis];
      for (size_t position = 0; position < values.size(); ++position) {
        if (name == "config" || name == "technology")
          parse_options({"--" + name, values[position]});
        const PointNumber point = space.moved(any_point, axis, position);
        if (space.allows(point)) check_files(point);
      }
    }
  } catch (const InputError& error) {
    throw InputError("workload '{}': {}", workload.name, error.what());
  }
}

Build JobMaker::build_for(const Space& space, PointNumber point) {
  const Workload& workload = space.workload();
  Build build{{"-O2"}, ""};
  append(build.arguments, filled_in(workload.cflags, space.values(point)));
  for (const Axis& axis : workload.axes) {
    const std::string value = *space.value(point, axis.name);
    if (axis.kind == Axis::Kind::Flags) append(build.arguments, split_words(value));
    if (axis.kind == Axis::Kind::Define) {
      build.arguments.push_back(
          fmt::format("-D{}={}", axis.name.substr(axis.name.find('.') + 1), value));
    }
  }
  append(build.arguments, filled_in(workload.program, space.values(point)));
  if (workload.recompile)
    build.machine = to_toml(parse_run_options(workload, run_options(space, point)).settings);
  return build;
}

Job JobMaker::job_for(const Space& space, PointNumber point, const fs::path& compiled_elf) {
  const Workload& workload = space.workload();
  const bool is_command = workload.kind == Workload::Kind::Command;
  const bool is_plain_program = !is_command && workload.kind != Workload::Kind::Suite;
  Words options = run_options(space, point);
  const Options machine = parse_run_options(workload, options);
  Job job;
  job.words = command_of(space, point, compiled_elf);
  job.folder = fs::current_path();
  job.takes_options = fs::path(job.words[0]).filename().string().starts_with("paag-") &&
                      exists(installation_folder() / "bin" / fs::path(job.words[0]).filename());
  job.keep = workload.keep;
  job.timeout = workload.timeout;
  if (!workload.standard_input.empty()) {
    job.standard_input = fs::absolute(fill_in(workload.standard_input, space.values(point)));
  }

  job.inputs = declared_inputs(space, point);
  const auto depend_on = [&](const std::vector<Fingerprint>& files) {
    job.inputs.insert(job.inputs.end(), files.begin(), files.end());
  };
  if (!compiled_elf.empty()) depend_on({fingerprints_.of(compiled_elf)});
  depend_on(fingerprints_.of_program(job.words[0]));
  if (!job.takes_options) depend_on(fingerprints_.of_installation());

  // The machine counts as it comes out, however the axes spell it.
  Words own_words(job.words.begin() + (compiled_elf.empty() ? 1 : 2), job.words.end());
  Words key{to_toml(machine.settings),
            std::string(name_of(machine.run.mode)),
            !is_plain_program && machine.mode_given ? "given" : "",
            std::to_string(machine.run.threads),
            std::string(name_of(machine.mapping)),
            join_words(filled_in(workload.options, space.values(point))),
            join_words(own_words),
            workload.standard_input,
            is_command ? job.folder : "",
            job.keep ? "kept" : ""};
  for (const Fingerprint& input : job.inputs) key.push_back(input.contents);
  job.key = hash_of(key);
  job.files = runs_folder_ / job.key;

  if (!is_plain_program) {
    for (const std::string& word : own_words) {
      for (const std::string& file : {word, word.substr(word.find('=') + 1)}) {
        std::error_code no_file;
        if (fs::is_regular_file(file, no_file))
          job.named_files.push_back(fingerprints_.of(fs::absolute(file)));
      }
    }
  }

  const Lookup out = [&](std::string_view name) {
    return name == "out" ? std::optional(job.files) : std::nullopt;
  };
  options = filled_in(options, out);
  job.words = filled_in(job.words, out);
  if (job.takes_options) {
    job.words.insert(std::ranges::find(job.words, "--"), options.begin(), options.end());
  } else {
    job.paag_options = join_words(options);
  }
  return job;
}

}  // namespace paag::sweep
