//===- Globals.cpp - Variables at file scope ------------------------------===//

#include "Sema.h"
#include "clang-f16/Basic/Diagnostics.h"
#include "clang-f16/HLSL/Hooks.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using llvm::dxil::ResourceKind;

namespace f16::hlsl {
namespace {

/// Why \p Resource cannot have its contents, or null if it can.
const char *judgeContents(const ResourceType &Resource, const ASTContext &Ctx) {
  QualType T = Resource.Contents;
  if (T.isNull())
    return nullptr;
  if (T->isIncompleteType())
    return "it is incomplete";
  if (holdsResource(T))
    return "it holds a resource";
  if (Resource.Kind == ResourceKind::CBuffer)
    return T->isRecordType() && !getMatrixShape(T) ? nullptr
                                                   : "it is not a struct";
  if (Resource.Kind == ResourceKind::StructuredBuffer)
    return nullptr;
  if (!T->isArithmeticType() && !T->isVectorType())
    return "it is not a scalar or a vector";
  return getPackedLayout(T, Ctx).Size > 16 ? "it is larger than 16 bytes"
                                           : nullptr;
}

bool checkContents(Sema &S, const VarDecl &Var, const ResourceType &Resource) {
  if (!Resource.Contents.isNull())
    S.isCompleteType(Var.getLocation(), Resource.Contents);
  const char *Reason = judgeContents(Resource, S.Context);
  if (Reason)
    EngineReporter(S.Diags).report(Diag::ShaderContents, Var.getLocation(),
                                   Resource.Name, Resource.Contents, Reason);
  return !Reason;
}

bool checkRegisters(Sema &S, const VarDecl &Var, const ResourceType &Resource) {
  for (const auto *Binding : Var.specific_attrs<HLSLResourceBindingAttr>())
    if (Binding->hasRegisterSlot() &&
        getRegisterClass(*Binding) != Resource.Class) {
      S.Diag(Binding->getLocation(), diag::err_hlsl_binding_type_mismatch)
          << llvm::to_underlying(Binding->getRegisterType());
      return false;
    }
  return true;
}

bool checkUniform(Sema &S, const VarDecl &Var) {
  auto Refuse = [&](StringRef What) {
    EngineReporter(S.Diags).report(Diag::ShaderRefused, Var.getLocation(),
                                   (What + " is not supported").str());
    return false;
  };
  if (auto Resource = getResourceType(getInnermostElement(Var.getType())))
    return checkContents(S, Var, *Resource) &&
           checkRegisters(S, Var, *Resource);
  if (Var.getType()->isIncompleteType())
    return Refuse("a constant of unknown size");
  return !anyPart(Var.getType(), [&](QualType Member) {
    std::optional<ResourceType> Resource = getResourceType(Member);
    return Resource && !(Resource->Kind == ResourceKind::CBuffer
                             ? Refuse("a ConstantBuffer in a global struct")
                             : checkContents(S, Var, *Resource));
  });
}

} // namespace

void removeAddressSpace(VarDecl &Var) {
  if (!Var.getType().hasAddressSpace())
    return;
  ASTContext &Ctx = Var.getASTContext();
  SplitQualType Written = Var.getType().split();
  Written.Quals.removeAddressSpace();
  Var.setType(Ctx.removeAddrSpaceQualType(Ctx.getQualifiedType(Written)));
}

void finishGlobal(Sema &S, VarDecl &Var) {
  removeAddressSpace(Var);
  if (Var.isStaticDataMember() && !Var.isOutOfLine() && Var.hasInit())
    Var.setImplicitlyInline();
  if (!isUniform(Var)) {
    if (findMark(Var, "groupshared") &&
        S.RequireCompleteType(Var.getLocation(), Var.getType(),
                              diag::err_typecheck_decl_incomplete_type))
      Var.setInvalidDecl();
    return;
  }

  S.isCompleteType(Var.getLocation(), getInnermostElement(Var.getType()));
  if (!checkUniform(S, Var))
    return Var.setInvalidDecl();
  // A call of a default constructor has no parentheses.
  if (const Expr *Init = Var.getInit();
      Init && Init->getBeginLoc() != Var.getLocation() &&
      Var.getStorageClass() != SC_Extern) {
    S.Diag(Var.getLocation(), diag::warn_extern_init);
    EngineReporter(S.Diags).report(Diag::UseStatic, Var.getLocation(), &Var);
  }
  Var.setInit(nullptr);
  Var.setStorageClass(SC_Extern);
  Var.setType(Var.getType().withConst());
}

} // namespace f16::hlsl
