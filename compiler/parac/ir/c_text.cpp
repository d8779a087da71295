#include "compiler/parac/ir/c_text.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

namespace paag::parac {
namespace {

std::string literal(Expr value) {
  if (is_float(value->type)) {
    if (std::isnan(value->real)) return "NAN";
    if (std::isinf(value->real)) return value->real < 0 ? "-INFINITY" : "INFINITY";
    const bool single = value->type == Type::F32;
    std::string digits = single ? fmt::format("{}", static_cast<float>(value->real))
                                : fmt::format("{}", value->real);
    if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
    return single ? digits + "f" : digits;
  }
  if (value->type == Type::U64) return fmt::format("{}ul", static_cast<uint64_t>(value->integer));
  const char* suffix = value->type == Type::U32 ? "u" : value->type == Type::I64 ? "l" : "";
  if (value->type >= Type::I32 && is_signed(value->type) &&
      value->integer == range_of(value->type).least) {
    return fmt::format("({}{} - 1)", value->integer + 1, suffix);
  }
  return fmt::format("{}{}", value->integer, suffix);
}

struct Printer {
  bool for_host;
  std::function<std::string(Expr)> special;

  const char* name(Type type) const { return for_host ? host_name(type) : device_name(type); }

  // `enclose` asks for text that can be an operand.
  std::string text(Expr value, bool enclose) const {
    if (std::string own = special ? special(value) : ""; !own.empty()) return own;
    const auto operand = [&](size_t i) { return text(value[i], true); };
    const auto enclosed = [&](const std::string& all) { return enclose ? "(" + all + ")" : all; };
    switch (value->op) {
      case Op::Constant: {
        const std::string number = literal(value);
        return number[0] == '-' ? enclosed(number) : number;
      }
      case Op::Counter:
      case Op::Local:
        return value->name;
      case Op::Uniform:
        return for_host ? value->host : value->name;
      case Op::Cast:
        return fmt::format("({}){}", name(value->type), operand(0));
      case Op::Negate:
        return enclosed("-" + operand(0));
      case Op::Abs:
        return fmt::format("({}){}", name(value->type), applied(for_host ? "llabs" : "abs", value));
      case Op::Math:
        return applied(value->name + (for_host && value->type == Type::F32 ? "f" : ""), value);
      case Op::Min:
        return applied(for_host ? "PARAC_MIN" : "min", value);
      case Op::Max:
        return applied(for_host ? "PARAC_MAX" : "max", value);
      case Op::Select:
        if (is_truth(value) && is_integer(value[2], 0)) {
          return enclosed(operand(0) + " && " + operand(1));
        }
        if (is_truth(value) && is_integer(value[1], 1)) {
          return enclosed(operand(0) + " || " + operand(2));
        }
        return enclosed(fmt::format("{} ? {} : {}", operand(0), operand(1), operand(2)));
      default:
        return enclosed(infix(value));
    }
  }

  std::string infix(Expr value) const {
    const bool sum = value->op == Op::Add || value->op == Op::Subtract;
    const bool chain = sum && (value[0]->op == Op::Add || value[0]->op == Op::Subtract);
    const std::string left = text(value[0], !chain);
    if (value->op == Op::Add && value->type == Type::I32 && is_constant(value[1]) &&
        value[1]->range.within({-INT32_MAX, -1})) {
      return fmt::format("{} - {}", left, -value[1]->integer);
    }
    return fmt::format("{} {} {}", left, symbol_of(value->op), text(value[1], true));
  }

  std::string applied(const std::string& function, Expr value) const {
    std::vector<std::string> arguments;
    arguments.reserve(value->operands.size());
    for (const Expr argument : value->operands) arguments.push_back(text(argument, false));
    return fmt::format("{}({})", function, fmt::join(arguments, ", "));
  }
};

}  // namespace

const char* device_name(Type type) {
  static constexpr std::array kNames{"uchar", "char", "uchar", "short", "ushort", "int",
                                     "uint",  "long", "ulong", "float", "double"};
  return kNames[static_cast<size_t>(type)];
}

const char* host_name(Type type) {
  static constexpr std::array kNames{"uint8_t",  "int8_t",  "uint8_t",  "int16_t",
                                     "uint16_t", "int32_t", "uint32_t", "int64_t",
                                     "uint64_t", "float",   "double"};
  return kNames[static_cast<size_t>(type)];
}

const char* symbol_of(Op op) {
  static const std::map<Op, const char*> symbols{
      {Op::Add, "+"},        {Op::Subtract, "-"},    {Op::Multiply, "*"}, {Op::Divide, "/"},
      {Op::Remainder, "%"},  {Op::And, "&"},         {Op::Or, "|"},       {Op::Xor, "^"},
      {Op::ShiftLeft, "<<"}, {Op::ShiftRight, ">>"}, {Op::Less, "<"},     {Op::LessEqual, "<="},
      {Op::Equal, "=="},     {Op::NotEqual, "!="}};
  const auto found = symbols.find(op);
  return found == symbols.end() ? nullptr : found->second;
}

std::string device_text(Expr value, const std::function<std::string(Expr)>& special) {
  return Printer{false, special}.text(value, false);
}

std::string host_text(Expr value) { return Printer{true, {}}.text(value, false); }

std::string string_literal(std::string_view text) {
  std::string result = "\"";
  for (const char letter : text) {
    if (letter == '\n') {
      result += "\\n";
    } else if (static_cast<unsigned char>(letter) < ' ') {
      result += fmt::format("\\{:03o}", static_cast<int>(letter));
    } else {
      const bool trigraph = letter == '?' && result.back() == '?';
      if (letter == '"' || letter == '\\' || trigraph) result += '\\';
      result += letter;
    }
  }
  return result + '"';
}

}  // namespace paag::parac
