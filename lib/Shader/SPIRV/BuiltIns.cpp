//===- BuiltIns.cpp - System values as Vulkan's built-in variables --------===//

#include "../DataTypes.h"
#include "Varyings.h"

using namespace llvm;
using llvm::dxil::ElementType;

namespace f16::shader::spirv {

using MaybeBuiltIn = std::optional<spv::BuiltIn>;

static Expected<MaybeBuiltIn> findNamed(const Varying &V) {
  StringRef Name = V.VulkanBuiltIn;
  bool IsPerVertex =
      is_contained({Port::VertexOut, Port::HullPointIn, Port::HullPointOut,
                    Port::DomainPointIn, Port::DomainOut,
                    Port::GeometryVertexIn, Port::GeometryOut},
                   V.At);
  bool OfDraw = V.At == Port::VertexIn;
  const struct {
    StringLiteral Name;
    spv::BuiltIn Which;
    bool IsHere;
  } Named[] = {
      {"PointSize", spv::BuiltInPointSize,
       IsPerVertex || V.At == Port::PixelIn},
      {"HelperInvocation", spv::BuiltInHelperInvocation, V.At == Port::PixelIn},
      {"BaseVertex", spv::BuiltInBaseVertex, OfDraw},
      {"BaseInstance", spv::BuiltInBaseInstance, OfDraw},
      {"DrawIndex", spv::BuiltInDrawIndex, OfDraw},
      {"DeviceIndex", spv::BuiltInDeviceIndex,
       !isOutput(V.At) && !IsPerVertex}};
  for (const auto &Row : Named) {
    if (Row.Name != Name)
      continue;
    if (!Row.IsHere)
      return makeError("the built-in '" + Name + "' is not an " +
                           (isOutput(V.At) ? "output" : "input") +
                           " of this stage",
                       V.Where);
    StageVariable Wanted;
    Wanted.BuiltIn = Row.Which;
    shapeBuiltIn(Wanted);
    bool Floats = isFloat(Wanted.Element);
    if (V.Type.Kind != DataType::Scalar || isFloat(V.Type.Element) != Floats)
      return makeError("the built-in '" + Name + "' needs one " +
                           (Floats ? "float" : "integer or bool"),
                       V.Where);
    return Row.Which;
  }
  return makeError("the built-in '" + Name + "' is not supported", V.Where);
}

Expected<MaybeBuiltIn> findBuiltIn(const Varying &V) {
  static constexpr spv::BuiltIn Usual[] = {
#define SYSTEM_VALUE(Name, Roles, Lane, Lanes, Minor, Kind, Direct3D, Which)   \
  spv::BuiltIn##Which,
#include "clang-f16/Shader/SystemValues.def"
  };
  if (!V.VulkanBuiltIn.empty())
    return findNamed(V);
  if (is_contained({Role::Arbitrary, Role::Target}, getRole(V.Value, V.At)))
    return std::nullopt;
  bool InPixel = V.At == Port::PixelIn;
  switch (V.Value) {
  case SystemValue::Position:
    return InPixel ? spv::BuiltInFragCoord : spv::BuiltInPosition;
  case SystemValue::RenderTargetArrayIndex:
  case SystemValue::ViewportArrayIndex:
    // Only the rasteriser takes these, so earlier stages pass them as data.
    if (!is_contained({Port::VertexOut, Port::DomainOut, Port::GeometryOut,
                       Port::PixelIn},
                      V.At))
      return std::nullopt;
    break;
  case SystemValue::IsFrontFace:
    if (!InPixel)
      return std::nullopt;
    break;
  case SystemValue::Barycentrics:
    if (V.Mode.NoPerspective)
      return spv::BuiltInBaryCoordNoPerspKHR;
    break;
  case SystemValue::ShadingRate:
    if (V.At == Port::VertexOut || V.At == Port::GeometryOut)
      return spv::BuiltInPrimitiveShadingRateKHR;
    if (!InPixel)
      return makeError("in Vulkan, 'SV_ShadingRate' goes only from a vertex or "
                       "geometry shader to a pixel shader",
                       V.Where);
    break;
  default:
    break;
  }
  return Usual[to_underlying(V.Value)];
}

void shapeBuiltIn(StageVariable &Variable) {
  static constexpr struct {
    spv::BuiltIn Which;
    ElementType Element;
    unsigned Lanes, Extent;
  } Shapes[] = {// clang-format off
      {spv::BuiltInPosition,            ElementType::F32, 4, 0},
      {spv::BuiltInFragCoord,           ElementType::F32, 4, 0},
      {spv::BuiltInPointSize,           ElementType::F32, 1, 0},
      {spv::BuiltInFragDepth,           ElementType::F32, 1, 0},
      {spv::BuiltInTessCoord,           ElementType::F32, 3, 0},
      {spv::BuiltInBaryCoordKHR,        ElementType::F32, 3, 0},
      {spv::BuiltInBaryCoordNoPerspKHR, ElementType::F32, 3, 0},
      {spv::BuiltInTessLevelOuter,      ElementType::F32, 1, 4},
      {spv::BuiltInTessLevelInner,      ElementType::F32, 1, 2},
      // These two grow to fit the shader's distances.
      {spv::BuiltInClipDistance,        ElementType::F32, 1, 0},
      {spv::BuiltInCullDistance,        ElementType::F32, 1, 0},
      {spv::BuiltInSampleMask,          ElementType::U32, 1, 1},
      {spv::BuiltInGlobalInvocationId,  ElementType::U32, 3, 0},
      {spv::BuiltInLocalInvocationId,   ElementType::U32, 3, 0},
      {spv::BuiltInWorkgroupId,         ElementType::U32, 3, 0},
      {spv::BuiltInFrontFacing,         ElementType::I1,  1, 0},
      {spv::BuiltInFullyCoveredEXT,     ElementType::I1,  1, 0},
      {spv::BuiltInHelperInvocation,    ElementType::I1,  1, 0}};
  // clang-format on
  for (const auto &Row : Shapes) {
    if (Row.Which != Variable.BuiltIn)
      continue;
    Variable.Element = Row.Element;
    Variable.Lanes = Row.Lanes;
    Variable.Extents.assign(Row.Extent != 0, Row.Extent);
  }
}

void requireBuiltIn(Builder &B, spv::BuiltIn Which, Stage Kind) {
  bool Tessellates = Kind == Stage::Hull || Kind == Stage::Domain;
  switch (Which) {
  case spv::BuiltInPointSize:
    if (Tessellates)
      B.require(spv::CapabilityTessellationPointSize);
    else if (Kind == Stage::Geometry)
      B.require(spv::CapabilityGeometryPointSize);
    return;
  case spv::BuiltInClipDistance:
    return B.require(spv::CapabilityClipDistance);
  case spv::BuiltInCullDistance:
    return B.require(spv::CapabilityCullDistance);
  case spv::BuiltInPrimitiveId:
    if (!Tessellates)
      B.require(spv::CapabilityGeometry);
    return;
  case spv::BuiltInLayer:
  case spv::BuiltInViewportIndex: {
    bool IsLayer = Which == spv::BuiltInLayer;
    if (Kind == Stage::Geometry || Kind == Stage::Pixel)
      return B.require(IsLayer ? spv::CapabilityGeometry
                               : spv::CapabilityMultiViewport);
    if (B.minor() >= 5)
      return B.require(IsLayer ? spv::CapabilityShaderLayer
                               : spv::CapabilityShaderViewportIndex);
    return B.require(spv::CapabilityShaderViewportIndexLayerEXT,
                     "SPV_EXT_shader_viewport_index_layer");
  }
  case spv::BuiltInSampleId:
    return B.require(spv::CapabilitySampleRateShading);
  case spv::BuiltInBaseVertex:
  case spv::BuiltInBaseInstance:
  case spv::BuiltInDrawIndex:
    return B.require(spv::CapabilityDrawParameters,
                     "SPV_KHR_shader_draw_parameters", 3);
  case spv::BuiltInDeviceIndex:
    return B.require(spv::CapabilityDeviceGroup, "SPV_KHR_device_group", 3);
  case spv::BuiltInViewIndex:
    return B.require(spv::CapabilityMultiView, "SPV_KHR_multiview", 3);
  case spv::BuiltInFragStencilRefEXT:
    return B.require(spv::CapabilityStencilExportEXT,
                     "SPV_EXT_shader_stencil_export");
  case spv::BuiltInFullyCoveredEXT:
    return B.require(spv::CapabilityFragmentFullyCoveredEXT,
                     "SPV_EXT_fragment_fully_covered");
  case spv::BuiltInBaryCoordKHR:
  case spv::BuiltInBaryCoordNoPerspKHR:
    return B.require(spv::CapabilityFragmentBarycentricKHR,
                     "SPV_KHR_fragment_shader_barycentric");
  case spv::BuiltInShadingRateKHR:
  case spv::BuiltInPrimitiveShadingRateKHR:
    return B.require(spv::CapabilityFragmentShadingRateKHR,
                     "SPV_KHR_fragment_shading_rate");
  default:
    return;
  }
}

} // namespace f16::shader::spirv
