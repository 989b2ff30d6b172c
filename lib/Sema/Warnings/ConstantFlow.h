//===- ConstantFlow.h - Following constants to where they go ----*- C++ -*-===//
//
//   expression -> findDestinations -> Destination -> follow -> Arrival
//   call -> the callee's destinations -> follow, with the call's arguments
//
// A constant is followed only where nothing can replace it or turn it away once
// it is evaluated. Each question takes a bounded number of steps.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SEMA_WARNINGS_CONSTANTFLOW_H
#define CLANG_F16_LIB_SEMA_WARNINGS_CONSTANTFLOW_H

#include "../HalfValues.h"
#include "LocalValues.h"
#include <map>

namespace f16 {

/// An expression whose value ends up in 16 bits.
struct Destination {
  /// The first three are in the order of the messages' %select.
  enum Use {
    Converted,
    Added,  ///< To a 16-bit value in a wider type, and the sum is narrowed.
    Packed, ///< By f32tof16.
    Scales, ///< As Added, for a product.
  };
  const clang::Expr *Source;
  HalfType To;
  llvm::RoundingMode Mode;
  Use How = Converted;
  bool IsSubtracted = false;
};

/// What \p E narrows. With \p SplitsArms, each arm of a `?:` stands alone.
llvm::SmallVector<Destination, 2> findDestinations(const clang::Expr *E,
                                                   const clang::ASTContext &Ctx,
                                                   bool SplitsArms);

/// A call of a function or constructor whose body is known.
struct Invocation {
  const clang::FunctionDecl *Callee;
  llvm::ArrayRef<const clang::Expr *> Arguments; ///< One for each parameter.
};
std::optional<Invocation> matchInvocation(const clang::Expr *E);

/// What a small function does with the numbers that it is given.
struct Helper {
  struct Sink {
    /// The further calls that lead to it, outermost first.
    llvm::SmallVector<Invocation, 1> Path;
    Destination Where;
  };
  /// Those that depend on a parameter, and that no option switches off.
  llvm::SmallVector<Sink, 0> Sinks;
  /// The operand of its only return.
  const clang::Expr *Result = nullptr;
};

/// A constant that an expression has, on some path or in some lane.
struct Arrival {
  double Value;
  const clang::Expr *Origin; ///< Where it is written.
  /// The argument of the outermost call that it came through, if any.
  const clang::Expr *Argument = nullptr;
  /// The expression has no other value.
  bool IsOnly = true;
};
using Arrivals = llvm::SmallVector<Arrival, 2>;

class ConstantFlow {
public:
  ConstantFlow(const clang::ASTContext &Ctx, LocalValues &Locals)
      : Ctx(Ctx), Locals(Locals) {}

  /// The constants that arrive at \p E, when its function is reached through
  /// \p Calls, outermost first.
  Arrivals follow(const clang::Expr *E, llvm::ArrayRef<Invocation> Calls = {});

  /// Whether a constant argument of the function around \p E may decide it.
  bool dependsOnParameter(const clang::Expr *E);

  /// Whether the constants in local variables may settle \p Condition.
  bool mayBeDecided(const clang::Expr *Condition);

  /// Analyses each function once. A large one does nothing that is known.
  const Helper &getHelper(const clang::FunctionDecl *Function);

private:
  class Follower;

  const clang::ASTContext &Ctx;
  LocalValues &Locals;
  std::map<const clang::FunctionDecl *, Helper> Helpers;
  unsigned HelperDepth = 0;
};

/// Whether \p E is of a floating type with more than 16 bits, or has such
/// lanes.
bool isWideFloat(const clang::Expr *E, const clang::ASTContext &Ctx);

} // namespace f16

#endif
