//===- Interface.h - What a shader shares with its host ---------*- C++ -*-===//
//
// The front end describes each resource as it was declared. Legalisation fills
// in what depends on the target: offsets, sizes, and registers that were left
// open.
//
//===----------------------------------------------------------------------===//

#ifndef CLANG_F16_SHADER_INTERFACE_H
#define CLANG_F16_SHADER_INTERFACE_H

#include "clang-f16/Shader/Stages.h"

namespace llvm {
class Value;
} // namespace llvm

namespace f16::shader {

struct Resource {
  /// The name of the block that holds the constants outside any cbuffer.
  static constexpr const char *GlobalsName = "$Globals";

  std::string Name;
  Location Where;
  llvm::dxil::ResourceClass Class = llvm::dxil::ResourceClass::SRV;
  llvm::dxil::ResourceKind Kind = llvm::dxil::ResourceKind::Invalid;
  /// Such as "RWTexture2D". Empty for a cbuffer or tbuffer block.
  std::string TypeName;
  /// The element, texel or constant block, which a TBuffer has too. Unused by
  /// raw buffers and samplers.
  DataType Type;
  /// The name of a global variable that holds the handle, or an array of them.
  /// Every load from it becomes a Handle and stores to it are dropped. Empty
  /// if the IR calls Handle itself, and for a cbuffer block.
  std::string Variable;
  /// Elements, if the resource is an array; 0 if it is unbounded.
  std::optional<unsigned> ArraySize;

  /// From register(). For DXIL, legalisation gives one to each used resource,
  /// except in a library, where that is left to the linker.
  std::optional<unsigned> Register;
  unsigned Space = 0;
  /// From vk::binding and vk::counter_binding. For SPIR-V, legalisation sets
  /// them wherever they apply.
  std::optional<unsigned> Binding, Set, CounterBinding;
  /// How many Vulkan bindings it keeps for itself, starting with its own.
  unsigned BindingCount = 1;
  /// In Vulkan, a global struct is a resource that is never used, and whose
  /// bindings its members share. For a member: the struct's index, which is
  /// less than its own, and how far its binding lies past the struct's.
  std::optional<std::pair<unsigned, unsigned>> Within;
  /// From vk::image_format, such as "rgba8".
  std::string ImageFormat;
  bool PushConstant = false;
  /// As a multisampled texture declares them; 0 if it does not.
  unsigned Samples = 0;

  /// From vk::input_attachment_index. The resource is then a SubpassInput, of
  /// the kind Texture2D or Texture2DMS, and TexelLoad's coordinates are unused.
  std::optional<unsigned> InputAttachment;
  /// From vk::combinedImageSampler, on a texture and a sampler of one binding.
  bool CombinedSampler = false;
  /// It stands for ResourceDescriptorHeap or SamplerDescriptorHeap, seen as an
  /// unbounded array of one type. It has no register.
  bool FromHeap = false;

  bool RasterizerOrdered = false;
  bool GloballyCoherent = false;
  bool ComparisonSampler = false;
  /// True from the start for append and consume buffers; legalisation sets it
  /// for the others whose counter is updated.
  bool HasCounter = false;
  /// Set by legalisation: whether a Handle names the resource.
  bool Used = false;
};

struct Interface {
  /// In order of declaration, with `$Globals` where its first member is.
  std::vector<Resource> Resources;
  /// The RWStructuredBuffers whose counters take a Vulkan binding, as indices
  /// in order of first use. Any other counter that is updated follows them.
  std::vector<unsigned> Counters;
  /// One for each function with the attribute "hlsl.shader"; none for an IR
  /// file.
  std::vector<EntryPoint> Entries;
  std::vector<Varying> Varyings;
  std::vector<SpecializationConstant> Specializations;
  /// Exported functions: each one's name in the IR, and in a DXIL library.
  std::vector<std::pair<std::string, std::string>> ExportNames;
};

/// The attribute of an exported function's parameter or result that holds
/// signed integers, which IR's types do not tell.
constexpr const char *SignedAttribute = "f16-signed";

/// The index in Interface::Resources that a legal handle operand names.
unsigned getResourceIndex(const llvm::Value *Handle);

} // namespace f16::shader

#endif
