//===- Rules.cpp - What a side may do with a type that it lacks -----------===//
//
// It may hold and copy the bits, forward them to a kernel, and use constants.
// In code that it emits, anything else is an offence.
//
//===----------------------------------------------------------------------===//

#include "../HalfValues.h"
#include "EmittedCode.h"
#include "clang-f16/Sema/Checks.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/TargetInfo.h"

using namespace clang;

namespace f16 {
namespace {

/// In the order of the message's %select.
enum class Action { Compute, Convert, Pass, Return };

struct Offence {
  Action What;
  StringRef Type;
  SourceLocation Loc;
  SourceLocation Statement = {};
  const EmittedDecl *In = nullptr;
  bool IsSignature = false;
};

bool changesValue(CastKind Kind) {
  return llvm::is_contained(
      {CK_FloatingCast, CK_IntegralToFloating, CK_FloatingToIntegral,
       CK_FloatingToBoolean, CK_FloatingToFixedPoint, CK_FixedPointToFloating,
       CK_FloatingComplexCast, CK_FloatingComplexToBoolean,
       CK_FloatingComplexToIntegralComplex, CK_IntegralComplexToFloatingComplex,
       CK_MatrixCast},
      Kind);
}

bool isAtomicArithmetic(const AtomicExpr *Atomic) {
  return Atomic->getOpAsString().contains("fetch");
}

class RuleChecker {
public:
  RuleChecker(ASTContext &Ctx, TypeSet Missing, Reporter &Out)
      : Ctx(Ctx), Missing(Missing), Out(Out) {}

  void run() {
    std::deque<EmittedDecl> Emitted =
        findEmittedCode(Ctx, [&](const EmittedDecl &In, const Expr *E,
                                 SourceLocation Statement) {
          if (std::optional<Offence> Found = findOffence(E);
              Found && !isConstant(E)) {
            Found->Statement = Statement;
            Found->In = &In;
            Offences[&In].push_back(*Found);
          }
        });
    for (const EmittedDecl &D : Emitted)
      checkSignature(D);
    if (Offences.empty())
      return;
    traceSystemOffences(Emitted);
    for (const EmittedDecl &D : Emitted)
      report(D);
  }

private:
  /// The first of \p Types that is missing, as an offence.
  std::optional<Offence> offend(Action What, SourceLocation Loc,
                                ArrayRef<QualType> Types) const {
    for (QualType Type : Types) {
      QualType Element = getElementType(Type.getAtomicUnqualifiedType());
      if (Missing.Float16 && Element->isFloat16Type())
        return Offence{What, "_Float16", Loc};
      if (Missing.BFloat16 && Element->isBFloat16Type())
        return Offence{What, "__bf16", Loc};
    }
    return std::nullopt;
  }

  template <typename Range>
  std::optional<Offence> checkArguments(Action What, Range Arguments) const {
    for (const Expr *Argument : Arguments)
      if (Argument->isPRValue())
        if (auto Found =
                offend(What, Argument->getExprLoc(), Argument->getType()))
          return Found;
    return std::nullopt;
  }

  std::optional<Offence> checkCall(const CallExpr *Call) const {
    if (isa<CUDAKernelCallExpr>(Call))
      return std::nullopt;
    StringRef Name = getCalleeName(Call);
    if (Name.starts_with("__builtin_nontemporal_"))
      return std::nullopt;
    bool IsBuiltin = Name.starts_with("__builtin_");
    auto Found = checkArguments(IsBuiltin ? Action::Compute : Action::Pass,
                                Call->arguments());
    if (!Found && Call->isPRValue())
      Found = offend(IsBuiltin ? Action::Compute : Action::Return,
                     Call->getExprLoc(), Call->getType());
    // A default argument has no place of its own.
    if (Found && Found->Loc.isInvalid())
      Found->Loc = Call->getExprLoc();
    return Found;
  }

  std::optional<Offence> findOffence(const Expr *E) const {
    auto Offend = [&](Action What, ArrayRef<QualType> Types) {
      return offend(What, E->getExprLoc(), Types);
    };
    if (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
      if (Binary->getOpcode() != BO_Assign && !Binary->isCommaOp() &&
          !Binary->isPtrMemOp())
        return Offend(Action::Compute, {Binary->getLHS()->getType(),
                                        Binary->getRHS()->getType()});
    } else if (const auto *Unary = dyn_cast<UnaryOperator>(E)) {
      if (Unary->isArithmeticOp() || Unary->isIncrementDecrementOp())
        return Offend(Action::Compute, Unary->getSubExpr()->getType());
    } else if (const auto *Cast = dyn_cast<CastExpr>(E)) {
      if (changesValue(Cast->getCastKind()))
        return Offend(Action::Convert,
                      {E->getType(), Cast->getSubExpr()->getType()});
    } else if (const auto *Vector = dyn_cast<ConvertVectorExpr>(E)) {
      return Offend(Action::Convert,
                    {E->getType(), Vector->getSrcExpr()->getType()});
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      return checkCall(Call);
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
      return checkArguments(Action::Pass, Construct->arguments());
    } else if (isa<VAArgExpr>(E)) {
      return Offend(Action::Pass, E->getType());
    } else if (const auto *Atomic = dyn_cast<AtomicExpr>(E)) {
      if (isAtomicArithmetic(Atomic))
        return Offend(Action::Compute, E->getType());
    }
    return std::nullopt;
  }

  /// Code generation makes a call even where it could be folded.
  bool isConstant(const Expr *E) const {
    const auto *Call = dyn_cast<CallExpr>(E);
    if (isa<CXXConstructExpr>(E) || (Call && !Call->getBuiltinCallee()))
      return false;
    // The evaluator starts from the left, so it would descend a whole chain of
    // operators at each of its links.
    const auto *Binary = dyn_cast<BinaryOperator>(E);
    return (!Binary || Binary->getRHS()->isEvaluatable(Ctx)) &&
           E->isEvaluatable(Ctx);
  }

  void checkSignature(const EmittedDecl &D) {
    const auto *Function = dyn_cast<FunctionDecl>(D.Decl);
    if (!Function || Function->isImplicit())
      return;
    SmallVector<QualType> Parameters;
    for (const ParmVarDecl *Parameter : Function->parameters())
      Parameters.push_back(Parameter->getType());
    SourceLocation Loc = Function->getLocation();
    std::optional<Offence> Found = offend(Action::Pass, Loc, Parameters);
    if (!Found)
      Found = offend(Action::Return, Loc, Function->getReturnType());
    if (Found)
      Offences[&D].insert(Offences[&D].begin(),
                          {Found->What, Found->Type, Loc, Loc, &D, true});
  }

  bool isSystem(const EmittedDecl &D) const {
    return Ctx.getSourceManager().isInSystemHeader(D.Decl->getLocation());
  }

  /// Finds, for each definition in a system header, an offence that it reaches
  /// without leaving such headers.
  void traceSystemOffences(const std::deque<EmittedDecl> &Emitted) {
    llvm::DenseMap<const EmittedDecl *, SmallVector<const EmittedDecl *>> Users;
    std::vector<const EmittedDecl *> Queue;
    for (const EmittedDecl &D : Emitted) {
      if (!isSystem(D))
        continue;
      for (const Reference &R : D.References)
        Users[R.To].push_back(&D);
      if (auto Own = Offences.find(&D); Own != Offences.end()) {
        Reached[&D] = &Own->second.front();
        Queue.push_back(&D);
      }
    }
    for (size_t Next = 0; Next != Queue.size(); ++Next)
      for (const EmittedDecl *User : Users.lookup(Queue[Next]))
        if (Reached.try_emplace(User, Reached.lookup(Queue[Next])).second)
          Queue.push_back(User);
  }

  void report(const EmittedDecl &D) {
    // The user's call answers for a system header, where there is one.
    if (isSystem(D) && D.NeededBy)
      return;
    if (auto Own = Offences.find(&D); Own != Offences.end())
      for (const Offence &O : Own->second)
        report(O, D, O.Loc, O.Statement);
    for (const Reference &R : D.References)
      if (const Offence *O = Reached.lookup(R.To))
        report(*O, D, R.Loc, R.Statement);
  }

  /// Shows \p O at \p Loc, which is in \p D.
  void report(const Offence &O, const EmittedDecl &D, SourceLocation Loc,
              SourceLocation Statement) {
    if (!Reported.insert(Statement).second)
      return;
    bool OnDevice = Ctx.getLangOpts().CUDAIsDevice;
    const std::string &Target = Ctx.getTargetInfo().getTriple().str();
    if (O.IsSignature)
      Out.report(Diag::UnsupportedSignature, Loc, O.In->Decl,
                 O.What == Action::Return, O.Type, OnDevice, Target);
    else
      Out.report(Diag::UnsupportedOperation, Loc, static_cast<unsigned>(O.What),
                 O.Type, OnDevice, Target);
    if (O.In != &D)
      Out.report(Diag::InSystemHeader, O.Loc, O.In->Decl);
    for (const EmittedDecl *Link = &D; Link->NeededBy;
         Link = Link->NeededBy->From)
      Out.report(Diag::CalledBy, Link->NeededBy->Loc, !Link->NeededBy->IsCall,
                 Link->NeededBy->From->Decl);
    Out.report(Diag::UseEmulation, Loc, O.Type, Target);
  }

  ASTContext &Ctx;
  TypeSet Missing;
  Reporter &Out;
  llvm::DenseMap<const EmittedDecl *, std::vector<Offence>> Offences;
  llvm::DenseMap<const EmittedDecl *, const Offence *> Reached;
  llvm::DenseSet<SourceLocation> Reported;
};

} // namespace

void checkHostDeviceRules(ASTContext &Ctx, TypeSet Missing, Reporter &Out) {
  RuleChecker(Ctx, Missing, Out).run();
}

} // namespace f16
