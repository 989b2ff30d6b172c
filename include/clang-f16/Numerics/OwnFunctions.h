//===- OwnFunctions.h - Functions that LLVM has no intrinsic for -*- C++ -*-==//
//
// Their numbers follow the intrinsics', so one Intrinsic::ID names any function
// of <math.h>. In IR each is a call of a declaration such as @f16.erf.v8f16.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_NUMERICS_OWNFUNCTIONS_H
#define CLANG_F16_NUMERICS_OWNFUNCTIONS_H

#include "llvm/IR/IRBuilder.h"

namespace f16 {

#define F16_OWN_FUNCTIONS(DO)                                                  \
  DO(acosh)                                                                    \
  DO(acospi)                                                                   \
  DO(asinh)                                                                    \
  DO(asinpi)                                                                   \
  DO(atan2pi)                                                                  \
  DO(atanh)                                                                    \
  DO(atanpi)                                                                   \
  DO(cbrt)                                                                     \
  DO(cospi)                                                                    \
  DO(erf)                                                                      \
  DO(erfc)                                                                     \
  DO(exp10m1)                                                                  \
  DO(exp2m1)                                                                   \
  DO(expm1)                                                                    \
  DO(hypot)                                                                    \
  DO(lgamma)                                                                   \
  DO(log10p1) DO(log1p) DO(log2p1) DO(rsqrt) DO(sinpi) DO(tanpi) DO(tgamma)

namespace own {
enum : llvm::Intrinsic::ID {
  BeforeFirst = llvm::Intrinsic::num_intrinsics,
#define F16_ENUMERATOR(Name) Name,
  F16_OWN_FUNCTIONS(F16_ENUMERATOR)
#undef F16_ENUMERATOR
      End
};
} // namespace own

constexpr bool isOwnFunction(llvm::Intrinsic::ID Function) {
  return Function > own::BeforeFirst;
}

/// The name of an intrinsic or of an own function, such as "sqrt" or "erf".
llvm::StringRef functionName(llvm::Intrinsic::ID Function);
/// The reverse, or not_intrinsic.
llvm::Intrinsic::ID findFunction(llvm::StringRef Name);

/// The intrinsic or own function that \p V calls, or not_intrinsic.
llvm::Intrinsic::ID calledFunction(const llvm::Value &V);
/// The own function that \p F declares, or not_intrinsic.
llvm::Intrinsic::ID declaredOwnFunction(const llvm::Function &F);

/// Calls either kind on \p Args, which all have the type of the result.
llvm::CallInst *callFunction(llvm::IRBuilderBase &B,
                             llvm::Intrinsic::ID Function,
                             llvm::ArrayRef<llvm::Value *> Args);

} // namespace f16

#endif
