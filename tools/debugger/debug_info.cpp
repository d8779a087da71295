#include "tools/debugger/debug_info.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFExpression.h>
#include <llvm/Object/ObjectFile.h>

#include <algorithm>

#include "kernels/abi/machine.h"
#include "support/isolation.h"

namespace paag::debugger {

namespace dwarf = llvm::dwarf;
using llvm::DWARFDie;

class DebugInfo::Reader {
 public:
  Reader(DebugInfo& info, const Program& program) : info_(info), program_(program) {}

  void read() {
    const auto object =
        llvm::expectedToOptional(llvm::object::ObjectFile::createObjectFile({program_.elf(), ""}));
    if (!object) return;
    const auto context =
        llvm::DWARFContext::create(**object, llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                   nullptr, "", llvm::consumeError, llvm::consumeError);
    CodeScope file;
    for (const auto& unit : context->compile_units()) read_children(unit->getUnitDIE(false), file);
    std::ranges::sort(file.inner, {}, [](const CodeScope& one) { return one.ranges[0].begin; });
    info_.functions_ = std::move(file.inner);
  }

 private:
  static constexpr Register kThreadPointer = kStackPointer - 1;

  static std::string name_of(DWARFDie die) { return llvm::StringRef(die.getShortName()).str(); }
  static uint64_t number_of(DWARFDie die, dwarf::Attribute attribute) {
    return dwarf::toUnsigned(die.find(attribute), 0);
  }
  static int64_t constant_of(const llvm::DWARFFormValue& value) { return value.getRawUValue(); }

  void read_children(DWARFDie parent, CodeScope& scope) {
    for (const DWARFDie die : parent.children()) {
      switch (die.getTag()) {
        case dwarf::DW_TAG_variable:
        case dwarf::DW_TAG_formal_parameter:
          read_variable(die, scope);
          break;
        case dwarf::DW_TAG_subprogram:
        case dwarf::DW_TAG_inlined_subroutine:
        case dwarf::DW_TAG_lexical_block:
          read_scope(die, scope);
          break;
        case dwarf::DW_TAG_namespace:
        case dwarf::DW_TAG_class_type:
        case dwarf::DW_TAG_structure_type:
          read_children(die, scope);
          break;
        default:
          break;
      }
    }
  }

  void read_scope(DWARFDie die, CodeScope& outer) {
    CodeScope scope;
    for (const auto& range : llvm::expectedToOptional(die.getAddressRanges())
                                 .value_or(llvm::DWARFAddressRangesVector{})) {
      // The linker leaves no address of code to what it drops.
      if (range.LowPC >= PAAG_TEXT_BASE && range.HighPC <= PAAG_TEXT_LIMIT)
        scope.ranges.push_back({Address(range.LowPC), Address(range.HighPC)});
    }
    if (die.getTag() != dwarf::DW_TAG_lexical_block) scope.function = name_of(die);
    if (const auto file = die.find(dwarf::DW_AT_call_file)) {
      scope.call_path =
          file->getAsFile(llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath)
              .value_or("?");
      scope.call_line = number_of(die, dwarf::DW_AT_call_line);
    }
    const Register outer_base = frame_base_;
    if (const auto bases = locations_of(die, dwarf::DW_AT_frame_base); !bases.empty())
      frame_base_ = bases.front().base;
    read_children(die, scope);
    frame_base_ = outer_base;
    if (!scope.ranges.empty()) outer.inner.push_back(std::move(scope));
  }

  void read_variable(DWARFDie die, CodeScope& scope) {
    Variable variable{name_of(die), type_of(die), locations_of(die, dwarf::DW_AT_location)};
    if (variable.name.empty() || die.find(dwarf::DW_AT_declaration)) return;
    if (const auto constant = die.find(dwarf::DW_AT_const_value);
        constant && constant->isFormClass(llvm::DWARFFormValue::FC_Constant)) {
      variable.locations.push_back({{}, Location::Computed, kZero, constant_of(*constant)});
    }
    const Location* only = variable.locations.size() == 1 ? variable.locations.data() : nullptr;
    const bool is_global = only != nullptr && only->kind == Location::Memory &&
                           (only->base == kZero || only->base == kThreadPointer);
    if (variable.type->kind == Type::Void)
      variable.type = info_.untyped(is_global ? size_at(only->offset) : kWordBytes);
    if (is_global) info_.globals_.push_back(variable);
    scope.variables.push_back(std::move(variable));
  }

  uint32_t size_at(Address address) const {
    for (const Program::Symbol& symbol :
         std::ranges::equal_range(program_.symbols(), address, {}, &Program::Symbol::address)) {
      if (symbol.size != 0) return symbol.size;
    }
    return kWordBytes;
  }

  std::vector<Location> locations_of(DWARFDie die, dwarf::Attribute attribute) const {
    std::vector<Location> locations;
    if (!die.find(attribute)) return locations;
    const auto entries = llvm::expectedToOptional(die.getLocations(attribute));
    if (!entries) return locations;
    for (const llvm::DWARFLocationExpression& entry : *entries) {
      std::optional<Location> location = decode(entry.Expr, *die.getDwarfUnit());
      if (!location) continue;
      if (entry.Range)
        location->range = {Address(entry.Range->LowPC), Address(entry.Range->HighPC)};
      locations.push_back(*location);
    }
    return locations;
  }

  // Only a register plus a number. What is computed from more counts as optimised out.
  std::optional<Location> decode(llvm::ArrayRef<uint8_t> bytes, llvm::DWARFUnit& unit) const {
    Location location;
    int terms = 0;
    for (const auto& step : llvm::DWARFExpression({bytes, true, kWordBytes}, kWordBytes)) {
      if (step.isError()) return std::nullopt;
      const uint8_t code = step.getCode();
      const auto operand = [&](unsigned index) { return int64_t(step.getRawOperand(index)); };
      const auto term = [&](Location::Kind kind, uint64_t base, int64_t offset) {
        terms += base < kFirstChannel ? 1 : 2;
        location = {{}, kind, Register(base), offset};
      };
      if (code >= dwarf::DW_OP_reg0 && code <= dwarf::DW_OP_reg31) {
        term(Location::InRegister, code - dwarf::DW_OP_reg0, 0);
      } else if (code == dwarf::DW_OP_regx) {
        term(Location::InRegister, operand(0), 0);
      } else if (code >= dwarf::DW_OP_breg0 && code <= dwarf::DW_OP_breg31) {
        term(Location::Memory, code - dwarf::DW_OP_breg0, operand(0));
      } else if (code == dwarf::DW_OP_bregx) {
        term(Location::Memory, operand(0), operand(1));
      } else if (code == dwarf::DW_OP_fbreg) {
        term(Location::Memory, frame_base_, operand(0));
      } else if (code >= dwarf::DW_OP_lit0 && code <= dwarf::DW_OP_lit31) {
        term(Location::Memory, kZero, code - dwarf::DW_OP_lit0);
      } else if (code >= dwarf::DW_OP_const1u && code <= dwarf::DW_OP_consts) {
        term(Location::Memory, kZero, operand(0));
      } else if (code == dwarf::DW_OP_addrx) {
        const auto entry = unit.getAddrOffsetSectionItem(operand(0));
        if (!entry || entry->Address < PAAG_TEXT_BASE || entry->Address == ~Address{0})
          return std::nullopt;
        term(Location::Memory, kZero, entry->Address);
      } else if (code == dwarf::DW_OP_plus_uconst) {
        location.offset += operand(0);
      } else if (code == dwarf::DW_OP_GNU_push_tls_address) {
        location.base = kThreadPointer;
      } else if (code == dwarf::DW_OP_stack_value) {
        location.kind = Location::Computed;
      } else {
        return std::nullopt;
      }
    }
    return terms == 1 ? std::optional(location) : std::nullopt;
  }

  const Type* type_of(DWARFDie owner) {
    const auto reference = owner.findRecursively(dwarf::DW_AT_type);
    const DWARFDie die =
        reference ? owner.getAttributeValueAsReferencedDie(*reference) : DWARFDie();
    if (!die || die.getTag() == dwarf::DW_TAG_unspecified_type) return info_.add({});
    if (const auto known = types_.find(die.getOffset()); known != types_.end())
      return known->second;
    info_.has_types_ = true;
    switch (die.getTag()) {
      case dwarf::DW_TAG_typedef:
      case dwarf::DW_TAG_const_type:
      case dwarf::DW_TAG_volatile_type:
      case dwarf::DW_TAG_restrict_type:
      case dwarf::DW_TAG_atomic_type:
        return type_of(die);
      default:
        // Entered before it is read, since a record may point to itself.
        Type* type = info_.add({.size = uint32_t(number_of(die, dwarf::DW_AT_byte_size))});
        types_[die.getOffset()] = type;
        read_type(die, *type);
        return type;
    }
  }

  void read_type(DWARFDie die, Type& type) {
    switch (die.getTag()) {
      case dwarf::DW_TAG_base_type:
        type.kind = kind_of(number_of(die, dwarf::DW_AT_encoding), name_of(die));
        if (number_of(die, dwarf::DW_AT_encoding) == dwarf::DW_ATE_boolean)
          type.names = {{0, "false"}, {1, "true"}};
        if (number_of(die, dwarf::DW_AT_encoding) == dwarf::DW_ATE_complex_float)
          type = {Type::Array, type.size, info_.add({Type::Float, type.size / 2})};
        break;
      case dwarf::DW_TAG_enumeration_type:
        type.kind = type_of(die)->kind == Type::Unsigned ? Type::Unsigned : Type::Signed;
        for (const DWARFDie child : die.children()) {
          if (const auto value = child.find(dwarf::DW_AT_const_value))
            type.names.emplace(constant_of(*value), name_of(child));
        }
        break;
      case dwarf::DW_TAG_pointer_type:
      case dwarf::DW_TAG_reference_type:
      case dwarf::DW_TAG_rvalue_reference_type:
        type = {Type::Pointer, kWordBytes};
        type.element = type_of(die);
        break;
      case dwarf::DW_TAG_array_type:
        type = *array_of(type_of(die), die.getFirstChild());
        break;
      case dwarf::DW_TAG_structure_type:
      case dwarf::DW_TAG_class_type:
      case dwarf::DW_TAG_union_type:
        type.kind = Type::Record;
        for (const DWARFDie child : die.children()) read_member(child, type);
        break;
      default:
        break;
    }
  }

  static Type::Kind kind_of(uint64_t encoding, std::string_view name) {
    if (name == "char") return Type::Character;
    if (encoding == dwarf::DW_ATE_float) return Type::Float;
    const bool is_signed =
        encoding == dwarf::DW_ATE_signed || encoding == dwarf::DW_ATE_signed_char;
    return is_signed ? Type::Signed : Type::Unsigned;
  }

  const Type* array_of(const Type* element, DWARFDie dimension) {
    if (!dimension || dimension.isNULL()) return element;
    const Type* inner = array_of(element, dimension.getSibling());
    return info_.add(
        {Type::Array, uint32_t(number_of(dimension, dwarf::DW_AT_count) * inner->size), inner});
  }

  void read_member(DWARFDie die, Type& record) {
    const bool is_stored =
        die.getTag() == dwarf::DW_TAG_member || die.getTag() == dwarf::DW_TAG_inheritance;
    if (!is_stored || die.find(dwarf::DW_AT_declaration)) return;
    const uint64_t first_bit = number_of(die, dwarf::DW_AT_data_bit_offset) +
                               8 * number_of(die, dwarf::DW_AT_data_member_location);
    record.members.push_back(
        {name_of(die), type_of(die), first_bit, uint32_t(number_of(die, dwarf::DW_AT_bit_size))});
  }

  DebugInfo& info_;
  const Program& program_;
  std::map<uint64_t, const Type*> types_;  // by offset
  Register frame_base_ = kStackPointer;
};

DebugInfo::DebugInfo(const Program& program) {
  // LLVM's reader of .debug_info does not survive all damage.
  const auto read = [&] {
    Reader(*this, program).read();
    return std::string();
  };
  if (try_in_child(2 + program.elf().size() / kMiB, read)) read();
}

std::vector<const CodeScope*> DebugInfo::scopes_at(Address pc) const {
  std::vector<const CodeScope*> path;
  const auto after = std::ranges::upper_bound(
      functions_, pc, {}, [](const CodeScope& one) { return one.ranges[0].begin; });
  if (after == functions_.begin()) return path;
  for (std::span<const CodeScope> level(std::prev(after), 1);;) {
    const auto scope = std::ranges::find_if(level, [pc](const CodeScope& one) {
      return std::ranges::any_of(one.ranges, [pc](CodeRange range) { return range.contains(pc); });
    });
    if (scope == level.end()) return path;
    path.push_back(&*scope);
    level = scope->inner;
  }
}

const Type* DebugInfo::untyped(uint32_t size) {
  const Type* unit = size % kWordBytes == 0 ? add({Type::Signed, kWordBytes})
                                            : add({Type::Unsigned, size == 2 ? size : 1});
  return size == unit->size ? unit : add({Type::Array, size, unit});
}

}  // namespace paag::debugger
