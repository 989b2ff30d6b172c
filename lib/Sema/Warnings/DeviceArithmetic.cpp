//===- DeviceArithmetic.cpp - -Wf16-double-promotion and -divergence ------===//

#include "Warnings.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Basic/TargetInfo.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace f16 {
namespace {

/// Clang also puts lambdas and constexpr functions on both sides, unasked.
template <typename Attribute> bool isWritten(const Decl *D) {
  return llvm::any_of(D->specific_attrs<Attribute>(),
                      [](const Attr *A) { return !A->isImplicit(); });
}

struct Sides {
  bool Host, Device;
};

/// Where the author means \p D to run.
Sides getSides(const Decl *D) {
  bool Host = isWritten<CUDAHostAttr>(D);
  bool Device = isWritten<CUDADeviceAttr>(D) || D->hasAttr<CUDAGlobalAttr>();
  const auto *Method = dyn_cast<CXXMethodDecl>(D);
  if (!Host && !Device && Method && isLambdaCallOperator(Method))
    return getSides(cast<Decl>(Method->getParent()->getDeclContext()));
  return {Host || !Device, Device};
}

bool isDeviceCode(const Decl *D, const ASTContext &Ctx) {
  if (!isa<FunctionDecl>(D))
    return false;
  if (Ctx.getLangOpts().CUDA)
    return getSides(D).Device;
  return Ctx.getLangOpts().HLSL || Ctx.getTargetInfo().getTriple().isGPU();
}

bool isArithmetic(BinaryOperatorKind Kind) {
  return llvm::is_contained({BO_Add, BO_Sub, BO_Mul, BO_Div},
                            withoutAssignment(Kind));
}

bool isDouble(QualType Type) {
  return getElementType(Type)->isSpecificBuiltinType(BuiltinType::Double);
}

/// \p E without the parentheses and signs around it.
const Expr *ignoreSigns(const Expr *E) {
  const auto *Unary = dyn_cast<UnaryOperator>(E->IgnoreParens());
  if (Unary &&
      (Unary->getOpcode() == UO_Minus || Unary->getOpcode() == UO_Plus))
    return ignoreSigns(Unary->getSubExpr());
  return E->IgnoreParens();
}

/// Collects the double literals of \p E, and says whether it has only literals.
bool findLiterals(const Expr *E,
                  SmallVectorImpl<const FloatingLiteral *> &Found) {
  E = ignoreSigns(E->IgnoreImpCasts());
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return isArithmetic(Binary->getOpcode()) &&
           findLiterals(Binary->getRHS(), Found) &&
           findLiterals(Binary->getLHS(), Found);
  if (isa<FloatingLiteral>(E) && isDouble(E->getType()))
    Found.push_back(cast<FloatingLiteral>(E));
  return isa<FloatingLiteral, IntegerLiteral>(E);
}

/// Whether the double that \p At computes is converted to something else, so
/// that nobody wanted a double.
bool isNarrowedAgain(const Site &At, const ASTContext &Ctx) {
  if (isa<CompoundAssignOperator>(At.Node))
    return true;
  for (const Stmt *Parent : llvm::reverse(At.Parents)) {
    const auto *E = dyn_cast<Expr>(Parent);
    if (!E || (isa<CallExpr>(E) && !matchNarrowing(E, Ctx)))
      return false;
    if (!isDouble(E->getType()))
      return !isa<InitListExpr>(E) &&
             (!isa<CXXConstructExpr>(E) || matchNarrowing(E, Ctx));
  }
  return false;
}

/// The replacement of \p Literal by the same digits as a float.
FixItHint makeFloat(const FloatingLiteral *Literal, const Site &At,
                    WarningContext &C) {
  StringRef Text = Lexer::getSourceText(
      CharSourceRange::getTokenRange(Literal->getSourceRange()),
      C.AST.getSourceManager(), C.AST.getLangOpts());
  auto Narrow = static_cast<float>(Literal->getValueAsApproximateDouble());
  if (!std::isnormal(Narrow) && !Literal->getValue().isZero())
    return {};
  return C.replace(At, Literal->getSourceRange(),
                   (Text.rtrim("lL") + "f").str());
}

/// Whether \p Target evaluates \p Type in float from one operation to the next.
bool hasExcessPrecision(QualType Type, const TargetInfo &Target,
                        const LangOptions &Lang) {
  if (getElementType(Type)->isBFloat16Type())
    return !Target.hasFullBFloat16Type() &&
           Lang.getBFloat16ExcessPrecision() != LangOptions::FPP_None;
  return !Target.hasFastHalfType() &&
         Lang.getFloat16ExcessPrecision() != LangOptions::FPP_None;
}

/// The arithmetic that gives \p Operand, if nothing rounds it on the way.
std::optional<Operation> getInnerOperation(const Expr *Operand, bool IsClass,
                                           const ASTContext &Ctx) {
  if (!Operand)
    return std::nullopt;
  const Expr *Inner =
      IsClass ? ignoreConversions(Operand, Ctx) : ignoreSigns(Operand);
  std::optional<Operation> Op = matchOperation(Inner);
  if (!Op || !isArithmetic(Op->Kind) || !getHalfType(Inner->getType(), Ctx) ||
      BinaryOperator::isAssignmentOp(Op->Kind) ||
      (!IsClass && !isa<BinaryOperator>(Inner)))
    return std::nullopt;
  return Op;
}

/// Whether a larger expression around \p At has had the warning, or will.
bool isPartOfChain(const Site &At) {
  for (const Stmt *Parent : llvm::reverse(At.Parents)) {
    if (const auto *Binary = dyn_cast<BinaryOperator>(Parent))
      return isArithmetic(Binary->getOpcode());
    if (!isa<ParenExpr, UnaryOperator>(Parent))
      break;
  }
  return false;
}

/// In the order of the message's %select.
enum class Difference { HostIsWider, DeviceIsWider, DeviceFuses };

std::optional<Difference> findDifference(const Site &At, const Expr *E,
                                         const Operation &Op, bool IsClass,
                                         const ASTContext &Ctx) {
  std::optional<Operation> Inner[] = {
      getInnerOperation(Op.Left, IsClass, Ctx),
      getInnerOperation(Op.Right, IsClass, Ctx)};
  bool CanFuse = Op.MayContract &&
                 BinaryOperator::isAdditiveOp(withoutAssignment(Op.Kind)) &&
                 llvm::any_of(Inner, [](const auto &I) {
                   return I && I->Kind == BO_Mul && I->MayContract;
                 });
  const LangOptions &Lang = Ctx.getLangOpts();
  CanFuse &= E->getFPFeaturesInEffect(Lang).getFPContractMode() !=
             LangOptions::FPM_Off;
  if (IsClass)
    return CanFuse ? std::optional(Difference::DeviceFuses) : std::nullopt;
  if (!isa<BinaryOperator>(E) || (!Inner[0] && !Inner[1]))
    return std::nullopt;

  const TargetInfo *Host = &Ctx.getTargetInfo(),
                   *Device = Ctx.getAuxTargetInfo();
  if (!Device)
    return std::nullopt;
  if (Lang.CUDAIsDevice)
    std::swap(Host, Device);
  bool HostIsWide = hasExcessPrecision(E->getType(), *Host, Lang);
  if (HostIsWide != hasExcessPrecision(E->getType(), *Device, Lang)) {
    if (isPartOfChain(At))
      return std::nullopt;
    return HostIsWide ? Difference::HostIsWider : Difference::DeviceIsWider;
  }
  // A host with 16-bit instructions fuses as well.
  if (CanFuse && !HostIsWide && !Host->hasFastHalfType())
    return Difference::DeviceFuses;
  return std::nullopt;
}

} // namespace

void checkDoublePromotion(const Site &At, const Expr *E, WarningContext &C) {
  const auto *Binary = dyn_cast<BinaryOperator>(E);
  if (!Binary || !isDouble(Binary->getRHS()->getType()) ||
      !isArithmetic(Binary->getOpcode()) || !isDeviceCode(At.Owner, C.AST))
    return;
  for (auto [Value, Constant] :
       {std::pair(Binary->getLHS(), Binary->getRHS()),
        std::pair(Binary->getRHS(), Binary->getLHS())}) {
    std::optional<HalfType> Type =
        getHalfType(ignoreConversions(Value, C.AST)->getType(), C.AST);
    SmallVector<const FloatingLiteral *, 2> Literals;
    if (!Type || isDouble(Value->IgnoreParenImpCasts()->getType()) ||
        !findLiterals(Constant, Literals) || Literals.empty() ||
        !isNarrowedAgain(At, C.AST) || !evaluateLanes(E, C.AST).empty() ||
        C.isStockEnabled(diag::warn_impcast_double_promotion, E->getExprLoc()))
      continue;
    SmallVector<FixItHint, 2> Fixes;
    for (const FloatingLiteral *Literal : Literals)
      Fixes.push_back(makeFloat(Literal, At, C));
    if (llvm::any_of(Fixes, std::mem_fn(&FixItHint::isNull)))
      Fixes.clear();
    const FloatingLiteral *First = Literals.back();
    C.warn(At, Diag::DoublePromotion, First->getBeginLoc(),
           formatNumber(First->getValueAsApproximateDouble()), Type->Name,
           E->getSourceRange(), ArrayRef(Fixes));
  }
}

void checkDivergence(const Site &At, const Expr *E, WarningContext &C) {
  if (!C.AST.getLangOpts().CUDA || C.Opts.Portable)
    return;
  std::optional<HalfType> Type = getHalfType(E->getType(), C.AST);
  std::optional<Operation> Op = matchOperation(E);
  // Both sides promote __fp16 to float, and many libraries do so themselves.
  if (!Type || (Type->IsClass && !Type->isVendors()) || !Op ||
      !isArithmetic(Op->Kind) || getElementType(E->getType())->isHalfType())
    return;
  if (Sides Runs = getSides(At.Owner); !Runs.Host || !Runs.Device)
    return;
  std::optional<Difference> Found =
      findDifference(At, E, *Op, Type->IsClass, C.AST);
  if (Found && evaluateLanes(E, C.AST).empty())
    C.warn(At, Diag::Divergence, E->getExprLoc(), Type->Name,
           static_cast<unsigned>(*Found), Type->precision(), Type->IsClass,
           E->getSourceRange());
}

} // namespace f16
