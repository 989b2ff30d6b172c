//===- Modes.cpp - The execution modes of an entry point ------------------===//

#include "Steps.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace f16::shader::spirv {
namespace {

class ModeWriter {
public:
  ModeWriter(Builder &B, Id Target, const Interface &Shared,
             const CompileOptions &Opts)
      : B(B), Target(Target), Shared(Shared), Opts(Opts) {}

  Error addCompute(const Function &F);
  Error addHull(const EntryPoint &Entry);
  void addDomain(const EntryPoint &Entry);
  void addGeometry(const EntryPoint &Entry);
  Error addPixel(const EntryPoint &Entry, const Function &F);

private:
  void add(spv::ExecutionMode Mode, ArrayRef<Word> Operands = {}) {
    Words All{Target, Mode};
    append_range(All, Operands);
    B.add(Builder::Modes, spv::OpExecutionMode, All);
  }
  bool has(const EntryPoint &Entry, SystemValue Value) const {
    return any_of(Entry.Varyings, [&](unsigned Index) {
      return Shared.Varyings[Index].Value == Value;
    });
  }
  Error addNamed(StringRef Name, const EntryPoint &Entry);
  void addInterlock(const EntryPoint &Entry);

  Builder &B;
  Id Target;
  const Interface &Shared;
  const CompileOptions &Opts;
};

} // namespace

Error ModeWriter::addCompute(const Function &F) {
  auto [X, Y, Z] = getNumThreads(F);
  add(spv::ExecutionModeLocalSize, {X, Y, Z});
  auto Derivative = find_if(instructions(F), [](const Instruction &I) {
    std::optional<Op> O = getOp(&I);
    return O && takesDerivatives(*O);
  });
  if (Derivative == inst_end(F))
    return Error::success();
  bool InLine = Y == 1 && Z == 1;
  if (InLine ? X % 4 : X % 2 || Y % 2)
    return makeError("derivatives need a group whose width and height are "
                     "even, or one row of a multiple of four threads",
                     *Derivative);
  bool IsOld = is_contained(Opts.Extensions, OldDerivativesExtension) &&
               !is_contained(Opts.Extensions, DerivativesExtension);
  B.require(InLine ? spv::CapabilityComputeDerivativeGroupLinearNV
                   : spv::CapabilityComputeDerivativeGroupQuadsNV,
            IsOld ? OldDerivativesExtension : DerivativesExtension);
  add(InLine ? spv::ExecutionModeDerivativeGroupLinearNV
             : spv::ExecutionModeDerivativeGroupQuadsNV);
  return Error::success();
}

void ModeWriter::addDomain(const EntryPoint &Entry) {
  B.require(spv::CapabilityTessellation);
  switch (Entry.PatchDomain) {
  case EntryPoint::Domain::Isoline:
    return add(spv::ExecutionModeIsolines);
  case EntryPoint::Domain::Triangle:
    return add(spv::ExecutionModeTriangles);
  case EntryPoint::Domain::Quad:
    return add(spv::ExecutionModeQuads);
  }
}

Error ModeWriter::addHull(const EntryPoint &Entry) {
  addDomain(Entry);
  switch (Entry.Spacing) {
  case EntryPoint::Partitioning::Integer:
    add(spv::ExecutionModeSpacingEqual);
    break;
  case EntryPoint::Partitioning::FractionalOdd:
    add(spv::ExecutionModeSpacingFractionalOdd);
    break;
  case EntryPoint::Partitioning::FractionalEven:
    add(spv::ExecutionModeSpacingFractionalEven);
    break;
  case EntryPoint::Partitioning::Pow2:
    return makeError("Vulkan has no 'pow2' partitioning", Entry.Where);
  }
  switch (Entry.Tessellated) {
  case EntryPoint::Topology::Point:
    add(spv::ExecutionModePointMode);
    break;
  case EntryPoint::Topology::Line:
    break;
  case EntryPoint::Topology::TriangleCW:
    add(spv::ExecutionModeVertexOrderCw);
    break;
  case EntryPoint::Topology::TriangleCCW:
    add(spv::ExecutionModeVertexOrderCcw);
    break;
  }
  if (!Entry.OutputVertices)
    return makeError("in Vulkan, 'outputcontrolpoints' is at least 1",
                     Entry.Where);
  add(spv::ExecutionModeOutputVertices, Entry.OutputVertices);
  return Error::success();
}

static spv::ExecutionMode getPrimitiveMode(EntryPoint::Primitive Kind,
                                           bool IsInput) {
  switch (Kind) {
  case EntryPoint::Primitive::Point:
    return IsInput ? spv::ExecutionModeInputPoints
                   : spv::ExecutionModeOutputPoints;
  case EntryPoint::Primitive::Line:
    return IsInput ? spv::ExecutionModeInputLines
                   : spv::ExecutionModeOutputLineStrip;
  case EntryPoint::Primitive::Triangle:
    return IsInput ? spv::ExecutionModeTriangles
                   : spv::ExecutionModeOutputTriangleStrip;
  case EntryPoint::Primitive::LineAdjacency:
    return spv::ExecutionModeInputLinesAdjacency;
  case EntryPoint::Primitive::TriangleAdjacency:
    return spv::ExecutionModeInputTrianglesAdjacency;
  }
  llvm_unreachable("every primitive has a mode");
}

void ModeWriter::addGeometry(const EntryPoint &Entry) {
  B.require(spv::CapabilityGeometry);
  add(getPrimitiveMode(Entry.InputPrimitive, /*IsInput=*/true));
  add(Entry.Streams.empty()
          ? spv::ExecutionModeOutputPoints
          : getPrimitiveMode(Entry.Streams.front(), /*IsInput=*/false));
  add(spv::ExecutionModeOutputVertices, Entry.MaxVertices);
  add(spv::ExecutionModeInvocations, Entry.Instances);
}

Error ModeWriter::addNamed(StringRef Name, const EntryPoint &Entry) {
  constexpr StringLiteral EarlyAndLate =
      "SPV_AMD_shader_early_and_late_fragment_tests";
  static constexpr struct {
    StringLiteral Name;
    spv::ExecutionMode Mode;
  } Stencils[] = {
      // clang-format off
      {"stencil_ref_unchanged_front",     spv::ExecutionModeStencilRefUnchangedFrontAMD},
      {"stencil_ref_greater_equal_front", spv::ExecutionModeStencilRefGreaterFrontAMD},
      {"stencil_ref_less_equal_front",    spv::ExecutionModeStencilRefLessFrontAMD},
      {"stencil_ref_unchanged_back",      spv::ExecutionModeStencilRefUnchangedBackAMD},
      {"stencil_ref_greater_equal_back",  spv::ExecutionModeStencilRefGreaterBackAMD},
      {"stencil_ref_less_equal_back",     spv::ExecutionModeStencilRefLessBackAMD}};
  // clang-format on
  const auto *Stencil =
      find_if(Stencils, [&](const auto &Row) { return Row.Name == Name; });
  if (Stencil != std::end(Stencils)) {
    B.require(spv::CapabilityStencilExportEXT, "SPV_EXT_shader_stencil_export");
    B.requireExtension(EarlyAndLate);
    add(Stencil->Mode);
  } else if (Name == "early_and_late_tests") {
    B.requireExtension(EarlyAndLate);
    add(spv::ExecutionModeEarlyAndLateFragmentTestsAMD);
  } else if (Name == "depth_unchanged") {
    add(spv::ExecutionModeDepthUnchanged);
  } else if (Name == "post_depth_coverage") {
    B.require(spv::CapabilitySampleMaskPostDepthCoverage,
              "SPV_KHR_post_depth_coverage");
    add(spv::ExecutionModePostDepthCoverage);
  } else {
    return makeError("'vk::" + Name + "' is not an attribute of a pixel shader",
                     Entry.Where);
  }
  return Error::success();
}

/// Accesses are ordered among the invocations that cover the same samples.
void ModeWriter::addInterlock(const EntryPoint &Entry) {
  constexpr StringLiteral Extension = "SPV_EXT_fragment_shader_interlock";
  if (has(Entry, SystemValue::SampleIndex)) {
    B.require(spv::CapabilityFragmentShaderSampleInterlockEXT, Extension);
    add(spv::ExecutionModeSampleInterlockOrderedEXT);
  } else if (has(Entry, SystemValue::ShadingRate)) {
    B.require(spv::CapabilityFragmentShaderShadingRateInterlockEXT, Extension);
    add(spv::ExecutionModeShadingRateInterlockOrderedEXT);
  } else {
    B.require(spv::CapabilityFragmentShaderPixelInterlockEXT, Extension);
    add(spv::ExecutionModePixelInterlockOrderedEXT);
  }
}

Error ModeWriter::addPixel(const EntryPoint &Entry, const Function &F) {
  add(spv::ExecutionModeOriginUpperLeft);
  if (Entry.EarlyDepthStencil)
    add(spv::ExecutionModeEarlyFragmentTests);
  bool Greater = has(Entry, SystemValue::DepthGreaterEqual),
       Less = has(Entry, SystemValue::DepthLessEqual);
  if (Greater || Less || has(Entry, SystemValue::Depth))
    add(spv::ExecutionModeDepthReplacing);
  if (Greater || Less)
    add(Less ? spv::ExecutionModeDepthLess : spv::ExecutionModeDepthGreater);
  if (has(Entry, SystemValue::StencilRef))
    add(spv::ExecutionModeStencilRefReplacingEXT);
  if (any_of(instructions(F),
             [&](const Instruction &I) { return isOrderedAccess(I, Shared); }))
    addInterlock(Entry);
  for (StringRef Name :
       std::set<StringRef>(Entry.VulkanModes.begin(), Entry.VulkanModes.end()))
    if (Error E = addNamed(Name, Entry))
      return E;
  return Error::success();
}

Expected<spv::ExecutionModel> addModes(Builder &B, Id Target, const Function &F,
                                       const Interface &Shared,
                                       const CompileOptions &Opts) {
  auto Unless = [](Error Failure,
                   spv::ExecutionModel Model) -> Expected<spv::ExecutionModel> {
    if (Failure)
      return Failure;
    return Model;
  };
  ModeWriter Modes(B, Target, Shared, Opts);
  const EntryPoint *Entry = findEntryPoint(Shared, F);
  switch (Entry ? Entry->Kind : Stage::Compute) {
  case Stage::Vertex:
    return spv::ExecutionModelVertex;
  case Stage::Hull:
    return Unless(Modes.addHull(*Entry),
                  spv::ExecutionModelTessellationControl);
  case Stage::Domain:
    Modes.addDomain(*Entry);
    return spv::ExecutionModelTessellationEvaluation;
  case Stage::Geometry:
    Modes.addGeometry(*Entry);
    return spv::ExecutionModelGeometry;
  case Stage::Pixel:
    return Unless(Modes.addPixel(*Entry, F), spv::ExecutionModelFragment);
  case Stage::Compute:
    return Unless(Modes.addCompute(F), spv::ExecutionModelGLCompute);
  }
  llvm_unreachable("every stage has a model");
}

} // namespace f16::shader::spirv
