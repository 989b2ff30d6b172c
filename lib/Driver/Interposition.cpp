//===- Interposition.cpp - Standing between the parser and Sema -----------===//
//
// Sema has no hook where it chooses the type of an expression. So the compiler
// links Clang's parser and Sema from the packaged archives, and the linker's
// --wrap sends the calls below here first. It reaches only calls from one of
// Clang's source files to another, which is why each way in has its own entry.
//
// clang-f16/CMakeLists.txt reads the symbols from this file. Only the two
// compilers link it. Tested by test/Sema/mixed-formats.cpp and test/ABI.
//
//===----------------------------------------------------------------------===//

#include "clang-f16/Sema/MixedFormats.h"
#include "clang-f16/Sema/VariadicArguments.h"
#include "clang/Sema/Sema.h"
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

// clang-format off
F16_INTERPOSE("_ZN5clang4Sema10ActOnBinOpEPNS_5ScopeENS_14SourceLocationENS_3tok9TokenKindEPNS_4ExprES7_",
              ExprResult, ActOnBinOp, Sema &S, Scope *In, SourceLocation Loc,
              tok::TokenKind Kind, Expr *L, Expr *R) {
  if (!mayMixFormats(L, R))
    return stockActOnBinOp(S, In, Loc, Kind, L, R);
  return buildMixedOperator(S, Loc, operatorOf(Kind),
                            L, R, [&](Expr *Left, Expr *Right) {
    return stockActOnBinOp(S, In, Loc, Kind, Left, Right);
  });
}

F16_INTERPOSE("_ZN5clang4Sema10BuildBinOpEPNS_5ScopeENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES6_b",
              ExprResult, BuildBinOp, Sema &S, Scope *In, SourceLocation Loc,
              BinaryOperatorKind Kind, Expr *L, Expr *R, bool InFold) {
  if (!mayMixFormats(L, R))
    return stockBuildBinOp(S, In, Loc, Kind, L, R, InFold);
  return buildMixedOperator(S, Loc, Kind, L, R, [&](Expr *Left, Expr *Right) {
    return stockBuildBinOp(S, In, Loc, Kind, Left, Right, InFold);
  });
}

F16_INTERPOSE("_ZN5clang4Sema18CreateBuiltinBinOpENS_14SourceLocationENS_18BinaryOperatorKindEPNS_4ExprES4_b",
              ExprResult, CreateBuiltinBinOp, Sema &S, SourceLocation Loc,
              BinaryOperatorKind Kind, Expr *L, Expr *R, bool InFold) {
  if (!mayMixFormats(L, R))
    return stockCreateBuiltinBinOp(S, Loc, Kind, L, R, InFold);
  return buildMixedOperator(S, Loc, Kind, L, R, [&](Expr *Left, Expr *Right) {
    return stockCreateBuiltinBinOp(S, Loc, Kind, Left, Right, InFold);
  });
}

F16_INTERPOSE("_ZN5clang4Sema18ActOnConditionalOpENS_14SourceLocationES1_PNS_4ExprES3_S3_",
              ExprResult, ActOnConditionalOp, Sema &S, SourceLocation Question,
              SourceLocation Colon, Expr *Condition, Expr *L, Expr *R) {
  // The middle operand of "a ?: b" is the condition.
  if (!mayMixFormats(L ? L : Condition, R))
    return stockActOnConditionalOp(S, Question, Colon, Condition, L, R);
  return buildMixedChoice(S, L ? L : Condition, R,
                          [&](Expr *Left, Expr *Right) {
    return stockActOnConditionalOp(S, Question, Colon, L ? Condition : Left,
                                   L ? Left : nullptr, Right);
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
// clang-format on

} // namespace f16
