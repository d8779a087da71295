#include "tools/debugger/source.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Demangle/Demangle.h>

#include <filesystem>
#include <set>

#include "support/error.h"
#include "support/text.h"
#include "tools/debugger/words.h"
#include "traces/source_lines.h"

namespace paag::debugger {
namespace {

std::string file_name(std::string_view path) { return std::filesystem::path(path).filename(); }

// Whether `typed` is the whole of `name`, or all after one of its separators.
bool names_tail(std::string_view typed, std::string_view name, std::string_view separator) {
  if (!name.ends_with(typed)) return false;
  name.remove_suffix(typed.size());
  return name.empty() || name.ends_with(separator);
}

// "img::twice<int>", with no result or parameters.
std::string plain_name(const std::string& symbol) {
  llvm::ItaniumPartialDemangler demangler;
  if (demangler.partialDemangle(symbol.c_str()) || !demangler.isFunction()) return symbol;
  const std::unique_ptr<char, void (*)(void*)> name(demangler.getFunctionName(nullptr, nullptr),
                                                    std::free);
  return name.get();
}

// Scopes and a template's arguments may be left out.
bool names_function(std::string_view typed, std::string_view name) {
  return names_tail(typed, name, "::") || names_tail(typed, name.substr(0, name.find('<')), "::");
}

void find_inlined(const CodeScope& scope, std::string_view name, std::vector<Address>& found) {
  if (scope.call_line != 0 && names_function(name, scope.function))
    found.push_back(scope.ranges.front().begin);
  for (const CodeScope& inner : scope.inner) find_inlined(inner, name, found);
}

// A line that only calls an inlined function has no row of its own.
void find_calls(const CodeScope& scope, std::vector<std::pair<Address, Line>>& found) {
  if (scope.call_line != 0)
    found.emplace_back(scope.ranges.front().begin, Line{scope.call_path, scope.call_line});
  for (const CodeScope& inner : scope.inner) find_calls(inner, found);
}

}  // namespace

std::string Site::describe() const {
  if (line.number == 0) return fmt::format("{} ({:#x})", function, pc);
  return fmt::format("{} ({}:{})", function, file_name(line.path), line.number);
}

Source::Source(const Program& program)
    : program_(program),
      code_(program),
      map_(program),
      info_(program),
      rows_(map_.rows()),
      is_target_(code_.size()) {
  for (Address pc = PAAG_TEXT_BASE; pc < code_.end(); pc += kWordBytes) {
    const Address target = code_.at(pc).target;
    if (code_.contains(target)) is_target_[Code::index_of(target)] = true;
  }
  for (const Program::Symbol& symbol : program.symbols()) {
    const Address body = body_of(symbol);
    for (auto row = std::ranges::lower_bound(rows_, symbol.address, {}, &SourceRow::begin);
         body != symbol.address && row != rows_.end() && row->begin <= body; ++row) {
      row->is_statement = row->begin == body;
    }
  }
}

// After the prologue the arguments are where -g says. It is not passed if a path avoids its end.
Address Source::body_of(const Program::Symbol& function) const {
  for (const SourceRow* row = row_at(function.address);
       row != nullptr && row->begin - function.address < function.size; row = row_at(row->end)) {
    if (row->ends_prologue)
      return runs_straight(function.address, row->begin) ? row->begin : function.address;
  }
  return function.address;
}

const SourceRow* Source::row_at(Address pc) const {
  const auto after = std::ranges::upper_bound(rows_, pc, {}, &SourceRow::begin);
  return after != rows_.begin() && pc < std::prev(after)->end ? &*std::prev(after) : nullptr;
}

Line Source::line_at(Address pc) const {
  const SourceRow* row = row_at(pc);
  while (row != nullptr && row->line == 0) row = row_at(row->begin - kWordBytes);
  return row != nullptr ? Line{row->path, row->line} : Line{};
}

bool Source::starts_statement(Address pc) const {
  const SourceRow* row = row_at(pc);
  return row != nullptr && row->begin == pc && row->is_statement && row->line != 0;
}

std::vector<Site> Source::sites_at(Address pc) const {
  std::vector<Site> sites{{"", line_at(pc), pc}};
  const std::vector<const CodeScope*> scopes = info_.scopes_at(pc);
  for (const CodeScope* scope : llvm::reverse(scopes)) {
    sites.back().scopes.push_back(scope);
    if (scope->call_line == 0) continue;
    sites.back().function = scope->function;
    sites.push_back({"", {scope->call_path, scope->call_line}, pc});
  }
  sites.back().function = program_.function_at(pc);
  return sites;
}

std::vector<Address> Source::find(std::string_view place, std::string_view usual_path) const {
  if (place.starts_with('*')) {
    const Address pc = read_address(place.substr(1));
    if (!code_.contains(pc)) throw InputError("there is no instruction at {:#x}", pc);
    return {pc};
  }
  const size_t colon = place.rfind(':');
  const std::optional<uint64_t> line = parse_count(place.substr(colon + 1));
  if (!line) return find_function(place);
  return find_line(colon == std::string_view::npos ? usual_path : place.substr(0, colon), *line);
}

std::vector<Address> Source::find_function(std::string_view name) const {
  std::vector<Address> found;
  std::vector<std::string> known;
  for (const Program::Symbol& symbol : program_.symbols()) {
    if (!code_.contains(symbol.address)) continue;
    known.push_back(plain_name(symbol.name));
    if (names_function(name, known.back()) || name == symbol.name) found.push_back(body_of(symbol));
  }
  // An inlined copy has only the last part of its name.
  const size_t scope = name.rfind("::", name.find('<'));
  const std::string_view last = scope == std::string_view::npos ? name : name.substr(scope + 2);
  for (const CodeScope& function : info_.functions()) find_inlined(function, last, found);
  if (!found.empty()) return found;
  throw InputError("'{}' has no function '{}'{}", program_.name(), name,
                   suggestion(name, std::vector<std::string_view>(known.begin(), known.end())));
}

std::vector<Address> Source::find_line(std::string_view file, uint64_t number) const {
  std::vector<std::pair<Address, Line>> starts;
  for (const SourceRow& row : rows_) {
    if (row.is_statement) starts.emplace_back(row.begin, Line{row.path, row.line});
  }
  for (const CodeScope& function : info_.functions()) find_calls(function, starts);
  std::set<std::string> files;
  std::map<uint32_t, std::set<Address>> lines;
  for (const auto& [pc, line] : starts) {
    files.insert(file_name(line.path));
    if (names_tail(file, line.path, "/")) lines[line.number].insert(pc);
  }
  if (files.empty())
    throw InputError("'{}' has no line tables; compile it without -g0", program_.name());
  if (lines.empty()) {
    throw InputError("'{}' has no code from a file '{}'{}", program_.name(), file,
                     suggestion(file, std::vector<std::string_view>(files.begin(), files.end())));
  }
  const auto nearest = lines.lower_bound(std::clamp<uint64_t>(number, 1, UINT32_MAX));
  if (nearest == lines.end())
    throw InputError("{} has no code at line {} or after it", file_name(file), number);
  // The optimiser shuffles lines, and one pass through straight code should stop only once.
  std::vector<Address> found;
  for (const Address pc : nearest->second) {
    if (found.empty() || !runs_straight(found.back(), pc)) found.push_back(pc);
  }
  return found;
}

// Whether a worker comes to `to` exactly when it has been at `from`.
bool Source::runs_straight(Address from, Address to) const {
  for (Address pc = from; pc < to; pc += kWordBytes) {
    if (!code_.contains(pc) || is_target_[Code::index_of(pc) + 1]) return false;
    if (code_.at(pc).unit == Unit::Branch && code_.at(pc).op != Op::Call) return false;
  }
  return true;
}

std::optional<std::string_view> Source::text_of(Line line) {
  const auto [file, is_new] = files_.try_emplace(std::string(line.path));
  std::vector<std::string>& lines = file->second;
  if (is_new) lines = read_source_lines(line.path);
  if (line.number == 0 || line.number > lines.size()) return std::nullopt;
  return lines[line.number - 1];
}

}  // namespace paag::debugger
