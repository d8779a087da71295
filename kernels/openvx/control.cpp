// Operations on scalars, and the copy of an array.
#include <string.h>

#include "kernels/openvx/rows.h"

namespace paag::vx {
namespace {

using args::Operation;

int64_t whole(const args::Number& number) {
  uint64_t bits = 0;
  memcpy(&bits, number.value, number.bytes);
  const int unused = 64 - 8 * number.bytes;
  return number.is_signed ? int64_t(bits << unused) >> unused : bits;
}

double real(const args::Number& number) {
  return number.is_float ? double(*static_cast<const float*>(number.value)) : double(whole(number));
}

template <class T>
T operate(Operation operation, T a, T b) {
  switch (operation) {
    case Operation::And:
      return a && b;
    case Operation::Or:
      return a || b;
    case Operation::Xor:
      return !a != !b;
    case Operation::Nand:
      return !(a && b);
    case Operation::Equal:
      return a == b;
    case Operation::NotEqual:
      return a != b;
    case Operation::Less:
      return a < b;
    case Operation::LessEqual:
      return a <= b;
    case Operation::Greater:
      return a > b;
    case Operation::GreaterEqual:
      return a >= b;
    case Operation::Add:
      return a + b;
    case Operation::Subtract:
      return a - b;
    case Operation::Multiply:
      return a * b;
    case Operation::Divide:
      return b ? a / b : 0;
    case Operation::Modulus:
      return b ? a - a / b * b : 0;
    case Operation::Min:
      return min(a, b);
    case Operation::Max:
      return max(a, b);
  }
  __builtin_unreachable();
}

template <class T>
void store(const args::Number& number, T value) {
  if (number.is_float) {
    *static_cast<float*>(number.value) = value;
  } else {
    const int64_t bits = value;
    memcpy(number.value, &bits, number.bytes);
  }
}

}  // namespace

PAAG_VX_STEP void scalar_operation(const args::ScalarOperation* s) {
  if (s->a.is_float || s->b.is_float) {
    store(s->result, operate(s->operation, real(s->a), real(s->b)));
  } else {
    store(s->result, operate(s->operation, whole(s->a), whole(s->b)));
  }
}

PAAG_VX_STEP void copy_array(const args::ArrayCopy* a) {
  const uint32_t count = min(a->from->count, a->to->capacity);
  const Share part(count);
  memcpy(items<char>(a->to) + part.begin * a->item_bytes,
         items<char>(a->from) + part.begin * a->item_bytes,
         (part.end - part.begin) * a->item_bytes);
  if (paag_id() == 0) a->to->count = count;
}

}  // namespace paag::vx
