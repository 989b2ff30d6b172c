//===- Expressions.cpp - Giving expressions DXC's types -------------------===//
//
// Where Clang 22 differs, and would give other bits:
//   - It compares vectors to -1, not to true, and adds bools in one bit.
//   - Its unsuffixed literals are float and int. DXC's take the type of the
//     other operand, and are doubles among themselves.
//   - It works out `v *= x` in the type of the vector.
//   - Before HLSL 2021, &&, || and ?: evaluate every operand, lane by lane.
//
// Sema has no hook for operators. So each expression is walked from its leaves,
// and a node is built again if an operand has changed type. Where that stops,
// the value is converted to the type that Clang expected.
//
//===----------------------------------------------------------------------===//

#include "Sema.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/Builtins.h"
#include "clang/Lex/Lexer.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace f16::hlsl {
namespace {

StringRef getSpelling(const Expr &Literal, const Sema &S,
                      SmallVectorImpl<char> &Buffer) {
  return Lexer::getSpelling(S.SourceMgr.getSpellingLoc(Literal.getExprLoc()),
                            Buffer, S.SourceMgr, S.getLangOpts());
}

/// The digits of an unsuffixed literal, which in `1.5.xx` precede a swizzle.
std::optional<std::string> getDigits(const FloatingLiteral &Literal,
                                     const Sema &S) {
  SmallString<32> Buffer;
  StringRef Text = getSpelling(Literal, S, Buffer);
  if (Text.empty() ||
      Text.find_first_not_of("0123456789.eE+-") != StringRef::npos ||
      Text.count('.') > 1)
    return std::nullopt;
  return Text.str();
}

bool isArithmetic(BinaryOperatorKind Op) {
  return BinaryOperator::isMultiplicativeOp(Op) ||
         BinaryOperator::isAdditiveOp(Op) || BinaryOperator::isShiftOp(Op);
}

class Mender {
public:
  explicit Mender(Sema &S)
      : S(S), Ctx(S.Context),
        IsEager(S.getLangOpts().getHLSLVersion() < LangOptions::HLSL_2021) {}

  void mendVariable(VarDecl &Var) {
    if (!Var.getInit() || isa<ParmVarDecl>(Var))
      return;
    unsigned Before = Changes;
    Expr *Init = keepType(Var.getInit());
    if (Changes == Before)
      return;
    // This drops the value that Sema may have worked out.
    bool WasConstant =
        Var.getEvaluatedStmt() && Var.hasConstantInitialization();
    Var.setInit(Init);
    SmallVector<PartialDiagnosticAt> Notes;
    if (WasConstant)
      Var.checkForConstantInitialization(Notes);
  }

  void mendChildren(Stmt &Parent) {
    if (auto *Declarations = dyn_cast<DeclStmt>(&Parent)) {
      for (Decl *D : Declarations->decls())
        mendLocal(*D);
      return;
    }
    for (Stmt *&Child : Parent.children()) {
      // Clang crashes on a cast to an aggregate whose value is not used.
      if (auto *Cast = dyn_cast_or_null<CStyleCastExpr>(Child);
          Cast && isa<CompoundStmt>(Parent))
        Child = Cast->getSubExprAsWritten();
      if (auto *E = dyn_cast_or_null<Expr>(Child))
        Child = keepType(E);
      else if (Child)
        mendChildren(*Child);
    }
  }

private:
  void mendLocal(Decl &D) {
    if (auto *Var = dyn_cast<VarDecl>(&D))
      mendVariable(*Var);
    else if (auto *Record = dyn_cast<CXXRecordDecl>(&D))
      for (CXXMethodDecl *Method : Record->methods())
        mendExpressions(S, *Method);
  }

  /// \p T's shape with lanes of type \p Lane.
  QualType withLanes(QualType T, QualType Lane) const {
    const auto *Vector = T->getAs<VectorType>();
    return Vector ? Ctx.getExtVectorType(Lane, Vector->getNumElements()) : Lane;
  }

  /// Runs \p Build in silence, since Clang has had its say on the original.
  Expr *quietly(llvm::function_ref<ExprResult()> Build) {
    bool WasSilent = S.Diags.getSuppressAllDiagnostics();
    S.Diags.setSuppressAllDiagnostics(true);
    ExprResult Result = Build();
    S.Diags.setSuppressAllDiagnostics(WasSilent);
    ++Changes;
    return Result.isUsable() && !Result.get()->containsErrors() ? Result.get()
                                                                : nullptr;
  }

  Expr *convert(Expr *E, QualType To) {
    To = To.getUnqualifiedType();
    if (E->isPRValue() && Ctx.hasSameUnqualifiedType(E->getType(), To))
      return E;
    Expr *Result = quietly([&] {
      return S.PerformCopyInitialization(
          InitializedEntity::InitializeTemporary(To), E->getExprLoc(), E);
    });
    return Result ? Result : E;
  }

  Expr *convertLanes(Expr *E, QualType Lane) {
    return convert(E, withLanes(E->getType(), Lane));
  }

  /// A literal expression, worked out in 64 bits.
  Expr *widen(Expr *E) {
    E = E->IgnoreParenImpCasts();
    if (isa<IntegerLiteral>(E))
      return convert(E, Ctx.LongTy);
    if (auto *Literal = dyn_cast<FloatingLiteral>(E))
      return FloatingLiteral::Create(
          Ctx,
          llvm::APFloat(llvm::APFloat::IEEEdouble(),
                        getDigits(*Literal, S).value_or("0")),
          /*isexact=*/false, Ctx.DoubleTy, E->getExprLoc());
    return quietly([&] {
      if (auto *Unary = dyn_cast<UnaryOperator>(E))
        return S.CreateBuiltinUnaryOp(E->getExprLoc(), Unary->getOpcode(),
                                      widen(Unary->getSubExpr()));
      auto *Binary = cast<BinaryOperator>(E);
      return S.CreateBuiltinBinOp(E->getExprLoc(), Binary->getOpcode(),
                                  widen(Binary->getLHS()),
                                  widen(Binary->getRHS()));
    });
  }

  /// Whether \p E is literal, or a choice between literals.
  bool isUntyped(Expr *E) const {
    auto *Choice = dyn_cast<ConditionalOperator>(asWritten(E)->IgnoreParens());
    return Choice ? isUntyped(Choice->getLHS()) && isUntyped(Choice->getRHS())
                  : isLiteral(*E, S);
  }

  /// Gives the untyped \p E the scalar type \p To.
  Expr *settle(Expr *E, QualType To) {
    E = asWritten(E);
    if (auto *Choice = dyn_cast<ConditionalOperator>(E->IgnoreParens()))
      return new (Ctx) ConditionalOperator(
          keepType(Choice->getCond()), Choice->getQuestionLoc(),
          settle(Choice->getLHS(), To), Choice->getColonLoc(),
          settle(Choice->getRHS(), To), To, VK_PRValue, OK_Ordinary);
    // Most literals are floats that stay floats.
    if (isa<FloatingLiteral, IntegerLiteral>(E) &&
        Ctx.hasSameType(E->getType(), To))
      return E;
    return convert(widen(E), To);
  }

  /// Gives the untyped ones of \p Operands the type that the others share, if
  /// Clang would have chosen another. Returns whether it did.
  bool settleAmong(MutableArrayRef<Expr *> Operands) {
    QualType Common;
    for (Expr *E : Operands) {
      if (isUntyped(E))
        continue;
      QualType Lane = getLaneType(E->getType());
      if (!Lane->isArithmeticType())
        return false;
      if (Common.isNull() || outranks(Lane, Common))
        Common = Lane;
    }
    if (Common.isNull() || Common->isBooleanType() ||
        Ctx.getTypeSize(Common) == 32)
      return false;
    bool Changed = false;
    for (Expr *&E : Operands)
      if (isUntyped(E) &&
          (Common->isFloatingType() || E->getType()->isIntegerType())) {
        E = settle(E, Common);
        Changed = true;
      }
    return Changed;
  }

  bool outranks(QualType A, QualType B) const {
    if (A->isFloatingType() != B->isFloatingType())
      return A->isFloatingType();
    return Ctx.getTypeSize(A) > Ctx.getTypeSize(B);
  }

  /// Mends the operands as they were written. Returns whether any changed type.
  bool mendOperands(MutableArrayRef<Expr *> Operands) {
    bool Changed = false;
    for (Expr *&E : Operands) {
      Expr *Written = asWritten(E);
      E = isUntyped(Written) ? Written : mend(Written);
      Changed |= !Ctx.hasSameType(E->getType(), Written->getType());
    }
    return Changed;
  }

  bool promoteBool(Expr *&E) {
    if (E->getType()->isRecordType() ||
        !getLaneType(E->getType())->isBooleanType())
      return false;
    E = convertLanes(E, Ctx.IntTy);
    return true;
  }

  /// A vector of one lane is a scalar to a longer one, not a reason to cut it.
  bool spreadLane(Expr *&E, const Expr &Other) {
    const auto *Mine = E->getType()->getAs<VectorType>(),
               *Theirs = Other.getType()->getAs<VectorType>();
    if (!Mine || !Theirs || Mine->getNumElements() != 1 ||
        Theirs->getNumElements() == 1)
      return false;
    E = convert(E, Mine->getElementType());
    return true;
  }

  /// Clang's vector of 0 and -1, as bools.
  Expr *asTruth(Expr *E) {
    return E && E->getType()->isVectorType() ? convertLanes(E, Ctx.BoolTy) : E;
  }

  Expr *mendUnary(UnaryOperator &E) {
    UnaryOperatorKind Op = E.getOpcode();
    if (!E.isArithmeticOp())
      return nullptr;
    Expr *Operand = E.getSubExpr();
    bool Changed = mendOperands(Operand);
    Changed |= Op != UO_LNot && promoteBool(Operand);
    if (!Changed && (Op != UO_LNot || !E.getType()->isVectorType()))
      return nullptr;
    Expr *Result = quietly(
        [&] { return S.CreateBuiltinUnaryOp(E.getExprLoc(), Op, Operand); });
    return Op == UO_LNot ? asTruth(Result) : Result;
  }

  Expr *mendBinary(BinaryOperator &E) {
    BinaryOperatorKind Op = E.getOpcode();
    if (Op == BO_Assign || Op == BO_Comma)
      return nullptr;
    Expr *Operands[] = {E.getLHS(), E.getRHS()};
    bool Changed = mendOperands(Operands);
    if (E.isLogicalOp()) {
      if (!IsEager ||
          (!E.getType()->isVectorType() && !E.getRHS()->HasSideEffects(Ctx)))
        return nullptr;
      for (Expr *&Operand : Operands)
        Operand = convertLanes(Operand, Ctx.BoolTy);
      Op = Op == BO_LAnd ? BO_And : BO_Or;
      return asTruth(quietly([&] {
        return S.CreateBuiltinBinOp(E.getExprLoc(), Op, Operands[0],
                                    Operands[1]);
      }));
    }
    if (!E.isAssignmentOp())
      Changed |= spreadLane(Operands[0], *Operands[1]);
    Changed |= spreadLane(Operands[1], *Operands[0]);
    if (!E.isShiftOp() && !E.isShiftAssignOp())
      Changed |= settleAmong(Operands);
    if (E.isShiftOp() || (isArithmetic(Op) &&
                          getLaneType(Operands[1]->getType())->isBooleanType()))
      Changed |= promoteBool(Operands[0]);
    if (E.isShiftOp() && isUntyped(Operands[0]) && !isUntyped(Operands[1]) &&
        Ctx.hasSameType(getLaneType(Operands[1]->getType()),
                        Ctx.UnsignedIntTy)) {
      Operands[0] = settle(Operands[0], Ctx.UnsignedIntTy);
      Changed = true;
    }
    // Clang would give a shifted scalar the signedness of the counts.
    if (E.isShiftOp() && Operands[0]->getType()->isIntegerType() &&
        Operands[1]->getType()->isVectorType()) {
      Operands[0] = convert(
          Operands[0], withLanes(Operands[1]->getType(),
                                 Operands[0]->getType().getUnqualifiedType()));
      Changed = true;
    }
    if (E.isCompoundAssignmentOp() && !E.isShiftAssignOp() &&
        E.getType()->isVectorType())
      if (Expr *Spelt = spellOutUpdate(E, Operands[0], Operands[1]))
        return Spelt;
    bool GivesMask = E.isComparisonOp() && E.getType()->isVectorType();
    if (!Changed && !GivesMask)
      return nullptr;
    settleRest(Operands);
    Expr *Result = quietly([&] {
      return S.CreateBuiltinBinOp(E.getExprLoc(), Op, Operands[0], Operands[1]);
    });
    return GivesMask ? asTruth(Result) : Result;
  }

  /// `v *= x` works in the wider type, where Clang would convert x first. Null
  /// if that makes no difference.
  Expr *spellOutUpdate(BinaryOperator &E, Expr *Place, Expr *Value) {
    QualType Mine = getLaneType(E.getType()),
             Its = getLaneType(Value->getType());
    if (!outranks(Its, Mine) && !Mine->isBooleanType() &&
        !(Mine->isSignedIntegerType() && Its->isUnsignedIntegerType() &&
          Ctx.getTypeSize(Mine) == Ctx.getTypeSize(Its) && !isUntyped(Value)))
      return nullptr;
    auto *Once =
        new (Ctx) OpaqueValueExpr(E.getExprLoc(), Place->getType(), VK_LValue,
                                  Place->getObjectKind(), Place);
    if (Its->isBooleanType())
      Its = Ctx.IntTy;
    Expr *Assignment = quietly([&] {
      ExprResult New = S.CreateBuiltinBinOp(
          E.getExprLoc(),
          BinaryOperator::getOpForCompoundAssignment(E.getOpcode()),
          convertLanes(Once, Its), convert(Value, withLanes(E.getType(), Its)));
      return New.isInvalid() ? New
                             : S.CreateBuiltinBinOp(E.getExprLoc(), BO_Assign,
                                                    Once, New.get());
    });
    return Assignment ? PseudoObjectExpr::Create(Ctx, Assignment,
                                                 {Once, Assignment}, 1)
                      : nullptr;
  }

  void settleRest(MutableArrayRef<Expr *> Operands) {
    for (Expr *&E : Operands)
      if (isUntyped(E))
        E = settle(E, E->getType());
  }

  Expr *mendChoice(ConditionalOperator &E) {
    if (!getLaneType(E.getType())->isArithmeticType())
      return nullptr;
    if (E.getCond()->getType()->isVectorType()) {
      Expr *Operands[] = {convertLanes(mend(E.getCond()), Ctx.BoolTy),
                          keepType(E.getLHS()), keepType(E.getRHS())};
      return quietly([&] {
        return S.BuildBuiltinCallExpr(
            E.getExprLoc(), Builtin::BI__builtin_hlsl_select, Operands);
      });
    }
    Expr *Arms[] = {E.getLHS(), E.getRHS()};
    bool Changed = mendOperands(Arms);
    if (!settleAmong(Arms) && !Changed)
      return nullptr;
    settleRest(Arms);
    Expr *Condition = keepType(E.getCond());
    return quietly([&] {
      return S.ActOnConditionalOp(E.getQuestionLoc(), E.getColonLoc(),
                                  Condition, Arms[0], Arms[1]);
    });
  }

  /// The functions that share the name of \p Callee, ready to be called.
  ExprResult nameOverloads(CallExpr &Call, FunctionDecl &Callee) {
    DeclarationNameInfo Name(Callee.getDeclName(), Call.getExprLoc());
    if (auto *Member = dyn_cast<MemberExpr>(Call.getCallee())) {
      CXXScopeSpec Unqualified;
      Expr *Object = keepType(Member->getBase());
      return S.BuildMemberReferenceExpr(
          Object, Object->getType(), Member->getOperatorLoc(),
          Member->isArrow(), Unqualified, SourceLocation(), nullptr, Name,
          nullptr, nullptr);
    }
    LookupResult Found(S, Name, Sema::LookupOrdinaryName);
    S.LookupQualifiedName(Found, Callee.getDeclContext()->getRedeclContext());
    return S.BuildDeclarationNameExpr(CXXScopeSpec(), Found,
                                      /*NeedsADL=*/false);
  }

  Expr *mendCall(CallExpr &Call) {
    FunctionDecl *Callee = Call.getDirectCallee();
    Expr *Name = Call.getCallee()->IgnoreImpCasts();
    const auto *Plain = dyn_cast<DeclRefExpr>(Name);
    const auto *Member = dyn_cast<MemberExpr>(Name);
    if (!Callee || Callee->getBuiltinID() ||
        !(Plain
              ? !Plain->hasExplicitTemplateArgs() && !isa<CXXMethodDecl>(Callee)
              : Member && !Member->hasExplicitTemplateArgs()))
      return nullptr;

    SmallVector<Expr *, 4> Arguments;
    for (Expr *Argument : Call.arguments())
      if (auto *Out = dyn_cast<HLSLOutArgExpr>(Argument))
        Arguments.push_back(Out->getArgLValue());
      else if (!isa<CXXDefaultArgExpr>(Argument))
        Arguments.push_back(Argument);
    bool Changed = mendOperands(Arguments);
    if (Callee->getPrimaryTemplate() &&
        isArbiter(*Callee->getPrimaryTemplate())) {
      Expr *Chosen = arbitrate(S, Call, Arguments);
      return Chosen ? mend(Chosen) : nullptr;
    }
    if (Plain && isFromHeader(*Callee) && Callee->getPrimaryTemplate())
      Changed |= settleAmong(Arguments);
    if (!Changed)
      return nullptr;
    settleRest(Arguments);
    return quietly([&] {
      ExprResult Overloads = nameOverloads(Call, *Callee);
      return Overloads.isInvalid()
                 ? Overloads
                 : S.BuildCallExpr(nullptr, Overloads.get(), Call.getExprLoc(),
                                   Arguments, Call.getRParenLoc());
    });
  }

  Expr *mendSwizzle(ExtVectorElementExpr &E) {
    Expr *Base = E.getBase();
    if (!Base->isPRValue() || asWritten(Base) != Base || !mendOperands(Base))
      return nullptr;
    return new (Ctx) ExtVectorElementExpr(
        withLanes(E.getType(), getLaneType(Base->getType())), VK_PRValue, Base,
        E.getAccessor(), E.getAccessorLoc());
  }

  /// Clang flattens a vector of bools to 32-bit lanes, which is right only if
  /// they are to be something other than bools.
  Expr *flattenBools(ExplicitCastExpr &E) {
    if (!getLaneType(E.getType())->isBooleanType())
      return nullptr;
    mendChildren(E);
    QualType Words = withLanes(E.getType(), Ctx.UnsignedIntTy);
    return convert(
        CStyleCastExpr::Create(Ctx, Words, VK_PRValue, CK_HLSLElementwiseCast,
                               E.getSubExpr(), nullptr, FPOptionsOverride(),
                               Ctx.getTrivialTypeSourceInfo(Words),
                               E.getBeginLoc(), E.getEndLoc()),
        E.getType());
  }

  /// A cast to a smaller matrix keeps a corner; Clang takes the first cells.
  Expr *mendMatrixCast(ExplicitCastExpr &E) {
    std::optional<MatrixShape> To = getMatrixShape(E.getType()),
                               From = getMatrixShape(E.getSubExpr()->getType());
    if (E.getCastKind() != CK_HLSLElementwiseCast || !From)
      return nullptr;
    if (!To)
      return From->Element->isBooleanType() ? flattenBools(E) : nullptr;
    if (To->Columns >= From->Columns || To->Rows > From->Rows)
      return nullptr;
    return convert(keepType(asWritten(E.getSubExpr())), E.getType());
  }

  /// Clang would read the swizzle of a bit-field through its address.
  Expr *readBitFieldSwizzle(Expr &E) {
    auto *Swizzle =
        dyn_cast<ExtVectorElementExpr>(asWritten(&E)->IgnoreParens());
    Expr *Field = Swizzle ? asWritten(Swizzle->getBase()) : nullptr;
    if (!E.isPRValue() || !Field || !Field->refersToBitField())
      return nullptr;
    return convert(convert(mend(Field), Swizzle->getType()), E.getType());
  }

  /// A conversion of an operand whose type has changed is made afresh.
  Expr *mendConversion(Expr &E) {
    Expr *Written = asWritten(&E);
    QualType Lane = getLaneType(E.getType());
    if (!E.isPRValue() || !Lane->isArithmeticType() ||
        E.getType()->isRecordType())
      return nullptr;
    if ((Written->getType()->isFloatingType() || Ctx.getTypeSize(Lane) == 64) &&
        isUntyped(Written)) {
      Expr *Settled = settle(Written, Lane);
      return Settled == Written ? &E : convert(Settled, E.getType());
    }
    if (Written == &E)
      return nullptr;
    Expr *Mended = mend(Written);
    return Mended == Written ? &E : convert(Mended, E.getType());
  }

  /// What replaces \p E, or null if it needs no more than its children do.
  Expr *rebuild(Expr &E) {
    if (Expr *Read = readBitFieldSwizzle(E))
      return Read;
    if (Expr *Converted = mendConversion(E))
      return Converted;
    if (auto *Parens = dyn_cast<ParenExpr>(&E)) {
      Expr *Inner = mend(Parens->getSubExpr());
      return Inner == Parens->getSubExpr()
                 ? &E
                 : new (Ctx) ParenExpr(Parens->getLParen(), Parens->getRParen(),
                                       Inner);
    }
    if (auto *Unary = dyn_cast<UnaryOperator>(&E))
      return mendUnary(*Unary);
    if (auto *Binary = dyn_cast<BinaryOperator>(&E))
      return mendBinary(*Binary);
    if (auto *Choice = dyn_cast<ConditionalOperator>(&E))
      return mendChoice(*Choice);
    if (auto *Call = dyn_cast<CallExpr>(&E))
      return mendCall(*Call);
    if (auto *Swizzle = dyn_cast<ExtVectorElementExpr>(&E))
      return mendSwizzle(*Swizzle);
    if (auto *Cast = dyn_cast<ExplicitCastExpr>(&E))
      return mendMatrixCast(*Cast);
    return nullptr;
  }

  /// Its users hold its address, and it has no way to take another source.
  void mendOpaque(OpaqueValueExpr &E) {
    Expr *Source = E.getSourceExpr();
    Expr *Mended = Source ? keepType(Source) : nullptr;
    if (Mended == Source)
      return;
    bool IsUnique = E.isUnique();
    ::new (&E) OpaqueValueExpr(E.getLocation(), E.getType(), E.getValueKind(),
                               E.getObjectKind(), Mended);
    E.setIsUnique(IsUnique);
  }

  /// \p E mended, with the type that it has in DXC.
  Expr *mend(Expr *E) {
    if (Expr *Known = Done.lookup(E))
      return Known;
    Expr *Result = nullptr;
    S.runWithSufficientStackSpace(E->getExprLoc(), [&] {
      Result = E->containsErrors() ? E : rebuild(*E);
      if (!Result) {
        if (auto *Opaque = dyn_cast<OpaqueValueExpr>(E))
          mendOpaque(*Opaque);
        mendChildren(*E);
        Result = E;
      }
    });
    if (auto *Call = dyn_cast<CallExpr>(Result); Call && !E->containsErrors())
      mendIntrinsicCall(S, *Call);
    Changes += Result != E;
    return Done[Result] = Done[E] = Result;
  }

  /// \p E mended, with the type that its parent expects.
  Expr *keepType(Expr *E) {
    Expr *Result = mend(E);
    if (Result == E || Ctx.hasSameType(Result->getType(), E->getType()))
      return Result;
    Result = convert(Result, E->getType());
    return Done[Result] = Result;
  }

  Sema &S;
  ASTContext &Ctx;
  bool IsEager;
  unsigned Changes = 0;
  /// Initialiser lists and `out` arguments share nodes.
  llvm::DenseMap<Expr *, Expr *> Done;
};

} // namespace

Expr *asWritten(Expr *E) {
  auto *Cast = dyn_cast<ImplicitCastExpr>(E);
  return Cast ? asWritten(Cast->getSubExpr()) : E;
}

bool isLiteral(const Expr &Whole, const Sema &S) {
  const Expr *E = Whole.IgnoreParenImpCasts();
  if (const auto *Unary = dyn_cast<UnaryOperator>(E))
    return Unary->isArithmeticOp() && Unary->getOpcode() != UO_LNot &&
           isLiteral(*Unary->getSubExpr(), S);
  // The right operand first: a long sum grows to the left.
  if (const auto *Binary = dyn_cast<BinaryOperator>(E))
    return (isArithmetic(Binary->getOpcode()) || Binary->isBitwiseOp()) &&
           isLiteral(*Binary->getRHS(), S) && isLiteral(*Binary->getLHS(), S);
  if (!isa<FloatingLiteral, IntegerLiteral>(E) ||
      (S.getLangOpts().getHLSLVersion() > LangOptions::HLSL_2021 &&
       !S.SourceMgr.isInSystemHeader(E->getExprLoc())))
    return false;
  if (const auto *Real = dyn_cast<FloatingLiteral>(E))
    return getDigits(*Real, S).has_value();
  SmallString<32> Buffer;
  return getSpelling(*E, S, Buffer).find_first_of("uUlL") == StringRef::npos;
}

void mendExpressions(Sema &S, Decl &Owner) {
  auto *Function = dyn_cast<FunctionDecl>(&Owner);
  if (!Function)
    return Mender(S).mendVariable(cast<VarDecl>(Owner));
  if (!Function->doesThisDeclarationHaveABody() || !Function->getBody())
    return;
  Sema::SynthesizedFunctionScope Inside(S, Function);
  Mender(S).mendChildren(*Function->getBody());
}

} // namespace f16::hlsl
