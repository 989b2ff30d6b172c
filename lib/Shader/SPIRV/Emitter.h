//===- Emitter.h - A walk over a function in legal form ---------*- C++ -*-===//

#ifndef CLANG_F16_LIB_SHADER_SPIRV_EMITTER_H
#define CLANG_F16_LIB_SHADER_SPIRV_EMITTER_H

#include "Lines.h"
#include "Varyings.h"

namespace f16::shader::spirv {

/// A resource as it was declared in the module.
struct Descriptor {
  Id Variable = 0, Counter = 0;
  /// Of one descriptor, if the variable is an array of them.
  Id Type = 0;
  /// The same for an image, unless it is combined with a sampler.
  Id Image = 0;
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
llvm::Expected<Descriptor> declareResource(Builder &B, const Resource &R,
                                           const CompileOptions &Opts);
MatrixForm getMatrixForm(const DataType &T);
/// What a buffer holds; for a raw one, a word.
const DataType &getContents(const Resource &R);
/// Unlike the types of IR, these tell signed integers apart.
Id getScalarType(Builder &B, llvm::dxil::ElementType Element);
/// The scalar that an image's instructions read and write.
llvm::dxil::ElementType getTexelElement(const Resource &R);

/// One that has no index reads the depth or stencil attachment.
bool isSubpass(const Resource &R);

struct ImageShape {
  spv::Dim Dim;
  /// Of a position, and of the image's size; neither counts the layer.
  unsigned Coordinates, Extents;
  bool Layered = false, Multisampled = false;
};
ImageShape getImageShape(const Resource &R);

// Reflection.cpp
void reflectSemantic(Builder &B, Id Variable, llvm::StringRef Semantic);
void reflectResource(Builder &B, const Resource &R, const Descriptor &D);

/// The operation that \p Lane is extracted from.
const llvm::CallInst &getSource(const llvm::Value &Lane);
/// As getScalarType, but I1 is a bool.
Id getVaryingType(Builder &B, llvm::dxil::ElementType Element);
bool isNonUniform(const llvm::Value *Handle);
/// Whether \p O samples and compares, and so has one lane in SPIR-V.
bool givesOneDepth(Op O);
/// The type of \p I in SPIR-V: where IR has a struct, a vector or a scalar.
llvm::Type *getResultType(const llvm::Instruction &I);
llvm::Error makeUnsupported(Op O, const llvm::Instruction &I);

class Emitter {
public:
  Emitter(Builder &B, const Interface &Shared, const CompileOptions &Opts,
          llvm::ArrayRef<Descriptor> Descriptors)
      : B(B), Shared(Shared), Opts(Opts), Descriptors(Descriptors),
        Lines(B, Opts) {}

  /// Starts on \p F, an entry point or an exported function.
  llvm::Error begin(const llvm::Function &F);
  llvm::Expected<Id> emitFunction(llvm::ArrayRef<Block> Blocks);
  /// A hull shader: \p Points for each point, and then \p Patch once.
  Id emitHull(Id Points, Id Patch);
  /// The variables that an entry point must list.
  Words listVariables();

private:
  using Call = llvm::CallInst;

  // Functions.cpp
  Id get(const llvm::Value *V);
  Id get(const llvm::User &U, unsigned Operand) {
    return get(U.getOperand(Operand));
  }
  /// For an operand that is zero if it was left out.
  Id getOrZero(const Call &C, unsigned Operand);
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
  Id use(Id Variable);
  Id getAddress(const llvm::Value *Pointer);
  Id emitAtomic(spv::Op Opcode, Id Type, Id Pointer, spv::Scope Scope,
                llvm::ArrayRef<Id> Operands);
  llvm::Expected<Id> emitMemory(const llvm::Instruction &I);

  // Operations.cpp
  /// The operands from \p First on, as one vector or scalar.
  Id getVector(const Call &C, unsigned First, unsigned Lanes);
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
  Id loadImage(const llvm::Value *Handle);
  Id pointToMember(const Call &C, unsigned Lanes,
                   llvm::dxil::ElementType &Element);
  Id toResource(Id Value, llvm::Type *T, unsigned Lanes,
                llvm::dxil::ElementType Element);
  Id fromResource(Id Value, llvm::Type *T, llvm::dxil::ElementType Element);
  Id emitMemberAccess(Op O, const Call &C);
  llvm::Expected<Id> emitResourceAtomic(Op O, const Call &C);
  Id emitCounter(const Call &C);
  Id emitDimensions(const Call &C);
  void addOffset(const Call &C, unsigned First, Words &Operands, size_t Mask);
  Id emitTexelAccess(Op O, const Call &C);
  llvm::Expected<Id> emitResourceAccess(Op O, const Call &C);

  // Sampling.cpp
  Id emitImageRead(const Call &C, spv::Op Plain, spv::Op Sparse,
                   llvm::ArrayRef<Word> Operands);
  llvm::Expected<Id> loadSampledImage(const Call &C);
  llvm::Expected<Id> emitSample(Op O, const Call &C);
  llvm::Expected<Id> emitLevelOfDetail(const Call &C);
  llvm::Expected<Id> emitSampling(Op O, const Call &C);

  // StageOperations.cpp
  Id pointToScalar(StageVariable &Variable, Id Vertex, unsigned Scalar,
                   bool ToVector = false);
  Id loadBuiltIn(spv::BuiltIn Which, unsigned Lane = 0);
  StageVariables::Slot findRow(const Call &C);
  Id adjustInput(const StageVariable &Variable, unsigned Lane, Id Value);
  Id fromBool(Id Value, llvm::Type *T);
  Id loadInput(const llvm::Value &Lane, Id Vertex = 0);
  void storeOutput(const Call &C);
  llvm::Expected<Id> emitEvaluation(Op O, const Call &C);
  Id emitSpecialization(const Call &C);
  Id emitDerivative(Op O, const Call &C);
  llvm::Expected<Id> emitStage(Op O, const Call &C);

  Builder &B;
  const Interface &Shared;
  const CompileOptions &Opts;
  llvm::ArrayRef<Descriptor> Descriptors;
  LineWriter Lines;
  /// Of instructions, blocks, parameters and variables.
  llvm::DenseMap<const llvm::Value *, Id> Ids;
  /// The words of phis, and the values that they are waiting for.
  std::vector<std::pair<size_t, const llvm::Value *>> Incoming;
  /// Of sparse accesses, and of specialisation constants by their indices.
  llvm::DenseMap<const llvm::Value *, Id> Statuses;
  llvm::DenseMap<unsigned, Id> Specializations;

  /// These belong to the function that was last begun. Entry may be null.
  const EntryPoint *Entry = nullptr;
  std::optional<StageVariables> Varyings;
  llvm::SetVector<Id> Listed;
  const llvm::Instruction *InterlockStart = nullptr;
};

} // namespace f16::shader::spirv

#endif
