#include "asm/PaagExpansionGuard.h"

#include <llvm/MC/MCParser/MCAsmLexer.h>
#include <llvm/MC/MCStreamer.h>
#include <llvm/Support/SourceMgr.h>

namespace llvm {
namespace {

constexpr int DeepestInclude = 16;
constexpr size_t LargestFile = size_t{1} << 31;
constexpr double MostExpandedBytes = 64 << 20;
constexpr double BytesPerElement = 4;
constexpr const char* TooMuch =
    "repetitions and macros may expand to 64 MiB of text in one source; use a loop, .space or "
    ".incbin";

bool isOneOf(const AsmToken& token, std::initializer_list<StringRef> names) {
  return any_of(names, [&](StringRef name) { return token.getString().equals_insensitive(name); });
}

SmallVector<AsmToken> takeOperands(MCAsmLexer& lexer) {
  SmallVector<AsmToken> tokens;
  for (; lexer.isNot(AsmToken::EndOfStatement) && lexer.isNot(AsmToken::Eof); lexer.Lex()) {
    tokens.push_back(lexer.getTok());
  }
  return tokens;
}

void putBack(MCAsmLexer& lexer, ArrayRef<AsmToken> tokens) {
  for (const AsmToken& token : reverse(tokens)) lexer.UnLex(token);
}

// The text up to the matching .endr, if that is among the tokens. A repetition inside it counts
// in full if its count is a plain number, and else when it is reached.
std::optional<double> bodyBytes(ArrayRef<AsmToken> tokens) {
  SmallVector<double> times{1};
  double bytes = 0;
  for (; !tokens.empty(); tokens = tokens.drop_front()) {
    if (isOneOf(tokens[0], {".endr"})) times.pop_back();
    if (times.empty()) return bytes;
    if (tokens.size() == 1) break;
    const auto length = tokens[1].getLoc().getPointer() - tokens[0].getLoc().getPointer();
    bytes += times.back() * static_cast<double>(length);
    if (!isOneOf(tokens[0], {".rept", ".rep", ".irp", ".irpc"})) continue;
    const bool plain = tokens.size() > 2 && tokens[1].is(AsmToken::Integer) &&
                       tokens[2].is(AsmToken::EndOfStatement);
    times.push_back(times.back() * (plain ? tokens[1].getAPIntVal().roundToDouble() : 1));
  }
  return std::nullopt;
}

double peekBodyBytes(MCAsmLexer& lexer) {
  for (size_t wanted = 16;; wanted *= 2) {
    std::vector<AsmToken> tokens(wanted);
    const size_t found = lexer.peekTokens(tokens);
    if (const auto bytes = bodyBytes(ArrayRef(tokens).take_front(found))) {
      return std::max(*bytes, 1.0);
    }
    if (found < wanted) return 0;
  }
}

}  // namespace

PaagExpansionGuard::PaagExpansionGuard(MCAsmParser& parser)
    : parser(parser), buffersCounted(parser.getSourceManager().getNumBuffers()) {}

ParseStatus PaagExpansionGuard::check(const AsmToken& directive) {
  countExpansions();
  const std::string family = directive.getString().drop_front().split('.').first.lower();
  if (family == "include") return checkInclude(directive.getLoc());
  if (family == "incbin") return checkFile(directive.getLoc(), /*isText=*/false);
  const bool hasBody = isOneOf(directive, {".rept", ".rep"});
  if (hasBody || is_contained({"fill", "dcb", "ds"}, family)) {
    return checkCount(directive.getLoc(), hasBody);
  }
  return ParseStatus::NoMatch;
}

// Each expansion is a new buffer, and ends in a directive. After a mere error the parser would go
// on with those that it has begun.
void PaagExpansionGuard::countExpansions() {
  const SourceMgr& sources = parser.getSourceManager();
  while (buffersCounted < sources.getNumBuffers()) {
    const MemoryBuffer& buffer = *sources.getMemoryBuffer(++buffersCounted);
    if (buffer.getBufferIdentifier() != "<instantiation>") continue;
    bytesExpanded += static_cast<double>(buffer.getBufferSize());
  }
  if (bytesExpanded <= MostExpandedBytes) return;
  const StringRef file = sources.getMemoryBuffer(sources.getMainFileID())->getBufferIdentifier();
  report_fatal_error(file + ": " + TooMuch, /*gen_crash_diag=*/false);
}

ParseStatus PaagExpansionGuard::checkInclude(SMLoc place) {
  const SourceMgr& sources = parser.getSourceManager();
  int depth = 0;
  for (SMLoc outer = place; outer.isValid(); ++depth) {
    outer = sources.getParentIncludeLoc(sources.FindBufferContainingLoc(outer));
  }
  includesRanAway |= depth > DeepestInclude;
  if (!includesRanAway) return checkFile(place, /*isText=*/true);
  return parser.Error(place, "includes nest too deeply; does a file include itself?");
}

ParseStatus PaagExpansionGuard::checkFile(SMLoc place, bool isText) {
  if (parser.getTok().isNot(AsmToken::String)) return ParseStatus::NoMatch;
  std::string path;
  const auto file =
      parser.getSourceManager().OpenIncludeFile(parser.getTok().getStringContents().str(), path);
  if (!file) return ParseStatus::NoMatch;
  if ((*file)->getBufferSize() > LargestFile) {
    return parser.Error(place, "'" + path + "' is larger than 2 GiB, the limit for a source");
  }
  if (isText && (*file)->getBuffer().contains('\0')) {
    return parser.Error(place, "'" + path + "' " + PaagNotText);
  }
  return ParseStatus::NoMatch;
}

ParseStatus PaagExpansionGuard::checkCount(SMLoc place, bool hasBody) {
  MCAsmLexer& lexer = parser.getLexer();
  const SmallVector<AsmToken> operands = takeOperands(lexer);
  putBack(lexer, operands);
  const MCExpr* expression = nullptr;
  if (parser.parseExpression(expression)) return ParseStatus::Failure;
  takeOperands(lexer);

  // A count that is not known yet stays 0. It takes no memory until the layout, which checks it.
  int64_t count = 0;
  expression->evaluateAsAbsolute(count, parser.getStreamer().getAssemblerPtr());
  const double bytes = static_cast<double>(std::max<int64_t>(count, 0)) *
                       (hasBody ? peekBodyBytes(lexer) : BytesPerElement);
  if (bytesExpanded + bytes <= MostExpandedBytes) {
    if (!hasBody) bytesExpanded += bytes;
    putBack(lexer, operands);
    return ParseStatus::NoMatch;
  }
  if (!hasBody) return parser.Error(place, TooMuch);
  parser.printError(place, TooMuch);
  lexer.UnLex(AsmToken(AsmToken::Integer, StringRef(place.getPointer(), 0), 0));  // skips the body
  return ParseStatus::NoMatch;
}

}  // namespace llvm
