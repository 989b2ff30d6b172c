//===- LateConversions.h - Conversions expanded after vectorising -*- C++ -*-=//
//
// Without F16C, most of a loop's code converts between half and float. As
// placeholders the conversions cost the loop passes little time, and each is
// expanded once, at the width that the vectoriser chose.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_TUNING_LATECONVERSIONS_H
#define CLANG_F16_LOWERING_TUNING_LATECONVERSIONS_H

#include "../Target.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/PassManager.h"

namespace f16::lowering {

/// The float that the scalar \p Bits of a half stand for.
llvm::Value *widenLater(llvm::IRBuilderBase &B, llvm::Value *Bits);

/// The bits of the half nearest to the scalar \p Float.
llvm::Value *narrowLater(llvm::IRBuilderBase &B, llvm::Value *Float,
                         llvm::FastMathFlags Flags);

/// Readies the placeholders in the loops of \p F for the vectorisers.
void offerVectorConversions(llvm::Function &F, const Target &T,
                            llvm::FunctionAnalysisManager &Analyses);

} // namespace f16::lowering

#endif
