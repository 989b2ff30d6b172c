//===- Emitter.h - A walk over a function in legal form ---------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_EMITTER_H
#define CLANG_F16_LIB_SHADER_SPIRV_EMITTER_H

#include "Steps.h"

namespace f16::shader::spirv {

/// A resource as it was declared in the module.
struct Descriptor {
  Id Variable = 0, Counter = 0;
  /// Of one descriptor, if the variable is an array of them.
  Id Type = 0;
  spv::StorageClass Storage = spv::StorageClassUniformConstant;
  bool HasFormat = false;
};

/// How a matrix in a buffer is declared.
enum class MatrixForm {
  /// One of floats; its rows are SPIR-V's columns.
  Native,
  /// A single row or column, with no gaps.
  Vector,
  /// An array of its rows, or of its columns.
  Array,
};

// Declarations.cpp
/// With \p Exact, data of minimum precision is not marked as relaxed.
llvm::Expected<Descriptor> declareResource(Builder &B, const Resource &R,
                                           bool Exact);
MatrixForm getMatrixForm(const DataType &T);
/// What a buffer holds; for a raw one, a word.
const DataType &getContents(const Resource &R);
/// Unlike the types of IR, these tell signed integers apart.
Id getScalarType(Builder &B, llvm::dxil::ElementType Element);
/// The scalar that an image's instructions read and write.
llvm::dxil::ElementType getTexelElement(const Resource &R);

struct ImageShape {
  spv::Dim Dim;
  /// Of a position, and of the image's size; neither counts the layer.
  unsigned Coordinates, Extents;
  bool Layered = false, Multisampled = false;
};
ImageShape getImageShape(const Resource &R);

/// The type of \p I in SPIR-V: where IR has a struct, a vector or a scalar.
llvm::Type *getResultType(const llvm::Instruction &I);
llvm::Error makeUnsupported(Op O, const llvm::Instruction &I);

class Emitter {
public:
  Emitter(Builder &B, const Interface &Shared,
          llvm::ArrayRef<Descriptor> Descriptors)
      : B(B), Shared(Shared), Descriptors(Descriptors) {}

  llvm::Expected<Id> emitFunction(const llvm::Function &F,
                                  llvm::ArrayRef<Block> Blocks);
  /// The variables that the last function must list, if it is an entry point.
  auto takeListed() { return Listed.takeVector(); }

private:
  using Call = llvm::CallInst;

  // Functions.cpp
  Id get(const llvm::Value *V);
  Id get(const llvm::User &U, unsigned Operand) {
    return get(U.getOperand(Operand));
  }
  /// Notes that \p V is \p Result, which must be its own if it is relaxed.
  Id define(const llvm::Value &V, Id Result);
  Id getParameterType(const llvm::Argument &Parameter);
  Id emitPhi(const llvm::PHINode &Phi);
  void emitTerminator(const Block &Ending);
  llvm::Expected<Id> emitInstruction(const llvm::Instruction &I);
  llvm::Error emitBlock(const Block &Next);

  // Instructions.cpp
  Id emitPlain(spv::Op Opcode, const llvm::Instruction &I);
  Id emitBinary(const llvm::BinaryOperator &I);
  Id emitComparison(const llvm::CmpInst &I);
  Id emitCast(const llvm::CastInst &I);
  Id emitLaneAccess(const llvm::Instruction &I);
  Id use(Id Variable, spv::StorageClass Storage);
  Id getAddress(const llvm::Value *Pointer);
  Id emitAtomic(spv::Op Opcode, Id Type, Id Pointer, spv::Scope Scope,
                llvm::ArrayRef<Id> Operands);
  llvm::Expected<Id> emitMemory(const llvm::Instruction &I);

  // Operations.cpp
  /// The operands from \p First on, as one vector or scalar.
  Id getVector(const Call &C, unsigned First, unsigned Lanes);
  Id loadBuiltIn(spv::BuiltIn Which, unsigned Lanes = 1, unsigned Lane = 0);
  Id emitBarrier(unsigned Flags);
  llvm::Expected<Id> emitThread(Op O, const Call &C);
  llvm::Expected<Id> emitArithmetic(Op O, const Call &C);
  llvm::Expected<Id> emitWave(Op O, const Call &C);
  llvm::Expected<Id> emitOperation(Op O, const Call &C);

  // Resources.cpp
  const Resource &getResource(const llvm::Value *Handle) const {
    return Shared.Resources[getResourceIndex(Handle)];
  }
  const Descriptor &getDescriptor(const llvm::Value *Handle) const {
    return Descriptors[getResourceIndex(Handle)];
  }
  Id markNonUniform(const llvm::Value *Handle, Id Value);
  Id point(const llvm::Value *Handle, Id Pointee, llvm::ArrayRef<Id> Indices,
           bool ToCounter = false);
  Id loadDescriptor(const llvm::Value *Handle);
  Id pointToMember(const Call &C, unsigned Lanes,
                   llvm::dxil::ElementType &Element);
  Id toResource(Id Value, llvm::Type *T, unsigned Lanes,
                llvm::dxil::ElementType Element);
  Id fromResource(Id Value, llvm::Type *T, llvm::dxil::ElementType Element);
  Id emitMemberAccess(Op O, const Call &C);
  llvm::Expected<Id> emitResourceAtomic(Op O, const Call &C);
  Id emitCounter(const Call &C);
  Id emitDimensions(const Call &C);
  Id getLevel(const Call &C, unsigned Operand);
  void addOffset(const Call &C, unsigned First, Words &Operands, size_t Mask);
  Id emitTexelAccess(Op O, const Call &C);
  llvm::Expected<Id> emitResourceAccess(Op O, const Call &C);
  llvm::Expected<Id> emitSample(Op O, const Call &C);

  Builder &B;
  const Interface &Shared;
  llvm::ArrayRef<Descriptor> Descriptors;
  /// Of instructions, blocks, parameters and variables.
  llvm::DenseMap<const llvm::Value *, Id> Ids;
  /// The words of phis, and the values that they are waiting for.
  std::vector<std::pair<size_t, const llvm::Value *>> Incoming;
  llvm::SetVector<Id> Listed;
  std::map<spv::BuiltIn, Id> BuiltIns;
};

} // namespace f16::shader::spirv

#endif
