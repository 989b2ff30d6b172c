//===- Consumer.cpp - Each declaration, once it is parsed -----------------===//

#include "Numeric.h"
#include "Sema.h"
#include "Stages/Stages.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace f16::hlsl {
namespace {

constexpr unsigned Silenced[] = {
    // Clang takes our resources for plain structs; finishGlobal checks them.
    diag::warn_hlsl_user_defined_type_missing_member,
    diag::err_hlsl_space_on_global_constant,
    // Uniform and groupshared variables reach it as extern.
    diag::err_undefined_internal_type,
    diag::warn_undefined_internal,
    // A static member may have any initialiser, and `static` on its definition.
    diag::ext_in_class_initializer_float_type_cxx11,
    diag::err_in_class_initializer_literal_type,
    diag::err_static_out_of_line,
    // Bit-fields get DXC's layout from the rules of ms_struct.
    diag::warn_cxx_ms_struct,
    // Each token that we add has an expansion of its own.
    diag::warn_compound_token_split_by_macro,
    // Its note crashes; finish reports the function.
    diag::err_hlsl_param_qualifier_mismatch,
};

class LanguageConsumer final : public SemaConsumer {
public:
  LanguageConsumer(bool Vulkan, bool GuessStage)
      : Vulkan(Vulkan), GuessStage(GuessStage) {}

private:
  void InitializeSema(Sema &Actions) override {
    S = &Actions;
    // It would declare Clang's own vector, matrix and buffers. The translation
    // unit still points to it.
    S->Context.addDestruction(
        new (S->Context) IntrusiveRefCntPtr(S->Context.getExternalSourcePtr()));
    S->Context.setExternalSource(nullptr);
    declareLaneTypes(S->Context);
    nameMissingFeatures(*S);
    useHLSLTypeNames(S->Context);
    if (!S->getLangOpts().NativeHalfType) {
      internals::addMinimumPrecision(S->Context.getTargetInfo());
      // The second call makes the parser forget that it ever was a keyword.
      IdentifierInfo &Half = *S->PP.getIdentifierInfo("half");
      Half.revertTokenIDToIdentifier();
      Half.revertIdentifierToTokenID(tok::identifier);
    }
    for (unsigned ID : Silenced)
      internals::commandLineMapping(S->Diags, ID)
          .setSeverity(diag::Severity::Ignored);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      finish(*D);
    internals::forgetGlobalConstants(S->HLSL());
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Var) override {
    finish(*Var);
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (auto *Record = dyn_cast<CXXRecordDecl>(Tag);
        Record && !Record->isInvalidDecl() && !Record->isDependentType())
      declareAssignments(*S, *Record);
  }

  void HandleTranslationUnit(ASTContext &Ctx) override {
    if (S->Diags.hasErrorOccurred())
      return;
    if (GuessStage)
      guessStage(Ctx);
    // Then the target is not known either, and Vulkan refuses less.
    describeStages(Ctx, Vulkan || GuessStage);
  }

  void finish(Decl &D) {
    if (D.isInvalidDecl() && D.getAsFunction() && !S->Diags.hasErrorOccurred())
      EngineReporter(S->Diags).report(
          Diag::ShaderRefused, D.getLocation(),
          "'out' and 'inout' differ from this function's earlier declaration");
    if (D.isInvalidDecl() || D.isTemplated())
      return;
    if (auto *Var = dyn_cast<VarDecl>(&D)) {
      finishGlobal(*S, *Var);
    } else if (auto *Scope = dyn_cast<DeclContext>(&D);
               Scope && !Scope->isFunctionOrMethod()) {
      for (Decl *Member : Scope->decls())
        if (!Member->isImplicit())
          finish(*Member);
    }
  }

  bool Vulkan, GuessStage;
  Sema *S = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> createLanguageConsumer(bool Vulkan,
                                                    bool GuessStage) {
  return std::make_unique<LanguageConsumer>(Vulkan, GuessStage);
}

} // namespace f16::hlsl
