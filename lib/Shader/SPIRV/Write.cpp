//===- Write.cpp - From legal form to a valid SPIR-V module ---------------===//

#include "../MinimumPrecision.h"
#include "Steps.h"
#include "llvm/ADT/StringExtras.h"
#include <spirv-tools/libspirv.hpp>

using namespace llvm;

namespace f16::shader::spirv {
namespace {

struct Environment {
  StringLiteral Name;
  spv_target_env Rules;
  unsigned Minor;
};

} // namespace

constexpr Environment Environments[] = {
    {"vulkan1.0", SPV_ENV_VULKAN_1_0, 0},
    {"vulkan1.1", SPV_ENV_VULKAN_1_1, 3},
    {"vulkan1.1spirv1.4", SPV_ENV_VULKAN_1_1_SPIRV_1_4, 4},
    {"vulkan1.2", SPV_ENV_VULKAN_1_2, 5},
    {"vulkan1.3", SPV_ENV_VULKAN_1_3, 6},
    // Vulkan 1.4 takes the same modules.
    {"vulkan1.4", SPV_ENV_VULKAN_1_3, 6},
    {"universal1.5", SPV_ENV_UNIVERSAL_1_5, 5}};

static Expected<const Environment &> findEnvironment(StringRef Name,
                                                     bool NeedsLinkage) {
  if (Name.empty())
    Name = NeedsLinkage ? "universal1.5" : "vulkan1.0";
  auto Names =
      map_range(Environments, [](const Environment &E) { return E.Name; });
  if (!is_contained(Names, Name))
    return makeError("unknown SPIR-V target environment '" + Name +
                     "'; choose from " + join(Names, ", "));
  if (NeedsLinkage && Name.starts_with("vulkan"))
    return makeError("Vulkan takes no module that exports functions or has no "
                     "entry point; use -fspv-target-env=universal1.5");
  return *find_if(Environments,
                  [&](const Environment &E) { return E.Name == Name; });
}

static Expected<Binary> validate(Builder &B, const Environment &Target,
                                 const CompileOptions &Opts) {
  constexpr size_t MaxDepth = 1023, MaxValidatedBlocks = 1000;
  const std::vector<Word> Module = B.finish();
  ControlFlowSize Size = measureControlFlow(Module);
  if (Size.Depth > MaxDepth)
    return makeError("SPIR-V cannot nest loops and branches more than " +
                     Twine(MaxDepth) + " deep");
  // An older validator knows the extension only by its first name.
  if (B.has(spv::CapabilityComputeDerivativeGroupLinearNV) ||
      B.has(spv::CapabilityComputeDerivativeGroupQuadsNV))
    B.requireExtension(OldDerivativesExtension);
  std::vector<Word> Checked = B.finish();
  // The validator's time grows with the square of the blocks. But for its
  // depth, their structure is the structuriser's doing and not the shader's.
  if (Size.Blocks > MaxValidatedBlocks)
    Checked = removeControlFlow(Checked);

  spvtools::SpirvTools Tools(Target.Rules);
  std::string Fault;
  Tools.SetMessageConsumer([&](spv_message_level_t, const char *,
                               const spv_position_t &,
                               const char *Message) { Fault += Message; });
  spvtools::ValidatorOptions Rules;
  // Making them takes a third of the validation.
  Rules.SetFriendlyNames(false);
  Rules.SetRelaxBlockLayout(Opts.Layout == VulkanLayout::Relaxed);
  Rules.SetScalarBlockLayout(Opts.Layout == VulkanLayout::Scalar ||
                             Opts.Layout == VulkanLayout::DirectX);
  if (!Tools.Validate(Checked.data(), Checked.size(), Rules))
    return makeError("the SPIR-V module would be invalid for " + Target.Name +
                     ": " + StringRef(Fault).rtrim());

  Binary Result;
  Result.Bytes.assign(reinterpret_cast<const char *>(Module.data()),
                      Module.size() * sizeof(Word));
  if (Opts.Disassemble)
    Tools.Disassemble(Module, &Result.Disassembly,
                      SPV_BINARY_TO_TEXT_OPTION_INDENT |
                          SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES);
  return Result;
}

Expected<Binary> write(Module &M, const Interface &Shared,
                       const CompileOptions &Opts) {
  SmallVector<Function *> Bodies;
  bool Exports = false;
  for (Function &F : M) {
    if (F.isDeclaration())
      continue;
    StringRef Stage = F.getFnAttribute("hlsl.shader").getValueAsString();
    bool IsDescribed = findEntryPoint(Shared, F);
    if (isEntryPoint(F) && !IsDescribed && Stage != "compute")
      return makeError("'" + F.getName() + "' is a " + Stage +
                       " shader; an IR file can have only compute shaders");
    Exports |= !isEntryPoint(F) && !IsDescribed;
    Bodies.push_back(&F);
  }
  bool NeedsLinkage = Exports || Bodies.empty();
  Expected<const Environment &> Target =
      findEnvironment(Opts.TargetEnv, NeedsLinkage);
  if (!Target)
    return Target.takeError();

  std::vector<std::vector<Block>> Functions;
  for (Function *F : Bodies) {
    branchToDiscards(*F, demotes(Target->Minor, Opts));
    expand(*F, Shared);
    Functions.push_back(structurize(*F));
  }
  // After the structuriser, whose phis would have no marks.
  if (!Opts.Native16Bit)
    widenMinimumPrecision(M, Shared, /*Exact=*/Opts.Portable);
  Builder B(Target->Minor);
  if (NeedsLinkage)
    B.require(spv::CapabilityLinkage);
  if (Error E = emitModule(B, Functions, Shared, Opts))
    return E;
  return validate(B, *Target, Opts);
}

} // namespace f16::shader::spirv
