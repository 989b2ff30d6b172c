//===- HalfValues.cpp - 16-bit types and conversions ----------------------===//

#include "HalfValues.h"
#include "clang-f16/Sema/LibraryTypes.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using llvm::APFloat;
using llvm::RoundingMode;

namespace f16 {
namespace {

/// __float2half, __floats2bfloat162_rn, __half2float and their relatives.
bool isConversionFunction(StringRef Name) {
  return (Name.starts_with("__") &&
          (Name.contains("2half") || Name.contains("2bfloat16") ||
           Name.contains("2float")) &&
          !Name.contains("_as_")) ||
         Name == "round_to_bfloat16";
}

std::optional<Converter> getIntrinsicConverter(StringRef Name) {
  if (Name.consume_front("_mm"))
    Name = Name.drop_while(llvm::isDigit);
  else if (!Name.starts_with("vcvt") && !Name.starts_with("_cvt") &&
           !Name.consume_front("__builtin_ia32_"))
    return std::nullopt;
  const llvm::fltSemantics *Half = &APFloat::IEEEhalf(),
                           *BFloat = &APFloat::BFloat();
  return llvm::StringSwitch<std::optional<Converter>>(Name)
      .StartsWith("vcvtps2ph", Converter{Half, true})
      .Cases({"_cvtxps_ph", "vcvt_f16_f32"}, Converter{Half, true})
      .Cases({"_cvtph_ps", "_cvtxph_ps", "_cvtsh_ss", "vcvt_f32_f16",
              "vcvt_high_f32_f16"},
             Converter{Half, false})
      .Cases({"_cvtneps_pbh", "_cvtness_sbh", "cvtneps2bf16_128",
              "vcvt_bf16_f32", "vcvth_bf16_f32", "vcvtq_low_bf16_f32"},
             Converter{BFloat, true})
      .Cases({"_cvtpbh_ps", "_cvtsbh_ss"}, Converter{BFloat, false})
      .EndsWith("_f32_bf16", Converter{BFloat, false})
      .Default(std::nullopt);
}

RoundingMode getRoundingMode(const CallExpr *Call, const ASTContext &Ctx) {
  StringRef Name = getCalleeName(Call);
  if (Name.starts_with("__builtin_ia32_vcvtps2ph")) {
    constexpr RoundingMode Immediates[] = {
        RoundingMode::NearestTiesToEven, RoundingMode::TowardNegative,
        RoundingMode::TowardPositive, RoundingMode::TowardZero};
    auto Bits =
        static_cast<int>(evaluateNumber(Call->getArg(1), Ctx).value_or(0));
    // Bit 2 defers to MXCSR.
    return Immediates[Bits & 4 ? 0 : Bits & 3];
  }
  return llvm::StringSwitch<RoundingMode>(Name)
      .EndsWith("_rz", RoundingMode::TowardZero)
      .EndsWith("_rd", RoundingMode::TowardNegative)
      .EndsWith("_ru", RoundingMode::TowardPositive)
      .Default(RoundingMode::NearestTiesToEven);
}

/// Whether \p Function, a constructor or assignment, may take \p Argument for
/// bits.
bool takesBits(const FunctionDecl *Function, const Expr *Argument) {
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Function);
  const QualType Type = Argument->getType().getCanonicalType();
  if (!Method || !getElementType(Type)->isIntegralOrEnumerationType())
    return false;
  // As c10::Half(x, from_bits()) and a wrapper of __m128i do.
  if (Method->getNumParams() > 1 || Type->isVectorType())
    return true;
  // A class that converts integers does not stop at those of its own size.
  const ASTContext &Ctx = Method->getASTContext();
  const CXXRecordDecl *Class = Method->getParent();
  return !Method->getPrimaryTemplate() && !Class->isDependentType() &&
         !Class->isInvalidDecl() &&
         Ctx.getTypeSize(Type) ==
             Ctx.getTypeSize(Ctx.getCanonicalTagType(Class)) &&
         llvm::none_of(Class->ctors(), [&](const CXXConstructorDecl *C) {
           return C->getNumParams() == 1 &&
                  Ctx.hasSameUnqualifiedType(
                      C->getParamDecl(0)->getType().getNonReferenceType(),
                      Ctx.IntTy);
         });
}

/// The operands of \p E if it converts between arithmetic types in any way.
SmallVector<const Expr *, 2> getConvertedOperands(const Expr *E) {
  if (const auto *Cast = dyn_cast<CastExpr>(E)) {
    if (Cast->getCastKind() == CK_FloatingCast ||
        Cast->getCastKind() == CK_IntegralToFloating)
      return {Cast->getSubExpr()};
  } else if (const auto *Vector = dyn_cast<ConvertVectorExpr>(E)) {
    return {Vector->getSrcExpr()};
  } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
    if (Construct->getNumArgs() != 0 &&
        !takesBits(Construct->getConstructor(), Construct->getArg(0)))
      return SmallVector<const Expr *, 2>(Construct->arguments());
  } else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E)) {
    if (Operator->getOperator() == OO_Equal &&
        !takesBits(Operator->getDirectCallee(), Operator->getArg(1)))
      return {Operator->getArg(1)};
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    if (isConversionFunction(getCalleeName(Call)))
      return SmallVector<const Expr *, 2>(Call->arguments());
  }
  return {};
}

} // namespace

double HalfType::largest() const {
  return APFloat::getLargest(*Format).convertToDouble();
}

double HalfType::smallest() const {
  return APFloat::getSmallest(*Format).convertToDouble();
}

APFloat HalfType::round(double Value, RoundingMode Mode) const {
  APFloat Result(Value);
  bool Inexact;
  Result.convert(*Format, Mode, &Inexact);
  return Result;
}

QualType getElementType(QualType Type) {
  if (const auto *Vector = dyn_cast<VectorType>(Type.getCanonicalType()))
    return Vector->getElementType();
  if (const auto *Matrix = dyn_cast<MatrixType>(Type.getCanonicalType()))
    return Matrix->getElementType();
  if (const auto *Complex = dyn_cast<ComplexType>(Type.getCanonicalType()))
    return Complex->getElementType();
  return Type;
}

std::optional<HalfType> getHalfType(QualType Type, const ASTContext &Ctx) {
  if (Type.isNull())
    return std::nullopt;
  QualType Element = getElementType(Type).getCanonicalType();
  if (const auto *Builtin = dyn_cast<BuiltinType>(Element)) {
    const LangOptions &Lang = Ctx.getLangOpts();
    if (Builtin->getKind() == BuiltinType::Float16)
      return HalfType{Lang.HLSL ? "min16float" : "_Float16",
                      &APFloat::IEEEhalf(), false};
    if (Builtin->getKind() == BuiltinType::BFloat16)
      return HalfType{"__bf16", &APFloat::BFloat(), false};
    // HLSL's half has 32 bits unless 16-bit types are enabled.
    if (Builtin->getKind() == BuiltinType::Half &&
        (!Lang.HLSL || Lang.NativeHalfType))
      return HalfType{Lang.Half ? "half" : "__fp16", &APFloat::IEEEhalf(),
                      false};
    if (Builtin->getKind() == BuiltinType::SveFloat16)
      return HalfType{"svfloat16_t", &APFloat::IEEEhalf(), false};
    if (Builtin->getKind() == BuiltinType::SveBFloat16)
      return HalfType{"svbfloat16_t", &APFloat::BFloat(), false};
  } else if (isa<RecordType>(Element)) {
    if (std::optional<LibraryType> Class = getLibraryType(Type))
      return HalfType{Class->Name, Class->Format, true};
  }
  return std::nullopt;
}

std::optional<HalfType> getBitsType(QualType Type) {
  if (Type.isNull() || !Type->isIntegerType())
    return std::nullopt;
  if (std::optional<LibraryType> Bits = getLibraryType(Type))
    return HalfType{Bits->Name, Bits->Format, false};
  return std::nullopt;
}

std::optional<Conversion> matchConverter(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  const FunctionDecl *Callee = Call ? Call->getDirectCallee() : nullptr;
  if (!Callee || Call->getNumArgs() == 0 || isa<CXXOperatorCallExpr>(Call))
    return std::nullopt;
  std::optional<Converter> Found = getConverter(*Callee);
  if (!Found)
    Found = getIntrinsicConverter(getCalleeName(Call));
  if (!Found)
    return std::nullopt;
  const Expr *Operand = Call->getArg(0);
  // _cvtss_sh pads its operand to a vector.
  if (const auto *Padded =
          dyn_cast<CompoundLiteralExpr>(Operand->IgnoreImpCasts());
      Padded && Callee->getASTContext().getSourceManager().isInSystemMacro(
                    Padded->getLParenLoc()))
    if (const auto *Lanes = dyn_cast<InitListExpr>(Padded->getInitializer());
        Lanes && Lanes->getNumInits() != 0)
      Operand = Lanes->getInit(0);
  HalfType Type{"", Found->Format, false};
  Type.Name = Type.isBFloat() ? "bfloat16" : "half";
  if (std::optional<LibraryType> Named =
          getLibraryType(Found->Narrows ? E->getType() : Operand->getType());
      Named && Named->Format == Type.Format)
    Type.Name = Named->Name;
  return Conversion{Type, Found->Narrows, Operand};
}

std::optional<Narrowing> matchNarrowing(const Expr *E, const ASTContext &Ctx) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && Ctx.getLangOpts().HLSL && Call->getNumArgs() == 1 &&
      getCalleeName(Call).ends_with("f32tof16"))
    return Narrowing{{"half", &APFloat::IEEEhalf(), false},
                     {Call->getArg(0)},
                     RoundingMode::Dynamic};
  if (std::optional<Conversion> Converts = matchConverter(E);
      Converts && Converts->Narrows)
    return Narrowing{
        Converts->Type, {Converts->Operand}, getRoundingMode(Call, Ctx)};
  std::optional<HalfType> To = getHalfType(E->getType(), Ctx);
  if (!To)
    return std::nullopt;
  Narrowing Result{*To, getConvertedOperands(E)};
  if (Call)
    Result.Mode = getRoundingMode(Call, Ctx);
  // As in __float22half2_rn(make_float2(x, y)).
  if (Result.Sources.size() == 1)
    if (const auto *Pair = dyn_cast<CallExpr>(
            Result.Sources[0]->IgnoreUnlessSpelledInSource());
        Pair && getCalleeName(Pair) == "make_float2")
      Result.Sources.assign(Pair->arg_begin(), Pair->arg_end());
  // As in hip_bfloat16(x, hip_bfloat16::truncate).
  if (Result.Sources.size() == 2 &&
      Result.Sources[1]->getType()->isEnumeralType())
    Result.Mode = RoundingMode::TowardZero;
  llvm::erase_if(Result.Sources, [](const Expr *Source) {
    QualType Element = getElementType(Source->getType());
    return !Element->isArithmeticType() || Element->isEnumeralType();
  });
  if (Result.Sources.empty())
    return std::nullopt;
  return Result;
}

const Expr *unwrap(const Expr *E, const ASTContext &Ctx) {
  if (const Expr *Inner = E->IgnoreParens()->IgnoreImplicit(); Inner != E)
    return Inner;
  if (const auto *Cast = dyn_cast<CastExpr>(E))
    return Cast->getSubExpr();
  if (const auto *Call = dyn_cast<CXXMemberCallExpr>(E)) {
    const Expr *Object = Call->getImplicitObjectArgument();
    bool Converts = isa_and_nonnull<CXXConversionDecl>(Call->getMethodDecl());
    return Converts && getHalfType(Object->getType(), Ctx) ? Object : nullptr;
  }
  // _cvtss_sh takes the first lane.
  if (const auto *Lane = dyn_cast<ArraySubscriptExpr>(E))
    return matchConverter(Lane->getBase()->IgnoreParenCasts()) ? Lane->getBase()
                                                               : nullptr;
  if (std::optional<Conversion> Call = matchConverter(E))
    return Call->Operand;
  if (isa<CXXOperatorCallExpr>(E) ||
      (isa<CXXConstructExpr>(E) && !getHalfType(E->getType(), Ctx)))
    return nullptr;
  SmallVector<const Expr *, 2> Operands = getConvertedOperands(E);
  return Operands.size() == 1 ? Operands.front() : nullptr;
}

const Expr *ignoreConversions(const Expr *E, const ASTContext &Ctx) {
  while (const Expr *Inner = unwrap(E, Ctx))
    E = Inner;
  return E;
}

StringRef getCalleeName(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

} // namespace f16
