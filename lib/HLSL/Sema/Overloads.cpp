//===- Overloads.cpp - Choosing among overloads as DXC does ---------------===//
//
// Clang wants a candidate that is best in every argument, so it refuses
// f(v3, 1.0) for f(float, float) and f(float3, float3). DXC adds up costs.
//
// Sema has no hook here. So an overloaded f gains an "arbiter", a template that
// takes any arguments and returns `__best_f<Arguments...>::type`. That type is
// valid only if the call would be ambiguous, and each call of the arbiter is
// later replaced.
//
//===----------------------------------------------------------------------===//

#include "Sema.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Overload.h"
#include "clang/Sema/Sema.h"
#include "llvm/Support/FormatVariadic.h"

using namespace clang;

namespace f16::hlsl {
namespace {

constexpr llvm::StringLiteral Prefix = "__best_", Pack = "__f16_any";

/// One step outweighs any number of those before it.
enum Step { Untyped, Spread, Widen, Resign, ToFloat, Narrow, Truncate };
uint64_t cost(Step Kind) { return uint64_t(1) << (8 * Kind); }

unsigned countLanes(QualType T) {
  if (const auto *Vector = T->getAs<VectorType>())
    return Vector->getNumElements();
  std::optional<MatrixShape> Matrix = getMatrixShape(T);
  return Matrix ? Matrix->Rows * Matrix->Columns : 1;
}

uint64_t getCost(Sema &S, const Expr &Argument, QualType Parameter) {
  unsigned Have = countLanes(Argument.getType()), Want = countLanes(Parameter);
  uint64_t Shape = Have > Want   ? cost(Truncate)
                   : Have < Want ? cost(Spread)
                                 : 0;
  QualType From = getLaneType(Argument.getType()), To = getLaneType(Parameter);
  if (S.Context.hasSameType(From, To) || !From->isArithmeticType() ||
      !To->isArithmeticType())
    return Shape;
  bool LosesKind =
      To->isBooleanType() || (From->isFloatingType() && !To->isFloatingType());
  if (LosesKind)
    return Shape + cost(Narrow);
  if (isLiteral(Argument, S))
    return Shape + cost(Untyped) *
                       (From->isFloatingType() == To->isFloatingType() ? 1 : 2);
  if (From->isFloatingType() != To->isFloatingType())
    return Shape + cost(ToFloat);
  uint64_t Before = S.Context.getTypeSize(From),
           After = S.Context.getTypeSize(To);
  // Without 16-bit types a half is as wide as a float, but still ranks lower.
  if (After < Before || (To->isHalfType() && !From->isHalfType()))
    return Shape + cost(Narrow);
  return Shape + cost(From->isSignedIntegerType() == To->isSignedIntegerType()
                          ? Widen
                          : Resign);
}

struct Verdict {
  bool AmbiguousInClang = false;
  /// All of the lowest cost.
  SmallVector<FunctionDecl *, 2> Best;
};

Verdict judge(Sema &S, DeclContext &Scope, DeclarationName Name,
              ArrayRef<Expr *> Arguments) {
  OverloadCandidateSet Candidates({}, OverloadCandidateSet::CSK_Normal);
  for (NamedDecl *D : Scope.getRedeclContext()->lookup(Name)) {
    auto Found = DeclAccessPair::make(D, AS_none);
    if (auto *Function = dyn_cast<FunctionDecl>(D))
      S.AddOverloadCandidate(Function, Found, Arguments, Candidates);
    else if (auto *Template = dyn_cast<FunctionTemplateDecl>(D);
             Template && !isArbiter(*Template))
      S.AddTemplateOverloadCandidate(Template, Found, nullptr, Arguments,
                                     Candidates);
  }
  Verdict Result;
  OverloadCandidateSet::iterator Unused;
  Result.AmbiguousInClang =
      Candidates.BestViableFunction(S, {}, Unused) == OR_Ambiguous;
  uint64_t Lowest = UINT64_MAX;
  for (const OverloadCandidate &Candidate : Candidates) {
    if (!Candidate.Viable)
      continue;
    uint64_t Sum = 0;
    for (auto [Argument, Parameter] :
         llvm::zip(Arguments, Candidate.Function->parameters()))
      Sum += getCost(S, *Argument, Parameter->getType().getNonReferenceType());
    if (Sum < Lowest)
      Result.Best.clear();
    Lowest = std::min(Lowest, Sum);
    if (Sum == Lowest)
      Result.Best.push_back(Candidate.Function);
  }
  return Result;
}

} // namespace

std::string declareArbiter(StringRef Name) {
  // No function can return a function.
  return llvm::formatv(
      "template <class...> struct {1}{0} {{ using type = void(); };"
      "template <class... {2}> typename {1}{0}<{2}...>::type {0}({2}...);",
      Name, Prefix, Pack);
}

bool isArbiter(const FunctionTemplateDecl &Template) {
  const TemplateParameterList &Parameters = *Template.getTemplateParameters();
  return Parameters.size() == 1 && Parameters.getParam(0)->getName() == Pack;
}

void prepareArbiter(Sema &S, ClassTemplateSpecializationDecl &Class) {
  StringRef Name = Class.getName();
  if (!Name.consume_front(Prefix))
    return;
  ASTContext &Ctx = S.Context;
  SmallVector<Expr *, 4> Arguments;
  for (const TemplateArgument &T : Class.getTemplateArgs()[0].pack_elements())
    Arguments.push_back(new (Ctx) OpaqueValueExpr(Class.getLocation(),
                                                  T.getAsType(), VK_LValue));
  // Literals are not known yet, and may still settle a tie.
  Verdict Result =
      judge(S, *Class.getDeclContext(), &Ctx.Idents.get(Name), Arguments);
  if (Result.AmbiguousInClang)
    Class.lookup(&Ctx.Idents.get("type"))
        .find_first<TypeAliasDecl>()
        ->setTypeSourceInfo(
            Ctx.getTrivialTypeSourceInfo(Result.Best[0]->getReturnType()));
}

Expr *arbitrate(Sema &S, CallExpr &Call, MutableArrayRef<Expr *> Arguments) {
  FunctionDecl &Arbiter = *Call.getDirectCallee();
  SourceLocation Loc = Call.getExprLoc();
  Verdict Result =
      judge(S, *Arbiter.getDeclContext(), Arbiter.getDeclName(), Arguments);
  if (Result.Best.size() == 1) {
    FunctionDecl *Best = Result.Best[0];
    return S
        .BuildCallExpr(
            nullptr, S.BuildDeclRefExpr(Best, Best->getType(), VK_LValue, Loc),
            Loc, Arguments, Call.getRParenLoc())
        .get();
  }
  S.Diag(Loc, diag::err_ovl_ambiguous_call) << Arbiter.getDeclName();
  for (FunctionDecl *Candidate : Result.Best)
    S.NoteOverloadCandidate(Candidate, Candidate);
  return nullptr;
}

} // namespace f16::hlsl
