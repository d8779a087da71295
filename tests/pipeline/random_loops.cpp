// Prints a C program with a random marked loop for each seed. Its behaviour is defined, so any
// compiler gives the expected output. Usage: random_loops FIRST COUNT

#include <fmt/core.h>

#include <string>
#include <vector>

#include "tests/random/dice.h"

namespace paag {
namespace {

constexpr int kCarried = 6;

// Braced lists make the dice's throws in a fixed order, which a call's arguments do not.
std::string fill(std::string_view pattern, std::initializer_list<std::string> parts) {
  std::string text;
  for (size_t at = 0; at < pattern.size(); ++at) {
    text += pattern[at] == '$' ? parts.begin()[pattern[++at] - '0'] : std::string(1, pattern[at]);
  }
  return text;
}

class LoopWriter {
 public:
  explicit LoopWriter(int seed) : seed_(seed), dice_(seed), independent_(dice_.one_in(3)) {}

  std::string function() {
    std::string body;
    for (int left = dice_.between(6, 24); left > 0; --left) body += statement(0);
    body += fill("results[i] = $0 + $1 + i;\n", {values_.back(), value()});
    if (dice_.one_in(3)) body += fill("last = $0;\n", {value()});
    return fill(R"(static uint32_t loop$0(uint32_t* p, uint32_t* q, int n) {
uint32_t s0 = 1, s1 = n, s2 = 3, s3 = 4, s4 = 5, s5 = 6, last = 0, *out = memory.words, *a = p, *b = q;
uint64_t wide = n;
float level = 1;
Link* link = links;
#pragma paag pipeline stages($1)
$2 {
$3}
return s0 + s1 * 3 + s2 * 5 + s3 * 7 + s4 * 9 + s5 * 11 + last + (wide >> 9) + (uint32_t)level +
       (out - memory.words) + link->value;
}
)",
                {std::to_string(seed_), number(2, 9), header(), body});
  }

 private:
  std::string number(int least, int most) { return std::to_string(dice_.between(least, most)); }
  std::string pick(std::initializer_list<const char*> choices) { return dice_.any_of(choices); }
  std::string one_of(std::initializer_list<const char*> patterns,
                     std::initializer_list<std::string> parts) {
    return fill(pick(patterns), parts);
  }
  std::string carried() { return "s" + number(0, kCarried - 1); }

  std::string header() {
    return pick({"for (int i = 0; i < n; i++)", "for (int i = -1; ++i < n;)",
                 "for (int i = n - 1; i >= 0; i--)", "for (int i = 1; i < view.count; i += 2)",
                 "for (long long i = 0; i < n; i++)", "for (uint8_t i = 0; i != n; i++)"});
  }

  // Mostly a recent one, so that the body is a long chain.
  std::string value() {
    const int last = values_.size() - 1;
    return values_[dice_.between(dice_.one_in(4) ? 0 : std::max(0, last - 1), last)];
  }

  std::string condition() {
    return fill("($0 >> $1) % 8 < $2", {value(), number(0, 9), number(1, 7)});
  }

  std::string element() {
    return one_of({"$0[i]", "$0[i]", "$0[i]", "$0[i + $1]", "$0[2 * i + $1]", "$0[LONGEST - i]",
                   independent_ ? "$0[i]" : "$0[$2 % 64]", independent_ ? "$0[i]" : "$0[$1]"},
                  {pick({"p", "q", "bytes", "memory.halves", "memory.words", "view.data"}),
                   number(0, 3), value()});
  }

  std::string expression() {
    if (dice_.one_in(6)) return fill("$0 + $1", {element(), value()});
    return one_of(
        {"$0 + $1 * $2u", "($0 ^ $1 >> 1) * 2654435761u", "rotate($0, $2) - $1",
         "$0 / ($1 | 1) + $0", "$0 < $1 ? $0 >> 1 : $1 + $2", "table[$0 % 64] ^ $1", "mix($0, $1)",
         "(uint32_t)(int16_t)$0 * (uint8_t)$1 + $0", "(uint64_t)$0 * $1 >> $2",
         "(uint32_t)(((float)($0 % 1024) * 0.37f + $2) / (float)($1 % 7 + 1)) + $1",
         "(uint32_t)(($0 % 4096) * 1.1 + $2) ^ $1", "((uint64_t)$0 << $2) / ($1 | 1)",
         "({ uint32_t r; __builtin_mul_overflow($0, $1 >> 20, &r) ? r + 1 : r; })",
         "({ Quad v = (Quad){$0, $1, 3, $0} * $1 + $2; v ^= v >> 3; v[0] + v[1] + v[$0 % 4]; })"},
        {value(), value(), number(1, 31)});
  }

  // One that needs the iteration before.
  std::string recurrence() {
    return one_of(
        {"$0 = $0 * 33 + $1", "$0 += $1", "$0 = rotate($0, 7) ^ $1", "$0 = $0 > $1 ? $0 - 9 : $1",
         "({ uint32_t old = $0; $0 = $1; old; })",
         "(wide = wide * 6364136223846793005u + $1) >> 32", "level = level * 0.5f + $1 % 256",
         "memory.counts[$1 % 16]++ + $1", "memory.scalar += $1", "swap(&memory.counts[3], $1)",
         "(link = link->next)->value + $1",
         "({ uint32_t* t = a; a = b, b = t; copy_sum(&results[SIZE - 1 - i], &b[i], $1); })",
         "({ uint32_t* t = a; a = b, b = t; a[i + 1] = b[i] + $1; })",
         "$1 % 2 && out < memory.words + SIZE ? *out++ = $1 : $1", "near[$1 % 8] + $1"},
        {carried(), value()});
  }

  std::string define(const std::string& initial) {
    values_.push_back(fmt::format("t{}", names_++));
    return fill("uint32_t $0 = ($1);\n", {values_.back(), initial});
  }

  // Statements in a scope of their own, which leave a value in `result`.
  std::string block(int depth, const std::string& result) {
    const size_t known = values_.size();
    std::string text = "{\n";
    for (int left = dice_.between(1, 3); left > 0; --left) text += statement(depth + 1);
    text += fill("$0 += $1;\n}\n", {result, value()});
    values_.resize(known);
    return text;
  }

  std::string control(int depth) {
    const std::string start = define(value());
    const std::string result = values_.back();
    const std::string counter = fmt::format("k{}", names_++);
    switch (dice_.between(0, 4)) {
      case 0:
        return start + fill("if ($0) $1", {condition(), block(depth, result)});
      case 1:
        return start + fill("if ($0) $1 else $2",
                            {condition(), block(depth, result), block(depth, result)});
      case 2:
        return start + fill(
                           "switch ($0 % 4) {\ncase 0: $1 case 1: $2 break;\ncase 2: $3 += 5; "
                           "break;\ncase 3: $3 *= 3;\n}\n",
                           {value(), block(depth, result), block(depth, result), result});
      default:
        return start + fill("for (uint32_t $0 = 0, $0_end = $1; $0 < $0_end; $0++) $2",
                            {counter, dice_.one_in(2) ? number(2, 3) : value() + " % 4",
                             block(depth, result)});
    }
  }

  std::string statement(int depth) {
    const int kind = dice_.between(0, 39);
    if (kind < 5 && depth < 2) return control(depth);
    if (kind < 8) return fill("$0 = $1;\n", {element(), value()});
    if (kind == 8 && dice_.one_in(2)) {
      return fill("memcpy(&bytes[3 * i], &memory.halves[$0 % 64], 3);\n", {value()});
    }
    if (kind == 11 && dice_.one_in(2)) {
      return fill("for (int x = 0; x < n % 4; x++) q[i * (n % 3 + 1) + x] $0= $1 + x;\n",
                  {pick({"", "+"}), value()});
    }
    if (kind == 9) return fill("if ($0 % 5 == 0) continue;\n", {value()});
    if (kind == 10 && !independent_) {
      return fill("if ($0 % 61 == 0) $1;\n", {value(), one_of({"break", "return $0"}, {value()})});
    }
    return define(kind < 20 && !independent_ ? recurrence() : expression());
  }

  int seed_;
  Dice dice_;
  bool independent_;
  std::vector<std::string> values_{"((uint32_t)i * 2654435761u >> 7)",
                                   "(uint32_t)bytes[LONGEST * 3 + i]"};
  int names_ = 0;
};

}  // namespace
}  // namespace paag

int main(int argc, char** argv) {
  if (argc != 3) {
    fmt::print(stderr, "usage: random_loops FIRST COUNT\n");
    return 2;
  }
  const int first = std::stoi(argv[1]);
  const int end = first + std::stoi(argv[2]);
  fmt::print("#include \"random_loops.h\"\n");
  for (int seed = first; seed < end; ++seed) fmt::print("{}", paag::LoopWriter(seed).function());
  fmt::print("int main(void) {{\n");
  for (int seed = first; seed < end; ++seed) fmt::print("try_loop({0}, loop{0});\n", seed);
  fmt::print("}}\n");
}
