//===- ABI.h - 16-bit floats between functions ------------------*- C++ -*-===//

#ifndef CLANG_F16_LOWERING_ABI_ABI_H
#define CLANG_F16_LOWERING_ABI_ABI_H

#include "../Context.h"

namespace f16::lowering {

// Each step returns whether it changed anything. These run before the
// optimiser, since they read Clang's own IR and emit 16-bit operations.

/// Defines the helpers that Clang calls for `_Complex _Float16`, if \p M
/// declares them.
bool defineComplexHelpers(llvm::Module &M);

/// Turns the calls that Clang makes for `__builtin_expf16` and its relatives
/// into intrinsics, unless the program defines the function.
bool replaceLibraryCalls(llvm::Module &M, Targets &Known);

/// Defines each `std::type_info` of a 16-bit type, or of a pointer to one, that
/// \p M declares.
bool defineTypeInfo(llvm::Module &M);

/// Points each use of a static __device__ variable at its definition.
bool joinStaticVariables(llvm::Module &M);

/// Gives UBSan's runtime a float wherever it would print a 16-bit value.
bool widenSanitizerReports(llvm::Module &M);

/// Makes a bit cast of the invalid conversion that Clang emits for a 16-bit
/// output of inline assembly in one of x86's mask registers.
bool mendMaskOutputs(llvm::Function &F);

// These run last, and leave dead casts behind.

/// Gives each 16-bit operand of inline assembly a type that the back end takes
/// for its constraint.
bool retypeAssemblyOperands(llvm::Function &F, const Target &T);

/// Passes and returns each format in a type that \p T's back end can move, and
/// stores it so where the ABI lacks it.
bool retypeSignatures(llvm::Module &M, const Target &T);

/// In a module for LTO, defines the two conversions of half, weak and hidden.
bool defineLinkTimeHelpers(llvm::Module &M, Context &C);

} // namespace f16::lowering

#endif
