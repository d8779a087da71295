// A plug-in for clang-tidy. That runs every check over every system header, and then drops what it
// finds there. With this it walks only our declarations, and follows them into the headers.
#include <clang/AST/ASTConsumer.h>
#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclCXX.h>
#include <clang/Frontend/FrontendPluginRegistry.h>
#include <llvm/ADT/StringSet.h>

#include <vector>

namespace {

void for_each_class(clang::Decl* declaration,
                    llvm::function_ref<void(clang::CXXRecordDecl&)> visit) {
  if (auto* record = llvm::dyn_cast<clang::CXXRecordDecl>(declaration)) {
    if (record->getIdentifier() != nullptr) visit(*record);
  } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
    for (clang::Decl* member : llvm::cast<clang::DeclContext>(declaration)->decls()) {
      for_each_class(member, visit);
    }
  }
}

class OwnCodeOnly : public clang::ASTConsumer {
  void HandleTranslationUnit(clang::ASTContext& context) override {
    std::vector<clang::Decl*> walked;
    std::vector<clang::Decl*> system;
    for (clang::Decl* declaration : context.getTranslationUnitDecl()->decls()) {
      const bool is_system =
          context.getSourceManager().isInSystemHeader(declaration->getLocation());
      (is_system ? system : walked).push_back(declaration);
    }

    // bugprone-forward-declaration-namespace compares ours with classes of the same name.
    llvm::StringSet<> unused;
    for (clang::Decl* declaration : walked) {
      for_each_class(declaration, [&](clang::CXXRecordDecl& record) {
        if (!record.hasDefinition() && !record.isReferenced()) unused.insert(record.getName());
      });
    }
    for (clang::Decl* declaration : system) {
      for_each_class(declaration, [&](clang::CXXRecordDecl& record) {
        if (unused.contains(record.getName())) walked.push_back(&record);
      });
    }
    context.setTraversalScope(walked);
  }
};

class Action : public clang::PluginASTAction {
  std::unique_ptr<clang::ASTConsumer> CreateASTConsumer(clang::CompilerInstance& /*compiler*/,
                                                        llvm::StringRef /*file*/) override {
    return std::make_unique<OwnCodeOnly>();
  }
  bool ParseArgs(const clang::CompilerInstance& /*compiler*/,
                 const std::vector<std::string>& /*arguments*/) override {
    return true;
  }
  ActionType getActionType() override { return AddBeforeMainAction; }
};

const clang::FrontendPluginRegistry::Add<Action> kRegistration("paag-own-code-only", "");

}  // namespace
