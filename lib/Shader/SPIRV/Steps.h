//===- Steps.h - From legal form to SPIR-V ----------------------*- C++ -*-===//
//
//   expand -> structurize -> LLVM's back end -> link -> validate
//
// The back end compiles arithmetic, branches and phis. Whatever else a shader
// does reaches it as a call to a stub, and linking fills in each such call.
// docs/shader-pipeline.md says why.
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

// Stubs.cpp
/// Whether the back end sees \p I as a call to a stub.
bool isStubbed(const llvm::Instruction &I);
/// The values that the stub is passed: the operands that are not constant,
/// with the index in place of a handle or an address.
llvm::SmallVector<llvm::Value *> getStubArguments(const llvm::Instruction &I);
/// The type that the stub returns: a vector in place of a struct.
llvm::Type *getStubType(const llvm::Instruction &I);

/// An instruction from the back end.
struct Compiled {
  spv::Op Opcode;
  Id Type, Result;
  Words Operands;
  /// For each of Operands.
  llvm::SmallVector<bool, 8> IsId;
};
/// What the back end made of a module.
struct Object {
  /// Types and constants, by id.
  llvm::DenseMap<Id, Compiled> Globals;
  llvm::DenseMap<const llvm::Function *, Words> Parameters;
  /// Each block's instructions, starting with its label.
  llvm::DenseMap<const llvm::BasicBlock *, std::vector<Compiled>> Blocks;
};
/// Compiles a copy of \p M.
llvm::Expected<Object> runBackEnd(const llvm::Module &M);

// Link.cpp
using Structure = std::pair<llvm::Function *, std::vector<Block>>;
llvm::Error link(Builder &B, const Object &Code,
                 llvm::ArrayRef<Structure> Functions, const Interface &Shared,
                 const CompileOptions &Opts);

} // namespace f16::shader::spirv

#endif
