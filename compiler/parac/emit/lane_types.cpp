#include "compiler/parac/emit/lane_types.h"

#include <algorithm>

namespace paag::parac {

Type fitting_type(Expr a, Expr b) {
  for (const Type type : {Type::U8, Type::I16, Type::U16}) {
    if (a->range.within(range_of(type)) && b->range.within(range_of(type))) return type;
  }
  return promoted(a->type);
}

Type fitting_type(Expr value) { return fitting_type(value, value); }

bool is_modular(Expr value) {
  if (value->type > Type::U32) return false;
  switch (value->op) {
    case Op::ShiftLeft:
      return is_constant(value[1]) && value[1]->range.within({0, 15});
    case Op::Negate:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Select:
      return true;
    default:
      return false;
  }
}

bool LaneTypes::is_invariant(Expr value) {
  if (value->uniform) return true;
  if (value->op == Op::Tap || value->op == Op::Counter) return false;
  if (const auto known = invariant_.find(value); known != invariant_.end()) return known->second;
  const bool all =
      std::ranges::all_of(value->operands, [&](Expr one) { return is_invariant(one); });
  return invariant_[value] = all;
}

bool LaneTypes::is_packable(Expr value) {
  if (const auto known = packable_.find(value); known != packable_.end()) return known->second;
  const bool packable = find_packable(value);
  return packable_[value] = packable;
}

bool LaneTypes::find_packable(Expr value) {
  if (value->type > Type::U32) return false;
  if (is_invariant(value)) return true;
  if (value->op == Op::Tap) return size_of(value->type) <= 2;
  if (value->op == Op::Cast || is_modular(value)) {
    return std::ranges::all_of(value->operands, [&](Expr one) { return is_packable(one); });
  }
  if (value->op == Op::Abs) return is_narrow(value[0]) && fitting_type(value[0]) == Type::I16;
  if (value->op == Op::ShiftRight) {
    return is_narrow(value[0]) && is_constant(value[1]) && value[1]->range.within({0, 15});
  }
  if (value->op == Op::Min || value->op == Op::Max || is_comparison(value->op)) {
    return is_packable(value[0]) && is_packable(value[1]) &&
           size_of(fitting_type(value[0], value[1])) <= 2;
  }
  return false;
}

}  // namespace paag::parac
