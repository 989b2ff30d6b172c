//===- Operations.cpp - Arithmetic in any spelling ------------------------===//

#include "Operations.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace f16 {
namespace {

using Operands = ArrayRef<const Expr *>;

Operation fuse(const Expr *A, const Expr *B, const Expr *Addend) {
  return {BO_Add, Addend, nullptr, false, {A, B}};
}

/// \p Verb is what the intrinsics of all CPUs call the operation. A masked one
/// has its fallback first.
std::optional<Operation> matchVerb(StringRef Verb, Operands Args) {
  auto Kind = llvm::StringSwitch<std::optional<BinaryOperatorKind>>(Verb)
                  .Case("add", BO_Add)
                  .Case("sub", BO_Sub)
                  .Case("mul", BO_Mul)
                  .Default(std::nullopt);
  if (Kind && Args.size() >= 2)
    return Operation{*Kind, Args[Args.size() - 2], Args.back(), false};
  if (Args.size() != 3)
    return std::nullopt;
  if (llvm::is_contained({"fma", "fms", "mla", "mls"}, Verb))
    return fuse(Args[1], Args[2], Args[0]);
  if (llvm::is_contained({"fmadd", "fnmadd", "mad", "msb"}, Verb))
    return fuse(Args[0], Args[1], Args[2]);
  return std::nullopt;
}

/// The verb of an intrinsic of x86, NEON or SVE, or nothing.
StringRef getVerb(StringRef Name) {
  // The forms that take a rounding mode are macros around these.
  if (Name.consume_front("__builtin_ia32_")) {
    Name.consume_front("v");
    return Name.contains("ph") ? Name.split("ph").first : "";
  }
  if (Name.consume_front("_mm")) {
    Name = Name.split('_').second;
    if (Name.starts_with("mask"))
      Name = Name.split('_').second;
    return Name.split('_').first;
  }
  if (Name.consume_front("sv"))
    return Name.contains('_') ? Name.split('_').first : "";
  Name.consume_front("__builtin_neon_");
  Name.consume_front("__noswap_");
  if (!Name.consume_front("v") ||
      !llvm::is_contained({"f16", "f32", "v"}, Name.rsplit('_').second))
    return "";
  return Name.split('_').first.rtrim("qh");
}

std::optional<Operation> matchIntrinsic(StringRef Name, Operands Args) {
  StringRef Verb = getVerb(Name);
  if (Verb.empty())
    return std::nullopt;
  // Without masks, predicates, lane numbers and rounding modes.
  SmallVector<const Expr *, 4> Numbers;
  for (const Expr *Arg : Args)
    if (QualType Type = Arg->getType();
        getElementType(Type)->isFloatingType() ||
        (Type->isSVESizelessBuiltinType() &&
         !Type->isSpecificBuiltinType(BuiltinType::SveBool)))
      Numbers.push_back(Arg);
  return matchVerb(Verb, Numbers);
}

/// Many of NEON's intrinsics are macros of the form
/// `({ T __ret; T __s0 = ...; T __s1 = ...; __ret = call(...); __ret; })`.
/// Returns the name that is called, and adds the macro's arguments to \p Args.
StringRef readNeonMacro(const StmtExpr *Macro,
                        SmallVectorImpl<const Expr *> &Args) {
  const Expr *Result = nullptr;
  for (const Stmt *S : Macro->getSubStmt()->body()) {
    if (const auto *Full = dyn_cast<FullExpr>(S))
      S = Full->getSubExpr();
    if (const auto *Assign = dyn_cast<BinaryOperator>(S); Assign && !Result)
      Result = Assign->getRHS()->IgnoreParenCasts();
    else if (const auto *D = dyn_cast<DeclStmt>(S); D && D->isSingleDecl())
      if (const auto *Var = dyn_cast<VarDecl>(D->getSingleDecl());
          Var && Var->hasInit() && Var->getIdentifier() &&
          Var->getName().starts_with("__s"))
        Args.push_back(Var->getInit());
  }
  if (const auto *Inner = dyn_cast_or_null<StmtExpr>(Result)) {
    SmallVector<const Expr *, 4> Forwarded;
    return readNeonMacro(Inner, Forwarded);
  }
  const auto *Call = dyn_cast_or_null<CallExpr>(Result);
  return Call ? getCalleeName(Call) : "";
}

std::optional<Operation> matchFunction(const CallExpr *Call) {
  StringRef Name = getCalleeName(Call);
  Operands Args(Call->getArgs(), Call->getNumArgs());
  if (Args.size() < 2)
    return std::nullopt;
  if (std::optional<Operation> Op = matchIntrinsic(Name, Args))
    return Op;
  Name.consume_front("__builtin_");
  Name.consume_front("elementwise_");
  bool MayContract = !Name.consume_back("_rn");
  // A saturating sum is still a sum.
  Name.consume_back("_sat");
  Name.consume_back("2");
  if (Args.size() == 3 &&
      llvm::is_contained({"__hfma", "fma", "fmaf", "fmaf16", "mad"}, Name))
    return fuse(Args[0], Args[1], Args[2]);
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
  if (!Kind || Args.size() != 2)
    return std::nullopt;
  return Operation{*Kind, Args[0], Args[1], MayContract};
}

std::optional<AtomicSum> addAt(const Expr *Address, const Expr *Term,
                               const ASTContext &Ctx) {
  QualType Pointee = Address->getType()->getPointeeType();
  std::optional<HalfType> Type =
      Pointee.isNull() ? std::nullopt
                       : getHalfType(Pointee.getAtomicUnqualifiedType(), Ctx);
  if (!Type)
    return std::nullopt;
  const Expr *Object = getAddressed(Address);
  return AtomicSum{*Type, Object ? Object : Address, Term};
}

} // namespace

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
  if (const auto *Macro = dyn_cast<StmtExpr>(E)) {
    SmallVector<const Expr *, 4> Args;
    StringRef Name = readNeonMacro(Macro, Args);
    return matchIntrinsic(Name, Args);
  }
  return std::nullopt;
}

BinaryOperatorKind withoutAssignment(BinaryOperatorKind Kind) {
  return BinaryOperator::isCompoundAssignmentOp(Kind)
             ? BinaryOperator::getOpForCompoundAssignment(Kind)
             : Kind;
}

std::optional<AtomicSum> matchAtomicSum(const Expr *E, const ASTContext &Ctx) {
  if (const auto *Builtin = dyn_cast<AtomicExpr>(E)) {
    StringRef Name = Builtin->getOpAsString();
    if (Name.contains("_add") || Name.contains("_sub"))
      return addAt(Builtin->getPtr(), Builtin->getVal1(), Ctx);
    return std::nullopt;
  }
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs() == 0)
    return std::nullopt;
  StringRef Name = getCalleeName(Call);
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Call)) {
    if (Name == "fetch_add" || Name == "fetch_sub")
      if (std::optional<HalfType> Type = getHalfType(E->getType(), Ctx))
        return AtomicSum{*Type, Method->getImplicitObjectArgument(),
                         Call->getArg(0)};
    return std::nullopt;
  }
  // Also atomicAdd_block, unsafeAtomicAdd and gpuAtomicAddNoReturn.
  if (Call->getNumArgs() == 2 &&
      (Name.starts_with("atomicAdd") || Name.contains("AtomicAdd")))
    return addAt(Call->getArg(0), Call->getArg(1), Ctx);
  return std::nullopt;
}

const CallExpr *matchCopy(const Expr *E) {
  const auto *Call = dyn_cast<CallExpr>(E);
  if (!Call || Call->getNumArgs() < 3)
    return nullptr;
  StringRef Name = getCalleeName(Call);
  Name.consume_front("__builtin_");
  Name.consume_back("Async");
  return llvm::is_contained({"memcpy", "memmove", "cudaMemcpy", "hipMemcpy"},
                            Name)
             ? Call
             : nullptr;
}

const Expr *getAddressed(const Expr *E) {
  const auto *Taken = dyn_cast<UnaryOperator>(E->IgnoreParenCasts());
  return Taken && Taken->getOpcode() == UO_AddrOf
             ? Taken->getSubExpr()->IgnoreParens()
             : nullptr;
}

bool isSame(const Expr *A, const Expr *B, const ASTContext &Ctx) {
  A = ignoreConversions(A, Ctx);
  B = ignoreConversions(B, Ctx);
  if (A->getStmtClass() != B->getStmtClass())
    return false;
  llvm::FoldingSetNodeID First, Second;
  A->Profile(First, Ctx, /*Canonical=*/true);
  B->Profile(Second, Ctx, /*Canonical=*/true);
  return First == Second;
}

} // namespace f16
