// LLVM's generic parser includes and repeats whatever a source asks for, until memory runs out.
// This bounds it.
#pragma once

#include <llvm/MC/MCParser/MCTargetAsmParser.h>

namespace llvm {

// LLVM's lexer recurses on each zero byte, so it must not be given a file that has them.
inline constexpr const char* PaagNotText = "has a zero byte, so it is not assembly saved as UTF-8";

class PaagExpansionGuard {
 public:
  explicit PaagExpansionGuard(MCAsmParser& parser);

  // Sees each directive before the generic parser does, and leaves to it those that may go ahead.
  ParseStatus check(const AsmToken& directive);

 private:
  ParseStatus checkInclude(SMLoc place);
  ParseStatus checkFile(SMLoc place, bool isText);
  ParseStatus checkCount(SMLoc place, bool hasBody);
  void countExpansions();

  MCAsmParser& parser;
  unsigned buffersCounted;
  double bytesExpanded = 0;  // products of counts may be too large for an integer
  bool includesRanAway = false;
};

}  // namespace llvm
