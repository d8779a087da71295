// Reads the pragma, marks its loop for the optimiser, and reports what became of it.

#include "compiler/pipeline/pragma.h"

#include <clang/Basic/DiagnosticFrontend.h>
#include <clang/CodeGen/CodeGenAction.h>
#include <clang/CodeGen/ModuleBuilder.h>
#include <clang/Frontend/CompilerInstance.h>
#include <clang/Lex/Preprocessor.h>
#include <llvm/IR/Module.h>
#include <llvm/Passes/PassBuilder.h>

#include <set>

#include "compiler/pipeline/pipelines.h"
#include "support/error.h"
#include "support/files.h"

namespace paag {
namespace {

using clang::DiagnosticsEngine;
using clang::SourceLocation;
using clang::Token;

// The preprocessor owns it, and outlives the optimiser.
class PipelinePragma final : public clang::PragmaHandler {
 public:
  PipelinePragma(clang::CompilerInstance& compiler, clang::FrontendAction& action,
                 PipelineOptions options)
      : PragmaHandler("paag"),
        diagnostics_(compiler.getDiagnostics()),
        preprocessor_(compiler.getPreprocessor()),
        generator_(dynamic_cast<clang::CodeGenAction*>(&action)),
        options_(std::move(options)) {}

  void HandlePragma(clang::Preprocessor& /*preprocessor*/, clang::PragmaIntroducer /*introducer*/,
                    Token& token) override {
    const SourceLocation place = token.getLocation();
    const std::optional<int> stages = parse(token);
    if (!stages || !options_.enabled) return;
    // The reports name variables.
    if (generator_ != nullptr) {
      generator_->getCodeGenerator()->GetModule()->getContext().setDiscardValueNames(false);
    }
    insert_pragma(place, fmt::format("clang loop pipeline_initiation_interval({})",
                                     pipeline::kFirstHint + stages_.size()));
    places_.push_back(place);
    stages_.push_back(*stages);
  }

  void transform(llvm::Module& module, llvm::ModuleAnalysisManager& analyses,
                 llvm::PassBuilder& builder, llvm::OptimizationLevel level) {
    if (level == llvm::OptimizationLevel::O0) {
      for (const SourceLocation place : places_) warn(place, "pipelines need -O1 or higher");
      return;
    }
    llvm::FunctionPassManager simplify =
        builder.buildFunctionSimplificationPipeline(level, llvm::ThinOrFullLTOPhase::None);
    const std::vector<pipeline::Outcome> outcomes =
        pipeline::make_pipelines(module, analyses, simplify, stages_, options_.machine);
    for (int pragma = 0; pragma < std::ssize(places_); ++pragma) {
      std::set<std::string> shown;  // inlining and templates make several loops of one
      for (const pipeline::Outcome& outcome : outcomes) {
        if (outcome.pragma != pragma || !shown.insert(outcome.summary).second) continue;
        show(outcome);
        if (options_.dot_folder && !outcome.dot.empty()) draw(outcome);
      }
      if (shown.empty()) {
        say(DiagnosticsEngine::Remark, places_[pragma],
            "no pipeline: this loop is never run, or never repeats");
      }
    }
  }

  int count() const { return places_.size(); }

 private:
  std::optional<int> parse(Token& token) {
    const auto next_is = [&](llvm::StringRef text) {
      preprocessor_.LexUnexpandedToken(token);
      return token.isNot(clang::tok::eod) && preprocessor_.getSpelling(token) == text;
    };
    const auto fail = [&](const std::string& message) {
      say(DiagnosticsEngine::Error, token.getLocation(), message);
      return std::nullopt;
    };
    const std::string usage = "expected '#pragma paag pipeline stages(N)'";
    if (!next_is("pipeline") || !next_is("stages") || !next_is("(")) return fail(usage);
    preprocessor_.Lex(token);
    uint64_t stages = 0;
    if (token.isNot(clang::tok::numeric_constant) ||
        !preprocessor_.parseSimpleIntegerLiteral(token, stages) || stages < 1 ||
        stages > pipeline::kMostStages) {
      return fail(fmt::format("stages needs a number from 1 to {}, or a macro for one",
                              pipeline::kMostStages));
    }
    const Token closing = token;
    if (closing.isNot(clang::tok::r_paren)) return fail(usage);
    preprocessor_.Lex(token);
    if (token.isNot(clang::tok::eod)) return fail(usage + ", and nothing after it");
    if (!may_precede_loop(closing)) {
      return fail("expected a for, while or do loop after '#pragma paag pipeline'");
    }
    return stages;
  }

  // What a macro or another directive hides is left to clang.
  bool may_precede_loop(const Token& last) const {
    const std::optional<Token> next = clang::Lexer::findNextToken(
        last.getLocation(), preprocessor_.getSourceManager(), preprocessor_.getLangOpts());
    if (last.getLocation().isMacroID() || !next || next->is(clang::tok::hash)) return true;
    if (next->isNot(clang::tok::raw_identifier)) return false;
    const llvm::StringRef word = next->getRawIdentifier();
    return word == "for" || word == "while" || word == "do" || preprocessor_.isMacroDefined(word);
  }

  // Makes _Pragma("text") the next thing that the preprocessor reads.
  void insert_pragma(SourceLocation place, const std::string& text) {
    constexpr std::array kKinds{clang::tok::identifier, clang::tok::l_paren,
                                clang::tok::string_literal, clang::tok::r_paren};
    const llvm::MutableArrayRef tokens(
        preprocessor_.getPreprocessorAllocator().Allocate<Token>(kKinds.size()), kKinds.size());
    for (auto [token, kind] : llvm::zip(tokens, kKinds)) {
      token.startToken();
      token.setKind(kind);
      token.setLocation(place);
    }
    tokens[0].setIdentifierInfo(preprocessor_.getIdentifierInfo("_Pragma"));
    preprocessor_.CreateString('"' + text + '"', tokens[2], place, place);
    preprocessor_.EnterTokenStream(tokens, /*DisableMacroExpansion=*/false, /*IsReinject=*/false);
  }

  void say(DiagnosticsEngine::Level level, SourceLocation place, const std::string& text) {
    if (level != DiagnosticsEngine::Error && diagnostics_.getIgnoreAllWarnings()) return;
    diagnostics_.Report(place, diagnostics_.getCustomDiagID(level, "%0")) << text;
  }

  void warn(SourceLocation place, const std::string& cause) {
    diagnostics_.Report(place, clang::diag::warn_fe_backend_optimization_failure)
        << "this loop runs serially: " + cause;
  }

  void show(const pipeline::Outcome& outcome) {
    if (outcome.pipelined) {
      say(DiagnosticsEngine::Remark, places_[outcome.pragma], outcome.summary);
    } else {
      warn(places_[outcome.pragma], outcome.summary);
    }
    for (const std::string& note : outcome.notes) say(DiagnosticsEngine::Note, {}, note);
  }

  void draw(const pipeline::Outcome& outcome) {
    const SourceLocation place = places_[outcome.pragma];
    const clang::PresumedLoc source = preprocessor_.getSourceManager().getPresumedLoc(place);
    std::string name = fmt::format(
        "{}-{}", std::filesystem::path(source.getFilename()).stem().string(), source.getLine());
    if (const int number = ++drawings_[name]; number > 1) name += fmt::format("-{}", number);
    const std::filesystem::path folder = *options_.dot_folder;
    try {
      std::error_code reported_by_write_file;
      std::filesystem::create_directories(folder, reported_by_write_file);
      write_file(folder / (name + ".dot"), outcome.dot);
    } catch (const InputError& error) {
      say(DiagnosticsEngine::Error, place, error.what());
    }
  }

  DiagnosticsEngine& diagnostics_;
  clang::Preprocessor& preprocessor_;
  clang::CodeGenAction* generator_;  // null if the source is only checked
  PipelineOptions options_;
  std::vector<SourceLocation> places_;  // by pragma
  std::vector<int> stages_;             // likewise
  std::map<std::string, int> drawings_;
};

struct PipelinePass : llvm::PassInfoMixin<PipelinePass> {
  static bool isRequired() { return true; }

  llvm::PreservedAnalyses run(llvm::Module& module, llvm::ModuleAnalysisManager& analyses) const {
    work(module, analyses);
    return llvm::PreservedAnalyses::none();
  }

  std::function<void(llvm::Module&, llvm::ModuleAnalysisManager&)> work;
};

}  // namespace

void add_pipeline_pragma(clang::CompilerInstance& compiler, clang::FrontendAction& action,
                         const PipelineOptions& options) {
  if (action.usesPreprocessorOnly() || !compiler.hasPreprocessor()) return;
  auto* pragma = new PipelinePragma(compiler, action, options);
  compiler.getPreprocessor().AddPragmaHandler(pragma);
  compiler.getCodeGenOpts().PassBuilderCallbacks.emplace_back([pragma](llvm::PassBuilder& builder) {
    if (pragma->count() == 0) return;
    builder.registerPipelineStartEPCallback(
        [pragma](llvm::ModulePassManager& passes, llvm::OptimizationLevel level) {
          if (level == llvm::OptimizationLevel::O0) return;
          passes.addPass(PipelinePass{{}, [pragma](auto& module, auto& analyses) {
                                        pipeline::mark_loops(module, analyses, pragma->count());
                                      }});
        });
    // After inlining and simplifying, and before loops are tuned for the machine.
    builder.registerOptimizerEarlyEPCallback(
        [pragma, &builder](llvm::ModulePassManager& passes, llvm::OptimizationLevel level) {
          passes.addPass(PipelinePass{{}, [pragma, &builder, level](auto& module, auto& analyses) {
                                        pragma->transform(module, analyses, builder, level);
                                      }});
        });
  });
}

}  // namespace paag
