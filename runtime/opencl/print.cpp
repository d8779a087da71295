#include "runtime/opencl/print.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <bit>
#include <cstdio>
#include <string>

#include "kernels/abi/opencl.h"

namespace paag::opencl {
namespace {

// A kernel can overwrite the buffer, so nothing in it is trusted.
std::string text_at(const MainMemory& memory, Address address) {
  std::string text;
  while (memory.readable(address) && *memory.at(address) != 0) {
    text += static_cast<char>(*memory.at(address++));
  }
  return text;
}

struct PrintValue {
  char letter;
  uint64_t bits;

  double as_real() const {
    if (letter == OPENCL_PRINT_DOUBLE) return std::bit_cast<double>(bits);
    return std::bit_cast<float>(static_cast<uint32_t>(bits));
  }
};

// %[flags][width][.precision][vN][length]letter
struct Conversion {
  explicit Conversion(llvm::StringRef& format) {
    const auto take = [&](const char* letters) {
      const llvm::StringRef taken = format.substr(0, format.find_first_not_of(letters));
      format = format.drop_front(taken.size());
      return taken;
    };
    start = "%" + take("-+ #0123456789.").str();
    if (format.consume_front("v")) format.consumeInteger(10, elements);
    const llvm::StringRef length = take("hl");
    bits = length == "hh" ? 8 : length == "h" ? 16 : length == "l" || length == "ll" ? 64 : 32;
    letter = format.empty() ? '\0' : format.front();
    format = format.substr(1);
  }

  // The host's own printf has the same flags.
  void print(PrintValue value, const MainMemory& memory) const {
    const unsigned unused = 64 - bits;
    const auto is_one_of = [&](std::string_view letters) {
      return llvm::StringRef(letters).contains(letter);
    };
    if (is_one_of("di")) {
      std::printf((start + "lld").c_str(), static_cast<long long>(value.bits << unused) >> unused);
    } else if (is_one_of("ouxX")) {
      std::printf((start + "ll" + letter).c_str(),
                  static_cast<unsigned long long>(value.bits << unused >> unused));
    } else if (is_one_of("aAeEfFgG")) {
      std::printf((start + letter).c_str(), value.as_real());
    } else if (letter == 'c') {
      std::printf((start + letter).c_str(), static_cast<int>(value.bits));
    } else if (letter == 's') {
      std::printf((start + letter).c_str(), text_at(memory, value.bits).c_str());
    } else if (letter == 'p') {
      std::printf((start + letter).c_str(), reinterpret_cast<void*>(value.bits));
    }
  }

  std::string start;
  unsigned elements = 1;
  unsigned bits = 0;
  char letter = 0;
};

void print_record(llvm::StringRef format, std::span<const PrintValue> values,
                  const MainMemory& memory) {
  while (!format.empty()) {
    const auto [plain, rest] = format.split('%');
    std::fwrite(plain.data(), 1, plain.size(), stdout);
    format = rest;
    const Conversion conversion(format);
    if (conversion.letter == '%') {
      std::fputc('%', stdout);
      continue;
    }
    for (unsigned i = 0; i < conversion.elements && !values.empty(); ++i) {
      if (i != 0) std::fputc(',', stdout);
      conversion.print(values.front(), memory);
      values = values.subspan(1);
    }
  }
}

}  // namespace

bool print_records(std::span<uint32_t> buffer, const MainMemory& memory) {
  const size_t end = std::min(size_t{buffer[0]} + 1, buffer.size());
  const bool has_fitted = buffer[0] < buffer.size();
  size_t next = 1;
  const auto take = [&]() -> uint64_t { return next < end ? buffer[next++] : 0; };
  while (next < end) {
    const std::string format = text_at(memory, take());
    std::vector<PrintValue> values;
    for (const char letter : text_at(memory, take())) {
      PrintValue& value = values.emplace_back(PrintValue{letter, take()});
      if (letter == OPENCL_PRINT_LONG || letter == OPENCL_PRINT_DOUBLE) value.bits |= take() << 32;
    }
    print_record(format, values, memory);
  }
  std::fflush(stdout);
  std::ranges::fill(buffer.first(end), 0);
  return has_fitted;
}

}  // namespace paag::opencl
