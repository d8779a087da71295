#include "tools/debugger/values.h"

#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Demangle/Demangle.h>
#include <llvm/Support/MathExtras.h>

#include <bit>

#include "support/error.h"
#include "support/text.h"
#include "tools/debugger/words.h"

namespace paag::debugger {
namespace {

constexpr int kMostParts = 100;       // of one value, shown
constexpr size_t kFewestRepeats = 8;  // that are counted, not shown
constexpr int kDeepestNesting = 64;
constexpr uint32_t kLongestText = 200;
constexpr Register kFirstKept = 32;

bool skip(std::string_view& text, std::string_view token) {
  llvm::StringRef rest = llvm::StringRef(text).ltrim();
  const bool found = rest.consume_front(token);
  text = rest;
  return found;
}

void expect(std::string_view& text, std::string_view token) {
  if (!skip(text, token)) throw InputError("'{}' is missing from the expression", token);
}

std::string_view take_name(std::string_view& text) {
  const llvm::StringRef rest = llvm::StringRef(text).ltrim();
  const llvm::StringRef name = rest.take_while(
      [](char c) { return llvm::isAlnum(c) || c == '_' || c == ':' || !llvm::isASCII(c); });
  if (name.empty()) throw InputError("a name or a number is missing from the expression");
  text = rest.drop_front(name.size());
  return {name.data(), name.size()};
}

bool is_scalar(const Type& type) {
  return type.kind != Type::Array && type.kind != Type::Record && type.size - 1 < sizeof(uint64_t);
}

bool has_sign(const Type& type) {
  return type.kind == Type::Signed || type.kind == Type::Character;
}

Value part_of(Value whole, const Type* type, uint32_t offset) {
  whole.type = type;
  if (whole.address) *whole.address += offset;
  whole.bits = offset < sizeof(uint64_t) ? whole.bits >> 8 * offset : 0;
  return whole;
}

std::string format_scalar(const Type& type, uint64_t bits, char style) {
  const int64_t with_sign = llvm::SignExtend64(bits, 8 * type.size);
  if (style == 0) {
    const auto name = type.names.find(has_sign(type) ? with_sign : static_cast<int64_t>(bits));
    if (name != type.names.end()) return name->second;
    style = std::string_view("xducfx").at(type.kind);
  }
  if (style == 'x') return fmt::format("{:#x}", bits);
  if (style == 'u') return fmt::format("{}", bits);
  if (style == 'c') return fmt::format("{} {:?}", with_sign, static_cast<char>(bits));
  if (style == 'f' && type.size == sizeof(double))
    return fmt::format("{}", std::bit_cast<double>(bits));
  if (style == 'f' && type.size == sizeof(float))
    return fmt::format("{}", std::bit_cast<float>(static_cast<uint32_t>(bits)));
  return fmt::format("{}", with_sign);
}

}  // namespace

std::string register_name(Register number) {
  constexpr std::array kLast{"fp", "tp", "sp", "lr"};
  if (number >= kFirstChannel - kLast.size()) return kLast[number + kLast.size() - kFirstChannel];
  return number == kZero ? "zero" : fmt::format("r{}", number);
}

Value Values::evaluate(std::string_view expression) {
  const Value value = read_unary(expression, 0);
  if (skip(expression, "") && !expression.empty()) {
    throw InputError("cannot read '{}'; an expression has names, numbers, * & . -> [] and ()",
                     expression);
  }
  return value;
}

Value Values::read_unary(std::string_view& text, int depth) {
  if (depth > kDeepestNesting) throw InputError("the expression is nested too deeply");
  if (skip(text, "*")) return element_of(read_unary(text, depth + 1), 0);
  if (skip(text, "&")) {
    const Value value = read_unary(text, depth + 1);
    if (!value.address) throw InputError("that value is not in memory, so it has no address");
    return {source_.info().pointer_to(value.type), std::nullopt, *value.address};
  }
  for (Value value = read_primary(text, depth);;) {
    if (skip(text, "[")) {
      value = element_of(value, number_in(read_unary(text, depth + 1)));
      expect(text, "]");
    } else if (skip(text, ".") || skip(text, "->")) {
      if (value.type->kind == Type::Pointer) value = element_of(value, 0);
      const std::string_view name = take_name(text);
      const std::optional<Value> member = find_member(value, name, 0);
      if (!member) {
        throw InputError("there is no member '{}'{}", name,
                         source_.info().has_types() ? "" : "; compile with -g for types");
      }
      value = *member;
    } else {
      return value;
    }
  }
}

Value Values::read_primary(std::string_view& text, int depth) {
  if (skip(text, "(")) {
    const Value value = read_unary(text, depth + 1);
    expect(text, ")");
    return value;
  }
  if (skip(text, "$")) return read_register(take_name(text));
  const std::string_view name = take_name(text);
  if (!llvm::isDigit(name.front())) return look_up(name);
  return {source_.info().untyped(kWordBytes), std::nullopt, read_address(name)};
}

Value Values::read_register(std::string_view name) {
  if (!frame_) throw InputError("this PE has no work now, so its registers mean nothing");
  DebugInfo& info = source_.info();
  const Type* word = info.untyped(kWordBytes);
  if (name == "pc") return {info.pointer_to(word), std::nullopt, frame_->thread.pc};
  for (Register number = 0; number < kFirstChannel; ++number) {
    if (name != register_name(number)) continue;
    return value_of({"",
                     name.starts_with('r') ? word : info.pointer_to(word),
                     {{{}, Location::InRegister, number}}});
  }
  throw InputError("there is no register '{}'; there are r1 to r55, fp, tp, sp, lr and pc", name);
}

Value Values::look_up(std::string_view name) {
  std::vector<const std::vector<Variable>*> lists;
  if (frame_) {
    for (const CodeScope* scope : frame_->site.scopes) lists.push_back(&scope->variables);
  }
  lists.push_back(&source_.info().globals());
  std::vector<std::string_view> known;
  for (const std::vector<Variable>* list : lists) {
    for (const Variable& variable : *list) {
      if (variable.name == name) return value_of(variable);
      known.push_back(variable.name);
    }
  }
  for (const Program::Symbol& symbol : source_.program().symbols()) {
    if (llvm::demangle(symbol.name) != name) continue;
    for (const Variable& global : source_.info().globals()) {
      if (value_of(global).address == symbol.address) return value_of(global);
    }
    return {source_.info().untyped(symbol.size != 0 ? symbol.size : kWordBytes), symbol.address};
  }
  std::string hint = suggestion(name, known);
  if (hint.empty() && !source_.info().has_types()) hint = "; compile with -g for local ones";
  throw InputError("there is no variable '{}' here{}", name, hint);
}

Value Values::value_of(const Variable& variable) const {
  const ThreadState thread = frame_ ? frame_->thread : ThreadState{};
  for (const Location& location : variable.locations) {
    const bool is_known =
        location.base == kZero || (frame_ && (!frame_->is_caller || location.base >= kFirstKept));
    if (!is_known || !location.range.contains(thread.pc)) continue;
    const uint64_t number = thread.registers[location.base] + location.offset;
    if (location.kind == Location::Memory) return {variable.type, static_cast<Address>(number)};
    if (variable.type->size <= (location.base == kZero ? sizeof(uint64_t) : kWordBytes))
      return {variable.type, std::nullopt, number};
  }
  return {.type = variable.type, .is_lost = true};
}

std::optional<uint64_t> Values::bits_of(const Value& value) const {
  if (value.is_lost || !is_scalar(*value.type)) return std::nullopt;
  if (!value.address) return value.bits & llvm::maxUIntN(8 * value.type->size);
  uint64_t bits = 0;
  for (uint32_t i = 0; i < value.type->size; ++i) {
    const std::optional<uint8_t> byte = read_(*value.address + i);
    if (!byte) return std::nullopt;
    bits |= uint64_t{*byte} << 8 * i;
  }
  return bits;
}

uint64_t Values::number_in(const Value& value) const {
  const std::optional<uint64_t> bits = bits_of(value);
  if (!bits) throw InputError("a number or a pointer is needed, not {}", format(value));
  return has_sign(*value.type) ? llvm::SignExtend64(*bits, 8 * value.type->size) : *bits;
}

Address Values::address_in(const Value& value) const {
  return value.address && value.type->kind != Type::Pointer ? *value.address : number_in(value);
}

// A number, or a pointer to void, is taken to point to words.
Value Values::element_of(const Value& value, uint32_t index) {
  const Type* element = value.type->element;
  if (value.type->kind == Type::Array) return part_of(value, element, index * element->size);
  if (element == nullptr || element->kind == Type::Void)
    element = source_.info().untyped(kWordBytes);
  return {element, static_cast<Address>(number_in(value) + index * element->size)};
}

std::optional<Value> Values::find_member(const Value& record, std::string_view name,
                                         int depth) const {
  for (const Type::Member& member : record.type->members) {
    if (member.name == name) return member_of(record, member);
    if (!member.name.empty() || depth > kDeepestNesting) continue;
    if (const auto inner = find_member(member_of(record, member), name, depth + 1)) return inner;
  }
  return std::nullopt;
}

Value Values::member_of(const Value& record, const Type::Member& member) const {
  if (member.bits == 0 || !is_scalar(*member.type) || member.bits > 8 * member.type->size)
    return part_of(record, member.type, member.first_bit / 8);
  static const Type kByte{Type::Unsigned, 1};
  Value field{member.type};
  for (uint32_t bit = 0; bit < member.bits; ++bit) {
    const uint64_t place = member.first_bit + bit;
    const std::optional<uint64_t> byte = bits_of(part_of(record, &kByte, place / 8));
    if (!byte) return part_of(record, member.type, member.first_bit / 8);
    field.bits |= (*byte >> place % 8 & 1) << bit;
  }
  if (has_sign(*member.type)) field.bits = llvm::SignExtend64(field.bits, member.bits);
  return field;
}

Value Values::part_with(Value whole, Address address, uint32_t bytes, std::string& name) {
  for (int depth = 0; depth < kDeepestNesting; ++depth) {
    const Type& type = *whole.type;
    const uint64_t offset = address - *whole.address;
    const auto holds = [&](uint64_t first, const Type& part) {
      return offset >= first && offset + bytes <= std::min<uint64_t>(first + part.size, type.size);
    };
    const auto member = std::ranges::find_if(type.members, [&](const Type::Member& one) {
      return one.bits == 0 && holds(one.first_bit / 8, *one.type);
    });
    const uint32_t step = type.kind == Type::Array ? type.element->size : 0;
    if (member != type.members.end()) {
      if (!member->name.empty()) name += "." + member->name;
      whole = part_of(whole, member->type, member->first_bit / 8);
    } else if (step != 0 && holds(offset / step * step, *type.element)) {
      name += fmt::format("[{}]", offset / step);
      whole = part_of(whole, type.element, offset / step * step);
    } else {
      break;
    }
  }
  return whole;
}

std::string Values::format(const Value& value, char style) const {
  std::string text;
  int budget = kMostParts;
  append(text, value, style, budget);
  return text;
}

void Values::append(std::string& text, const Value& value, char style, int& budget) const {
  const Type& type = *value.type;
  const bool is_text =
      style == 0 && type.element != nullptr && type.element->kind == Type::Character;
  if (value.is_lost) {
    text += frame_ ? "<optimised out>" : "<of a worker>";
  } else if (value.address && !read_(*value.address)) {
    text += fmt::format("<no memory at {:#x}>", *value.address);
  } else if (type.kind == Type::Array && is_text && value.address) {
    text += format_text(*value.address, type.size);
  } else if (type.kind == Type::Array || type.kind == Type::Record) {
    append_parts(text, value, style, budget);
  } else if (const std::optional<uint64_t> bits = bits_of(value)) {
    text += format_scalar(type, *bits, style);
    if (is_text && read_(*bits)) text += " " + format_text(*bits, ~0U);
  } else {
    text += "<of an unknown type>";
  }
}

void Values::append_parts(std::string& text, const Value& whole, char style, int& budget) const {
  const Type& type = *whole.type;
  const uint32_t step = type.kind == Type::Array ? std::max(type.element->size, 1U) : 0;
  const size_t count = step != 0 ? type.size / step : type.members.size();
  const auto part = [&](size_t i) {
    return step != 0 ? part_of(whole, type.element, i * step) : member_of(whole, type.members[i]);
  };
  text += '{';
  for (size_t i = 0; i < count; ++i) {
    if (i != 0) text += ", ";
    if (--budget < 0) {
      text += fmt::format("and {} more", with_commas(count - i));
      break;
    }
    if (step == 0 && !type.members[i].name.empty()) text += type.members[i].name + " = ";
    append(text, part(i), style, budget);
    const std::optional<uint64_t> bits = step != 0 ? bits_of(part(i)) : std::nullopt;
    size_t times = 1;
    while (bits && i + times < count && bits_of(part(i + times)) == bits) ++times;
    if (times < kFewestRepeats) continue;
    text += fmt::format(" ({} times)", with_commas(times));
    i += times - 1;
  }
  text += '}';
}

std::string Values::format_text(Address address, uint32_t most) const {
  std::string text;
  while (text.size() < std::min(most, kLongestText) && read_(address).value_or(0) != 0)
    text += static_cast<char>(*read_(address++));
  return fmt::format("{:?}{}", text, text.size() == kLongestText ? "..." : "");
}

}  // namespace paag::debugger
