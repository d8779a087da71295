#include "tools/paag-sweep/condition.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <array>
#include <cmath>

#include "support/error.h"

namespace paag::sweep {
namespace {

// This also bounds the parser's depth.
constexpr size_t kLongestCondition = 500;

enum class Type : uint8_t { Number, Text, Truth };

struct Term {
  Type type;
  std::function<double(const Lookup&)> evaluate{};
  const Variable* variable = nullptr;  // text is a variable or a literal
  std::string literal{};
};

struct Operator {
  std::string_view spelling;
  int binding;
  double (*apply)(double, double);
};

constexpr int kComparison = 3;
constexpr int kSign = 6;

// Each comes before those that it begins with.
constexpr std::array<Operator, 15> kOperators{{
    {"or", 1, [](double a, double b) -> double { return a != 0 || b != 0; }},
    {"||", 1, [](double a, double b) -> double { return a != 0 || b != 0; }},
    {"and", 2, [](double a, double b) -> double { return a != 0 && b != 0; }},
    {"&&", 2, [](double a, double b) -> double { return a != 0 && b != 0; }},
    {"==", kComparison, [](double a, double b) -> double { return a == b; }},
    {"!=", kComparison, [](double a, double b) -> double { return a != b; }},
    {"<=", kComparison, [](double a, double b) -> double { return a <= b; }},
    {">=", kComparison, [](double a, double b) -> double { return a >= b; }},
    {"<", kComparison, [](double a, double b) -> double { return a < b; }},
    {">", kComparison, [](double a, double b) -> double { return a > b; }},
    {"+", 4, [](double a, double b) { return a + b; }},
    {"-", 4, [](double a, double b) { return a - b; }},
    {"*", 5, [](double a, double b) { return a * b; }},
    {"/", 5, [](double a, double b) { return a / b; }},
    {"%", 5, [](double a, double b) { return std::fmod(a, b); }},
}};

bool is_in_name(char c) { return llvm::isAlnum(c) || c == '_' || c == '.'; }

void demand(const Term& term, Type type, std::string_view user) {
  if (term.type == type) return;
  if (term.variable != nullptr && term.type == Type::Text) {
    throw InputError("'{}' is text, which only == and != can compare{}", term.variable->name,
                     term.variable->name == "pes" ? "; use rows, cols or pe_count" : "");
  }
  throw InputError("{} needs {}", user, type == Type::Truth ? "a comparison" : "numbers");
}

Term same_text(const Term& left, const Term& right) {
  if (left.variable == nullptr && right.variable != nullptr) return same_text(right, left);
  if (left.variable == nullptr) throw InputError("it compares two fixed texts");
  const std::string& name = left.variable->name;
  if (right.variable != nullptr) {
    return {Type::Truth, [name, other = right.variable->name](const Lookup& lookup) {
              return lookup(name) == lookup(other);
            }};
  }
  if (const Words& values = left.variable->values; !contains(values, right.literal)) {
    throw InputError("{} is never '{}'{}", name, right.literal,
                     hint(right.literal, values, "it must be one of the axis's values"));
  }
  return {Type::Truth,
          [name, value = right.literal](const Lookup& lookup) { return lookup(name) == value; }};
}

Term negated(Term term) {
  return {Type::Truth,
          [inner = std::move(term.evaluate)](const Lookup& lookup) { return inner(lookup) == 0; }};
}

Term combined(const Operator& how, Term left, Term right) {
  if (left.type == Type::Text && right.type == Type::Text) {
    if (how.spelling == "==") return same_text(left, right);
    if (how.spelling == "!=") return negated(same_text(left, right));
  }
  for (const Term* side : {&left, &right}) {
    demand(*side, how.binding < kComparison ? Type::Truth : Type::Number,
           fmt::format("'{}'", how.spelling));
  }
  return {how.binding <= kComparison ? Type::Truth : Type::Number,
          [apply = how.apply, a = std::move(left.evaluate), b = std::move(right.evaluate)](
              const Lookup& lookup) { return apply(a(lookup), b(lookup)); }};
}

struct ConditionParser {
  llvm::StringRef rest;
  std::span<const Variable> variables;
  Words& names;

  [[noreturn]] void expected(std::string_view what) const {
    throw InputError("expected {} at {}", what, rest.empty() ? "the end" : "'" + rest.str() + "'");
  }

  bool take(std::string_view token) {
    rest = rest.ltrim();
    if (is_in_name(token.front()) && rest.take_while(is_in_name) != llvm::StringRef(token)) {
      return false;
    }
    return rest.consume_front(token);
  }

  Term named(const std::string& name) {
    const auto variable = std::ranges::find(variables, name, &Variable::name);
    if (variable == variables.end()) {
      Words known;
      for (const Variable& other : variables) known.push_back(other.name);
      throw InputError("'{}' is no axis{}", name, hint(name, known, "put text in quotes"));
    }
    names.push_back(name);
    if (!variable->is_number) return {.type = Type::Text, .variable = &*variable};
    return {Type::Number,
            [name](const Lookup& lookup) { return as_number(*lookup(name)).value_or(NAN); }};
  }

  Term operand() {
    if (take("not") || take("!")) {
      Term term = expression(kComparison);
      demand(term, Type::Truth, "'not'");
      return negated(std::move(term));
    }
    if (take("-")) {
      return combined(*std::ranges::find(kOperators, "-", &Operator::spelling),
                      {Type::Number, [](const Lookup&) { return 0; }}, expression(kSign));
    }
    if (take("(")) {
      Term term = expression(0);
      if (!take(")")) expected("')'");
      return term;
    }
    for (const char* quote : {"'", "\""}) {
      if (!take(quote)) continue;
      const llvm::StringRef text = rest.split(quote).first;
      rest = rest.substr(text.size());
      if (!take(quote)) expected("a closing quote");
      return {.type = Type::Text, .literal = text.str()};
    }
    const llvm::StringRef word = rest.take_while(is_in_name);
    if (word.empty()) expected("a name, a number or text in quotes");
    rest = rest.substr(word.size());
    if (const std::optional<double> number = as_number(word)) {
      return {Type::Number, [value = *number](const Lookup&) { return value; }};
    }
    return named(word.str());
  }

  Term expression(int least_binding) {
    Term left = operand();
    while (true) {
      const auto* next = std::ranges::find_if(kOperators, [&](const Operator& candidate) {
        return candidate.binding >= least_binding && take(candidate.spelling);
      });
      if (next == kOperators.end()) return left;
      left = combined(*next, std::move(left), expression(next->binding + 1));
    }
  }
};

}  // namespace

Condition::Condition(std::string_view text, std::span<const Variable> variables) {
  if (text.size() > kLongestCondition) {
    throw InputError("a condition may have {} characters, not {}", kLongestCondition, text.size());
  }
  try {
    ConditionParser parser{text, variables, names_};
    Term whole = parser.expression(0);
    if (!parser.rest.empty()) parser.expected("an operator, such as == or 'and',");
    demand(whole, Type::Truth, "a condition");
    evaluate_ = std::move(whole.evaluate);
  } catch (const InputError& error) {
    throw InputError("in \"{}\": {}", text, error.what());
  }
}

bool Condition::holds(const Lookup& lookup) const {
  const auto is_missing = [&](const std::string& name) { return !lookup(name); };
  return std::ranges::any_of(names_, is_missing) || evaluate_(lookup) != 0;
}

}  // namespace paag::sweep
