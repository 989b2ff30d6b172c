//===- EmittedCode.cpp - What one side of CUDA or HIP emits ---------------===//

#include "EmittedCode.h"
#include "../Traversal.h"
#include "clang/AST/Attr.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace f16 {
namespace {

/// The host has only a stub for a kernel, and a shadow for a device variable.
bool isOnThisSide(const Decl *D, const LangOptions &Lang) {
  bool OnDevice =
      D->hasAttr<CUDADeviceAttr>() || D->hasAttr<CUDAGlobalAttr>() ||
      D->hasAttr<CUDAConstantAttr>() || D->hasAttr<CUDASharedAttr>();
  if (Lang.CUDAIsDevice)
    return OnDevice;
  // Clang makes a constexpr variable __constant__ as well, unasked.
  const auto *Constant = D->getAttr<CUDAConstantAttr>();
  return !OnDevice || D->hasAttr<CUDAHostAttr>() ||
         (Constant && Constant->isImplicit());
}

const DeclaratorDecl *getDefinition(const Decl *D) {
  if (const auto *Function = dyn_cast_or_null<FunctionDecl>(D))
    return Function->getDefinition();
  const auto *Var = dyn_cast_or_null<VarDecl>(D);
  if (!Var || !Var->isFileVarDecl())
    return nullptr;
  // The initialiser of a static member may be on its declaration.
  const VarDecl *Initialised = Var->getInitializingDeclaration();
  return Initialised ? Initialised : Var->getDefinition();
}

/// Whether \p Child is a statement of its own, and not in the head of \p
/// Parent.
bool isOwnStatement(const Stmt *Child, const Stmt *Parent) {
  if (const auto *If = dyn_cast<IfStmt>(Parent))
    return Child == If->getThen() || Child == If->getElse();
  if (const auto *Do = dyn_cast<DoStmt>(Parent))
    return Child == Do->getBody();
  if (const auto *Switch = dyn_cast<SwitchStmt>(Parent))
    return Child != Switch->getCond() && Child != Switch->getInit() &&
           Child != Switch->getConditionVariableDeclStmt();
  if (isa<ForStmt, WhileStmt, CXXForRangeStmt>(Parent))
    return Child == *std::next(Parent->child_begin(),
                               llvm::range_size(Parent->children()) - 1);
  return !isa<Expr, DeclStmt, ReturnStmt>(Parent);
}

class Finder {
public:
  Finder(ASTContext &Ctx, ExpressionVisitor Visit) : Ctx(Ctx), Visit(Visit) {}

  std::deque<EmittedDecl> run() {
    forEachDeclarator(Ctx.getTranslationUnitDecl(), SystemHeaders::Include,
                      [&](const DeclaratorDecl *D) {
                        if (getDefinition(D) == D && !D->isTemplated() &&
                            Ctx.DeclMustBeEmitted(D))
                          add(D);
                      });
    // Scanning adds to the end.
    for (size_t Next = 0; Next != Emitted.size(); ++Next) {
      Current = &Emitted[Next];
      Statement = Current->Decl->getLocation();
      if (const auto *Function = dyn_cast<FunctionDecl>(Current->Decl))
        scanFunction(Function);
      else
        scanVariable(cast<VarDecl>(Current->Decl));
    }
    return std::move(Emitted);
  }

private:
  /// The entry for \p D, or null if this side has no definition of it; and
  /// whether the entry is new.
  std::pair<EmittedDecl *, bool> add(const Decl *D) {
    const DeclaratorDecl *Definition = getDefinition(D);
    if (!Definition || Definition->isInvalidDecl() ||
        Definition->isTemplated() ||
        !isOnThisSide(Definition, Ctx.getLangOpts()))
      return {};
    if (const auto *Function = dyn_cast<FunctionDecl>(Definition);
        Function && (Function->isImmediateFunction() || Function->isDeleted()))
      return {};
    auto [Entry, IsNew] = Index.try_emplace(Definition);
    if (IsNew)
      Entry->second = &Emitted.emplace_back(EmittedDecl{Definition, {}, {}});
    return {Entry->second, IsNew};
  }

  void refer(const Decl *D, SourceLocation Loc, bool IsCall = true) {
    auto [Target, IsNew] = add(D);
    if (!Target)
      return;
    Current->References.push_back(
        {Current, Target, Loc.isValid() ? Loc : Statement, Statement, IsCall});
    if (IsNew)
      Target->NeededBy = Current->References.back();
  }

  void destroy(QualType Type, SourceLocation Loc) {
    if (Type.isNull())
      return;
    const CXXRecordDecl *Class =
        Ctx.getBaseElementType(Type)->getAsCXXRecordDecl();
    if (Class && Class->hasDefinition() && !Class->hasTrivialDestructor())
      refer(Class->getDestructor(), Loc);
  }

  /// A virtual table goes with its class's key function. Without one, it goes
  /// wherever an object is made or destroyed.
  void scanVirtualTable(const CXXMethodDecl *Method) {
    const CXXRecordDecl *Class = Method->getParent();
    if (!Class->isDynamicClass() || Class->isInvalidDecl())
      return;
    const CXXMethodDecl *Key = Ctx.getCurrentKeyFunction(Class);
    if (Key ? Key->getCanonicalDecl() != Method->getCanonicalDecl()
            : !isa<CXXConstructorDecl, CXXDestructorDecl>(Method))
      return;
    CXXFinalOverriderMap Table;
    Class->getFinalOverriders(Table);
    for (const auto &Slot : llvm::make_second_range(Table))
      for (const auto &Overriders : llvm::make_second_range(Slot))
        for (const UniqueVirtualMethod &Overrider : Overriders)
          if (!Overrider.Method->isPureVirtual())
            refer(Overrider.Method, Method->getLocation(), /*IsCall=*/false);
  }

  void scanMethod(const CXXMethodDecl *Method) {
    const CXXRecordDecl *Class = Method->getParent();
    SourceLocation Loc = Method->getLocation();
    scanVirtualTable(Method);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Method)) {
      for (const CXXCtorInitializer *Init : Constructor->inits())
        scanStatement(Init->getInit());
    } else if (isa<CXXDestructorDecl>(Method) && !Class->isUnion()) {
      for (const FieldDecl *Field : Class->fields())
        destroy(Field->getType(), Loc);
      for (const CXXBaseSpecifier &Base : Class->bases())
        destroy(Base.getType(), Loc);
    } else if (Method->isLambdaStaticInvoker()) {
      // Its body is empty: code generation writes the call.
      const FunctionDecl *Operator = Class->getLambdaCallOperator();
      if (const auto *Arguments = Method->getTemplateSpecializationArgs()) {
        void *Position;
        Operator = Operator->getDescribedFunctionTemplate()->findSpecialization(
            Arguments->asArray(), Position);
      }
      refer(Operator, Loc);
    }
  }

  void scanFunction(const FunctionDecl *Function) {
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Function))
      scanMethod(Method);
    scanStatement(Function->getBody());
  }

  /// A constant needs no code, but may hold addresses.
  void scanConstant(const APValue &Value, SourceLocation Loc) {
    if (Value.isLValue()) {
      refer(Value.getLValueBase().dyn_cast<const ValueDecl *>(), Loc, false);
    } else if (Value.isMemberPointer()) {
      refer(Value.getMemberPointerDecl(), Loc, false);
    } else if (Value.isUnion() && Value.getUnionField()) {
      scanConstant(Value.getUnionValue(), Loc);
    } else if (Value.isArray()) {
      for (unsigned I = 0; I != Value.getArrayInitializedElts(); ++I)
        scanConstant(Value.getArrayInitializedElt(I), Loc);
    } else if (Value.isStruct()) {
      for (unsigned I = 0; I != Value.getStructNumBases(); ++I)
        scanConstant(Value.getStructBase(I), Loc);
      for (unsigned I = 0; I != Value.getStructNumFields(); ++I)
        scanConstant(Value.getStructField(I), Loc);
    }
  }

  void scanVariable(const VarDecl *Var) {
    if (Var->isInvalidDecl())
      return;
    destroy(Var->getType(), Var->getLocation());
    if (const auto *Cleanup = Var->getAttr<CleanupAttr>())
      refer(Cleanup->getFunctionDecl(), Var->getLocation());
    const Expr *Init = Var->getInit();
    if (!Init || Init->isValueDependent())
      return;
    const APValue *Value = Var->isConstexpr() || Var->hasGlobalStorage()
                               ? Var->evaluateValue()
                               : nullptr;
    if (!Value)
      return scan(Init);
    scanConstant(*Value, Var->getLocation());
    if (const auto *Construct =
            dyn_cast<CXXConstructExpr>(Init->IgnoreImplicit()))
      scanVirtualTable(Construct->getConstructor());
  }

  void scanReferences(const Expr *E) {
    SourceLocation Loc = E->getExprLoc();
    if (const auto *Name = dyn_cast<DeclRefExpr>(E)) {
      refer(Name->getDecl(), Loc, Name == Callee);
    } else if (const auto *Member = dyn_cast<MemberExpr>(E)) {
      // Whoever makes the object emits what a virtual call reaches.
      const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
      if (Method && Method->isVirtual() && !Member->hasQualifier())
        refer(Method->getDevirtualizedMethod(Member->getBase(), false), Loc);
      else
        refer(Member->getMemberDecl(), Loc, Method != nullptr);
    } else if (const auto *Call = dyn_cast<CallExpr>(E)) {
      Callee = Call->getCallee()->IgnoreParenImpCasts();
    } else if (const auto *Construct = dyn_cast<CXXConstructExpr>(E)) {
      refer(Construct->getConstructor(), Loc);
    } else if (const auto *Inherited = dyn_cast<CXXInheritedCtorInitExpr>(E)) {
      refer(Inherited->getConstructor(), Loc);
    } else if (isa<CXXBindTemporaryExpr>(E)) {
      destroy(E->getType(), Loc);
    } else if (const auto *Throw = dyn_cast<CXXThrowExpr>(E)) {
      if (Throw->getSubExpr())
        destroy(Throw->getSubExpr()->getType(), Loc);
    } else if (const auto *New = dyn_cast<CXXNewExpr>(E)) {
      refer(New->getOperatorNew(), Loc);
    } else if (const auto *Delete = dyn_cast<CXXDeleteExpr>(E)) {
      destroy(Delete->getDestroyedType(), Loc);
      refer(Delete->getOperatorDelete(), Loc);
    }
  }

  /// What runs as part of \p E without being among its children.
  static const Expr *getHiddenOperand(const Expr *E) {
    if (const auto *Argument = dyn_cast<CXXDefaultArgExpr>(E))
      return Argument->getExpr();
    if (const auto *Init = dyn_cast<CXXDefaultInitExpr>(E))
      return Init->getExpr();
    if (const auto *List = dyn_cast<InitListExpr>(E))
      return List->getArrayFiller();
    return nullptr;
  }

  void scanStatement(const Stmt *S) {
    if (!S)
      return;
    SourceLocation Start = S->getBeginLoc();
    llvm::SaveAndRestore Scope(Statement, Start.isValid() ? Start : Statement);
    scan(S);
  }

  void scan(const Stmt *S) {
    if (const auto *Declarations = dyn_cast<DeclStmt>(S)) {
      for (const Decl *D : Declarations->decls())
        if (const auto *Var = dyn_cast<VarDecl>(D))
          scanVariable(Var);
      return;
    }
    if (const auto *E = dyn_cast<Expr>(S)) {
      if (E->isValueDependent())
        return;
      if (const auto *Folded = dyn_cast<ConstantExpr>(E);
          Folded && Folded->hasAPValueResult())
        return scanConstant(Folded->getAPValueResult(), E->getExprLoc());
      Visit(*Current, E, Statement);
      scanReferences(E);
      // A default is written once, however many statements use it.
      scanStatement(getHiddenOperand(E));
    }
    forEachLiveChild(S, Ctx, [&](const Stmt *Child) {
      isOwnStatement(Child, S) ? scanStatement(Child) : scan(Child);
    });
  }

  ASTContext &Ctx;
  ExpressionVisitor Visit;
  std::deque<EmittedDecl> Emitted;
  llvm::DenseMap<const Decl *, EmittedDecl *> Index;
  EmittedDecl *Current = nullptr;
  SourceLocation Statement;
  const Expr *Callee = nullptr; ///< Of the latest call.
};

} // namespace

std::deque<EmittedDecl> findEmittedCode(ASTContext &Ctx,
                                        ExpressionVisitor Visit) {
  return Finder(Ctx, Visit).run();
}

} // namespace f16
