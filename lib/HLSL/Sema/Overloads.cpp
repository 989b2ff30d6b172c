//===- Overloads.cpp - Choosing among overloads as DXC does ---------------===//
//
// C++ wants a candidate that is best in every argument, so it refuses
// f(v3, 1.0) for f(float, float) and f(float3, float3). DXC adds up costs.
//
//===----------------------------------------------------------------------===//

#include "Expressions.h"
#include "Types.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Overload.h"
#include "clang/Sema/Template.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace f16::hlsl {
namespace {

/// A lane goes up to the type that it shares with the parameter, and then down
/// to the parameter's. One step outweighs any number of those above it here.
namespace cost {
constexpr uint64_t Step = 1 << 7;
constexpr uint64_t Spread = 1, PromotionUp = Spread * Step * Step,
                   SignDown = PromotionUp * Step, SignUp = SignDown * Step,
                   CastDown = SignUp * Step, CastUp = CastDown * Step,
                   Truncation = CastUp * Step;
} // namespace cost

/// Orders the floating types, and the integers, by what they hold.
unsigned getRank(const ASTContext &Ctx, QualType Lane) {
  return Ctx.getTypeSize(Lane) - (isWideHalf(Lane) || Lane->isFloat16Type());
}

enum class Change { None, Promotion, Sign, Cast };

Change classify(const ASTContext &Ctx, QualType From, QualType To) {
  if (From == To)
    return Change::None;
  auto IsNumber = [](QualType Lane) {
    return !Lane->isBooleanType() && !Lane->isEnumeralType();
  };
  if (!IsNumber(From) || !IsNumber(To) ||
      From->isFloatingType() != To->isFloatingType())
    return Change::Cast;
  bool Minimum = hasMinimumPrecision(From) || hasMinimumPrecision(To);
  if (isLiteral(From))
    return Minimum ? Change::Cast : Change::None;
  if (Minimum && From->isUnsignedIntegerType() != To->isUnsignedIntegerType())
    return Change::Cast;
  unsigned Before = getRank(Ctx, From), After = getRank(Ctx, To);
  return Before < After                ? Change::Promotion
         : Before == After && !Minimum ? Change::Sign
                                       : Change::Cast;
}

/// Empty if there is no such conversion.
std::optional<uint64_t> getCost(const ASTContext &Ctx, Numeric From,
                                Numeric To) {
  if (!converts(From.Form, To.Form) ||
      (To.Lane->isEnumeralType() && From.Lane != To.Lane))
    return std::nullopt;
  unsigned Have = From.Form.count(), Want = To.Form.count();
  uint64_t Sum = Have < Want   ? cost::Spread
                 : Have > Want ? cost::Truncation
                               : 0;
  QualType Common = getCommonLane(Ctx, From.Lane, To.Lane);
  Change Up = classify(Ctx, From.Lane, Common),
         Down = classify(Ctx, Common, To.Lane);
  Sum += Up == Change::Promotion ? cost::PromotionUp
         : Up == Change::Sign    ? cost::SignUp
         : Up == Change::Cast    ? cost::CastUp
                                 : 0;
  return Sum + (Down == Change::None   ? 0
                : Down == Change::Sign ? cost::SignDown
                                       : cost::CastDown);
}

std::optional<uint64_t> getCost(Sema &S, Expr *Argument,
                                const ParmVarDecl &Parameter) {
  ASTContext &Ctx = S.Context;
  QualType T = Parameter.getType().getNonReferenceType();
  std::optional<Numeric> Outer = getNumeric(Argument), Inner = getNumeric(T);
  if (!Outer || !Inner) {
    if (Ctx.hasSameUnqualifiedType(Argument->getType(), T))
      return 0;
    if (S.TryImplicitConversion(Argument, T, /*SuppressUserConversions=*/false,
                                Sema::AllowedExplicit::None,
                                /*InOverloadResolution=*/true, /*CStyle=*/false,
                                /*AllowObjCWritebackConversion=*/false)
            .isBad())
      return std::nullopt;
    return T->isArrayType() ? 0 : cost::CastDown;
  }
  const auto *Direction = Parameter.getAttr<HLSLParamModifierAttr>();
  std::optional<uint64_t> In = 0, Out = 0;
  if (!Direction || Direction->isAnyIn())
    In = getCost(Ctx, *Outer, *Inner);
  if (Direction && Direction->isAnyOut())
    Out = getCost(Ctx, *Inner, *Outer);
  return In && Out ? std::optional(*In + *Out) : std::nullopt;
}

std::optional<uint64_t> getCost(Sema &S, const FunctionDecl &Function,
                                MultiExprArg Arguments) {
  if (Arguments.size() < Function.getMinRequiredArguments() ||
      (Arguments.size() > Function.getNumParams() && !Function.isVariadic()))
    return std::nullopt;
  uint64_t Sum = 0;
  for (auto [Argument, Parameter] :
       llvm::zip(Arguments, Function.parameters())) {
    std::optional<uint64_t> One = getCost(S, Argument, *Parameter);
    if (!One)
      return std::nullopt;
    Sum += *One;
  }
  return Sum;
}

/// \p Arguments with stand-ins for the literals, in the types that those have
/// when nothing gives them one. For a resource's method that is uint, which
/// makes InterlockedMin(0, 5) unsigned.
SmallVector<Expr *> withDefaultTypes(Sema &S, MultiExprArg Arguments,
                                     bool PreferUnsigned) {
  ASTContext &Ctx = S.Context;
  SmallVector<Expr *> Typed(Arguments);
  for (Expr *&E : Typed) {
    Expr *Written = std::exchange(E, standInForLiteral(S, E));
    if (!PreferUnsigned || E == Written || E->getType() != Ctx.IntTy)
      continue;
    if (std::optional<APValue> Value = evaluate(S, Written);
        !Value || !Value->getInt().isNegative())
      E->setType(Ctx.UnsignedIntTy);
  }
  return Typed;
}

/// Null if \p Template has no instance for such arguments.
FunctionDecl *deduce(Sema &S, FunctionTemplateDecl &Template,
                     TemplateArgumentListInfo *TemplateArguments,
                     MultiExprArg Arguments, SourceLocation Loc) {
  bool OfResource =
      isa<CXXMethodDecl>(Template.getTemplatedDecl()) && isFromHeader(Template);
  sema::TemplateDeductionInfo Info(Loc);
  FunctionDecl *Instance = nullptr;
  TemplateDeductionResult Result = S.DeduceTemplateArguments(
      &Template, TemplateArguments, withDefaultTypes(S, Arguments, OfResource),
      Instance, Info, /*PartialOverloading=*/false,
      /*AggregateDeductionCandidate=*/false, /*PartialOrdering=*/false,
      QualType(), Expr::Classification(),
      /*ForOverloadSetAddressResolution=*/false,
      [](ArrayRef<QualType>, bool) { return false; });
  return Result == TemplateDeductionResult::Success ? Instance : nullptr;
}

/// Keeps those of \p Candidates to which \p Measure gives the least, and none
/// to which it gives nothing.
void keepLeast(
    SmallVectorImpl<Candidate> &Candidates,
    llvm::function_ref<std::optional<uint64_t>(const FunctionDecl &)> Measure) {
  SmallVector<Candidate, 1> Least;
  uint64_t Lowest = UINT64_MAX;
  for (const Candidate &One : Candidates) {
    std::optional<uint64_t> Value = Measure(*One.Function);
    if (!Value || *Value > Lowest)
      continue;
    if (std::exchange(Lowest, *Value) != *Value)
      Least.clear();
    Least.push_back(One);
  }
  Candidates = std::move(Least);
}

/// DXC refuses a tie. The rules of C++ settle most of them.
void breakTie(Sema &S, SmallVectorImpl<Candidate> &Tied, const Expr *Object,
              MultiExprArg Arguments, SourceLocation Loc) {
  SmallVector<Expr *> Typed = withDefaultTypes(S, Arguments, false);
  keepLeast(Tied, [&](const FunctionDecl &F) { return getCost(S, F, Typed); });
  keepLeast(Tied, [&](const FunctionDecl &F) {
    // A scalar and a vector of one lane cost the same.
    return llvm::count_if(llvm::zip(Typed, F.parameters()), [&](auto Pair) {
      return !S.Context.hasSameUnqualifiedType(
          std::get<0>(Pair)->getType(),
          std::get<1>(Pair)->getType().getNonReferenceType());
    });
  });
  keepLeast(Tied, [&](const FunctionDecl &F) {
    const auto *Method = dyn_cast<CXXMethodDecl>(&F);
    return Method && Object &&
           Method->isConst() != Object->getType().isConstQualified();
  });
  keepLeast(Tied,
            [](const FunctionDecl &F) { return !!F.getPrimaryTemplate(); });
  keepLeast(Tied, [&](const FunctionDecl &F) {
    FunctionTemplateDecl *Mine = F.getPrimaryTemplate();
    return llvm::count_if(Tied, [&](const Candidate &Other) {
      FunctionTemplateDecl *Its = Other.Function->getPrimaryTemplate();
      return Mine && Its != Mine &&
             S.getMoreSpecializedTemplate(Mine, Its, Loc, TPOC_Call,
                                          Arguments.size()) != Mine;
    });
  });
}

} // namespace

SmallVector<Candidate, 1>
findBestOverloads(Sema &S, const UnresolvedSetImpl &Overloads,
                  TemplateArgumentListInfo *TemplateArguments,
                  const Expr *Object, MultiExprArg Arguments,
                  SourceLocation Loc) {
  SmallVector<Candidate, 1> Best;
  llvm::SmallPtrSet<const Decl *, 8> Seen;
  for (DeclAccessPair Found : Overloads.pairs()) {
    NamedDecl *D = Found->getUnderlyingDecl();
    if (!Seen.insert(D->getCanonicalDecl()).second || isGeneric(*D))
      continue;
    FunctionDecl *Function =
        TemplateArguments ? nullptr : dyn_cast<FunctionDecl>(D);
    if (auto *Template = dyn_cast<FunctionTemplateDecl>(D))
      Function = deduce(S, *Template, TemplateArguments, Arguments, Loc);
    if (Function)
      Best.push_back({Function, Found});
  }
  keepLeast(Best,
            [&](const FunctionDecl &F) { return getCost(S, F, Arguments); });
  if (Best.size() > 1)
    breakTie(S, Best, Object, Arguments, Loc);
  return Best;
}

} // namespace f16::hlsl
