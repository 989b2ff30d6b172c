//===- Consumer.cpp - Mending each declaration as it is parsed ------------===//

#include "Sema.h"
#include "clang-f16/Basic/ClangInternals.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaConsumer.h"

using namespace clang;

namespace f16::hlsl {
namespace {

constexpr unsigned Silenced[] = {
    // Clang takes our resources for plain structs; mendGlobal checks them.
    diag::warn_hlsl_user_defined_type_missing_member,
    diag::err_hlsl_space_on_global_constant,
    // It wants thread ids unsigned; checkThreadId does not.
    diag::err_hlsl_attr_invalid_type,
    // Uniform and groupshared variables reach it as extern.
    diag::err_undefined_internal_type,
    diag::warn_undefined_internal,
    // Each token that we add has an expansion of its own.
    diag::warn_compound_token_split_by_macro,
    // Its note crashes; mend reports the function.
    diag::err_hlsl_param_qualifier_mismatch,
};

/// Before HLSL 2021, the variable of a `for` outlives its loop.
class LoopVariables final : public ExternalSemaSource {
public:
  explicit LoopVariables(Sema &S) : S(S) {}

  bool LookupUnqualified(LookupResult &Result, Scope *) override {
    if (Result.isForRedeclaration() || !S.CurContext->isFunctionOrMethod() ||
        Result.getLookupKind() != Sema::LookupOrdinaryName)
      return false;
    VarDecl *Last = nullptr;
    for (Decl *D : S.CurContext->decls())
      if (auto *Var = dyn_cast<VarDecl>(D);
          Var && Var->getDeclName() == Result.getLookupName() &&
          findMark(*Var, "for"))
        Last = Var;
    if (Last)
      Result.addDecl(Last);
    return Last;
  }

private:
  Sema &S;
};

class LanguageConsumer final : public SemaConsumer {
  void InitializeSema(Sema &Actions) override {
    S = &Actions;
    // It would declare Clang's own vector, matrix and buffers. The translation
    // unit still points to it.
    S->Context.addDestruction(
        new (S->Context) IntrusiveRefCntPtr(S->Context.getExternalSourcePtr()));
    S->Context.setExternalSource(nullptr);
    if (S->getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021)
      S->addExternalSource(llvm::makeIntrusiveRefCnt<LoopVariables>(*S));
    if (!S->getLangOpts().NativeHalfType) {
      internals::addMinimumPrecision(S->Context.getTargetInfo());
      S->PP.getIdentifierInfo("half")->revertTokenIDToIdentifier();
    }
    for (unsigned ID : Silenced)
      internals::commandLineMapping(S->Diags, ID)
          .setSeverity(diag::Severity::Ignored);
  }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *D : Group)
      mend(*D);
    internals::forgetGlobalConstants(S->HLSL());
    return true;
  }

  void HandleInlineFunctionDefinition(FunctionDecl *Function) override {
    if (auto *Method = dyn_cast<CXXMethodDecl>(Function))
      allowOnConstants(*Method);
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Var) override {
    mend(*Var);
  }

  void HandleTagDeclDefinition(TagDecl *Tag) override {
    if (auto *Record = dyn_cast<CXXRecordDecl>(Tag);
        Record && !Record->isInvalidDecl() && !Record->isDependentType())
      mendRecord(*S, *Record);
    auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Tag);
    if (!Class || Class->isInvalidDecl() || Class->isDependentType())
      return;
    auto Argument = [&] { return Class->getTemplateArgs()[0].getAsType(); };
    if (Class->getName() == "__matrix")
      internals::makeAggregate(*Class);
    else if (Class->getName() == "__size_of")
      answer(*Class, getPackedLayout(Argument(), S->Context).Size);
    else if (Class->getName() == "__has_empty_part")
      answer(*Class, hasEmptyPart(Argument()));
    else
      prepareArbiter(*S, *Class);
  }

  /// Sets the one enumerator of \p Question, a class of hlsl.h.
  void answer(const CXXRecordDecl &Question, uint64_t Value) {
    for (Decl *Member : Question.decls())
      if (auto *Enum = dyn_cast<EnumDecl>(Member))
        Enum->enumerator_begin()->setInitVal(
            S->Context,
            S->Context.MakeIntValue(Value, S->Context.UnsignedIntTy));
  }

  /// \p IsInput says that a compute shader takes \p D, and so only a thread id.
  void checkThreadId(const DeclaratorDecl &D, bool IsInput) {
    const auto *Semantic = D.getAttr<HLSLParsedSemanticAttr>();
    if (!Semantic) {
      if (const RecordDecl *Record = D.getType()->getAsRecordDecl();
          Record && IsInput)
        for (const FieldDecl *Field : Record->fields())
          checkThreadId(*Field, IsInput);
      return;
    }
    std::string Name = Semantic->getSemanticName().lower();
    if (!llvm::is_contained({"sv_dispatchthreadid", "sv_groupthreadid",
                             "sv_groupid", "sv_groupindex"},
                            Name)) {
      if (IsInput)
        EngineReporter(S->Diags).report(
            Diag::ShaderRefused, D.getLocation(),
            ("a compute shader has no input '" +
             Semantic->getSemanticName().ltrim('_') + "'")
                .str());
      return;
    }
    const auto *Vector = D.getType()->getAs<VectorType>();
    QualType Lane = getLaneType(D.getType());
    if (!Lane->isIntegerType() || Lane->isBooleanType() ||
        S->Context.getTypeSize(Lane) != 32 || D.getType()->isRecordType() ||
        (Vector &&
         Vector->getNumElements() > (Name == "sv_groupindex" ? 1 : 3)))
      EngineReporter(S->Diags).report(Diag::ShaderThreadId, D.getLocation(),
                                      Semantic->getSemanticName(), D.getType());
  }

  void mend(Decl &D) {
    if (D.isInvalidDecl() && D.getAsFunction() && !S->Diags.hasErrorOccurred())
      EngineReporter(S->Diags).report(
          Diag::ShaderRefused, D.getLocation(),
          "'out' and 'inout' differ from this function's earlier declaration");
    if (D.isInvalidDecl())
      return;
    if (D.isTemplated()) {
      if (!isFromHeader(D))
        mendTemplate(D);
      return;
    }
    if (auto *Method = dyn_cast<CXXMethodDecl>(&D);
        Method && Method->isOutOfLine() && !Method->isTemplateInstantiation())
      allowOnConstants(*Method);
    if (auto *Var = dyn_cast<VarDecl>(&D)) {
      mendGlobal(*S, *Var);
      mendExpressions(*S, D);
    } else if (auto *Function = dyn_cast<FunctionDecl>(&D)) {
      const auto *Shader = Function->getAttr<HLSLShaderAttr>();
      for (ParmVarDecl *Parameter : Function->parameters())
        checkThreadId(*Parameter,
                      Shader && Shader->getType() == llvm::Triple::Compute);
      mendExpressions(*S, D);
    } else if (auto *Alias = dyn_cast<TypedefNameDecl>(&D)) {
      // Clang crashes on a cast to a template that is not yet instantiated.
      if (D.getDeclContext()->isFileContext() && !isFromHeader(D))
        S->isCompleteType(D.getLocation(), Alias->getUnderlyingType());
    } else if (auto *Field = dyn_cast<FieldDecl>(&D)) {
      checkThreadId(*Field, /*IsInput=*/false);
    } else if (auto *Scope = dyn_cast<DeclContext>(&D)) {
      for (Decl *Member : Scope->decls())
        if (!Member->isImplicit())
          mend(*Member);
    }
  }

  Sema *S = nullptr;
};

} // namespace

std::unique_ptr<ASTConsumer> createLanguageConsumer() {
  return std::make_unique<LanguageConsumer>();
}

} // namespace f16::hlsl
