//===- Steps.h - From legal form to SPIR-V ----------------------*- C++ -*-===//
//
//   expand -> structurize -> widenMinimumPrecision -> emitModule -> validate
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_STEPS_H
#define CLANG_F16_LIB_SHADER_SPIRV_STEPS_H

#include "Builder.h"
#include "clang-f16/Shader/Compile.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

namespace f16::shader::spirv {

constexpr llvm::StringLiteral DemoteExtension =
                                  "SPV_EXT_demote_to_helper_invocation",
                              DerivativesExtension =
                                  "SPV_KHR_compute_shader_derivatives",
                              OldDerivativesExtension =
                                  "SPV_NV_compute_shader_derivatives";

// Pixels.cpp
/// Whether in SPIR-V 1.Minor a discarded pixel goes on as a helper.
bool demotes(unsigned Minor, const CompileOptions &Opts);
/// Makes each Discard unconditional. Unless it \p Demotes, `unreachable`
/// follows.
void branchToDiscards(llvm::Function &F, bool Demotes);
/// Whether \p I reads or writes a rasteriser-ordered view.
bool isOrderedAccess(const llvm::Instruction &I, const Interface &Shared);
/// The last instruction that runs exactly once before all such accesses and all
/// returns; null if there is no access.
const llvm::Instruction *findInterlockStart(llvm::Function &F,
                                            const Interface &Shared);

// Expand.cpp
/// Rewrites what Vulkan lacks, or leaves to the driver, in terms of the rest.
void expand(llvm::Function &F, const Interface &Shared);

// Structurize.cpp
struct Block {
  llvm::BasicBlock *Code;
  /// Set if the block heads a selection or, with Continue, a loop.
  llvm::BasicBlock *Merge = nullptr, *Continue = nullptr;
  /// A mask of spv::SelectionControl or of spv::LoopControl.
  Word Control = 0;
};
/// Nests the control flow of \p F as SPIR-V requires, and returns its blocks
/// with each construct's together.
std::vector<Block> structurize(llvm::Function &F);

// Modes.cpp
/// Gives \p Target the modes of the entry point \p F, and returns its stage.
llvm::Expected<spv::ExecutionModel> addModes(Builder &B, Id Target,
                                             const llvm::Function &F,
                                             const Interface &Shared,
                                             const CompileOptions &Opts);

// Module.cpp
/// Emits the used resources and each function, given by its blocks in order.
llvm::Error emitModule(Builder &B, llvm::ArrayRef<std::vector<Block>> Functions,
                       const Interface &Shared, const CompileOptions &Opts);

// ControlFlow.cpp
struct ControlFlowSize {
  size_t Blocks = 0;
  /// The most loops and selections around any block.
  size_t Depth = 0;
};
ControlFlowSize measureControlFlow(llvm::ArrayRef<Word> Module);
/// \p Module with each function's instructions in one block, and no phis.
std::vector<Word> removeControlFlow(llvm::ArrayRef<Word> Module);

} // namespace f16::shader::spirv

#endif
