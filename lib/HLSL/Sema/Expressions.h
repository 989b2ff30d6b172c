//===- Expressions.h - What the hooks share ---------------------*- C++ -*-===//
//
// Instantiation drops a template's implicit casts and builds the rest again,
// through the hooks. So what a hook builds in a template must mean the same
// without them, or else the hook postpones its work.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_HLSL_SEMA_EXPRESSIONS_H
#define CLANG_F16_LIB_HLSL_SEMA_EXPRESSIONS_H

#include "Numeric.h"
#include "clang-f16/HLSL/Hooks.h"
#include "clang/Sema/Sema.h"

namespace f16::hlsl {

// Templates.cpp

/// Whether the parser is inside a template.
bool isInTemplate(const clang::Sema &S);

/// \p E with a dependent type, so that what uses it waits for instantiation.
clang::Expr *postpone(clang::Sema &S, clang::Expr *E);

// Literals.cpp

/// The prvalue \p E, whose lanes are a literal's, with lanes of type \p Lane.
/// It may change \p E itself.
clang::Expr *giveType(clang::Sema &S, clang::Expr *E, clang::QualType Lane);

/// float, or the first of int, uint and int64_t that holds the literal \p E.
clang::QualType getDefaultLane(const clang::Sema &S, const clang::Expr *E);

/// Empty unless \p E is a constant with no side effects.
std::optional<clang::APValue> evaluate(const clang::Sema &S,
                                       const clang::Expr *E);

// Conversions.cpp

/// The numeric \p E as a \p To. Its shape must convert. The result is a prvalue
/// unless it is a matrix that needed nothing.
clang::Expr *convert(clang::Sema &S, clang::Expr *E, Numeric To);

/// The same, but an error if the shape does not convert.
clang::ExprResult convertOrReport(clang::Sema &S, clang::Expr *E,
                                  clang::QualType To);

/// \p E brought to the shape of \p To, and then a scalar or one vector.
clang::Expr *convertToLanes(clang::Sema &S, clang::Expr *E, Numeric To);

/// One implicit cast of a scalar or vector prvalue to another type of lane.
clang::Expr *castLanes(clang::Sema &S, clang::Expr *E, clang::QualType Lane);

/// The values of \p E, in order, as those of a \p To. One of the two types is
/// a struct, an array or a matrix.
clang::Expr *castElementwise(clang::Sema &S, clang::Expr *E,
                             clang::QualType To);

/// A vector of the cells of \p Matrix that \p Cells number, row by row.
clang::Expr *readCells(clang::Sema &S, clang::Expr *Matrix,
                       llvm::ArrayRef<unsigned> Cells);

clang::Expr *makeInteger(const clang::ASTContext &Ctx, unsigned Value,
                         clang::SourceLocation Loc);

// Access.cpp

/// Several cells of one matrix, as in `m._11_22`. They have no address.
struct CellSwizzle {
  clang::Expr *Matrix;
  llvm::SmallVector<unsigned, 4> Cells;
};
std::optional<CellSwizzle> matchCellSwizzle(clang::Expr *E);

clang::Expr *accessCell(clang::Sema &S, clang::Expr *Matrix, unsigned Cell,
                        clang::SourceLocation Loc);

// Initializers.cpp

/// Whether \p E is of another struct than \p T, but with values of the same
/// types. DXC converts between the two unasked.
bool isTwinStruct(clang::Sema &S, clang::QualType T, const clang::Expr *E);

// Operators.cpp

/// Evaluates all three, and chooses lane by lane. They must be numeric.
clang::ExprResult buildSelect(clang::Sema &S, clang::SourceLocation Loc,
                              clang::Expr *Condition, clang::Expr *L,
                              clang::Expr *R);

// Overloads.cpp

struct Candidate {
  clang::FunctionDecl *Function;
  clang::DeclAccessPair Found;
};

/// The cheapest of \p Overloads for \p Arguments: none, one, or a tie.
/// \p Object is null but for a method.
llvm::SmallVector<Candidate, 1>
findBestOverloads(clang::Sema &S, const clang::UnresolvedSetImpl &Overloads,
                  clang::TemplateArgumentListInfo *TemplateArguments,
                  const clang::Expr *Object, clang::MultiExprArg Arguments,
                  clang::SourceLocation Loc);

// Calls.cpp

/// Converts the operands so that Sema finds the operator of \p Object that DXC
/// would.
void convertForOperator(clang::Sema &S, clang::OverloadedOperatorKind Op,
                        clang::Expr *&Object, clang::MultiExprArg Arguments);

// Intrinsics.cpp

/// Whether \p D is an intrinsic that takes any shape; see signatures.h.
bool isGeneric(const clang::NamedDecl &D);

/// Unset if \p Intrinsic, which is generic, does not take such arguments.
clang::ExprResult callGeneric(clang::Sema &S,
                              clang::FunctionTemplateDecl &Intrinsic,
                              clang::MultiExprArg Arguments,
                              clang::SourceRange Range);

/// Checks a call of __builtin_hlsl_elementwise_f32tof16 as Sema would a
/// builtin.
void checkPackingBuiltin(clang::Sema &S, clang::CallExpr &Call);

// Heaps.cpp

/// Whether \p E is `ResourceDescriptorHeap[i]`, or the same of samplers.
bool isHeapElement(const clang::Expr *E);
clang::ExprResult readHeap(clang::Sema &S, clang::Expr *Element,
                           clang::QualType To);

// Atomics.cpp

/// An atomic operation needs its destination, not a copy to write back.
void passInPlace(clang::Sema &S, clang::CallExpr &Call);

} // namespace f16::hlsl

#endif
