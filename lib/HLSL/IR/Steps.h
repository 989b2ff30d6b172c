//===- Steps.h - The steps of finishModule ----------------------*- C++ -*-===//

#ifndef CLANG_F16_LIB_HLSL_IR_STEPS_H
#define CLANG_F16_LIB_HLSL_IR_STEPS_H

#include "CodeGen/Program.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace f16::hlsl {

/// Removes what our marks left. Returns whether one of them was `precise`.
bool removeAnnotations(llvm::Module &M);

/// Replaces \p Old by a variable in the address space of `groupshared`.
void moveToGroupShared(llvm::GlobalVariable &Old);

/// Turns each use of a ConstantBuffer's variable into one of its resource.
llvm::Error lowerConstantBuffers(llvm::Module &M, const Program &Described);

/// Has each function that names \p Described use a local copy, which holds
/// handles.
void lowerHolder(llvm::Module &M, const Program::Holder &Described);

/// Gives a body to each copy that hlsl.h declares for a byte-address buffer.
void defineRawCopies(llvm::Module &M, const Program &Described);

/// Gives a body to each stub, and to what moves the vertices of patches and
/// streams.
void defineEntries(llvm::Module &M, const Program &Described);

/// Gives a body to each function that takes a resource from a descriptor heap.
void defineHeapReads(llvm::Module &M, const Program &Described);

/// Has each use of a specialisation constant's variable ask for its value.
void lowerSpecializations(llvm::Module &M, const Program &Described);

/// A bool is an i32.
llvm::Type *getLaneType(llvm::IRBuilderBase &B,
                        llvm::dxil::ElementType Element);

/// Turns each f32tof16 into the intrinsic of the module's target.
void lowerPacking(llvm::Module &M);

/// Has \p F read, and make room for, all 32 bits of a bool in memory.
void widenStoredBools(llvm::Function &F);

/// Turns each fpext in \p F that narrows into an fptrunc, and the reverse.
void redirectFloatCasts(llvm::Function &F);

/// Calls the function \p Name, declaring it if need be.
llvm::Value *callByName(llvm::IRBuilderBase &B, const llvm::Twine &Name,
                        llvm::Type *Result,
                        llvm::ArrayRef<llvm::Value *> Arguments);

} // namespace f16::hlsl

#endif
