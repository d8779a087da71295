// Expressions such as job->rows[2].width, and their values as one worker sees them.
#pragma once

#include <functional>

#include "tools/debugger/source.h"

namespace paag::debugger {

struct Value {
  const Type* type;
  std::optional<Address> address{};  // else it is `bits`
  uint64_t bits = 0;
  bool is_lost = false;  // to the optimiser
};

// A function that a worker is in, with the registers as that function has them.
struct CallFrame {
  Site site;
  ThreadState thread;
  bool is_caller = false;  // then the registers that a call may change are unknown
};

// "r7", "sp".
std::string register_name(Register number);

class Values {
 public:
  using ByteReader = std::function<std::optional<uint8_t>(Address)>;

  // `frame` is absent for a PE with no work.
  Values(Source& source, std::optional<CallFrame> frame, ByteReader read)
      : source_(source), frame_(std::move(frame)), read_(std::move(read)) {}

  // Throws InputError.
  Value evaluate(std::string_view expression);
  Value value_of(const Variable& variable) const;

  // `style` is x, d, u, f or c, or 0 for what suits the type.
  std::string format(const Value& value, char style = 0) const;

  // The address that a pointer or a number gives; else the value's own.
  Address address_in(const Value& value) const;

  // The smallest element or member that holds all of these bytes. Its path is added to `name`.
  static Value part_with(Value whole, Address address, uint32_t bytes, std::string& name);

  std::optional<uint64_t> bits_of(const Value& value) const;

 private:
  Value read_unary(std::string_view& text, int depth);
  Value read_primary(std::string_view& text, int depth);
  Value look_up(std::string_view name);
  Value read_register(std::string_view name);
  uint64_t number_in(const Value& value) const;
  Value element_of(const Value& value, uint32_t index);
  std::optional<Value> find_member(const Value& record, std::string_view name, int depth) const;
  Value member_of(const Value& record, const Type::Member& member) const;
  void append(std::string& text, const Value& value, char style, int& budget) const;
  void append_parts(std::string& text, const Value& whole, char style, int& budget) const;
  std::string format_text(Address address, uint32_t most) const;

  Source& source_;
  std::optional<CallFrame> frame_;
  ByteReader read_;
};

}  // namespace paag::debugger
