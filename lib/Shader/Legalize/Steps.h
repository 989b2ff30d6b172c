//===- Steps.h - The steps of legalisation ----------------------*- C++ -*-===//
//
//   inline -> split memory into scalars -> resources -> optimise -> finish
//
// A step leaves alone what it cannot lower, since that may yet prove dead.
// checkLegalForm reports whatever is left. ../Registry.cpp lets each step run
// alone.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_LEGALIZE_STEPS_H
#define CLANG_F16_LIB_SHADER_LEGALIZE_STEPS_H

#include "../Promote.h"
#include "clang-f16/Shader/Compile.h"
#include "clang-f16/Shader/Operations.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/PassManager.h"

namespace f16::shader {

struct Address;

/// No function may grow past this, by inlining, unrolling or copying.
constexpr unsigned MaxInstructions = 500000;

/// What a global named in the Interface stands for.
struct ResourceVariable {
  unsigned Resource;
  /// The member of a cbuffer block; none if the global holds handles.
  std::optional<unsigned> Member;
};

struct Context {
  /// Takes the initialisers from the globals that \p Shared names.
  Context(llvm::Module &M, Interface &Shared, const CompileOptions &Opts);

  llvm::Module &M;
  Interface &Shared;
  const CompileOptions &Opts;
  llvm::FunctionAnalysisManager Analyses;
  llvm::DenseMap<const llvm::Value *, ResourceVariable> ResourceVariables;

  const llvm::DataLayout &layout() const { return M.getDataLayout(); }
};

using Values = llvm::SmallVector<llvm::Value *, 4>;

/// The lanes of a vector, or a scalar by itself.
Values getLanes(llvm::IRBuilderBase &B, llvm::Value *V);
/// The inverse, for a value of type \p T. Lanes that \p T lacks are dropped.
llvm::Value *joinLanes(llvm::IRBuilderBase &B, llvm::Type *T,
                       llvm::ArrayRef<llvm::Value *> Lanes);
void replaceInstruction(llvm::Instruction &I, llvm::Value *With);

// Layout.cpp and Bindings.cpp
llvm::Error layOutResources(Interface &Shared, const CompileOptions &Opts);
/// Also notes which resources and counters are used.
llvm::Error assignBindings(Context &C);

// Inline.cpp
/// Leaves only entry points and exported functions, which have their own copy
/// of each static variable where they can.
llvm::Error inlineEverything(Context &C);

// Normalize.cpp
/// Removes from \p F what promises more than HLSL does, or concerns no GPU.
void normalize(Context &C, llvm::Function &F);

// Calls.cpp
/// Replaces the front end's calls to operations with scalar ones.
llvm::Error lowerOperationCalls(llvm::Function &F);

/// What follows `__f16_` in \p Name, mangled or not; empty if it has none.
llvm::StringRef getOpName(llvm::StringRef Name);
/// Passes a handle off as another type. getConvertedHandle sees through it.
llvm::Value *convertHandle(llvm::IRBuilderBase &B, llvm::Value *V,
                           llvm::Type *To);
llvm::Value *getConvertedHandle(llvm::Value *V);

// Intrinsics.cpp
/// Expands the intrinsics that the Scalarizer cannot take apart.
llvm::Error expandVectorIntrinsics(llvm::Function &F);
/// Expands the scalar intrinsics for which there is no operation.
bool expandScalarIntrinsics(llvm::Function &F);

// Portable.cpp
/// Replaces the operations on halves whose result is the driver's choice.
void makeHalvesPortable(Context &C, llvm::Function &F);

// Breaks.cpp
/// Keeps a wave operation before a `break` or `return` in its loop. \p F must
/// have its blocks as Clang ordered them, and its variables in memory.
void keepWavesInLoops(llvm::Function &F);
/// What the operation Always becomes.
llvm::Value *createAlways(llvm::IRBuilderBase &B);

// Accesses.cpp
/// Makes loads, stores and copies scalar, where it can tell how.
llvm::Expected<bool> splitAccesses(llvm::Function &F);
/// Replaces \p Copy, which covers an object of type \p T from \p Start bytes
/// on.
llvm::Error splitCopy(llvm::MemIntrinsic &Copy, llvm::Type *T, int64_t Start);
/// Replaces the load or store \p I, which is \p Within bytes into a scalar of
/// type \p Stored, with accesses of that type.
void retypeAccess(llvm::Instruction &I, llvm::Type *Stored, unsigned Within);

// Variables.cpp
/// Splits each variable whose accesses are all scalar into arrays of scalars,
/// and those further wherever the index is constant.
bool splitLocalVariables(Context &C, llvm::Function &F);
void splitGlobalVariables(Context &C);
/// Turns each local array that only ever holds constants into a global.
bool hoistConstantArrays(llvm::Function &F);

// ArrayCopies.cpp
/// Has the loads of a local array that is a copy read the original, where that
/// cannot have changed. Variables must be split, and handles resolved.
void forwardArrayCopies(const Context &C, llvm::Function &F);

// Handles.cpp
/// Replaces loads from the globals that hold handles.
void lowerHandleVariables(Context &C, llvm::Function &F);
/// Gives each handle operand a Handle of its own resource.
llvm::Error resolveHandles(Context &C, llvm::Function &F);

// Resources.cpp
/// Replaces accesses to Elements and cbuffer members with operations.
llvm::Error lowerResourceAccesses(Context &C, llvm::Function &F);
/// Whether \p Count scalars of type \p T, \p Stride bytes apart from \p First
/// on, are in a resource that no shader writes, and one index can reach them
/// all.
bool isReadOnlyArray(const Context &C, const Address &First, int64_t Stride,
                     uint64_t Count, llvm::Type *T);

// Fold.cpp
/// Folds and combines instructions, and removes dead ones.
bool foldInstructions(llvm::Function &F);
/// Leaves dead cycles, which take a phi.
void removeDeadInstructions(llvm::Function &F);

// Unroll.cpp
/// Unrolls loops marked [unroll]. With \p AlsoUnmarked, also small ones and
/// those that keep an operand from being the constant it must be. A loop around
/// one of them is left for the next call.
bool unrollLoops(llvm::Function &F, bool AlsoUnmarked);

// Optimize.cpp
bool scalarize(Context &C, llvm::Function &F);
/// Folds instructions and branches, leaving loads and stores as they are.
bool simplify(Context &C, llvm::Function &F);
void optimize(Context &C, llvm::Function &F);

// Finish.cpp
/// Rewrites what only served the optimiser.
void finish(Context &C, llvm::Function &F);

// Sources.cpp
/// Gives each Status a lane of its access, and each evaluation one of an Input.
llvm::Error findSources(llvm::Function &F);

// StageRules.cpp
/// Refuses what the stage of \p F lacks. An exported function has no stage.
llvm::Error checkStageRules(Context &C, llvm::Function &F);

// Check.cpp
llvm::Error checkLegalForm(Context &C, llvm::Function &F);

} // namespace f16::shader

#endif
