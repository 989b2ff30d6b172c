//===- Varyings.h - The Input and Output variables of a stage ---*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_VARYINGS_H
#define CLANG_F16_LIB_SHADER_SPIRV_VARYINGS_H

#include "Steps.h"
#include <deque>

namespace f16::shader::spirv {

struct StageVariable {
  /// The first varying that it holds; null if only the writer asked for it.
  const Varying *Source = nullptr;
  spv::StorageClass Storage = spv::StorageClassInput;
  /// It has one or the other.
  std::optional<spv::BuiltIn> BuiltIn;
  unsigned Location = 0;
  /// Only for -pack-optimized.
  std::optional<unsigned> Component;

  /// Its type is Element, in a vector of Lanes, in arrays of Extents (the
  /// outermost first), in an array of Vertices unless that is zero. A matrix
  /// takes the place of the innermost array.
  llvm::dxil::ElementType Element = llvm::dxil::ElementType::U32;
  unsigned Lanes = 1, Vertices = 0;
  llvm::SmallVector<unsigned, 2> Extents;
  bool IsMatrix = false, Relaxed = false;
  /// If there are any, they are declared in its place: one for each vector.
  llvm::SmallVector<StageVariable *, 0> Parts;
  /// Zero until it is declared.
  Id Declared = 0;
};

// BuiltIns.cpp
/// What \p V is in Vulkan; none if it takes a location.
llvm::Expected<std::optional<spv::BuiltIn>> findBuiltIn(const Varying &V);
/// Gives \p Variable the type that Vulkan wants of its built-in.
void shapeBuiltIn(StageVariable &Variable);
void requireBuiltIn(Builder &B, spv::BuiltIn Which, Stage Kind);

/// The variables of one entry point or exported function, with DXC's types and
/// locations. Each is declared when it is first used.
class StageVariables {
public:
  /// A varying's rows follow one another in a variable's scalars, from First.
  struct Slot {
    StageVariable *Variable = nullptr;
    unsigned First = 0;
  };

  StageVariables(Builder &B, const Interface &Shared,
                 const CompileOptions &Opts)
      : B(B), Shared(Shared), Opts(Opts) {}

  /// Finds a variable for each varying of \p Entry, whose function is \p F.
  llvm::Error place(const EntryPoint &Entry, const llvm::Function &F);
  Slot getSlot(unsigned Varying) const { return Slots.at(Varying); }
  StageVariable &getBuiltIn(spv::BuiltIn Which,
                            spv::StorageClass Storage = spv::StorageClassInput);
  Id declare(StageVariable &Variable);
  /// The variables in use, and those that stay even if they are not.
  Words list();

private:
  unsigned countVertices(Port At) const;
  StageVariable &addLocated(const Varying &V);
  void split(StageVariable &Whole);
  void gatherDistances();
  llvm::Error readEachVertex(const llvm::Function &F);
  llvm::Error assignLocations(spv::StorageClass Storage);
  Id declareType(const StageVariable &Variable);
  void decorateInterpolation(const StageVariable &Variable);
  void decorateVarying(const StageVariable &Variable);

  Builder &B;
  const Interface &Shared;
  const CompileOptions &Opts;
  const EntryPoint *Entry = nullptr;
  std::deque<StageVariable> Variables;
  std::map<unsigned, Slot> Slots;
};

} // namespace f16::shader::spirv

#endif
