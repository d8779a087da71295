// Short ways for tests to assemble, link and look at the result.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "asm/linker/linker.h"

namespace paag::test {

// Assembled from NAME.s.
LinkInput object(const std::string& name, const std::string& source);
LinkInput archive(const std::string& name, const std::vector<LinkInput>& members);

// The words that the source puts in .text, before linking.
std::vector<uint32_t> words_of(const std::string& source);

// The message of the InputError, or "accepted".
std::string refusal(const std::function<void()>& action);

// An executable as a loader sees it, read with LLVM's readers rather than the linker's.
class Executable {
 public:
  struct Segment {
    uint32_t flags;
    uint32_t address;
    uint32_t size;
    std::string bytes;
  };
  struct Symbol {
    uint32_t address;
    uint32_t size;
    uint8_t type;
  };

  explicit Executable(const std::vector<LinkInput>& inputs);

  uint32_t entry() const;
  std::vector<Segment> segments() const;
  std::optional<Symbol> find(const std::string& name) const;
  Symbol symbol(const std::string& name) const;
  uint32_t address_of(const std::string& name) const { return symbol(name).address; }
  uint32_t word_at(uint32_t address) const;
  uint32_t word_at(const std::string& name) const { return word_at(address_of(name)); }
  // "file:line"
  std::string line_at(uint32_t address) const;
  // The start of each frame description that is not a tombstone.
  std::vector<uint32_t> described_frames() const;
  const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

}  // namespace paag::test
