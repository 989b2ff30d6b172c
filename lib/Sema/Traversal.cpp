//===- Traversal.cpp - Visiting the code that can run ---------------------===//

#include "Traversal.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Basic/Stack.h"

using namespace clang;

namespace f16 {
namespace {

class DeclWalker {
public:
  DeclWalker(const SourceManager &Sources, SystemHeaders Headers,
             llvm::function_ref<void(const DeclaratorDecl *)> Visit)
      : Sources(Sources), Headers(Headers), Visit(Visit) {}

  void walk(const Decl *D) {
    if (!D || D->isInvalidDecl() ||
        (Headers == SystemHeaders::Skip &&
         Sources.isInSystemHeader(D->getLocation())))
      return;
    if (const auto *Declarator = dyn_cast<DeclaratorDecl>(D))
      Visit(Declarator);
    else if (const auto *Friend = dyn_cast<FriendDecl>(D))
      walk(Friend->getFriendDecl());
    else if (const auto *Function = dyn_cast<FunctionTemplateDecl>(D))
      walkTemplate(Function);
    else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D))
      walkTemplate(Class);
    else if (const auto *Var = dyn_cast<VarTemplateDecl>(D))
      walkTemplate(Var);
    else if (const auto *Context = dyn_cast<DeclContext>(D))
      for (const Decl *Member : Context->noload_decls())
        if (!Member->isFromASTFile() && !isLambda(Member))
          walk(Member);
  }

private:
  static bool isLambda(const Decl *D) {
    const auto *Class = dyn_cast<CXXRecordDecl>(D);
    return Class && Class->isLambda();
  }

  template <typename Template> void walkTemplate(const Template *D) {
    walk(D->getTemplatedDecl());
    // The latest declaration comes after any definition, and a friend's would
    // lead back to the class that declares it.
    const Template *Last = D;
    for (const auto *Other = D->getMostRecentDecl(); Other;
         Other = Other->getPreviousDecl())
      if (!Other->getFriendObjectKind() || !Other->getPreviousDecl()) {
        Last = Other;
        break;
      }
    if (Last != D || !Expanded.insert(D).second)
      return;
    for (const auto *Instance : D->specializations())
      if (!Instance->isFromASTFile() &&
          Instance->getTemplateSpecializationKind() !=
              TSK_ExplicitSpecialization)
        walk(Instance);
  }

  const SourceManager &Sources;
  SystemHeaders Headers;
  llvm::function_ref<void(const DeclaratorDecl *)> Visit;
  llvm::SmallPtrSet<const Decl *, 8> Expanded;
};

class SiteWalker {
public:
  SiteWalker(const ASTContext &Ctx,
             llvm::function_ref<void(const Site &)> Visit)
      : Ctx(Ctx), Visit(Visit) {}

  void walkDecl(const Decl *Root) {
    forEachDeclarator(Root, SystemHeaders::Skip, [&](const DeclaratorDecl *D) {
      SiteWalker Inner(Ctx, Visit);
      Inner.Owner = D;
      Inner.walkOwner();
    });
  }

private:
  void walkOwner() {
    if (const auto *Var = dyn_cast<VarDecl>(Owner))
      return walk(Var->getInit());
    if (const auto *Field = dyn_cast<FieldDecl>(Owner))
      return walk(Field->getInClassInitializer());
    const auto *Function = dyn_cast<FunctionDecl>(Owner);
    if (!Function || Function->isDefaulted())
      return;
    for (const ParmVarDecl *Parameter : Function->parameters())
      if (Parameter && !Parameter->hasUninstantiatedDefaultArg())
        walk(Parameter->getInit());
    if (!Function->doesThisDeclarationHaveABody())
      return;
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Init : Constructor->inits())
        walk(Init->getInit());
    walk(Function->getBody());
  }

  /// Without recursion: Clang accepts chains of many thousands of operators.
  void walk(const Stmt *Root) {
    SmallVector<const Stmt *, 32> Parents;
    SmallVector<std::pair<const Stmt *, size_t>, 32> Pending;
    if (Root)
      Pending.emplace_back(Root, 0);
    while (!Pending.empty()) {
      auto [S, Depth] = Pending.pop_back_val();
      Parents.truncate(Depth);
      Visit({Owner, Parents, S});
      walkNestedDecls(S);
      Parents.push_back(S);
      size_t First = Pending.size();
      forEachLiveChild(S, Ctx, [&](const Stmt *Child) {
        Pending.emplace_back(Child, Parents.size());
      });
      std::reverse(Pending.begin() + First, Pending.end());
    }
  }

  void walkNestedDecls(const Stmt *S) {
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      const Decl *Template = Lambda->getDependentCallOperator();
      walkDecl(Template ? Template : Lambda->getCallOperator());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (isa<CXXRecordDecl>(D))
          walkDecl(D);
    }
  }

  const ASTContext &Ctx;
  llvm::function_ref<void(const Site &)> Visit;
  const DeclaratorDecl *Owner = nullptr;
};

/// Rules out, at a glance, most conditions that are not constant.
bool mayBeConstant(const Expr *E) {
  E = E->IgnoreParenImpCasts();
  while (const auto *Binary = dyn_cast<BinaryOperator>(E)) {
    if (!Binary->isLogicalOp() && !mayBeConstant(Binary->getRHS()))
      return false;
    E = Binary->getLHS()->IgnoreParenImpCasts();
  }
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return mayBeConstant(Unary->getSubExpr());
  if (const auto *Name = dyn_cast<DeclRefExpr>(E))
    return Name->isPRValue() || Name->getType().isConstQualified();
  return !isa<ArraySubscriptExpr, CXXMemberCallExpr>(E);
}

std::optional<bool> foldCondition(const Expr *Condition,
                                  const ASTContext &Ctx) {
  bool Value;
  if (Condition && !Condition->isValueDependent() && mayBeConstant(Condition) &&
      Condition->EvaluateAsBooleanCondition(Value, Ctx))
    return Value;
  return std::nullopt;
}

std::optional<bool> foldBranch(const IfStmt *If, const ASTContext &Ctx) {
  return If->isConsteval() ? If->isNegatedConsteval()
                           : foldCondition(If->getCond(), Ctx);
}

const Stmt *getDeadChild(const Stmt *S, const ASTContext &Ctx) {
  if (const auto *If = dyn_cast<IfStmt>(S)) {
    if (std::optional<bool> Taken = foldBranch(If, Ctx))
      return *Taken ? If->getElse() : If->getThen();
  } else if (const auto *While = dyn_cast<WhileStmt>(S)) {
    if (foldCondition(While->getCond(), Ctx) == false)
      return While->getBody();
  } else if (const auto *Choice = dyn_cast<ConditionalOperator>(S)) {
    if (std::optional<bool> Taken = foldCondition(Choice->getCond(), Ctx))
      return *Taken ? Choice->getFalseExpr() : Choice->getTrueExpr();
  } else if (const auto *Logic = dyn_cast<BinaryOperator>(S)) {
    // Not for a chain, which would be folded again at every link.
    if (Logic->isLogicalOp() && !isa<BinaryOperator>(Logic->getLHS()) &&
        foldCondition(Logic->getLHS(), Ctx) == (Logic->getOpcode() == BO_LOr))
      return Logic->getRHS();
  } else if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
    return Lambda->getBody();
  }
  return nullptr;
}

/// Whether a goto, or a switch around \p S, can jump into it.
bool holdsLabel(const Stmt *S, bool CasesCount = true) {
  if (!S || isa<Expr>(S))
    return false;
  if (isa<LabelStmt>(S) || (CasesCount && isa<SwitchCase>(S)))
    return true;
  return llvm::any_of(S->children(), [&](const Stmt *Child) {
    return holdsLabel(Child, CasesCount && !isa<SwitchStmt>(S));
  });
}

/// Whether \p S certainly ends in a jump, as `if constexpr (true) return;`
/// does.
bool jumpsAway(const Stmt *S, const ASTContext &Ctx) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(S))
    return jumpsAway(Block->body_back(), Ctx);
  if (const auto *Case = dyn_cast_or_null<SwitchCase>(S))
    return jumpsAway(Case->getSubStmt(), Ctx);
  if (const auto *If = dyn_cast_or_null<IfStmt>(S)) {
    bool Then = jumpsAway(If->getThen(), Ctx);
    bool Else = jumpsAway(If->getElse(), Ctx);
    if (Then == Else)
      return Then;
    const Stmt *Other = Then ? If->getElse() : If->getThen();
    return foldBranch(If, Ctx) == Then && !holdsLabel(Other);
  }
  return isa_and_nonnull<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(S);
}

/// The label that \p Switch jumps to, if its condition is a constant that one
/// of them takes.
const SwitchCase *foldSwitch(const SwitchStmt *Switch, const ASTContext &Ctx) {
  const Expr *Condition = Switch->getCond();
  Expr::EvalResult Value;
  if (Condition->isValueDependent() || !mayBeConstant(Condition) ||
      !Condition->EvaluateAsInt(Value, Ctx))
    return nullptr;
  const SwitchCase *Default = nullptr;
  for (const SwitchCase *Label = Switch->getSwitchCaseList(); Label;
       Label = Label->getNextSwitchCase()) {
    const auto *Case = dyn_cast<CaseStmt>(Label);
    Expr::EvalResult Own;
    if (!Case)
      Default = Label;
    else if (Case->caseStmtIsGNURange() || Case->getLHS()->isValueDependent() ||
             !Case->getLHS()->EvaluateAsInt(Own, Ctx))
      return nullptr;
    else if (llvm::APSInt::isSameValue(Own.Val.getInt(), Value.Val.getInt()))
      return Case;
  }
  return Default;
}

bool holds(const Stmt *S, const SwitchCase *Label) {
  return S == Label || (S && !isa<Expr>(S) &&
                        llvm::any_of(S->children(), [&](const Stmt *Child) {
                          return holds(Child, Label);
                        }));
}

/// \p Entry is the one case that is taken, if \p Block is the body of a switch
/// on a constant.
void forEachLiveStatement(const CompoundStmt *Block, const SwitchCase *Entry,
                          const ASTContext &Ctx,
                          llvm::function_ref<void(const Stmt *)> Visit) {
  bool IsReached = !Entry;
  for (const Stmt *S : Block->body()) {
    IsReached = IsReached || holdsLabel(S, /*CasesCount=*/!Entry) ||
                (Entry && holds(S, Entry));
    if (!IsReached)
      continue;
    Visit(S);
    IsReached = S == Block->body_back() || !jumpsAway(S, Ctx);
  }
}

bool hasUnevaluatedOperands(const Stmt *S, const ASTContext &Ctx) {
  if (const auto *TypeId = dyn_cast<CXXTypeidExpr>(S))
    return !TypeId->isPotentiallyEvaluated();
  if (const auto *Call = dyn_cast<CallExpr>(S))
    return Call->isUnevaluatedBuiltinCall(Ctx);
  return isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(S);
}

} // namespace

void forEachDeclarator(const Decl *Root, SystemHeaders Headers,
                       llvm::function_ref<void(const DeclaratorDecl *)> Visit) {
  DeclWalker(Root->getASTContext().getSourceManager(), Headers, Visit)
      .walk(Root);
}

void forEachLiveChild(const Stmt *S, const ASTContext &Ctx,
                      llvm::function_ref<void(const Stmt *)> Visit) {
  if (hasUnevaluatedOperands(S, Ctx))
    return;
  if (const auto *Generic = dyn_cast<GenericSelectionExpr>(S)) {
    if (!Generic->isResultDependent())
      Visit(Generic->getResultExpr());
    return;
  }
  if (const auto *Choice = dyn_cast<ChooseExpr>(S)) {
    if (!Choice->isConditionDependent())
      Visit(Choice->getChosenSubExpr());
    return;
  }
  auto Descend = [&](const Stmt *Child) {
    runWithSufficientStackSpace([] {}, [&] { Visit(Child); });
  };
  if (const auto *Block = dyn_cast<CompoundStmt>(S))
    return forEachLiveStatement(Block, nullptr, Ctx, Descend);
  const auto *Switch = dyn_cast<SwitchStmt>(S);
  const SwitchCase *Entry = Switch ? foldSwitch(Switch, Ctx) : nullptr;
  const Stmt *Dead = getDeadChild(S, Ctx);
  if (isa<IfStmt, WhileStmt>(S) && holdsLabel(Dead))
    Dead = nullptr;
  for (const Stmt *Child : S->children()) {
    if (!Child || Child == Dead)
      continue;
    if (Entry && isa<CompoundStmt>(Child))
      forEachLiveStatement(cast<CompoundStmt>(Child), Entry, Ctx, Descend);
    else
      Descend(Child);
  }
  // An OpenMP region.
  if (const auto *Region = dyn_cast<CapturedStmt>(S))
    Visit(Region->getCapturedStmt());
}

bool isConstantBranch(const Stmt *S, const ASTContext &Ctx) {
  if (const auto *If = dyn_cast<IfStmt>(S))
    return foldBranch(If, Ctx).has_value();
  const auto *Choice = dyn_cast<ConditionalOperator>(S);
  return Choice && foldCondition(Choice->getCond(), Ctx).has_value();
}

void forEachUserSite(const Decl *Root,
                     llvm::function_ref<void(const Site &)> Visit) {
  SiteWalker(Root->getASTContext(), Visit).walkDecl(Root);
}

} // namespace f16
