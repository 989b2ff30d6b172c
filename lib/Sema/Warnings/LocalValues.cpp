//===- LocalValues.cpp - What a local variable holds ----------------------===//

#include "LocalValues.h"
#include "../Operations.h"
#include "../Traversal.h"
#include "Branches.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/Builtins.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using llvm::SaveAndRestore;

namespace f16 {
namespace {

/// Numbers the statements in the order in which they run.
class Scanner {
public:
  Scanner(const FunctionDecl *Function, const ASTContext &Ctx)
      : Function(Function), Ctx(Ctx) {}

  void run(llvm::DenseMap<const DeclRefExpr *, Reading> &Readings) {
    for (const ParmVarDecl *Parameter : Function->parameters())
      define(Parameter, nullptr);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        scan(Init->getInit(), Access::Any);
    scan(Function->getBody(), Access::None);
    for (PendingRead &Read : Reads) {
      const Variable &Var = Variables[Read.Name->getDecl()];
      bool IsRewritten = Read.Writes != Var.Writes.size() &&
                         Var.Writes[Read.Writes] < Regions[Read.Loop].End;
      if (!Var.Escapes && !IsRewritten &&
          (Read.IsInOrder || Var.Writes.size() == 1))
        Readings[Read.Name] = std::move(Read.Found);
    }
  }

private:
  /// What the parent of an lvalue does with it.
  enum class Access { None, Read, Any };

  /// Code that may not run, or may run again. The first is the whole function.
  struct Region {
    unsigned Begin = 0;
    unsigned End = 0; ///< 0 while the scan is in it.
    const Expr *Condition = nullptr;
    /// While the scan is in an `else`, where the `if` began.
    unsigned AlternativeBegin = ~0U;
  };
  struct Write {
    const Expr *Value;
    unsigned Time, In, Loop;
  };
  struct Variable {
    SmallVector<unsigned, 2> Writes;
    /// The last write, after those in the other arms of the same `if`.
    SmallVector<Write, 1> Live;
    unsigned LastTest = 0;
    bool Escapes = false;
  };
  struct PendingRead {
    const DeclRefExpr *Name;
    Reading Found;
    size_t Writes;  ///< How many came before.
    unsigned Loop;  ///< The outermost that repeats the read and not its source.
    bool IsInOrder; ///< It cannot be reached from a later write but by a loop.
  };

  const VarDecl *getTracked(const Decl *D) const {
    const auto *Var = dyn_cast<VarDecl>(D);
    if (!Var || !Var->hasLocalStorage() || Var->getDeclContext() != Function ||
        Var->hasAttr<BlocksAttr>())
      return nullptr;
    QualType Type = Var->getType(), Object = Type.getNonReferenceType();
    bool IsAlias = Type->isReferenceType() &&
                   (!isa<ParmVarDecl>(Var) || (Type->isLValueReferenceType() &&
                                               !Object.isConstQualified()));
    return IsAlias || Object.isVolatileQualified() ? nullptr : Var;
  }

  bool isInOtherArm(const Write &W) const {
    return llvm::any_of(Open, [&](unsigned In) {
      return Regions[In].AlternativeBegin <= W.Time &&
             W.Time <= Regions[In].Begin;
    });
  }

  void define(const VarDecl *D, const Expr *Value) {
    constexpr size_t MaxArms = 8;
    Variable &Var = Variables[D];
    Var.Escapes |= InClosure;
    Var.Writes.push_back(++Now);
    llvm::erase_if(Var.Live, [&](const Write &W) {
      return Var.Live.size() == MaxArms || !isInOtherArm(W);
    });
    Var.Live.push_back(
        {Value, Now, Open.back(), Loops.empty() ? 0 : Loops.back()});
  }

  void read(const DeclRefExpr *Name) {
    Variable &Var = Variables[Name->getDecl()];
    if (Var.Live.empty())
      return;
    auto IsDirect = [&](const Write &W) {
      return Regions[Open.back()].Begin < W.Time && LastJump < W.Time &&
             LastLabel < W.Time && !Regions[W.Loop].End;
    };
    const Write &Last = Var.Live.back();
    Reading Found;
    Found.IsCertain = !Regions[Last.In].End;
    Found.IsDirect = !Found.IsCertain || IsDirect(Last);
    Found.MayBeGuarded = !Found.IsDirect && Var.LastTest > Last.Time;
    for (const Write &W : Var.Live)
      if ((Found.IsCertain ? &W == &Last : IsDirect(W)) &&
          (W.Value || isa<ParmVarDecl>(Name->getDecl())))
        Found.Sources.push_back({W.Value, Regions[W.In].Condition});
    const unsigned *Loop = llvm::find_if(
        Loops, [&](unsigned In) { return Regions[In].Begin >= Last.Time; });
    Reads.push_back({Name, std::move(Found), Var.Writes.size(),
                     Loop == Loops.end() ? 0 : *Loop,
                     !InClosure && LastLabel < Last.Time});
    if (InTest)
      Var.LastTest = Now;
  }

  /// A number that is computed from a variable may be tested in its place.
  void scanValue(const VarDecl *Var, const Expr *Value) {
    QualType Type = Var->getType();
    SaveAndRestore Test(InTest, InTest || (Type->isArithmeticType() &&
                                           !getHalfType(Type, Ctx)));
    scan(Value, Type.getNonReferenceType().isConstQualified() ? Access::Read
                                                              : Access::Any);
  }

  bool scanAssignment(const Expr *E, Access Use) {
    std::optional<Operation> Op =
        isa<BinaryOperator, UnaryOperator, CXXOperatorCallExpr>(E)
            ? matchOperation(E)
            : std::nullopt;
    if (!Op || !BinaryOperator::isAssignmentOp(Op->Kind))
      return false;
    const auto *Name = dyn_cast<DeclRefExpr>(Op->Left->IgnoreParens());
    const VarDecl *Var = Name ? getTracked(Name->getDecl()) : nullptr;
    if (!Var)
      return false;
    scanValue(Var, Op->Right);
    if (Op->Kind != BO_Assign)
      read(Name);
    define(Var, Op->Kind == BO_Assign ? Op->Right : E);
    Variables[Var].Escapes |= Use == Access::Any && E->isGLValue();
    return true;
  }

  /// memcpy is how bits are taken, and it keeps no address.
  void scanCopy(const CallExpr *Copy) {
    const VarDecl *Written = nullptr;
    for (auto [Index, Argument] : llvm::enumerate(Copy->arguments())) {
      const auto *Name = dyn_cast_or_null<DeclRefExpr>(getAddressed(Argument));
      const VarDecl *Var = Name ? getTracked(Name->getDecl()) : nullptr;
      if (Var && Index == 0)
        Written = Var;
      else
        scan(Var ? Name : Argument, Access::Read);
    }
    if (Written)
      define(Written, Copy);
  }

  unsigned enter(const Expr *Condition) {
    Regions.push_back({Now, 0, Condition});
    return Open.emplace_back(Regions.size() - 1);
  }
  void leave() { Regions[Open.pop_back_val()].End = ++Now; }

  /// It may run at any later time.
  void scanClosure(const Stmt *Body) {
    SaveAndRestore Closure(InClosure, true);
    enter(nullptr);
    scan(Body, Access::None);
    leave();
  }

  static Access getAccess(const Stmt *S, const Stmt *Child, Access Use) {
    if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      if (Cast->getCastKind() == CK_LValueToRValue ||
          Cast->getCastKind() == CK_ToVoid ||
          (Cast->isGLValue() && Cast->getType().isConstQualified()))
        return Access::Read;
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      if (Call->getBuiltinCallee() == Builtin::BIforward ||
          Call->getBuiltinCallee() == Builtin::BImove)
        return Use;
    } else if (const auto *Comma = dyn_cast<BinaryOperator>(S)) {
      if (Comma->isCommaOp())
        return Child == Comma->getLHS() ? Access::None : Use;
    } else if (isa<ParenExpr, FullExpr, ConditionalOperator>(S) ||
               (isa<MemberExpr>(S) && Use == Access::Read)) {
      return Use;
    }
    return isa<Expr, AsmStmt, ReturnStmt>(S) ? Access::Any : Access::None;
  }

  void scanChildren(const Stmt *S, Access Use) {
    const Expr *Condition = getCondition(S);
    const auto *If = dyn_cast<IfStmt>(S);
    const auto *Binary = dyn_cast<BinaryOperator>(S);
    const bool Repeats = isLoop(S);
    const bool Branches = (Condition || Repeats || isa<CXXTryStmt>(S)) &&
                          !isConstantBranch(S, Ctx);
    if (Repeats)
      Loops.push_back(enter(Condition));
    unsigned ThenBegin = ~0U;
    forEachLiveChild(S, Ctx, [&](const Stmt *Child) {
      SaveAndRestore Test(InTest, InTest || Child == Condition ||
                                      (Binary && Binary->isComparisonOp()));
      if (!Branches)
        return scan(Child, getAccess(S, Child, Use));
      unsigned In = enter(Condition);
      if (If && Child == If->getThen())
        ThenBegin = Now + 1;
      else if (If && Child == If->getElse())
        Regions[In].AlternativeBegin = ThenBegin;
      scan(Child, getAccess(S, Child, Use));
      leave();
    });
    if (Repeats) {
      Loops.pop_back();
      leave();
    }
  }

  void scan(const Stmt *S, Access Use) {
    if (!S)
      return;
    ++Now;
    if (isa<LabelStmt, SwitchCase>(S))
      LastLabel = Now;
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      if (!getTracked(Name->getDecl()))
        return;
      if (Use == Access::Any && !Name->getType().isConstQualified())
        Variables[Name->getDecl()].Escapes = true;
      else
        read(Name);
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D)) {
          scanValue(Var, Var->getInit());
          if (getTracked(Var))
            define(Var, Var->getInit());
        }
    } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      for (auto [Capture, Init] :
           llvm::zip(Lambda->captures(), Lambda->capture_inits()))
        if (Lambda->isInitCapture(&Capture))
          scan(Init, Access::Any);
      scanClosure(Lambda->getBody());
    } else if (const auto *Region = dyn_cast<CapturedStmt>(S)) {
      scanClosure(Region->getCapturedStmt());
    } else if (isa<CallExpr>(S) && matchCopy(cast<Expr>(S))) {
      scanCopy(cast<CallExpr>(S));
    } else if (!isa<Expr>(S) || !scanAssignment(cast<Expr>(S), Use)) {
      scanChildren(S, Use);
    }
    if (isJump(S))
      LastJump = Now;
  }

  const FunctionDecl *Function;
  const ASTContext &Ctx;
  llvm::DenseMap<const Decl *, Variable> Variables;
  std::vector<PendingRead> Reads;
  SmallVector<Region> Regions = {Region()};
  SmallVector<unsigned> Open = {0}, Loops;
  unsigned Now = 0, LastJump = 0, LastLabel = 0;
  bool InTest = false, InClosure = false;
};

} // namespace

Reading LocalValues::read(const DeclRefExpr *Name) {
  const auto *Function =
      dyn_cast<FunctionDecl>(Name->getDecl()->getDeclContext());
  // A template's branches are not decided until it is instantiated.
  if (Function && !Function->isDependentContext() &&
      Analysed.insert(Function).second)
    Scanner(Function, Ctx).run(Readings);
  return Readings.lookup(Name);
}

const Expr *LocalValues::findValue(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  const auto *Var = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Var)
    return nullptr;
  if (!Var->hasLocalStorage())
    return Var->getType().isConstQualified() ? Var->getAnyInitializer()
                                             : nullptr;
  Reading Found = read(Name);
  return Found.IsCertain && !Found.Sources.empty() ? Found.Sources[0].Value
                                                   : nullptr;
}

} // namespace f16
