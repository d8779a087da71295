#include "compiler/parac/front/parse.h"

#include <clang/AST/ASTConsumer.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Frontend/TextDiagnosticPrinter.h>
#include <clang/Frontend/Utils.h>
#include <clang/Lex/PreprocessorOptions.h>
#include <clang/Parse/Parser.h>

#include "compiler/parac/front/dialect.h"
#include "compiler/parac/front/reader.h"
#include "support/error.h"

namespace paag::parac {
namespace {

constexpr size_t kMostTokens = 1'000'000;

// For the host that we run on, whose headers the program includes.
std::shared_ptr<clang::CompilerInvocation> host_invocation(
    const std::vector<std::string>& arguments, clang::DiagnosticsEngine& diagnostics) {
  std::vector<const char*> argv{"/usr/bin/clang",    "-fsyntax-only", "-std=gnu17",           "-w",
                                "-Wno-implicit-int", "-resource-dir", PAAG_CLANG_RESOURCE_DIR};
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());
  argv.insert(argv.end(), {"-x", "c", "-"});
  return clang::createInvocation(argv, {.Diags = &diagnostics});
}

std::vector<clang::Token> preprocess(clang::Preprocessor& preprocessor) {
  std::vector<clang::Token> tokens;
  preprocessor.EnterMainSourceFile();
  clang::Token token;
  do {
    preprocessor.Lex(token);
    if (!token.isAnnotation()) tokens.push_back(token);
    if (tokens.size() > kMostTokens) {
      throw Complaint(token.getLocation(),
                      fmt::format("with its headers the program has over {} tokens", kMostTokens));
    }
  } while (token.isNot(clang::tok::eof));
  return tokens;
}

void compile(clang::CompilerInstance& compiler, Program& program) {
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  const std::vector<clang::Token> tokens = preprocess(preprocessor);
  if (compiler.getDiagnostics().hasErrorOccurred()) return;
  Desugared desugared = desugar(tokens, preprocessor, program.edits);
  // Recovering from an error, the parser may look past the end.
  desugared.tokens.insert(desugared.tokens.end(), 8, tokens.back());

  compiler.createASTContext();
  compiler.setASTConsumer(std::make_unique<clang::ASTConsumer>());
  compiler.createSema(clang::TU_Complete, nullptr);
  clang::Parser parser(preprocessor, compiler.getSema(), /*SkipFunctionBodies=*/false);
  preprocessor.EnterTokenStream(desugared.tokens, /*DisableMacroExpansion=*/true,
                                /*IsReinject=*/false);
  parser.Initialize();
  while (!parser.ParseTopLevelDecl()) {
  }
  if (compiler.getDiagnostics().hasErrorOccurred()) return;
  Reader(compiler.getASTContext(), desugared.references, program).read_file();
}

}  // namespace

void parse(std::string_view source, const std::string& file_name,
           const std::vector<std::string>& arguments, Program& program) {
  std::string messages;
  llvm::raw_string_ostream stream(messages);
  const auto options = llvm::makeIntrusiveRefCnt<clang::DiagnosticOptions>();
  options->ShowCarets = true;
  options->ShowColumn = true;
  options->ShowPresumedLoc = true;
  clang::TextDiagnosticPrinter printer(stream, options.get());
  const auto refuse = [&] { throw InputError("{}", llvm::StringRef(messages).rtrim().str()); };

  clang::CompilerInstance compiler;
  const auto early = clang::CompilerInstance::createDiagnostics(options.get(), &printer, false);
  const auto invocation = host_invocation(arguments, *early);
  if (!invocation) refuse();
  compiler.setInvocation(invocation);
  compiler.createDiagnostics(&printer, /*ShouldOwnClient=*/false);
  clang::DiagnosticsEngine& diagnostics = compiler.getDiagnostics();
  diagnostics.setErrorLimit(5);
  if (!compiler.createTarget()) refuse();
  compiler.createSourceManager(*compiler.createFileManager());

  clang::SourceManager& sources = compiler.getSourceManager();
  const clang::FileEntryRef file =
      compiler.getFileManager().getVirtualFileRef(file_name, static_cast<off_t>(source.size()), 0);
  sources.overrideFileContents(file, llvm::MemoryBuffer::getMemBufferCopy(source, file_name));
  sources.setMainFileID(sources.createFileID(file, {}, clang::SrcMgr::C_User));

  compiler.getPreprocessorOpts().DisablePragmaDebugCrash = true;
  compiler.createPreprocessor(clang::TU_Complete);
  clang::Preprocessor& preprocessor = compiler.getPreprocessor();
  preprocessor.setPredefines(preprocessor.getPredefines() + dialect_prelude());
  preprocessor.getBuiltinInfo().initializeBuiltins(preprocessor.getIdentifierTable(),
                                                   compiler.getLangOpts());
  printer.BeginSourceFile(compiler.getLangOpts(), &preprocessor);
  try {
    compile(compiler, program);
  } catch (const Complaint& complaint) {
    const unsigned id = diagnostics.getCustomDiagID(clang::DiagnosticsEngine::Error, "%0");
    diagnostics.Report(complaint.place, id) << complaint.what();
  }
  printer.EndSourceFile();
  if (diagnostics.hasErrorOccurred()) refuse();
}

}  // namespace paag::parac
