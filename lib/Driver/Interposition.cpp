//===- Interposition.cpp - Standing between the parser and Sema -----------===//
//
// Sema has no hook where it chooses the type of an expression. So the compiler
// links Clang's parser and Sema from the packaged archives, and the linker's
// --wrap sends the calls below here first. It reaches only calls from one of
// Clang's source files to another, which is why each way in has its own entry.
//
// clang-f16/CMakeLists.txt reads the symbols from this file. Only the two
// compilers link it. Tested by test/Sema/mixed-formats.cpp, test/ABI,
// test/Nvcc/dialect.cu, test/Sanitizer and, for HLSL, test/SemaHLSL and
// test/Execution.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Basic/Sanitizers.h"
#include "clang-f16/HLSL/Hooks.h"
#include "clang-f16/Sema/MixedFormats.h"
#include "clang-f16/Sema/NvccDialect.h"
#include "clang-f16/Sema/VariadicArguments.h"
#include "clang/AST/Attr.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Sema/Initialization.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/SemaCUDA.h"
#include "clang/Sema/SemaHLSL.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

/// Declares stockName, which is Clang's member function \p Symbol with `this`
/// as its first parameter, and begins the function that is called in its place.
#define F16_INTERPOSE(Symbol, Result, Name, ...)                               \
  Result stock##Name(__VA_ARGS__) __asm__("__real_" Symbol);                   \
  Result wrap##Name(__VA_ARGS__) __asm__("__wrap_" Symbol);                    \
  Result wrap##Name(__VA_ARGS__)

namespace f16 {

static BinaryOperatorKind operatorOf(tok::TokenKind Token) {
  return llvm::StringSwitch<BinaryOperatorKind>(
      tok::getPunctuatorSpelling(Token))
#define BINARY_OPERATION(Name, Spelling) .Case(Spelling, BO_##Name)
#include "clang/AST/OperationKinds.def"
      ;
}

static UnaryOperatorKind prefixOperatorOf(tok::TokenKind Token) {
  switch (Token) {
  case tok::plusplus:
    return UO_PreInc;
  case tok::minusminus:
    return UO_PreDec;
  case tok::plus:
    return UO_Plus;
  case tok::minus:
    return UO_Minus;
  case tok::tilde:
    return UO_Not;
  case tok::exclaim:
    return UO_LNot;
  default:
    // HLSL has no rules of its own for the others.
    return UO_Extension;
  }
}

static bool isHLSL(const Sema &S) { return S.getLangOpts().HLSL; }

template <class Builder>
static ExprResult buildBinary(Sema &S, SourceLocation Loc,
                              BinaryOperatorKind Kind, Expr *L, Expr *R,
                              Builder Stock) {
  if (isHLSL(S))
    return hlsl::buildBinary(S, Loc, Kind, L, R, Stock);
  return mayMixFormats(L, R) ? buildMixedOperator(S, Loc, Kind, L, R, Stock)
                             : Stock(L, R);
}

template <class Builder>
static ExprResult buildUnary(Sema &S, SourceLocation Loc,
                             UnaryOperatorKind Kind, Expr *E, Builder Stock) {
  return isHLSL(S) ? hlsl::buildUnary(S, Loc, Kind, E, Stock) : Stock(E);
}

template <class Builder>
static ExprResult buildCast(Sema &S, QualType To, Expr *E, Builder Stock) {
  return isHLSL(S) ? hlsl::buildCast(S, To, E, Stock) : Stock(E);
}

template <class Builder>
static ExprResult buildConstruction(Sema &S, QualType T, SourceRange Brackets,
                                    MultiExprArg Arguments, bool IsList,
                                    Builder Stock) {
  Expr *List = isHLSL(S) && !IsList && !T.isNull()
                   ? hlsl::listArguments(S, T, Brackets, Arguments)
                   : nullptr;
  return List ? Stock(List, true) : Stock(Arguments, IsList);
}

static ExprResult packSizeOf(Sema &S, ExprResult Built) {
  return isHLSL(S) ? hlsl::packSizeOf(S, Built) : Built;
}

static bool claimsInitializer(Sema &S, const InitializedEntity &Entity,
                              MultiExprArg Arguments) {
  return isHLSL(S) && Arguments.size() == 1 &&
         hlsl::claimInitializer(S, Entity.getType(), Arguments[0]);
}

// clang-format off
F16_INTERPOSE("_ZN5clang4Sema10ActOnBinOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprES7_",
              ExprResult, ActOnBinOp, Sema &S, Scope *In, SourceLocation Loc,
              tok::TokenKind Kind, Expr *L, Expr *R) {
  if (!isHLSL(S) && !mayMixFormats(L, R))
    return stockActOnBinOp(S, In, Loc, Kind, L, R);
  return buildBinary(S, Loc, operatorOf(Kind), L, R, [&](Expr *Left, Expr *Right) {
    return stockActOnBinOp(S, In, Loc, Kind, Left, Right);
  });
}

F16_INTERPOSE("_ZN5clang4Sema10BuildBinOpEPNS_5ScopeENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES6_b",
              ExprResult, BuildBinOp, Sema &S, Scope *In, SourceLocation Loc,
              BinaryOperatorKind Kind, Expr *L, Expr *R, bool InFold) {
  return buildBinary(S, Loc, Kind, L, R, [&](Expr *Left, Expr *Right) {
    return stockBuildBinOp(S, In, Loc, Kind, Left, Right, InFold);
  });
}

F16_INTERPOSE("_ZN5clang4Sema18CreateBuiltinBinOpENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES4_b",
              ExprResult, CreateBuiltinBinOp, Sema &S, SourceLocation Loc,
              BinaryOperatorKind Kind, Expr *L, Expr *R, bool InFold) {
  if (isHLSL(S) && hlsl::refuseOperands(S, Loc, Kind, L, R))
    return ExprError();
  return buildBinary(S, Loc, Kind, L, R, [&](Expr *Left, Expr *Right) {
    return stockCreateBuiltinBinOp(S, Loc, Kind, Left, Right, InFold);
  });
}

F16_INTERPOSE("_ZN5clang4Sema18ActOnConditionalOpENS_14SourceLocationES1_PNS_4ExprES3_S3_",
              ExprResult, ActOnConditionalOp, Sema &S, SourceLocation Question,
              SourceLocation Colon, Expr *Condition, Expr *L, Expr *R) {
  auto Stock = [&](Expr *First, Expr *Left, Expr *Right) {
    return stockActOnConditionalOp(S, Question, Colon, First, Left, Right);
  };
  if (isHLSL(S))
    return hlsl::buildConditional(S, Question, Colon, Condition, L, R, Stock);
  // The middle operand of "a ?: b" is the condition.
  if (!mayMixFormats(L ? L : Condition, R))
    return Stock(Condition, L, R);
  return buildMixedChoice(S, L ? L : Condition, R, [&](Expr *Left, Expr *Right) {
    return Stock(L ? Condition : Left, L ? Left : nullptr, Right);
  });
}

// For __builtin_isless and its relatives.
F16_INTERPOSE("_ZN5clang4Sema26UsualArithmeticConversionsERNS_12ActionResultIPNS_4ExprELb1EEES5_NS_14SourceLocationENS_13ArithConvKindE",
              QualType, UsualArithmeticConversions, Sema &S, ExprResult &L,
              ExprResult &R, SourceLocation Loc, ArithConvKind Kind) {
  if (mayMixFormats(L.get(), R.get()))
    R = widenIfMixed(S, L.get(), R.get());
  return stockUsualArithmeticConversions(S, L, R, Loc, Kind);
}

F16_INTERPOSE("_ZN5clang4Sema10ActOnVAArgENS_14SourceLocationEPNS_4ExprENS_9OpaquePtrINS_8QualTypeEEES1_",
              ExprResult, ActOnVAArg, Sema &S, SourceLocation Begin, Expr *List,
              ParsedType Type, SourceLocation End) {
  return mendVAArg(S, stockActOnVAArg(S, Begin, List, Type, End));
}

F16_INTERPOSE("_ZN5clang4Sema14BuildVAArgExprENS_14SourceLocationEPNS_4ExprEPNS_14TypeSourceInfoES1_",
              ExprResult, BuildVAArgExpr, Sema &S, SourceLocation Begin,
              Expr *List, TypeSourceInfo *Type, SourceLocation End) {
  return mendVAArg(S, stockBuildVAArgExpr(S, Begin, List, Type, End));
}

F16_INTERPOSE("_ZN5clang8SemaCUDA23checkAllowedInitializerEPNS_7VarDeclE",
              void, CheckAllowedInitializer, SemaCUDA &CUDA, VarDecl *Variable) {
  if (!skipsSharedConstructor(CUDA.SemaRef, *Variable))
    stockCheckAllowedInitializer(CUDA, Variable);
}

F16_INTERPOSE("_ZN5clang4Sema15ActOnGCCAsmStmtENS_14SourceLocationEbbjjPPNS_14IdentifierInfoEN4llvm15MutableArrayRefIPNS_4ExprEEES9_S8_S9_jS1_",
              StmtResult, ActOnGCCAsmStmt, Sema &S, SourceLocation Begin, bool IsSimple,
              bool IsVolatile, unsigned Outputs, unsigned Inputs, IdentifierInfo **Names,
              MultiExprArg Constraints, MultiExprArg Operands, Expr *Text,
              MultiExprArg Clobbers, unsigned Labels, SourceLocation End) {
  IsVolatile |= lacksVolatile(S, *Text);
  return stockActOnGCCAsmStmt(S, Begin, IsSimple, IsVolatile, Outputs, Inputs, Names,
                              Constraints, Operands,
                              IsSimple ? Text : escapeRegisters(S, Text), Clobbers,
                              Labels, End);
}

// The rest are for HLSL alone.

F16_INTERPOSE("_ZN5clang4Sema20ActOnNumericConstantERKNS_5TokenEPNS_5ScopeE",
              ExprResult, ActOnNumericConstant, Sema &S, const Token &Tok, Scope *In) {
  auto Stock = [&] { return stockActOnNumericConstant(S, Tok, In); };
  return isHLSL(S) ? hlsl::buildLiteral(S, Tok, Stock) : Stock();
}

F16_INTERPOSE("_ZN5clang4Sema21CreateOverloadedBinOpENS_14SourceLocationENS_18BinaryOperatorKindERKNS_17UnresolvedSetImplEPNS_4ExprES7_bbPNS_12FunctionDeclE",
              ExprResult, CreateOverloadedBinOp, Sema &S, SourceLocation Loc,
              BinaryOperatorKind Kind, const UnresolvedSetImpl &Functions, Expr *L,
              Expr *R, bool ADL, bool Rewritten, FunctionDecl *Defaulted) {
  auto Stock = [&](Expr *Left, Expr *Right) {
    return stockCreateOverloadedBinOp(S, Loc, Kind, Functions, Left, Right, ADL,
                                      Rewritten, Defaulted);
  };
  return isHLSL(S) ? hlsl::buildBinary(S, Loc, Kind, L, R, Stock) : Stock(L, R);
}

F16_INTERPOSE("_ZN5clang4Sema12ActOnUnaryOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprEb",
              ExprResult, ActOnUnaryOp, Sema &S, Scope *In, SourceLocation Loc,
              tok::TokenKind Kind, Expr *Operand, bool AfterAmp) {
  return buildUnary(S, Loc, prefixOperatorOf(Kind), Operand, [&](Expr *E) {
    return stockActOnUnaryOp(S, In, Loc, Kind, E, AfterAmp);
  });
}

F16_INTERPOSE("_ZN5clang4Sema19ActOnPostfixUnaryOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprE",
              ExprResult, ActOnPostfixUnaryOp, Sema &S, Scope *In, SourceLocation Loc,
              tok::TokenKind Kind, Expr *Operand) {
  return buildUnary(S, Loc, Kind == tok::plusplus ? UO_PostInc : UO_PostDec, Operand,
                    [&](Expr *E) { return stockActOnPostfixUnaryOp(S, In, Loc, Kind, E); });
}

F16_INTERPOSE("_ZN5clang4Sema12BuildUnaryOpEPNS_5ScopeENS_14SourceLocationENS_17UnaryOperatorKindEPNS_4ExprEb",
              ExprResult, BuildUnaryOp, Sema &S, Scope *In, SourceLocation Loc,
              UnaryOperatorKind Kind, Expr *Operand, bool AfterAmp) {
  return buildUnary(S, Loc, Kind, Operand, [&](Expr *E) {
    return stockBuildUnaryOp(S, In, Loc, Kind, E, AfterAmp);
  });
}

F16_INTERPOSE("_ZN5clang4Sema20CreateBuiltinUnaryOpENS_14SourceLocationENS_17UnaryOperatorKindEPNS_4ExprEb",
              ExprResult, CreateBuiltinUnaryOp, Sema &S, SourceLocation Loc,
              UnaryOperatorKind Kind, Expr *Operand, bool AfterAmp) {
  return buildUnary(S, Loc, Kind, Operand, [&](Expr *E) {
    return stockCreateBuiltinUnaryOp(S, Loc, Kind, E, AfterAmp);
  });
}

F16_INTERPOSE("_ZN5clang4Sema23CreateOverloadedUnaryOpENS_14SourceLocationENS_17UnaryOperatorKindERKNS_17UnresolvedSetImplEPNS_4ExprEb",
              ExprResult, CreateOverloadedUnaryOp, Sema &S, SourceLocation Loc,
              UnaryOperatorKind Kind, const UnresolvedSetImpl &Functions,
              Expr *Operand, bool ADL) {
  return buildUnary(S, Loc, Kind, Operand, [&](Expr *E) {
    return stockCreateOverloadedUnaryOp(S, Loc, Kind, Functions, E, ADL);
  });
}

F16_INTERPOSE("_ZN5clang4Sema19BuildCStyleCastExprENS_14SourceLocationEPNS_14TypeSourceInfoES1_PNS_4ExprE",
              ExprResult, BuildCStyleCastExpr, Sema &S, SourceLocation Open,
              TypeSourceInfo *To, SourceLocation Close, Expr *Operand) {
  return buildCast(S, To->getType(), Operand, [&](Expr *E) {
    return stockBuildCStyleCastExpr(S, Open, To, Close, E);
  });
}

F16_INTERPOSE("_ZN5clang4Sema26BuildCXXFunctionalCastExprEPNS_14TypeSourceInfoENS_8QualTypeENS_14SourceLocationEPNS_4ExprES4_",
              ExprResult, BuildCXXFunctionalCastExpr, Sema &S, TypeSourceInfo *Written,
              QualType To, SourceLocation Open, Expr *Operand, SourceLocation Close) {
  return buildCast(S, To, Operand, [&](Expr *E) {
    return stockBuildCXXFunctionalCastExpr(S, Written, To, Open, E, Close);
  });
}

F16_INTERPOSE("_ZN5clang4Sema25ActOnCXXTypeConstructExprENS_9OpaquePtrINS_8QualTypeEEENS_14SourceLocationEN4llvm15MutableArrayRefIPNS_4ExprEEES4_b",
              ExprResult, ActOnCXXTypeConstructExpr, Sema &S, ParsedType T,
              SourceLocation Open, MultiExprArg Given, SourceLocation Close, bool Braces) {
  return buildConstruction(S, Sema::GetTypeFromParser(T), {Open, Close}, Given, Braces,
                           [&](MultiExprArg Arguments, bool IsList) {
    return stockActOnCXXTypeConstructExpr(S, T, Open, Arguments, Close, IsList);
  });
}

F16_INTERPOSE("_ZN5clang4Sema25BuildCXXTypeConstructExprEPNS_14TypeSourceInfoENS_14SourceLocationEN4llvm15MutableArrayRefIPNS_4ExprEEES3_b",
              ExprResult, BuildCXXTypeConstructExpr, Sema &S, TypeSourceInfo *T,
              SourceLocation Open, MultiExprArg Given, SourceLocation Close, bool Braces) {
  return buildConstruction(S, T->getType(), {Open, Close}, Given, Braces,
                           [&](MultiExprArg Arguments, bool IsList) {
    return stockBuildCXXTypeConstructExpr(S, T, Open, Arguments, Close, IsList);
  });
}

// A sequence is worked out in its constructor. One for a dependent argument is
// empty, and leaves the work to the next entry.
F16_INTERPOSE("_ZN5clang22InitializationSequenceC1ERNS_4SemaERKNS_17InitializedEntityERKNS_18InitializationKindEN4llvm15MutableArrayRefIPNS_4ExprEEEbb",
              void, InitializationSequence, InitializationSequence &Sequence, Sema &S,
              const InitializedEntity &Entity, const InitializationKind &Kind,
              MultiExprArg Arguments, bool TopLevel, bool UnavailableIsInvalid) {
  Expr *Dependent = nullptr;
  if (claimsInitializer(S, Entity, Arguments)) {
    Dependent = new (S.Context) OpaqueValueExpr({}, S.Context.DependentTy, VK_PRValue);
    Arguments = Dependent;
  }
  stockInitializationSequence(Sequence, S, Entity, Kind, Arguments, TopLevel,
                              UnavailableIsInvalid);
}

F16_INTERPOSE("_ZN5clang22InitializationSequence7PerformERNS_4SemaERKNS_17InitializedEntityERKNS_18InitializationKindEN4llvm15MutableArrayRefIPNS_4ExprEEEPNS_8QualTypeE",
              ExprResult, Perform, InitializationSequence &Sequence, Sema &S,
              const InitializedEntity &Entity, const InitializationKind &Kind,
              MultiExprArg Arguments, QualType *Completed) {
  if (!claimsInitializer(S, Entity, Arguments))
    return stockPerform(Sequence, S, Entity, Kind, Arguments, Completed);
  QualType T = Entity.getType();
  ExprResult Result = hlsl::initialize(S, T, Arguments[0]);
  if (Completed && T != Entity.getType())
    *Completed = T;
  return Result;
}

F16_INTERPOSE("_ZN5clang4Sema25PerformCopyInitializationERKNS_17InitializedEntityENS_14SourceLocationENS_12ActionResultIPNS_4ExprELb1EEEbb",
              ExprResult, PerformCopyInitialization, Sema &S, const InitializedEntity &Entity,
              SourceLocation Loc, ExprResult Init, bool TopLevel, bool Explicit) {
  Expr *E = Init.get();
  if (!E || !claimsInitializer(S, Entity, E))
    return stockPerformCopyInitialization(S, Entity, Loc, Init, TopLevel, Explicit);
  QualType T = Entity.getType();
  return hlsl::initialize(S, T, E);
}

F16_INTERPOSE("_ZN5clang4Sema13ActOnCallExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_S4_",
              ExprResult, ActOnCallExpr, Sema &S, Scope *In, Expr *Name, SourceLocation Open,
              MultiExprArg Given, SourceLocation Close, Expr *Launch) {
  auto Stock = [&](Expr *Callee, MultiExprArg Arguments) {
    return stockActOnCallExpr(S, In, Callee, Open, Arguments, Close, Launch);
  };
  return isHLSL(S) ? hlsl::buildCall(S, Name, Given, Close, Stock) : Stock(Name, Given);
}

F16_INTERPOSE("_ZN5clang8SemaHLSL17ActOnOutParamExprEPNS_11ParmVarDeclEPNS_4ExprE",
              ExprResult, ActOnOutParamExpr, SemaHLSL &HLSL, ParmVarDecl *Parameter,
              Expr *Argument) {
  return hlsl::buildOutArgument(HLSL.SemaRef, *Parameter, Argument, [&] {
    return stockActOnOutParamExpr(HLSL, Parameter, Argument);
  });
}

F16_INTERPOSE("_ZN5clang4Sema21ActOnMemberAccessExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationENS_3tok9TokenKindERNS_12CXXScopeSpecES5_RNS_13UnqualifiedIdEPNS_4DeclE",
              ExprResult, ActOnMemberAccessExpr, Sema &S, Scope *In, Expr *Object,
              SourceLocation Dot, tok::TokenKind Kind, CXXScopeSpec &Qualifier,
              SourceLocation Keyword, UnqualifiedId &Name, Decl *ObjC) {
  auto Stock = [&](Expr *Base) {
    return stockActOnMemberAccessExpr(S, In, Base, Dot, Kind, Qualifier, Keyword, Name, ObjC);
  };
  if (!isHLSL(S) || Name.getKind() != UnqualifiedIdKind::IK_Identifier)
    return Stock(Object);
  return hlsl::buildMember(S, Object, Name.Identifier, Name.getBeginLoc(), Stock);
}

F16_INTERPOSE("_ZN5clang4Sema24BuildMemberReferenceExprEPNS_4ExprENS_8QualTypeENS_14SourceLocationEbRNS_12CXXScopeSpecES4_PNS_9NamedDeclERKNS_19DeclarationNameInfoEPKNS_24TemplateArgumentListInfoEPKNS_5ScopeEPNS0_26ActOnMemberAccessExtraArgsE",
              ExprResult, BuildMemberReferenceExpr, Sema &S, Expr *Object, QualType T,
              SourceLocation Dot, bool Arrow, CXXScopeSpec &Qualifier, SourceLocation Keyword,
              NamedDecl *First, const DeclarationNameInfo &Name,
              const TemplateArgumentListInfo *Arguments, const Scope *In,
              Sema::ActOnMemberAccessExtraArgs *Extra) {
  auto Stock = [&](Expr *Base) {
    return stockBuildMemberReferenceExpr(S, Base, Base == Object ? T : Base->getType(), Dot,
                                         Arrow, Qualifier, Keyword, First, Name, Arguments,
                                         In, Extra);
  };
  if (!isHLSL(S))
    return Stock(Object);
  return hlsl::buildMember(S, Object, Name.getName().getAsIdentifierInfo(), Name.getLoc(), Stock);
}

F16_INTERPOSE("_ZN5clang4Sema23ActOnArraySubscriptExprEPNS_5ScopeEPNS_4ExprENS_14SourceLocationEN4llvm15MutableArrayRefIS4_EES5_",
              ExprResult, ActOnArraySubscriptExpr, Sema &S, Scope *In, Expr *Array,
              SourceLocation Open, MultiExprArg Indices, SourceLocation Close) {
  if (!isHLSL(S) || !Array || Indices.size() != 1)
    return stockActOnArraySubscriptExpr(S, In, Array, Open, Indices, Close);
  return hlsl::buildSubscript(S, Array, Indices[0], [&](Expr *Base, Expr *Index) {
    return stockActOnArraySubscriptExpr(S, In, Base, Open, Index, Close);
  });
}

F16_INTERPOSE("_ZN5clang4Sema29ActOnUnaryExprOrTypeTraitExprENS_14SourceLocationENS_20UnaryExprOrTypeTraitEbPvNS_11SourceRangeE",
              ExprResult, ActOnTrait, Sema &S, SourceLocation Loc, UnaryExprOrTypeTrait Kind,
              bool IsType, void *Operand, SourceRange Range) {
  return packSizeOf(S, stockActOnTrait(S, Loc, Kind, IsType, Operand, Range));
}

F16_INTERPOSE("_ZN5clang4Sema30CreateUnaryExprOrTypeTraitExprEPNS_14TypeSourceInfoENS_14SourceLocationENS_20UnaryExprOrTypeTraitENS_11SourceRangeE",
              ExprResult, CreateTraitOfType, Sema &S, TypeSourceInfo *T, SourceLocation Loc,
              UnaryExprOrTypeTrait Kind, SourceRange Range) {
  return packSizeOf(S, stockCreateTraitOfType(S, T, Loc, Kind, Range));
}

F16_INTERPOSE("_ZN5clang4Sema30CreateUnaryExprOrTypeTraitExprEPNS_4ExprENS_14SourceLocationENS_20UnaryExprOrTypeTraitE",
              ExprResult, CreateTraitOfValue, Sema &S, Expr *E, SourceLocation Loc,
              UnaryExprOrTypeTrait Kind) {
  return packSizeOf(S, stockCreateTraitOfValue(S, E, Loc, Kind));
}

F16_INTERPOSE("_ZN5clang4Sema23ActOnDecltypeExpressionEPNS_4ExprE",
              ExprResult, ActOnDecltypeExpression, Sema &S, Expr *E) {
  return stockActOnDecltypeExpression(S, isHLSL(S) ? hlsl::giveDefaultType(S, E) : E);
}

F16_INTERPOSE("_ZN5clang4Sema14DeduceAutoTypeENS_7TypeLocEPNS_4ExprERNS_8QualTypeERNS_4sema21TemplateDeductionInfoEbbPNS_24TemplateSpecCandidateSetE",
              TemplateDeductionResult, DeduceAutoType, Sema &S, TypeLoc Auto, Expr *Init,
              QualType &Result, sema::TemplateDeductionInfo &Info, bool Dependent,
              bool IgnoreConstraints, TemplateSpecCandidateSet *Failed) {
  return stockDeduceAutoType(S, Auto, isHLSL(S) ? hlsl::standInForLiteral(S, Init) : Init,
                             Result, Info, Dependent, IgnoreConstraints, Failed);
}

F16_INTERPOSE("_ZN5clang4Sema14ActOnConditionEPNS_5ScopeENS_14SourceLocationEPNS_4ExprENS0_13ConditionKindEb",
              Sema::ConditionResult, ActOnCondition, Sema &S, Scope *In, SourceLocation Loc,
              Expr *E, Sema::ConditionKind Kind, bool MayBeMissing) {
  if (isHLSL(S) && Kind == Sema::ConditionKind::Switch)
    E = hlsl::prepareSelector(S, E);
  else if (isHLSL(S))
    E = hlsl::prepareCondition(S, E);
  return stockActOnCondition(S, In, Loc, E, Kind, MayBeMissing);
}

// For do-while.
F16_INTERPOSE("_ZN5clang4Sema21CheckBooleanConditionENS_14SourceLocationEPNS_4ExprEb",
              ExprResult, CheckBooleanCondition, Sema &S, SourceLocation Loc, Expr *E,
              bool IsConstexpr) {
  return stockCheckBooleanCondition(S, Loc, isHLSL(S) ? hlsl::prepareCondition(S, E) : E,
                                    IsConstexpr);
}

F16_INTERPOSE("_ZN5clang4Sema13ActOnCaseExprENS_14SourceLocationENS_12ActionResultIPNS_4ExprELb1EEE",
              ExprResult, ActOnCaseExpr, Sema &S, SourceLocation Loc, ExprResult Label) {
  if (isHLSL(S) && Label.isUsable())
    Label = hlsl::prepareLabel(S, Label.get());
  return stockActOnCaseExpr(S, Loc, Label);
}

F16_INTERPOSE("_ZN5clang4Sema19ActOnFinishFullExprEPNS_4ExprENS_14SourceLocationEbbb",
              ExprResult, ActOnFinishFullExpr, Sema &S, Expr *E, SourceLocation Loc,
              bool Discarded, bool IsConstexpr, bool IsTemplateArgument) {
  if (isHLSL(S) && Discarded)
    E = hlsl::prepareDiscarded(S, E);
  return stockActOnFinishFullExpr(S, E, Loc, Discarded, IsConstexpr, IsTemplateArgument);
}

// For the left operand of a comma, and a cast to void.
F16_INTERPOSE("_ZN5clang4Sema23IgnoredValueConversionsEPNS_4ExprE",
              ExprResult, IgnoredValueConversions, Sema &S, Expr *E) {
  return stockIgnoredValueConversions(S, isHLSL(S) ? hlsl::prepareDiscarded(S, E) : E);
}

F16_INTERPOSE("_ZN5clang4Sema12ActOnForStmtENS_14SourceLocationES1_PNS_4StmtENS0_15ConditionResultENS0_11FullExprArgES1_S3_",
              StmtResult, ActOnForStmt, Sema &S, SourceLocation Loc, SourceLocation Open,
              Stmt *Init, Sema::ConditionResult Condition, Sema::FullExprArg Step,
              SourceLocation Close, Stmt *Body) {
  if (isHLSL(S))
    hlsl::keepLoopVariables(S, Init);
  return stockActOnForStmt(S, Loc, Open, Init, Condition, Step, Close, Body);
}

F16_INTERPOSE("_ZN5clang4Sema15ActOnDeclaratorEPNS_5ScopeERNS_10DeclaratorE",
              Decl *, ActOnDeclarator, Sema &S, Scope *In, Declarator &D) {
  if (isHLSL(S))
    hlsl::forgetLoopVariable(S, *In, D.getIdentifier());
  return stockActOnDeclarator(S, In, D);
}

F16_INTERPOSE("_ZN5clang8SemaHLSL23ActOnVariableDeclaratorEPNS_7VarDeclE",
              void, ActOnVariableDeclarator, SemaHLSL &HLSL, VarDecl *Var) {
  stockActOnVariableDeclarator(HLSL, Var);
  hlsl::removeAddressSpace(*Var);
}

// Clang knows few system values, and its checks of an entry point refuse much
// that DXC takes. HLSL/Stages does both.
F16_INTERPOSE("_ZN5clang8SemaHLSL18handleSemanticAttrEPNS_4DeclERKNS_10ParsedAttrE",
              void, HandleSemanticAttr, SemaHLSL &HLSL, Decl *D, const ParsedAttr &Written) {
  const auto *Index = cast<IntegerLiteral>(Written.getArgAsExpr(0));
  D->addAttr(HLSL.createSemanticAttr<HLSLParsedSemanticAttr>(
      Written, Index->getValue().getLimitedValue(INT32_MAX)));
}

F16_INTERPOSE("_ZN5clang8SemaHLSL15CheckEntryPointEPNS_12FunctionDeclE",
              void, CheckEntryPoint, SemaHLSL &, FunctionDecl *) {}

// In HLSL `this` is no pointer, and instantiation crashes on one that is implied.
F16_INTERPOSE("_ZN5clang4Sema16BuildCXXThisExprENS_14SourceLocationENS_8QualTypeEb",
              Expr *, BuildCXXThisExpr, Sema &S, SourceLocation Loc, QualType T, bool Implied) {
  return stockBuildCXXThisExpr(S, Loc, T,
                               Implied && !(isHLSL(S) && S.CurContext->isDependentContext()));
}

// The parser of root signatures asks this for each of its tokens, and Clang would
// read the whole literal again each time. It can go on from an earlier answer.
F16_INTERPOSE("_ZNK5clang13StringLiteral17getLocationOfByteEjRKNS_13SourceManagerERKNS_11LangOptionsERKNS_10TargetInfoEPjSA_",
              SourceLocation, GetLocationOfByte, const StringLiteral &Text, unsigned Byte,
              const SourceManager &Sources, const LangOptions &Lang, const TargetInfo &Target,
              unsigned *Piece, unsigned *Start) {
  static thread_local struct {
    std::tuple<const StringLiteral *, SourceLocation, unsigned> Of;
    unsigned Piece = 0, Start = 0;
  } Last;
  if (!Lang.HLSL || Piece)
    return stockGetLocationOfByte(Text, Byte, Sources, Lang, Target, Piece, Start);
  std::tuple Of(&Text, Text.getEndLoc(), Text.getByteLength());
  if (Last.Of != Of || Byte < Last.Start)
    Last = {Of};
  return stockGetLocationOfByte(Text, Byte, Sources, Lang, Target, &Last.Piece, &Last.Start);
}

// By now the parser has made one token of a template that has arguments.
F16_INTERPOSE("_ZN5clang4Sema11getTypeNameERKNS_14IdentifierInfoENS_14SourceLocationEPNS_5ScopeEPNS_12CXXScopeSpecEbbNS_9OpaquePtrINS_8QualTypeEEEbbbNS_23ImplicitTypenameContextEPPS1_",
              ParsedType, GetTypeName, Sema &S, const IdentifierInfo &Name, SourceLocation Loc,
              Scope *In, CXXScopeSpec *Qualifier, bool IsClass, bool HasDot, ParsedType Object,
              bool IsConstructor, bool WantSource, bool Deduces,
              ImplicitTypenameContext Typename, IdentifierInfo **Corrected) {
  ParsedType T = stockGetTypeName(S, Name, Loc, In, Qualifier, IsClass, HasDot, Object,
                                  IsConstructor, WantSource, Deduces, Typename, Corrected);
  return T || !isHLSL(S) || Object || (Qualifier && Qualifier->isNotEmpty())
             ? T
             : hlsl::getBareType(S, In, Name, Loc);
}

F16_INTERPOSE("_ZN5clang4Sema12ClassifyNameEPNS_5ScopeERNS_12CXXScopeSpecERPNS_14IdentifierInfoENS_14SourceLocationERKNS_5TokenEPNS_27CorrectionCandidateCallbackE",
              Sema::NameClassification, ClassifyName, Sema &S, Scope *In, CXXScopeSpec &Qualifier,
              IdentifierInfo *&Name, SourceLocation Loc, const Token &Next,
              CorrectionCandidateCallback *Corrections) {
  if (isHLSL(S) && Qualifier.isEmpty() && Next.isNot(tok::less))
    if (ParsedType T = hlsl::getBareType(S, In, *Name, Loc))
      return T;
  return stockClassifyName(S, In, Qualifier, Name, Loc, Next, Corrections);
}

// Sema keeps the names in no_sanitize, but warns of one that has no bit. Ours
// get one that no sanitizer has.
F16_INTERPOSE("_ZN5clang19parseSanitizerValueEN4llvm9StringRefEb",
              SanitizerMask, ParseSanitizerValue, StringRef Name, bool AllowsGroups) {
  return sanitizer::checksNamed(Name, sanitizer::AllChecks)
             ? SanitizerMask::bitPosToMask(SanitizerKind::SO_Count)
             : stockParseSanitizerValue(Name, AllowsGroups);
}
// clang-format on

} // namespace f16
