//===- Program.h - The steps from legal form to DXIL ------------*- C++ -*-===//
//
//   legal IR -> buildSignatures -> checkLimits -> lowerStages
//            -> lowerOperations -> downgradeInstructions -> traceDependencies
//            -> collectRequirements -> emitMetadata -> writeBitcode
//            -> writeContainer
//
// Each step works on one Program, in place.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_LIB_SHADER_DXIL_PROGRAM_H
#define CLANG_F16_LIB_SHADER_DXIL_PROGRAM_H

#include "../DataTypes.h"
#include "Signature.h"
#include "clang-f16/Shader/Compile.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/StringRef.h"
#include <set>

namespace llvm {
class CallInst;
class Constant;
class GlobalVariable;
class IRBuilderBase;
class StructType;
} // namespace llvm

namespace f16::shader::dxil {

using llvm::dxil::ResourceClass;
using llvm::dxil::ResourceKind;

/// The validator version that the container declares is 1.ValidatorMinor. It
/// fixes the layout of the PSV0 and RDAT parts and the rules for shader flags.
constexpr unsigned ValidatorMinor = 8;

/// DXIL's numbers for the kinds of shader.
enum class ShaderKind : unsigned {
  Pixel = 0,
  Vertex = 1,
  Geometry = 2,
  Hull = 3,
  Domain = 4,
  Compute = 5,
  Library = 6,
  Mesh = 13,
  Amplification = 14,
  Node = 15,
};

ShaderKind getShaderKind(Stage Kind);

constexpr unsigned stageBit(ShaderKind S) { return 1U << unsigned(S); }
constexpr unsigned AnyStage = 2 * stageBit(ShaderKind::Node) - 1;
/// The stages that run in thread groups.
constexpr unsigned GroupStages =
    stageBit(ShaderKind::Compute) | stageBit(ShaderKind::Mesh) |
    stageBit(ShaderKind::Amplification) | stageBit(ShaderKind::Node);

/// A resource that the program uses, and the registers that it takes.
struct Binding {
  static constexpr unsigned Unbounded = ~0U;
  /// The register and the space of what a library leaves to the linker.
  static constexpr unsigned Unassigned = ~0U;

  const Resource *Source;
  /// Counts from zero within the resource's class.
  unsigned ID = 0;
  /// What the metadata names the resource by: a pointer to its HLSL type.
  llvm::Constant *Symbol = nullptr;
  /// In a library, the global that handles are loaded from.
  llvm::GlobalVariable *Variable = nullptr;
  bool HasAtomic64 = false;

  unsigned first() const { return Source->Register.value_or(Unassigned); }
  unsigned space() const {
    bool IsKnown = Source->Register || Source->Space ||
                   Source->Name == Resource::GlobalsName;
    return IsKnown ? Source->Space : Unassigned;
  }
  unsigned count() const {
    return Source->ArraySize == 0U ? Unbounded : Source->ArraySize.value_or(1);
  }
  unsigned last() const {
    return count() == Unbounded ? Unbounded : first() + count() - 1;
  }
  bool isUAV() const { return Source->Class == ResourceClass::UAV; }
  bool is(ResourceKind Kind) const { return Source->Kind == Kind; }
  /// Whether this is a texture or a typed buffer.
  bool isTyped() const { return hasTexels(*Source); }
  bool isMultisampled() const {
    return is(ResourceKind::Texture2DMS) || is(ResourceKind::Texture2DMSArray);
  }
  /// The component type and the number of components of a typed resource.
  llvm::dxil::ElementType componentType() const;
  unsigned componentCount() const;
};

/// A struct of the module, and the fields that it was made from.
struct DeclaredStruct {
  llvm::StructType *Type;
  DataType Source;
  /// The constant buffer whose outermost struct this is, if any.
  const Binding *Block = nullptr;
};

struct EntryFunction {
  /// For an IR file, that of a compute shader with no varyings.
  EntryPoint Source;
  /// Only a hull shader has the second.
  llvm::Function *Body = nullptr, *Patch = nullptr;
  std::array<unsigned, 3> Threads{};
  /// From [WaveSize]: least, most and preferred, with 0 for those not given.
  std::array<unsigned, 3> WaveSize{};
  /// Serialised; empty if there is none.
  std::string RootSignature;

  /// Set by buildSignatures.
  Signature Inputs, Outputs, PatchConstants;
  /// Set by lowerStages.
  bool UsesViewID = false;
  /// Set by traceDependencies: one for each stream that the stage could have,
  /// and one for the patch constants that it writes.
  std::vector<DependencyTable> OutputTables;
  DependencyTable PatchTable;

  bool is(Stage Kind) const { return Source.Kind == Kind; }
  /// The signature that holds the varyings of \p At.
  Signature &getSignature(Port At);
  unsigned mostLanes() const { return std::max(WaveSize[0], WaveSize[1]); }
};

/// What a function, or the whole program, asks of a device.
struct Requirements {
  /// The shader flags of the metadata.
  uint64_t Flags = 0;
  /// The same facts as the container has them: dxbc::FeatureFlags.
  uint64_t Features = 0;
  unsigned ModelMinor = 0;
  unsigned Stages = AnyStage;
  /// Indices in Program::Bindings.
  std::set<unsigned> Bindings;
};

struct Program {
  /// Lists the entry points of \p M and the resources that it uses.
  Program(llvm::Module &M, const Interface &Shared, const CompileOptions &Opts);

  /// The resource of a handle, before or after lowering.
  Binding &getBinding(const llvm::Value *Handle) {
    unsigned Index = BindingOfHandle.lookup(Handle);
    return Index < Bindings.size() ? Bindings[Index]
                                   : HeapViews[Index - Bindings.size()];
  }
  ShaderKind getKind() const {
    return Opts.Library ? ShaderKind::Library
                        : getShaderKind(Entries.front().Source.Kind);
  }
  /// As a profile starts: "ps" or "lib".
  std::string getKindName() const;

  llvm::Module &M;
  const Interface &Shared;
  const CompileOptions &Opts;
  /// In the container's order: constant buffers, samplers, SRVs, then UAVs.
  std::vector<Binding> Bindings;
  /// The types that descriptor heaps are read as. No part lists these.
  std::vector<Binding> HeapViews;
  /// An index in Bindings, and past their end in HeapViews.
  llvm::DenseMap<const llvm::Value *, unsigned> BindingOfHandle;
  /// Exactly one, unless this is a library.
  std::vector<EntryFunction> Entries;
  /// Set by declareResources: the structs that buffers are made of.
  std::vector<DeclaredStruct> Structs;
  /// Set by collectRequirements.
  llvm::MapVector<const llvm::Function *, Requirements> FunctionRequirements;
  Requirements TotalRequirements;
};

/// Packs the varyings of each entry point into its signatures.
llvm::Error buildSignatures(Program &P);

/// Refuses a program in legal form that breaks one of Direct3D's rules.
llvm::Error checkLimits(Program &P);
/// The part of that which concerns signatures, patches and streams.
llvm::Error checkStageLimits(const EntryFunction &Entry);

/// Fills EntryFunction::RootSignature from Clang's metadata. It is an error if
/// a root signature leaves out a resource that its shader uses.
llvm::Error serializeRootSignatures(Program &P);

/// Gives each Binding its Symbol, and in a library its Variable.
void declareResources(Program &P);

/// Builds the DXIL handle that \p Handle, a call of Op::Handle, stands for.
llvm::Value *createHandle(Program &P, llvm::IRBuilderBase &B,
                          const llvm::CallInst &Handle);

/// Rewrites operations on types that DXIL has no overload for into operations
/// that it has. The result is still in legal form.
void expandOperations(Program &P);

/// Replaces the operations on varyings with calls of `dx.op` functions.
llvm::Error lowerStages(Program &P);

/// Replaces every other operation with calls of `dx.op` functions.
llvm::Error lowerOperations(Program &P);

/// Gives each loop exits that nothing else leads to. Drivers that turn DXIL
/// into structured control flow are used to that from DXC.
void dedicateLoopExits(llvm::Function &F);

/// Removes what LLVM 3.7 or the validator does not know, and orders the blocks
/// so that only a phi can use a value before its definition.
void downgradeInstructions(llvm::Module &M);

/// Fills the tables of \p Entry, whose instructions must be downgraded.
void traceDependencies(EntryFunction &Entry);

void collectRequirements(Program &P);
/// The shader flags that stay with \p Entry, even in a library.
uint64_t getOwnFlags(const EntryFunction &Entry);

/// Replaces the module's named metadata with DXIL's.
void emitMetadata(Program &P);

/// The part ISG1, OSG1 or PSG1, for one of the signatures of \p Entry.
std::string writeSignature(const EntryFunction &Entry, const Signature &S);
/// The PSV0 part of a shader.
std::string writePipelineState(const Program &P);

/// The RDAT part of a library.
std::string writeRuntimeData(const Program &P);

/// Turns the module into the one that Direct3D's reflection reads: it gains the
/// names and offsets of each buffer's members, and loses its code.
void reduceToReflection(Program &P);

/// The program with its source and line tables.
llvm::Expected<std::string> writeDebugBitcode(Program &P,
                                              llvm::StringRef DataLayout);

/// A PDB file that holds \p Container, for the shader with that \p Hash.
std::string writeProgramDatabase(llvm::StringRef Container,
                                 llvm::ArrayRef<uint8_t> Hash);

/// The forms of a program. The last two are empty if they are not wanted.
struct Bitcodes {
  std::string Main, Debug, Reflection;
};

/// A complete and signed container, and the other files that were asked for.
Binary writeContainers(const Program &P, const Bitcodes &Forms);

/// The digest in a container's header. \p Bytes is all that follows it.
std::array<uint8_t, 16> hashContainer(llvm::StringRef Bytes);

/// A summary of \p P in comments, then \p Bitcode as today's LLVM reads it.
llvm::Expected<std::string> disassemble(const Program &P,
                                        llvm::StringRef Bitcode);

} // namespace f16::shader::dxil

#endif
