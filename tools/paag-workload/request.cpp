#include "tools/paag-workload/request.h"

#include <fmt/format.h>

#include "support/text.h"
#include "tools/paag-workload/lines.h"

namespace paag::workloads {
namespace {

using Names = std::vector<std::string_view>;

template <class Items>
Names names_of(const Items& items) {
  Names names;
  names.reserve(items.size());
  for (const auto& item : items) names.push_back(item.name);
  return names;
}

size_t index_of(std::string_view word, const Names& words, std::string_view what) {
  const auto found = std::find(words.begin(), words.end(), word);
  if (found != words.end()) return found - words.begin();
  if (words.empty()) throw InputError("there is no {}, so '{}' has no use", what, word);
  throw InputError("'{}' is no {}; give {}{}", word, what, words.size() > 1 ? "one of " : "",
                   fmt::join(words, ", "));
}

size_t chosen(const Options& options, const std::string& option, const Names& words) {
  const auto given = options.extra.find(option);
  return given == options.extra.end() ? 0 : index_of(given->second, words, "value of --" + option);
}

void check_ports(std::span<const Binding> bindings, std::span<const Port> ports,
                 const std::string& what) {
  std::vector<bool> is_taken(ports.size());
  for (const Binding& binding : bindings) {
    const size_t port = index_of(binding.symbol, names_of(ports), what);
    if (is_taken[port]) throw InputError("'{}' is given two files; name one", binding.symbol);
    is_taken[port] = true;
    if (ports[port].is_image) check_image_extension(binding.file);
  }
}

void assign(Request& request, std::string_view assignment) {
  const Workload& workload = request.entry.workload;
  const size_t equals = assignment.find('=');
  if (equals == std::string_view::npos) {
    throw InputError("after -- come only PARAMETER=VALUE, not '{}'", assignment);
  }
  const std::string_view name = assignment.substr(0, equals), text = assignment.substr(equals + 1);
  Names names = names_of(workload.parameters);
  for (const Choice& choice : workload.choices) names.push_back(choice.name);
  const size_t index = index_of(name, names, "parameter of " + request.entry.name);
  if (index >= workload.parameters.size()) {
    const Choice& choice = workload.choices[index - workload.parameters.size()];
    request.choices[choice.name] = choice.words[index_of(text, choice.words, name)];
    return;
  }
  const Parameter& parameter = workload.parameters[index];
  const double value = parse_number(text, name);
  if (value < parameter.lowest || value > parameter.highest) {
    throw InputError("{} must be from {} to {}, not {}", name, parameter.lowest, parameter.highest,
                     text);
  }
  request.numbers[parameter.name] = value;
}

std::string describe_choice(const Choice& choice) {
  return fmt::format("{}={}", choice.name, fmt::join(choice.words, "|"));
}

}  // namespace

Request::Request(const Entry& entry, const Options& options)
    : entry(entry), inputs(options.inputs), outputs(options.outputs) {
  const Workload& workload = entry.workload;
  const Names sizes{"small", "medium", "large"};
  const size_t size_index = chosen(options, "size", sizes);
  size = sizes[size_index];
  checking = Checking(chosen(options, "check", {"reference", "rtl", "none"}));
  if (const auto given = options.extra.find("seed"); given != options.extra.end()) {
    const std::optional<uint64_t> count = parse_count(given->second);
    if (!count) throw InputError("--seed must be a whole number, not '{}'", given->second);
    seed = *count;
  }

  if (const auto given = options.extra.find("output"); given != options.extra.end()) {
    if (workload.outputs.empty()) throw InputError("{} writes no file; leave -o out", entry.name);
    outputs.push_back({std::string(workload.outputs.front().name), given->second});
  }
  check_ports(inputs, workload.inputs, "input of " + entry.name);
  check_ports(outputs, workload.outputs, "output of " + entry.name);

  for (const Parameter& parameter : workload.parameters) {
    numbers[parameter.name] =
        parameter.defaults[std::min(size_index, parameter.defaults.size() - 1)];
  }
  for (const Choice& choice : workload.choices) choices[choice.name] = choice.words.front();
  for (const std::string& assignment : options.arguments) assign(*this, assignment);
}

std::string describe_briefly(const Entry& entry) {
  std::string line = fmt::format("{:<18} {}", entry.name, entry.workload.summary);
  for (const Choice& choice : entry.workload.choices) line += " [" + describe_choice(choice) + "]";
  return line + '\n';
}

std::string describe_fully(const Entry& entry) {
  const Workload& workload = entry.workload;
  std::string text = fmt::format("{}: {}\nIts unit of work is the {}. It is checked against {}.\n",
                                 entry.name, workload.summary, workload.unit, workload.reference);
  const auto add = [&](const std::string& form, std::string_view help) {
    text += help.empty() ? "  " + form + '\n' : fmt::format("  {:<24} {}\n", form, help);
  };
  if (!workload.inputs.empty() || !workload.outputs.empty()) text += "\nfiles:\n";
  for (const Port& port : workload.inputs) add(fmt::format("--in {}=FILE", port.name), port.help);
  for (const Port& port : workload.outputs) add(fmt::format("--out {}=FILE", port.name), port.help);
  text += "\nparameters, after -- (with their defaults, or those of each --size):\n";
  for (const Choice& choice : workload.choices) add(describe_choice(choice), "");
  for (const Parameter& parameter : workload.parameters) {
    add(fmt::format("{}={}..{}", parameter.name, parameter.lowest, parameter.highest),
        fmt::format("{} ({})", parameter.help, fmt::join(parameter.defaults, ", ")));
  }
  return text;
}

}  // namespace paag::workloads
