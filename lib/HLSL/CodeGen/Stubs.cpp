//===- Stubs.cpp - What Clang wraps in place of an entry point ------------===//

#include "Program.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"

using namespace clang;

namespace f16::hlsl {

FunctionDecl *makeStub(const StageFunction &Stage, StringRef Name,
                       const FunctionDecl &Entry) {
  ASTContext &Ctx = Entry.getASTContext();
  SourceLocation Loc = Stage.Function->getLocation();
  // In a namespace, its symbol differs from that of the user's function.
  auto *Space = NamespaceDecl::Create(Ctx, Ctx.getTranslationUnitDecl(), false,
                                      Loc, Loc, &Ctx.Idents.get("__stubs"),
                                      nullptr, /*Nested=*/false);
  QualType T = Ctx.getFunctionType(Ctx.VoidTy, {}, {});
  FunctionDecl *Stub =
      FunctionDecl::Create(Ctx, Space, Loc, Loc, &Ctx.Idents.get(Name), T,
                           Ctx.getTrivialTypeSourceInfo(T, Loc), SC_None);
  Stub->setBody(CompoundStmt::Create(Ctx, {}, {}, Loc, Loc));
  for (Attr *A : Entry.attrs())
    if (isa<HLSLShaderAttr>(A) ||
        (!Stage.IsPatchFunction &&
         isa<HLSLNumThreadsAttr, HLSLWaveSizeAttr, RootSignatureAttr>(A)))
      Stub->addAttr(A);
  return Stub;
}

} // namespace f16::hlsl
