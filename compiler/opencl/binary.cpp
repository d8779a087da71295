// A line with the format's version and a checksum of the rest, a line of JSON, then the code.

#include "compiler/opencl/binary.h"

#include <llvm/Support/JSON.h>
#include <llvm/Support/xxhash.h>

#include "support/error.h"

namespace paag::opencl {
namespace {

namespace json = llvm::json;

// Raise it with any change to the fields below or to kernels/abi/opencl.h.
constexpr std::string_view kVersionLine = "PAAG OpenCL binary 1 ";

void for_each_field(KernelArgument& argument, const auto& visit) {
  visit("name", argument.name);
  visit("type", argument.type);
  visit("qualifiers", argument.qualifiers);
  visit("space", argument.space);
  visit("offset", argument.offset);
  visit("size", argument.size);
}

void for_each_field(KernelInfo& kernel, const auto& visit) {
  visit("name", kernel.name);
  visit("symbol", kernel.symbol);
  visit("attributes", kernel.attributes);
  visit("arguments", kernel.arguments);
  visit("required_x", kernel.required_size[0]);
  visit("required_y", kernel.required_size[1]);
  visit("required_z", kernel.required_size[2]);
  visit("cutting", kernel.cutting);
  visit("interleaves", kernel.interleaves);
  visit("prints", kernel.prints);
  visit("local_bytes", kernel.local_bytes);
  visit("saved_bytes", kernel.saved_bytes);
  visit("private_bytes", kernel.private_bytes);
}

void for_each_field(Binary& binary, const auto& visit) {
  visit("kind", binary.kind);
  visit("kernels", binary.kernels);
}

template <class T>
json::Value to_json(T value) {
  if constexpr (std::is_same_v<T, std::string>) {
    return value;
  } else if constexpr (std::is_scalar_v<T>) {
    return static_cast<int64_t>(value);
  } else if constexpr (requires { value.begin(); }) {
    json::Array list;
    for (const auto& element : value) list.push_back(to_json(element));
    return list;
  } else {
    json::Object object;
    for_each_field(value, [&](const char* key, auto& field) { object[key] = to_json(field); });
    return object;
  }
}

// The checksum has held, so this is what to_json wrote.
template <class T>
void from_json(const json::Value* text, T& value) {
  if (text == nullptr) return;
  if constexpr (std::is_same_v<T, std::string>) {
    value = text->getAsString().value_or("");
  } else if constexpr (std::is_scalar_v<T>) {
    value = static_cast<T>(text->getAsInteger().value_or(0));
  } else if constexpr (requires { value.begin(); }) {
    if (const json::Array* list = text->getAsArray()) {
      for (const json::Value& element : *list) from_json(&element, value.emplace_back());
    }
  } else if (const json::Object* object = text->getAsObject()) {
    for_each_field(value,
                   [&](const char* key, auto& field) { from_json(object->get(key), field); });
  }
}

std::string first_line(llvm::StringRef rest) {
  return fmt::format("{}{:016x}", kVersionLine, llvm::xxh3_64bits(rest));
}

}  // namespace

std::string write_binary(const Binary& binary) {
  std::string rest;
  llvm::raw_string_ostream(rest) << to_json(binary) << '\n' << binary.code;
  return first_line(rest) + '\n' + rest;
}

Binary read_binary(std::string_view bytes, std::string_view name) {
  if (!bytes.starts_with(kVersionLine)) {
    throw InputError("{} is no OpenCL binary of this release; build it again from its source",
                     name);
  }
  const auto [line, rest] = llvm::StringRef(bytes).split('\n');
  const auto [description, code] = rest.split('\n');
  const auto fields =
      line == first_line(rest) ? llvm::expectedToOptional(json::parse(description)) : std::nullopt;
  if (!fields) throw InputError("{} is truncated or damaged; build it again from its source", name);
  Binary binary;
  from_json(&*fields, binary);
  binary.checksum = llvm::xxh3_64bits(rest);
  binary.code = code;
  return binary;
}

}  // namespace paag::opencl
