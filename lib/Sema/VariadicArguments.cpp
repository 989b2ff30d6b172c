//===- VariadicArguments.cpp - va_arg of 16-bit aggregates ----------------===//

#include "clang-f16/Sema/VariadicArguments.h"
#include "clang-f16/Sema/Eightbytes.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace f16 {
namespace {

/// \p Read with another type.
Expr *readAs(ASTContext &Ctx, VAArgExpr &Read, QualType Type) {
  return new (Ctx)
      VAArgExpr(Read.getBuiltinLoc(), Read.getSubExpr(),
                Ctx.getTrivialTypeSourceInfo(Type, Read.getBuiltinLoc()),
                Read.getRParenLoc(), Type, /*IsMS=*/false);
}

/// The first bytes of \p Value, with the type of \p Read.
Expr *bitCast(Sema &S, Expr *Value, const VAArgExpr &Read) {
  Expr *Object = S.CreateMaterializeTemporaryExpr(
      Value->getType(), Value, /*BoundToLvalueReference=*/false);
  return new (S.Context) BuiltinBitCastExpr(
      Read.getType(), VK_PRValue, CK_LValueToRValueBitCast, Object,
      Read.getWrittenTypeInfo(), Read.getBuiltinLoc(), Read.getRParenLoc());
}

/// union { double[2]; Type; }. On x86-64 a double leaves the class of an
/// eightbyte as it is, and shows Clang that all of it is in use.
QualType overlayDoubles(ASTContext &Ctx, QualType Type) {
  RecordDecl *Union =
      Ctx.buildImplicitRecord("__f16_va_arg", TagTypeKind::Union);
  Union->startDefinition();
  QualType Doubles = Ctx.getConstantArrayType(
      Ctx.DoubleTy, llvm::APInt(32, 2), nullptr, ArraySizeModifier::Normal, 0);
  for (auto [Name, Member] :
       {std::pair("bytes", Doubles), std::pair("value", Type)}) {
    auto *Field = FieldDecl::Create(Ctx, Union, {}, {}, &Ctx.Idents.get(Name),
                                    Member, nullptr, nullptr,
                                    /*Mutable=*/false, ICIS_NoInit);
    Field->setAccess(AS_public);
    Union->addDecl(Field);
  }
  Union->completeDefinition();
  return Ctx.getCanonicalTagType(Union);
}

/// Whether \p Type is or holds a number or a vector of 16 bytes.
bool holdsWideValue(QualType Type, const ASTContext &Ctx) {
  Type = Ctx.getBaseElementType(Type);
  const RecordDecl *Record = Type->getAsRecordDecl();
  if (!Record)
    return Ctx.getTypeSize(Type) == 128 && !Type->isAnyComplexType();
  const auto *Class = dyn_cast<CXXRecordDecl>(Record);
  auto Holds = [&](const auto &Part) {
    return holdsWideValue(Part.getType(), Ctx);
  };
  return llvm::any_of(llvm::make_pointee_range(Record->fields()), Holds) ||
         (Class && llvm::any_of(Class->bases(), Holds));
}

/// Clang copies a record whole unless it comes in two registers; see
/// Eightbytes.h for what it loses then.
bool comesInTwoRegisters(QualType Type, const ASTContext &Ctx) {
  std::optional<Eightbytes> Parts = measureEightbytes(Type, Ctx);
  return Parts && (*Parts)[0].Filled && (*Parts)[1].Filled &&
         Type->getAsRecordDecl()->canPassInRegisters() &&
         !holdsWideValue(Type, Ctx);
}

/// The 64-bit MIPS ABIs give each part its own slot, and Clang reads only one.
bool comesInTwoSlots(QualType Type, const ASTContext &Ctx) {
  const TargetInfo &Target = Ctx.getTargetInfo();
  return Target.getTriple().isMIPS() && Target.getABI() != "o32" &&
         Type->isComplexType() && Ctx.getTypeSize(Type) == 32;
}

} // namespace

ExprResult mendVAArg(Sema &S, ExprResult Stock) {
  auto *Read = dyn_cast_or_null<VAArgExpr>(Stock.get());
  if (!Read || Read->isInstantiationDependent() || Read->isMicrosoftABI() ||
      S.CurContext->isDependentContext())
    return Stock;
  ASTContext &Ctx = S.Context;
  QualType Type = Read->getType();

  if (Ctx.getTargetInfo().getBuiltinVaListKind() ==
          TargetInfo::X86_64ABIBuiltinVaList &&
      comesInTwoRegisters(Type, Ctx))
    return bitCast(S, readAs(Ctx, *Read, overlayDoubles(Ctx, Type)), *Read);
  if (comesInTwoSlots(Type, Ctx)) {
    Expr *Slots =
        readAs(Ctx, *Read, Ctx.getComplexType(Ctx.UnsignedLongLongTy));
    QualType Bits = Ctx.getComplexType(Ctx.UnsignedShortTy);
    Expr *Parts = CStyleCastExpr::Create(
        Ctx, Bits, VK_PRValue, CK_IntegralComplexCast, Slots, nullptr, {},
        Ctx.getTrivialTypeSourceInfo(Bits, Read->getBuiltinLoc()),
        Read->getBuiltinLoc(), Read->getBuiltinLoc());
    return bitCast(S, Parts, *Read);
  }
  return Stock;
}

} // namespace f16
