//===- PTX.h - Between NVIDIA's inline assembly and IR ----------*- C++ -*-===//
//
// The operators of __half and __nv_bfloat16 are inline PTX, which no pass of
// LLVM's can see through:
//
//   asm "{add.f16 $0,$1,$2;}"   --lift-->   fadd contract half
//                               <--spell--
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LOWERING_PTX_PTX_H
#define CLANG_F16_LOWERING_PTX_PTX_H

#include "../Context.h"
#include "llvm/IR/IRBuilder.h"

namespace f16::lowering {

// Instructions.cpp

/// What one PTX instruction computes.
struct PTXInstruction {
  llvm::Type *Result;
  llvm::SmallVector<llvm::Type *, 3> Operands;
  std::function<llvm::Value *(llvm::IRBuilderBase &,
                              llvm::ArrayRef<llvm::Value *>)>
      Build;
};

/// Looks up a mnemonic such as "add.rn.f16x2" in the one table.
std::optional<PTXInstruction> findPTXInstruction(llvm::StringRef Mnemonic,
                                                 llvm::LLVMContext &C);

// Lift.cpp

bool has16BitAssembly(llvm::Function &F);

/// If \p I is assembly whose instructions are all in the table, builds before
/// it the IR that gives the same bits, though a computed NaN may be any NaN.
/// Adds that IR to \p Made and returns its result. Otherwise returns null.
llvm::Value *liftAssembly(llvm::Instruction &I,
                          llvm::SmallVectorImpl<llvm::Instruction *> &Made);

/// The i32 that holds two i16.
llvm::Value *packLanes(llvm::IRBuilderBase &B, llvm::Value *Low,
                       llvm::Value *High);

// Spell.cpp

/// Assembly for \p Op, a sum, product or fma, on \p Operands: all i16, or all
/// i32 for pairs. For a narrowing they are two floats, the high one first.
llvm::Value *spell(llvm::IRBuilderBase &B, const Operation &Op,
                   llvm::ArrayRef<llvm::Value *> Operands, const Target &T);

// The steps.

/// Before the optimiser. Gives each __hdiv of \p M our division for its body.
bool liftDivisions(llvm::Module &M, Context &C);

/// After it. Folds constants, narrows quotients and roots, and joins scalar
/// instructions into pairs.
bool optimiseInlinePTX(llvm::Module &M, Context &C);

/// Where floats are flushed, the back end would flush 16-bit arithmetic too.
/// As assembly it stays one instruction.
bool keepSubnormals(llvm::Function &F, Context &C);

} // namespace f16::lowering

#endif
