//===- Guess.cpp - The stage of a file that comes with no command ---------===//

#include "Sema/Types.h"
#include "Stages.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;
using llvm::Triple;

namespace f16::hlsl {

static bool hasSemantic(const Decl *D, QualType T,
                        llvm::function_ref<bool(StringRef)> Test) {
  if (const auto *Semantic = D ? D->getAttr<HLSLParsedSemanticAttr>() : nullptr)
    return Test(Semantic->getSemanticName());
  const CXXRecordDecl *Record =
      T.getNonReferenceType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  if (!Record || !Record->hasDefinition())
    return false;
  return llvm::any_of(Record->bases(),
                      [&](const CXXBaseSpecifier &Base) {
                        return hasSemantic(nullptr, Base.getType(), Test);
                      }) ||
         llvm::any_of(Record->fields(), [&](const FieldDecl *Field) {
           return hasSemantic(Field, Field->getType(), Test);
         });
}

bool hasOutput(const FunctionDecl &Function,
               llvm::function_ref<bool(StringRef)> Test) {
  return hasSemantic(&Function, Function.getReturnType(), Test) ||
         llvm::any_of(Function.parameters(), [&](const ParmVarDecl *P) {
           return P->getType()->isReferenceType() &&
                  hasSemantic(P, P->getType(), Test);
         });
}

/// Empty for a stage that we do not have, or for no entry point at all.
static std::optional<Triple::EnvironmentType> findStage(const FunctionDecl &F) {
  if (findMark(F, "patchconstantfunc"))
    return Triple::Hull;
  if (findMark(F, "domain"))
    return Triple::Domain;
  if (findMark(F, "maxvertexcount"))
    return Triple::Geometry;
  if (F.hasAttr<HLSLNumThreadsAttr>())
    return Triple::Compute;
  auto IsOf = [](shader::Port At) {
    return [At](StringRef Semantic) {
      std::optional<shader::SystemValue> Value =
          shader::findSystemValue(Semantic);
      return Value && getRole(*Value, At) != shader::Role::Invalid;
    };
  };
  if (findMark(F, "earlydepthstencil") ||
      hasOutput(F, IsOf(shader::Port::PixelOut)))
    return Triple::Pixel;
  if (hasOutput(F, IsOf(shader::Port::VertexOut)))
    return Triple::Vertex;
  return std::nullopt;
}

void guessStage(ASTContext &Ctx) {
  for (NamedDecl *D :
       Ctx.getTranslationUnitDecl()->lookup(&Ctx.Idents.get("main"))) {
    auto *Function = dyn_cast<FunctionDecl>(D);
    Function = Function ? Function->getDefinition() : nullptr;
    if (!Function || Function->hasAttr<HLSLShaderAttr>())
      continue;
    if (std::optional<Triple::EnvironmentType> Stage = findStage(*Function))
      return Function->addAttr(HLSLShaderAttr::CreateImplicit(Ctx, *Stage));
  }
}

} // namespace f16::hlsl
