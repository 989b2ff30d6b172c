//===- RootSignature.cpp - Serialising and checking root signatures -------===//

#include "Program.h"
#include "llvm/Frontend/HLSL/RootSignatureMetadata.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using ParameterType = dxbc::RootParameterType;

namespace f16::shader::dxil {

static bool rangeCovers(const mcdxbc::DescriptorRange &Range,
                        const Binding &Bound) {
  bool Endless = Range.NumDescriptors == Binding::Unbounded;
  return Range.RangeType == Bound.Source->Class &&
         Range.RegisterSpace == Bound.Source->Space &&
         Range.BaseShaderRegister <= Bound.first() &&
         (Endless ||
          Bound.last() - Range.BaseShaderRegister < Range.NumDescriptors);
}

/// Whether a root entry for one register of \p Class binds \p Bound.
template <typename Entry>
static bool entryCovers(const Entry &E, ResourceClass Class,
                        const Binding &Bound) {
  // A root descriptor is a bare address, with no format and no counter.
  return !Bound.isTyped() && !Bound.is(ResourceKind::TBuffer) &&
         !Bound.Source->HasCounter &&
         rangeCovers({Class, 1, E.ShaderRegister, E.RegisterSpace, 0, 0},
                     Bound);
}

static bool parameterCovers(const mcdxbc::RootParametersContainer &Parameters,
                            const mcdxbc::RootParameterInfo &Info,
                            const Binding &Bound) {
  if (Info.Type == ParameterType::DescriptorTable)
    return any_of(Parameters.getDescriptorTable(Info.Location),
                  [&](const auto &Range) { return rangeCovers(Range, Bound); });
  if (Info.Type == ParameterType::Constants32Bit)
    return entryCovers(Parameters.getConstant(Info.Location),
                       ResourceClass::CBuffer, Bound);
  ResourceClass Class = Info.Type == ParameterType::SRV ? ResourceClass::SRV
                        : Info.Type == ParameterType::UAV
                            ? ResourceClass::UAV
                            : ResourceClass::CBuffer;
  return entryCovers(Parameters.getRootDescriptor(Info.Location), Class, Bound);
}

/// The visibility that names \p Kind, and the flag that denies it everything.
static std::pair<dxbc::ShaderVisibility, dxbc::RootFlags>
getAccess(Stage Kind) {
  using V = dxbc::ShaderVisibility;
  using F = dxbc::RootFlags;
  switch (Kind) {
  case Stage::Vertex:
    return {V::Vertex, F::DenyVertexShaderRootAccess};
  case Stage::Hull:
    return {V::Hull, F::DenyHullShaderRootAccess};
  case Stage::Domain:
    return {V::Domain, F::DenyDomainShaderRootAccess};
  case Stage::Geometry:
    return {V::Geometry, F::DenyGeometryShaderRootAccess};
  case Stage::Pixel:
    return {V::Pixel, F::DenyPixelShaderRootAccess};
  case Stage::Compute:
    return {V::All, F::None};
  }
  llvm_unreachable("every stage has a visibility");
}

static bool covers(const mcdxbc::RootSignatureDesc &Signature,
                   const Binding &Bound, Stage Kind) {
  auto [Own, Denial] = getAccess(Kind);
  if (Signature.Flags & to_underlying(Denial))
    return false;
  auto IsVisible = [Own = Own](dxbc::ShaderVisibility To) {
    return To == Own || To == dxbc::ShaderVisibility::All;
  };
  const mcdxbc::RootParametersContainer &Parameters =
      Signature.ParametersContainer;
  return any_of(Parameters,
                [&](const mcdxbc::RootParameterInfo &Info) {
                  return IsVisible(Info.Visibility) &&
                         parameterCovers(Parameters, Info, Bound);
                }) ||
         any_of(Signature.StaticSamplers, [&](const mcdxbc::StaticSampler &S) {
           return IsVisible(S.ShaderVisibility) &&
                  entryCovers(S, ResourceClass::Sampler, Bound);
         });
}

/// Clang spells out the flags that Direct3D assumes when there are none. DXC
/// does not, and engines tell root signatures apart by their bytes.
static void omitDefaultFlags(mcdxbc::RootParametersContainer &Parameters) {
  // Root descriptors and ranges have the same bits for these.
  using Flags = dxbc::RootDescriptorFlags;
  auto Omit = [](uint32_t &Given, bool IsUAV) {
    if (Flags(Given) ==
        (IsUAV ? Flags::DataVolatile : Flags::DataStaticWhileSetAtExecute))
      Given = 0;
  };
  for (const mcdxbc::RootParameterInfo &Info : Parameters) {
    if (Info.Type == ParameterType::DescriptorTable)
      for (auto &Range : Parameters.Tables[Info.Location].Ranges)
        Omit(Range.Flags, Range.RangeType == ResourceClass::UAV);
    else if (Info.Type != ParameterType::Constants32Bit)
      Omit(Parameters.Descriptors[Info.Location].Flags,
           Info.Type == ParameterType::UAV);
  }
}

/// \p Node is Clang's: the function, its root elements, and their version.
static Error serialize(const Program &P, const MDNode &Node,
                       EntryFunction &Entry) {
  auto *Elements = dyn_cast_or_null<MDNode>(Node.getOperand(1));
  auto *Version = mdconst::dyn_extract_or_null<ConstantInt>(Node.getOperand(2));
  if (!Elements || !Version)
    return makeError("the root signature's metadata is malformed");
  Expected<mcdxbc::RootSignatureDesc> Signature =
      hlsl::rootsig::MetadataParser(Elements).ParseRootSignature(
          Version->getZExtValue());
  if (!Signature)
    return makeError("invalid root signature: " +
                     toString(Signature.takeError()));

  // A library's resources may belong to its other functions.
  if (!P.Opts.Library)
    for (const Binding &Bound : P.Bindings)
      if (!covers(*Signature, Bound, Entry.Source.Kind))
        return makeError("the root signature does not bind '" +
                             Bound.Source->Name + "'",
                         Bound.Source->Where);
  omitDefaultFlags(Signature->ParametersContainer);
  Signature->RootParameterOffset = Signature->computeRootParametersOffset();
  raw_string_ostream OS(Entry.RootSignature);
  Signature->write(OS);
  return Error::success();
}

Error serializeRootSignatures(Program &P) {
  const NamedMDNode *All = P.M.getNamedMetadata("dx.rootsignatures");
  if (!All)
    return Error::success();
  for (const MDNode *Node : All->operands())
    for (EntryFunction &Entry : P.Entries)
      if (Node->getNumOperands() == 3 && mdconst::dyn_extract_or_null<Function>(
                                             Node->getOperand(0)) == Entry.Body)
        if (Error E = serialize(P, *Node, Entry))
          return E;
  return Error::success();
}

} // namespace f16::shader::dxil
