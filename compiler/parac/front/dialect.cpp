#include "compiler/parac/front/dialect.h"

#include <fmt/core.h>
#include <llvm/Support/SaveAndRestore.h>

#include "compiler/parac/front/token_stream.h"

namespace paag::parac {
namespace {

namespace tok = clang::tok;

struct Builtin {
  size_t arguments;
  bool gives_real = false;
  bool only_on_device = false;  // the host's C may have its own
};

const std::map<std::string, Builtin> kBuiltins{
    {"convolution", {2}},      {"inner_product", {2}},      {"part_product", {2, true}},
    {"matrix_sum", {1}},       {"matrix_min", {1}},         {"matrix_max", {1}},
    {"transe", {1}},           {"complex_norm", {1, true}}, {"abs", {1, true, true}},
    {"sig", {1, false, true}}, {"min", {2, false, true}},   {"max", {2, false, true}}};

// A matrix, a vector, or with rank 0 a complex number or a name that hides one of those.
struct Declared {
  size_t rank = 0;
  bool complex = false;
  std::string plane = {};  // how many of the first subscript lie before the imaginary parts
};

bool is_type_word(const clang::Token& token) {
  return token.isOneOf(tok::kw_char, tok::kw_short, tok::kw_int, tok::kw_long, tok::kw_float,
                       tok::kw_double, tok::kw_signed, tok::kw_unsigned, tok::kw_const,
                       tok::kw_void, tok::kw__Bool);
}

class Desugarer {
 public:
  Desugarer(TokenStream& stream, std::set<clang::SourceLocation>& references)
      : in_(stream), references_(references) {}

  void file(size_t end) {
    scopes_.emplace_back();
    for (size_t at = 0; at < end;) at = in_[at].is(tok::l_paren) ? function(at) : item(at);
  }

 private:
  // Each of these rewrites what starts at `at`, and gives the position after it.

  size_t function(size_t at) {
    const size_t end = in_.closer(at);
    const bool has_body = in_[end + 1].is(tok::l_brace);
    if (has_body) own_functions_.insert(in_.word(at - 1));
    scopes_.emplace_back();
    in_.copy(at++);
    while (at < end) {
      const bool typed = is_type_word(in_[at - 1]) || in_[at - 1].is(tok::identifier);
      if (in_[at].is(tok::amp) && typed && in_[at + 1].is(tok::identifier) &&
          in_[at + 2].isOneOf(tok::comma, tok::r_paren)) {
        in_.replace(at, at, "*");
        references_.insert(in_[++at].getLocation());
      }
      at = starts_matrix(at) ? declaration(at, true) : item(at);
    }
    in_.copy(end);
    const size_t next = has_body ? item(end + 1) : end + 1;
    scopes_.pop_back();
    return next;
  }

  void sequence(size_t from, size_t to) {
    while (from < to) from = item(from);
  }

  void enclosed(size_t from, size_t to) {
    in_.write(from, "(");
    sequence(from, to);
    in_.write(to, ")");
  }

  bool starts_matrix(size_t at) const {
    return in_.word(at) == "parac_matrix" || in_.word(at) == "parac_vector";
  }

  size_t item(size_t at) {
    if (in_[at].is(tok::l_square)) return subscript(at);
    if (in_.after(at) != at + 1) {
      const bool scope = in_[at].is(tok::l_brace);
      if (scope) scopes_.emplace_back();
      in_.copy(at);
      sequence(at + 1, in_.closer(at));
      in_.copy(in_.closer(at));
      if (scope) scopes_.pop_back();
      return in_.after(at);
    }
    const std::string word = in_.word(at);
    if (!word.empty() && !in_[at - 1].isOneOf(tok::period, tok::arrow)) {
      if (starts_matrix(at)) return declaration(at, false);
      if (word == "parac_complex") return complex_scalars(at);
      if (word == "parac_iterator") return loop(at);
      if (word == "parac_border_rule") return rule(at);
      if (calls_builtin(at)) return builtin(at);
      if (const Declared* declared = look_up(at)) return use(at, *declared);
    }
    in_.copy(at);
    return at + 1;
  }

  const Declared* look_up(size_t at) {
    for (const auto& scope : llvm::reverse(scopes_)) {
      const auto found = scope.find(in_.word(at));
      if (found == scope.end()) continue;
      const bool redeclared = is_type_word(in_[at - 1]) || in_[at - 1].is(tok::identifier) ||
                              (in_[at - 1].is(tok::star) && is_type_word(in_[at - 2]));
      if (redeclared && &scope != &scopes_.back()) return &(scopes_.back()[in_.word(at)] = {});
      return &found->second;
    }
    return nullptr;
  }

  bool is_all(size_t at) const { return in_[at + 1].is(tok::star) && in_.closer(at) == at + 2; }

  bool is_slice(size_t at) const {
    return is_all(at) || in_.separators(at + 1, in_.closer(at), tok::colon).size() > 1;
  }

  size_t subscript(size_t at) {
    const size_t end = in_.closer(at);
    in_.copy(at);
    if (is_all(at)) {
      in_.write(at + 1, "parac_all");
    } else if (is_slice(at)) {
      const std::vector<size_t> ends = in_.separators(at + 1, end, tok::colon);
      if (ends.size() > 3) in_.refuse(at, "a slice is [start:length:stride]");
      in_.write(at, "( parac_slice");
      for (const size_t part_end : ends) {
        in_.write(at, ",");
        enclosed(at + 1, part_end);
        at = part_end;
      }
      in_.write(end, ")");
    } else {
      sequence(at + 1, end);
    }
    in_.copy(end);
    return end + 1;
  }

  size_t use(size_t at, const Declared& declared) {
    size_t end = at + 1;
    size_t subscripts = 0;
    bool sliced = false;
    for (; in_[end].is(tok::l_square); end = in_.after(end), ++subscripts) sliced |= is_slice(end);
    const std::string member =
        declared.complex && in_[end].is(tok::period) ? in_.word(end + 1) : "";
    const bool part = member == "r" || member == "i";
    const size_t next = part ? end + 2 : end;
    const bool assigned = in_[next].isOneOf(tok::equal, tok::plusequal, tok::minusequal,
                                            tok::starequal, tok::slashequal);
    if (!on_device_ && assigned && (sliced || subscripts < declared.rank)) {
      const llvm::SaveAndRestore device(on_device_, true);
      const size_t statement_end = in_.find(at, {tok::semi});
      sequence(at, statement_end);
      return statement_end;
    }
    if (!on_device_ && part) {
      if (member == "i")
        in_.replace(at, at, fmt::format("({} + ({}))", in_.word(at), declared.plane));
      in_.replace(end, end + 1, "");
    } else if (!on_device_ && declared.complex && subscripts == declared.rank) {
      in_.refuse(at, "outside a loop, name a complex element's part with .r or .i");
    }
    if (part) in_.write(at, member == "r" ? "( __real__" : "( __imag__");
    in_.copy(at);
    sequence(at + 1, end);
    for (; on_device_ && subscripts < declared.rank; ++subscripts) in_.write(at, "[ parac_all ]");
    if (part) in_.write(end, ")");
    return next;
  }

  size_t complex_scalars(size_t at) {
    if (!on_device_) in_.refuse(at, "a complex scalar exists only inside a parac_iterator");
    in_.write(at, "_Complex");
    size_t from = at;
    for (const size_t end : in_.separators(at, in_.find(at, {tok::semi}), tok::comma)) {
      scopes_.back()[in_.word(std::min(in_.find(from + 1, {tok::equal}), end) - 1)] = {0, true};
      from = end;
    }
    return at + 1;
  }

  size_t declaration(size_t keyword, bool parameter) {
    Declared declared{in_.word(keyword) == "parac_matrix" ? 2U : 1U};
    if (!on_device_) in_.replace(keyword, keyword, "");
    bool fixed = scopes_.size() == 1 || in_[keyword - 1].isOneOf(tok::kw_static, tok::kw_extern) ||
                 in_[keyword - 2].is(tok::kw_static);
    size_t at = keyword + 1;
    for (; in_[at].getIdentifierInfo() != nullptr && in_[at + 1].isNot(tok::l_square); ++at) {
      fixed |= in_[at].is(tok::kw_static);
      if (in_.word(at) != "parac_complex") {
        in_.copy(at);
        continue;
      }
      declared.complex = true;
      in_.write(at, "_Complex");
      if (!on_device_) in_.replace(at, at, "");
    }
    at = declarator(at, declared, parameter, fixed);
    while (!parameter && in_[at].is(tok::comma)) {
      in_.copy(at);
      at = declarator(at + 1, declared, parameter, fixed);
    }
    return at;
  }

  // On the host a matrix is a pointer to its rows, unless it is static or has an initialiser.
  size_t declarator(size_t at, Declared declared, bool parameter, bool fixed) {
    const bool wraps = in_[at].is(tok::amp);
    const size_t name = wraps ? at + 1 : at;
    const char* form = declared.rank == 2
                           ? "a matrix is declared as parac_matrix T a[ROWS][COLUMNS]"
                           : "a vector is declared as parac_vector T a[LENGTH]";
    in_.expect(name, tok::identifier, form);
    in_.copy(name);
    size_t end = name + 1;
    for (size_t i = 0; i < declared.rank; ++i, end = in_.after(end)) {
      if (in_[end].isNot(tok::l_square) || in_.closer(end) == end + 1) in_.refuse(end, form);
    }
    if (in_[end].is(tok::l_square)) in_.refuse(end, form + std::string(", with no more sizes"));
    sequence(name + 1, end);
    const size_t first_size_end = in_.closer(name + 1);
    declared.plane = in_.text_between(name + 1, first_size_end);
    scopes_.back()[in_.word(name)] = declared;
    if (wraps && !on_device_) in_.replace(at, at, " ");
    if (parameter) return end;

    const size_t value_end = in_.find(end, {tok::comma, tok::semi});
    if (!wraps && (fixed || value_end != end)) {
      if (declared.complex) in_.refuse(name, "a complex matrix cannot be static or initialised");
      sequence(end, value_end);
      return value_end;
    }
    if (wraps) {
      in_.expect(end, tok::equal, "with &, say what the matrix wraps: &a[M][N] = pointer");
      in_.write(name, on_device_ ? ", parac_view_" + in_.word(name) + " ="
                                 : ", * parac_wrap_" + in_.word(name) + " = parac_wrap");
      enclosed(end + 1, value_end);
    }
    if (on_device_) return value_end;
    in_.replace(name, first_size_end, "(*" + in_.word(name) + ")");
    if (wraps) {
      in_.replace(end, end, "= parac_wrap(");
      in_.insert_before(value_end, ")");
    } else {
      const std::string element =
          declared.rank == 1
              ? "sizeof *"
              : "(" + in_.text_between(first_size_end + 1, end - 1) + ") * sizeof **";
      in_.insert_before(
          end, fmt::format(" PARAC_OWNED = parac_allocate({}, {}{}{})", declared.plane, element,
                           in_.word(name), declared.complex ? " * 2" : ""));
    }
    return value_end;
  }

  bool calls_builtin(size_t at) const {
    const auto found = kBuiltins.find(in_.word(at));
    return found != kBuiltins.end() && in_[at + 1].is(tok::l_paren) && scopes_.size() > 1 &&
           !own_functions_.contains(found->first) && (on_device_ || !found->second.only_on_device);
  }

  size_t builtin(size_t at) {
    const llvm::SaveAndRestore device(on_device_, true);
    const std::string name = in_.word(at);
    const Builtin& builtin = kBuiltins.at(name);
    const size_t end = in_.closer(at + 1);
    const std::vector<size_t> ends = in_.separators(at + 2, end, tok::comma);
    if (ends.size() != builtin.arguments || end == at + 2) {
      in_.refuse(at,
                 name + (builtin.arguments == 1 ? " takes one argument" : " takes two arguments"));
    }
    in_.write(at, "( parac_call_" + name + (builtin.gives_real ? " , __real__ (" : " , ("));
    size_t from = at + 2;
    for (const size_t argument_end : ends) {
      in_.write(from, "+ (");  // in one pair of brackets, a type would be a cast
      enclosed(from, argument_end);
      in_.write(argument_end, ")");
      from = argument_end + 1;
    }
    in_.write(end, ") )");
    return end + 1;
  }

  size_t rule(size_t at) {
    const char* form = "a rule stands in a function, as parac_border_rule NAME { a[-1][*] = ...; }";
    if (on_device_ || scopes_.size() == 1) in_.refuse(at, form);
    in_.expect(at + 1, tok::identifier, form);
    in_.expect(at + 2, tok::l_brace, form);
    in_.replace(at, in_.closer(at + 2), "");
    in_.write(at, "int");
    in_.copy(at + 1);
    in_.write(at, "; while ( parac_rule , " + in_.word(at + 1) + " )");
    const llvm::SaveAndRestore device(on_device_, true);
    return item(at + 2);
  }

  void range(size_t from, size_t to, const std::string& axis) {
    const std::vector<size_t> ends = in_.separators(from, to, tok::colon);
    if (ends.size() < 2 || ends.size() > 3) in_.refuse(from, "a range is low:high:step");
    for (const auto [end, part] : llvm::zip(ends, std::array{"_begin", "_end", "_step"})) {
      in_.write(from, ", parac_" + axis + part + " =");
      enclosed(from, end);
      from = end + 1;
    }
  }

  size_t loop(size_t keyword) {
    const char* form = "a loop is parac_iterator it(iter_element; low:high:step; low:high:step) {}";
    if (on_device_) in_.refuse(keyword, "parallel loops do not nest; use for inside this one");
    in_.expect(keyword + 1, tok::identifier, form);
    in_.expect(keyword + 2, tok::l_paren, form);
    const llvm::SaveAndRestore device(on_device_, true);
    size_t at = keyword + 3;
    size_t most_ranges = 2;
    if (in_[at].is(tok::identifier) && in_[at + 1].is(tok::semi)) {
      if (in_.word(at) == "iter_row") {
        most_ranges = 1;
      } else if (in_.word(at) != "iter_element") {
        in_.refuse(at, "the kind of loop is iter_element or iter_row");
      }
      at += 2;
    }
    in_.write(keyword, "for ( int parac_loop");
    std::string indices;
    size_t axis = 0;
    for (const size_t end : in_.separators(at, in_.closer(keyword + 2), tok::semi)) {
      if (end != at) {
        if (axis >= most_ranges) in_.refuse(at, "iter_element has two ranges, and iter_row one");
        range(at, end, axis == 0 ? "row" : "column");
        indices += ", " + in_.word(keyword + 1) + (axis == 0 ? "x " : "y ");
      }
      at = end + 1;
      ++axis;
    }
    if (indices.empty()) in_.refuse(keyword, form);
    for (; in_.word(at) == "parac_border_rule"; at += 4) {
      const bool named = in_[at + 1].is(tok::l_paren) && in_[at + 3].is(tok::r_paren);
      if (!named) in_.refuse(at, "attach a rule as parac_border_rule(NAME)");
      in_.write(at, fmt::format(", parac_rule_{} =", at));
      in_.copy(at + 2);
    }
    in_.write(keyword + 1, indices + "; ; )");
    in_.expect(at, tok::l_brace, "the body of a parac_iterator needs braces");
    return item(at);
  }

  TokenStream& in_;
  std::set<clang::SourceLocation>& references_;
  std::deque<std::map<std::string, Declared>> scopes_;
  std::set<std::string> own_functions_;
  bool on_device_ = false;
};

}  // namespace

std::string dialect_prelude() {
  std::string text = "enum { parac_all, parac_slice, parac_rule";
  for (const auto& [name, builtin] : kBuiltins) text += ", parac_call_" + name;
  text += " };\nvoid *parac_wrap(const void *);\n";
  for (const char* header : {"math", "stdint", "stdio", "stdlib", "string"}) {
    text += fmt::format("#include <{}.h>\n", header);
  }
  return text;
}

Desugared desugar(const std::vector<clang::Token>& tokens, clang::Preprocessor& preprocessor,
                  std::vector<Edit>& edits) {
  Desugared result;
  TokenStream stream(tokens, preprocessor, edits);
  Desugarer(stream, result.references).file(tokens.size() - 1);
  stream.copy(tokens.size() - 1);
  result.tokens = std::move(stream.out);
  return result;
}

}  // namespace paag::parac
