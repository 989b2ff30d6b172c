//===- LateConversions.h - Conversions expanded after vectorising -*- C++ -*-=//
//
// Without F16C, most of a loop's code converts between half and float. As
// placeholders the conversions cost the loop passes little time, and each is
// expanded once, at the width that the vectoriser chose.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_LATECONVERSIONS_H
#define CLANG_F16_LOWERING_LATECONVERSIONS_H

#include "Target.h"
#include "llvm/Analysis/LoopInfo.h"
#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

/// The float that the scalar \p Bits of a half stand for.
llvm::Value *widenLater(llvm::IRBuilderBase &B, llvm::Value *Bits);

/// The bits of the half nearest to the scalar \p Float.
llvm::Value *narrowLater(llvm::IRBuilderBase &B, llvm::Value *Float,
                         llvm::FastMathFlags Flags);

/// Readies the placeholders in \p Loops for the vectorisers.
void offerVectorConversions(const llvm::LoopInfo &Loops, const Target &T,
                            llvm::ScalarEvolution &Evolution);

/// Must follow, before \p M is emitted. Returns whether it changed.
bool expandLateConversions(llvm::Module &M, Targets &Known);

} // namespace f16::lowering

#endif
