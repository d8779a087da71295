// Collects straight-line code on OpenCL vectors, and estimates what it costs.
#pragma once

#include "compiler/parac/ir/expr.h"
#include "compiler/parac/target.h"

namespace paag::parac {

// A vector that has been computed.
struct Lanes {
  std::string name;
  Type type;
};

struct BlockCode {
  std::vector<std::string> before_loop;
  std::vector<std::string> lines;

  // Estimates.
  int operations = 0;
  int cycles = 0;
  int registers = 0;
};

// "short4", or "short" for one lane.
std::string vector_name(Type type, int lanes);

// "v.s3", or "v" for one lane.
std::string lane_of(const std::string& vector, int64_t lane, int lanes);

class VectorText {
 public:
  VectorText(int lanes, const Target& target) : lanes(lanes), target(target) {}

  const int lanes;
  const Target& target;

  std::string name_of(Type type) const { return vector_name(type, lanes); }
  int words(Type type) const;
  std::string literal(Type type, const std::vector<std::string>& parts) const;

  void add_line(std::string text) { code_.lines.push_back(std::move(text)); }
  void count(int operations, int cycles_each = 1);

  // `operations` is for each word. The same text gives the same vector.
  Lanes define(Type type, const std::string& text, int operations = 1, int cycles_each = 1);
  Lanes convert(const Lanes& value, Type type);
  // Its name, for the next line.
  std::string use(const Lanes& value);
  std::string lane(const Lanes& value, int64_t number) {
    return lane_of(use(value), number, lanes);
  }

  // A scalar that is computed before the loop.
  std::string invariant(Expr value);

  BlockCode finish();

 private:
  struct Life {
    size_t first_line;
    size_t last_line;
    int words;
  };

  BlockCode code_;
  std::map<std::string, Lanes> defined_;  // by their text
  std::map<std::string, Life> lives_;
  std::set<Expr> invariants_;
};

// A definition of `value`, in terms of the names of its operands.
std::string scalar_definition(Expr value);
std::string scalar_name(Expr value);

}  // namespace paag::parac
