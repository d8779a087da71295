// An executable, read from its ELF file and checked against the memory map.
#pragma once

#include <list>
#include <string>
#include <string_view>
#include <vector>

#include "support/types.h"

namespace paag {

class Program {
 public:
  struct Segment {
    Address address;
    std::string bytes;  // the rest, up to the next segment, is zero
  };

  struct Symbol {
    std::string name;
    Address address;
    uint32_t size;
    bool is_global_data;
  };

  // Throws InputError, naming the file by `name`, unless `elf` is a whole PAAG executable.
  Program(std::string name, std::string elf);

  // Takes in an executable of code and constants alone, linked at next_code_address(). Its symbols
  // join this program's. Throws InputError.
  const Program& append(std::string name, std::string elf);
  Address next_code_address() const;
  const std::list<Program>& parts() const { return parts_; }

  const std::string& name() const { return name_; }
  std::string_view elf() const { return elf_; }
  Address entry() const { return entry_; }

  // In order of address; the first is the code.
  const std::vector<Segment>& segments() const { return segments_; }
  Address data_begin() const { return data_begin_; }
  Address data_end() const { return data_end_; }

  // Of its variables there.
  uint32_t scratchpad_bytes() const;

  // In order of address.
  const std::vector<Symbol>& symbols() const { return symbols_; }

  // The function or label that `pc` lies in, else the address as text.
  std::string function_at(Address pc) const;

 private:
  class Reader;

  Program(std::string name, std::string elf, Address code_address);

  std::string name_;
  std::string elf_;
  Address entry_ = 0;
  Address data_begin_ = 0;
  Address data_end_ = 0;
  std::vector<Segment> segments_;
  std::vector<Symbol> symbols_;
  std::list<Program> parts_;
};

}  // namespace paag
