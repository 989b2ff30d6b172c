//===- HalfValues.cpp - 16-bit types, conversions and operations ----------===//

#include "HalfValues.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/Format.h"

using namespace clang;
using llvm::APFloat;
using llvm::RoundingMode;

namespace f16 {
namespace {

constexpr llvm::StringLiteral HalfClasses[] = {"__half", "__half2"};
constexpr llvm::StringLiteral BFloatClasses[] = {
    "__nv_bfloat16", "__nv_bfloat162", "__hip_bfloat16", "__hip_bfloat162",
    "hip_bfloat16"};

double toDouble(APFloat Value) {
  bool Inexact;
  // Towards zero, so that a finite long double stays finite.
  Value.convert(APFloat::IEEEdouble(), RoundingMode::TowardZero, &Inexact);
  return Value.convertToDouble();
}

/// __float2half, __floats2bfloat162_rn, __half2float and their relatives.
bool isConversionFunction(StringRef Name) {
  return (Name.starts_with("__") &&
          (Name.contains("2half") || Name.contains("2bfloat16") ||
           Name.contains("2float")) &&
          !Name.contains("_as_")) ||
         Name == "round_to_bfloat16";
}

RoundingMode getRoundingMode(StringRef Name) {
  return llvm::StringSwitch<RoundingMode>(Name)
      .EndsWith("_rz", RoundingMode::TowardZero)
      .EndsWith("_rd", RoundingMode::TowardNegative)
      .EndsWith("_ru", RoundingMode::TowardPositive)
      .Default(RoundingMode::NearestTiesToEven);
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
    return SmallVector<const Expr *, 2>(Construct->arguments());
  } else if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(E)) {
    if (Operator->getOperator() == OO_Equal)
      return {Operator->getArg(1)};
  } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
    if (isConversionFunction(getCalleeName(Call)))
      return SmallVector<const Expr *, 2>(Call->arguments());
  }
  return {};
}

/// What \p E wraps without computing anything but a conversion, or null.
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
  if (isa<CXXOperatorCallExpr>(E) ||
      (isa<CXXConstructExpr>(E) && !getHalfType(E->getType(), Ctx)))
    return nullptr;
  SmallVector<const Expr *, 2> Operands = getConvertedOperands(E);
  return Operands.size() == 1 ? Operands.front() : nullptr;
}

std::optional<Operation> matchFunction(const CallExpr *Call) {
  StringRef Name = getCalleeName(Call);
  Name.consume_front("__builtin_");
  Name.consume_front("elementwise_");
  bool MayContract = !Name.consume_back("_rn");
  // A saturating sum is still a sum.
  Name.consume_back("_sat");
  Name.consume_back("2");
  if (Call->getNumArgs() == 3 &&
      llvm::is_contained({"__hfma", "fma", "fmaf", "fmaf16", "mad"}, Name))
    return Operation{BO_Add, Call->getArg(2), nullptr, false};
  auto Kind = llvm::StringSwitch<std::optional<BinaryOperatorKind>>(Name)
                  .Case("__hadd", BO_Add)
                  .Case("__hsub", BO_Sub)
                  .Case("__hmul", BO_Mul)
                  .Case("__hlt", BO_LT)
                  .Case("__hle", BO_LE)
                  .Case("__hgt", BO_GT)
                  .Case("__hge", BO_GE)
                  .Case("__hne", BO_NE)
                  .Default(std::nullopt);
  if (!Kind || Call->getNumArgs() != 2)
    return std::nullopt;
  return Operation{*Kind, Call->getArg(0), Call->getArg(1), MayContract};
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
  } else if (const auto *Record = dyn_cast<RecordType>(Element)) {
    const IdentifierInfo *Name = Record->getDecl()->getIdentifier();
    if (Name && llvm::is_contained(HalfClasses, Name->getName()))
      return HalfType{Name->getName(), &APFloat::IEEEhalf(), true};
    if (Name && llvm::is_contained(BFloatClasses, Name->getName()))
      return HalfType{Name->getName(), &APFloat::BFloat(), true};
  }
  return std::nullopt;
}

std::optional<Narrowing> matchNarrowing(const Expr *E, const ASTContext &Ctx) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (Call && Ctx.getLangOpts().HLSL && Call->getNumArgs() == 1 &&
      getCalleeName(Call).ends_with("f32tof16"))
    return Narrowing{{"half", &APFloat::IEEEhalf(), false},
                     {Call->getArg(0)},
                     RoundingMode::Dynamic};
  std::optional<HalfType> To = getHalfType(E->getType(), Ctx);
  if (!To)
    return std::nullopt;
  Narrowing Result{*To, getConvertedOperands(E)};
  if (Call)
    Result.Mode = getRoundingMode(getCalleeName(Call));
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

const Expr *ignoreConversions(const Expr *E, const ASTContext &Ctx) {
  while (const Expr *Inner = unwrap(E, Ctx))
    E = Inner;
  return E;
}

std::optional<Operation> matchOperation(const Expr *E) {
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return Operation{Binary->getOpcode(), Binary->getLHS(), Binary->getRHS()};
  if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
    if (!Unary->isIncrementDecrementOp())
      return std::nullopt;
    return Operation{Unary->isIncrementOp() ? BO_AddAssign : BO_SubAssign,
                     Unary->getSubExpr(), nullptr};
  }
  if (const auto *Call = dyn_cast<CXXOperatorCallExpr>(E)) {
    OverloadedOperatorKind Kind = Call->getOperator();
    if (Kind == OO_PlusPlus || Kind == OO_MinusMinus)
      return Operation{Kind == OO_PlusPlus ? BO_AddAssign : BO_SubAssign,
                       Call->getArg(0), nullptr};
    if (!Call->isInfixBinaryOp())
      return std::nullopt;
    return Operation{BinaryOperator::getOverloadedOpcode(Kind), Call->getArg(0),
                     Call->getArg(1)};
  }
  if (const auto *Call = dyn_cast<CallExpr>(E))
    return matchFunction(Call);
  return std::nullopt;
}

SmallVector<double, 4> evaluateLanes(const Expr *E, const ASTContext &Ctx) {
  Expr::EvalResult Result;
  if (E->isValueDependent() || E->isTypeDependent() ||
      !getElementType(E->getType())->isRealType() ||
      !E->EvaluateAsRValue(Result, Ctx) || Result.HasSideEffects)
    return {};
  const APValue &Value = Result.Val;
  SmallVector<double, 4> Lanes;
  for (unsigned I = 0, N = Value.isVector() ? Value.getVectorLength() : 1;
       I != N; ++I) {
    const APValue &Lane = Value.isVector() ? Value.getVectorElt(I) : Value;
    if (Lane.isFloat())
      Lanes.push_back(toDouble(Lane.getFloat()));
    else if (Lane.isInt())
      Lanes.push_back(Lane.getInt().roundToDouble(Lane.getInt().isSigned()));
  }
  return Lanes;
}

std::optional<double> evaluateNumber(const Expr *E, const ASTContext &Ctx) {
  // A constant may be initialised with itself.
  constexpr unsigned MaxSteps = 64;
  std::optional<HalfType> RoundTo;
  for (unsigned Step = 0; E && Step != MaxSteps; ++Step) {
    if (SmallVector<double, 4> Lanes = evaluateLanes(E, Ctx); Lanes.size() == 1)
      return RoundTo ? RoundTo->round(Lanes[0]).convertToDouble() : Lanes[0];
    std::optional<HalfType> Type = getHalfType(E->getType(), Ctx);
    if (Type)
      RoundTo = Type;
    const auto *Name = dyn_cast<DeclRefExpr>(E);
    const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Var && Type && Var->getType().isConstQualified() &&
        !isa<ParmVarDecl>(Var))
      E = Var->getAnyInitializer();
    else
      E = unwrap(E, Ctx);
  }
  return std::nullopt;
}

StringRef getCalleeName(const CallExpr *Call) {
  const FunctionDecl *Callee = Call->getDirectCallee();
  return Callee && Callee->getIdentifier() ? Callee->getName() : "";
}

std::string formatNumber(double Value, int Digits) {
  std::string Text;
  llvm::raw_string_ostream(Text) << llvm::format("%.*g", Digits, Value);
  return Text;
}

} // namespace f16
