//===- Hooks.h - Sema's entry points, with DXC's meaning --------*- C++ -*-===//
//
//   parser, or template instantiation -> Interposition.cpp -> here -> Sema
//
// Each expression gets its HLSL type and conversions as it is built, so nothing
// sees or evaluates Clang's reading of it. The functions keep no state, and are
// for HLSL only. One that takes `Stock` calls it, with operands that it may
// have converted, for whatever HLSL and C++ agree on.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_HLSL_HOOKS_H
#define CLANG_F16_HLSL_HOOKS_H

#include "clang/AST/OperationKinds.h"
#include "clang/Sema/Ownership.h"
#include "llvm/ADT/STLFunctionalExtras.h"

namespace clang {
class IdentifierInfo;
class ParmVarDecl;
class Scope;
class Sema;
class Token;
class VarDecl;
} // namespace clang

namespace f16::hlsl {

template <class... Operands>
using Builder = llvm::function_ref<clang::ExprResult(Operands...)>;

clang::ExprResult buildLiteral(clang::Sema &S, const clang::Token &Tok,
                               Builder<> Stock);

/// \p E as an int or a float if it has the type of an unsuffixed literal, which
/// no variable or template argument can have. Otherwise \p E.
clang::Expr *giveDefaultType(clang::Sema &S, clang::Expr *E);

/// The same for deduction: it leaves \p E as it is, and gives only a type.
clang::Expr *standInForLiteral(clang::Sema &S, clang::Expr *E);

clang::ExprResult buildUnary(clang::Sema &S, clang::SourceLocation Loc,
                             clang::UnaryOperatorKind Op, clang::Expr *Operand,
                             Builder<clang::Expr *> Stock);

clang::ExprResult buildBinary(clang::Sema &S, clang::SourceLocation Loc,
                              clang::BinaryOperatorKind Op, clang::Expr *L,
                              clang::Expr *R,
                              Builder<clang::Expr *, clang::Expr *> Stock);

/// Reports an operator that no overload took and that Sema would crash on.
bool refuseOperands(clang::Sema &S, clang::SourceLocation Loc,
                    clang::BinaryOperatorKind Op, clang::Expr *L,
                    clang::Expr *R);

/// `Condition ? L : R`. \p Stock takes all three.
clang::ExprResult
buildConditional(clang::Sema &S, clang::SourceLocation Question,
                 clang::SourceLocation Colon, clang::Expr *Condition,
                 clang::Expr *L, clang::Expr *R,
                 Builder<clang::Expr *, clang::Expr *, clang::Expr *> Stock);

clang::ExprResult buildCast(clang::Sema &S, clang::QualType To, clang::Expr *E,
                            Builder<clang::Expr *> Stock);

clang::ExprResult buildCall(clang::Sema &S, clang::Expr *Callee,
                            clang::MultiExprArg Arguments,
                            clang::SourceLocation End,
                            Builder<clang::Expr *, clang::MultiExprArg> Stock);

/// The argument for an `out` or `inout` parameter.
clang::ExprResult buildOutArgument(clang::Sema &S,
                                   clang::ParmVarDecl &Parameter,
                                   clang::Expr *Argument, Builder<> Stock);

/// \p Name is null unless the member is named by an identifier.
clang::ExprResult buildMember(clang::Sema &S, clang::Expr *Base,
                              const clang::IdentifierInfo *Name,
                              clang::SourceLocation Loc,
                              Builder<clang::Expr *> Stock);

clang::ExprResult buildSubscript(clang::Sema &S, clang::Expr *Base,
                                 clang::Expr *Index,
                                 Builder<clang::Expr *, clang::Expr *> Stock);

/// \p Built, but with no padding in vectors if it is a `sizeof`.
clang::ExprResult packSizeOf(clang::Sema &S, clang::ExprResult Built);

/// The arguments of `T(a, b)` as a list, or null if that is not a constructor
/// of a vector or a matrix.
clang::Expr *listArguments(clang::Sema &S, clang::QualType T,
                           clang::SourceRange Parentheses,
                           clang::MultiExprArg Arguments);

/// Whether initialize() must stand in for Sema. Marks a list in a template to
/// wait for instantiation.
bool claimInitializer(clang::Sema &S, clang::QualType T, clang::Expr *Init);

/// \p T gains a size if it is an array without one.
clang::ExprResult initialize(clang::Sema &S, clang::QualType &T,
                             clang::Expr *Init);

/// The controlling expression of a statement, as a scalar.
clang::Expr *prepareCondition(clang::Sema &S, clang::Expr *E);

/// That of a switch, as an integer.
clang::Expr *prepareSelector(clang::Sema &S, clang::Expr *E);

/// A `case` label, in the type of its switch.
clang::Expr *prepareLabel(clang::Sema &S, clang::Expr *E);

/// An expression whose value is not used.
clang::Expr *prepareDiscarded(clang::Sema &S, clang::Expr *E);

/// Before HLSL 2021, the variables of a `for` outlive it.
void keepLoopVariables(clang::Sema &S, clang::Stmt *Init);

/// Lets a new declaration of \p Name in \p In hide such a variable.
void forgetLoopVariable(clang::Sema &S, clang::Scope &In,
                        const clang::IdentifierInfo *Name);

/// Clang can neither copy a struct in an address space, nor call its methods.
void removeAddressSpace(clang::VarDecl &Var);

/// The type that \p Name stands for with no template arguments after it, as
/// `Texture2D` and `matrix` do. Null for any other name.
clang::ParsedType getBareType(clang::Sema &S, clang::Scope *In,
                              const clang::IdentifierInfo &Name,
                              clang::SourceLocation Loc);

} // namespace f16::hlsl

#endif
