// The objects that make up a link, with their global symbols resolved.
#pragma once

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>
#include <llvm/Object/Archive.h>

#include <deque>
#include <memory>
#include <span>
#include <vector>

#include "asm/linker/input_object.h"
#include "asm/linker/linker.h"

namespace paag::linker {

class Program {
 public:
  struct Duplicate {
    Symbol first;
    Symbol second;
  };

  // The inputs must outlive the program.
  Program(std::span<const LinkInput> inputs, LinkPlacement placement);

  const LinkPlacement& placement() const { return placement_; }

  // The global of that name, which may be undefined.
  Symbol& global(llvm::StringRef name);

  // Sets InputSection::live.
  void mark_live_sections();

  WholeProgram as_whole() const;

  std::deque<InputObject>& objects() { return objects_; }
  const std::deque<InputObject>& objects() const { return objects_; }
  const std::deque<Symbol>& globals() const { return globals_; }
  const std::vector<Duplicate>& duplicates() const { return duplicates_; }

 private:
  struct Offer {
    const LinkInput* archive;
    llvm::object::Archive::Symbol symbol;
  };

  void add_archive(const LinkInput& input);
  void add_object(std::string name, std::string_view bytes, bool from_archive);
  void add_member_for(llvm::StringRef name);
  void define(Symbol& known, const Symbol& definition, const InputObject& object);

  LinkPlacement placement_;
  std::deque<InputObject> objects_;
  std::deque<Symbol> globals_;
  llvm::StringMap<Symbol*> globals_by_name_;
  llvm::StringSet<> group_signatures_;
  std::vector<Duplicate> duplicates_;

  std::vector<std::unique_ptr<llvm::object::Archive>> archives_;
  llvm::StringMap<Offer> offers_;
  std::deque<llvm::StringRef> wanted_;
};

}  // namespace paag::linker
