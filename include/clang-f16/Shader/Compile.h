//===- Compile.h - From a shader's IR to its binary -------------*- C++ -*-===//
//
//   front end's IR + Interface -> legalize -+-> spirv::write -> SPIR-V
//                                           +-> dxil::write  -> DXIL container
//
// docs/shader-pipeline.md describes the IR on both sides of legalize.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SHADER_COMPILE_H
#define CLANG_F16_SHADER_COMPILE_H

#include "clang-f16/Shader/Interface.h"
#include "llvm/Support/Error.h"
#include <array>

namespace llvm {
class Function;
class Instruction;
class Module;
} // namespace llvm

namespace f16::shader {

enum class Format { DXIL, SPIRV };

/// The rules for buffers in SPIR-V: DXC's default, or those of its flags
/// -fvk-use-dx-layout, -fvk-use-gl-layout and -fvk-use-scalar-layout.
enum class VulkanLayout { Relaxed, DirectX, OpenGL, Scalar };

/// -denorm: what arithmetic on 32-bit floats does with denormals.
enum class Denormals { Any, Preserve, Flush };

/// One -fvk-{b,t,s,u}-shift. Without a space it applies to all.
struct BindingShift {
  llvm::dxil::ResourceClass Class;
  unsigned Amount;
  std::optional<unsigned> Space;
};

struct VulkanBinding {
  unsigned Binding, Set;
};

struct SourceFile {
  std::string Name, Text;
};

/// -Zi. The IR has line tables.
struct DebugOptions {
  /// The main file comes first.
  std::vector<SourceFile> Sources;
  std::vector<std::string> Defines;
  /// For DXIL: whether the container holds the debug information, whether
  /// Binary::DebugFile is wanted, the name that it was given if any, and
  /// whether the shader's hash covers the source.
  bool Embed = true, Separate = false;
  std::string FileName;
  bool HashSource = false;
};

struct CompileOptions {
  Format Output = Format::DXIL;
  /// A library keeps every entry point, and every function that is defined
  /// with external linkage and default visibility.
  bool Library = false;
  /// The shader model is 6.ModelMinor.
  unsigned ModelMinor = 0;
  /// 0 is -Od.
  unsigned OptLevel = 3;
  /// Without this, `half` and `i16` are HLSL's types of minimum precision.
  bool Native16Bit = false;
  Denormals DenormalsAre = Denormals::Any;
  /// -ff16-portable.
  bool Portable = false;
  /// Whether to fill Binary::Disassembly.
  bool Disassemble = false;
  /// Whether a DXIL container describes its buffers' members.
  bool Reflection = true;
  /// Whether to fill Binary::Reflection.
  bool SeparateReflection = false;
  std::optional<DebugOptions> Debug;
  /// -pack-optimized.
  bool PackTightly = false;
  /// -auto-binding-space.
  std::optional<unsigned> DefaultSpace;

  /// -fspv-target-env. Empty is vulkan1.0, or universal1.5 for a module that
  /// exports functions.
  std::string TargetEnv;
  /// -fspv-extension. They only choose between two ways to do one thing.
  std::vector<std::string> Extensions;
  VulkanLayout Layout = VulkanLayout::Relaxed;
  std::vector<BindingShift> Shifts;
  /// -fvk-invert-y, -fvk-use-dx-position-w, -fvk-support-nonzero-base-vertex
  /// and -instance, -fvk-stage-io-order=alpha, and -fspv-reflect.
  bool InvertY = false, DirectXPositionW = false, SubtractBaseVertex = false,
       SubtractBaseInstance = false, AlphabeticalLocations = false,
       Reflect = false;
  /// -fvk-bind-globals, -resource-heap, -sampler-heap and -counter-heap.
  std::optional<VulkanBinding> Globals, ResourceHeap, SamplerHeap, CounterHeap;
};

struct Binary {
  std::string Bytes;
  std::string Disassembly;
  /// For DXIL: the files of -Fre and -Fd, and the name that the container gives
  /// the second.
  std::string Reflection, DebugFile, DebugName;
};

/// The error of every function in this library.
class ShaderError : public llvm::ErrorInfo<ShaderError> {
public:
  ShaderError(Location Where, std::string Message)
      : Where(std::move(Where)), Message(std::move(Message)) {}
  void log(llvm::raw_ostream &OS) const override;
  std::error_code convertToErrorCode() const override;

  static char ID;
  Location Where;
  std::string Message;
};

llvm::Error makeError(const llvm::Twine &Message, Location Where = {});
/// The user's line that \p I comes from, if it has a debug location. Lines of
/// hlsl.h and its parts are passed over.
Location getUserLocation(const llvm::Instruction &I);
/// An error at that line.
llvm::Error makeError(const llvm::Twine &Message, const llvm::Instruction &I);

/// Whether \p F has Clang's attribute "hlsl.shader".
bool isEntryPoint(const llvm::Function &F);
/// The entry point that \p F is, or is the patch-constant function of; or null.
const EntryPoint *findEntryPoint(const Interface &Shared,
                                 const llvm::Function &F);
/// The attribute "hlsl.numthreads" of an entry point; zeros if it has none.
std::array<unsigned, 3> getNumThreads(const llvm::Function &F);

/// Brings unoptimised IR from the front end into legal form and completes
/// \p Shared. After an error \p M is fit only to be destroyed.
llvm::Error legalize(llvm::Module &M, Interface &Shared,
                     const CompileOptions &Opts);

/// Legalises \p M and writes it, using it up.
llvm::Expected<Binary> compile(llvm::Module &M, Interface Shared,
                               const CompileOptions &Opts);

// The writers take legal form, and may change it.
namespace spirv {
llvm::Expected<Binary> write(llvm::Module &M, const Interface &Shared,
                             const CompileOptions &Opts);
} // namespace spirv
namespace dxil {
llvm::Expected<Binary> write(llvm::Module &M, const Interface &Shared,
                             const CompileOptions &Opts);
} // namespace dxil

} // namespace f16::shader

#endif
